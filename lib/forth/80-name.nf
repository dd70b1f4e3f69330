\ Names.

: .name ( nt -- )  name>string type space ;  \ Print a word's name and a space.
synonym lastxt latestxt
synonym parse-word parse-name
synonym \g \
