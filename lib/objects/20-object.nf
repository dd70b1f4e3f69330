\ The root of the classes, the end of a heap object's life, and the words that reach a receiver's elements.
in-neon

:class Object  \ The root of every class.
  :m classinit: ( -- ) ;m  \ Set up a new object, which is all zeros. Object's does nothing.
  :m release: ( -- ) ;m  \ Give back what the object holds, as dispose asks it to. Object's does nothing.
  :m addr: ( -- addr )  self ;m  \ The object's address.
  :m class: ( -- xt )  self (class) ;m  \ The execution token of the object's class.
  :m length: ( -- n )  self (length) drop ;m  \ The bytes that the object's ivars take.
  :m copyto: ( other -- )  self (copy) ;m  \ Make the object a copy of another of its class.
  :m print: ( -- )  self inspect ;m  \ Show the object. Object's shows its class and its ivars.
  :m dump: ( -- )  self  self (length) nip  dump ;m  \ Show the object's bytes in hexadecimal.
;class

: dispose ( object -- )  \ Send release: to an object that heap> made, and free it.
  (dispose?) if  release: [ dup ]  (dispose)  then ;

in-private
: ?dispose ( object | 0 -- 0 )  ?dup if dispose then  0 ;
in-neon

: dispose> ( "value" -- )  \ Dispose of the object in a value or a local, if there is one, and store 0 there.
  >in @ >r  parse-name evaluate  r> >in !
  state @ if  postpone ?dispose  else  ?dispose  then  postpone -> ; immediate

\ An indexed object's header: see package classes.

in-private
: limit-of ( object -- n )  4 cells - @ ;
: width-of ( object -- n )  3 cells - @ ;
: elements-of ( object -- addr )  dup 2 cells - @ + ;
: c+! ( n addr -- )  tuck c@ +  swap c! ;

\ An element of 4 bytes is a cell in NEON. Where cells are wider, it is one if it has the room.
cell 4 = [if]
: at-4 ( i object -- x )  (element) @ ;
: to-4 ( x i object -- )  (element) ! ;
: ++-4 ( n i object -- )  (element) +! ;
[else]
: long@ ( addr -- n )  dup w@  swap 2+ sw@ 16 lshift or ;
: long! ( n addr -- )  2dup w!  swap 16 rshift  swap 2+ w! ;
: at-4 ( i object -- x )  tuck (element)  swap width-of cell < if long@ else @ then ;
: to-4 ( x i object -- )  tuck (element)  swap width-of cell < if long! else ! then ;
: ++-4 { n i object -- }  i object at-4  n +  i object to-4 ;
[then]

: on-self, ( xt addr len -- )  indexed-self,  compile, ;
: on-element, ( xt addr len -- )  ['] (element) -rot on-self,  compile, ;
in-neon

: limit ( -- n )  ['] limit-of  " limit" on-self, ; immediate  \ In a method: the number of elements.
: width ( -- n )  ['] width-of  " width" on-self, ; immediate  \ In a method: the bytes in an element.
: idxbase ( -- addr )  ['] elements-of  " idxbase" on-self, ; immediate  \ In a method: the address of element 0.
: ?idx ( i -- i )  ['] limit-of  " ?idx" on-self,  postpone (bound) ; immediate  \ In a method: check an index.

: ^elem ( i -- addr )  ['] (element)  " ^elem" on-self, ; immediate  \ In a method: the address of an element.
: ^elem1 ( i -- addr )  postpone ^elem ; immediate  \ In a method: the address of an element of 1 byte.
: ^elem2 ( i -- addr )  postpone ^elem ; immediate  \ In a method: the address of an element of 2 bytes.
: ^elem4 ( i -- addr )  postpone ^elem ; immediate  \ In a method: the address of an element of 4 bytes.

: at1 ( i -- u )  ['] c@  " at1" on-element, ; immediate  \ In a method: fetch an element of 1 byte, unsigned.
: at2 ( i -- n )  ['] sw@  " at2" on-element, ; immediate  \ In a method: fetch an element of 2 bytes, signed.
: at4 ( i -- x )  ['] at-4  " at4" on-self, ; immediate  \ In a method: fetch an element of 4 bytes.
: to1 ( x i -- )  ['] c!  " to1" on-element, ; immediate  \ In a method: store in an element of 1 byte.
: to2 ( x i -- )  ['] w!  " to2" on-element, ; immediate  \ In a method: store in an element of 2 bytes.
: to4 ( x i -- )  ['] to-4  " to4" on-self, ; immediate  \ In a method: store in an element of 4 bytes.
: ++1 ( n i -- )  ['] c+!  " ++1" on-element, ; immediate  \ In a method: add to an element of 1 byte.
: ++2 ( n i -- )  ['] w+!  " ++2" on-element, ; immediate  \ In a method: add to an element of 2 bytes.
: ++4 ( n i -- )  ['] ++-4  " ++4" on-self, ; immediate  \ In a method: add to an element of 4 bytes.
