\ The event loop. Each handler runs under a guard, which turns an error into an alert.
in-private

defer complain  ( addr len -- heard? )
: guarded ( x xt -- )  ['] complain (guard) ;

: modal? ( -- flag )  frontWindow dup if  (modal?): [ ]  then ;
: tell { window xt -- }  window xt window inside ;

: on-press ( -- )
   get: handled layer-at { window }  getY: handled bar-height < { inBar? }
   modal?  window frontWindow <> inBar? or  and if  4 beep exit  then
   inBar? if  click: menuBar  else  window if  window [: (click): [ ] ;] tell  then  then ;

: on-command { char -- }  modal? nif  char (key?): menuBar ?exit  then  char tell-front ;

: on-key ( -- )
   key: fEvent { char }
   command-key? if  char dup 128 < if toupper then  on-command exit  then
   char k-f10 =  size: menus 0> and  modal? bar-dimmed? or 0= and if  0 at: menus browse exit  then
   frontWindow if  char key: [ frontWindow ]  then ;

: on-wheel ( -- )
   get: handled layer-at { window }  window 0exit  modal? window frontWindow <> and ?exit
   msg: fEvent  window [: scroll: [ ] ;] tell ;

: idlers { xt -- }  \ Run xt ( window -- ) on each that may idle: behind a modal dialog, time stands still.
   modal? if  frontWindow xt execute  else  xt each: layers  then ;

: on-nothing ( -- )  [: (tick): [ ] ;] idlers ;

' on-nothing nullEvent to: fEvent
' on-press   mouseDown to: fEvent
' on-key     keyDown   to: fEvent
' on-wheel   wheelTurn to: fEvent

: run-handler ( type -- )  [: [: at: fEvent act ;] front-port inside ;] guarded ;

: patience ( -- ms )  forever [: (patience): [ ] umin ;] idlers ;

: unsaved? ( -- flag )  false [: (unsaved?): [ ] or ;] each: layers ;

: await { longest -- flag }  \ Bring the screen up to date, and take the next event. False if none can come.
   0 [: drop update-windows ;] guarded  unsaved? (unsaved)  longest patience umin next-event ;

: dispatch ( -- )
   type: fEvent 0<> (wanted?): fEvent and if  type: fEvent run-handler  then
   pruned? if restack then  patience nif  nullEvent run-handler  then ;

: occupied? ( -- flag )  frontWindow 0<>  prune-menus size: menus 0>  or ;
: one-event ( -- flag )  forever await dup if dispatch then ;
:noname ( -- )  open-desktop  one-event drop ;  is handle-event

\ Ctrl-C and become leave by no catch, and so may leave these things half done.
: recover ( -- )
   pruned? if restack then
   drawing if  0 -> drawing  start-afresh  then  lit-menu if  ['] put-up chrome inside  0 light-title  then
   [: (recover): [ ] ;] each: layers ;

in-neon

: eventloop ( -- )  \ Handle events until no window or menu is left, or nobody is watching and none is posted.
   desktop-open? 0exit  recover  begin  occupied? while  one-event while  repeat then  unsaved? (unsaved)  (show) ;

: handle-events ( -- )  \ Handle the events that are waiting, and go on. A long job calls this now and then.
   desktop-open? 0exit  begin  0 await while  dispatch  type: fEvent 0= scripted? 0= and until then ;

: quit-application ( -- )  \ Send close: to each window. Unless one stays open, clear the menu bar, so that eventloop ends.
   pruned? drop
   begin  size: layers while  0 at: layers  dup close: [ ]  indexof: layers if  drop exit  then  repeat  clear: menuBar ;

in-private

\ With a desktop, key and its like handle events while they wait. False sends them to the terminal after all.

: typed? ( -- flag )  type: fEvent keyDown =  command-key? 0= and ;

: await-key ( -- char true | false )
   begin  occupied? while  forever await while  typed? if  key: fEvent true exit  then  dispatch  repeat then  false ;

: key-waiting? ( -- flag true | false )
   begin  occupied? while  0 await while
      typed? if  (get): fEvent add: skipped  true true exit  then
      type: fEvent  dispatch  nif  false true exit  then
   repeat then  false ;

: await-click ( -- )
   begin  forever await while  typed? type: fEvent mouseDown = or ?exit  dispatch  repeat ;

:noname ( -- )
   desktop-open? ?exit  true -> desktop-open?  fWind -> current-port  (open): chrome
   ['] update-windows ['] poll-mouse ['] await-click ['] await-key ['] key-waiting? ['] eventloop (open-desktop)
   ['] system-font chrome inside  update-windows ;  is open-desktop
