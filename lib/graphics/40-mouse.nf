\ The mouse, which moves only while the port is shown in a window.

in-private

variable clicks  \ The desktop keeps it.

in-neon

:class Mouse <super Object  \ The mouse. Every instance is the same one, and theMouse is ready made.
   :m get:   ( -- x y down? )  get-mouse ;m          \ Where the mouse is, and whether its button is down.
   :m where: ( -- x y )        get-mouse drop ;m     \ Where the mouse is.
   :m down?: ( -- flag )       get-mouse nip nip ;m  \ True if the button is down.
   :m click: ( -- n )          clicks @ 1 > if 2 else 1 then ;m   \ On the desktop, 2 if the latest press made a double click, and otherwise 1.
   :m print: ( -- )  get-mouse rot . swap .  if ." down " else ." up " then ;m  \ Print x, y and the button's state.
;class

Mouse theMouse  \ The mouse.
