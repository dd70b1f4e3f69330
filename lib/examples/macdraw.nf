\ A scene in the manner of MacDraw: shapes of several classes, which can be dragged in the window.
\
\ A shape knows how to draw itself, and nothing about its neighbours. When one
\ moves, the scene redraws the patch of the picture that has changed.

:class Shape <super Object  \ What all shapes share. A subclass adds draw: and contains:.
   Rect box
   Var  texture

   :m classinit: ( l t r b pat -- )  put: texture  put: box ;m
   :m bounds: ( -- l t r b )  get: box ;m
   :m offset: ( dx dy -- )    offset: box ;m
;class

\ A pattern is painted and not filled, since a fill with white would count as erasing and end the frame.
:class Figure <super Shape  \ A shape with an outline. A subclass adds region:.
   :m draw: { \ rgn -- }
      region: [ self ] -> rgn
      get: texture pen-pat  rgn paint-rgn
      black pen-pat  rgn frame-rgn
      rgn dispose-rgn ;m

   :m contains: { x y \ rgn -- flag }
      region: [ self ] -> rgn  x y rgn pt-in-rgn  rgn dispose-rgn ;m
;class

:class Slab <super Figure
   :m region: ( -- rgn )  get: box rect-rgn ;m
;class

:class Ball <super Figure
   :m region: ( -- rgn )  get: box oval-rgn ;m
;class

:class Pill <super Figure
   :m region: ( -- rgn )  get: box  size: box min dup  round-rect-rgn ;m
;class

:class Gable <super Figure
   :m region: ( -- rgn )
      get: box { l t r b }
      l b  l r + 2/ t  r b  3 >poly  dup poly-rgn  swap kill-poly ;m
;class

:class Caption <super Shape
   Var text
   Var length

   :m classinit: { x y addr len -- }
      addr put: text  len put: length
      x y  x addr len string-width +  y 16 +  put: box ;m

   :m draw: ( -- )  getTop: box 12 + move-to  get: text get: length draw-string ;m
   :m contains: ( x y -- flag )  contains: box ;m
;class

: enclose { l t r b l' t' r' b' -- l t r b }  l l' min  t t' min  r r' max  b b' max ;

:class Scene <super Ordered-Col  \ Shapes, from the back to the front.
   :m repair: ( l t r b -- )
      clip-rect cls
      size: self 0 ?do  draw: [ i at: self ]  loop
      no-clip ;m

   :m draw: ( -- )  port-rect repair: self ;m

   :m move: { dx dy shape -- }
      bounds: shape  dx dy offset: shape  bounds: shape  enclose repair: self ;m

   :m raise: { shape -- }
      shape indexOf: self if  remove: self  shape add: self  then
      bounds: shape repair: self ;m

   :m shapeAt: { x y -- shape|0 }
      0  size: self 0 ?do  x y contains: [ i at: self ] if  drop i at: self  then  loop ;m
;class

16 Scene picture

  8   8  22  22 white      Slab    close-box
 30   7 s" Drag the shapes. Click the box to finish." save-mem Caption hint
  0 290 512 342 28 syspat  Slab    lawn
 40  60 110 130 white      Ball    sun
300  70 440 105 ltGray     Pill    cloud
 90 200 230 295 11 syspat  Slab    wall
 70 130 250 201 17 syspat  Gable   roof
145 240 175 295 black      Slab    door
382 220 398 300 5 syspat   Slab    trunk
335 135 445 235 8 syspat   Ball    crown

: compose ( -- )
   clear: picture
   crown trunk door roof wall cloud sun lawn hint close-box
   10 0 do  add: picture  loop ;

: glide { dx dy shape -- }  30 0 do  20 ms  dx dy shape move: picture  loop ;

: drag { x y shape -- }
   shape raise: picture
   begin  16 ms  get: theMouse while { x' y' }
      x' x <>  y' y <> or if  x' x -  y' y -  shape move: picture  then
      x' -> x  y' -> y
   repeat 2drop ;

: press { x y \ shape -- done? }
   x y shapeAt: picture -> shape
   shape close-box = if  true exit  then
   shape if  x y shape drag  then  false ;

: edit ( -- )
   begin  watched? while
      get: theMouse if  press if exit then  else  2drop 16 ms  then
   repeat ;

: demo ( -- )  init-port  compose  draw: picture  8 -1 sun glide  edit ;
