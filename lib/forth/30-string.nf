\ Strings: an address and a length. A counted string has its length in its first byte.

: count ( c-addr -- addr len )  dup 1+ swap c@ ;  \ The text of a counted string.
: /string ( addr1 len1 n -- addr2 len2 )  tuck - >r + r> ;  \ Drop a string's first n bytes.
: blank ( addr len -- )  bl fill ;  \ Set a range to spaces.
: -trailing ( addr len1 -- addr len2 )  \ Drop the spaces at a string's end.
  begin  dup while  2dup + 1- c@ bl = while  1-  repeat then ;
: skip ( addr1 len1 char -- addr2 len2 )  \ Drop each char at a string's start.
  >r  begin  dup while  over c@ r@ = while  1 /string  repeat then  rdrop ;
: scan ( addr1 len1 char -- addr2 len2 )  \ Drop what comes before the first char in a string.
  2 pick 2 pick short? 0= if  long-scan exit  then
  255 and >r  bounds  begin  2dup <> while  dup c@ r@ <> while  1+  repeat then  tuck -  rdrop ;
: toupper ( char1 -- char2 )  dup 'a' - 26 u<  32 and - ;  \ Turn an ASCII letter into a capital.

\ -1, 0 or 1 as the first string sorts before, with or after the second.
: compare ( addr1 len1 addr2 len2 -- n )
  2 pick over or long? if long-compare exit then
  rot swap  2dup - >r  min (compare)  dup 0= if drop r@ sgn then  rdrop ;
: str= ( addr1 len1 addr2 len2 -- flag )  compare 0= ;  \ Are the strings equal?
: str< ( addr1 len1 addr2 len2 -- flag )  compare 0< ;  \ Does the first string sort before the second?
: string-prefix? ( addr1 len1 addr2 len2 -- flag )  \ Does the first string begin with the second?
  2>r  r@ min  2r> str= ;

in-private
: ?counted ( len -- len )  dup 255 u> if  -18 s" a counted string holds at most 255 bytes" (throw)  then ;
in-forth

: place ( addr len c-addr -- )  \ Store a string as a counted string.
  over ?counted over 2>r  1+ swap move  2r> c! ;
: +place ( addr len c-addr -- )  \ Append a string to a counted string.
  2dup c@ + ?counted over 2>r  count + swap move  2r> c! ;
: ," ( "text<quote>" -- )  \ Append the text up to the next quote to data space, as a counted string.
  '"' parse ?counted  here over 1+ allot  place  align ;
: save-mem ( addr1 len -- addr2 len )  \ Copy a string to a new heap block.
  dup allocate throw  swap 2dup 2>r move 2r> ;

in-private
: strip? ( addr1 len1 char -- addr2 len2 flag )  \ Drop char from a string's start, if it is there.
  >r  dup if over c@ r@ = else false then  rdrop  dup >r  1 and /string  r> ;
: take-base ( addr1 len1 -- addr2 len2 )  \ Obey a prefix that names a base.
  '$' strip? if hex exit then  '#' strip? if decimal exit then  '%' strip? if 2 base ! then ;
in-forth

: s>number? ( addr len -- d flag )  \ Read a string as a whole number, perhaps with a sign, a base's prefix and a last point.
  base @ { old-base }  '-' strip? >r  take-base  '-' strip? r> or { negative }
  dup if  2dup + 1- c@ '.' = +  then  dup 0<> >r
  0 0 2swap >number  nip 0= r> and  old-base base !
  negative if  >r dnegate r>  then ;
