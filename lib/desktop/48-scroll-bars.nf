\ Scroll bars.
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
