\ Planets around a sun: floats in structures, with a square root and a division for each.
begin-structure /planet  ffield: x  ffield: y  ffield: vx  ffield: vy  end-structure
16 constant #planets
falign here  #planets /planet * allot  constant planets
: all ( -- end start )  planets #planets /planet * bounds ;
: add ( addr -- ) ( F: r -- )  dup f@ f+ f! ;
: tick { p -- }
  p x f@  p y f@ { f: px f: py }  px px f* py py f* f+  fdup fsqrt f*  -0.001e fswap f/ { f: pull }
  px pull f* p vx add  py pull f* p vy add  p vx f@ 0.001e f* p x add  p vy f@ 0.001e f* p y add ;
: launch ( -- )  1  all do  dup s>f i x f!  0e i y f!  0e i vx f!  1e dup s>f fsqrt f/ i vy f!  1+  /planet +loop  drop ;
: main ( -- )
  launch  1500000 0 do  all do  i tick  /planet +loop  loop
  0e  all do  i x f@ fabs f+  /planet +loop  100e f* f>s . cr ;
