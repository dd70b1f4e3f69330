\ Events come from the user, or from a script that the program has posted, which goes first.
\ Each is five cells: type, message, modifiers, x and y.
in-neon

 0 constant nullEvent   \ The type of event when there is none, and windows idle.
 1 constant mouseDown   \ The type of event for a press of the button, or a touch. Its message counts the clicks in a row.
 2 constant mouseUp     \ The type of event for a release of the button.
 3 constant keyDown     \ The type of event for a key. Its message is the character, or a name such as k-left.
16 constant mouseMoved  \ The type of event for a move of the mouse.
17 constant wheelTurn   \ The type of event for the mouse's wheel. Its message is the pixels to scroll down.

 256 constant cmdKey     \ The modifier for the Command key, which is Ctrl too.
 512 constant shiftKey   \ The modifier for Shift.
1024 constant alphaLock  \ The modifier for Caps Lock.
2048 constant optionKey  \ The modifier for the Option key, or Alt.

in-private

-2 constant pauseEvent
-1 constant forever
16 constant tick  \ ms
 8 constant #backspace   9 constant #tab   10 constant #newline   13 constant #return   27 constant #escape

:class Queue <super Object
   Vector items  Var head
   :m empty?: ( -- flag )  get: head  size: items = ;m
   :m add: { type msg mods x y -- }  type add: items  msg add: items  mods add: items  x add: items  y add: items ;m
   :m next: ( -- x )  get: head at: items  1 +: head ;m
   :m take: ( -- type msg mods x y )
      next: self  next: self  next: self  next: self  next: self
      empty?: self if  clear: items  clear: head  then ;m
   :m drop-move: ( -- )  \ Remove the last event if it is only a move.
      empty?: self ?exit  size: items 5 - at: items  mouseMoved = if  5 0 do  pop: items drop  loop  then ;m
;class

Queue script   \ Posted, and not yet due.
Queue backlog  \ Came while the program was reading the mouse.
Queue skipped  \ Keys that came while the mouse was being tracked.

:class Pointer <super Point  \ The mouse, as some events have left it.
   Bool down
   :m down?: ( -- flag )  get: down ;m
   :m lift:  ( -- )  clear: down ;m
   :m note: { type x y -- }
      type mouseDown =  type mouseUp = or  type mouseMoved = or  type wheelTurn = or  0exit
      x y put: self  type mouseDown = if set: down then  type mouseUp = if clear: down then ;m
;class

Pointer handled  \ After the events that have been taken.
Pointer latest-mouse  \ After the backlog too.
false value reported?  \ Has get-mouse told of the current event?

0 value clock       \ In ms. It stands still in a script, except for pauses, so that a recording is always the same.
0 value pause-left
false value deserted?  \ Did the last wait find that nobody is watching?
defer handle-event  ( -- )

in-neon

:class Event <super X-Array  \ The event that is being handled, and an action for each type. The only one is fEvent.
   Var kind  Var message  Var modifiers  Point place  Var time  Var masked

   :m type:  ( -- n )  get: kind ;m       \ What happened, such as mouseDown.
   :m msg:   ( -- x )  get: message ;m    \ What goes with that type.
   :m key:   ( -- char )  get: message ;m \ The key of a keyDown.
   :m mods:  ( -- n )  get: modifiers ;m  \ The sum of the modifiers that were down, such as shiftKey.
   :m when:  ( -- ticks )  get: time 60 1000 */ ;m  \ When it happened, in sixtieths of a second.
   :m where: ( -- point )  getY: place 16 lshift  getX: place $FFFF and  or ;m  \ The mouse on the screen, with y in the high half.
   :m set:   ( mask -- )  invert put: masked ;m  \ Handle only the types whose bits are set in a mask.
   :m next:  ( -- )  handle-event ;m      \ Wait for one event, and handle it.
   :m print: ( -- )  get: kind .  get: message .  get: modifiers .  print: place ;m  \ Print the type, message, modifiers, x and y.

   :m (wanted?): ( -- flag )  1 get: kind lshift  get: masked and 0= ;m
   :m (get): ( -- type msg mods x y )  get: kind  get: message  get: modifiers  get: place ;m
   :m (put): { type msg mods x y -- }
      type put: kind  msg put: message  type if  mods put: modifiers  then  clock put: time
      type x y note: handled  get: handled put: place
      type if  false -> reported?  then  type mouseDown = if  msg clicks !  then ;m
;class

24 Event fEvent  \ The event that is being handled.

: shift-key?   ( -- flag )  mods: fEvent shiftKey and 0<> ;   \ Was Shift down in the latest event?
: command-key? ( -- flag )  mods: fEvent cmdKey and 0<> ;     \ Was Command or Ctrl down in the latest event?
: option-key?  ( -- flag )  mods: fEvent optionKey and 0<> ;  \ Was Option or Alt down in the latest event?

in-private

: no-event ( -- type msg mods x y )  nullEvent 0 0 0 0 ;

: from-user ( patience -- type msg mods x y true | false )
   (await-event) { type msg mods x y elapsed }
   type 0< dup -> deserted? if  lift: latest-mouse  false exit  then
   elapsed ++> clock  type msg mods x y true ;

: sit-out { patience -- }
   patience forever = if  pause-left  else  patience 1 pause-left clamp  then { span }
   span ms  span ++> clock  span --> pause-left ;

: from-script ( patience -- type msg mods x y )
   (show)  false -> deserted?  pause-left if  sit-out no-event exit  then
   drop  take: script  4 pick pauseEvent = if  2drop drop -> pause-left drop  no-event  then ;

: scripted? ( -- flag )  pause-left 0<>  empty?: script 0=  or ;

\ Patience is how many ms to wait before giving a null event. False says that none can ever come.
: arrival ( patience -- type msg mods x y true | false )
   scripted? if  from-script  else  from-user nif  false exit  then  then
   4 pick 2 pick 2 pick note: latest-mouse  true ;

: next-in-turn { patience -- flag }
   empty?: backlog if  patience arrival  else  take: backlog true  then
   if  (put): fEvent true  else  lift: handled false  then ;

: next-event { patience -- flag }
   empty?: skipped if  patience next-in-turn  else  take: skipped (put): fEvent true  then ;

: pressed? ( -- flag )  down?: handled ;
: for-later? ( -- flag )  type: fEvent keyDown mouseMoved within ;

: next-move { patience -- }  \ While the button is down, wait until the mouse does something.
   begin  pressed? while  patience next-in-turn while  for-later? while  (get): fEvent add: skipped  repeat then then ;

: peek-at-mouse ( -- )
   tick 2/ arrival 0exit  { type msg mods x y }
   type mouseMoved = if  drop-move: backlog  then  type if  type msg mods x y add: backlog  then ;

\ This is get-mouse. As on a Macintosh, it takes no event away.
: poll-mouse ( -- x y down? )
   reported? if  peek-at-mouse latest-mouse  else  handled  then  true -> reported?
   dup get: Pointer (to-local)  rot down?: Pointer ;

in-neon

: mouse-at ( -- x y )  get: handled (to-local) ;  \ Where the mouse was in the latest event, in the port's coordinates.

: track-mouse ( -- x y down? )  \ Wait until the mouse moves or its button comes up. If that is up already, go straight on.
   forever next-move  mouse-at pressed? ;

: post-event { type msg mods x y -- }  \ Queue an event, as if the user had made it. The point is on the screen.
   type 24 (bound)  msg mods x y add: script ;

: post-drag { x y x' y' -- }  \ Queue a press at one point of the screen, moves towards another, and a release there.
   mouseDown 1 0 x y post-event
   5 1 do  mouseMoved 0 0  x' x - i 4 */ x +  y' y - i 4 */ y +  post-event  loop
   mouseUp 0 0 x' y' post-event ;

: post-click { x y -- }  \ Queue a click at a point of the screen.
   mouseDown 1 0 x y post-event  mouseUp 0 0 x y post-event ;

: post-double-click { x y -- }  \ Queue a double click at a point of the screen.
   x y post-click  mouseDown 2 0 x y post-event  mouseUp 0 0 x y post-event ;

: post-key     { char -- }  keyDown char 0 0 0 post-event ;       \ Queue a key: a character, or a name such as k-left.
: post-command { char -- }  keyDown char cmdKey 0 0 post-event ;  \ Queue a key with Command down.

: post-text ( addr len -- )  \ Queue a key for each character of a text.
   begin  dup while  over xc@+ nip  dup #newline = if drop #return then  post-key  +x/string  repeat  2drop ;

: post-pause { span -- }  pauseEvent span 0 max 0 0 0 add: script ;  \ Queue so many ms in which nothing happens, and windows idle.
