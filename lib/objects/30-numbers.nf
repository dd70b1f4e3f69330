\ Objects that hold one number.
in-neon

:class Var <super Object  \ A cell: a number, an address or an execution token.
  cell bytes data
  :m get: ( -- x )  data @ ;m  \ The contents.
  :m put: ( x -- )  data ! ;m  \ Store x.
  :m +: ( n -- )  data +! ;m  \ Add n.
  :m -: ( n -- )  negate +: self ;m  \ Subtract n.
  :m negate: ( -- )  get: self  negate put: self ;m  \ Change the sign.
  :m clear: ( -- )  0 put: self ;m  \ Store zero.
  :m ->: ( other -- )  get: [ ]  put: self ;m  \ Store what another object's get: gives.
  :m exec: ( i*x -- j*x )  get: self  execute ;m  \ Run the execution token that it holds.
  :m dispose: ( -- )  get: self  ?dispose put: self ;m  \ Dispose of the object that it points to, if any, and store zero.
  :m print: ( -- )  get: self . ;m  \ Print the number.
;class

:class Int <super Object  \ A signed number of 16 bits.
  2 bytes data
  :m get: ( -- n )  data sw@ ;m  \ The number.
  :m put: ( n -- )  data w! ;m  \ Store the low 16 bits of n.
  :m +: ( n -- )  data w+! ;m  \ Add n.
  :m -: ( n -- )  negate +: self ;m  \ Subtract n.
  :m negate: ( -- )  get: self  negate put: self ;m  \ Change the sign.
  :m clear: ( -- )  0 put: self ;m  \ Store zero.
  :m ->: ( other -- )  get: [ ]  put: self ;m  \ Store what another object's get: gives.
  :m print: ( -- )  get: self . ;m  \ Print the number.
;class

:class Byte <super Object  \ A signed number of 8 bits.
  1 bytes data
  :m get: ( -- n )  data c@  128 xor 128 - ;m  \ The number.
  :m put: ( n -- )  data c! ;m  \ Store the low 8 bits of n.
  :m +: ( n -- )  data c+! ;m  \ Add n.
  :m -: ( n -- )  negate +: self ;m  \ Subtract n.
  :m negate: ( -- )  get: self  negate put: self ;m  \ Change the sign.
  :m clear: ( -- )  0 put: self ;m  \ Store zero.
  :m ->: ( other -- )  get: [ ]  put: self ;m  \ Store what another object's get: gives.
  :m print: ( -- )  get: self . ;m  \ Print the number.
;class

:class Bool <super Byte  \ A flag, false at first.
  :m get: ( -- flag )  data c@ 0<> ;m  \ The flag.
  :m put: ( x -- )  0<> data c! ;m  \ Store true unless x is zero.
  :m set: ( -- )  true put: self ;m  \ Store true.
  :m ->: ( other -- )  get: [ ]  put: self ;m  \ Store true unless another object's get: gives zero.
  :m print: ( -- )  get: self  if ." true " else ." false " then ;m  \ Print true or false.
;class

:class fVar <super Object  \ A floating-point number, zero at first. Before a new name, Float means this class too.
  1 floats bytes data
  :m get: ( -- ) ( F: -- r )  data f@ ;m  \ The number.
  :m put: ( -- ) ( F: r -- )  data f! ;m  \ Store r.
  :m +: ( -- ) ( F: r -- )  get: self f+  put: self ;m  \ Add r.
  :m -: ( -- ) ( F: r -- )  fnegate +: self ;m  \ Subtract r.
  :m *: ( -- ) ( F: r -- )  get: self f*  put: self ;m  \ Multiply by r.
  :m negate: ( -- )  get: self  fnegate put: self ;m  \ Change the sign.
  :m clear: ( -- )  0e put: self ;m  \ Store zero.
  :m ->: ( other -- )  get: [ ]  put: self ;m  \ Store the float that another object's get: gives.
  :m print: ( -- )  get: self f. ;m  \ Print the number.
;class
