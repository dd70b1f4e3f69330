\ The longest Collatz sequence: a loop of arithmetic and one branch.
: next-term ( n1 -- n2 )  dup 1 and if  3 * 1+  else 2/ then ;
: terms ( n -- count )  0 swap  begin  dup 1 > while  next-term  swap 1+ swap  repeat drop ;
: main ( -- )  0  500000 1 do  i terms max  loop  . cr ;
