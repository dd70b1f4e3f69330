\ Files and blocks.

: bin ( fam1 -- fam2 ) ;  \ Make an access method binary, as every one is already.
: file-eof? ( fileid -- flag )  dup file-position throw  rot file-size throw  d>= ;  \ Is there nothing left to read?

in-private
create byte-read  1 allot
in-forth

: key-file ( fileid -- char )  \ Read a byte; -1 at the file's end.
  >r  byte-read 1 r> read-file throw  if byte-read c@ else -1 then ;
: slurp-file ( addr1 len1 -- addr2 len2 )  \ Read a whole file into a new heap block.
  r/o open-file throw  dup >r
  [: { id }
    id file-size throw  0<> or  dup allocate throw
    tuck swap id read-file throw
  ;] catch  r> close-file drop  throw ;
: #! ( "comment<eol>" -- )  postpone \ ; immediate  \ A comment, to the end of the line, as at the top of a script.

: buffer ( u -- addr )  block ;  \ The address of a buffer for block u.
: flush ( -- )  save-buffers empty-buffers ;  \ Write out the blocks that have changed, and let go of every buffer.
: thru ( i*x first last -- j*x )  1+ swap +do  i load  loop ;  \ Interpret a run of blocks.
: use ( "file" -- )  parse-name open-blocks ;  \ Keep blocks in the named file from now on.
: sh ( "text<eol>" -- )  0 parse system ;  \ Have the shell run the rest of the line.
