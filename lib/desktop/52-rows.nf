\ Views that scroll by whole rows, and so may have any number: a list here, and text later.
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

   :m remove: { i -- }  \ Remove the text at an index. If that was the choice, there is none.
      i remove: texts  i get: self = if  clear: choice  then  i get: self < if  -1 +: choice  then
      get: top (scroll-to): self  update: self ;m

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
