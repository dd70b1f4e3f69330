\ The Towers of Hanoi, animated: coloured discs on three pegs, with a count of the moves.
\
\    7 main           sets up seven discs on peg 0
\    7 0 1 2 hanoi    moves them to peg 2, by way of peg 1
\
\ A frame ends whenever a program starts to erase. Each move here does all its
\ erasing before any of its drawing, so every frame is a whole position.

30 constant most-discs
 0 value #discs

\ The layout follows from the size of the port and the number of discs.

: lane       ( -- w )  port-size drop 3 / ;
: table-top  ( -- y )  port-size nip 4 5 */ ;
: centred    ( w -- x )  port-size drop swap - 2/ ;
: thickness  ( -- h )  table-top 3 4 */  #discs 1+ /  15 min  2 max ;
: peg-top    ( -- y )  table-top  #discs 1+ thickness * - ;
: radius     ( rank -- r )  lane 2/ 18 -  #discs */  12 + ;

$5A4632 constant wood

\ Small discs are red, and larger ones go round the colour wheel.
: tint  ( degrees -- 0..255 )  cos 100 10000 */  150 + ;
: shade { rank \ hue -- color }
   rank 1-  290 #discs */ -> hue
   hue tint  hue 120 - tint  hue 240 - tint  rgb ;

:class Disc <super RndRect  \ A disc, which knows its size but not where it is kept.
   Var rank  \ 1 is the smallest

   :m classinit: ( rank -- )  put: rank  thickness dup init: self ;m

   :m draw: ( -- )
      get: rank shade fore-color  paint: self
      blackColor fore-color  draw: super ;m

   :m restAt: { x y \ r -- }
      get: rank radius -> r
      x r -  y thickness -  x r +  y  put: self  draw: self ;m
;class

:class Peg <super Object  \ A rod, and the pile of discs that is on it.
   Var axis
   most-discs Ordered-Col pile

   :m height:  ( -- n )  size: pile ;m
   :m surface: ( -- y )  table-top  size: pile thickness * - ;m

   \ Only the part of the rod that shows above the pile is ever drawn.
   :m draw: ( -- )
      wood fore-color
      get: axis 3 -  peg-top  get: axis 3 +  surface: self  paint-rect
      blackColor fore-color ;m

   :m push: { disc -- }
      get: axis  surface: self  restAt: disc
      disc add: pile ;m

   :m pop: { \ disc -- disc }
      last: pile -> disc  size: pile 1- remove: pile
      clear: disc  draw: self  disc ;m

   :m standAt: ( x -- )
      put: axis
      size: pile 0 ?do  i at: pile dispose  loop  clear: pile
      draw: self ;m
;class

:class Scoreboard <super Rect  \ The count of moves, below the table.
   Var moves

   :m moves: ( -- n )  get: moves ;m

   :m draw: ( -- )
      getTop: self 12 + move-to
      s" move " draw-string  get: moves 0 <# #s #> draw-string ;m

   :m reset: ( -- )
      0 0 120 16 put: self  56 centred  table-top 18 +  offset: self
      0 put: moves  draw: self ;m

   :m count: ( -- )  1 +: moves  draw: self ;m
;class

Peg left-peg   Peg middle-peg   Peg right-peg
Scoreboard score

: peg# ( n -- peg )
   case
      0 of  left-peg    endof
      1 of  middle-peg  endof
      2 of  right-peg   endof
      true abort" the pegs are numbered 0, 1 and 2"
   endcase ;

: draw-table ( -- )
   wood fore-color
   4 table-top  port-size drop 4 -  table-top 12 +  8 8 paint-round-rect
   blackColor fore-color ;

: draw-title ( -- )
   18 tsize  boldFace tface  s" Towers of Hanoi"
   2dup string-width centred 44 move-to  draw-string
   0 tsize  0 tface ;

: main ( n -- )  \ Set up n discs on peg 0.
   dup 1 most-discs 1+ within 0= abort" main takes from 1 to 30 discs"
   -> #discs
   init-port cls  draw-title draw-table  reset: score
   3 0 do  i lane *  lane 2/ +  standAt: [ i peg# ]  loop
   #discs 0 do  #discs i - heap> Disc  push: left-peg  loop ;

: carry { from onto -- }
   clear: score  pop: from  push: onto  count: score ;

\ To move a pile, clear the way to its bottom disc, carry that across, and put the rest back on top.
: shift { n from via onto -- }
   n 0= if exit then
   n 1- from onto via shift
   from peg# onto peg# carry
   n 1- via from onto shift ;

: hanoi { n from via onto -- }  \ Move the top n discs from one peg to another, by way of the third.
   #discs 0= abort" there are no discs yet: 7 main sets up seven"
   from via =  via onto = or  from onto = or abort" hanoi takes three different pegs"
   n  height: [ from peg# ] u> abort" the first peg does not hold that many discs"
   n from via onto shift ;

: demo ( -- )  10 main  10 0 1 2 hanoi ;
