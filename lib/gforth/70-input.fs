\ The keyboard, files and folders.

in-helpers
variable infile  \ 0 stands for stdin.
: infile! ( fileid -- )  dup stdin <> and infile ! ;
: change-infile ( xt n -- )  nip if n/a then  ['] infile! perform, ;
in-gforth

: infile-id ( -- fileid )  infile @  ?dup 0= if stdin then ;  \ The file that key and accept read; to changes it.
' change-infile set-to
: infile-execute ( i*x xt fileid -- j*x )  infile-id >r  infile!  catch  r> infile!  throw ;  \ Run xt with key and accept reading a file.
: key-ior ( -- char | ior )  infile @ if  infile @ key-file  else key then  dup 0< if drop -512 then ;  \ Wait for a byte of input; an ior at its end.
: key ( -- char )  key-ior  dup 0< if  s" key cannot read: the input has ended" (throw)  then ;  \ Wait for a byte of input, and throw at its end.
: key?-file ( fileid -- flag )  stdin = if key? else true then ;  \ Would key-file return at once?
: accept ( addr len1 -- len2 )  \ Read a line of input, and keep at most len1 bytes. It is printed unless a terminal has shown it.
  over swap  infile @ if  infile @ read-line throw drop  else accept then
  (terminal) if 2drop nip else  tuck type space  then ;
#cr constant k-enter  \ What ekey gives for Enter.
#tab constant k-tab  \ What ekey gives for Tab.
#del constant k-backspace  \ What ekey gives for Backspace.
-1 constant k-eof  \ What ekey gives at the end of the input.

\ Whole files

in-helpers
65536 constant /chunk
: reading ( i*x addr len xt -- j*x )  \ Run xt on an open file, which is closed whatever happens.
  >r  r/o open-file throw  dup r> 2>r  r> catch  r> close-file drop  throw ;
in-gforth

: $+slurp ( fileid $addr -- )  \ Add the rest of a file to the string in a variable.
  { file string }  begin
    /chunk string $+!len  /chunk file read-file  swap /chunk -  dup string $@len + string $!len  swap throw
  until ;
: $slurp ( fileid $addr -- )  dup $free  $+slurp ;  \ Put the rest of a file in a string's variable.
: $+slurp-file ( addr len $addr -- )  -rot [: swap $+slurp ;] reading ;  \ Add a whole file to the string in a variable.
: $slurp-file ( addr len $addr -- )  dup $free  $+slurp-file ;  \ Put a whole file in a string's variable.
: slurp-fid ( fileid -- addr len )  \ Read the rest of a file into a new heap block.
  0 { w^ text }  text $+slurp  text $@len  text $@ text @ swap move  text @ swap ;
: slurp-file ( addr1 len1 -- addr2 len2 )  ['] slurp-fid reading ;  \ Read a whole file, or a pipe, into a new heap block.
: $[]slurp ( fileid $[]addr -- )  \ Put the lines that are left in a file in an array of strings.
  { array }  array $[]free  slurp-fid over >r
  begin dup while  #lf $split 2swap  2dup s\" \r" string-suffix? +  array $+[]!  repeat 2drop  r> free throw ;
: $[]slurp-file ( addr len $[]addr -- )  -rot [: swap $[]slurp ;] reading ;  \ Put a file's lines in an array of strings.

\ Comma-separated values

',' value csv-separator  \ The character between the fields of a line.
'"' value csv-quote  \ The character around a field that has a separator, a quote or a line's end in it.

in-helpers
: csv-field ( addr1 len1 $addr -- addr2 len2 char )  \ Take a field, and give the character that ends it.
  false { field quoted }  0 field $!len
  begin dup while  over c@ >r  1 /string
    r@ csv-quote = if
      dup if over c@ csv-quote = quoted and else false then
      if  1 /string  r@ field c$+!  else  quoted 0= to quoted  then
    else
      quoted 0=  r@ csv-separator =  r@ #lf = or  and if  r> exit  then
      quoted  r@ #cr <> or if  r@ field c$+!  then
    then  rdrop
  repeat  #lf ;
in-gforth

: read-csv ( i*x addr len xt -- j*x )  \ Run xt ( addr len column line -- ) on each field of a file; columns count from 0, lines from 1.
  0 0 1 { xt w^ field column line }  slurp-file over >r
  begin  dup column or while
    field csv-field -rot 2>r >r  field $@ column line xt execute
    r> #lf = if  0 to column  1 +to line  else  1 +to column  then  2r>
  repeat 2drop  field $free  r> free throw ;
: .quoted-csv ( addr len -- )  \ Print a string as a field that read-csv would read back.
  csv-quote emit  bounds ?do  i c@  dup csv-quote = if dup emit then  emit  loop  csv-quote emit ;

\ Names of files, and search paths. A path is a growing string in which a zero byte parts the folders.

synonym needs require
: dirname ( addr len1 -- addr len2 )  '/' scan-back ;  \ The folders in a file's name, with the last slash.
: basename ( addr1 len1 -- addr2 len2 )  2dup dirname nip /string ;  \ A file's name without its folders.
: absolute-file? ( addr len -- flag )  \ Does a file's name begin with a slash, a tilde, a point and a slash, or a drive?
  { name len }  name len s" /" string-prefix?  name len s" ~" string-prefix? or  name len s" ./" string-prefix? or
  name len 1 safe/string s" :" string-prefix? or ;
: mkdir-parents ( addr len mode -- ior )  \ Make a folder, and those that it is in.
  { name len mode }  len 1 +do  name i + c@ '/' = if  name i mode =mkdir drop  then  loop  name len mode =mkdir ;

: clear-path ( path -- )  $free ;  \ Empty a search path.
: also-path ( addr len path -- )  dup $@len if  0 over c$+!  then  $+! ;  \ Add a folder to a search path.
: path+ ( path "folder" -- )  parse-name rot also-path ;  \ Add a folder to a search path.
: path= ( path "folder|folder" -- )  \ Give a search path new folders.
  { path }  path clear-path  parse-name  begin dup while  '|' $split 2swap path also-path  repeat 2drop ;
: .path ( path -- )  0 [: type space ;] $iter ;  \ Print a search path.
: fpath+ ( "folder" -- )  fpath path+ ;  \ Add a folder to those where include looks.
: fpath= ( "folder|folder" -- )  fpath path= ;  \ Choose the folders where include looks.
: .fpath ( -- )  fpath .path ;  \ Print the folders where include looks.

in-helpers
variable found
: open-found ( -- fileid addr len 0 | ior )  found $@ r/o open-file  ?dup if nip else found $@ 0 then ;
in-gforth

: open-path-file ( addr1 len1 path -- fileid addr2 len2 0 | ior )  \ Open a file in the first folder of a search path that has it.
  { name len path }  name len absolute-file? 0= if
    path $@  begin dup while  0 $split 2>r
      found $!  '/' found c$+!  name len found $+!  open-found 0= if  2rdrop 0 exit  then
    2r> repeat 2drop
  then  name len found $!  open-found ;
: open-fpath-file ( addr1 len1 -- fileid addr2 len2 0 | ior )  fpath open-path-file ;  \ Open a file in the first folder of fpath that has it.
: file>path ( addr1 len1 path -- addr2 len2 )  open-path-file throw  rot close-file throw ;  \ The name under which a search path has a file.
: file>fpath ( addr1 len1 -- addr2 len2 )  fpath file>path ;  \ The name under which fpath has a file.

\ The process

: shift-args ( -- )  next-arg 2drop ;  \ Take argument 1 off the list.
: ntime ( -- d )  utime 1000 1 m*/ ;  \ The nanoseconds since 1970.
: ns ( ud -- )  1000000 ud/mod drop  swap 0<> - ms ;  \ Wait at least ud nanoseconds.
: version-string ( -- addr len )  s" 0.7.9" ;  \ The version of Gforth that standard source follows.
defer bootmessage ( -- )  \ What Gforth prints before its prompt. It is never run here.
