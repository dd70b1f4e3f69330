\ Grows a tree by recursion: a trunk, and two smaller trees.
\
\ Change a number, and press Run. Then drag the slider
\ under the picture, and watch the calls come and go.

Pen twig

: style { depth -- }  \ Thick and black, or thin and green.
   depth 1+ 2/ dup size: twig
   depth 3 > if  blackColor  else  greenColor  then
   fore-color ;

: tree { length depth -- }
   depth 0= if exit then
   where: twig
   depth style  length forward: twig
   next-frame  10 ms
    26 turn: twig  length 3 4 */  depth 1- tree
   -54 turn: twig  length 5 7 */  depth 1- tree
    28 turn: twig
   goto: twig ;

cls  256 335 goto: twig  90 face: twig
92 8 tree
." It has " 1 8 lshift 1- . ." branches." cr
