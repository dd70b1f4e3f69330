\ QuickDraw's routines by their own names, for syscall and call. The latter learns from each stack comment how wide
\ the arguments were: see classes/toolbox.go. A name that begins with ^ is the address of something to fill in.
in-private

: >color ( color -- rgb )  \ The eight colours of the first QuickDraw had small numbers.
  case[ 33 ]=> blackColor  [ 30 ]=> whiteColor  [ 205 ]=> redColor  [ 341 ]=> greenColor  [ 409 ]=> blueColor
      [ 273 ]=> cyanColor  [ 137 ]=> magentaColor  [ 69 ]=> yellowColor  default=> ]case ;
: part@ ( addr -- byte )  w@ 8 rshift ;
: rgb@ { addr -- rgb }  addr 6 (record) part@  addr 2+ part@  addr 4+ part@  rgb ;
: >pen-mode ( n -- mode )  dup 8 u< if  patCopy +  then ;  \ QuickDraw took a text mode for its pen's too.

\ A region's handle, or a polygon's, is a Var that holds ours, since a routine may put another in its place.
: >handle ( shape -- handle )  heap> Var  tuck put: Var ;
: >shape ( handle | shape -- shape )  dup is-a Var if  get: Var  then ;
: rgn! { region handle -- }  get: handle dispose-rgn  region put: handle ;
0 value open-polygon

Rect workbench
Rect other-rect
: >workbench ( box -- )  >edges put: workbench ;
: >both ( box1 box2 -- other )  >edges put: other-rect  >workbench  other-rect ;
: workbench> { box -- }  get: workbench box edges! ;
: same-points? { x1 y1 x2 y2 -- flag }  x1 x2 =  y1 y2 = and ;

create one-char  1 allot align
: char>string ( char -- addr len )  one-char tuck c!  1 ;
2variable first-tick
: ticks-since ( -- n )  first-tick 2@ d0= if  utime first-tick 2!  then  utime first-tick 2@ d-  60 1000000 m*/ d>s ;
: chance ( n -- r )  random ;
in-mops

\ The pen

: MoveTo ( x y -- )  move-to ;  \ Move the pen without drawing.
: Move ( dx dy -- )  move-by ;  \ Move the pen by a distance. It hides the standard move once syscall has declared it.
: LineTo ( x y -- )  line-to ;  \ Draw a line from the pen to a point.
: Line ( dx dy -- )  line-by ;  \ Draw a line from the pen over a distance.
: GetPen ( ^point -- )  get-pen rot xy! ;  \ Store the pen's position.
: PenSize ( w h -- )  pen-size ;  \ Choose the size of the pen.
: PenMode ( mode -- )  >pen-mode pen-mode ;  \ Choose how the pen's pattern meets the picture.
: PenPat ( pat -- )  >pat pen-pat ;  \ Choose the pen's pattern.
: PenNormal ( -- )  pen-normal ;  \ Make the pen one black pixel, in the mode patCopy.
: HidePen ( -- )  hide-pen ;  \ Turn all drawing off until a matching ShowPen.
: ShowPen ( -- )  show-pen ;  \ Undo one HidePen.
: GetPenState { ^state -- }  \ Store the pen's position, size, mode and pattern in a record of 18 bytes.
  ^state 18 (record) drop  get-pen-state  ^state 10 + pattern!  ^state 8+ w!  ^state rect! ;
: SetPenState { addr -- }  \ Give the pen what GetPenState stored.
  addr 18 (record) rect@  addr 8+ sw@ >pen-mode  addr 10 + pattern@  set-pen-state ;

\ The port

: BackPat ( pat -- )  >pat back-pat ;  \ Choose the pattern that erasing draws.
: ForeColor ( color -- )  >color fore-color ;  \ Choose the foreground colour, such as konst redColor.
: BackColor ( color -- )  >color back-color ;  \ Choose the background colour, such as konst whiteColor.
: RGBForeColor ( addr -- )  rgb@ fore-color ;  \ Choose the foreground colour by a record of three 16-bit parts.
: RGBBackColor ( addr -- )  rgb@ back-color ;  \ Choose the background colour by a record of three 16-bit parts.
: SetOrigin ( x y -- )  set-origin ;  \ Give the port's top-left corner these coordinates.
: ClipRect ( rect -- )  >edges clip-rect ;  \ Confine drawing to a rectangle.
: SetClip ( rgn -- )  >shape set-clip ;  \ Confine drawing to a copy of a region.
: GetClip ( rgn -- )  get-clip swap rgn! ;  \ Make a region a copy of the clip.
: GetPixel ( x y -- flag )  get-pixel ;  \ True if a pixel is black.

\ Shapes

: FrameRect ( rect -- )  >edges frame-rect ;  \ Outline a rectangle with the pen.
: PaintRect ( rect -- )  >edges paint-rect ;  \ Cover a rectangle with the pen's pattern.
: EraseRect ( rect -- )  >edges erase-rect ;  \ Cover a rectangle with the background.
: InvertRect ( rect -- )  >edges invert-rect ;  \ Flip every pixel of a rectangle.
: FillRect { rect pat -- }  rect >edges  pat >pat fill-rect ;  \ Cover a rectangle with a pattern.

: FrameOval ( rect -- )  >edges frame-oval ;  \ Outline the oval that fits a rectangle with the pen.
: PaintOval ( rect -- )  >edges paint-oval ;  \ Cover the oval that fits a rectangle with the pen's pattern.
: EraseOval ( rect -- )  >edges erase-oval ;  \ Cover the oval that fits a rectangle with the background.
: InvertOval ( rect -- )  >edges invert-oval ;  \ Flip every pixel of the oval that fits a rectangle.
: FillOval { rect pat -- }  rect >edges  pat >pat fill-oval ;  \ Cover the oval that fits a rectangle with a pattern.

: FrameRoundRect { rect w h -- }  rect >edges w h frame-round-rect ;  \ Outline a rectangle with round corners with the pen.
: PaintRoundRect { rect w h -- }  rect >edges w h paint-round-rect ;  \ Cover a rectangle with round corners with the pen's pattern.
: EraseRoundRect { rect w h -- }  rect >edges w h erase-round-rect ;  \ Cover a rectangle with round corners with the background.
: InvertRoundRect { rect w h -- }  rect >edges w h invert-round-rect ;  \ Flip every pixel of a rectangle with round corners.
: FillRoundRect { rect w h pat -- }  rect >edges w h  pat >pat fill-round-rect ;  \ Cover a rectangle with round corners with a pattern.

: FrameArc { rect start sweep -- }  rect >edges start sweep frame-arc ;  \ Outline part of an oval with the pen.
: PaintArc { rect start sweep -- }  rect >edges start sweep paint-arc ;  \ Cover part of an oval with the pen's pattern.
: EraseArc { rect start sweep -- }  rect >edges start sweep erase-arc ;  \ Cover part of an oval with the background.
: InvertArc { rect start sweep -- }  rect >edges start sweep invert-arc ;  \ Flip every pixel of part of an oval.
: FillArc { rect start sweep pat -- }  rect >edges start sweep  pat >pat fill-arc ;  \ Cover part of an oval with a pattern.

: FramePoly ( poly -- )  >shape frame-poly ;  \ Outline a polygon with the pen.
: PaintPoly ( poly -- )  >shape paint-poly ;  \ Cover a polygon with the pen's pattern.
: ErasePoly ( poly -- )  >shape erase-poly ;  \ Cover a polygon with the background.
: InvertPoly ( poly -- )  >shape invert-poly ;  \ Flip every pixel of a polygon.
: FillPoly { poly pat -- }  poly >shape  pat >pat fill-poly ;  \ Cover a polygon with a pattern.

: FrameRgn ( rgn -- )  >shape frame-rgn ;  \ Outline a region with the pen.
: PaintRgn ( rgn -- )  >shape paint-rgn ;  \ Cover a region with the pen's pattern.
: EraseRgn ( rgn -- )  >shape erase-rgn ;  \ Cover a region with the background.
: InvertRgn ( rgn -- )  >shape invert-rgn ;  \ Flip every pixel of a region.
: FillRgn { rgn pat -- }  rgn >shape  pat >pat fill-rgn ;  \ Cover a region with a pattern.

\ Points and rectangles

: SetPt ( ^point x y -- )  rot xy! ;  \ Store a point.
: AddPt { point ^point -- }  point unpack ^point >xy  rot + -rot + swap  ^point xy! ;  \ Add a packed point to a stored one.
: SubPt { point ^point -- }  ^point >xy point unpack  rot swap - -rot - swap  ^point xy! ;  \ Subtract a packed point from a stored one.
: EqualPt ( point1 point2 -- flag )  unpack rot unpack same-points? ;  \ True if two packed points are the same.
: SetRect ( ^rect l t r b -- )  4 roll edges! ;  \ Store a rectangle.
: Pt2Rect { point1 point2 ^rect -- }  \ Store the rectangle that has two packed points as corners.
  point1 unpack point2 unpack  2over 2over least  2rot 2rot greatest  ^rect edges! ;
: OffsetRect { ^rect dx dy -- }  ^rect >workbench  dx dy offset: workbench  ^rect workbench> ;  \ Move a rectangle.
: InsetRect { ^rect dx dy -- }  ^rect >workbench  dx dy inset: workbench  ^rect workbench> ;  \ Move every edge of a rectangle inwards.
: SectRect { rect1 rect2 ^rect -- flag }  \ Store what two rectangles share. True unless that is nothing.
  rect1 rect2 >both sect: workbench  ^rect workbench>  empty?: workbench 0= ;
: UnionRect { rect1 rect2 ^rect -- }  rect1 rect2 >both union: workbench  ^rect workbench> ;  \ Store the smallest rectangle that holds two.
: PtInRect { point rect -- flag }  point unpack  rect >edges pt-in-rect ;  \ True if a packed point lies in a rectangle.
: EmptyRect ( rect -- flag )  >workbench  empty?: workbench ;  \ True if a rectangle has no pixel.
: EqualRect ( rect1 rect2 -- flag )  \ True if two rectangles have the same edges.
  >both drop  getTop: workbench getTop: other-rect same-points?  getBot: workbench getBot: other-rect same-points?  and ;

\ Polygons and regions

: OpenPoly ( -- poly )  open-poly  0 >handle dup -> open-polygon ;  \ A new polygon, which records the lines up to ClosePoly.
: ClosePoly ( -- )  close-poly put: open-polygon ;  \ End what OpenPoly began.
: OffsetPoly { poly dx dy -- }  poly >shape dx dy offset-poly ;  \ Move a polygon.
: KillPoly { poly -- }  get: poly kill-poly  poly dispose ;  \ Dispose of a polygon that OpenPoly gave.
: NewRgn ( -- rgn )  0 0 0 0 rect-rgn >handle ;  \ A new region, which is empty.
: DisposeRgn { rgn -- }  get: rgn dispose-rgn  rgn dispose ;  \ Dispose of a region that NewRgn gave.
: OpenRgn ( -- )  open-rgn ;  \ Record the framed shapes and loops of lines up to CloseRgn.
: CloseRgn ( rgn -- )  close-rgn swap rgn! ;  \ Make a region what was recorded since OpenRgn.
: RectRgn { rgn rect -- }  rect >edges rect-rgn  rgn rgn! ;  \ Make a region a rectangle.
: SetRectRgn { rgn l t r b -- }  l t r b rect-rgn  rgn rgn! ;  \ Make a region the rectangle with these edges.
: CopyRgn { rgn1 rgn2 -- }  rgn1 >shape copy-rgn  rgn2 rgn! ;  \ Make the second region a copy of the first.
: OffsetRgn { rgn dx dy -- }  rgn >shape dx dy offset-rgn ;  \ Move a region.
: InsetRgn { rgn dx dy -- }  rgn >shape dx dy inset-rgn ;  \ Shrink a region on every side.
: SectRgn { rgn1 rgn2 rgn3 -- }  rgn1 >shape rgn2 >shape sect-rgn  rgn3 rgn! ;  \ Make the third region what the others share.
: UnionRgn { rgn1 rgn2 rgn3 -- }  rgn1 >shape rgn2 >shape union-rgn  rgn3 rgn! ;  \ Make the third region all that the others have.
: DiffRgn { rgn1 rgn2 rgn3 -- }  rgn1 >shape rgn2 >shape diff-rgn  rgn3 rgn! ;  \ Make the third region the first without the second.
: XorRgn { rgn1 rgn2 rgn3 -- }  rgn1 >shape rgn2 >shape xor-rgn  rgn3 rgn! ;  \ Make the third region what just one of the others has.
: PtInRgn { point rgn -- flag }  point unpack  rgn >shape pt-in-rgn ;  \ True if a packed point lies in a region.
: EmptyRgn ( rgn -- flag )  >shape empty-rgn ;  \ True if a region has no pixel.
: EqualRgn ( rgn1 rgn2 -- flag )  >shape swap >shape equal-rgn ;  \ True if two regions have the same pixels.

\ Text. A str is a counted string, as str255 gives.

: TextFont ( font -- )  tfont ;  \ Choose the font.
: TextFace ( face -- )  tface ;  \ Choose the face, a sum of konst bold and the like.
: TextMode ( mode -- )  tmode ;  \ Choose how text meets the picture.
: TextSize ( size -- )  tsize ;  \ Choose the size of text.
: DrawChar ( char -- )  char>string draw-string ;  \ Draw a character at the pen.
: DrawString ( str -- )  count draw-string ;  \ Draw a counted string at the pen.
: DrawText ( addr first count -- )  >r + r> draw-string ;  \ Draw so many bytes of a text, from an offset, at the pen.
: CharWidth ( char -- n )  char>string string-width ;  \ How far DrawChar would move the pen.
: StringWidth ( str -- n )  count string-width ;  \ How far DrawString would move the pen.
: TextWidth ( addr first count -- n )  >r + r> string-width ;  \ How far DrawText would move the pen.
: GetFontInfo { ^info -- }  \ Store the ascent, the descent, the width and the leading, in 16 bits each.
  ^info 8 (record) drop  font-info  0 6 do  ^info i + w!  -2 +loop ;

\ The mouse, the clock and chance

: GetMouse ( ^point -- )  get-mouse drop rot xy! ;  \ Store where the mouse is.
: Button ( -- flag )  down?: theMouse ;  \ True if the mouse's button is down.
: StillDown ( -- flag )  down?: theMouse ;  \ True if the mouse's button is down.
: TickCount ( -- ticks )  ticks-since ;  \ The sixtieths of a second since it was first asked.
: Delay { ticks ^ticks -- }  \ Wait so many sixtieths of a second, and store what TickCount then gives in 32 bits.
  ticks-since drop  ticks 1000 60 */ ms  ticks-since dup 16 rshift  ^ticks 4 (record) 2+ w!  ^ticks w! ;
: SysBeep ( duration -- )  beep ;  \ Beep for so many sixtieths of a second.
: Random ( -- n )  65535 chance 32767 - ;  \ A number from -32767 to 32767. It hides NEON's random once syscall has declared it.
