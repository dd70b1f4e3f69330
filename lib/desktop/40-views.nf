\ Views divide a window. Each edge of one lies at a distance, its bound, from what its justification names.
in-neon

0 constant parLeft    \ The justification that measures from the parent's left edge.
0 constant parTop     \ The justification that measures from the parent's top edge.
1 constant parRight   \ The justification that measures from the parent's right edge.
1 constant parBottom  \ The justification that measures from the parent's bottom edge.
2 constant parCenter  \ The justification that measures from the parent's middle.
3 constant parProp    \ The justification whose bound is in ten-thousandths of the parent's width or height.
4 constant sibLeft    \ The justification that measures from the left edge of the view added before.
4 constant sibTop     \ The justification that measures from the top edge of the view added before.
5 constant sibRight   \ The justification that measures from the right edge of the view added before.
5 constant sibBottom  \ The justification that measures from the bottom edge of the view added before.
6 constant myLeft     \ The justification for a right edge whose bound is the view's width.
6 constant myTop      \ The justification for a bottom edge whose bound is the view's height.

in-private

: edge { bound just near far sibNear sibFar own -- n }
   just case
      parRight  of  far      endof
      parCenter of  near far + 2/  endof
      parProp   of  far near - bound 10000 */ near + exit  endof
      sibLeft   of  sibNear  endof
      sibRight  of  sibFar   endof
      myLeft    of  own      endof
      near swap
   endcase  bound + ;

: edges { bound1 bound2 just1 just2 near far sibNear sibFar -- n1 n2 }
   bound1 just1 near far sibNear sibFar near edge { first }
   first  bound2 just2 near far sibNear sibFar first edge ;

: horizontal ( l t r b -- l r )  drop nip ;
: vertical   ( l t r b -- t b )  nip rot drop ;

in-neon

:class View <super GrafPort  \ A rectangle in a Window+, which draws itself, takes clicks and may hold other views.
   Var    owner  Var parent  Var sibling
   Vector children
   Rect   viewRect  Rect margins  Rect just
   Var    drawAction  Var clickAction  Var changeAction
   Bool   hidden  Bool disabled  Bool clickless  Bool unmeasured

   :m window: ( -- window | 0 )  get: owner ;m   \ The window that it is open in.
   :m parent: ( -- view | 0 )    get: parent ;m  \ The view that holds it.
   :m getViewRect: ( -- l t r b )  get: viewRect ;m  \ Its place, in the window's coordinates.
   :m ^viewRect:   ( -- rect )     viewRect ;m       \ The Rect that holds its place.
   :m getRect: ( -- l t r b )  0 0 size: viewRect ;m \ Its edges, in its own coordinates.
   :m print: ( -- )  print: viewRect ;m              \ Print its place in the window.

   \ Drawing

   :m (exposed): ( -- l t r b )  \ What its ancestors leave of it.
      get: hidden if  0 0 0 0 exit  then  get: viewRect  get: parent if  (exposed): [ get: parent ] overlap  then ;m

   :m (bounds): ( -- l t r b )  get: viewRect  (bounds): [ get: owner ] 2drop shifted ;m
   :m (reach):  ( -- rgn )  (exposed): self  (bounds): [ get: owner ] 2drop shifted rect-rgn  (reach): [ get: owner ] rgn* ;m

   :m updateRect: ( l t r b -- )  \ Have a part erased and drawn again, before the next frame.
      alive: self nif  2drop 2drop exit  then
      getTop: viewRect shifted  (exposed): self overlap  updateRect: [ get: owner ] ;m

   :m update: ( -- )  getRect: self updateRect: self ;m  \ Have all of it erased and drawn again, before the next frame.
   :m clear:  ( -- )  [: port-rect erase-rect ;] self inside ;m  \ Erase it now.

   :m setDraw: ( xt -- )  put: drawAction  update: self ;m  \ Choose the action for draw:.
   :m (draw):  ( -- )  get: drawAction act ;m

   :m draw: ( -- )  \ Draw it. The window sends this with the view set and its edges in tempRect, and then draws the children.
      self [: port-rect put: tempRect  (draw): [ ] ;] self inside ;m

   :m drawX: ( -- )  \ Draw its outline and its diagonals, to show where it is.
      [: port-rect { l t r b }  l t r b frame-rect  l t move-to r b line-to  r t move-to l b line-to ;] self inside ;m

   :m (redraw): ( -- )
      alive: self 0exit  (reach): self void? ?exit
      self [: port-rect put: tempRect  draw: [ ] ;] self inside  [: (redraw): [ ] ;] each: children ;m

   :m show: ( -- )  clear: hidden  update: self ;m  \ Let it be seen again.
   :m hide: ( -- )  update: self  set: hidden ;m    \ Take it and its children out of sight, and out of the mouse's reach.

   \ Layout

   :m (origin): ( -- l t r b )  get: viewRect ;m  \ What its children measure from.

   :m bounds>viewRect: ( -- )  \ Work out its place. The window's own view fills the window.
      get: parent nif  0 0 (room): [ get: owner ] put: viewRect exit  then
      (origin): [ get: parent ] { l t r b }
      get: sibling if  getViewRect: [ get: sibling ]  else  l t l t  then { sl st sr sb }
      get: margins horizontal  get: just horizontal  l r sl sr edges { left right }
      get: margins vertical    get: just vertical    t b st sb edges { top bottom }
      left top right bottom put: viewRect ;m

   :m (follow): ( sibling -- sibling' )  put: sibling  moved: [ self ]  get: unmeasured if  get: sibling  else  self  then ;m

   :m childrenMoved: ( -- )  0 [: (follow): [ ] ;] each: children  drop ;m  \ Lay its children out again.

   :m moved: ( -- )  \ Lay it and its children out again. A subclass can add to this, to follow its size.
      alive: self 0exit
      update: self  bounds>viewRect: self  childrenMoved: [ self ]  update: self
      current-port self = if  (enter): [ self ]  then ;m

   :m (rearrange): ( -- )  get: parent if  alive: self if  childrenMoved: [ get: parent ]  then  then ;m

   :m setBounds: ( l t r b -- )  put: margins  (rearrange): self ;m  \ Give each edge its distance.
   :m setJust:   ( l t r b -- )  put: just  (rearrange): self ;m     \ Say what each edge measures from, such as parRight.
   :m getBounds: ( -- l t r b )  get: margins ;m  \ What setBounds: gave.
   :m getJust:   ( -- l t r b )  get: just ;m     \ What setJust: gave.
   :m bounds:    ( -- rect )     margins ;m       \ The Rect that holds the bounds.
   :m measureFrom: ( flag -- )  0= put: unmeasured ;m  \ With false, the next view measures from the one before this.

   \ The tree

   :m (attach): ( window parent -- )  put: parent  put: owner ;m
   :m (open-child): { child -- }  get: owner self (attach): child  alive: child nif  new: child  then ;m

   :m new: ( -- )  \ Open it and its children. Its window sends this, and a subclass adds its children here, before new: super.
      get: owner nif  self " has no window: give it to a Window+, or to addView: of a view that has one" misuse  then
      (open): self  self " idle:" (overrides?) if  (has-idle): [ get: owner ]  then
      size: children 0 ?do  i at: children (open-child): self  loop ;m

   :m (in?): { view -- flag }  self view =  get: parent if  view (in?): [ get: parent ] or  then ;m

   :m addView: { child -- }  \ Put a view in this one, in front of those added before.
      child is-a View nif  self " can hold only views" misuse  then
      parent: child self = ?exit
      parent: child window: child or  child (in?): self or if  child " is in use already: a view has one place" misuse  then
      child add: children  0 self (attach): child
      alive: self if  child (open-child): self  childrenMoved: [ self ]  then ;m

   :m (close): ( -- )
      [: dup is-a View if (close): [ ] else drop then ;] each: children
      alive: self if  self (lose-focus): [ get: owner ]  then  (close): super  clear: owner ;m

   :m removeView: { child -- }  \ Close one of its children, and take it out.
      child indexof: children 0exit  remove: children
      update: child  (close): child  0 0 (attach): child  alive: self if  childrenMoved: [ self ]  then ;m

   :m release: ( -- )  \ Close it, and take it out of its parent.
      get: parent is-a View if  self removeView: [ get: parent ]  then  (close): self
      [: dup is-a View if  0 0 rot (attach): [ ]  else drop then ;] each: children  clear: children ;m

   \ The mouse

   :m enabled?: ( -- flag )  get: disabled 0= ;m  \ False after disable:.
   :m enable:  ( -- )  get: disabled if  clear: disabled  update: self  then ;m  \ Let it take clicks and keys again.
   :m disable: ( -- )  get: disabled nif  set: disabled  update: self  then ;m   \ Keep clicks and keys from it and its children. A control is dimmed.
   :m wantsClicks: ( flag -- )  0= put: clickless ;m  \ With false, its clicks go to what lies behind it.

   :m mouseHere?: ( -- flag )  \ True if the mouse was over it in the latest event.
      alive: self dup if  drop  (exposed): self  (bounds): [ get: owner ] 2drop shifted mouse-in?  then ;m

   :m clickedHere?: ( -- flag )  mouseHere?: self  type: fEvent mouseDown = and ;m  \ True if the latest event was a press in it.

   :m view_for_click?: ( -- view true | false )  \ Find the view that is to have a click: a child, or else this one.
      mouseHere?: self enabled?: self and nif  false exit  then
      size: children 0 ?do  view_for_click?: [ size: children 1- i - at: children ] if  true unloop exit  then  loop
      get: clickless if  false  else  self true  then ;m

   :m setClick: ( xt -- )  put: clickAction ;m  \ Choose the action for click:.
   :m click: ( -- )  get: clickAction act ;m    \ The button went down in it, at mouse-at. The view is set.

   :m scroll: ( pixels -- )  get: parent if  scroll: [ get: parent ]  else  drop  then ;m  \ The wheel turned over it. A plain view tells its parent.
   :m (scrolled): ( -- ) ;m  \ A scroll bar among its children has a new value.

   :m setChange: ( xt -- )  put: changeAction ;m  \ Choose the action for changed:.
   :m changed: ( -- )  get: changeAction act ;m   \ The user has changed a control's value, a list's choice or a text.

   \ Keys and time

   :m wantsKeys?: ( -- flag )  false ;m  \ True of a view that a click or Tab gives the keys to.
   :m focus: ( -- )  self ?open  self (focus): [ get: owner ] ;m  \ Have its window's keys come here.
   :m focused?: ( -- flag )  alive: self dup if  drop  (focus?): [ get: owner ] self =  active: [ get: owner ] and  then ;m  \ True if keys come here now.
   :m key:     ( char -- )  drop ;m  \ A key was typed while it had the focus.
   :m command: ( char -- )  drop ;m  \ The same with Command, if no menu has the key. A letter comes as a capital.
   :m idle: ( -- ) ;m                \ Time has passed. This comes only to an idle: of your own.

   :m (tabbed-to): ( -- ) ;m
   :m (activity):  ( -- ) ;m  \ Its window has come to the front, or left it.

   :m (usable?): ( -- flag )  get: hidden get: disabled or 0=  get: parent if  (usable?): [ get: parent ] and  then ;m

   :m (each-child): ( xt -- )  each: children ;m

   :m (walk): { xt -- }  \ Run xt ( view -- ) on it and on all that it holds.
      self xt execute  xt [: over swap (walk): [ ] ;] each: children  drop ;m
;class
