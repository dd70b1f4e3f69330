\ Turtle graphics. Headings are degrees anticlockwise from the right, so 90 is up.

in-private

\ Part of a distance, in whole pixels and the ten-thousandths left over, which are at most half a pixel.
: stride { leftover distance ratio -- leftover' pixels }
   distance ratio m*  leftover 5000 + s>d d+  10000 fm/mod  swap 5000 - swap ;

in-neon

:class Pen <super Object  \ A turtle: a place, a heading and a nib of its own, apart from the port's pen.
   Point pnLoc
   Point pnLeftover
   Point pnHome
   Point pnSize
   Var   pnMode
   Var   pnPat
   Var   pnHeading
   Var   pnLifted

   :m goto:    ( x y -- )  put: pnLoc  0 0 put: pnLeftover ;m  \ Jump to a point without drawing.
   :m where:   ( -- x y )  get: pnLoc ;m              \ Where the turtle is.
   :m center:  ( x y -- )  put: pnHome ;m             \ Choose the point that home: jumps to.
   :m home:    ( -- )      get: pnHome goto: self ;m  \ Jump to the home point, at first the middle of the port.

   \ Point the turtle in a direction: 0 is right and 90 is up.
   :m face:    ( degrees -- )  360 mod 360 + 360 mod  put: pnHeading ;m
   :m heading: ( -- degrees )  get: pnHeading ;m  \ The direction that the turtle faces, from 0 to 359.
   :m turn:    ( degrees -- )  360 mod get: pnHeading +  face: self ;m  \ Turn to the left, or with a negative angle to the right.
   :m up:      ( -- )          90 face: self ;m   \ Face the top of the port.

   :m size:    ( w h -- )  put: pnSize ;m          \ Choose the size of the nib.
   :m pattern: ( pat -- )  put: pnPat ;m           \ Choose the pattern that the turtle draws with.
   :m lift:    ( -- )      true put: pnLifted ;m   \ Move without drawing from now on.
   :m lower:   ( -- )      false put: pnLifted ;m  \ Draw when moving from now on.
   :m init:    ( x y w h mode -- )  put: pnMode  size: self  goto: self ;m  \ Set the place, the nib and the mode.

   \ Give the port's pen this one's place, nib, mode and pattern.
   :m set: ( -- )  get: pnLoc  get: pnSize  get: pnMode  get: pnPat  set-pen-state ;m

   \ Take the place, nib, mode and pattern of the port's pen.
   :m get: ( -- )  get-pen-state  put: pnPat  init: self ;m

   \ Draw a line to a point.
   :m moveTo: { x y -- }
      get: pnLifted 0= if  get-pen-state  set: self  x y line-to  set-pen-state  then
      x y goto: self ;m

   \ Draw a line ahead, dropping the fractions of a pixel as NEON's turtle did.
   :m move: { distance -- }
      getX: pnLoc  distance get: pnHeading cos 10000 */ +
      getY: pnLoc  distance get: pnHeading sin 10000 */ -  moveTo: self ;m

   \ Draw a line ahead, carrying the fractions of a pixel on, so that long paths close.
   :m forward: { distance \ dx dy -- }
      getX: pnLeftover  distance  get: pnHeading cos         stride -> dx
      getY: pnLeftover  distance  get: pnHeading sin negate  stride -> dy
      getX: pnLoc dx +  getY: pnLoc dy +  moveTo: self  put: pnLeftover ;m

   \ Start in the middle of the port, facing right, with a nib of one black pixel.
   :m classinit: ( -- )
      port-rect { l t r b }  l r + 2/  t b + 2/  center: self
      get: pnHome 1 1 patCopy init: self  black pattern: self ;m

   :m print: ( -- )  print: pnLoc  get: pnHeading . ;m  \ Print x, y and the heading.
;class
