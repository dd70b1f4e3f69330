\ The first file of this folder.
