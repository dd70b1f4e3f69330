\ A window's frame: its shape, and what the mouse does there.
in-private

: mouse-in? { l t r b -- flag }  get: handled l t r b pt-in-rect ;

: clicked-box? { l t r b \ lit -- flag }  \ Track a press in a box of the title bar, which is dark while the mouse is in it.
   begin
      l t r b -3 shrunk mouse-in? pressed? and  dup lit <> if  l t r b 1 shrunk invert-rect  then  -> lit
   pressed? while  forever next-move  repeat
   l t r b -3 shrunk mouse-in? ;

:class Frame <super Layer
   Var    kind
   String title
   Bool   closable  Bool zoomable  Bool pinned  Bool fixed
   Bool   noRightStrip  Bool noBottomStrip
   Point  leastSize

   :m (front?): ( -- flag )  frontWindow self = ;m
   :m (titled?): ( -- flag )  get: kind titled? ;m
   :m (grows?):  ( -- flag )  get: kind docWind =  get: fixed 0= and ;m
   :m (zooms?):  ( -- flag )  get: zoomable  get: kind rndWind <> and  (titled?): self and ;m
   :m (silhouette): ( -- rgn )  get: content get: kind silhouette ;m

   :m (room): ( -- w h )  \ The size of the content, less the strips for scroll bars.
      size: content  (grows?): self 0exit
      get: noBottomStrip 0= strip and -  swap  get: noRightStrip 0= strip and -  swap ;m

   :m (interior): ( -- rgn )
      getTop: content (room): self sized rect-rgn
      (grows?): self if  get: content grow-box rect-rgn rgn-  then
      get: kind rndWind = if  (silhouette): self  dup 1 1 inset-rgn  rgn*  then ;m

   :m (draw-strips): ( -- )
      get: content { l t r b }
      get: noRightStrip  nif  r strip -  t 1-  r 1+  b 1+  frame-rect  then
      get: noBottomStrip nif  l 1-  b strip -  r 1+  b 1+  frame-rect  then
      get: content grow-box plate  (front?): self if  get: content grow-box draw-grow-box  then ;m

   :m (draw-title-bar): ( -- )
      get: kind rndWind = if  whiteColor fore-color  blackColor back-color  else  get: content title-bar plate  then
      (front?): self if
         get: kind rndWind <> if  get: content title-bar stripes  then
         get: closable if  get: content close-box draw-box  then
         (zooms?): self if  get: content zoom-box draw-zoom-box  then
      then
      get: title  get: content title-bar draw-title  blackColor fore-color  whiteColor back-color ;m

   :m (draw-frame): ( -- )
      get: content get: kind draw-border
      (titled?): self if  (draw-title-bar): self  then  (grows?): self if  (draw-strips): self  then ;m

   :m (reachable): { x y -- x' y' }  \ The nearest corner that leaves some of the title bar on the screen.
      (titled?): self nif  x y exit  then  (screen-size) { w h }
      x  32 size: content drop -  w 32 - clamp  y  bar-height title-height +  h clamp ;m

   :m (dragged): { dx dy -- l t r b }  getTopX: content dx +  getTopY: content dy +  (reachable): self  size: content sized ;m

   :m (stretched): { dx dy -- l t r b }
      getTop: content  size: content  (screen-size) { x y w h right bottom }
      x y  w dx +  getX: leastSize 80 max  right x - clamp  h dy +  getY: leastSize 64 max  bottom y - clamp  sized ;m

   :m (pulled): { x y stretch? -- l t r b }
      get: handled y -  swap x -  swap  stretch? if  (stretched): self  else  (dragged): self  then ;m

   :m (track-outline): { stretch? -- l t r b }  \ Show where the content would go until the button is up, and give that.
      get: handled { x y }
      begin  pressed? while
         x y stretch? (pulled): self  outer { l t r b }  l t r b ghost  forever next-move  l t r b ghost
      repeat
      x y stretch? (pulled): self ;m

   :m (pull): ( stretch? -- l t r b )  update-windows  self [: (track-outline): [ ] ;] chrome inside ;m

   :m (slide): { x y -- }  \ The pixels go along, so that what was drawn outside draw: is not lost.
      x getTopX: content -  y getTopY: content - { dx dy }
      get: content screen-rect overlap { l t r b }
      x y moveTo: content  dx dy offset: seen  dx dy offset: stale  dx dy offset: soiled
      l t r b extent-of min 1 < if  share-screen exit  then
      l t r b grab-pic  copy: seen { pixels kept }  share-screen
      kept copy: seen rgn* clip-to  pixels l dx + t dy + draw-pic  no-clip  pixels dispose-pic ;m

   :m (pressed): ( l t r b -- flag )  ['] clicked-box? chrome inside ;m

   :m (click): ( -- )
      get: content title-bar mouse-in?  (titled?): self and { inTitle? }
      (front?): self nif  select: [ self ]  inTitle? if  drag: [ self ]  then  exit  then
      get: handled copy: seen covers? if  content: [ self ] exit  then
      get: content grow-box mouse-in?  (grows?): self and if  grow: [ self ] exit  then
      inTitle? 0exit
      get: content close-box -3 shrunk mouse-in?  get: closable and if
         get: content close-box (pressed): self if  close: [ self ]  then  exit
      then
      get: content zoom-box -3 shrunk mouse-in?  (zooms?): self and if
         get: content zoom-box (pressed): self if  zoom: [ self ]  then  exit
      then
      drag: [ self ] ;m
;class
