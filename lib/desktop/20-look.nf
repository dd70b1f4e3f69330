\ How windows and their parts look. These words only draw, and keep nothing.
in-neon

 0 constant docWind      \ The kind of window that has a title bar and a grow box. Add 8 for a zoom box.
 1 constant dlgWind      \ The kind of window that has a thick double frame.
 2 constant plainWind    \ The kind of window that has a thin frame alone.
 3 constant shadowWind   \ The kind of window that has a thin frame and a shadow.
 4 constant fixedWind    \ The kind of window that has a title bar and no grow box. Add 8 for a zoom box.
16 constant rndWind      \ The kind of window that has round corners and a black title bar.

in-private

 8 constant zoom-bit
19 constant title-height
15 constant strip  \ A scroll bar's thickness, less the line that it shares with the frame.

: system-font ( -- )  0 tfont  0 tsize  boldFace tface ;
: system-width ( addr len -- pixels )  0 -rot  begin  dup while  +x/string  rot 8 + -rot  repeat  2drop ;
: baseline ( top bottom -- y )  + 2/ 4 + ;

: plate  { l t r b -- }  l t r b erase-rect  l t r b frame-rect ;
: dim    ( l t r b -- )  gray pen-pat  patBic pen-mode  paint-rect  pen-normal ;
: ghost  ( l t r b -- )  gray pen-pat  patXor pen-mode  frame-rect  pen-normal ;  \ Twice leaves no trace.
: across { l r y -- }  l y r y 1+ paint-rect ;

: with-shadow { l t r b depth -- rgn }
   l t r b rect-rgn  l 2+ t 2+  r depth +  b depth +  rect-rgn rgn+ ;

: shadowed { l t r b depth -- }  l t r b depth with-shadow  dup paint-rgn dispose-rgn  l t r b plate ;

: check-mark { x y -- }  2 1 pen-size  x y 5 + move-to  2 3 line-by  6 -8 line-by  pen-normal ;

: command-mark { x y -- }
   4 0 do  i 1 and 5 * x +  i 2/ 5 * y +  4 4 sized frame-oval  loop  x 3+ y 3+ 3 3 sized frame-rect ;

\ The parts of a window, each from the rectangle of its content.

: titled? ( kind -- flag )  dlgWind fixedWind within 0= ;
: outer      { l t r b -- l t r b }  l 1-  t title-height -  r 1+  b 1+ ;
: title-bar  { l t r b -- l t r b }  l 1-  t title-height -  r 1+  t ;
: close-box  { l t r b -- l t r b }  l 8 +   t 15 -  11 11 sized ;
: zoom-box   { l t r b -- l t r b }  r 19 -  t 15 -  11 11 sized ;
: grow-box   { l t r b -- l t r b }  r strip -  b strip -  r 1+  b 1+ ;

: silhouette ( l t r b kind -- rgn )
   case
      dlgWind    of  -8 shrunk rect-rgn  endof
      plainWind  of  -1 shrunk rect-rgn  endof
      shadowWind of  -1 shrunk 2 with-shadow  endof
      rndWind    of  outer 16 16 round-rect-rgn  endof
      >r  outer 1 with-shadow  r>
   endcase ;

: draw-border { l t r b kind -- }
   l t r b kind silhouette  dup paint-rgn dispose-rgn
   kind case
      dlgWind of  l t r b -7 shrunk erase-rect  l t r b -5 shrunk paint-rect  l t r b -3 shrunk erase-rect  endof
      rndWind of  endof
      l t r b erase-rect
   endcase ;

: stripes { l t r b -- }  t 16 + t 4 + do  l 2+ r 2- i across  2 +loop ;
: draw-box { l t r b -- }  l t r b -1 shrunk erase-rect  l t r b frame-rect ;
: draw-zoom-box { l t r b -- }  l t r b draw-box  l t 7 7 sized frame-rect ;

: draw-title { addr len l t r b -- }  \ It is cut short of the boxes.
   r l - 60 - 8 / 0 max { room }
   begin  addr len system-width room 8 * > while  addr len x\string- -> len drop  repeat
   len 0exit  addr len system-width 2/ { half }  l r + 2/ { x }
   x half - 6 -  t 1+  x half + 6 +  b 1-  erase-rect  addr len x t 14 + draw-center ;

: draw-grow-box { l t r b -- }  l 5 + t 5 + 9 9 sized frame-rect  l 3+ t 3+ 7 7 sized plate ;
