\ A kaleidoscope that follows the mouse: hold the button down in the window, and every stroke is drawn eight times.

:class Kaleidoscope <super Object
   Point hub
   Point tip  \ where the last stroke ended, seen from the hub
   Var   hue

   :m classinit: ( -- )  port-size 2/ swap 2/ swap  put: hub ;m

   :m fromHub: ( x y -- dx dy )  getY: hub -  swap getX: hub -  swap ;m

   \ The three bits of n choose a mirror image: across the diagonal, across, and down.
   :m image: { dx dy n -- x y }
      dx dy
      n 1 and if  swap  then
      n 2 and if  swap negate swap  then
      n 4 and if  negate  then
      getY: hub +  swap getX: hub +  swap ;m

   :m tint: ( offset -- 0..255 )  get: hue + cos  110 10000 */  120 + ;m

   :m moveTo: ( x y -- )  fromHub: self  put: tip ;m
   :m at?:    ( x y -- flag )  fromHub: self  getY: tip =  swap getX: tip = and ;m

   :m lineTo: ( x y -- )
      fromHub: self { dx dy }
      2 2 pen-size
      3 +: hue  0 tint: self  120 tint: self  240 tint: self  rgb fore-color
      8 0 do  get: tip i image: self move-to  dx dy i image: self line-to  loop
      dx dy put: tip ;m
;class

:class Button <super RndRect  \ It lies on top of the drawing.
   :m classinit: ( l t r b -- )  put: self  8 8 init: self ;m

   :m label: { addr len -- }
      1 1 pen-size  whiteColor fore-color  paint: self  blackColor fore-color  draw: self
      center: self  swap addr len string-width 2/ -  swap 4 +  move-to  addr len draw-string ;m
;class

Kaleidoscope scope
 6 6  74 66 Button close-box
78 6 146 66 Button clear-box
0 value covered  \ a picture of what the buttons hide

: show-buttons ( -- )  0 0 146 66 grab-pic -> covered  s" Done" label: close-box  s" Clear" label: clear-box ;
: hide-buttons ( -- )  covered 0 0 draw-pic  covered dispose-pic ;

: extend ( x y -- )  hide-buttons  lineTo: scope  show-buttons ;

\ A line that goes nowhere is a dot.
: dot ( x y -- )  2dup moveTo: scope  extend ;

: stroke ( x y -- )
   dot
   begin  16 ms  get: theMouse while
      2dup at?: scope if  2drop  else  extend  then
   repeat 2drop ;

: let-go ( -- )  begin  down?: theMouse while  16 ms  repeat ;

: start-afresh ( -- )  covered dispose-pic  cls show-buttons  let-go ;

\ Only the start of a stroke can press a button.
: press { x y -- done? }
   x y contains: close-box if  true exit  then
   x y contains: clear-box if  start-afresh  else  x y stroke  then  false ;

: follow ( -- )
   ." Draw on the picture, with the mouse or a finger." cr  show-buttons
   begin  watched? while
      get: theMouse if  press  else  2drop 16 ms false  then
   until then
   hide-buttons ;

\ With nobody at the mouse, the program draws a stroke of its own.
: wander { t -- x y }
   port-size drop 2/  t cos 85 10000 */ +  t 5 * sin 45 10000 */ +
   port-size nip 2/   t 2* sin 90 10000 */ +  t 3 * cos 40 10000 */ + ;

: doodle ( -- )  0 wander moveTo: scope  181 2 do  i wander lineTo: scope  2 +loop ;

: demo ( -- )  init-port cls  watched? if  follow  else  doodle  then ;
