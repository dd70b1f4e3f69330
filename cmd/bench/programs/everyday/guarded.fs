\ Errors that are caught, locals with addresses, and closures.
: risky ( n -- n )  dup 7 and 0= if 99 throw then ;
: caught ( n -- n )  ['] risky catch if drop 0 then ;
: tried { n -- n }  try  n risky  iferror  drop 0  then endtry ;
: bumped { w^ n -- n }  1 n +!  n @ ;
: apply ( n xt -- n )  execute ;
: added ( n m -- n )  [n:l + ;] apply ;
: main ( -- )  0  2000000 0 do  i caught +  i tried +  i bumped +  i added  loop  . cr ;
