\ Class Window: what a program tells a window, and what the event loop tells it.
in-private

: known-kind? { kind -- flag }  kind rndWind =  kind 0 5 within or  kind 8 = or  kind 12 = or ;

in-neon

:class Window <super Frame  \ A window on the desktop. Give it actions, or make a subclass with its own draw:, content: and key:.
   Rect unzoomed
   Var  closeAction  Var enableAction  Var disableAction  Var drawAction  Var contentAction  Var keyAction  Var idleAction
   Var  period  Var due
   Bool ownIdle  \ It, or a view in it, has an idle: of the program's.
   Bool resting  \ Its idle: is running, or has failed.

   \ A subclass follows these.
   :m (opened):  ( -- ) ;m
   :m (closed):  ( -- ) ;m
   :m (resized): ( -- ) ;m
   :m (modal?):  ( -- flag )  false ;m
   :m (unsaved?): ( -- flag )  false ;m

   :m (reshape): ( -- )  alive: self 0exit  (forget): self  (resized): [ self ]  restack ;m

   :m (remove): ( -- )
      alive: self 0exit  (closed): [ self ]  self unstack  (close): self
      release: seen  release: stale  release: soiled  active-window self = if  0 -> active-window  then  restack ;m

   \ Opening and closing

   :m new: { box addr len style visible? closeBox? -- }  \ Open it, and draw there. The box, a Rect or a packed one, is the content's place on the screen.
      box 4096 u< if  self " takes a Rect first in new:, then a title, a kind and two flags" misuse  then
      style known-kind? nif  self " takes a kind such as docWind or dlgWind in new:" misuse  then
      box >edges  addr len put: title  open-desktop  (remove): self  put: content
      style zoom-bit invert and put: kind  style zoom-bit and if  set: zoomable  then  closeBox? put: closable
      getTop: content (reachable): self moveTo: content  0 0 0 0 put: unzoomed
      self " idle:" (overrides?) put: ownIdle  clear: resting  clear: failing  clock put: due
      pruned? drop  set: hidden  (open): self  self to-front  (opened): [ self ]
      visible? 0= put: hidden  restack  set: self ;m

   :m test: ( -- )  \ Open it with a stock size, title and kind.
      100 100 400 260 put: tempRect  tempRect " Test" docWind true true new: self ;m

   :m getnew: ( id -- )  drop self no-resources ;m  \ An error, since there are no resources.

   :m close: ( -- )  \ Take it off the screen, and run the close action. The close box sends this.
      alive: self 0exit  (remove): self  get: closeAction act ;m

   :m release: ( -- )  close: self ;m  \ Close it, without a subclass's close:.

   \ Order and place

   :m select: ( -- )  self ?open  self to-front  clear: hidden  restack ;m  \ Bring it to the front.
   :m show:   ( -- )  self ?open  clear: hidden  restack ;m  \ Let it be seen again.
   :m hide:   ( -- )  self ?open  set: hidden  restack ;m    \ Take it out of sight. It stays open.
   :m active: ( -- flag )  (front?): self ;m                 \ True if it is the front window.

   :m move: { x y -- }  \ Put the content's top-left corner at a point of the screen.
      self ?open  x y (reachable): self  self [: (slide): [ ] ;] chrome inside ;m

   :m size: { w h -- }  \ Give the content a width and a height.
      getTop: content  w 0 max  h 0 max  sized put: content  (reshape): self ;m

   :m setSize: ( w h -- )  size: self ;m  \ Another name for size:.

   :m putRect: ( l t r b -- )  \ Give the content a place on the screen.
      put: content  getTop: content (reachable): self moveTo: content  (reshape): self ;m

   :m center: ( -- )  \ Move it to the middle of the screen.
      desk-rect middle  size: content { x y w h }  x w 2/ -  y h 2/ -  move: self ;m

   :m getRect:   ( -- l t r b )  0 0 size: content ;m  \ The content, in the window's own coordinates.
   :m where:     ( -- x y )  getTop: content ;m        \ Where the content's top-left corner is on the screen.
   :m getVSRect: ( -- l t r b )  size: content { w h }  w strip -  -1  w 1+  h strip - 1+ ;m  \ The strip for a scroll bar at the right.
   :m getHSRect: ( -- l t r b )  size: content { w h }  -1  h strip -  w strip - 1+  h 1+ ;m  \ The strip for a scroll bar at the bottom.
   :m maxX: ( -- x )  (screen-size) drop  size: content drop - ;m  \ The greatest x for move: that keeps it all on the screen.
   :m maxY: ( -- y )  (screen-size) nip  size: content nip - ;m    \ The greatest y for move: that keeps it all on the screen.

   \ The frame

   :m title:   ( addr len -- )  put: title  alive: self if restack then ;m  \ Change the title.
   :m name:    ( addr len -- )  title: self ;m  \ Another name for title:.
   :m getName: ( -- addr len )  get: title ;m   \ The title.
   :m print:   ( -- )  get: title .quoted  print: content ;m  \ Print the title, and the content's place on the screen.

   :m setDrag: ( l t r b true | false -- )  \ Allow or forbid dragging. The screen sets the limits, not the rectangle.
      dup 0= put: pinned  if  2drop 2drop  then ;m

   :m setGrow: ( l t r b true | false -- )  \ Allow or forbid growing. The l and t are the least width and height.
      dup 0= put: fixed  if  2drop put: leastSize  then  (reshape): self ;m

   :m setZoom: ( flag -- )  put: zoomable  alive: self if restack then ;m  \ Show a zoom box, or none.
   :m setClipGrowLeft: ( flag -- )  put: noBottomStrip  (reshape): self ;m  \ With true, leave no strip to the left of the grow box.
   :m setClipGrowTop:  ( flag -- )  put: noRightStrip  (reshape): self ;m   \ With true, leave no strip above the grow box.

   \ Asking for draw:

   :m updateRect: ( l t r b -- )  \ Have a part erased and drawn again, before the next frame.
      alive: self nif  2drop 2drop exit  then  getTop: content shifted rect-rgn (invalidate): self ;m

   :m update: ( -- )  getRect: self updateRect: self ;m  \ Have all of it erased and drawn again, before the next frame.

   \ Actions

   :m setDraw:    ( xt -- )  put: drawAction  clear: failing  update: self ;m  \ Choose the action for draw:.
   :m setContent: ( xt -- )  put: contentAction ;m  \ Choose the action for content:.
   :m setKey:     ( xt -- )  put: keyAction ;m      \ Choose the action for key:, which takes the character.
   :m setClose:   ( xt -- )  put: closeAction ;m    \ Choose the action that follows close:.
   :m setAct: ( enable disable -- )  put: disableAction  put: enableAction ;m  \ Choose the actions for enable: and disable:.

   :m actions: ( close enable draw content 4 -- )  \ Choose four actions at once, as xts{ gives them.
      4 <> if  self " takes four actions: close, activate, draw and content" misuse  then
      put: contentAction  setDraw: self  put: enableAction  put: closeAction ;m

   :m setIdle: { xt -- }  \ Choose the action for idle:. With null, the window is left in peace again.
      xt  xt ['] null <> and  put: idleAction  clear: resting ;m

   :m setPeriod: ( ms -- )  \ Send idle: so often, in place of 60 times a second. With -1, send none.
      put: period  clock get: period 0 max + put: due  clear: resting ;m

   \ What the event loop sends, with the window set

   :m draw:    ( -- )  get: drawAction ['] act self inside ;m  \ Draw the content. What was stale has been erased, and the rest is clipped.
   :m content: ( -- )  get: contentAction act ;m  \ The button went down in the content, at mouse-at.
   :m enable:  ( -- )  get: enableAction act ;m   \ It has come to the front.
   :m disable: ( -- )  get: disableAction act ;m  \ It has left the front.
   :m idle:    ( -- )  get: idleAction act ;m     \ Time has passed. This comes only if there is an action or an idle: of your own.
   :m key: { char -- }  get: keyAction if  char get: keyAction act  then ;m  \ A key was typed.
   :m command: ( char -- )  drop ;m   \ A key was typed with Command, and no menu has it. A letter comes as a capital.
   :m scroll: ( pixels -- )  drop ;m  \ The mouse's wheel turned over it.

   :m drag: ( -- )  get: pinned ?exit  false (pull): self 2drop  move: self ;m  \ Follow the mouse from the title bar.

   :m grow: ( -- )  true (pull): self extent-of  size: self ;m  \ Follow the mouse from the grow box.

   :m zoom: ( -- )  \ Fill the screen, or go back to the size before that.
      (screen-size) { w h }  3  bar-height title-height + 2+  w 4 -  h 4 - { l t r b }
      size: content  b t - =  swap r l - = and  empty?: unzoomed 0= and
      if  get: unzoomed  else  content copyto: unzoomed  l t r b  then  putRect: self ;m

   \ Idling

   :m (has-idle): ( -- )  set: ownIdle ;m
   :m (recover):  ( -- )  clear: resting  clear: failing ;m

   :m (patience): ( -- ms )  \ How long until it wants idle:, which may be forever.
      get: ownIdle get: idleAction or 0=  get: resting or  get: period 0< or if  forever exit  then
      get: due clock - 0 max ;m

   :m (tick): ( -- )
      (patience): self ?exit  get: period ?dup nif tick then  clock + put: due
      set: resting  self [: idle: [ ] ;] self inside  clear: resting ;m
;class
