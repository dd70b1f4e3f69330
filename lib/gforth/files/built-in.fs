\ Stands for each of Gforth's files whose words are built in here, such as random.fs, struct.fs and string.fs.
