\ Characters, strings, and strings read as numbers.

 4 constant #eof   \ The code of Control-D.
 7 constant #bell  \ The code of the bell.
 8 constant #bs    \ The code of a backspace.
 9 constant #tab   \ The code of a tab.
10 constant #lf    \ The code of a line feed.
12 constant #ff    \ The code of a form feed.
13 constant #cr    \ The code of a carriage return.
27 constant #esc   \ The code of Escape.
127 constant #del  \ The code of Delete.
$FFFD constant invalid-char  \ The character that stands for bytes that are not UTF-8.
: newline ( -- addr len )  s\" \n" ;  \ The string that ends a line.
: ctrl ( "c" -- char )  char toupper 64 xor  state @ if postpone literal then ; immediate  \ The code of a letter typed with Control.

: safe/string ( addr1 len1 n -- addr2 len2 )  0 max over umin /string ;  \ Drop a string's first n bytes, or as many as it has.
: string-suffix? ( addr1 len1 addr2 len2 -- flag )  \ Does the first string end with the second?
  2swap  dup 3 pick - safe/string  str= ;
: scan-back ( addr len1 char -- addr len2 )  \ Drop what comes after the last char in a string.
  >r  begin  dup while  2dup + 1- c@ r@ <> while  1-  repeat then  rdrop ;
: $split ( addr1 len1 char -- addr1 len2 addr3 len3 )  \ Give what comes before the first char in a string, and what comes after.
  { addr len char }  addr len char scan { at left }  addr at addr -  at left 1 safe/string ;
: nosplit? ( addr1 len1 addr2 len2 -- addr1 len1 addr2 len2 flag )  2over + third = ;  \ Did $split find no char?
: cstring>sstring ( addr -- addr len )  dup  begin dup c@ while 1+ repeat  over - ;  \ The text of a string that a zero byte ends.

: insert ( addr1 len1 addr2 len2 -- )  \ Put a string at the start of a buffer, pushing along what is there.
  { text len buffer size }  len size umin to len
  buffer  buffer len +  size len - move  text buffer len move ;
: delete ( addr len n -- )  \ Take the first n bytes out of a buffer, and fill its end with spaces.
  over umin { buffer size n }  buffer n +  buffer  size n - move  buffer size + n -  n blank ;
: append ( addr1 len1 addr2 len2 -- addr3 len3 )  \ Add the second string to the first, which is a heap block.
  { text len }  len extend-mem  rot text swap len move ;
: s+ ( addr1 len1 addr2 len2 -- addr3 len3 )  2swap save-mem 2swap append ;  \ Join two strings in a new heap block.
: string, ( addr len -- )  ?counted dup c, mem, ;  \ Append a counted string to data space.
: s, ( addr len -- )  string, align ;  \ Append a counted string to data space, and align.

: capscompare ( addr1 len1 addr2 len2 -- n )  \ Compare two strings, taking no notice of the case of ASCII letters.
  { one len1 two len2 }  len1 len2 umin 0 ?do
    one i + c@ toupper  two i + c@ toupper -  ?dup if  sgn unloop exit  then
  loop  len1 len2 - sgn ;
: capsstring-prefix? ( addr1 len1 addr2 len2 -- flag )  \ Does the first string begin with the second, in either case?
  2>r  r@ umin  2r> capscompare 0= ;
: capssearch ( addr1 len1 addr2 len2 -- addr3 len3 flag )  \ Find the second string in the first, in either case, as search does.
  { wanted len }  2dup  begin  2dup wanted len capsstring-prefix? 0= while
    dup 0= if  2drop false exit  then  1 /string
  repeat  2nip true ;

0 constant utf-8  \ The one encoding that there is.
: set-encoding ( encoding -- )  drop ;  \ Choose the encoding of extended characters, which is always UTF-8.
: xc@ ( addr -- xchar )  xc@+ nip ;  \ Fetch a character in UTF-8.
: xc@+? ( addr1 len1 -- addr2 len2 xchar )  \ Take a string's first character, which is invalid-char if it is not UTF-8.
  dup 0= if  invalid-char exit  then
  over >r  +x/string  over r@ - 1 =  r@ c@ 127 > and  if invalid-char else r@ xc@ then  rdrop ;

\ Numbers

: digit? ( char -- n true | false )  \ The value of a digit in the current base.
  toupper  dup '9' > if  'A' - dup 0< or  dup 0>= 10 and +  else '0' - then
  dup base @ u<  dup 0= if nip then ;
: s>number? ( addr len -- d flag )  \ Read a string as the text interpreter reads a whole number, and set dpl.
  2dup (number) if  2nip true exit  then  2drop  0. 2swap '-' skip >number 2drop false ;
: s>number ( addr len -- d )  s>number? drop ;  \ Read a string as a whole number, or else its leading digits.
synonym s>unumber? s>number?
: snumber? ( addr len -- 0 | n -1 | d n )  \ Read a string as a cell, giving -1, or as a double, giving a positive n.
  s>number? 0= if  2drop 0 exit  then  dpl @ 0< if drop -1 else dpl @ 1+ then ;
: number? ( c-addr -- c-addr 0 | n -1 | d n )  \ Read a counted string as snumber? does.
  dup >r count snumber?  dup 0= if r@ swap then  rdrop ;
: number ( c-addr -- d )  \ Read a counted string as a whole number, or throw.
  count s>number? 0= if  -24 s" the string is not a number" (throw)  then ;
