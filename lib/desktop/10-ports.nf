\ The desktop is loaded as a whole, when a program first names a part of it. Its files read from the bottom up:
\ ports, events, the look, layers, windows, views, controls, text, menus, the event loop, dialogs, documents.
\ A selector in parentheses is the library's own business.
\
\ This file has rectangles on the stack, regions that clean up after themselves, and the port that is drawn in.
in-private

: clamp   ( n low high -- n' )  rot min max ;
: sized   { x y w h -- l t r b }  x y  x w +  y h + ;
: shifted { l t r b dx dy -- l t r b }  l dx +  t dy +  r dx +  b dy + ;
: shrunk  { l t r b n -- l t r b }  l n +  t n +  r n -  b n - ;
: overlap { l t r b l' t' r' b' -- l t r b }  l l' max  t t' max  r r' min  b b' min ;
: extent-of { l t r b -- w h }  r l -  b t - ;
: middle  { l t r b -- x y }  l r + 2/  t b + 2/ ;

\ These use up the regions that they are given.
: combine { a b xt -- rgn }  a b xt execute  a dispose-rgn  b dispose-rgn ;
: rgn+ ( rgn1 rgn2 -- rgn3 )  ['] union-rgn combine ;
: rgn- ( rgn1 rgn2 -- rgn3 )  ['] diff-rgn combine ;
: rgn* ( rgn1 rgn2 -- rgn3 )  ['] sect-rgn combine ;
: clip-to    ( rgn -- )  dup set-clip  dispose-rgn ;
: whiten     ( rgn -- )  dup white fill-rgn  dispose-rgn ;
: void?      ( rgn -- flag )  dup empty-rgn  swap dispose-rgn ;
: covers?    ( x y rgn -- flag )  dup >r pt-in-rgn  r> dispose-rgn ;
: no-region  ( -- rgn )  0 0 0 0 rect-rgn ;

:class Area <super Object  \ Owns a region, which is empty at first.
   Var rgn
   :m any?:    ( -- flag )  get: rgn 0<> ;m
   :m copy:    ( -- rgn )   any?: self if  get: rgn copy-rgn  else  no-region  then ;m
   :m take:    ( -- rgn )   any?: self if  get: rgn  clear: rgn  else  no-region  then ;m
   :m release: ( -- )       take: self dispose-rgn ;m
   :m put:     ( rgn -- )   release: self  put: rgn ;m
   :m add:     ( rgn -- )   take: self rgn+  put: rgn ;m
   :m offset:  { dx dy -- } any?: self if  get: rgn dx dy offset-rgn  then ;m
;class

String grievance
: misuse { object addr len -- }
   " this " put: grievance  class: object (name) add: grievance  bl +: grievance  addr len add: grievance
   -4030 get: grievance (throw) ;
: ?open { object -- }  alive: object nif  object " is not open: send new: to it, or to its window, first" misuse  then ;
: no-resources ( object -- )  " cannot come from a resource, as there are none: make it with new:" misuse ;

\ An action is an execution token, or 0 for none.
: act ( i*x action -- j*x )  ?dup if  (retyped) execute  then ;

20 constant bar-height
: screen-rect ( -- l t r b )  0 0 (screen-size) ;
: desk-rect   ( -- l t r b )  0 bar-height (screen-size) ;

0 value current-port
defer open-desktop  ( -- )
defer front-port    ( -- port )

in-neon

:class GrafPort <super Object  \ Something to draw in, with a pen, a text style, an origin and a clip of its own.
   Var state

   :m (bounds): ( -- l t r b )  screen-rect ;m           \ Where it lies on the screen.
   :m (reach):  ( -- rgn )      screen-rect rect-rgn ;m  \ The part of the screen that it may draw on.
   :m (open):   ( -- )  get: state nif  (new-port) put: state  then ;m
   :m (close):  ( -- )  get: state ?dup if  (dispose-port)  clear: state  then ;m

   :m alive: ( -- flag )  get: state 0<> ;m  \ True from new: until it is closed.

   :m (enter): ( -- )
      self ?open  get: state (swap-port) drop  self -> current-port
      (bounds): [ self ]  (reach): [ self ]  dup >r (place-port)  r> dispose-rgn ;m

   :m set: ( -- )  (enter): [ self ] ;m  \ Send all drawing here. The top-left corner is 0 0, and nothing shows outside.
;class

in-private

GrafPort chrome  \ The whole screen, for frames and menus.

\ A port may have been closed, disposed of or forgotten since its address was noted.
: living? { port -- flag }  port is-a GrafPort if  alive: port  else  false  then ;
: resume  { port -- }  port living? if  port  else  front-port  then  (enter): [ ] ;

: inside { xt port -- }  \ Run xt with a port set, and then go back to the one before.
   current-port { before }  (enter): port
   xt catch  dup if (end-diversion) then  before resume  throw ;
