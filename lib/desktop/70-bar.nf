\ The menu bar, and pulling menus down. A menu stays down after a click on its title, which suits a finger.
in-private

false value bar-dimmed?

: prune-menus ( -- )  \ Take out those that marker or forget has done away with.
   [: { menu }  menu is-a Menu if  alive: menu ?exit  then  menu indexof: menus drop remove: menus ;] each: menus ;

: paint-bar ( -- )
   (screen-size) drop { w }  0 0 w bar-height paint-rect
   0 0 w bar-height 1- clip-rect  screen-rect 16 16 erase-round-rect  no-clip
   10 [: (draw-title): [ ] ;] each: menus  drop  bar-dimmed? if  8 0 w 8 - bar-height 1- dim  then ;

:noname ( -- )  desktop-open? if  prune-menus  ['] paint-bar chrome inside  then ;  is draw-bar

: adjust-menus ( -- )  prune-menus  [: adjust: [ ] ;] each: menus ;

\ These run inside chrome.

 0 value dropped   \ The menu that is down.
 0 value beneath   \ The picture that it hides.
-1 value lit-item

: hidden-part ( -- l t r b )  (sheet): dropped -2 shrunk screen-rect overlap ;
: flip-item ( -- )  lit-item 0< nif  lit-item (place): dropped invert-rect  then ;
: light-item { i -- }  i lit-item <> if  flip-item  i -> lit-item  flip-item  then ;

: put-up ( -- )
   dropped if  beneath hidden-part 2drop draw-pic  beneath dispose-pic  then  0 -> dropped  -1 -> lit-item ;

: pull-down { menu -- }
   menu dropped = ?exit  put-up  menu light-title
   menu -> dropped  (measure): menu  hidden-part grab-pic -> beneath  (draw): menu ;

: title-under-mouse ( -- menu | 0 )
   size: menus 0 ?do  i at: menus  (slot): [ dup ] 1+ mouse-in? if  unloop exit  then  drop  loop  0 ;

: follow-mouse ( -- )  title-under-mouse ?dup if  pull-down  then  (under-mouse): dropped light-item ;

: step-menu { step -- }
   dropped indexof: menus drop  step + size: menus + size: menus mod  at: menus pull-down ;

: follow-key ( -- done? )
   key: fEvent case
      k-left  of  -1 step-menu  endof
      k-right of   1 step-menu  endof
      k-up    of  lit-item -1 (neighbour): dropped light-item  endof
      k-down  of  lit-item  1 (neighbour): dropped light-item  endof
      #return of  true exit  endof
      #escape of  -1 light-item  true exit  endof
   endcase  false ;

: follow-events { \ stayed -- }
   pressed? 0= -> stayed
   begin  forever next-event while
      type: fEvent case
         mouseMoved of  follow-mouse  endof
         mouseDown  of  title-under-mouse dropped <> if  false -> stayed  then  follow-mouse  endof
         mouseUp    of  follow-mouse  stayed title-under-mouse 0= or ?exit  true -> stayed  endof
         keyDown    of  follow-key ?exit  endof
      endcase
   repeat  -1 light-item ;

: track-menus ( menu -- menu' i | -1 )  pull-down  follow-events  dropped lit-item  put-up ;

: choose { menu i -- }  \ The title stays dark while the action runs.
   i 0< if  0 light-title exit  then
   menu light-title  i menu [: exec: [ ]  0 0 ;] catch nip nip  0 light-title  throw ;

: browse ( menu -- )  adjust-menus  update-windows  ['] track-menus chrome inside  choose ;

in-neon

:class MBar <super Object  \ The menu bar. The only one is menuBar.
   :m add:   { menu -- }  \ Put a menu after those that are there.
      menu is-a Menu nif  self " can hold only menus" misuse  then  insert: menu ;m

   :m clear: ( -- )  clear: menus  draw-bar ;m  \ Take every menu out.
   :m new:   ( -- )  open-desktop  clear: self ;m  \ Show the desktop, with an empty bar.
   :m draw:  ( -- )  draw-bar ;m  \ Draw it. It does that by itself after any change.
   :m print: ( -- )  [: print: [ ] ;] each: menus ;m  \ Print the menus.

   :m init: ( menu1 .. menun n -- )  \ Put n menus from the stack in place of those that are there, the deepest at the left.
      { n }  n ?supplied  new: self  n 0 ?do  n 1- i - roll add: self  loop ;m

   :m enable:  ( -- )  false -> bar-dimmed?  draw-bar ;m  \ Let the menus be used.
   :m disable: ( -- )  true -> bar-dimmed?  draw-bar ;m   \ Dim every menu.

   :m exec: { item id -- }  \ Run an item of the menu that init: gave a number.
      size: menus 0 ?do  i at: menus  ID: [ dup ] id = if  item choose unloop exit  then  drop  loop ;m

   :m click: ( -- )  \ Track a press in the bar, and run the item that is chosen.
      bar-dimmed? ?exit  prune-menus  title-under-mouse ?dup if  browse  then ;m

   :m (key?): { char -- flag }
      bar-dimmed? char 0= or if  false exit  then  adjust-menus
      size: menus 0 ?do  i at: menus  char (for-key): [ over ] if  choose true unloop exit  then  drop  loop  false ;m

   :m key: ( char -- )  toupper (key?): self drop ;m  \ Run the item that has a Command key, unless it is dimmed.
;class

MBar menuBar  \ The menu bar.

: post-menu { menu addr len -- }  \ Queue a drag from a menu's title to the item with a text. The menu must be in the bar.
   menu is-a Menu if  menu indexof: menus  else  false  then
   nif  menuBar " does not have the menu that post-menu was given" misuse  then  drop
   addr len (named): menu nif  menu " has no item with the text that post-menu was given" misuse  then { item }
   (measure): menu  mouseDown 1 0 (slot): menu middle post-event
   mouseMoved 0 0 item (place): menu middle post-event  mouseUp 0 0 item (place): menu middle post-event ;
