\ Complex numbers. Each is two floats, the imaginary part on top.

: zdup ( F: z -- z z )  fover fover ;
: zdrop ( F: z -- )  fdrop fdrop ;
: zover ( F: z1 z2 -- z1 z2 z1 )  ffourth ffourth ;
: zswap ( F: z1 z2 -- z2 z1 )  { f: a f: b f: c f: d }  c d a b ;
: zrot ( F: z1 z2 z3 -- z2 z3 z1 )  { f: a f: b }  zswap  a b zswap ;
: z-rot ( F: z1 z2 z3 -- z3 z1 z2 )  zrot zrot ;
: zdepth ( -- n )  fdepth 2/ ;
: z>r ( F: z -- ) ( R: -- z )  ]] f>r f>r [[ ; immediate
: zr> ( F: -- z ) ( R: z -- )  ]] fr> fr> [[ ; immediate

: complex' ( n1 -- n2 )  2* floats ;
: complex+ ( addr1 -- addr2 )  float+ float+ ;
: z@ ( addr -- ) ( F: -- z )  dup f@  float+ f@ ;
: z! ( addr -- ) ( F: z -- )  dup float+ f!  f! ;
: zvariable ( "name" -- )  create 0e f, 0e f, ;
: zliteral ( F: z -- )  fswap flit, flit, ; immediate

: real ( F: z -- r )  fdrop ;
: imag ( F: z -- r )  fnip ;
: z0= ( -- flag ) ( F: z -- )  f0= f0= and ;
: z+ ( F: z1 z2 -- z3 )  frot f+  f-rot f+  fswap ;
: znegate ( F: z1 -- z2 )  fswap fnegate  fswap fnegate ;
: z- ( F: z1 z2 -- z3 )  znegate z+ ;
: zr- ( F: z1 z2 -- z3 )  zswap z- ;
: zconj ( F: z1 -- z2 )  fnegate ;
: zscale ( F: z1 r -- z2 )  ftuck f*  f-rot f*  fswap ;
: z2* ( F: z1 -- z2 )  2e zscale ;
: z2/ ( F: z1 -- z2 )  0.5e zscale ;
: z*i ( F: z1 -- z2 )  fnegate fswap ;
: z/i ( F: z1 -- z2 )  fswap fnegate ;
: z* ( F: z1 z2 -- z3 )  { f: a f: b f: c f: d }  a c f* b d f* f-  a d f* b c f* f+ ;
: zsqabs ( F: z -- r )  f**2 fswap f**2 f+ ;
: |z| ( F: z -- r )  zsqabs fsqrt ;
: zabs ( F: z1 -- z2 )  |z| 0e ;
: 1/z ( F: z1 -- z2 )  zconj  zdup zsqabs 1/f zscale ;
: z/ ( F: z1 z2 -- z3 )  1/z z* ;

: >polar ( F: z -- radius angle )  zdup |z|  f-rot fswap fatan2 ;
: polar> ( F: radius angle -- z )  fsincos fswap  frot zscale ;
: zexp ( F: z1 -- z2 )  fswap fexp fswap polar> ;
: zln ( F: z1 -- z2 )  >polar  fswap fln fswap ;
: z** ( F: z1 z2 -- z3 )  zswap zln z* zexp ;
: zsqrt ( F: z1 -- z2 )  >polar  fswap fsqrt  fswap f2/ polar> ;
: zcosh ( F: z1 -- z2 )  zexp  zdup 1/z z+ z2/ ;
: zsinh ( F: z1 -- z2 )  zexp  zdup 1/z z- z2/ ;
: zcos ( F: z1 -- z2 )  z*i zcosh ;
: zsin ( F: z1 -- z2 )  z*i zsinh z/i ;

: z. ( F: z -- )  \ Print a number, leaving out a part that is zero. Gforth backs over the space after each float.
  { f: re f: im }  re im z0= if  ." 0 " exit  then
  re f0<> if  re f. #bs emit  im f0<> if ." +" then  then
  im f0<> if  im f. #bs emit ." i"  then  space ;
