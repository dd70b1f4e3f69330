\ Menus. Items count from 0, and a divider is one too.
in-private

1 constant checked-bit   2 constant dimmed-bit   4 constant key-unit  \ An item's state has its Command key above the bits.
16 constant item-height

String spare-text
Vector menus  \ Those in the bar, from the left.

: shortcut { addr len -- addr len' char | 0 }  \ Split "Save/S".
   len 2 > if  addr len + 2- c@ '/' = if  addr len 2-  addr len + 1- c@ toupper exit  then  then  addr len 0 ;

: menu-rows ( -- n )  (screen-size) nip bar-height - 3 - item-height / 1 max ;

0 value lit-menu  \ Its title is dark.
: light-title ( menu | 0 -- )  -> lit-menu  draw-bar ;

in-neon

:class Menu <super X-Array  \ A menu, as in 0 Menu fileMenu. The number is how many actions init: takes; add: needs none.
   String title
   Sarray texts  Vector deeds  Vector states
   Var    id  Var adjustAction  Var left  Var column
   Bool   made  Bool dimmed

   :m alive: ( -- flag )  get: made ;m  \ True from new: until release:.
   :m (made): ( -- )  get: made nif  self " has not been made: send it new: first" misuse  then ;m
   :m (item): { i -- i }  (made): self  i size: texts u< nif  self " has no such item: they count from 0" misuse  then  i ;m
   :m (shown): ( -- )  self indexof: menus if  drop draw-bar  then ;m

   :m new: ( addr len -- )  \ Make it afresh, with a title and no items.
      put: title  clear: texts  clear: deeds  clear: states  set: made  (shown): self ;m

   :m init: ( xt1 .. xtn n id -- )  put: id  put: super ;m  \ Give it actions for the items that have none of their own, and a number.
   :m getnew: ( -- )  self no-resources ;m  \ An error, since there are no resources.
   :m ID: ( -- n )  get: id ;m              \ The number that init: gave it.
   :m size: ( -- n )  size: texts ;m        \ The number of items.
   :m print: ( -- )  get: title .quoted  print: texts ;m  \ Print the title and the items.
   :m setTitle: ( addr len -- )  (made): self  put: title  (shown): self ;m  \ Change the title.

   :m insert: ( -- )  \ Put it in the menu bar, after those that are there.
      (made): self  open-desktop  self indexof: menus if  drop  else  self add: menus  then  draw-bar ;m

   :m release: ( -- )  self indexof: menus if  remove: menus  draw-bar  then  clear: made ;m  \ Take it out of the bar, and unmake it.

   \ Items

   :m add: { addr len xt -- }  \ Append an item with an action. "Save/S" gives it a Command key, and "-" is a divider.
      (made): self  addr len shortcut key-unit * add: states  add: texts  xt add: deeds ;m

   :m addItem: ( addr len -- )  0 add: self ;m    \ Append an item whose action comes from init:.
   :m separateLine: ( -- )  " -" addItem: self ;m  \ Append a divider.
   :m getItem: ( i -- addr len )  (item): self at: texts ;m  \ An item's text.
   :m putItem: { i addr len -- }  addr len i (item): self to: texts ;m  \ Change an item's text.

   :m insertItem: { i addr len -- }  \ Put a new item at an index. Those from there on move down, with their own actions.
      i size: texts 1+ (bound) drop  addr len addItem: self
      pop: states i insert: states  pop: deeds i insert: deeds
      last: texts put: spare-text  size: texts 1- { row }
      begin  row i > while  row 1- at: texts  row to: texts  1 --> row  repeat  get: spare-text i to: texts ;m

   :m deleteItem: { i -- }  i (item): self remove: texts  i remove: deeds  i remove: states ;m  \ Remove an item.

   :m (flag): { flag i bit -- }  i (item): self at: states  bit invert and  flag 0<> bit and or  i to: states ;m
   :m setCheck:    ( flag i -- )  checked-bit (flag): self ;m  \ Give an item a check mark, or none.
   :m setEnabled:  { flag i -- }  flag 0= i dimmed-bit (flag): self ;m  \ Let an item be chosen, or dim it.
   :m check:       ( i -- )  true swap setCheck: self ;m     \ Give an item a check mark.
   :m unCheck:     ( i -- )  false swap setCheck: self ;m    \ Take its check mark away.
   :m enableItem:  ( i -- )  true swap setEnabled: self ;m   \ Let an item be chosen.
   :m disableItem: ( i -- )  false swap setEnabled: self ;m  \ Dim an item.
   :m checked?:    ( i -- flag )  (item): self at: states checked-bit and 0<> ;m  \ True if an item has a check mark.

   :m setCommandKey: { i char -- }  \ Give an item a Command key, or with 0 none.
      i (item): self at: states key-unit mod  char toupper key-unit * +  i to: states ;m

   :m enable:  ( -- )  (made): self  clear: dimmed  (shown): self ;m  \ Let its items be chosen.
   :m disable: ( -- )  (made): self  set: dimmed  (shown): self ;m    \ Dim the whole menu.

   :m setAdjust: ( xt -- )  put: adjustAction ;m  \ Choose the action for adjust:.
   :m adjust: ( -- )  get: adjustAction act ;m    \ Sent before the menus are used, to bring check marks and dimming up to date.
   :m normal: ( -- )  0 light-title ;m            \ Take the highlight off the title.

   :m exec: { i -- }  \ Run an item's action. One with none of its own runs that from init:, or past their end the last.
      (made): self  i size: deeds u< if  i at: deeds ?dup if  act exit  then  then
      limit if  i limit 1- min at: super act  then ;m

   \ On the screen

   :m (divider?): ( i -- flag )  at: texts " -" str= ;m
   :m (choosable?): { i -- flag }  i at: states dimmed-bit and  i (divider?): self or  get: dimmed or 0= ;m

   :m (for-key): { char -- i true | false }
      size: texts 0 ?do  i at: states key-unit / char =  i (choosable?): self and if  i true unloop exit  then  loop  false ;m

   :m (named): ( addr len -- i true | false )  indexof: texts ;m
   :m (slot): ( -- l t r b )  get: left 0  get: title system-width 14 +  bar-height 1- sized ;m

   :m (draw-title): { x -- x' }
      x put: left  get: title x 7 + 14 draw-left  get: dimmed if  (slot): self dim  then
      self lit-menu = if  (slot): self invert-rect  then  (slot): self horizontal nip ;m

   :m (measure): ( -- )
      0  size: texts 0 ?do  i at: texts system-width  i at: states key-unit >= 32 and +  max  loop  26 + put: column ;m

   :m (sheet): ( -- l t r b )  \ A menu that is too long for the screen has columns.
      size: texts 1- 0 max menu-rows / 1+ get: column *  size: texts 1 menu-rows clamp item-height * { w h }
      get: left  (screen-size) drop w - 3 - min 1 max  bar-height  w h sized ;m

   :m (place): { i -- l t r b }
      (sheet): self 2drop  i menu-rows /mod { x y row across }
      across get: column * x +  row item-height * y +  get: column item-height sized ;m

   :m (draw-item): { i -- }
      i (place): self { l t r b }
      i (divider?): self if  l t 8 + r t 9 + gray fill-rect exit  then
      i at: texts l 15 + t 12 + draw-left  i checked?: self if  l 2+ t 3+ check-mark  then
      i at: states key-unit / ?dup if  r 26 - t 3+ command-mark  encoded tuck xc!+ over -  r 15 - t 12 + draw-left  then
      i (choosable?): self nif  l t r b dim  then ;m

   :m (draw): ( -- )  (sheet): self -1 shrunk 1 shadowed  size: texts 0 ?do  i (draw-item): self  loop ;m

   :m (under-mouse): ( -- i | -1 )
      size: texts 0 ?do  i (place): self mouse-in?  i (choosable?): self and if  i unloop exit  then  loop  -1 ;m

   :m (neighbour): { from step -- i | -1 }
      from 0< step 0< and if  0 -> from  then
      size: texts 0 ?do
         i 1+ step * from + size: texts + size: texts mod  dup (choosable?): self if  unloop exit  then  drop
      loop  -1 ;m
;class

in-private

: tell-front ( char -- )  frontWindow if  command: [ frontWindow ]  else  drop  then ;

in-neon

:class EditMenu <super Menu  \ The usual Edit menu. Its items send command: to the front window, with Z, X, C, V and A.
   :m new: ( addr len -- )  \ Make it, with a title and the items Undo, Cut, Copy, Paste and Select All.
      new: super
      " Undo/Z"  [: 'Z' tell-front ;] add: self  separateLine: self
      " Cut/X"   [: 'X' tell-front ;] add: self
      " Copy/C"  [: 'C' tell-front ;] add: self
      " Paste/V" [: 'V' tell-front ;] add: self  separateLine: self
      " Select All/A" [: 'A' tell-front ;] add: self ;m
;class
