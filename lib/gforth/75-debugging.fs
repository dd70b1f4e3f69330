\ Assertions and tracers.

create assert-level  1 ,  \ The variable that holds the highest level of assertion to be compiled.

in-helpers
: ?assert ( flag -- )  0= if  -2 s" the assertion has failed" (throw)  then ;
: assertion ( level -- )  assert-level @ > if postpone ( then ;
: .trace ( addr len -- )  cr type .s cr ;
in-gforth

: assert0( ( -- )  0 assertion ; immediate  \ Begin an assertion that is always wanted.
: assert1( ( -- )  1 assertion ; immediate  \ Begin an ordinary assertion.
: assert2( ( -- )  2 assertion ; immediate  \ Begin an assertion that is compiled if assert-level is at least 2.
: assert3( ( -- )  3 assertion ; immediate  \ Begin an assertion that is compiled if assert-level is at least 3.
synonym assert( assert1(
: ) ( flag -- )  ['] ?assert perform, ; immediate  \ End an assertion, which throws if the flag is zero.

stderr value debug-fid  \ The file that ~~ prints to.
: ~~ ( -- )  \ Print the place in the source, and the stack, to debug-fid.
  [: sourcefilename type ." :" sourceline# 0 dec.r ." : " ;] $tmp  state @ if slit, then
  [: ['] .trace debug-fid outfile-execute ;] perform, ; immediate
: ?warning ( i*x flag xt -- j*x )  \ Unless the flag is zero, run xt with what it prints going to stderr as a warning.
  swap 0<> warnings @ and if  [: ." warning: " execute cr ;] stderr outfile-execute  else drop then ;
: warning" ( flag "text<quote>" -- )  \ Unless the flag is zero, print the text to stderr as a warning.
  ]] [: ." ;] ?warning [[ ; immediate compile-only
: !!fixme!! ( -- )  -21 s" the program has reached a part that is not written yet" (throw) ;  \ Throw, to mark what is missing.
