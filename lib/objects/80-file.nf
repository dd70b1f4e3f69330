\ Files, with the result codes of the Macintosh's File Manager.
in-private

-36 constant ioErr   -38 constant fnOpnErr   -39 constant eofErr   -43 constant fnfErr   -48 constant dupFNErr

: present? ( addr len -- flag )  file-status nip 0= ;
: >code ( ior -- rc )  0<> ioErr and ;
: >name-code ( ior addr len -- rc )  rot if  present? if ioErr else fnfErr then  else  2drop 0  then ;
: noted ( rc result -- rc )  over swap put: Var ;

\ Close a file where nobody hears how that went. One that cannot be written out stays, to be reported when the program ends.
: let-go ( id-addr -- )  dup @ if  dup @ flush-file nif  dup @ close-file drop  then  then  off ;

\ The dialogs are the desktop's, which is loaded when one of its names is looked up.
defer (ask-open)  defer (ask-save)
in-neon  get-current
in-private  constant neon-list
: need-desktop ( -- )  " fEvent" neon-list search-wordlist if drop then ;
in-neon

:class File <super Object  \ A file. Its operations give a result code, 0 for success, and do not throw.
  owns-file  1 cells bytes id  String path  Var result  Var transferred
  :m result: ( -- rc )  get: result ;m  \ The result code of the last operation.
  :m bytesread: ( -- n )  get: transferred ;m  \ The number of bytes that the last read: or readline: gave.
  :m getname: ( -- addr len )  get: path ;m  \ The file's name.
  :m print: ( -- )  print: path ;m  \ Print the file's name.

  :m close: ( -- rc )  \ Close the file.
    id @ if  id @ close-file >code  else  fnOpnErr  then  id off  result noted ;m
  :m release: ( -- )  id let-go  release: path ;m  \ Close the file and forget its name.
  :m name: ( addr len -- )  \ Close the file if it is open, and give the object a new name.
    put: path  id let-go  clear: result  clear: transferred ;m
  :m stdGet: ( type1 .. typen n -- flag )  \ Have the user choose a file, and take its name. Files of every type are offered.
    0 max 0 ?do drop loop  need-desktop (ask-open)  dup if  -rot name: self  then ;m
  :m stdPut: ( prompt plen default dlen -- flag )  \ Have the user name a file to write, and take its name.
    need-desktop (ask-save)  dup if  -rot name: self  then ;m
  :m open: ( -- rc )  \ Open the file at its start, to read and, if that is allowed, to write.
    id let-go
    get: path r/w open-file  dup if  2drop  get: path r/o open-file  then
    tuck 0= and id !  get: path >name-code  result noted ;m
  :m create: ( -- rc )  \ Make the file empty, or make a new one, and open it.
    id let-go  get: path r/w create-file  tuck 0= and id !  >code result noted ;m
  :m delete: ( -- rc )  \ Close the file if it is open, and delete it.
    close: self drop  get: path delete-file  get: path >name-code  result noted ;m

  :m read: { addr len -- rc }  \ Read len bytes. The code is -39 if the file ended first.
    clear: transferred  id @ nif  fnOpnErr result noted exit  then
    addr len id @ read-file  swap put: transferred
    if  ioErr  else  get: transferred len <  eofErr and  then  result noted ;m
  :m readline: { addr len -- rc }  \ Read a line of at most len bytes, without its ending. The code is -39 if none is left.
    clear: transferred  id @ nif  fnOpnErr result noted exit  then
    addr len id @ read-line  rot put: transferred
    if  drop ioErr  else  0= eofErr and  then  result noted ;m
  :m write: ( addr len -- rc )  \ Write the bytes at the position.
    id @ if  id @ write-file >code  else  2drop fnOpnErr  then  result noted ;m
  :m writeline: ( addr len -- rc )  \ Write the bytes and a line ending.
    id @ if  id @ write-line >code  else  2drop fnOpnErr  then  result noted ;m

  :m size: ( -- n )  \ The bytes in the file, or 0 if it is not open.
    id @ if  id @ file-size >code nip  else  0 fnOpnErr  then  put: result ;m
  :m where: ( -- n )  \ The position in the file, or 0 if it is not open.
    id @ if  id @ file-position >code nip  else  0 fnOpnErr  then  put: result ;m
  :m moveto: ( n -- rc )  \ Set the position.
    id @ if  s>d id @ reposition-file >code  else  drop fnOpnErr  then  result noted ;m
  :m last: ( -- rc )  size: self  moveto: self ;m  \ Set the position to the end.

  :m rename: { addr len -- rc }  \ Give the file itself a new name, which no other may have.
    addr len present? if  dupFNErr  else  get: path addr len rename-file  get: path >name-code  then
    dup 0= if  addr len put: path  then
    dup ioErr =  id @ and if  \ Windows renames no open file.
      drop  where: self  close: self ?dup nif  addr len rename: self  then
      open: self drop  swap moveto: self drop
    then  result noted ;m
;class
