\ Draws a snowflake, a dragon, a tree and Hilbert's curve, each by a turtle's method that calls itself.

:class Turtle <super Pen
   Var unseen  \ how far it has walked since the last frame

   \ Waiting ends a frame, even if it is for no time at all.
   :m forward: { distance -- }
      distance forward: super  distance abs +: unseen
      get: unseen 30 >= if  clear: unseen  0 ms  then ;m

   \ Koch's curve is four smaller ones, with a kink in the middle.
   :m koch: { length depth -- }
      depth 0= if  length forward: self  exit  then
      length 3 / -> length  1 --> depth
      length depth koch: self    60 turn: self
      length depth koch: self  -120 turn: self
      length depth koch: self    60 turn: self
      length depth koch: self ;m

   :m snowflake: { length depth -- }
      3 0 do  length depth koch: self  -120 turn: self  loop ;m

   \ The dragon is a strip of paper, folded in half again and again and then opened to right angles.
   :m dragon: { step folds angle -- }
      folds 0= if  step forward: self  exit  then
      step folds 1-  90 dragon: self  angle turn: self
      step folds 1- -90 dragon: self ;m

   \ Hilbert's curve visits every cell of a square, a quarter at a time.
   :m hilbert: { step depth angle -- }
      depth 0= if exit then
      1 --> depth
      angle turn: self
      step depth angle negate hilbert: self  step forward: self  angle negate turn: self
      step depth angle hilbert: self  step forward: self
      step depth angle hilbert: self  angle negate turn: self  step forward: self
      step depth angle negate hilbert: self
      angle turn: self ;m

   \ A tree is a trunk and two smaller trees. The turtle ends where it began.
   :m tree: { length depth -- }
      depth 0= if exit then
      where: self
      depth 1+ 3 / 1 max dup size: self  length forward: self
       24 turn: self  length 3 4 */ depth 1- tree: self
      -56 turn: self  length 2 3 */ depth 1- tree: self
       32 turn: self
      goto: self ;m

   :m start: ( x y heading color -- )  fore-color  face: self  goto: self  1 1 size: self ;m
;class

Turtle myrtle

: demo ( -- )
   init-port cls
    58  56   0 blueColor  start: myrtle  135 3 snowflake: myrtle
   438 112  90 redColor   start: myrtle  4 10 90 dragon: myrtle
   135 330  90 greenColor start: myrtle  44 9 tree: myrtle
   305 330   0 blackColor start: myrtle  5 5 90 hilbert: myrtle ;
