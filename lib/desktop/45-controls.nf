\ Buttons, check boxes and radio buttons.
in-neon

0 value thisCtl  \ The control whose action is running, or ran last.

:class Control <super View  \ A view with a value, and an action for when it is clicked.
   Var  setting  Var action
   Bool lit

   :m get: ( -- n )  get: setting ;m  \ The value.
   :m put: { n -- }  n get: setting <> if  n put: setting  update: self  then ;m  \ Change the value. No action runs.
   :m actions: ( xt -- )  put: action ;m  \ Choose the action.
   :m exec: ( part -- )  drop  self -> thisCtl  get: action act ;m  \ Run the action, as a click in that part does.
   :m hilite: ( n -- )  255 = if  disable: self  else  enable: self  then ;m  \ Dim it with 255, or make it normal with 0.
   :m print: ( -- )  get: setting . ;m  \ Print the value.

   :m (light): { flag -- }  flag get: lit <> if  flag put: lit  update: self  then ;m
   :m (dim): ( -- )  enabled?: self nif  port-rect dim  then ;m

   :m (clicked?): ( -- flag )  \ Track a press. Does it end inside?
      begin  mouseHere?: self pressed? and (light): self  pressed? while  forever next-move  repeat  mouseHere?: self ;m
;class

:class TitledCtl <super Control  \ A control with a title.
   String title

   :m getTitle: ( -- addr len )  get: title ;m                 \ The title.
   :m setTitle: ( addr len -- )  put: title  update: self ;m   \ Change the title. The size stays.
   :m (width): ( -- pixels )  get: title system-width 22 + ;m

   :m init: ( x y addr len -- )  \ Give it a title, and a place in its parent: 20 high, and as wide as it needs.
      put: title  (width): [ self ] 20 sized setBounds: self ;m

   :m new: ( -- )  new: super  ['] system-font self inside ;m  \ Open it. Its window sends this.
;class

:class Button <super TitledCtl  \ A push button. One with no action ends its Dialog.
   :m (width): ( -- pixels )  (width): super 60 max ;m

   :m (draw): ( -- )
      port-rect 10 10 erase-round-rect
      get: title  port-rect middle drop  port-rect vertical baseline  draw-center  (dim): self
      port-rect 10 10 frame-round-rect  get: lit if  port-rect 1 shrunk 8 8 invert-round-rect  then ;m

   :m exec: ( part -- )  \ Run the action, as a click does.
      get: action 0= alive: self and if  drop  self (chosen): [ get: owner ]  else  exec: super  then ;m

   :m click: ( -- )  (clicked?): self if  10 exec: [ self ]  then ;m  \ Track the mouse, and act if it is released inside.
;class

:class CheckBox <super TitledCtl  \ A box that a click turns on and off. Its value is 1 or 0.
   :m set:   ( -- )  1 put: [ self ] ;m  \ Turn it on.
   :m clear: ( -- )  0 put: [ self ] ;m  \ Turn it off.

   :m (draw-mark): { l t r b -- }
      l t r b frame-rect  pen-normal
      get: setting if  l t move-to r 1- b 1- line-to  r 1- t move-to l b 1- line-to  then ;m

   :m (draw): ( -- )
      port-rect erase-rect  get: title 19  port-rect vertical baseline  draw-left  (dim): self
      get: lit if  2 2 pen-size  then  2  port-rect middle nip 6 -  12 12 sized (draw-mark): [ self ] ;m

   :m (toggle): ( -- )  get: setting 0= 1 and put: [ self ] ;m

   :m click: ( -- )  \ Track the mouse. If it is released inside, change the value and act.
      (clicked?): self if  (toggle): [ self ]  self -> thisCtl  changed: [ self ]  11 exec: [ self ]  then ;m
;class

:class RadioButton <super CheckBox  \ One of several choices: to turn it on turns off the others in the same parent.
   :m (draw-mark): { l t r b -- }  l t r b frame-oval  pen-normal  get: setting if  l t r b 3 shrunk paint-oval  then ;m
   :m (toggle): ( -- )  set: self ;m

   :m put: { n -- }  \ Turn it on with 1, and the others off, or turn it off with 0.
      n 0<> get: parent and if
         [: dup is-a RadioButton if  0 swap put: [ ]  else  drop  then ;] (each-child): [ get: parent ]
      then  n put: super ;m
;class
