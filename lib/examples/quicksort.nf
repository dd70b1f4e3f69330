\ Quicksort as a lesson: labelled bars change places, while a picture of the calls grows below them.
\
\    7 lesson    sorts twelve bars, from an order that the number chooses

 12 constant #bars
 92 constant lane       \ the room that a bar has
400 constant floor-y
488 constant tree-y

$FAF7F0 constant paper      $26303F constant ink       $6B7686 constant pencil
$DDDBD4 constant resting    $6FA0E6 constant waiting   $BBD5F7 constant small
$F2A33C constant pivotal    $7FCBA0 constant settled

: lane-x  ( i -- x )  2* 1+ #bars -  lane * 2/  640 + ;
: style   ( size face color -- )  fore-color  tface  tsize ;
: between { from to percent -- n }  to from - percent 100 */  from + ;

:class Bar <super RndRect  \ A number, drawn as tall as it is large.
   Var worth
   Var tint

   :m classinit: { n -- }
      classinit: super  n put: worth  resting put: tint
      0 0  lane 20 -  n 15 * 36 +  put: self ;m

   :m worth:   ( -- n )  get: worth ;m
   :m tint:    ( color -- )  put: tint ;m
   :m standAt: { x lift -- }  size: self { w h }  x w 2/ -  floor-y h - lift -  moveTo: self ;m

   :m draw: ( -- )
      get: tint fore-color  paint: self
      24 boldFace ink style  get: worth n>string  center: self drop  getBotY: self 14 -  draw-center ;m
;class

Vector bars
: worth-at ( i -- n )  worth: [ at: bars ] ;

0 value deepest
: level-gap ( -- h )  174  deepest 3 max / ;

:class Call <super RndRect  \ One call of quicksort, drawn under the bars that it was given.
   Vector given  \ their numbers, as they were then
   Var low
   Var caller
   Var level
   Var tint

   :m level:  ( -- n )  get: level ;m
   :m caller: ( -- call | 0 )  get: caller ;m
   :m tint:   ( color -- )  put: tint ;m

   :m classinit: { from to above -- }
      to 1+ from do  i worth-at add: given  loop
      from put: low  above put: caller  28 28 init: self
      above if  level: above 1+  put: level  then
      get: level deepest max -> deepest ;m

   \ The levels close up as the tree grows.
   :m place: ( -- )
      get: low lane-x 36 -  0  get: low size: given + 1- lane-x 36 +  level-gap 2 3 */ 28 min  put: self
      0  get: level level-gap * tree-y +  offset: self ;m

   :m link: ( -- )
      center: self drop { x }  pencil fore-color
      x getBotY: [ get: caller ] move-to  x getTopY: self 1- arrow-to ;m

   :m draw: ( -- )
      place: self  get: caller if link: self then
      get: tint fore-color  paint: self  18 0 ink style
      size: given 0 do  i at: given n>string  get: low i + lane-x  center: self nip 6 +  draw-center  loop ;m
;class

Vector calls
String caption
 0 value active  \ the call that is under way
-1 value probe   \ the lane of the bar that is being compared
 0 value comparisons
 0 value swaps

\ The slide

: draw-key { addr len color x -- }
   color fore-color  x 52  x 20 + 72  8 8 paint-round-rect  18 0 pencil style  addr len  x 28 + 68 draw-left ;

: draw-legend ( -- )
   " pivot" pivotal 400 draw-key  " small" small 504 draw-key  " the rest" waiting 612 draw-key  " in place" settled 740 draw-key ;

: draw-heading ( -- )
   44 boldFace ink style  " Quicksort" 96 76 draw-left
   26 0 ink style  get: caption 96 124 draw-left
   20 0 pencil style
   " comparisons" 1130 52 draw-right  " swaps" 1130 80 draw-right
   " Each call, and what it was given" 96 tree-y 12 - draw-left
   20 boldFace ink style
   comparisons n>string 1184 52 draw-right  swaps n>string 1184 80 draw-right ;

: draw-probe ( -- )
   probe 0< ?exit
   ink fore-color  4 4 pen-size  probe lane-x 2 - { x }  x floor-y 44 + move-to  x floor-y 8 + arrow-to  pen-normal ;

: draw-all { list -- }  [: draw: [ ] ;] each: list ;

: draw-slide ( -- )  cls  draw-heading  draw-legend  bars draw-all  draw-probe  calls draw-all ;

: hold-for ( ms -- )  draw-slide  next-frame  ms ;

: say  ( addr len -- )  put: caption ;
: +say ( addr len -- )  add: caption ;
: +n   ( n -- )  n>string +say ;

\ The bars

: tint-at  ( color i -- )  tint: [ at: bars ] ;
: tint-all { color low high -- }  high 1+ low ?do  color i tint-at  loop ;

\ Two bars glide to each other's lanes, slowly at both ends, and one of them hops.
: glide { a b -- }
   15 1 do
      180 i 14 */ { angle }  10000 angle cos - 200 / { percent }
      a lane-x b lane-x percent between  0                       standAt: [ a at: bars ]
      b lane-x a lane-x percent between  angle sin 40 10000 */  standAt: [ b at: bars ]
      draw-slide  25 wait-frame
   loop ;

: exchange { a b -- }
   a b = ?exit
   1 ++> swaps  -1 -> probe  a b glide
   a at: bars  b at: bars  a to: bars  b to: bars ;

: below? { place pivot -- flag }
   1 ++> comparisons  place -> probe
   place worth-at pivot < { less }
   less if  small place tint-at  then
   " " say  place worth-at +n  less if  "  is less than " else "  is more than " then +say  pivot +n
   less if  " , so it joins the small ones on the left." else " , so it stays." then +say
   800 hold-for  less ;

\ The calls

: enter { low high -- }
   active if  small tint: active  then
   low high active heap> Call -> active  active add: calls  pivotal tint: active ;

: return ( -- )  settled tint: active  caller: active -> active ;

\ The sort

: choose-pivot { low high -- n }
   waiting low high tint-all  pivotal high tint-at
   " Take the last of these, " say  high worth-at +n  " , as the pivot." +say  1400 hold-for
   high worth-at ;

: settle { place -- }
   -1 -> probe  settled place tint-at
   " " say  place worth-at +n  "  is where it belongs." +say  1000 hold-for ;

\ Put the bars that are less than the pivot on its left, and give the place where it ends up.
: partition { low high \ pivot split -- split }
   low high choose-pivot -> pivot  low -> split
   high low ?do
      i pivot below? if  split i exchange  1 ++> split  then
   loop
   -1 -> probe  " The pivot goes after the small ones." say  900 hold-for  split high exchange
   resting low high tint-all  split settle  split ;

: quicksort { low high -- }
   low high > ?exit
   low high enter
   low high = if  low settle  else
      low high partition { split }
      low split 1- quicksort
      split 1+ high quicksort
   then
   return ;

\ The lesson

: empty { list -- }  ['] dispose each: list  clear: list ;

: set-up ( -- )
   1280 720 set-port-size  true set-smooth  sansFont tfont  paper back-color
   bars empty  calls empty  0 -> active  0 -> deepest  -1 -> probe  0 -> comparisons  0 -> swaps
   #bars 0 do  i 1+ heap> Bar  add: bars  loop  shuffle: bars
   #bars 0 do  i lane-x 0 standAt: [ i at: bars ]  loop ;

: lesson ( seed -- )
   rand-seed set-up
   " Split the bars around one of them, then sort each side in the same way." say  2500 hold-for
   0 #bars 1- quicksort
   " Sorted, in " say  size: calls +n  "  calls." +say  3000 hold-for ;

: demo ( -- )  62 lesson ;  \ This order splits evenly.
