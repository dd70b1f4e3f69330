\ Takeuchi's function: calls with several arguments.
: tak { x y z -- n }  y x < if  x 1- y z recurse  y 1- z x recurse  z 1- x y recurse  recurse  else z then ;
: main ( -- )  32 22 12 tak . cr ;
