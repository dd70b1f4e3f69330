\ A drawing program in the manner of MacDraw, with a palette, several documents, undo and files.
\
\ A drawing is a window with an Ordered-Col of shapes. A shape knows how to draw itself, and nothing about its neighbours.
\ Without a mouse: T, L, R, B and O add a shape, Tab selects the next, a digit fills it, and the arrows move or with
\ Shift stretch it.

720 constant page-width   540 constant page-height   2000 constant most-shapes

: clamp ( n low high -- n' )  rot min max ;
: on-page { x y -- x' y' }  x 0 page-width clamp  y 0 page-height clamp ;

\ A drawing is stored as lines of text: a heading, and then for each shape, from the back, its kind, two corners and a
\ pattern. The clipboard and undo use the same text.

: heading ( -- addr len )  " neonforth drawing 1" ;

String written
: write-word ( addr len -- )  add: written ;
: write-number ( n -- )  bl +: written  base @ swap decimal n>string write-word  base ! ;
: end-line ( -- )  10 +: written ;

\ Shapes

Rect scratch   Rect a-rect   RndRect a-round-rect   Oval an-oval

:class Shape <super Object  \ What all shapes share. A subclass gives kind: and figure:, or its own draw: and hit?:.
   Point start  Point finish
   Var   pattern
   Bool  selected

   :m corners: ( -- x y x' y' )  get: start  get: finish ;m
   :m fit:     ( x y x' y' -- )  put: finish  put: start ;m
   :m offset:  ( dx dy -- )  2dup offset: start  offset: finish ;m
   :m pattern: ( n -- )  put: pattern ;m
   :m select:  ( flag -- )  put: selected ;m
   :m selected?: ( -- flag )  get: selected ;m

   :m box: ( -- l t r b )  corners: self { x y x' y' }  x x' min  y y' min  x x' max  y y' max ;m
   :m reach: ( -- rect )  box: self put: scratch  -4 -4 inset: scratch  scratch ;m  \ All that it and its handles touch.

   :m outline: ( -- figure )  figure: [ self ] { figure }  box: self put: figure  figure ;m
   :m draw: ( -- )  outline: self { figure }  get: pattern syspat fill: figure  draw: figure ;m
   :m hit?: ( x y -- flag )  outline: self { figure }  -2 -2 inset: figure  contains: figure ;m

   \ Each corner has a handle. Bit 0 of its number says which x it has, and bit 1 which y.
   :m handle: { n -- x y }
      n 1 and if getX: finish else getX: start then  n 2 and if getY: finish else getY: start then ;m
   :m handle?: ( n -- flag )  drop true ;m

   :m pull: { x y n -- }
      corners: self { x0 y0 x1 y1 }
      n 1 and if  x -> x1  else  x -> x0  then  n 2 and if  y -> y1  else  y -> y0  then  x0 y0 x1 y1 fit: [ self ] ;m

   :m drawHandles: ( -- )
      4 0 do  i handle?: [ self ] if
         i handle: self { x y }  x 3- y 3- x 3+ y 3+ erase-rect  x 2- y 2- x 2+ y 2+ paint-rect
      then  loop ;m

   :m handleAt: { x y -- n true | false }
      4 0 do  3 i - { n }
         n handle: self  y - abs swap x - abs max 6 <  n handle?: [ self ] and if  n true unloop exit  then
      loop  false ;m

   :m record: ( -- )
      kind: [ self ] write-word  corners: self 2swap swap write-number write-number  swap write-number write-number
      get: pattern write-number ;m
;class

:class Box <super Shape
   :m kind: ( -- addr len )  " rect" ;m
   :m figure: ( -- rect )  a-rect ;m
;class

:class RoundBox <super Shape
   :m kind: ( -- addr len )  " round" ;m
   :m figure: ( -- rect )  a-round-rect ;m
;class

:class Ellipse <super Shape
   :m kind: ( -- addr len )  " oval" ;m
   :m figure: ( -- rect )  an-oval ;m
;class

:class Segment <super Shape
   :m kind: ( -- addr len )  " line" ;m
   :m handle?: ( n -- flag )  3 mod 0= ;m
   :m draw: ( -- )  get: start move-to  get: finish line-to ;m

   :m hit?: { x y -- flag }  \ The cross product is the distance from the line, times its length.
      corners: self { x0 y0 x1 y1 }
      x1 x0 - y y0 - *  y1 y0 - x x0 - * - abs  x1 x0 - abs y1 y0 - abs max 4 * <= ;m
;class

:class Lettering <super Shape  \ Its height sets the size of the letters, and they set its width.
   String words

   :m kind: ( -- addr len )  " text" ;m
   :m letters: ( -- size )  getY: finish getY: start - 3 * 4 /  9 72 clamp ;m

   :m fit: { x y x' y' -- }
      x y x'  y' y 12 + y 96 + clamp 9999 min  fit: super
      letters: self tsize  get: words string-width x + 9999 min putX: finish  0 tsize ;m

   :m caption: ( addr len -- )  put: words  corners: self fit: self ;m
   :m draw: ( -- )  letters: self tsize  get: words getX: start getY: start letters: self + draw-left  0 tsize ;m
   :m hit?: ( x y -- flag )  box: self pt-in-rect ;m
   :m record: ( -- )  record: super  bl +: written  get: words write-word ;m
;class

\ The tools are numbered from the top of the palette. Tool 0 is the arrow.
0 constant arrow   1 constant text-tool   6 constant tools

: new-shape ( tool -- shape )
   case  1 of heap> Lettering endof  2 of heap> Segment endof  3 of heap> Box endof  4 of heap> RoundBox endof
      heap> Ellipse swap
   endcase ;

: tool-named { addr len -- tool | 0 }
   tools 1 do  i new-shape  { shape }  kind: shape addr len str=  shape dispose  if  i unloop exit  then  loop  0 ;

:class Shapes <super Ordered-Col  \ It owns them.
   :m release: ( -- )  ['] dispose each: self  clear: self ;m
   :m moveTo: { other -- }  size: self 0 ?do  i at: self add: other  loop  clear: self ;m
;class

\ Reading. The text is only ever taken apart, so no file can run anything.

most-shapes Shapes arrivals
0 value line#
String problem

: cut { addr len char -- rest rlen first flen }  addr len char scan  dup 0<> 1 and /string  addr  len addr len char scan nip - ;
: token ( addr len -- rest rlen word wlen )  bl skip  bl cut ;

: trouble ( addr len -- )
   " line " put: problem  line# n>string add: problem  "  of the drawing: " add: problem  add: problem
   release: arrivals  get: problem abort-with ;

: number { addr len low high -- addr' len' n }
   addr len token { digits count }
   count 0> digits c@ '-' = and { minus? }  digits count minus? 1 and /string -> count -> digits
   count 1 6 within nif  " a number is missing, or too long" trouble  then
   0  count 0 do  digits i + c@ '0' -  dup 10 u< nif  " that is not a number" trouble  then  swap 10 * +  loop
   minus? if negate then  dup low high 1+ within nif  " a number is out of range" trouble  then ;

: coordinate ( addr len -- addr' len' n )  -9999 9999 number ;

: read-shape ( addr len -- )
   size: arrivals most-shapes = if  " there are too many shapes" trouble  then
   token tool-named  dup nif  " that is no kind of shape" trouble  then
   new-shape { shape }  shape add: arrivals
   coordinate { x }  coordinate { y }  coordinate { x' }  coordinate { y' }  x y x' y' fit: shape
   0 37 number pattern: shape
   shape is-a Lettering if  caption: shape  else  -trailing nip if  " there is more than a shape takes" trouble  then  then ;

: drawing? ( addr len -- flag )  10 cut 2nip -trailing heading str= ;

: read-shapes ( addr len -- )  \ Fill arrivals.
   release: arrivals  1 -> line#
   2dup drawing? nif  s\" it should be \"neonforth drawing 1\"" trouble  then  10 cut 2drop
   begin  dup while  1 ++> line#  10 cut  2dup -trailing nip if  read-shape  else  2drop  then  repeat  2drop ;

\ The palette, which every drawing shares

arrow value tool
19 value paint
create swatches  19 c, 0 c, 22 c, 3 c, 1 c, 20 c, 24 c, 25 c, 27 c, 11 c, 34 c, 16 c,
12 constant #swatches

: tool-cell   { n -- l t r b }  -1  n 24 * 1-  36  n 24 * 24 + ;
: swatch-cell { n -- l t r b }  n 1 and 18 * 1-  n 2/ 18 * 143 +  over 19 +  over 19 + ;
: swatch ( n -- pattern )  swatches + c@ ;

: draw-tool { n -- }
   n 24 * { y }  n tool-cell frame-rect
   n case
      0 of  13 y 4 +  13 y 18 +  16 y 15 +  19 y 21 +  22 y 20 +  19 y 14 +  24 y 14 +  7 >poly  dup paint-poly kill-poly  endof
      1 of  boldFace tface  " T" 18 y 16 + draw-center  0 tface  endof
      2 of  9 y 17 + move-to  26 y 5 + line-to  endof
      3 of  7 y 5 + 28 y 18 + frame-rect  endof
      4 of  7 y 5 + 28 y 18 + 10 10 frame-round-rect  endof
      5 of  7 y 5 + 28 y 18 + frame-oval  endof
   endcase
   n tool = if  0 y 35 y 23 + invert-rect  then ;

: draw-swatch { n -- }
   n swatch-cell put: scratch  n swatch syspat fill: scratch  draw: scratch
   n swatch paint = if  1 1 inset: scratch  white pen-pat  draw: scratch  pen-normal  1 1 inset: scratch  draw: scratch  then ;

: draw-palette ( -- )
   35 0 36 page-height paint-rect  tools 0 do  i draw-tool  loop  #swatches 0 do  i draw-swatch  loop ;

\ The document

Vector drawings
: show-palettes ( -- )  [: showPalette: [ ] ;] each: drawings ;
: choose-tool ( n -- )  -> tool  show-palettes ;

100 constant most-undos
Rect area   Rect band

:class Drawing <super Document
   most-shapes Shapes shapes
   Sarray   undos  Sarray redos
   View     layout  View palette  View paper
   Scroller pane
   Bool     banding

   :m shapes: ( -- list )  shapes ;m
   :m showPalette: ( -- )  update: palette ;m
   :m touch: ( shape -- )  get: [ reach: [ ] ] updateRect: paper ;m

   \ The selection

   :m eachSelected: { xt -- }  size: shapes 0 ?do  i at: shapes  selected?: [ dup ] if  xt execute  else  drop  then  loop ;m
   :m count: ( -- n )  0 [: drop 1+ ;] eachSelected: self ;m
   :m measure: ( -- )  0 0 0 0 put: area  [: reach: [ ] union: area ;] eachSelected: self ;m
   :m showSelection: ( -- )  measure: self  get: area updateRect: paper ;m
   :m deselect:  ( -- )  showSelection: self  [: false swap select: [ ] ;] each: shapes ;m
   :m selectAll: ( -- )  [: true swap select: [ ] ;] each: shapes  showSelection: self ;m
   :m choose: { shape -- }  deselect: self  true select: shape  shape touch: self ;m

   :m shapeAt: { x y -- shape | 0 }
      size: shapes 0 ?do
         size: shapes 1- i - at: shapes { shape }
         x y contains: [ reach: shape ] if  x y hit?: shape if  shape unloop exit  then  then
      loop  0 ;m

   :m selectNext: ( -- )
      size: shapes 0exit  -1  size: shapes 0 do  selected?: [ i at: shapes ] if  drop i  then  loop
      1+ size: shapes mod  at: shapes choose: self ;m

   \ Text

   :m begin: ( -- )  heading put: written  end-line ;m
   :m writeText: ( -- addr len )  begin: self  [: record: [ ] end-line ;] each: shapes  get: written ;m
   :m restore: ( addr len -- )  read-shapes  release: shapes  shapes moveTo: arrivals  update: paper ;m
   :m readText: ( addr len -- )  restore: self  clear: undos  clear: redos ;m

   \ Undo. Each change begins with remember:.

   :m remember: ( -- )
      writeText: self add: undos  size: undos most-undos > if  0 remove: undos  then  clear: redos  changed: self ;m

   :m travel: { from to -- }
      size: from 0exit  writeText: self add: to  last: from restore: self  size: from 1- remove: from  changed: self ;m

   :m undo: ( -- )  undos redos travel: self ;m
   :m redo: ( -- )  redos undos travel: self ;m
   :m undo?: ( -- flag )  size: undos 0<> ;m
   :m redo?: ( -- flag )  size: redos 0<> ;m

   \ Changes

   :m room: ( n -- )  size: shapes + most-shapes > abort" a drawing holds at most 2000 shapes" ;m
   :m changing?: ( -- flag )  count: self 0<> dup if  remember: self  showSelection: self  then ;m

   :m shift: { dx dy -- dx' dy' }  \ Move the selection, as far as the page lets it.
      showSelection: self  4 4 inset: area  get: area { l t r b }
      dx  l negate 0 min  page-width r - 0 max clamp  dy  t negate 0 min  page-height b - 0 max clamp
      [: >r 2dup r> offset: [ ] ;] eachSelected: self  showSelection: self ;m

   :m extract: ( -- )  \ Move the selected shapes to arrivals.
      release: arrivals  0 { kept }
      size: shapes 0 ?do  i at: shapes  selected?: [ dup ] if  add: arrivals  else  kept to: shapes  1 ++> kept  then  loop
      size: shapes kept ?do  size: shapes 1- remove: shapes  loop ;m

   :m delete:  ( -- )  changing?: self if  extract: self  release: arrivals  then ;m
   :m toFront: ( -- )  changing?: self if  extract: self  shapes moveTo: arrivals  then ;m
   :m toBack:  ( -- )  changing?: self if  extract: self  arrivals moveTo: shapes  shapes moveTo: arrivals  then ;m

   :m fill: ( pattern -- )
      -> paint  show-palettes  changing?: self if  [: paint swap pattern: [ ] ;] eachSelected: self  then ;m

   :m nudge: { dx dy -- }
      changing?: self 0exit
      shift-key? nif  dx dy shift: self 2drop exit  then
      dx dy [: { dx dy shape }  3 handle: shape  swap dx + swap dy + on-page 3 pull: shape  dx dy ;] eachSelected: self
      2drop  showSelection: self ;m

   :m selection: ( -- addr len )  begin: self  [: record: [ ] end-line ;] eachSelected: self  get: written ;m

   :m insert: ( addr len -- )
      read-shapes  size: arrivals room: self  remember: self  deselect: self
      [: true swap select: [ ] ;] each: arrivals  shapes moveTo: arrivals  10 10 shift: self 2drop ;m

   :m copy:  ( -- )  count: self if  selection: self put-scrap  then ;m
   :m paste: ( -- )  get-scrap  2dup drawing? if  insert: self  else  2drop 4 beep  then ;m
   :m duplicate: ( -- )  count: self if  selection: self insert: self  then ;m

   :m create: { kind x y x' y' -- shape }
      1 room: self  remember: self  kind new-shape { shape }
      x y x' y' fit: shape  paint pattern: shape  shape add: shapes  shape choose: self  shape ;m

   :m letter: { x y -- }
      " Text:" 0 0 ask-text 0exit  dup nif  2drop exit  then
      text-tool x y x y 24 + create: self  caption: [ ]  showSelection: self ;m

   :m stamp: { kind -- }  \ Add a shape near the corner of what shows.
      where: pane  40 + swap 40 + swap on-page { x y }
      kind text-tool = if  x y letter: self  else  kind x y  x 80 + y 50 + on-page create: self drop  then ;m

   \ The mouse

   :m stretch: { n shape -- }
      begin  track-mouse >r  shape touch: self  on-page n pull: shape  shape touch: self  r> 0= until ;m

   :m moved?: { x y -- flag }  \ Wait to see whether a press is a drag.
      begin  track-mouse >r  y - abs swap x - abs + 2 >  dup r> 0= or  nwhile  drop  repeat ;m

   :m carry: { x y -- }
      x y moved?: self 0exit  remember: self
      true { down? }
      begin
         mouse-at y - swap x - swap shift: self  ++> y  ++> x
      down? while  track-mouse -> down?  2drop  repeat ;m

   :m lasso: { x y -- }
      0 0 0 0 put: band  set: banding
      begin
         track-mouse { x' y' down? }  get: band updateRect: paper
         x x' min  y y' min  x x' max  y y' max put: band  get: band updateRect: paper
      down? 0= until  clear: banding
      [: { shape }  band overlaps?: [ reach: shape ] if  true select: shape  then ;] each: shapes  showSelection: self ;m

   :m grab: { x y -- flag }  \ Stretch a selected shape, if one has a handle there.
      size: shapes 0 ?do
         i at: shapes { shape }
         selected?: shape if  x y handleAt: shape if
            x y moved?: self if  remember: self  shape touch: self  dup mouse-at on-page rot pull: shape  shape stretch: self  else  drop  then
            true unloop exit
         then then
      loop  false ;m

   :m point: { x y -- }
      x y grab: self ?exit  x y shapeAt: self { shape }
      shape nif  shift-key? nif  deselect: self  then  x y lasso: self exit  then
      shift-key? if  selected?: shape 0= select: shape  shape touch: self exit  then
      selected?: shape nif  shape choose: self  then  x y carry: self ;m

   :m sketch: { x y -- }
      x y moved?: self if  3  tool x y mouse-at on-page create: self  stretch: self  then ;m

   :m clickPaper: ( -- )
      mouse-at  tool arrow = if  point: self exit  then
      tool text-tool = if  letter: self  else  sketch: self  then  arrow choose-tool ;m

   :m clickPalette: ( -- )
      tools 0 do  mouse-at i tool-cell pt-in-rect if  i choose-tool unloop exit  then  loop
      #swatches 0 do  mouse-at i swatch-cell pt-in-rect if  i swatch fill: self unloop exit  then  loop ;m

   \ What the event loop sends

   :m drawPaper: ( -- )  \ Only the shapes that reach into the stale part are drawn.
      clip-bounds put: area
      [: { shape }  area overlaps?: [ reach: shape ] if  draw: shape  then ;] each: shapes
      [: { shape }  area overlaps?: [ reach: shape ] if  drawHandles: shape  then ;] eachSelected: self
      gray pen-pat  get: banding if  draw: band  then  -1 -1 page-width page-height frame-rect  pen-normal ;m

   :m key: { char -- }
      char case
         8 of  delete: self  endof   k-delete of  delete: self  endof   9 of  selectNext: self  endof
         27 of  deselect: self  endof
         k-left of  -4 0 nudge: self  endof   k-right of  4 0 nudge: self  endof
         k-up   of  0 -4 nudge: self  endof   k-down  of  0 4 nudge: self  endof
         '0' '9' rangeof  char '0' - swatch fill: self  endof
         char 128 < if  " TLRBO" char toupper scan nip ?dup if  tools swap - stamp: self  then  then
      endcase ;m

   :m start: { addr len -- }  \ Each new window lies a little lower than the last.
      parLeft parTop myLeft parBottom setJust: palette  0 0 36 0 setBounds: palette
      sibRight parTop parRight parBottom setJust: pane
      0 0 page-width page-height setBounds: paper
      palette addView: layout  pane addView: layout  paper addView: pane
      ['] draw-palette setDraw: palette  [: clickPalette: self ;] setClick: palette
      [: drawPaper: self ;] setDraw: paper  [: clickPaper: self ;] setClick: paper
      8 46 450 300 put: tempRect  size: drawings 3 mod 18 * dup offset: tempRect  self add: drawings
      160 120 0 0 true setGrow: self  tempRect addr len docWind 8 + true true layout new: self ;m

   :m release: ( -- )  self indexof: drawings if  remove: drawings  then  release: shapes  release: super ;m
   :m close: ( -- )  close: super  alive: self nif  self dispose  then ;m
;class

\ The application

: editing? ( -- flag )  frontWindow is-a Drawing ;

: new-drawing ( -- )  " Untitled" start: [ heap> Drawing ] ;

: open-drawing ( -- )
   ask-open 0exit  heap> Drawing { drawing }
   drawing [: load: [ ] ;] catch ?dup if  drawing dispose  throw  then  getName: drawing start: drawing ;

0 Menu filing   0 Menu editing   0 Menu arranging

: adjust-menus ( -- )
   5 2 do  editing? i setEnabled: filing  loop
   editing? nif  disable: editing  disable: arranging exit  then  enable: editing  enable: arranging
   undo?: [ frontWindow ] 0 setEnabled: editing  redo?: [ frontWindow ] 1 setEnabled: editing
   count: [ frontWindow ] { any? }
   any? 3 setEnabled: editing  any? 4 setEnabled: editing  any? 6 setEnabled: editing  any? 7 setEnabled: editing
   any? 0 setEnabled: arranging  any? 1 setEnabled: arranging ;

: make-menus ( -- )
   " File" new: filing
      " New"      ['] new-drawing add: filing
      " Open…/O"  ['] open-drawing add: filing
      " Close"    [: close: [ frontWindow ] ;] add: filing
      " Save/S"   [: save: [ frontWindow ] ;] add: filing
      " Save As…" [: saveAs: [ frontWindow ] ;] add: filing
      separateLine: filing
      " Quit"     ['] quit-application add: filing
   " Edit" new: editing
      " Undo/Z"   [: undo: [ frontWindow ] ;] add: editing
      " Redo/Y"   [: redo: [ frontWindow ] ;] add: editing
      separateLine: editing
      " Cut/X"    [: copy: [ frontWindow ]  delete: [ frontWindow ] ;] add: editing
      " Copy/C"   [: copy: [ frontWindow ] ;] add: editing
      " Paste/V"  [: paste: [ frontWindow ] ;] add: editing
      " Clear"    [: delete: [ frontWindow ] ;] add: editing
      " Duplicate/D"  [: duplicate: [ frontWindow ] ;] add: editing
      " Select All/A" [: selectAll: [ frontWindow ] ;] add: editing
   " Arrange" new: arranging
      " Bring to Front/F" [: toFront: [ frontWindow ] ;] add: arranging
      " Send to Back/B"   [: toBack: [ frontWindow ] ;] add: arranging
   ['] adjust-menus setAdjust: filing  filing editing arranging 3 init: menuBar ;

String sample
: line, ( addr len -- )  add: sample  10 +: sample ;

: draw-sample ( -- )
   clear: sample  heading line,
   " rect 0 196 720 250 22" line,      " oval 316 14 366 64 20" line,      " rect 150 68 170 110 11" line,
   " rect 60 112 196 204 19" line,     " round 48 88 208 124 34" line,     " rect 84 148 112 204 3" line,
   " rect 134 136 176 168 24" line,    " rect 276 140 290 206 1" line,     " oval 242 84 324 156 16" line,
   " line 30 58 200 58 19" line,       " text 30 24 30 56 19 NEON 1985" line,
   get: sample readText: [ frontWindow ] ;

: demo ( -- )  make-menus  new-drawing  draw-sample  eventloop ;
