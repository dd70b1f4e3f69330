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

   :m lineTo: ( x y -- )
      fromHub: self { dx dy }
      dx getX: tip =  dy getY: tip = and if exit then
      3 +: hue  0 tint: self  120 tint: self  240 tint: self  rgb fore-color
      8 0 do  get: tip i image: self move-to  dx dy i image: self line-to  loop
      dx dy put: tip ;m
;class

Kaleidoscope scope
Rect close-box

: fresh-page ( -- )
   init-port cls
   8 8 22 22 disp: close-box
   30 19 move-to  s" Draw with the mouse. Click the box to finish." draw-string
   2 2 pen-size ;

: follow ( -- )
   where: theMouse moveTo: scope
   begin  watched? while
      get: theMouse { x y down? }
      down? x y contains: close-box and if exit then
      x y down? if  lineTo: scope  else  moveTo: scope  then
      16 ms
   repeat ;

\ With nobody at the mouse, the program draws a stroke of its own.
: wander { t -- x y }
   port-size drop 2/  t cos 85 10000 */ +  t 5 * sin 45 10000 */ +
   port-size nip 2/   t 2* sin 90 10000 */ +  t 3 * cos 40 10000 */ + ;

: doodle ( -- )  0 wander moveTo: scope  181 2 do  i wander lineTo: scope  2 +loop ;

: demo ( -- )  fresh-page  watched? if  follow  else  doodle  then ;
