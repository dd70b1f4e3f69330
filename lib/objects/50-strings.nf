\ Bytes on the heap. They may move whenever their size changes, so an address is good only until then.
in-neon

:class Handle <super Object  \ A block of bytes on the heap that can change its size.
  owns-block  cell bytes start  cell bytes extent
  :m ptr: ( -- addr )  start @ ;m  \ The address of the bytes, which is good until their size changes.
  :m size: ( -- n )  extent @ ;m  \ The number of bytes.
  :m setsize: ( n -- )  self (resize) ;m  \ Change the number of bytes. New ones are zeros.
  :m new: ( n -- )  0 setsize: self  setsize: self ;m  \ Make it n bytes of zeros.
  :m release: ( -- )  \ Give the bytes back to the heap, which leaves it empty.
    start @ if  start @ free drop  then  start off  extent off ;m
  :m print: ( -- )  size: self .  ." bytes " ;m  \ Print the size.
;class

in-private
: ?span { from to size -- from len }  from size 1+ (bound)  to size 1+ (bound)  over - 0 max ;
in-neon

:class String <super Handle  \ Text of any length, with a position in it. It is empty at first.
  Var position
  :m get: ( -- addr len )  ptr: self  size: self ;m  \ The text, which is good until the string changes.
  :m where: ( -- i )  get: position  size: self  min ;m  \ The position.
  :m moveto: ( i -- )  size: self 1+ (bound)  put: position ;m  \ Set the position, which may be the very end.
  :m start: ( -- )  clear: position ;m  \ Set the position to the start.

  :m put: ( addr len -- )  0 size: self  self (splice)  start: self ;m  \ Replace the text, and go to its start.
  :m clear: ( -- )  0 0 put: self ;m  \ Make it empty.
  :m new: ( -- )  clear: self ;m  \ Make it empty. A string needs no new: before use.
  :m release: ( -- )  release: super  start: self ;m  \ Make it empty, and give its bytes back to the heap.
  :m add: ( addr len -- )  size: self 0  self (splice) ;m  \ Append text.
  :m +: { char -- }  size: self 1+ setsize: self  char  get: self + 1- c! ;m  \ Append one byte.
  :m insert: { addr len -- }  \ Insert text at the position, and move past it.
    where: self  addr len 2 pick 0  self (splice)  len + put: position ;m
  :m replace: ( old olen new nlen -- )  self (replace) ;m  \ Replace each occurrence of one text with another.
  :m delete: ( addr len -- )  0 0 replace: self ;m  \ Remove each occurrence of a text.
  :m fill: ( char -- )  get: self  rot fill ;m  \ Set every byte.
  :m uc: ( -- )  get: self bounds ?do  i c@ toupper i c!  loop ;m  \ Turn the ASCII letters into capitals.

  :m ^elem: ( i -- addr )  size: self (bound)  ptr: self + ;m  \ The address of the byte at an index.
  :m at: ( i -- char )  ^elem: self c@ ;m  \ The byte at an index.
  :m to: ( char i -- )  ^elem: self c! ;m  \ Store a byte at an index.
  :m substr: ( from to -- addr len )  \ The text from one index up to, but without, another.
    size: self ?span  swap ptr: self +  swap ;m
  :m next: ( -- char true | false )  \ The byte at the position, which moves past it, or false at the end.
    where: self  size: self < dup if  where: self at: self  swap  1 +: position  then ;m
  :m each: { xt \ i -- }  \ Run xt ( char -- ) on each byte.
    begin  i size: self < while  i at: self  xt execute  1 ++> i  repeat ;m

  :m indexof: ( addr len -- i true | false )  \ Find the first occurrence of a text.
    get: self 2swap search  if  drop ptr: self -  true  else  2drop false  then ;m
  :m charof: ( char -- i true | false )  \ Find the first occurrence of a byte.
    get: self rot scan  if  ptr: self -  true  else  drop false  then ;m
  :m =: ( addr len -- n )  \ Compare: -1, 0 or 1 as the string sorts before, with or after the text.
    get: self 2swap compare ;m
  :m print: ( -- )  get: self type ;m  \ Print the text.
;class
