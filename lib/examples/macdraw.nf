\ A scene in the manner of MacDraw: shapes of several classes, which can be added, moved and stretched in the window.
\
\ A shape knows how to draw itself, and nothing about its neighbours. When one
\ changes, the scene redraws that patch of the picture.

30 constant bar-height
10 constant least-side

: clamp ( n low high -- n' )  rot min max ;
: page-rect ( -- l t r b )  0 bar-height port-size ;
: enclose { l t r b l' t' r' b' -- l t r b }  l l' min  t t' min  r r' max  b b' max ;

:class Shape <super Object  \ What all shapes share. A subclass adds region: and copy:.
   Rect box
   Var  texture

   :m classinit: ( l t r b pat -- )  put: texture  put: box ;m
   :m bounds:  ( -- l t r b )  get: box ;m
   :m fit:     ( l t r b -- )  put: box ;m
   :m texture: ( pat -- )      put: texture ;m
   :m sample:  ( -- l t r b pat )  get: box  get: texture ;m

   \ A shape stops at the edges of the page.
   :m offset: { dx dy -- }
      get: box page-rect { l t r b left top right bottom }
      dx left l - right r - clamp  dy top t - bottom b - clamp  offset: box ;m

   \ A pattern is painted and not filled, since a fill with white would count as erasing and end the frame.
   :m draw: { \ rgn -- }
      region: [ self ] -> rgn
      get: texture pen-pat  rgn paint-rgn
      black pen-pat  rgn frame-rgn
      rgn dispose-rgn ;m

   :m contains: { x y \ rgn -- flag }
      region: [ self ] -> rgn  x y rgn pt-in-rgn  rgn dispose-rgn ;m

   \ Each corner has a handle. Bit 0 of its number says right, and bit 1 bottom.
   :m corner: { n -- x y }
      n 1 and if getBotX: box else getTopX: box then
      n 2 and if getBotY: box else getTopY: box then ;m

   :m handle: ( n -- l t r b )  corner: self { x y }  x 4 -  y 4 -  x 4 +  y 4 + ;m
   :m reach:  ( -- l t r b )    0 handle: self  3 handle: self  enclose ;m

   :m handleAt: { x y -- n true | false }
      4 0 do  x y i handle: self pt-in-rect if  i true unloop exit  then  loop  false ;m

   :m drawHandles: ( -- )
      4 0 do  i handle: self paint-rect  white pen-pat  i handle: self frame-rect  black pen-pat  loop ;m
;class

:class Slab <super Shape
   :m region: ( -- rgn )    get: box rect-rgn ;m
   :m copy:   ( -- shape )  sample: self heap> Slab ;m
;class

:class Ball <super Shape
   :m region: ( -- rgn )    get: box oval-rgn ;m
   :m copy:   ( -- shape )  sample: self heap> Ball ;m
;class

:class Pill <super Shape
   :m region: ( -- rgn )    get: box  size: box min dup  round-rect-rgn ;m
   :m copy:   ( -- shape )  sample: self heap> Pill ;m
;class

:class Gable <super Shape
   :m region: ( -- rgn )
      get: box { l t r b }
      l b  l r + 2/ t  r b  3 >poly  dup poly-rgn  swap kill-poly ;m
   :m copy: ( -- shape )  sample: self heap> Gable ;m
;class

: without { a b -- rgn }  a b diff-rgn  a dispose-rgn  b dispose-rgn ;

:class Scene <super Ordered-Col  \ Shapes, from the back to the front.
   Var chosen  \ the shape that shows its handles, or 0

   :m chosen: ( -- shape|0 )  get: chosen ;m
   :m clear:  ( -- )  clear: super  clear: chosen ;m
   :m drawShapes: ( -- )  size: self 0 ?do  draw: [ i at: self ]  loop ;m

   :m repair: { l t r b -- }
      l  t bar-height max  r b clip-rect cls
      drawShapes: self  get: chosen if  drawHandles: [ get: chosen ]  then
      no-clip ;m

   :m draw: ( -- )  page-rect repair: self ;m

   :m move: { dx dy shape -- }  reach: shape  dx dy offset: shape  reach: shape  enclose repair: self ;m
   :m fit:  { l t r b shape -- }  reach: shape  l t r b fit: shape  reach: shape  enclose repair: self ;m

   :m lose:   ( shape -- )  indexOf: self if  remove: self  then ;m
   :m raise:  ( shape -- )  dup lose: self  add: self ;m
   :m choose: ( shape|0 -- )  dup put: chosen  ?dup if  raise: self  then  draw: self ;m

   :m shapeAt: { x y -- shape|0 }
      0  size: self 0 ?do  x y contains: [ i at: self ] if  drop i at: self  then  loop ;m

   \ A shape is buried if those in front leave too little of it to take hold of.
   :m buried?: { n \ rgn -- flag }
      region: [ n at: self ]  size: self n 1+ ?do  region: [ i at: self ] without  loop  -> rgn
      rgn 2 2 inset-rgn  rgn empty-rgn  rgn dispose-rgn ;m

   :m unbury: ( -- )
      size: self 0 ?do
         size: self 1- 0 ?do  i buried?: self if  i at: self raise: self  leave  then  loop
      loop  draw: self ;m
;class

40 Scene picture

  0 290 512 342 28 syspat  Slab   lawn
 40  60 110 130 white      Ball   sun
300  70 440 105 ltGray     Pill   cloud
 90 200 230 295 11 syspat  Slab   wall
 70 130 250 201 17 syspat  Gable  roof
145 240 175 295 black      Slab   door
382 220 398 300 5 syspat   Slab   trunk
335 135 445 235 8 syspat   Ball   crown

\ The bar along the top has a sample of each class, and three buttons.

4 Scene samples

 76 5 104 24 ltGray  Slab   new-slab
112 5 140 24 ltGray  Ball   new-ball
148 5 184 24 ltGray  Pill   new-pill
192 5 220 24 ltGray  Gable  new-gable

  6 5  54 24 white  Pill  close-box
366 5 436 24 white  Pill  pattern-box
442 5 506 24 white  Pill  delete-box

: label { addr len shape -- }  draw: shape  0 corner: shape  swap 8 +  swap 14 +  move-to  addr len draw-string ;

: draw-bar ( -- )
   s" Done" close-box label  s" Pattern" pattern-box label  s" Delete" delete-box label
   drawShapes: samples  230 19 move-to  s" Drag one down" draw-string
   0 bar-height 1-  port-size drop bar-height  paint-rect ;

: compose ( -- )
   clear: samples  new-slab new-ball new-pill new-gable  4 0 do  add: samples  loop
   clear: picture  crown trunk door roof wall cloud sun lawn  8 0 do  add: picture  loop ;

\ What the mouse does. Each of these words returns when the button comes up.

: moved { x y -- x' y' true | false }
   begin  16 ms  get: theMouse while
      over x <>  over y <> or if  true exit  then  2drop
   repeat  2drop false ;

: let-go ( -- )  0 0 begin  moved 0= until ;

: drag { x y shape -- }
   shape choose: picture  0 corner: shape { l t }
   x y begin  moved while { x' y' }
      0 corner: shape { l' t' }
      x' x - l + l' -  y' y - t + t' -  shape move: picture  x' y'
   repeat ;

\ The side that is dragged keeps its distance from the one that stays.
: span { dragged fixed high? low high -- from to }
   high? if  fixed  dragged fixed least-side + high clamp  else  dragged low fixed least-side - clamp  fixed  then ;

: stretch { x y n shape -- }
   3 n - corner: shape  page-rect { fixed-x fixed-y left top right bottom }
   x y begin  moved while { x' y' }
      x' fixed-x n 1 and left right span { l r }
      y' fixed-y n 2 and top bottom span { t b }
      l t r b shape fit: picture  x' y'
   repeat ;

: add-copy { x y sample \ shape -- }
   size: picture limit: picture = if  10 beep  let-go exit  then
   copy: sample -> shape
   x 30 -  y 20 -  x 30 +  y 20 +  fit: shape  0 0 offset: shape
   x  bar-height 20 +  shape drag ;

0 value swatch

: repattern ( -- )  swatch 7 + 38 mod -> swatch  swatch syspat texture: [ chosen: picture ] ;
: delete    ( -- )  chosen: picture lose: picture  0 choose: picture ;

: press-bar { x y -- }
   x y shapeAt: samples ?dup if  x y rot add-copy exit  then
   chosen: picture if
      x y contains: pattern-box if  repattern draw: picture  then
      x y contains: delete-box  if  delete  then
   then  let-go ;

: press { x y \ shape -- }
   y bar-height < if  x y press-bar exit  then
   chosen: picture -> shape
   shape if  x y handleAt: shape if  x y rot shape stretch exit  then  then
   x y shapeAt: picture ?dup if  x y rot drag  else  0 choose: picture  let-go  then ;

: edit ( -- )
   begin  watched? while
      get: theMouse { x y down? }
      down? x y contains: close-box and if  0 choose: picture  exit  then
      down? if  x y press  unbury: picture  else  16 ms  then
   repeat ;

: glide { dx dy shape -- }  30 0 do  20 ms  dx dy shape move: picture  loop ;

: demo ( -- )  init-port cls  compose  draw: picture  draw-bar  8 -1 sun glide  edit ;
