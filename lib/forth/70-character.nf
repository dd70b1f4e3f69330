\ Extended characters, in UTF-8, and what ekey gives.

: xchar+ ( addr1 -- addr2 )  dup 4 x-size + ;  \ Step over a character.
: xchar- ( addr1 -- addr2 )  4 - 4 x\string- + ;  \ Step back over a character.
: +x/string ( addr1 len1 -- addr2 len2 )  2dup x-size /string ;  \ Drop a string's first character.
: xc, ( xchar -- )  here  over xc-size allot  xc!+ drop ;  \ Append a character to data space.
: xc!+? ( xchar addr1 len1 -- addr2 len2 flag )  \ Store a character in a buffer if it fits, and give what is left.
  2 pick xc-size  2dup u< if  drop rot drop false
  else  - >r xc!+ r> true  then ;

in-private
create encoded  4 allot
in-forth

: xhold ( xchar -- )  encoded xc!+  encoded tuck - holds ;  \ Add a character to the picture of a number.

: xkey? ( -- flag )  key? ;  \ Has a character begun to arrive?
: ekey? ( -- flag )  key? ;  \ Has a key been pressed?
: emit? ( -- flag )  true ;  \ Is the output ready? Being buffered, it always is.
: ekey>char ( x -- x false | char true )  dup 128 u< ;  \ Is what ekey gave an ASCII character?
: ekey>xchar ( x -- x false | xchar true )  dup $110000 u< ;  \ Is what ekey gave a character?
: ekey>fkey ( x -- x flag )  dup k-left >= ;  \ Is what ekey gave a special key?
