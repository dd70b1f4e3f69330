\ The Toolbox's forms of a point and a rectangle, which are those of a Point and a Rect in a record.
\
\   a point  | y | x |     a rectangle  | top | left | bottom | right |     16 bits each
in-private

: point! { x y addr -- }  y addr w!  x addr 2+ w! ;
: rect! { l t r b addr -- }  l t addr point!  r b addr 4+ point! ;

Point point-stand-in
Rect rect-stand-in

   4 2  :noname point@ put: point-stand-in  point-stand-in ;  :noname get: point-stand-in rot point! ;  ' Point packs-as
   8 2  :noname rect@ put: rect-stand-in  rect-stand-in ;  :noname >r get: rect-stand-in r> rect! ;  ' Rect packs-as

\ A Var takes 32 bits there, even where a cell has more.
   cell 4 > [if]
Var var-stand-in
   4 4  :noname long@ put: var-stand-in  var-stand-in ;  :noname get: var-stand-in swap long! ;  ' Var packs-as
   [then]

\ A routine takes the library's own object as well as a packed record.

: >xy { ^point -- x y }  ^point is-a Point if  ^point get: Point  else  ^point 4 (record) point@  then ;
: xy! { x y ^point -- }  ^point is-a Point if  x y ^point put: Point  else  x y ^point 4 (record) point!  then ;
: edges! { l t r b box -- }  l t r b box  box is-a Rect if  put: Rect  else  8 (record) rect!  then ;

\ A pattern is eight bytes, the top row first, unless it is one that syspat or >pattern gave: those lie above any address.

: pattern@ ( addr -- pat )  8 bounds do  i c@  loop  >pattern ;
: pattern! { pat addr -- }  pat pattern>  0 7 do  addr i + c!  -1 +loop ;
: >pat ( pat | addr -- pat )  dup 1 30 lshift u< if  8 (record) pattern@  then ;
