\ The Towers of Hanoi in the terminal, with coloured and numbered discs, slow enough to follow.
\
\ After the program that Richard Russell wrote for the BBC Micro, as Richard Weston slowed it down.

 13 constant most-discs
 20 constant bottom-row
400 value    delay      \ milliseconds between calls
  0 value    calls
  0 value    hurrying?

\ A terminal takes its colours from escape sequences.
: style ( n -- )  27 emit  ." ["  0 .r  ." m" ;
: plain ( -- )    0 style ;
: dyed  ( disc -- )  1- 6 mod 41 + style  30 style ;

: breadth ( disc -- columns )  2* 1+ ;
: .disc { disc -- }  disc dyed  disc disc 1+ .r  disc spaces  plain ;

:class Pile <super Ordered-Col  \ The discs in one of the three places, each known by its number.
   Var middle

   :m classinit: ( column -- )  put: middle ;m
   :m aim:  { disc -- }  get: middle disc -  bottom-row size: self -  at-xy ;m
   :m drop: { disc -- }  disc aim: self  disc .disc  disc add: self ;m

   :m lift: { \ disc -- disc }
      last: self -> disc  size: self 1- remove: self
      disc aim: self  disc breadth spaces  disc ;m
;class

13 most-discs Pile pile1
39 most-discs Pile pile2
65 most-discs Pile pile3

\ The end of the input counts as q, since nobody is there to wait for.
: quit-key? ( char -- flag )  dup 0<  swap toupper [char] Q =  or ;
: heed ( char -- )  dup bl = if  drop key  then  quit-key? -> hurrying? ;

: breathe ( -- )
   hurrying? if exit then
   key? 0= if  calls 8 * 200 + 2000 min  50 tone  delay ms  then
   key? if  key heed  then ;

: count-call ( -- )  1 ++> calls  1 22 at-xy  ." calls: " calls .  breathe ;

: hanoi { n from via onto -- }
   n 0= if exit then
   count-call
   n 1- from onto via hanoi
   lift: from  drop: onto
   n 1- via from onto hanoi ;

: set-up { n -- }
   page  clear: pile1  clear: pile2  clear: pile3  0 -> calls
   n 0 do  n i - drop: pile1  loop
   0 1 at-xy  ." Press Space to start, to halt and to go on."
   0 3 at-xy  ." Press q to finish quickly." ;

: play { n -- }
   n set-up  key quit-key? -> hurrying?
   n pile1 pile3 pile2 hanoi ;

: again? ( -- flag )
   0 23 at-xy  ." Press Space to go again, or any other key to stop."  key bl =  cr ;

: demo ( -- )
   begin  page  s" Number of discs" 1 most-discs 4 ask-number play  again? 0= until ;
