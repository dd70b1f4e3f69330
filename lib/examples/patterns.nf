\ Shows the 38 system patterns, each above the number that syspat knows it by.

 8 constant per-row
62 constant across
66 constant down

Rect swatch

: place ( n -- )
   0 0 56 48 put: swatch
   per-row /mod  down * 8 +  swap across * 11 +  swap offset: swatch ;

: centred { addr len x y -- }  x  addr len string-width 2/ -  y move-to  addr len draw-string ;

: caption ( n -- )  0 <# #s #>  center: swatch drop  getBotY: swatch 13 +  centred ;

: exhibit { n -- }  n place  n syspat fill: swatch  draw: swatch  n caption ;

\ Filling with white is erasing, which would end a frame halfway. So that one swatch goes first.
: demo ( -- )  init-port cls  19 exhibit  38 0 do  i 19 <> if  i exhibit  then  loop ;
