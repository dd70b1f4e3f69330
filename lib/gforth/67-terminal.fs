\ The terminal: its size, its cursor and its colours.

: bell ( -- )  #bell emit ;  \ Ring the terminal's bell.
: backspaces ( n -- )  0 max 0 ?do  #bs emit  loop ;  \ Move the cursor back n columns.
: typewhite ( addr len -- )  \ Print a space for each byte of a string, but a tab for a tab.
  bounds ?do  i c@ #tab = if #tab else bl then emit  loop ;
: form ( -- rows columns )  (terminal) 0= if  24 80  then ;  \ The size of the terminal, or 24 80 if there is none.
: rows ( -- n )  form drop ;  \ How many lines the terminal has.
: cols ( -- n )  form nip ;  \ How many columns the terminal has.
: esc[ ( -- )  .\" \e[" ;  \ Begin a control sequence for the terminal.
: page ( -- )  esc[ ." 2J"  0 0 at-xy ;  \ Clear the terminal.

in-helpers
: .motion ( n back forth -- )  third 0< select >r  ?dup if  esc[ abs 0 dec.r  r@ emit  then  rdrop ;
: .style ( n -- )  (terminal) if  2drop  esc[ 0 dec.r ." m"  else drop then ;
in-gforth

: at-deltaxy ( dx dy -- )  swap 'D' 'C' .motion  'A' 'B' .motion ;  \ Move the terminal's cursor from where it is.
: default-color ( -- )  0 .style ;  \ On a terminal, print in the usual way.
: input-color ( -- )  1 .style ;  \ On a terminal, print in bold.
: error-color ( -- )  31 .style ;  \ On a terminal, print in red.
: success-color ( -- )  32 .style ;  \ On a terminal, print in green.
: warning-color ( -- )  33 .style ;  \ On a terminal, print in yellow.
: info-color ( -- )  36 .style ;  \ On a terminal, print in cyan.
: save-cursor-position ( -- )  .\" \e7" ;  \ Have the terminal note where its cursor is.
: restore-cursor-position ( -- )  .\" \e8" ;  \ Put the terminal's cursor back where it was noted.

\ An attribute is made as in  <a red >fg  blue >bg  bold a>  and takes effect by attr!.

15 constant black    \ A colour for >fg and >bg.
14 constant red      \ A colour for >fg and >bg.
13 constant green    \ A colour for >fg and >bg.
12 constant yellow   \ A colour for >fg and >bg.
11 constant blue     \ A colour for >fg and >bg.
10 constant magenta  \ A colour for >fg and >bg.
 9 constant cyan     \ A colour for >fg and >bg.
 8 constant white    \ A colour for >fg and >bg.
 6 constant defaultcolor  \ The terminal's own colour, for >fg and >bg.
 1 constant bold       \ The attribute of heavy text.
 2 constant underline  \ The attribute of underlined text.
 4 constant blink      \ The attribute of blinking text.
 8 constant invers     \ The attribute of text whose colours are exchanged.
: >fg ( colour -- attribute )  12 lshift ;  \ The attribute of text in a colour.
: >bg ( colour -- attribute )  8 lshift ;  \ The attribute of text on a colour.
0 constant <a  \ Begin a list of attributes.
: a> ( 0 i*x -- attribute )  0  begin  swap ?dup while  or  repeat ;  \ Combine the attributes since <a.

in-helpers
: .colour ( colour first -- )  swap 15 and ?dup if  15 xor + .style  else drop then ;
in-gforth

: attr! ( attribute -- )  \ On a terminal, print with an attribute from now on.
  { a }  default-color  a 12 rshift 30 .colour  a 8 rshift 40 .colour
  a bold and if 1 .style then  a underline and if 4 .style then  a blink and if 5 .style then  a invers and if 7 .style then ;
