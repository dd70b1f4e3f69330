\ Tests of the form  T{ code -> results }T , which compare both stacks and print the line of each that fails.

variable verbose  \ Does testing print its line?
variable #errors  \ How many tests have failed.
variable error-xt  \ What a failure runs, on its message.

: testing ( "text" -- )  verbose @ if  source type cr  then  postpone \ ;  \ A comment that verbose shows.
: error ( addr len -- )  error-xt perform ;  \ Report a failure.

variable start-depth   variable actual-depth   create actual-results   #256 cells allot   variable xcursor
variable start-fdepth  variable actual-fdepth  create actual-fresults  #256 floats allot  variable fcursor

: empty-stack ( i*x -- j*x )  \ Put both stacks back to the depths that the test began with.
  begin  depth start-depth @ < while  0  repeat    begin  depth start-depth @ > while  drop  repeat
  begin  fdepth start-fdepth @ < while  0 s>f  repeat  begin  fdepth start-fdepth @ > while  fdrop  repeat ;
: error1 ( addr len -- )  type source type cr  1 #errors +!  empty-stack ;  \ Print a failure's message and line.
' error1 error-xt !

\ Floats are compared bit for bit, or after set-near within either tolerance.

fvariable rel-near  fvariable abs-near  #1 s>f #1000000 s>f fdup f* f/ rel-near f!
true value exact?
: set-exact ( -- )  true to exact? ;
: set-near ( -- )  false to exact? ;
true constant has-floating
true constant has-floating-stack
: fexactly= ( -- flag ) ( F: r1 r2 -- )  #0 s>f f~ ;
: fabs= ( -- flag ) ( F: r1 r2 -- )  abs-near f@ f~ ;
: frel= ( -- flag ) ( F: r1 r2 -- )  rel-near f@ fnegate f~ ;
: fnearly= ( -- flag ) ( F: r1 r2 -- )  fover fover fexactly=  fover fover frel= or  fabs= or ;
: fconf= ( -- flag ) ( F: r1 r2 -- )  exact? if fexactly= else fnearly= then ;

: t{ ( -- )  depth start-depth !  fdepth start-fdepth !  xcursor off  fcursor off ;  \ Begin a test.
: -> ( i*x -- )  \ Put the code's results aside.
  depth actual-depth !  fdepth actual-fdepth !
  depth start-depth @ - #256 >  fdepth start-fdepth @ - #256 > or abort" a test may have at most 256 results"
  depth start-depth @ - 0 +do  actual-results i cells + !  loop
  fdepth start-fdepth @ - 0 +do  actual-fresults i floats + f!  loop ;

: }t ( i*x -- )  \ End a test, comparing what is on the stacks with the results.
  depth actual-depth @ <> if  s" WRONG NUMBER OF RESULTS: " error exit  then
  depth start-depth @ - 0 +do
    actual-results i cells + @  tuck <> if
      >r  s" INCORRECT RESULT " error  r> ." Actual result[" i 0 .r ." ]=" . cr  unloop exit
    then  drop
  loop
  fdepth actual-fdepth @ <> if  s" WRONG NUMBER OF FP RESULTS: " error exit  then
  fdepth start-fdepth @ - 0 +do
    actual-fresults i floats + f@ fconf= 0= if  s" INCORRECT FP RESULT: " error leave  then
  loop ;

\ A closer such as RX}T names the results' types, for systems that keep floats on the stack. Here each is }T.
:noname ( -- )
  5 1 do  1 i lshift 0 do
    <#  s" }t" holds  j 0 do  j i rshift 1 and if 'r' else 'x' then hold  loop  0 0 #> nextname  ['] }t alias
  loop loop ; execute
