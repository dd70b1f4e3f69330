\ Grows a tree by recursion.
\
\ Change a number, and press Run.
\ Then drag the slider, and watch
\ the calls come and go.

Pen twig

\ Thick and black, or thin and green.
: style { level -- }
   level 1+ 2/ dup size: twig
   level 3 > if blackColor
   else greenColor then  fore-color ;

\ A trunk, and two smaller trees.
: tree { len level -- }
   level 0= if exit then
   where: twig
   level style  len forward: twig
   next-frame  10 ms
   26 turn: twig
   len 3 4 */  level 1- tree
   -54 turn: twig
   len 5 7 */  level 1- tree
   28 turn: twig  goto: twig ;

cls  256 335 goto: twig  90 face: twig
92 8 tree
." Now try the Examples." cr
