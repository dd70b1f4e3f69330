\ The Towers of Hanoi as a game: drag the discs yourself, or have them moved for you.
\
\ Drag a disc to another peg, or click one peg and then another, or type their numbers.
\ A disc is known by its size, from 1 up.

\ The puzzle

10 constant most-discs
 5 value discs
 0 value moves

most-discs Ordered-Col left-peg   most-discs Ordered-Col middle-peg   most-discs Ordered-Col right-peg
create pegs  left-peg ,  middle-peg ,  right-peg ,

: peg ( i -- list )  cells pegs + @ ;
: height ( i -- n )  size: [ peg ] ;
: top-disc { i -- disc | 0 }  i height if  last: [ i peg ]  else  0  then ;
: fits? { disc i -- flag }  i top-disc 0=  i top-disc disc > or ;
: take ( i -- disc )  peg { list }  last: list  size: list 1- remove: list ;
: peg-of { disc -- i }  2 0 do  disc indexof: [ i peg ] if  drop i unloop exit  then  loop  2 ;
: solved? ( -- flag )  2 height discs = ;
: fewest ( -- n )  1 discs lshift 1- ;

: stack-discs ( -- )  3 0 do  clear: [ i peg ]  loop  discs 0 do  discs i - add: left-peg  loop  0 -> moves ;

\ The solver starts from wherever the discs are. It is plain recursion, which waits at each move until the next is wanted.

Generator solver

: offer ( from to -- )  3 * + yield ;

: gather { n to -- }  \ Bring the n smallest discs to a peg.
   n 0exit  n peg-of { from }
   from to <> if  n 1-  3 from - to -  gather  from to offer  then
   n 1- to gather ;

: rethink ( -- )  [: discs 2 gather ;] start: solver ;
: best-move ( -- from to true | false )  next: solver dup if  swap 3 /mod rot  then ;

\ The picture

Window+ game   View board   View panel   StaticText report
Hscroll disc-bar    StaticText disc-label
Hscroll speed-bar   StaticText speed-label

150 constant spacing   160 constant table   12 constant thickness   14 constant hover

0 value held  \ The disc that is off its peg, if any.
0 value held-from
Point held-at

: peg-x ( i -- x )  spacing *  spacing 2/ + ;
: peg-at ( x -- i )  spacing /  0 max 2 min ;
: level-y ( level -- y )  thickness *  table thickness 2/ - swap - ;

RndRect outline

: draw-disc { disc x y -- }
   0 0  disc 12 * 16 +  thickness 1+ put: outline  x y centerAt: outline
   disc 1 and if ltGray else dkGray then fill: outline  draw: outline ;

: draw-peg { n -- }
   n peg-x { x }  x 2- 30 x 3+ table paint-rect  n 1+ n>string x table 20 + draw-center
   n height 0 ?do  i at: [ n peg ]  x  i level-y  draw-disc  loop ;

: draw-board ( -- )
   4 table  3 spacing * 4 -  table 5 + paint-rect  3 0 do  i draw-peg  loop
   held if  held get: held-at draw-disc  then ;

String words-said
: say ( addr len -- )  add: words-said ;
: tell ( label -- )  get: words-said rot setTitle: [ ]  clear: words-said ;

: show-score ( -- )
   solved? if  " Solved! " say  then
   " Moves: " say  moves n>string say  "    The fewest possible: " say  fewest n>string say  report tell  update: board ;

\ Moving

: hold-at ( x y -- )  put: held-at  update: board ;

: pick-up { i -- }  i height if  i take -> held  i -> held-from  i peg-x hover hold-at  then ;

: put-down { i -- }  \ A disc that may not go there goes back.
   held i fits? nif  4 beep  held-from -> i  then
   held add: [ i peg ]  0 -> held  i held-from <> if  1 ++> moves  then  show-score ;

\ A disc that is moved for you flies up, across and down, a little further at each idle: of the window.

false value solving?
0 value target   0 value flown   0 value flying?

: rise ( -- pixels )  held-from height level-y hover - ;
: span ( -- pixels )  target held-from - abs spacing * ;
: fall ( -- pixels )  target height level-y hover - ;

: halt ( -- )  flying? if  false -> flying?  target put-down  then  false -> solving?  ['] null setIdle: game ;

: take-off ( -- )
   best-move nif  halt exit  then
   -> target  pick-up  0 -> flown  true -> flying?  held-from peg-x  hover rise +  hold-at ;

: fly ( -- )
   get: speed-bar dup * 4 + ++> flown
   flown rise span + fall + >= if  false -> flying?  target put-down  solving? if take-off else halt then  exit  then
   flown rise - { beyond }
   held-from peg-x  beyond 0 max span min  target held-from - sgn * +
   hover  beyond negate  beyond span -  max 0 max +  hold-at ;

: step ( -- )  halt  held if  held-from put-down  then  ['] fly setIdle: game  take-off ;
: solve ( -- )  step  flying? -> solving? ;

: new-game ( -- )
   halt  0 -> held  get: disc-bar -> discs  stack-discs  rethink  show-score
   " Discs: " say  discs n>string say  disc-label tell ;

\ The player

: choose-peg ( i -- )  halt  rethink  held if  put-down  else  pick-up  then ;

: drag-disc ( -- )  \ A disc that is let go over its own peg, and was not carried off it, waits for a second click.
   mouse-at { x y }  x peg-at choose-peg  held 0exit
   false { carried? }
   begin  track-mouse while  2dup y - abs swap x - abs + 8 > if  true -> carried?  then
      carried? if  hold-at  else  2drop  then
   repeat  drop peg-at { i }
   carried? i held-from <> or if  i put-down  then ;

: typed { char -- }
   char '1' '4' within if  char '1' - choose-peg  then
   char bl = if  step  then
   char k-up   = if  get: disc-bar 1+ put: disc-bar  new-game  then
   char k-down = if  get: disc-bar 1- put: disc-bar  new-game  then
   char k-right = if  get: speed-bar 1+ put: speed-bar  then
   char k-left  = if  get: speed-bar 1- put: speed-bar  then ;

\ The application

0 Menu playing

: adjust-menu ( -- )  solved? 0= dup 2 setEnabled: playing  3 setEnabled: playing  solving? 4 setEnabled: playing ;

: make-menu ( -- )
   " Game" new: playing
      " Start Again/A" ['] new-game add: playing
      separateLine: playing
      " Step/E"  ['] step add: playing
      " Solve/S" ['] solve add: playing
      " Stop/."  ['] halt add: playing
      separateLine: playing
      " Quit"    ['] quit-application add: playing
   ['] adjust-menu setAdjust: playing  playing 1 init: menuBar ;

: put-view { view l t r b -- }  l t r b setBounds: view  view addView: panel ;

: make-window ( -- )
   board 0 0 450 186 put-view             report 12 190 440 210 put-view
   disc-label 12 216 88 236 put-view      disc-bar 90 218 220 234 put-view
   speed-label 250 216 300 236 put-view   speed-bar 308 218 438 234 put-view
   ['] draw-board setDraw: board  ['] drag-disc setClick: board
   1 most-discs putRange: disc-bar  1 1 setStep: disc-bar  discs put: disc-bar  ['] new-game setChange: disc-bar
   1 20 putRange: speed-bar  1 4 setStep: speed-bar  4 put: speed-bar  " Speed" setTitle: speed-label
   ['] typed setKey: game  ['] quit-application setClose: game
   31 66 481 312 put: tempRect  tempRect " Towers of Hanoi" rndWind true true panel new: game ;

: demo ( -- )
   make-menu  make-window  new-game
   watched? nif  playing " Solve" post-menu  12000 post-pause  then  eventloop ;
