\ A view that scrolls others.
in-private

: at-right { bar gap -- }  parRight parTop parRight parBottom setJust: bar  strip negate -1 1 1 gap - setBounds: bar ;
: at-foot  { bar gap -- }  parLeft parBottom parRight parBottom setJust: bar  -1 strip negate 1 gap - 1 setBounds: bar ;

:class Panner <super View  \ The part of a Scroller that its views are seen through.
   Point pan
   :m (pan): ( -- point )  pan ;m
   :m (origin): ( -- l t r b )  get: viewRect  get: pan negate swap negate swap shifted ;m
   :m (extent): ( -- w h )
      (origin): self 2drop { x y }
      x y [: getViewRect: [ ] 2nip greatest ;] each: children  y - swap x - swap ;m
;class

in-neon

:class Scroller <super View  \ A view with scroll bars, through which larger views are seen.
   Panner porthole  Vscroll upright  Hscroll level
   Rect   panRect  Point unit
   Bool   noUpright  Bool noLevel  Bool arranging

   :m (at): ( -- x y )  get: [ (pan): porthole ] ;m
   :m (whole): ( -- l t r b )  empty?: panRect if  0 0 (extent): porthole  else  get: panRect  then ;m
   :m Hpage: ( -- pixels )  getRect: porthole extent-of drop thick - 1 max ;m  \ How far a click in the grey moves it sideways.
   :m Vpage: ( -- pixels )  getRect: porthole extent-of nip thick - 1 max ;m   \ How far a click in the grey moves it up or down.

   :m (scrolled): ( -- )
      (at): self get: upright = swap get: level = and ?exit
      get: level get: upright put: [ (pan): porthole ]  childrenMoved: porthole  update: porthole ;m

   :m (fit-bars): ( -- )
      (whole): self  getRect: porthole extent-of { l t r b w h }
      r b max 32767 > if  self " has views that reach past 32767, where coordinates end" misuse  then
      l  r w - l max putRange: level    getX: unit ?dup nif thick then  Hpage: self setStep: level
      t  b h - t max putRange: upright  getY: unit ?dup nif thick then  Vpage: self setStep: upright
      (scrolled): self ;m

   :m childrenMoved: ( -- )  \ Lay out the bars and the views, and fit the bars' ranges to them.
      get: arranging ?exit  set: arranging
      self (gap): [ get: owner ] { gap }  get: noUpright 0= strip and  get: noLevel 0= strip and { right foot }
      parLeft parTop parRight parBottom setJust: porthole  0 0 right negate foot negate setBounds: porthole
      upright gap foot max at-right  level gap right max at-foot
      clear: arranging  childrenMoved: super  (fit-bars): self ;m

   :m new: ( -- )  \ Open it, with its bars. Its window sends this.
      porthole addView: super  upright addView: super  level addView: super  new: super  (no-strips): [ get: owner ] ;m

   :m addView: ( view -- )  addView: porthole  moved: self ;m  \ Put a view where it scrolls. Send moved: to the Scroller if its size changes.
   :m removeView: ( view -- )  removeView: porthole  moved: self ;m  \ Close one of the views that scroll, and take it out.

   :m vscroll: ( flag -- )  dup 0= put: noUpright  if show: upright else hide: upright then  moved: self ;m  \ Have a bar at the right, or none.
   :m hscroll: ( flag -- )  dup 0= put: noLevel  if show: level else hide: level then  moved: self ;m  \ Have a bar at the bottom, or none.
   :m putPanRect: ( l t r b -- )  put: panRect  moved: self ;m  \ Say what can be scrolled to, in place of all its views.
   :m >Hunit: ( pixels -- )  putX: unit  moved: self ;m  \ Say how far an arrow moves it sideways, in place of 16.
   :m >Vunit: ( pixels -- )  putY: unit  moved: self ;m  \ Say how far an arrow moves it up or down, in place of 16.

   :m where: ( -- x y )  (at): self ;m  \ The point that is at its top-left corner.

   :m pan: { dx dy -- }  \ Scroll to the right and down, as far as there is anything to see.
      get: level dx + put: level  get: upright dy + put: upright  (scrolled): self ;m

   :m panRight: ( pixels -- )  0 pan: self ;m              \ Scroll to the right.
   :m panLeft:  ( pixels -- )  negate 0 pan: self ;m       \ Scroll to the left.
   :m panDown:  ( pixels -- )  0 swap pan: self ;m         \ Scroll down.
   :m panUp:    ( pixels -- )  negate 0 swap pan: self ;m  \ Scroll up.
   :m scroll:   ( pixels -- )  shift-key? if  panRight: self  else  panDown: self  then ;m  \ Follow the wheel: with Shift, sideways.
;class
