\ Conway's Game of Life, from a random start, on a board whose edges wrap round.

64 constant columns
42 constant rows
 8 constant spacing

: spot ( x y -- index )  rows + rows mod  columns *  swap columns + columns mod + ;

: flip-dot { x y -- }
   x spacing *  y spacing * 3 +  over spacing + 1-  over spacing + 1-  invert-oval ;

:class Board <super Object
   columns rows * bArray alive
   columns rows * bArray crowd  \ how many live neighbours each cell has

   :m alive?: ( x y -- flag )  spot at: alive 0<> ;m

   \ The picture changes only where a cell does.
   :m flip: { x y -- }  x y alive?: self 1+  x y spot to: alive  x y flip-dot ;m

   :m greet: { x y -- }
      2 -1 do  2 -1 do
         i j or if  1  x i +  y j + spot  +to: crowd  then
      loop loop ;m

   :m census: ( -- )
      clear: crowd
      rows 0 do  columns 0 do  i j alive?: self if  i j greet: self  then  loop loop ;m

   \ A cell with three neighbours lives, and one with two stays as it is. All others die.
   :m changes?: { x y -- flag }
      x y spot at: crowd case
         3 of  x y alive?: self 0=  endof
         2 of  false  endof
         x y alive?: self swap
      endcase ;m

   :m step: ( -- )
      census: self
      rows 0 do  columns 0 do  i j changes?: self if  i j flip: self  then  loop loop ;m

   :m clear: ( -- )  clear: alive  init-port cls ;m

   :m sow: { percent -- }
      rows 0 do  columns 0 do  100 random percent < if  i j flip: self  then  loop loop ;m
;class

Board world

\ Waiting ends a frame, so each generation is one picture.
: generations ( n -- )  0 ?do  40 ms  step: world  loop ;

: demo ( -- )  clear: world  30 sow: world  100 generations ;
