\ Invaders, a game with sprites, a score and sound: the arrow keys steer, Space fires and q quits.
\
\ Holding the mouse or a finger down steers and fires too. Until someone does either, the game plays itself.

1280 constant wide     720 constant high     60 value rate  \ frames a second

3 Array hues   $FF6FA5 $FFC857 $5CE1B6 put: hues

: box ( x y w h -- l t r b )  2over rot + -rot + swap ;
: spread ( n -- -n..n )  dup 2* 1+ random  swap - ;

\ The pictures are drawn once, off screen. load-png would do as well.

: draw-sky ( -- )
   high 0 do  8 i 30 / +  10 i 60 / +  30 i 16 / +  rgb fore-color  0 i wide 1 box paint-rect  loop
   whiteColor fore-color
   160 0 do  70 random 20 + set-opacity  wide random high random  3 random 2 + dup  box paint-oval  loop
   100 set-opacity  $2B2466 fore-color  -400 690 1680 900 paint-oval ;

: draw-ship ( -- )
   $FF8A3D fore-color  24 40 40 60 paint-oval
   $4C8DFF fore-color  32 12  62 50  32 42  2 50  4 >poly  dup paint-poly  kill-poly
   $E8F1FF fore-color  22 0 42 50 paint-oval
   $1B2A52 fore-color  27 14 37 30 paint-oval ;

: draw-alien { hue pose -- }
   hue fore-color  4 4 pen-size
   4 0 do  i 12 * 12 + 28 move-to  i 1 and pose = if 4 else -4 then  14 line-by  loop
   6 2 58 58 270 180 paint-arc  4 24 60 34 10 10 paint-round-rect
   2 0 do
      whiteColor fore-color  i 18 * 16 +  12 14 14 box paint-oval
      $1B1440 fore-color     i 18 * 18 + pose 4 * +  17 6 6 box paint-oval
   loop ;

: draw-aliens ( -- )  \ A sheet of tiles, with a row for each hue and a column for each pose.
   3 0 do  2 0 do  i -64 * j -48 * set-origin  j at: hues i draw-alien  loop loop ;

: draw-bolt ( -- )  $9BF6FF fore-color  0 0 6 26 6 6 paint-round-rect ;
: draw-bomb ( -- )  $FF5D5D fore-color  40 set-opacity  0 0 20 20 paint-oval  100 set-opacity  4 4 16 16 paint-oval ;

: artwork { w h xt -- pic }  w h new-pic  dup open-pic  true set-smooth  xt execute  close-pic  init-port ;

wide high ' draw-sky    artwork constant sky-pic
   64  60 ' draw-ship   artwork constant ship-pic
  128 144 ' draw-aliens artwork constant alien-pic
    6  26 ' draw-bolt   artwork constant bolt-pic
   20  20 ' draw-bomb   artwork constant bomb-pic

: draw-life ( -- )  ship-pic 0 0 64 60  port-rect copy-bits ;
   32  30 ' draw-life   artwork constant life-pic

\ The cast

Sprite ship     Rect field     0 0 wide high put: field
Vector aliens   Vector bolts   Vector bombs   Vector sparks

0 value score   0 value lives   0 value wave
0 value clock   \ in frames
0 value march   \ how far the aliens go in a frame
0 value reload  \ the clock at which the ship can fire again
0 value human?   0 value quit?

: retire { actor cast -- }  actor indexof: cast if  remove: cast  actor dispose  then ;
: dismiss { cast -- }  ['] dispose each: cast  clear: cast ;

:class Spark <super Object
   Float x  Float y  Float dx  Float dy
   Var hue  Var life

   :m classinit: ( x y hue -- )
      put: hue  s>f put: y  s>f put: x  20 random 20 + put: life
      628 random s>f 100e f/ fsincos  50 random 5 + s>f 10e f/  fdup frot f* put: dx  f* put: dy ;m

   :m step: ( -- )
      get: dx +: x  get: dy +: y  0.12e +: dy  1 -: life
      get: life nif  self sparks retire  then ;m

   :m draw: ( -- )
      get: hue fore-color  get: life 5 * 100 min set-opacity
      get: x f>s  get: y f>s  6 6 box paint-oval  100 set-opacity ;m
;class

: burst { sprite hue -- }  20 0 do  center: sprite hue heap> Spark  add: sparks  loop ;

:class Alien <super Sprite
   Var rank  \ 0 at the top

   :m classinit: { x y row -- }  row put: rank  alien-pic 64 48 sheet: self  x y moveTo: self ;m
   :m step:      ( -- )  march 0 offset: self  get: rank 2*  clock 20 / 1 and +  tile: self ;m
   :m turning?:  ( -- flag )  march 0< if  getTopX: self 40 <  else  getBotX: self wide 40 - >  then ;m

   :m die: ( -- )
      3 get: rank - 10 * ++> score  330 get: rank 55 * - 70 tone
      self get: rank at: hues burst  self aliens retire ;m
;class

:class Bolt <super Sprite
   :m classinit: ( x y -- )  bolt-pic show: self  centerAt: self  1320 30 tone ;m
   :m victim: ( -- alien | 0 )  0 [: dup overlaps?: self if nip else drop then ;] each: aliens ;m

   :m step: ( -- )
      0 -14 offset: self  victim: self { alien }
      alien if  die: alien  then
      alien  field overlaps?: self 0=  or if  self bolts retire  then ;m
;class

: lose-ship ( -- )  ship $9BC4FF burst  ship $FF8A3D burst  82 400 tone  lives 1- 0 max -> lives ;

:class Bomb <super Sprite
   :m classinit: ( x y -- )  bomb-pic show: self  centerAt: self ;m

   :m step: ( -- )
      0 wave 4 + offset: self  ship overlaps?: self { hit }
      hit if  lose-ship  then
      hit  field overlaps?: self 0=  or if  self bombs retire  then ;m
;class

\ The rules

: new-wave ( -- )
   1 ++> wave  wave 1+ -> march  aliens dismiss  bombs dismiss
   3 0 do  9 0 do  i 96 * 200 +  j 72 * 110 +  j heap> Alien  add: aliens  loop loop
   stop-tones  " c5 e g c6 -" 90 queue-tune ;

: new-game ( -- )
   0 -> score  3 -> lives  0 -> wave  0 -> reload  bolts dismiss  new-wave
   ship-pic show: ship  wide 2/ high 70 - centerAt: ship ;

: advance ( -- )
   false [: turning?: [ ] or ;] each: aliens
   if  march negate -> march  [: 0 24 rot offset: [ ] ;] each: aliens  then
   [: getBotY: [ ] getTopY: ship > if  0 -> lives  then ;] each: aliens
   50 random nif  center: [ size: aliens random at: aliens ] heap> Bomb  add: bombs  then ;

: ship-x ( -- x )  center: ship drop ;
: steer { x -- }  x 50 max wide 50 - min  ship-x -  -9 max 9 min  0 offset: ship ;
: fire ( -- )  clock reload < ?exit  clock 18 + -> reload  ship-x getTopY: ship heap> Bolt  add: bolts ;

: autopilot ( -- )  \ It aims at where the last alien will be when the bolt gets there.
   center: [ last: aliens ] { x y }  x  getTopY: ship y - march 14 */ +  steer  fire ;

: control ( -- )
   k-left key-down?  k-right key-down?  bl key-down?  get-mouse nip { left right trigger x pressed }
   left right or trigger or pressed or  human? 0= and if  true -> human?  new-game  then
   human? nif  autopilot exit  then
   pressed if  x  else  ship-x  left 9 * +  right 9 * -  then  steer
   trigger pressed or if fire then ;

: music ( -- )  tones-left 200 < if  " a2 . a . c3 . a2 . | g . g . e . g ." 140 queue-tune  then ;

: step-all { cast -- }  [: step: [ ] ;] each: cast ;
: draw-all { cast -- }  [: draw: [ ] ;] each: cast ;

: step ( -- )
   1 ++> clock  size: aliens nif new-wave then
   control  advance  music
   aliens step-all  bolts step-all  bombs step-all  sparks step-all ;

\ The screen

: draw-status ( -- )
   whiteColor fore-color  32 tsize  monoFont tfont  boldFace tface  score n>string 40 56 draw-left
   lives 0 ?do  life-pic  wide 72 - i 44 * -  28 draw-pic  loop
   $A9B4E8 fore-color  28 tsize  sansFont tfont  0 tface
   human? if  " Wave " wide 2/ 52 draw-right  wave n>string draw-string
   else  " ← → to steer, Space to fire, q to quit" wide 2/ 40 draw-center
      " Or hold a finger down: the ship follows it, and fires" wide 2/ 76 draw-center
   then ;

: draw-scene ( -- )
   sky-pic 0 0 draw-pic  draw-status
   aliens draw-all  bolts draw-all  bombs draw-all  lives if draw: ship then  sparks draw-all ;

\ With nobody watching, it plays for ten seconds.
: over? ( -- flag )  'q' key-down? quit? or -> quit?  watched? 0= clock rate 10 * >= and  quit? or ;

: game-over ( -- )
   stop-tones  " e4 - d - c - a3 - - -" 160 queue-tune
   rate 3 * 0 do
      sparks step-all  draw-scene
      whiteColor fore-color  96 tsize  boldFace tface  i 3 * 100 min set-opacity
      " Game over" wide 2/ high 2/ 80 + draw-center
      36 tsize  0 tface  " A new game starts in " wide 2/ 170 + high 2/ 140 + draw-right  3 i rate / - n>string draw-string
      100 set-opacity  rate wait-frame  over? if leave then
   loop  new-game ;

: play ( -- )  step  draw-scene  rate wait-frame  lives nif game-over then ;

: set-up ( -- )
   wide high set-port-size  true set-smooth
   0 -> clock  false -> human?  false -> quit?  sparks dismiss  new-game ;

: demo ( -- )  set-up  begin  play  over? until  stop-tones ;
