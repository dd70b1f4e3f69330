\ Core and its extensions, on the machine's primitives.

-1 constant true   \ The flag with every bit set.
 0 constant false  \ The flag with no bit set.
32 constant bl     \ The code of a space.
1 cells constant cell  \ The size of a cell in bytes.

\ Stacks

: ?dup ( x -- 0 | x x )  dup if dup then ;  \ Copy the top cell unless it is zero.
: 2nip ( x1 x2 x3 x4 -- x3 x4 )  2swap 2drop ;  \ Discard the second pair.
: 2rot ( x1 x2 x3 x4 x5 x6 -- x3 x4 x5 x6 x1 x2 )  2>r 2swap 2r> 2swap ;  \ Bring the third pair to the top.
: 2tuck ( x1 x2 x3 x4 -- x3 x4 x1 x2 x3 x4 )  2swap 2over ;  \ Copy the top pair under the second.
: clearstack ( i*x -- )  begin depth while drop repeat ;  \ Empty the stack.
\ Discard the top pair of the return stack.
: 2rdrop ( R: x1 x2 -- )  postpone rdrop  postpone rdrop ; immediate compile-only

\ Arithmetic

\ Divide a double by a cell, rounding down.
: fm/mod ( d n -- rem quot )
  dup >r sm/rem
  over if  over r@ xor 0< if
    1-  dup 0> if -11 throw then  swap r@ + swap
  then then  rdrop ;
: */mod ( n1 n2 n3 -- rem quot )  \ Multiply n1 by n2 and divide the double product by n3, rounding toward zero.
  >r m* r> sm/rem ;
: */ ( n1 n2 n3 -- quot )  */mod nip ;  \ Scale n1 by n2/n3, with a double product in between.
: under+ ( n1 x n2 -- n3 x )  rot + swap ;  \ Add n2 to the third cell.
: umin ( u1 u2 -- u3 )  2dup u> if swap then drop ;  \ The lesser of two unsigned numbers.
: umax ( u1 u2 -- u3 )  2dup u< if swap then drop ;  \ The greater of two unsigned numbers.
: sgn ( n -- -1 | 0 | 1 )  dup 0<  swap 0> - ;  \ The sign of a number.

\ Memory

: chars ( n1 -- n2 ) ;  \ The size of n1 characters in bytes, which is n1.
: char+ ( addr1 -- addr2 )  1+ ;  \ Step over one character.
: aligned ( addr1 -- addr2 )  cell + 1-  cell negate and ;  \ Round up to a cell boundary.
synonym uw@ w@
: bounds ( addr len -- end addr )  over + swap ;  \ Turn a range into the limit and start of a loop.

in-private
: (own-pad) ( -- addr )  (up) @  dup 0= if drop (pad) then ;
in-forth
: pad ( -- addr )  (own-pad) ;  \ A scratch area that the system never uses: 64 KiB for the main task, and its own for each other.

in-private
\ Is a range worth the call of a word written in Go, which is quicker by the byte and can be interrupted?
: long? ( len -- flag )  1024 u> ;
\ Is a range valid, and so short that a loop in Forth is the quicker way through it?
: short? ( addr len -- flag )  machine-code? if  128 u<  swap 4096 - /memory 4224 - u< and  else 2drop false then ;
: inside? ( addr start len -- flag )  >r - r> u< ;
in-forth

: fill ( addr len char -- )  over long? if long-fill else (fill) then ;  \ Set every byte of a range to char.
: move ( from to len -- )  dup long? if long-move else (move) then ;  \ Copy bytes, correctly even if the ranges overlap.
: cmove ( from to len -- )  \ Copy bytes one by one, from the first to the last.
  over 3 pick 2 pick inside?  over long? or  if long-cmove else (move) then ;
: cmove> ( from to len -- )  \ Copy bytes one by one, from the last to the first.
  2 pick 2 pick 2 pick inside?  over long? or  if long-cmove> else (move) then ;
: allocate ( u -- addr ior )  \ Take a block of u bytes from the heap.
  dup (take)  dup if nip 0 else drop heap-allocate then ;
: free ( addr -- ior )  dup (give) if drop 0 else heap-free then ;  \ Give a block back to the heap.
: erase ( addr len -- )  0 fill ;  \ Set a range to zeros.

: here ( -- addr )  (dp) @ ;  \ The next free address in data space.
: allot ( n -- )  \ Reserve n bytes of data space, or give back -n.
  dup ceiling @ here - 0 max u< if  (dp) +!  else (allot) then ;

in-private
: take ( n -- addr )  here  2dup + ceiling @ u> if  swap (allot)  else  swap (dp) +!  then ;  \ Reserve a few bytes.
in-forth

: , ( x -- )  cell take ! ;  \ Append a cell to data space.
: c, ( char -- )  1 take c! ;  \ Append a byte to data space.
: on ( addr -- )  true swap ! ;  \ Store true.
: off ( addr -- )  false swap ! ;  \ Store false.
: 2, ( x1 x2 -- )  , , ;  \ Append a pair to data space, as 2! would store it.
: 2variable ( "newname" -- )  create 0 0 2, ;  \ Define a word that gives the address of two cells.
: buffer: ( u "newname" -- )  \ Define a word that gives the address of u bytes.
  dup unused u> if  -8 s" dictionary overflow: the buffer is larger than the memory that is left" (throw)  then
  create allot ;

\ Control

: noop ( -- ) ;  \ Do nothing.
: perform ( i*x addr -- j*x )  @ execute ;  \ Run the execution token stored at addr.
synonym endif then
\ Return from the word unless the flag is zero.
: ?exit ( flag -- )  postpone if  postpone exit  postpone then ; immediate compile-only
: +do ( limit start -- )  \ Begin a counted loop that is skipped unless start is less than limit.
  postpone tuck  postpone max  postpone swap  postpone ?do ; immediate compile-only
: u+do ( limit start -- )  \ Begin a counted loop that is skipped unless start is less than limit, unsigned.
  postpone tuck  postpone umax  postpone swap  postpone ?do ; immediate compile-only
\ Begin a loop whose index runs from n down to 0.
: for ( n -- )  0 postpone literal  postpone swap  postpone do ; immediate compile-only
: next ( -- )  -1 postpone literal  postpone +loop ; immediate compile-only  \ End a for loop.
: ]l ( x -- )  ] postpone literal ;  \ Go back to compiling, and compile x.

: abort ( i*x -- )  -1 throw ;  \ Throw -1, which empties the stacks unless it is caught.
in-private
: abort-now ( flag "text<quote>" -- )  '"' parse  rot if  -2 -rot (throw)  then  2drop ;
in-forth
: abort" ( flag "text<quote>" -- )  \ Unless the flag is zero, throw -2 with the text as its message.
  postpone if  -2 postpone literal  postpone s"  postpone (throw)  postpone then ; immediate compile-only
' abort-now (interprets)

\ Printing

: emit ( char -- )  \ Print a byte.
  emitted @  dup /emit-buffer u< if  tuck emit-buffer + c!  1+ emitted !  else  drop (emit)  then ;
: cr ( -- )  10 emit ;  \ Start a new line.
: space ( -- )  bl emit ;  \ Print a space.

in-private
: fits? ( len -- flag )  emitted @  2dup or /emit-buffer u<  -rot + /emit-buffer u<= and ;
: cursor ( -- addr )  emitted @ emit-buffer + ;
in-forth

: type ( addr len -- )  dup fits? if  tuck cursor swap (move)  emitted +!  else (type) then ;  \ Print a string.
' type set-type
: spaces ( n -- )  dup fits? if  cursor over bl (fill)  emitted +!  else (spaces) then ;  \ Print n spaces.

\ Numbers as text

: decimal ( -- )  10 base ! ;  \ Read and print numbers in base ten.
: hex ( -- )  16 base ! ;  \ Read and print numbers in base sixteen.

in-private
variable hold-end  /hold hold-end !  \ Where the picture ends, in the hold area.
: radix ( -- u )  base @  dup 2 - 35 u>= if bad-base then ;
: >digit ( u -- char )  dup 9 > 7 and +  '0' + ;
: digit> ( char -- u )  \ A digit's value, which for any other character is too large for every base.
  dup '0' - 10 u< if  '0' -  else  32 or 'a' - 26 2dup u< if drop else nip then  10 +  then ;
in-forth

: <# ( -- )  /hold hold-room !  /hold hold-end ! ;  \ Begin the picture of a number, which is built from right to left.
: hold ( char -- )  \ Add a character to the picture.
  hold-room @ 1-  dup /hold u>= if  hold-area 1 holds  then  dup hold-room !  hold-area + c! ;
: sign ( n -- )  0< if '-' hold then ;  \ Add a minus sign to the picture if n is negative.
: # ( ud1 -- ud2 )  \ Add the lowest digit to the picture.
  radix >r  dup if  0 r@ um/mod  else  dup  then  r> swap >r  um/mod  swap >digit hold  r> ;
: #s ( ud -- 0 0 )  \ Add all the remaining digits, at least one, to the picture.
  machine-code? if  2dup swap 0< or  base @ 10 xor or  hold-room @ 20 - /hold 20 - u> or  else true then
  if long-#s exit then
  drop hold-room @ swap  begin  10 /mod >r  '0' +  swap 1- tuck hold-area + c!  r>  dup 0= until  swap hold-room !  0 ;
: #> ( ud -- addr len )  \ End the picture and give it as a string.
  2drop  hold-room @  dup hold-area +  hold-end @ rot - ;

\ An inner picture begins with where the outer one ends.
: <<# ( -- )  \ Begin a picture, and keep any that is under way until #>>.
  hold-end @  dup hold  8 rshift hold  hold-room @ hold-end ! ;
: #>> ( -- )  \ Let go of the picture that <<# began.
  hold-end @ /hold 1- u< if
    hold-end @  dup 2 + hold-room !  hold-area +  dup c@ 8 lshift  swap 1+ c@ +  hold-end !
  then ;

: >number ( ud1 addr1 len1 -- ud2 addr2 len2 )  \ Take a string's leading digits into ud1, and give the rest.
  2dup short? 0= if  long->number exit  then
  radix { low high addr len radix }
  begin  len while  addr c@ digit>  dup radix u< while
    high radix *  low radix um* d+  to high  to low  addr 1+ to addr  len 1- to len
  repeat drop then  low high addr len ;

: ud.r ( ud width -- )  false (d.r) ;  \ Print an unsigned double at the right of a field.
: d.r ( d width -- )  \ Print a double at the right of a field.
  over 0< if  >r 0 0 2swap d- r>  true (d.r)  else  ud.r  then ;
: .r ( n width -- )  >r s>d r> d.r ;  \ Print a number at the right of a field.
: u.r ( u width -- )  0 swap ud.r ;  \ Print an unsigned number at the right of a field.
: u. ( u -- )  0 u.r space ;  \ Print an unsigned number and a space.
: ? ( addr -- )  @ . ;  \ Print the number stored at addr.
