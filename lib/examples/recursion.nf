\ Counts upwards by recursion, then again with a "Yes" for each call, to show that every call comes first.
\
\ After a program by Jim McGregor and Alan Watt, in Richard Weston's tutorial on BBC BASIC.

\ In NEON a word calls itself by its own name.
: count-up { n -- }
   n 0> if  n 1- count-up  n 10 .r cr  then ;

0 value calls

: yes ( -- )  1 ++> calls  ." Yes " calls 0 .r cr ;

: count-up-aloud { n -- }
   yes
   n 0> if  n 1- count-up-aloud  n 10 .r cr  then ;

: demo ( -- )
   s" A small number" 0 100 6 ask-number  cr count-up
   0 -> calls
   s" Another, with the calls shown" 0 100 5 ask-number  cr count-up-aloud ;
