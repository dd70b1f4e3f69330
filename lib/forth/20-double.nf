\ Doubles: two cells, the high one on top.

: d>s ( d -- n )  drop ;  \ Narrow a double to a cell.
: m+ ( d1 n -- d2 )  s>d d+ ;  \ Add a cell to a double.
: dnegate ( d1 -- d2 )  0 0 2swap d- ;  \ Change a double's sign.
: dabs ( d -- ud )  dup 0< if dnegate then ;  \ A double's absolute value.
: d2* ( d1 -- d2 )  2dup d+ ;  \ Shift a double left by one bit.
: d2/ ( d1 -- d2 )  \ Shift a double right by one bit, keeping the sign.
  swap 1 rshift  over 8 cells 1- lshift or  swap 2/ ;

: d0= ( d -- flag )  or 0= ;  \ Is the double zero?
: d0<> ( d -- flag )  or 0<> ;  \ Is the double other than zero?
: d0< ( d -- flag )  nip 0< ;  \ Is the double negative?
: d= ( d1 d2 -- flag )  d- d0= ;  \ Are the doubles equal?
: d<> ( d1 d2 -- flag )  d- d0<> ;  \ Are the doubles different?
: d< ( d1 d2 -- flag )  rot 2dup = if 2drop u< else > nip nip then ;  \ Is d1 less than d2?
: du< ( ud1 ud2 -- flag )  rot 2dup = if 2drop u< else u> nip nip then ;  \ Is ud1 less than ud2, unsigned?
: d> ( d1 d2 -- flag )  2swap d< ;  \ Is d1 greater than d2?
: du> ( ud1 ud2 -- flag )  2swap du< ;  \ Is ud1 greater than ud2, unsigned?
: d<= ( d1 d2 -- flag )  d> 0= ;  \ Is d1 at most d2?
: d>= ( d1 d2 -- flag )  d< 0= ;  \ Is d1 at least d2?
: d0> ( d -- flag )  0 0 d> ;  \ Is the double positive?
: dmin ( d1 d2 -- d3 )  2over 2over d> if 2swap then 2drop ;  \ The lesser of two doubles.
: dmax ( d1 d2 -- d3 )  2over 2over d< if 2swap then 2drop ;  \ The greater of two doubles.

: ud/mod ( ud1 u -- rem ud2 )  \ Divide an unsigned double by a cell, giving a double quotient.
  >r  0 r@ um/mod  r> swap >r  um/mod r> ;

in-private
: ut* ( ud u -- low middle high )  tuck um*  2swap um*  swap >r  0 d+  r> -rot ;
: ut/ ( low middle high u -- ud )  dup >r um/mod  -rot r> um/mod  nip swap ;
in-forth

: m*/ ( d1 n1 n2 -- d2 )  \ Scale a double by n1/n2, with a product of three cells in between.
  2dup xor 3 pick xor >r
  abs >r  abs >r  dabs r> ut*  r> ut/
  r> 0< if dnegate then ;

: d. ( d -- )  0 d.r space ;  \ Print a double and a space.
: ud. ( ud -- )  0 ud.r space ;  \ Print an unsigned double and a space.
