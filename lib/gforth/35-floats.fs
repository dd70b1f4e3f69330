\ Floats.

: infinity ( F: -- r )  1e 0e f/ ;  \ The float that is greater than every number.
: -infinity ( F: -- r )  infinity fnegate ;  \ The float that is less than every number.
synonym inf infinity
synonym -inf -infinity
: nan ( F: -- r )  infinity fdup f- fabs ;  \ The float that is not a number.

: f-rot ( F: r1 r2 r3 -- r3 r1 r2 )  frot frot ;  \ Put the top float under the next two.
: fthird ( F: r1 r2 r3 -- r1 r2 r3 r1 )  frot fdup { f: r }  f-rot r ;  \ Copy the third float to the top.
: ffourth ( F: r1 r2 r3 r4 -- r1 r2 r3 r4 r1 )  { f: r }  fthird r fswap ;  \ Copy the fourth float to the top.
: f2dup ( F: r1 r2 -- r1 r2 r1 r2 )  fover fover ;  \ Copy the top two floats.
: f2drop ( F: r1 r2 -- )  fdrop fdrop ;  \ Discard the top two floats.
: fclearstack ( F: i*r -- )  begin fdepth while fdrop repeat ;  \ Empty the float stack.
: clearstacks ( i*x -- ) ( F: i*r -- )  clearstack fclearstack ;  \ Empty the stack and the float stack.

\ Move a float to the return stack.
: f>r ( F: r -- ) ( R: -- r )  ]] (f>bits) 2>r [[ ; immediate compile-only
\ Move a float back from the return stack.
: fr> ( F: -- r ) ( R: r -- )  ]] 2r> (bits>f) [[ ; immediate compile-only
\ Copy the float on top of the return stack.
: fr@ ( F: -- r ) ( R: r -- r )  ]] 2r@ (bits>f) [[ ; immediate compile-only

: f+! ( addr -- ) ( F: r -- )  dup f@ f+ f! ;  \ Add r to the float at addr.
: fmod ( F: r1 r2 -- r3 )  \ The remainder of r1 divided by r2, with the sign of r2.
  { f: divisor }  divisor fmod  fdup divisor f* f0< if  divisor f+  then ;
: f**2 ( F: r1 -- r2 )  fdup f* ;  \ Square a float.
: fm* ( n -- ) ( F: r1 -- r2 )  s>f f* ;  \ Multiply a float by a cell.
: fm/ ( n -- ) ( F: r1 -- r2 )  s>f f/ ;  \ Divide a float by a cell.
: fm*/ ( n1 n2 -- ) ( F: r1 -- r2 )  swap fm* fm/ ;  \ Scale a float by n1/n2.
: fcopysign ( F: r1 r2 -- r3 )  \ Give r1 the sign of r2.
  fdup fabs 0e f~  fabs  0= if fnegate then ;
: f~abs ( -- flag ) ( F: r1 r2 r3 -- )  f-rot f- fabs f> ;  \ Do r1 and r2 differ by less than r3?
: f~rel ( -- flag ) ( F: r1 r2 r3 -- )  \ Do r1 and r2 differ by less than r3 times their sum?
  { f: a f: b f: part }  a b  a b f+ fabs part f*  f~abs ;

: v* ( addr1 stride1 addr2 stride2 n -- ) ( F: -- r )  \ The dot product of two vectors of n floats.
  { a a-stride b b-stride n }  0e  n 0 ?do  a f@ b f@ f* f+  a-stride +to a  b-stride +to b  loop ;
: faxpy ( addr1 stride1 addr2 stride2 n -- ) ( F: r -- )  \ Add r times the first vector of n floats to the second.
  { x x-stride y y-stride n }  n 0 ?do  fdup x f@ f* y f+!  x-stride +to x  y-stride +to y  loop  fdrop ;

: >float1 ( addr len char -- flag ) ( F: -- r | )  \ Read a string as a float that has char for its point.
  { point }  save-mem  2dup bounds ?do  i c@ point = if '.' i c! then  loop  over >r >float  r> free throw ;
