\ Words for programs that talk with their user.

in-neon

\ Put the port's text cursor, and the pen, at the start of the first line.
: home ( -- )  port-rect 2drop  font-info 2drop drop +  gotoxy ;

\ Old programs use these two, which have nothing to act on here.

: +curs ( -- ) ;  \ Do nothing: it showed NEON's blinking cursor, and the port has none.
: -curs ( -- ) ;  \ Do nothing: it hid NEON's blinking cursor, and the port has none.

in-private

: answer ( -- addr len )  pad dup 80 accept  bl skip -trailing ;

: answer-within? { addr len low high -- n flag }
   addr len s>number? { d: n valid }
   n d>s  valid  n low s>d d>= and  n high s>d d<= and ;

in-neon

\ Put a question until the answer lies from low to high. An empty answer, or the end of the input, gives the usual one.
: ask-number { addr len low high usual -- n }
   begin
      addr len type  ."  (" low . ." to " high 0 .r ." , or Return for " usual 0 .r ." ): "
      answer  dup 0= if  2drop usual exit  then
      low high answer-within? 0=
   while
      drop  ." That is not a number from " low . ." to " high 0 .r ." ." cr
   repeat ;
