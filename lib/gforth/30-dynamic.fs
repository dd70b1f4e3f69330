\ Strings that grow. A variable holds 0, or the address of a heap block with a cell for the length and then the text.
\ Arrays of strings, and stacks, are such strings of cells.

synonym $variable variable
synonym $[]variable variable

: $@len ( $addr -- len )  @ dup if @ then ;  \ The length of the string in a variable.
: $@ ( $addr -- addr len )  @ dup if  dup cell+ swap @  else 0 then ;  \ The string in a variable.
: $. ( $addr -- )  $@ type ;  \ Print the string in a variable.
: $free ( $addr -- )  0 swap !@ free throw ;  \ Free the string in a variable, and clear that.
synonym $off $free
: $!len ( len $addr -- )  \ Change the length of the string in a variable.
  { len string }  string @  len cell+ len umax resize throw  dup string !  len swap ! ;
: $+!len ( u $addr -- addr )  \ Lengthen the string in a variable by u bytes, and give their address.
  dup $@len { more string len }  len more + string $!len  string @ cell+ len + ;
: $! ( addr len $addr -- )  \ Put a copy of a string in a variable.
  { text len string }  len cell+ len umax allocate throw { block }
  len block !  text block cell+ len move  block string !@ free throw ;
: $init ( $addr -- )  dup off  0 swap $!len ;  \ Put an empty string in a cell, whatever that held.
: $+! ( addr len $addr -- )  \ Add a string to the end of that in a variable.
  { text len string }  string $@ { old size }  len string $+!len { end }
  text old size inside? if  end size - old - +to text  then  text end len move ;
: c$+! ( char $addr -- )  1 swap $+!len c! ;  \ Add a byte to the end of the string in a variable.
: $ins ( addr len $addr offset -- )  \ Put a string into that in a variable.
  over $@len umin { text len string at }  len string $+!len drop  text len  string $@ at /string  insert ;
: $del ( $addr offset u -- )  \ Take u bytes out of the string in a variable.
  { string at n }  string $@ at safe/string  dup n umin to n  n delete  string $@len n - string $!len ;
: $over ( addr len $addr offset -- )  \ Write over part of the string in a variable, which grows if need be.
  { text len string at }  at len + string $@len - 0 max  dup string $+!len swap blank
  text  string $@ drop at +  len move ;
: $iter ( i*x $addr char xt -- j*x )  \ Run xt ( addr len -- ) on each part into which char divides the string in a variable.
  { char xt }  $@  begin dup while  char $split 2>r  xt execute  2r>  repeat 2drop ;

\ Arrays of strings

: $[]# ( $[]addr -- n )  $@len cell/ ;  \ How many strings an array has.
: $[] ( n $[]addr -- $addr )  \ The variable that is an array's element n. The array grows if need be.
  { n array }  n array $[]# u>= if  n 1+ cells array $@len -  dup array $+!len swap erase  then
  array $@ drop n th ;
: $[]@ ( n $[]addr -- addr len )  2dup $[]# u< if  $[] $@  else 2drop 0 0 then ;  \ An array's string n, or an empty one.
: $[]! ( addr len n $[]addr -- )  $[] $! ;  \ Put a copy of a string in an array's element n.
: $[]+! ( addr len n $[]addr -- )  $[] $+! ;  \ Add a string to the end of an array's string n.
: $+[]! ( addr len $[]addr -- )  dup $[]# swap $[]! ;  \ Add a string to an array, as its last.
: $[]map ( i*x $[]addr xt -- j*x )  \ Run xt ( addr len -- ) on each string of an array.
  { array xt }  array $[]# 0 ?do  i array $[]@ xt execute  loop ;
: $[]. ( $[]addr -- )  [: type cr ;] $[]map ;  \ Print the strings of an array, one a line.
: $[]free ( $[]addr -- )  dup $@ bounds ?do  i $free  cell +loop  $free ;  \ Free an array and its strings.
synonym $[]off $[]free

\ Stacks

: stack ( n -- stack )  drop  cell allocate throw  dup off ;  \ Make an empty stack, which grows as need be.
: stack: ( n "newname" -- )  drop variable ;  \ Define a word that gives an empty stack.
: stack# ( stack -- n )  $[]# ;  \ How many cells a stack holds.

in-helpers
: ?filled ( stack -- stack )  dup stack# 0= if  -4 s" stack underflow: the stack in memory is empty" (throw)  then ;
in-gforth

: >stack ( x stack -- )  cell swap $+!len ! ;  \ Put a cell on top of a stack.
: stack> ( stack -- x )  ?filled  dup $@ cell-  tuck + @  -rot swap $!len ;  \ Take the top cell off a stack.
: >back ( x stack -- )  { w^ x stack }  x cell stack 0 $ins ;  \ Put a cell at the bottom of a stack.
: back> ( stack -- x )  ?filled  dup $@ drop @  swap 0 cell $del ;  \ Take the bottom cell off a stack.
: get-stack ( stack -- x1 ... xn n )  dup >r  $@ bounds ?do  i @  cell +loop  r> stack# ;  \ Copy out all that a stack holds.
: set-stack ( x1 ... xn n stack -- )  \ Put n cells in place of all that a stack holds.
  { n stack }  n cells stack $!len  n 0 ?do  n i - 1- stack $[] !  loop ;
: -stack ( x stack -- )  \ Take every x out of a stack.
  { x stack }  0  begin  dup stack stack# < while
    dup stack $[] @ x = if  stack over cells cell $del  else 1+ then
  repeat drop ;
: +after ( x1 x2 stack -- )  \ Put x1 just below each x2 in a stack, and nowhere else.
  { w^ new old stack }  new @ stack -stack  0  begin  dup stack stack# < while
    dup stack $[] @ old = if  new cell stack fourth cells $ins  1+  then  1+
  repeat drop ;
