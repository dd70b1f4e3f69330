\ Floats: IEEE doubles, on a stack of their own. They are aligned as cells are, so a created word can hold one.

3.141592653589793e fconstant pi  \ The ratio of a circle's circumference to its diameter.

: fnip ( F: r1 r2 -- r2 )  fswap fdrop ;  \ Discard the second float.
: ftuck ( F: r1 r2 -- r2 r1 r2 )  fswap fover ;  \ Copy the top float under the second.

: f<> ( -- flag ) ( F: r1 r2 -- )  f= 0= ;  \ Are the floats different?
: f0<> ( -- flag ) ( F: r -- )  f0= 0= ;  \ Is the float other than zero?
: f0> ( -- flag ) ( F: r -- )  0e f> ;  \ Is the float positive?
: f0<= ( -- flag ) ( F: r -- )  0e f<= ;  \ Is the float zero or negative?
: f0>= ( -- flag ) ( F: r -- )  0e f>= ;  \ Is the float zero or positive?
: fmin ( F: r1 r2 -- r3 )  fover fover f< if fdrop else fnip then ;  \ The lesser of two floats.
: fmax ( F: r1 r2 -- r3 )  fover fover f> if fdrop else fnip then ;  \ The greater of two floats.

in-private
4503599627370496e fconstant whole-floats  \ From 2 to the 52 on, a float has no fraction.
in-forth

: fround ( F: r1 -- r2 )  \ Round to the nearest whole number, and to the even one from halfway.
  fdup fabs whole-floats f<  fdup f0<> and if
    fdup f0<  fabs whole-floats f+ whole-floats f-  if fnegate then
  then ;
: floor ( F: r1 -- r2 )  fdup fround ftuck f< if 1e f- then ;  \ Round down to a whole number.
: ftrunc ( F: r1 -- r2 )  fdup f0< if fnegate floor fnegate else floor then ;  \ Round toward zero.

: f2* ( F: r1 -- r2 )  2e f* ;  \ Double a float.
: f2/ ( F: r1 -- r2 )  0.5e f* ;  \ Halve a float.
: 1/f ( F: r1 -- r2 )  1e fswap f/ ;  \ A float's reciprocal.
: fsincos ( F: r -- sine cosine )  fdup fsin  fswap fcos ;  \ The sine and cosine of an angle in radians.
: f>s ( -- n ) ( F: r -- )  \ Convert a float to a cell, rounding toward zero.
  f>d  over 0< <> if  -43 s" the float does not fit in a cell" (throw)  then ;

: floats ( n1 -- n2 )  float * ;  \ The size of n1 floats in bytes.
: float+ ( addr1 -- addr2 )  float + ;  \ Step over one float.
: falign ( -- )  align ;  \ Move here up to an address fit for a float.
: faligned ( addr1 -- addr2 )  aligned ;  \ Round up to an address fit for a float.
: f, ( F: r -- )  here  float allot  f! ;  \ Append a float to data space.
: fvariable ( "newname" -- )  create 0e f, ;  \ Define a word that gives the address of a float.

: df@ ( addr -- ) ( F: -- r )  f@ ;  \ Fetch a 64-bit float.
: df! ( addr -- ) ( F: r -- )  f! ;  \ Store a 64-bit float.
: dfloats ( n1 -- n2 )  floats ;  \ The size of n1 64-bit floats in bytes.
: dfloat+ ( addr1 -- addr2 )  float+ ;  \ Step over one 64-bit float.
: dfalign ( -- )  align ;  \ Move here up to an address fit for a 64-bit float.
: dfaligned ( addr1 -- addr2 )  aligned ;  \ Round up to an address fit for a 64-bit float.

: sfloats ( n1 -- n2 )  4 * ;  \ The size of n1 32-bit floats in bytes.
: sfloat+ ( addr1 -- addr2 )  4 + ;  \ Step over one 32-bit float.
: sfalign ( -- )  here negate 3 and allot ;  \ Move here up to an address fit for a 32-bit float.
: sfaligned ( addr1 -- addr2 )  3 + -4 and ;  \ Round up to an address fit for a 32-bit float.
