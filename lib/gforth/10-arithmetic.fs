\ Division of each kind, bits, and the comparisons that the standard lacks.

: third ( x1 x2 x3 -- x1 x2 x3 x1 )  2 pick ;  \ Copy the third cell to the top.
: fourth ( x1 x2 x3 x4 -- x1 x2 x3 x4 x1 )  3 pick ;  \ Copy the fourth cell to the top.
: select ( x1 x2 flag -- x1 | x2 )  if drop else nip then ;  \ Keep x2 if the flag is zero, and else x1.
: 2+ ( n1 -- n2 )  2 + ;  \ Add 2.
: 2- ( n1 -- n2 )  2 - ;  \ Subtract 2.
0 constant nil  \ The address of nothing.

: u= ( u1 u2 -- flag )  = ;  \ Are they equal?
: u<> ( u1 u2 -- flag )  <> ;  \ Are they different?
: d0<= ( d -- flag )  d0> 0= ;  \ Is the double zero or negative?
: d0>= ( d -- flag )  d0< 0= ;  \ Is the double zero or positive?
: du= ( ud1 ud2 -- flag )  d= ;  \ Are the doubles equal?
: du<> ( ud1 ud2 -- flag )  d<> ;  \ Are the doubles different?
: du<= ( ud1 ud2 -- flag )  du> 0= ;  \ Is ud1 at most ud2, unsigned?
: du>= ( ud1 ud2 -- flag )  du< 0= ;  \ Is ud1 at least ud2, unsigned?
: ?dnegate ( d1 n -- d2 )  0< if dnegate then ;  \ Change a double's sign if n is negative.

\ Division

: /mods ( n1 n2 -- rem quot )  >r s>d r> sm/rem ;  \ Divide, rounding toward zero.
synonym /modf /mod
: u/mod ( u1 u2 -- rem quot )  0 swap um/mod ;  \ Divide unsigned cells.
: /s ( n1 n2 -- quot )  /mods nip ;  \ The quotient, rounded toward zero.
synonym /f /
: u/ ( u1 u2 -- quot )  u/mod nip ;  \ The quotient of unsigned cells.
: mods ( n1 n2 -- rem )  /mods drop ;  \ The remainder, with the sign of n1.
synonym modf mod
: umod ( u1 u2 -- rem )  u/mod drop ;  \ The remainder of unsigned cells.
: */mods ( n1 n2 n3 -- rem quot )  >r m* r> sm/rem ;  \ Divide the double product of n1 and n2 by n3, rounding toward zero.
: */modf ( n1 n2 n3 -- rem quot )  >r m* r> fm/mod ;  \ Divide the double product of n1 and n2 by n3, rounding down.
: u*/mod ( u1 u2 u3 -- rem quot )  >r um* r> um/mod ;  \ Divide the double product of u1 and u2 by u3, unsigned.
: */s ( n1 n2 n3 -- quot )  */mods nip ;  \ Scale n1 by n2/n3, rounding toward zero.
: */f ( n1 n2 n3 -- quot )  */modf nip ;  \ Scale n1 by n2/n3, rounding down.
: u*/ ( u1 u2 u3 -- quot )  u*/mod nip ;  \ Scale u1 by u2/u3, unsigned.
synonym */mod */modf
synonym */ */f
: du/mod ( d u -- rem quot )  \ Divide a double by an unsigned cell, rounding down.
  over 0< if  tuck + swap  then  um/mod ;

: m*/ ( d1 n1 n2 -- d2 )  \ Scale a double by n1/n2, with a product of three cells in between, rounding down.
  2dup xor fourth xor 0< { negative }  abs >r  abs >r  dabs r> ut*
  r@ um/mod { high }  r> um/mod { rest low }  low high  negative if  rest 0<> negate m+ dnegate  then ;

\ Bits

in-helpers
cell 8 * constant cell-bits
: low-bits ( x1 u -- x2 )  1 swap lshift 1- and ;
: rotated ( x1 u width -- x2 )  { x u width }
  u width 1- and to u  x width low-bits  dup u lshift  swap width u - rshift or  width low-bits ;
in-gforth

: mux ( x1 x2 mask -- x3 )  >r over xor r> invert and xor ;  \ Take the mask's bits from x1, and the others from x2.
: log2 ( u -- n )  -1 swap  begin ?dup while  1 rshift  1 under+  repeat ;  \ The place of the highest bit that is set, or -1.
: ctz ( x -- u )  ?dup if  dup negate and log2  else cell-bits then ;  \ How many zeros come below the lowest bit that is set.
: pow2? ( u -- flag )  dup dup 1- and 0=  swap 0<> and ;  \ Is just one bit set?
: >pow2 ( u1 -- u2 )  dup if  1- log2 1+  1 swap lshift  then ;  \ Round up to a power of two.

: rol ( x1 u -- x2 )  cell-bits 1- and  2dup lshift  -rot cell-bits swap - rshift or ;  \ Rotate a cell left by u bits.
: ror ( x1 u -- x2 )  negate rol ;  \ Rotate a cell right by u bits.
: wrol ( x1 u -- x2 )  16 rotated ;  \ Rotate the low 16 bits left, and clear the rest.
: wror ( x1 u -- x2 )  negate wrol ;  \ Rotate the low 16 bits right, and clear the rest.
: lrol ( x1 u -- x2 )  32 rotated ;  \ Rotate the low 32 bits left, and clear the rest.
: lror ( x1 u -- x2 )  negate lrol ;  \ Rotate the low 32 bits right, and clear the rest.

: dlshift ( ud1 u -- ud2 )  \ Shift a double left by u bits.
  { low high u }  u cell-bits u< if  low u lshift  high u lshift  low cell-bits u - rshift or
  else  0  low u cell-bits - lshift  then ;
: drshift ( ud1 u -- ud2 )  \ Shift a double right by u bits, filling with zeros.
  { low high u }  u cell-bits u< if  low u rshift  high cell-bits u - lshift or  high u rshift
  else  high u cell-bits - rshift  0  then ;
: darshift ( d1 u -- d2 )  \ Shift a double right by u bits, keeping the sign.
  over 0< { u sign }  sign xor swap sign xor swap  u drshift  sign xor swap sign xor swap ;
: drol ( ud1 u -- ud2 )  \ Rotate a double left by u bits.
  cell-bits 2* 1- and { u }  2dup u dlshift  2swap cell-bits 2* u - drshift  d+ ;
: dror ( ud1 u -- ud2 )  negate drol ;  \ Rotate a double right by u bits.

\ Gforth leaves a shift to the processor, which counts modulo the bits of a cell, and programs come to rely on that.
: lshift ( x1 u -- x2 )  cell-bits 1- and lshift ;  \ Shift left by u bits, modulo those of a cell.
: rshift ( x1 u -- x2 )  cell-bits 1- and rshift ;  \ Shift right by u bits, modulo those of a cell, filling with zeros.

: base-execute ( i*x xt u -- j*x )  base @ >r  base !  catch  r> base !  throw ;  \ Run xt with u as the number base.
