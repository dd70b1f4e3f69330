\ The window that holds views, and decides which of them gets a click or a key.
in-private

Vector tab-stops
: note-stop { view -- }  wantsKeys?: view  (usable?): view and if  view add: tab-stops  then ;
: idle-view { view -- }  alive: view if  view [: idle: [ ] ;] view inside  then ;

in-neon

:class Window+ <super Window  \ A window that is filled by one view, and passes its events on to the views in that.
   Var root  Var focus

   :m getView: ( -- view | 0 )  get: root ;m  \ The view that fills it.
   :m (each): ( xt -- )  get: root if  (walk): [ get: root ]  else  drop  then ;m

   :m (focus?): ( -- view | 0 )  get: focus ;m
   :m (lose-focus): ( view -- )  get: focus = if  clear: focus  then ;m
   :m (focus): { view -- }
      view get: focus = ?exit  get: focus if  (activity): [ get: focus ]  then  view put: focus  (activity): view ;m

   :m (tab-stops): ( -- n )  clear: tab-stops  ['] note-stop (each): self  size: tab-stops ;m

   :m (tab): { step -- }
      get: focus indexof: tab-stops if  step +  size: tab-stops +  size: tab-stops mod  else  0  then
      at: tab-stops  dup (focus): self  (tabbed-to): [ ] ;m

   :m (opened): ( -- )
      get: root 0exit  self 0 (attach): [ get: root ]  new: [ get: root ]  moved: [ get: root ]
      get: focus nif  (tab-stops): self if  1 (tab): self  then  then ;m

   :m (closed):  ( -- )  get: root is-a View if  (close): [ get: root ]  then ;m
   :m (resized): ( -- )  get: root if  moved: [ get: root ]  then ;m
   :m (chosen):  ( button -- )  drop ;m  \ A button with no action was clicked.

   :m (no-strips): ( -- )
      get: noRightStrip get: noBottomStrip and ?exit
      set: noRightStrip  set: noBottomStrip  get: hidden nif  (reshape): self  then ;m

   :m (gap): { view -- pixels }  \ What a scroll bar in a view's corner must leave for the grow box.
      getViewRect: view 2nip  size: content  rot =  -rot =  and  (grows?): self and  strip and ;m

   :m setView: { view -- }  \ Choose the view that fills it.
      view is-a View nif  self " takes a View, last in new:" misuse  then
      parent: view  window: view dup self <> and  or if  view " is in use already: a view has one place" misuse  then
      alive: self if  (closed): self  then  view put: root  alive: self if  (opened): self  update: self  then ;m

   :m new: ( rect addr len kind visible? closeBox? view -- )  \ Open it as a Window, and the view in it.
      (remove): self  setView: self  new: super ;m

   :m (keyboard): ( -- view | 0 )
      get: focus dup if  (usable?): [ dup ] and  then  ?dup nif  get: root  then ;m

   :m (under-mouse): ( -- view true | false )  get: root dup if  view_for_click?: [ ]  then ;m

   :m draw: ( -- )  draw: super  get: root if  (redraw): [ get: root ]  then ;m  \ Draw every view.

   :m content: ( -- )  \ Send click: to the view under the mouse.
      (under-mouse): self nif  content: super exit  then  { view }
      wantsKeys?: view if  focus: view  then  view [: click: [ ] ;] view inside ;m

   :m key: { char -- }  \ Send a key to the view that has the focus. Tab moves the focus, if another view wants it.
      char #tab = if  (tab-stops): self 1 > if  shift-key? 1 or (tab): self exit  then  then
      get: focus 0= get: keyAction and if  char key: super exit  then
      (keyboard): self ?dup if  char swap  [: key: [ ] ;] over inside  then ;m

   :m command: { char -- }  \ Send a Command key to the view that has the focus.
      (keyboard): self ?dup if  char swap  [: command: [ ] ;] over inside  then ;m

   :m scroll: ( pixels -- )  (under-mouse): self if  scroll: [ ]  else  drop  then ;m  \ Send the wheel's turn to the view under the mouse.
   :m idle:    ( -- )  idle: super  ['] idle-view (each): self ;m  \ Send idle: to every view.
   :m enable:  ( -- )  [: (activity): [ ] ;] (each): self  enable: super ;m   \ Show the scroll bars and the caret.
   :m disable: ( -- )  [: (activity): [ ] ;] (each): self  disable: super ;m  \ Hide the scroll bars and the caret.
;class
