\ Dialogs, and the alerts that are made of them.
in-private

: cancels? { view -- flag }  view is-a Button if  getTitle: view " Cancel" str=  else  false  then ;

in-neon

:class Dialog <super Window+  \ A window that asks something. Its items are views, numbered from 1 as they are added.
   View   panel
   Vector items
   Point  extent
   Var    answer  Bool running

   :m init: ( w h -- )  put: extent ;m  \ Give it a size.
   :m add: ( view -- )  dup addView: panel  dup indexof: items if  2drop  else  add: items  then ;m  \ Add an item. If the first is a button, Return presses it.

   :m item: { n -- view }  \ The view that is an item.
      n 1- size: items u< nif  self " has no such item: they count from 1" misuse  then  n 1- at: items ;m

   :m get:     ( item -- n )  item: self get: [ ] ;m             \ The value of an item that is a control.
   :m put:     ( n item -- )  item: self put: [ ] ;m             \ Change the value of an item that is a control.
   :m getText: ( item -- addr len )  item: self get: [ ] ;m      \ The text of an item that can be edited.
   :m putText: ( addr len item -- )  item: self put: [ ] ;m      \ Change the text of an item that can be edited.

   :m open: ( -- )  \ Open it above the middle of the screen, and go on without waiting for an answer.
      get: extent min 1 < if  self " has no size: send it init: first" misuse  then
      desk-rect { l t r b }  get: extent { w h }
      r w - 2/  b t - h - 3 / 8 max t +  w h sized put: tempRect
      tempRect 0 0 dlgWind true false panel new: self ;m

   :m (modal?): ( -- flag )  get: running ;m
   :m (recover): ( -- )  (recover): super  get: running if  clear: running  close: self  then ;m

   :m dismiss: ( item -- )  put: answer  clear: running  close: self ;m  \ Close it, with that answer. A subclass may check the items first.

   :m (chosen): { button -- }
      button cancels? if  0  else  button indexof: items if 1+ else 0 then  then  dismiss: [ self ] ;m

   :m (wait): ( -- )  begin  alive: self while  one-event while  repeat then ;m

   :m modal: ( -- item | 0 )  \ Open it, and allow nothing else until a button closes it. Cancel, Escape and nobody watching give 0.
      drawing if  self " cannot wait for an answer while a window is drawing" misuse  then
      current-port { before }  alive: self if  select: self  else  open: [ self ]  then  clear: answer  set: running
      self [: (wait): [ ]  0 ;] catch nip  clear: running  close: self  before resume  throw  get: answer ;m

   :m (default): ( -- button | 0 )  size: items dup if  drop  0 at: items  dup is-a Button and  then ;m
   :m (press): { button -- }  (usable?): button if  10 exec: button  then ;m

   :m draw: ( -- )  \ Draw the items, and a ring around the button that Return presses.
      draw: super  (default): self 0exit
      3 3 pen-size  getViewRect: [ (default): self ] -4 shrunk 16 16 frame-round-rect  pen-normal ;m

   :m key: { char -- }  \ Return presses the first button, and Escape cancels. Other keys go to the item with the focus.
      char #escape = if  0 dismiss: [ self ] exit  then
      char #return = (default): self and if  (default): self (press): self  else  char key: super  then ;m

   :m command: { char -- }  \ Command and a full stop cancels. Where nothing has the focus, a button's first letter presses it.
      char '.' = if  0 dismiss: [ self ] exit  then
      get: focus if  char command: super exit  then
      size: items 0 ?do
         i at: items { item }  item is-a Button if
            getTitle: item if  c@ toupper char = if  item (press): self unloop exit  then  else  drop  then
         then
      loop ;m
;class

in-private

16 constant gutter
3 constant most-buttons

: draw-caution ( -- )
   15 1  30 29  0 29  15 1  4 >poly  2 2 pen-size  dup frame-poly kill-poly  pen-normal
   15 11 18 22 paint-rect  15 24 18 27 paint-rect ;

: lines-in { addr len room -- n }
   open-desktop  0 addr len room [: [: 2drop 1+ ;] over-lines ;] chrome inside ;

:class Question <super Dialog  \ A message, up to three buttons, and perhaps a field.
   Button first  Button second  Button third
   View   icon  StaticText message  EditField reply

   :m reply: ( -- field )  reply ;m

   :m button: { addr len button right y -- right' }  \ The buttons go from the right.
      0 y addr len init: button  getBounds: button extent-of { w h }
      right w - y w h sized setBounds: button  button add: self  right w - 12 - ;m

   :m buttons: { addr len y -- }
      getX: extent gutter - { right }
      third second first  most-buttons 0 do
         len if  addr len '|' up-to { n }  addr n rot right y button: self -> right  addr len n 1+ len min /string -> len -> addr
         else  drop  then
      loop  len if  self " has at most three buttons" misuse  then ;m

   :m lay-out: { addr len labels count field? -- }
      (screen-size) { sw sh }  sw 32 - 120 400 clamp { w }  w 80 - { room }
      addr len 4000 boundary addr swap room lines-in  2  sh 140 - 16 / clamp 16 * 4 + { tall }
      tall 22 +  field? 32 and + { y }  w y 34 + init: self  labels count y buttons: self
      gutter 12 33 32 sized setBounds: icon  ['] draw-caution setDraw: icon  field? nif  icon add: self  then
      field? if gutter else 64 then { x }
      addr addr len 4000 boundary setTitle: message  x 10 room tall sized setBounds: message  message add: self
      field? if  x tall 14 +  w 2 gutter * - init: reply  reply add: self  then ;m
;class

: asking { xt -- x }  \ Run xt ( i*x question -- x ) on a Question that is disposed of afterwards.
   heap> Question { question }  question xt catch  question dispose  throw ;

String answer-text

in-neon

: ask-choice ( addr len buttons blen -- n )  \ Ask with up to three buttons, as in "Yes|No|Cancel". They give 1, 2 and 3, but Cancel gives 0.
   [: { question }  false lay-out: question  modal: question ;] asking ;

: alert   ( addr len -- )  " OK" ask-choice drop ;  \ Show a message, until the user has seen it.
: confirm ( addr len -- flag )  " OK|Cancel" ask-choice 0<> ;  \ Ask whether to go on. With nobody watching, the answer is no.

: ask-text ( prompt plen default dlen -- addr len true | false )  \ Ask for a line of text, which is good until the next is asked for.
   [: { question }
      put: [ reply: question ]  " OK|Cancel" true lay-out: question  modal: question
      get: [ reply: question ] put: answer-text ;] asking
   if  get: answer-text true  else  false  then ;

in-private

:noname ( addr len -- heard? )  4 beep  alert  deserted? 0= ;  is complain

in-neon

: abort-with ( addr len -- )  -2 -rot (throw) ;  \ Throw an error with a message, as abort" does with a fixed one.
