\ NEON's words that have nothing to do with objects. Those that parse are in package classes.
in-neon

\ Arithmetic and memory

: 2+ ( n1 -- n2 )  2 + ;  \ Add 2.
: 2- ( n1 -- n2 )  2 - ;  \ Subtract 2.
: 3+ ( n1 -- n2 )  3 + ;  \ Add 3.
: 3- ( n1 -- n2 )  3 - ;  \ Subtract 3.
: 4+ ( n1 -- n2 )  4 + ;  \ Add 4, the size of a cell of 32 bits.
: 4- ( n1 -- n2 )  4 - ;  \ Subtract 4.
: 4* ( n1 -- n2 )  4 * ;  \ Multiply by 4.
: 4/ ( n1 -- n2 )  2 arshift ;  \ Divide by 4, rounding down as 2/ does.
: 8+ ( n1 -- n2 )  8 + ;  \ Add 8.
: << ( x1 n -- x2 )  lshift ;  \ Shift left by n bits.
: >> ( x1 n -- x2 )  rshift ;  \ Shift right by n bits, filling with zeros.
: a>> ( x1 n -- x2 )  arshift ;  \ Shift right by n bits, keeping the sign.
: not ( x -- flag )  0= ;  \ Is x zero?
: null ( -- ) ;  \ Do nothing.
: w, ( x -- )  here 2 allot w! ;  \ Append 16 bits to data space.
: w+! ( n addr -- )  tuck w@ +  swap w! ;  \ Add n to the 16 bits at addr.
: +base ( addr -- addr ) ;  \ Make an address absolute, which every address is already.
: -base ( addr -- addr ) ;  \ Make an address relative, which changes nothing.

\ Control

: i+ ( n1 -- n2 )  postpone i  postpone + ; immediate compile-only  \ Add the loop index.
: i- ( n1 -- n2 )  postpone i  postpone - ; immediate compile-only  \ Subtract the loop index.
: nif ( x -- )  postpone 0=  postpone if ; immediate compile-only  \ Run what follows, up to else or then, if x is zero.
: nwhile ( x -- )  postpone 0=  postpone while ; immediate compile-only  \ Leave the loop unless x is zero.
: 0exit ( x -- )  postpone 0=  postpone ?exit ; immediate compile-only  \ Return from the word if x is zero.
: <[ ( -- )  postpone [ ; immediate  \ Stop compiling and start interpreting, as [ does.
: ]> ( -- )  ] ;  \ Go back to compiling, as ] does.

: vect ( xt "newname" -- )  \ Define a word that runs xt until -> gives it another.
  { xt }  >in @  defer  >in !  xt postpone is ;

\ Strings for the Toolbox

create buf255  256 allot  \ The buffer that str255 fills.
: >str255 ( addr len c-addr -- c-addr )  dup >r place r> ;  \ Store a string as a counted string.
: str255 ( addr len -- c-addr )  buf255 >str255 ;  \ Copy a string to buf255, as a counted string.

\ Choices. Each form is a case underneath.

in-private
: in-range? ( x low high -- flag )  >r over <=  swap r> <=  and ;
: >key ( x flag -- x key )  0= over xor ;  \ The key equals x if the flag is true.
: of-flag ( -- )  postpone >key  postpone of ;
in-neon

: rangeof ( x low high -- | x )  \ If x is from low to high, drop it and run the part up to endof.
  2 postpone literal  postpone pick  postpone -rot  postpone in-range?  of-flag ; immediate compile-only

\ While select{ is being compiled, the stack says whether it has a default part.

: select{ ( n -- n )  postpone case  false ; immediate compile-only  \ Begin a choice among is{ ... }end parts.
: is{ ( n key -- | n )  postpone of ; immediate compile-only  \ If n equals the key, drop it and run the part up to }end.
: }end ( -- )  postpone endof ; immediate compile-only  \ End an is{ part, going on after }select.
: default{ ( n -- )  \ Begin the part that runs, up to }select, if no key matched.
  postpone dup  postpone of  drop true ; immediate compile-only
: }select ( -- )  if postpone endof then  postpone endcase ; immediate compile-only  \ End a select{.

\ While select[ is being compiled, the stack says what came last: nothing, a part's code, one of its keys, or the default.

in-private
0 constant no-part   1 constant in-part   2 constant in-keys   3 constant in-default
: end-part ( place -- )  in-part = if postpone endof then ;
: keys, { place low high -- in-keys }
  ]  place in-keys <> if  place end-part  postpone false  then
  postpone over  low high postpone 2literal  postpone in-range?  postpone or  in-keys ;
: part, ( place low high -- in-part )  keys, drop  of-flag  in-part ;
in-neon

: select[ ( n -- n )  \ Begin Mops's form of choice: select[ 1 ]=> ... [ 2 ], [ 3 ]=> ... default=> ... ]select.
  postpone case  no-part  postpone [ ; immediate compile-only
: ]=> ( key -- )  dup part, ;  \ End the last key of a part of select[ or case[, and begin its code.
: ], ( key -- )  dup keys, ;  \ End a key that shares its part with the next.
: range]=> ( low high -- )  part, ;  \ End a range of keys, and begin its code.
: default=> ( n -- n )  \ Begin the part that runs, with n still on the stack, if no key matched.
  end-part  in-default ; immediate compile-only
: ]select ( -- )  \ End a select[.
  dup end-part  in-default = if  0 postpone literal  then  postpone endcase ; immediate compile-only
: case[ ( n -- n )  postpone select[ ; immediate compile-only  \ Another name for select[.
: ]case ( -- )  postpone ]select ; immediate compile-only  \ End a case[.
