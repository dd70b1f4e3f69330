\ Fields of structures, and words that to can change.

: wfield: ( offset1 "newname" -- offset2 )  waligned /w +field ;  \ Define a field that holds 16 bits.
: lfield: ( offset1 "newname" -- offset2 )  laligned /l +field ;  \ Define a field that holds 32 bits.
: xfield: ( offset1 "newname" -- offset2 )  xaligned /x +field ;  \ Define a field that holds 64 bits.
: extend-structure ( size "newname" -- addr size )  >r begin-structure r> + ;  \ Begin a structure that starts with another's fields.
: addressable: ( -- ) ;  \ Let addr be used on the next value, as it can be on any.

\ A changer ( xt n -- ) does or compiles the change numbered n to the word xt: see set-to.

: n/a ( -- )  -21 s" the word cannot be changed in that way" (throw) ;  \ Stand for a missing way in a to-table:.

in-helpers
: perform, ( xt -- )  state @ if compile, else execute then ;
: literal, ( x -- x | )  state @ if lit, then ;
: change, ( table n -- )  th@  dup ['] n/a = if execute then  perform, ;
: tick? ( "name" -- xt )  >in @  parse-name nip  swap >in !  if ' else ['] n/a then ;
in-gforth

\ Define a table of the words that to, +to, addr, action-of and is run on an address. The line may end early.
: to-table: ( "newname to +to addr action-of is" -- )  create  5 0 do  tick? ,  loop ;
: to-class: ( xt table "newname" -- )  \ Define a changer for set-to; xt turns a word's token into its address.
  create 2,  does>  2@ { n locate table }  literal,  locate perform,  table n change, ;

in-helpers
: sf+! ( addr -- ) ( F: r -- )  dup sf@ f+ sf! ;
to-table: cell-changes  ! +! noop
to-table: char-changes  c! c+! noop
to-table: 16-bit-changes  w! w+! noop
to-table: 32-bit-changes  l! l+! noop
to-table: pair-changes  2! 2+! noop
to-table: float-changes  f! f+! noop
to-table: sfloat-changes  sf! sf+! noop
to-table: string-changes  $! $+! noop
to-table: action-changes  ! n/a noop @ !

\ A field's body has its offset, its table, what turns the field's address into the value's, and what fetches that.
: change-field ( xt n -- )  { n }  >body { field }
  field @ literal,  ['] + perform,  field 2 th@ perform,  field cell+ @ n change, ;
: compile-field ( field -- )  dup @ lit, postpone +  dup 2 th@ compile,  3 th@ compile, ;
: value-field ( offset1 size table locate fetch "name" -- offset2 )  { offset size table locate fetch }
  create  here  offset , table , locate , fetch ,  { field }
  :noname  ]] drop [[ field compile-field  postpone ;  set-does>
  ['] change-field set-to  offset size + ;
: plain-field ( offset1 size table fetch "name" -- offset2 )
  2>r  tuck cell min naligned swap  2r> ['] noop swap value-field ;
in-gforth

: value: ( offset1 "newname" -- offset2 )  cell cell-changes ['] @ plain-field ;  \ Define a field that gives its cell, and that to changes.
: cvalue: ( offset1 "newname" -- offset2 )  1 char-changes ['] c@ plain-field ;  \ A value: of 8 bits, unsigned.
: wvalue: ( offset1 "newname" -- offset2 )  /w 16-bit-changes ['] w@ plain-field ;  \ A value: of 16 bits, unsigned.
: lvalue: ( offset1 "newname" -- offset2 )  /l 32-bit-changes ['] l@ plain-field ;  \ A value: of 32 bits, unsigned.
: scvalue: ( offset1 "newname" -- offset2 )  1 char-changes ['] sc@ plain-field ;  \ A value: of 8 bits, signed.
: swvalue: ( offset1 "newname" -- offset2 )  /w 16-bit-changes ['] sw@ plain-field ;  \ A value: of 16 bits, signed.
: slvalue: ( offset1 "newname" -- offset2 )  /l 32-bit-changes ['] sl@ plain-field ;  \ A value: of 32 bits, signed.
: 2value: ( offset1 "newname" -- offset2 )  2 cells pair-changes ['] 2@ plain-field ;  \ A value: that holds a pair.
: fvalue: ( offset1 "newname" -- offset2 )  float float-changes ['] f@ plain-field ;  \ A value: that holds a float.
synonym dfvalue: fvalue:
: sfvalue: ( offset1 "newname" -- offset2 )  /l sfloat-changes ['] sf@ plain-field ;  \ A value: that holds a 32-bit float.
: $value: ( offset1 "newname" -- offset2 )  cell string-changes ['] $@ plain-field ;  \ A value: that holds a string.
: defer: ( offset1 "newname" -- offset2 )  cell action-changes ['] perform plain-field ;  \ Define a field that runs its action, which is sets.
: value[]: ( offset1 "newname" -- offset2 )  \ A value: that holds a growing array of cells, and takes an index below the address.
  aligned cell cell-changes ['] $[] ['] @ value-field ;
: $value[]: ( offset1 "newname" -- offset2 )  \ A value[]: that holds strings.
  aligned cell string-changes ['] $[] ['] $@ value-field ;
