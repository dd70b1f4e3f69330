\ Prints how many moves the Towers of Hanoi takes with 1 to 20 discs.
\
\ After a program in Richard Weston's tutorial on BBC BASIC.

\ The discs above the bottom one are moved twice, and it is moved once.
: #moves ( discs -- n )  dup if  1- #moves 2* 1+  then ;

: .heading ( -- )  9 spaces ." n"  5 spaces ." moves"  cr ;
: .row ( discs -- )  dup 10 .r  #moves 10 .r  cr ;

: demo ( -- )  .heading  21 1 do  i .row  loop ;
