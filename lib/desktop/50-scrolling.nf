\ Scroll bars, and the views that have them.
in-private

20 constant inUpButton   21 constant inDownButton   22 constant inPageUp   23 constant inPageDown   129 constant inThumb
16 constant thick
300 constant first-repeat   50 constant later-repeats  \ ms

in-neon

\ A bar is worked out as if it were upright: u runs across it and v along it.
:class Vscroll <super Control  \ An upright scroll bar. A part that has no action moves the value by itself.
   Var low  Var high  Var lineStep  Var pageStep  Var heldPart
   5 Array partActions

   :m (turn): ( u v -- x y ) ;m  \ It is its own inverse.
   :m (box): { v1 v2 -- l t r b }  0 v1 (turn): [ self ]  thick v2 (turn): [ self ] ;m
   :m (length): ( -- pixels )  size: viewRect (turn): [ self ] nip ;m
   :m (travel): ( -- pixels )  (length): self 3 thick * - ;m
   :m (span):   ( -- n )  get: high get: low - ;m
   :m (thumb):  ( -- v )  get: setting get: low -  (travel): self  (span): self */  thick + ;m
   :m (mouse):  ( -- u v )  mouse-at (turn): [ self ] ;m
   :m (live?):  ( -- flag )  (span): self 0>  enabled?: self and  active: [ get: owner ] and ;m
   :m (activity): ( -- )  update: self ;m

   :m put: ( n -- )  get: low get: high clamp  put: super ;m  \ Change the value, within the range. No action runs.

   :m putRange: { lo hi -- }  \ Give the least and the greatest value.
      lo get: low <>  hi get: high <> or if  lo put: low  hi put: high  update: self  then  get: setting put: self ;m

   :m putMin: ( n -- )  get: high putRange: self ;m      \ Give the least value.
   :m putMax: ( n -- )  get: low swap putRange: self ;m  \ Give the greatest value.
   :m setStep: ( line page -- )  put: pageStep  put: lineStep ;m  \ Say how far the arrows and the grey parts move it, in place of 1 and 10.
   :m init: { x y length -- }  x y thick length sized setBounds: self ;m  \ Give it a place in its parent, and a length.

   :m actions: ( up down pageUp pageDown thumb 5 -- )  \ Choose an action for each part. All but the thumb's must then change the value.
      5 <> if  self " takes five actions: up, down, page up, page down and thumb" misuse  then  put: partActions ;m

   :m (draw-arrow): { tip way filled? -- }
      8 tip (turn): [ self ]
      13 way 5 * tip + (turn): [ self ]  10 way 5 * tip + (turn): [ self ]  10 way 9 * tip + (turn): [ self ]
       6 way 9 * tip + (turn): [ self ]   6 way 5 * tip + (turn): [ self ]   3 way 5 * tip + (turn): [ self ]
      8 tip (turn): [ self ]  8 >poly
      filled? if  dup paint-poly  then  dup frame-poly  kill-poly ;m

   :m (draw): ( -- )
      (length): self { end }  0 end (box): self plate  active: [ get: owner ] 0exit
      0 thick (box): self frame-rect  end thick - end (box): self frame-rect
      3 1 get: heldPart inUpButton = (draw-arrow): self  end 4 - -1 get: heldPart inDownButton = (draw-arrow): self
      (live?): self  (travel): self 0> and 0exit
      thick 1- end thick - 1+ (box): self 1 shrunk ltGray fill-rect
      (thumb): self 1- dup thick + 2+ (box): self 1 shrunk plate ;m

   :m (part): ( -- part | 0 )
      mouseHere?: self nif  0 exit  then  (mouse): self nip { v }
      v thick < if  inUpButton exit  then
      v (length): self thick - >= if  inDownButton exit  then
      v (thumb): self < if  inPageUp exit  then
      v (thumb): self thick + >= if  inPageDown  else  inThumb  then ;m

   :m (stride): { part -- n }
      part inPageUp < if  get: lineStep ?dup nif 1 then  else  get: pageStep ?dup nif 10 then  then
      part 1 and nif negate then ;m

   :m (tell): ( old -- )
      get: setting = ?exit  self -> thisCtl  get: parent if  (scrolled): [ get: parent ]  then  changed: [ self ] ;m

   :m (set): ( n -- )  get: setting swap  put: self  (tell): self ;m

   :m exec: { part -- }  \ Do what a click in a part does: 20 up, 21 down, 22 page up, 23 page down, 129 the thumb.
      self -> thisCtl  part inThumb = if  4 at: partActions act exit  then
      get: setting { old }
      part inUpButton - at: partActions ?dup if  act  else  part (stride): self old + put: self  then  old (tell): self ;m

   :m (drag-thumb): ( -- )
      (mouse): self nip  get: setting { grip start }
      begin  forever next-move
         (mouse): self nip grip -  (travel): self dup negate swap clamp { moved }
         moved abs (span): self 2* (travel): self */ 1+ 2/  moved 0< if negate then  start + (set): self
      pressed? 0= until  inThumb exec: [ self ] ;m

   :m (hold): { part -- }  part get: heldPart <> if  part put: heldPart  update: self  then ;m

   :m (repeat): { part -- }
      part (hold): self  part exec: [ self ]  clock first-repeat + { due }
      begin  due clock - 0 max next-move  pressed? alive: self and while
         (live?): self if  (part): self part =  else  false  then { there? }  part there? and (hold): self
         due clock - 0<= if  there? if  part exec: [ self ]  then  clock later-repeats + -> due  then
      repeat  0 (hold): self ;m

   :m click: ( -- )  \ Track the mouse. The arrows and the grey parts repeat while it is held.
      (live?): self 0exit  (part): self { part }  part 0exit
      part inThumb <> if  part (repeat): self  else  (travel): self 0> if  (drag-thumb): self  then  then ;m
;class

:class Hscroll <super Vscroll  \ A scroll bar that lies on its side.
   :m (turn): ( u v -- x y )  swap ;m
   :m init: { x y length -- }  x y length thick sized setBounds: self ;m  \ Give it a place in its parent, and a length.
;class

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

in-private

:class Rows <super View  \ Shows some of many rows of one height. A subclass gives (count): and (draw-row):.
   Vscroll bar
   Var     top  Var rowHeight
   Bool    arranging

   :m (border): ( -- pixels )  get: parent 0<> 1 and ;m

   :m (inner): ( -- l t r b )
      getRect: self (border): self shrunk { l t r b }  l t  r alive: bar strip and -  b ;m

   :m (height): ( -- pixels )  get: rowHeight ?dup nif thick then ;m
   :m (page): ( -- rows )  (inner): self vertical swap - 2-  (height): self /  1 max ;m
   :m (row-top): ( row -- y )  get: top -  (height): self *  (border): self + 2+ ;m
   :m (row-at): ( y -- row )  0 (row-top): self -  s>d (height): self fm/mod nip ;m

   :m (scroll-to): ( row -- )
      (count): [ self ] (page): self - 0 max { last }  0 last clamp { row }
      0 last putRange: bar  1 (page): self 1- 1 max setStep: bar  row put: bar
      row get: top <> if  row put: top  update: self  then ;m

   :m (bring): { row -- }  get: top  row (page): self - 1+  row clamp  (scroll-to): self ;m
   :m (scrolled): ( -- )  get: bar (scroll-to): self ;m
   :m (add-bar): ( -- )  bar addView: self  (no-strips): [ get: owner ] ;m
   :m (fitted): ( -- ) ;m

   :m (draw): ( -- )
      port-rect erase-rect  (border): self if  port-rect frame-rect  then  (inner): self clip-rect
      get: top (page): self + 1+  (count): [ self ] min  get: top  ?do  i (draw-row): [ self ]  loop  no-clip ;m

   :m childrenMoved: ( -- )
      get: arranging ?exit  set: arranging
      bar self (gap): [ get: owner ] at-right  (border): self if  thick negate 0 0 0 setBounds: bar  then
      clear: arranging  childrenMoved: super  (fitted): [ self ]  get: top (scroll-to): self ;m

   :m scroll: { pixels -- }  pixels (height): self /  ?dup nif pixels sgn then  get: top + (scroll-to): self ;m
   :m wantsKeys?: ( -- flag )  true ;m
   :m (activity): ( -- )  update: self ;m
;class

in-neon

:class ListBox <super Rows  \ A list of texts, with a scroll bar, from which the mouse or the arrow keys choose one.
   Sarray texts
   Var    choice  \ Its index plus 1.
   Var    action

   :m (count): ( -- n )  size: texts ;m
   :m new:   ( -- )  (add-bar): self  new: super ;m  \ Open it. Its window sends this.
   :m size:  ( -- n )  size: texts ;m                \ The number of texts.
   :m at:    ( i -- addr len )  at: texts ;m         \ The text at an index.
   :m get:   ( -- i )  get: choice 1- ;m             \ The index of the choice, or -1 if there is none.
   :m add:   ( addr len -- )  add: texts  get: top (scroll-to): self  size: texts get: top - (page): self 2+ < if  update: self  then ;m  \ Append a text.
   :m clear: ( -- )  clear: texts  clear: choice  0 (scroll-to): self  update: self ;m  \ Remove every text.
   :m actions: ( xt -- )  put: action ;m             \ Choose the action for a double click, or Return.
   :m exec:  ( -- )  get: choice if  get: action act  then ;m  \ Run the action, if there is a choice.

   :m put: ( i -- )  \ Choose by index, and scroll there. With -1, choose none.
      1+ size: texts 1+ (bound) put: choice  get: choice if  get: self (bring): self  then  update: self ;m

   :m (choose): ( i -- )
      size: texts nif  drop exit  then
      0 size: texts 1- clamp  dup get: self = if  drop  else  put: self  changed: [ self ]  then ;m

   :m (draw-row): { row -- }
      (inner): self horizontal  row (row-top): self { l r y }  row at: texts  l 4 +  y 12 +  draw-left
      row get: self = if  l y r y thick +  focused?: self if invert-rect else frame-rect then  then ;m

   :m click: ( -- )  \ Choose the row under the mouse.
      mouse-at nip (row-at): self  dup size: texts >= if  drop exit  then
      dup get: self =  clicks @ 1 > and if  drop  exec: [ self ] exit  then
      (choose): self  begin  track-mouse while  nip (row-at): self (choose): self  repeat  2drop ;m

   :m key: ( char -- )  \ Move the choice, or with Return run the action.
      case
         k-up    of  get: self 1- (choose): self  endof
         k-down  of  get: self 1+ (choose): self  endof
         k-prior of  get: self (page): self - (choose): self  endof
         k-next  of  get: self (page): self + (choose): self  endof
         k-home  of  0 (choose): self  endof
         k-end   of  size: texts (choose): self  endof
         #return of  exec: [ self ]  endof
      endcase ;m
;class
