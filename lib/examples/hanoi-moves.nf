\ Lists the moves that take a tower of discs from one pole to another.
\
\ After a program by S. G. Brewer, in Richard Weston's tutorial on BBC BASIC.

: .move ( from onto -- )  swap 10 .r  ." ....."  0 .r  cr ;

\ The poles are 1, 2 and 3, which add up to 6.
: spare ( from onto -- pole )  + 6 swap - ;

: moves { n from onto -- }
   n 0> if
      n 1-  from  from onto spare  moves
      from onto .move
      n 1-  from onto spare  onto  moves
   then ;

: other-pole { from -- onto }
   begin  s" Finishing pole" 1 3  from 3 mod 1+  ask-number  dup from = while
      drop  ." The discs are on that pole already." cr
   repeat ;

: demo { \ from onto -- }
   s" Starting pole" 1 3 1 ask-number -> from
   from other-pole -> onto
   s" Number of discs" 1 20 3 ask-number  cr  from onto moves ;
