\ Mops's small words. Those that parse are in package classes.

: nuntil ( x -- )  postpone 0=  postpone until ; immediate compile-only  \ Go back to begin unless x is zero.
: range], ( low high -- )  keys, ;  \ End a range of keys that shares its part of a case[ with the next.
synonym :a :  \ Begin a word that will be the action of a menu, a control or a window, as : does.
synonym ;a ;  \ End what :a began.

0 constant nilP  \ What points to no object.
: objPtr ( "newname" -- )  nilP value ;  \ Define a value for an object's address. Messages to it are late-bound.
: class_is ( "class" -- )  nilP postpone is-a drop ;  \ Name the class of an objPtr, which does not need to know it.
: set_to_class ( xt "class" -- )  drop class_is ;  \ The same as class_is, for an objPtr that is older than its class.
: >obj ( xt -- object )  execute ;  \ The object whose name has this token.

in-private
String alert-text
: (alert") { code icon addr len -- }
  code 0exit  addr len put: alert-text  "  (code " add: alert-text
  base @ decimal  code n>string add: alert-text  base !  ')' +: alert-text  -2 get: alert-text (throw) ;
in-mops

: alert" ( code n "text<quote>" -- )  \ Unless the code is zero, abort with the text and the code. Mops chose an icon by n.
  postpone "  state @ if  postpone (alert")  else  (alert")  then ; immediate

\ On the 68000's stack a 16-bit item took half a cell. Here it is a cell whose high half is -32768, which call knows.

in-private
: >signed ( x -- n )  $FFFF and  $8000 xor $8000 - ;
: item? ( x -- flag )  16 arshift >signed  -32768 = ;
in-mops

: pack ( x y -- point )  >signed 16 lshift  swap $FFFF and  or ;  \ Two 16-bit numbers in one cell, with y in the high half.
: unpack ( point -- x y )  dup >signed  swap 16 arshift >signed ;  \ The two numbers that pack put in a cell.
: makeint ( n -- item )  -32768 pack ;  \ Make a number a 16-bit argument for call.
: tbool ( flag -- item )  0<> $100 and makeint ;  \ Make a flag a Pascal Boolean for call.
: i->l ( item -- n )  >signed ;  \ The signed number in a 16-bit result of call.
: word0 ( -- item | item -- u )  \ Push a 16-bit zero: room for a result of call, or on top of one, its high half.
  depth if  dup item? if  $FFFF and exit  then  then  0 makeint ;
