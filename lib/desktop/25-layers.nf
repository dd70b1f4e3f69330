\ Windows overlap, and this file shares the screen out among them. What comes into view is whitened at once.
\ Its window draws it later, together with all else that is stale, just before the frame ends.
in-private

Vector layers  \ The open windows, the front one first.
false value desktop-open?
0 value drawing  \ The layer that is being brought up to date, if any.
Area wanted      \ The part of it that is.

:class Backdrop <super GrafPort  \ What lies behind the windows. It keeps the pen that the program began with.
   Area seen
   :m alive:   ( -- flag )  true ;m
   :m (enter): ( -- )  desktop-open? if  (enter): super  then ;m
   :m (reach): ( -- rgn )  copy: seen ;m
   :m (forget): ( -- )  release: seen ;m
   :m (reveal): { rgn -- }
      rgn copy-rgn  take: seen rgn-  clip-to  rgn put: seen
      screen-rect paint-rect  screen-rect 16 16 gray fill-round-rect  no-clip ;m
;class

:class Layer <super GrafPort  \ A window's place among the others. Its rectangles and regions are on the screen.
   Rect content
   Bool hidden
   Area seen     \ The content that nothing covers.
   Area stale    \ To be drawn.
   Area soiled   \ To be whitened first.
   Bool failing  \ Its last drawing ended in an error.

   :m (bounds): ( -- l t r b )  get: content ;m
   :m (reach):  ( -- rgn )  copy: seen  drawing self = if  copy: wanted rgn*  then ;m
   :m (shown?): ( -- flag )  get: hidden 0= ;m
   :m (forget): ( -- )  release: seen ;m
   :m (invalidate): ( rgn -- )  dup copy-rgn add: stale  add: soiled ;m

   :m (reveal): { rgn -- }
      rgn copy-rgn  take: seen rgn-  dup copy-rgn whiten  add: stale  rgn put: seen ;m

   :m (take-share): { free -- rest }  \ Take what it covers from the region that those in front have left.
      get: hidden if  release: seen  free exit  then
      free copy-rgn  (silhouette): [ self ] rgn* { share }
      share copy-rgn  (interior): [ self ] rgn-  clip-to  (draw-frame): [ self ]  no-clip
      share (interior): [ self ] rgn*  (reveal): self
      free (silhouette): [ self ] rgn- ;m

   \ An alert uncovers what it hid, so a drawing that fails again must not bring up another.
   :m (refresh): ( -- )
      any?: stale 0exit
      take: stale copy: seen rgn*  dup put: wanted  empty-rgn if  release: soiled exit  then
      take: soiled copy: seen rgn*  ['] whiten chrome inside
      self -> drawing  self [: dup [: port-rect put: tempRect  draw: [ ] ;] swap inside  0 ;] catch nip
      0 -> drawing  current-port resume
      dup 0<> get: failing and if  drop exit  then  dup put: failing  throw ;m
;class

in-neon

Backdrop fWind  \ The port behind the windows: set: fWind draws there.

: frontWindow ( -- window | 0 )  \ The window that is in front, and gets the keys, or 0 if none is showing.
   size: layers 0 ?do  i at: layers  dup living? if  (shown?): [ dup ] if  unloop exit  then  then  drop  loop  0 ;

in-private

:noname ( -- port )  frontWindow ?dup nif fWind then ;  is front-port

: pruned? ( -- flag )  \ Take out the windows that marker or forget has done away with.
   size: layers
   [: dup living? if drop else  indexof: layers drop  remove: layers  then ;] each: layers
   size: layers <> ;

: unstack ( layer -- )  indexof: layers if  remove: layers  then ;
: to-front ( layer -- )  dup unstack  0 insert: layers ;

0 value active-window

: pass-activity ( -- )
   active-window frontWindow { was now }  was now = ?exit  now -> active-window
   was living? if  was [: disable: [ ] ;] was inside  then
   now living? if  now [: enable: [ ] ;] now inside  then ;

: share-screen ( -- )  desk-rect rect-rgn  [: (take-share): [ ] ;] each: layers  (reveal): fWind ;

: restack ( -- )  \ Follow any change in the windows' order, places or frames.
   pruned? drop  ['] share-screen chrome inside  pass-activity ;

: layer-at { x y -- layer | 0 }
   size: layers 0 ?do
      i at: layers  (shown?): [ dup ] if  x y (silhouette): [ 2 pick ] covers? if  unloop exit  then  then  drop
   loop  0 ;

Point known-size
defer draw-bar  ( -- )

: resized? ( -- flag )  (screen-size) { w h }  get: known-size h <> swap w <> or  w h put: known-size ;
: start-afresh ( -- )  (forget): fWind  [: (forget): [ ] ;] each: layers  draw-bar  restack ;

\ Drawing one window may make something stale, as when it sets a scroll bar. So there is a second pass.
: update-windows ( -- )
   drawing ?exit  pruned? if restack then  resized? if start-afresh then
   2 0 do  [: (refresh): [ ] ;] each: layers  loop ;
