\ Points, and the shapes that are given by a rectangle.

in-private

: least    { x1 y1 x2 y2 -- x y }  x1 x2 min  y1 y2 min ;
: greatest { x1 y1 x2 y2 -- x y }  x1 x2 max  y1 y2 max ;
: shared-edges { a b -- l t r b }  getTop: a getTop: b greatest  getBot: a getBot: b least ;

in-neon

:class Point <super Object  \ A place on the port, or any pair of numbers.
   Var x
   Var y

   :m get:    ( -- x y )    get: x  get: y ;m  \ Both coordinates.
   :m put:    ( x y -- )    put: y  put: x ;m  \ Set both coordinates.
   :m getX:   ( -- x )      get: x ;m          \ The distance from the left.
   :m getY:   ( -- y )      get: y ;m          \ The distance from the top.
   :m putX:   ( x -- )      put: x ;m          \ Set the distance from the left.
   :m putY:   ( y -- )      put: y ;m          \ Set the distance from the top.
   :m offset: ( dx dy -- )  +: y  +: x ;m      \ Move the point by a distance.
   :m print:  ( -- )        get: x .  get: y . ;m  \ Print x and y.
;class

:class Rect <super Object  \ A rectangle, which includes its left and top edges but not its right and bottom.
   Point topL
   Point botR

   :m get:     ( -- l t r b )  get: topL  get: botR ;m  \ The four edges.
   :m put:     ( l t r b -- )  put: botR  put: topL ;m  \ Set the four edges.
   :m getTop:  ( -- x y )  get: topL ;m   \ The top-left corner.
   :m getBot:  ( -- x y )  get: botR ;m   \ The bottom-right corner.
   :m putTop:  ( x y -- )  put: topL ;m   \ Set the top-left corner.
   :m putBot:  ( x y -- )  put: botR ;m   \ Set the bottom-right corner.
   :m getTopX: ( -- x )    getX: topL ;m  \ The left edge.
   :m getTopY: ( -- y )    getY: topL ;m  \ The top edge.
   :m getBotX: ( -- x )    getX: botR ;m  \ The right edge.
   :m getBotY: ( -- y )    getY: botR ;m  \ The bottom edge.
   :m putTopX: ( x -- )    putX: topL ;m  \ Set the left edge.
   :m putTopY: ( y -- )    putY: topL ;m  \ Set the top edge.
   :m putBotX: ( x -- )    putX: botR ;m  \ Set the right edge.
   :m putBotY: ( y -- )    putY: botR ;m  \ Set the bottom edge.

   \ The width and the height.
   :m size: ( -- w h )  getX: botR getX: topL -  getY: botR getY: topL - ;m

   \ The point in the middle.
   :m center: ( -- x y )  getX: topL getX: botR + 2/  getY: topL getY: botR + 2/ ;m

   \ Move the rectangle by a distance.
   :m offset: ( dx dy -- )  2dup offset: topL  offset: botR ;m

   \ Move every edge inwards, or with negative numbers outwards.
   :m inset: { dx dy -- }  dx dy offset: topL  dx negate dy negate offset: botR ;m

   \ Move the rectangle, so that its top-left corner is at a point.
   :m moveTo: { x y -- }  x getX: topL -  y getY: topL -  offset: self ;m

   \ Move the rectangle, so that it is centred on a point.
   :m centerAt: { x y -- }  center: self { cx cy }  x cx -  y cy -  offset: self ;m

   \ True if the rectangle has no pixel.
   :m empty?: ( -- flag )  size: self min 1 < ;m

   \ True if the two rectangles share a pixel, as in a collision.
   :m overlaps?: ( other -- flag )  self shared-edges { l t r b }  l r <  t b < and ;m

   \ Become the intersection with another rectangle, which is all zeros if they do not overlap.
   :m sect: ( other -- )  self shared-edges put: self  empty?: self if  0 0 0 0 put: self  then ;m

   \ Become the union with another rectangle: the smallest that holds both. An empty one adds nothing.
   :m union: { other -- }
      empty?: other ?exit
      empty?: self if  getTop: other put: topL  getBot: other put: botR  exit  then
      get: topL getTop: other least put: topL  get: botR getBot: other greatest put: botR ;m

   :m draw:     ( -- )      get: self frame-rect ;m   \ Draw the outline with the pen.
   :m paint:    ( -- )      get: self paint-rect ;m   \ Cover the shape with the pen's pattern.
   :m clear:    ( -- )      get: self erase-rect ;m   \ Erase the shape from the port; its edges stay as they are.
   :m invert:   ( -- )      get: self invert-rect ;m  \ Flip every pixel of the shape.
   :m fill:     { pat -- }  get: self pat fill-rect ;m      \ Cover the shape with a pattern.
   :m contains: ( x y -- flag )  get: self pt-in-rect ;m    \ True if a pixel lies in the shape.
   :m disp:     ( l t r b -- )   put: self  draw: [ self ] ;m  \ Set the four edges, then draw.
   :m print:    ( -- )      print: topL  print: botR ;m     \ Print the left, top, right and bottom edges.
;class

Rect tempRect  \ A rectangle for passing use. While a view draws, it has the view's edges.

:class Oval <super Rect  \ The oval that fits a rectangle.
   :m draw:     ( -- )      get: self frame-oval ;m   \ Draw the outline with the pen.
   :m paint:    ( -- )      get: self paint-oval ;m   \ Cover the oval with the pen's pattern.
   :m clear:    ( -- )      get: self erase-oval ;m   \ Erase the oval from the port.
   :m invert:   ( -- )      get: self invert-oval ;m  \ Flip every pixel of the oval.
   :m fill:     { pat -- }  get: self pat fill-oval ;m    \ Cover the oval with a pattern.
   :m contains: ( x y -- flag )  get: self pt-in-oval ;m  \ True if a pixel lies in the oval.
;class

:class RndRect <super Rect  \ A rectangle with round corners.
   Point ovalSize

   :m classinit: ( -- )      16 16 put: ovalSize ;m  \ Start with corners cut from a circle 16 across.
   :m init:      ( w h -- )  put: ovalSize ;m        \ Set the size of the oval that the corners are cut from.

   :m draw:     ( -- )      get: self get: ovalSize frame-round-rect ;m   \ Draw the outline with the pen.
   :m paint:    ( -- )      get: self get: ovalSize paint-round-rect ;m   \ Cover the shape with the pen's pattern.
   :m clear:    ( -- )      get: self get: ovalSize erase-round-rect ;m   \ Erase the shape from the port.
   :m invert:   ( -- )      get: self get: ovalSize invert-round-rect ;m  \ Flip every pixel of the shape.
   :m fill:     { pat -- }  get: self get: ovalSize pat fill-round-rect ;m    \ Cover the shape with a pattern.
   :m contains: ( x y -- flag )  get: self get: ovalSize pt-in-round-rect ;m  \ True if a pixel lies in the shape.
   :m print:    ( -- )      print: super  print: ovalSize ;m  \ Print the four edges and the size of the corners' oval.
;class

:class Sprite <super Rect  \ A rectangle that shows a picture, or one tile of a sheet of them. It does not own the picture.
   Var  pic
   Rect part

   \ Show a whole picture, and take its size. The top-left corner stays.
   :m show: { new -- }  0 0 new pic-size put: part  new put: pic  getTop: self putBot: self  size: part offset: botR ;m

   \ Show the first of a picture's tiles, which are w by h, and take that size.
   :m sheet: { new w h -- }  new show: self  0 0 w h put: part  getTop: self putBot: self  w h offset: botR ;m

   \ Show another tile of the sheet, counting from 0 along its rows.
   :m tile: { n -- }
      size: part  get: pic pic-size { w h across down }
      n  across w /  down h / *  (bound)  across w / /mod  swap w *  swap h *  moveTo: part ;m

   \ Draw the picture, scaled to fit the rectangle.
   :m draw: ( -- )  get: pic  get: part  get: self  copy-bits ;m
;class

\ The Toolbox packs a point as y and then x, in 16 bits each, and a rectangle as two points. That will do for a Rect.
in-private
: point@ { addr -- x y }  addr 2+ sw@  addr sw@ ;
: rect@ { addr -- l t r b }  addr point@  addr 4+ point@ ;
: >edges { box -- l t r b }  box is-a Rect if  box get: Rect  else  box 8 (record) rect@  then ;
in-neon
