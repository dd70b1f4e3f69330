\ Addresses, numbers of fixed sizes, and blocks of memory.

cell negate constant -cell  \ The size of a cell, negated.
\ A scratch area a little above here, as large as the memory that is free. Any other task than the main one has its own.
: pad ( -- addr )  (up) (main-task) = if  here aligned 176 +  else  (own-pad)  then ;
: cell- ( addr1 -- addr2 )  cell - ;  \ Step back over one cell.
: char- ( addr1 -- addr2 )  1- ;  \ Step back over one character.
: cell/ ( n1 -- n2 )  [ cell log2 ]l arshift ;  \ How many cells fit in n1 bytes.
: float/ ( n1 -- n2 )  3 arshift ;  \ How many floats fit in n1 bytes.
: dfloat/ ( n1 -- n2 )  float/ ;  \ How many 64-bit floats fit in n1 bytes.
: sfloat/ ( n1 -- n2 )  2 arshift ;  \ How many 32-bit floats fit in n1 bytes.
: th ( addr1 n -- addr2 )  cells + ;  \ The address of an array's cell n.
: th@ ( addr n -- x )  th @ ;  \ Fetch an array's cell n.
: th! ( x addr n -- )  th ! ;  \ Store an array's cell n.
: !@ ( x1 addr -- x2 )  dup @ -rot ! ;  \ Store x1, and give what was there.
: +!@ ( n addr -- x )  dup @ -rot +! ;  \ Add n to a cell, and give what was there.
: @+ ( addr1 -- addr2 x )  dup cell+ swap @ ;  \ Fetch a cell, and step over it.
: and! ( x addr -- )  tuck @ and swap ! ;  \ Clear in a cell the bits that are clear in x.
: or! ( x addr -- )  tuck @ or swap ! ;  \ Set in a cell the bits that are set in x.
: c+! ( n addr -- )  tuck c@ + swap c! ;  \ Add n to a byte.
: 2+! ( d addr -- )  dup >r 2@ d+ r> 2! ;  \ Add to a double.
synonym a! !

\ Alignment

: align ( -- )  here aligned here ?do  bl c,  loop ;  \ Move here up to a cell boundary, padding with spaces.
synonym *aligned naligned
synonym nalign naligned
: ->here ( addr -- )  here - allot ;  \ Move here to an address.
: *align ( n -- )  here swap naligned ->here ;  \ Move here up to a multiple of n, a power of two.
: waligned ( addr1 -- addr2 )  2 naligned ;  \ Round up to a multiple of 2.
: laligned ( addr1 -- addr2 )  4 naligned ;  \ Round up to a multiple of 4.
: xaligned ( addr1 -- addr2 )  8 naligned ;  \ Round up to a multiple of 8.
: walign ( -- )  2 *align ;  \ Move here up to a multiple of 2.
: lalign ( -- )  4 *align ;  \ Move here up to a multiple of 4.
: xalign ( -- )  8 *align ;  \ Move here up to a multiple of 8.
synonym maxaligned aligned
synonym maxalign align
synonym cfaligned aligned
synonym cfalign align

\ 16, 32 and 64 bits. Memory is little-endian.

2 constant /w  \ The size of 16 bits in bytes.
4 constant /l  \ The size of 32 bits in bytes.
8 constant /x  \ The size of 64 bits in bytes.

in-helpers
: sign-extended ( x bits -- n )  cell-bits swap - 0 max  tuck lshift swap arshift ;
: byte-swapped ( x1 bytes -- x2 )  0 swap 0 do  8 lshift  over 255 and or  swap 8 rshift swap  loop nip ;
: appended ( size -- addr )  here swap allot ;
in-gforth

: c>s ( x -- n )  8 sign-extended ;  \ Extend the sign of the low 8 bits.
: w>s ( x -- n )  16 sign-extended ;  \ Extend the sign of the low 16 bits.
: l>s ( x -- n )  32 sign-extended ;  \ Extend the sign of the low 32 bits.
: x>s ( x -- n ) ;  \ Extend the sign of the low 64 bits, which are the whole cell.
: xd>s ( xd -- d )  cell 8 = if  drop s>d  then ;  \ Extend the sign of a double's low 64 bits.
: sc@ ( addr -- n )  c@ c>s ;  \ Fetch a byte, signed.
: l@ ( addr -- u )  dup w@  swap 2 + w@ 16 lshift or ;  \ Fetch 32 bits, unsigned.
synonym ul@ l@
: sl@ ( addr -- n )  l@ l>s ;  \ Fetch 32 bits, signed.
: l! ( x addr -- )  over 16 rshift over 2 + w!  w! ;  \ Store 32 bits.
: xd@ ( addr -- ud )  dup @ swap  cell 8 = if drop 0 else cell+ @ then ;  \ Fetch 64 bits as a double.
: xd! ( ud addr -- )  cell 8 = if nip else tuck cell+ ! then  ! ;  \ Store a double's low 64 bits.
: x@ ( addr -- u )  xd@ drop ;  \ Fetch 64 bits, as far as a cell holds them.
: x! ( x addr -- )  0 swap xd! ;  \ Store a cell as 64 bits.
: w+! ( n addr -- )  tuck w@ + swap w! ;  \ Add n to 16 bits.
: l+! ( n addr -- )  tuck l@ + swap l! ;  \ Add n to 32 bits.
: w, ( x -- )  /w appended w! ;  \ Append 16 bits to data space.
: l, ( x -- )  /l appended l! ;  \ Append 32 bits to data space.
: x, ( x -- )  /x appended x! ;  \ Append 64 bits to data space.
: xd, ( ud -- )  /x appended xd! ;  \ Append a double's low 64 bits to data space.
synonym a, ,

: wle ( x1 -- x2 ) ;  \ Convert 16 bits to or from little-endian, which they are already.
: lle ( x1 -- x2 ) ;  \ Convert 32 bits to or from little-endian, which they are already.
: xle ( x1 -- x2 ) ;  \ Convert 64 bits to or from little-endian, which they are already.
: xdle ( ud1 -- ud2 ) ;  \ Convert a double's 64 bits to or from little-endian, which they are already.
: wbe ( x1 -- x2 )  /w byte-swapped ;  \ Convert 16 bits to or from big-endian.
: lbe ( x1 -- x2 )  /l byte-swapped ;  \ Convert 32 bits to or from big-endian.
: xbe ( x1 -- x2 )  /x byte-swapped ;  \ Convert 64 bits to or from big-endian.
: xdbe ( ud1 -- ud2 )  cell 8 = if  drop xbe 0  else  lbe swap lbe  then ;  \ Convert a double's 64 bits to or from big-endian.

\ Blocks

: mem, ( addr len -- )  dup appended swap move ;  \ Append a copy of a range to data space.
: save-mem-dict ( addr1 len -- addr2 len )  here -rot  tuck mem, ;  \ Copy a range to data space.
: extend-mem ( addr1 len1 u -- addr3 addr2 len2 )  \ Lengthen a heap block by u bytes, which are at addr3.
  { len more }  len more + resize throw  dup len +  swap len more + ;
: free-mem-var ( addr -- )  dup 2@ drop free throw  0 0 rot 2! ;  \ Free the block that a 2variable describes, and clear that.

cell 2 cells 2constant buffer%  \ The type of a growing buffer, whose address and length 2@ gives.
: init-buffer ( addr -- )  0 0 rot 2! ;  \ Make a growing buffer empty.
: adjust-buffer ( len addr -- )  \ Give a growing buffer a new length.
  { len buffer }  buffer 2@ len u< if  len resize throw  then  len buffer 2! ;

\ Tasks take turns, so every access is atomic.

synonym atomic!@ !@
synonym atomic+!@ +!@
: atomic?!@ ( new old addr -- x )  \ Store new if the cell holds old, and give what was there.
  dup @ >r  swap r@ = if ! else 2drop then  r> ;
: barrier ( -- ) ;  \ Order the accesses to memory, as they are already.
synonym avariable variable
synonym aconstant constant
synonym avalue value
