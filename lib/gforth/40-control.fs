\ Loops, conditions and exceptions.

synonym i' r'@
: delta-i ( -- n )  ]] i' i - [[ ; immediate compile-only  \ The innermost loop's limit, less its index.
: ?leave ( flag -- )  ]] if leave then [[ ; immediate compile-only  \ Leave the counted loop unless the flag is zero.
\ Begin a loop that counts down to -loop, and is skipped unless start is greater than limit.
: -do ( limit start -- )  ]] tuck min swap ?do [[ ; immediate compile-only
\ Begin a loop that counts down to -loop, and is skipped unless start is greater than limit, unsigned.
: u-do ( limit start -- )  ]] tuck umin swap ?do [[ ; immediate compile-only
\ Subtract u from the index, and go round again unless it reaches or passes the limit.
: -loop ( u -- )  ]] dup i i' - u>= if drop leave then  negate +loop [[ ; immediate compile-only
\ Begin a loop that counts down to +loop, and is skipped if start is less than limit.
: -[do ( limit start -- )  ]] do  i i' < ?leave [[ ; immediate compile-only
\ Begin a loop that counts down to +loop, and is skipped if start is less than limit, unsigned.
: u-[do ( limit start -- )  ]] do  i i' u< ?leave [[ ; immediate compile-only

: array>mem ( count size -- len size )  tuck * swap ;  \ Turn an array's count into its length, for mem+do and mem-do.
\ Begin a loop, ended by loop, whose index is the address of each element of a range.
: mem+do ( addr len size -- )  (stride)  ]] bounds u+do [[ ; immediate compile-only
\ Begin a loop, ended by loop, whose index is the address of each element of a range, the last first.
: mem-do ( addr len size -- )  ]] tuck - swap negate [[ (stride)  ]] over + u-[do [[ ; immediate compile-only

: ?dup-if ( x -- x | )  ]] ?dup if [[ ; immediate compile-only  \ An if that keeps x unless it is zero.
: ?dup-0=-if ( x -- x | )  ]] ?dup 0= if [[ ; immediate compile-only  \ An if that is taken for zero, and keeps any other x.
: ?of ( flag -- )  postpone if ; immediate compile-only  \ In a case, run the part up to endof or contof unless the flag is zero.
: but ( -- )  1 cs-roll ; immediate compile-only  \ Exchange the top two items of the control-flow stack.
: yet ( -- )  0 cs-pick ; immediate compile-only  \ Copy the top item of the control-flow stack.
1 constant cs-item-size  \ How many cells of the stack stand for an item of the control-flow stack.
: execute-exit ( i*x xt -- j*x )  ]] execute exit [[ ; immediate compile-only  \ Run xt, and return from the word.
: unreachable ( -- ) ; immediate compile-only  \ Say that this place is never reached, which changes nothing here.
: assume-live ( -- ) ; immediate compile-only  \ Say which locals a begin sees, which changes nothing here.
: once ( -- )  \ An if that is taken only the first time that it is reached.
  align here  true ,  ]] false literal !@ if [[ ; immediate compile-only

\ Exceptions. The part after try is run by catch, and what follows it is ordinary code.

\ End the part that try guards, and begin that which runs after a throw, up to then.
: iferror ( -- n | )  true (end-try)  ]] ?dup if [[ ; immediate compile-only
\ An iferror that needs no endtry.
: endtry-iferror ( -- n | )  false (end-try)  ]] ?dup if [[ ; immediate compile-only
\ End the part that try guards, and go on whether or not it throws.
: restore ( -- n | )  true (end-try)  ]] ?dup drop [[ ; immediate compile-only
: nothrow ( -- ) ;  \ Let the next throw have a backtrace of its own, as each has here.
synonym fast-throw throw
synonym catch-nobt catch
