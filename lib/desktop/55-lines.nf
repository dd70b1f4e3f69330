\ Measuring UTF-8 text in the port's style, and breaking it into lines.
in-private

: up-to { addr len char -- n }  len  addr len char scan nip - ;
: continues? ( addr -- flag )  c@ $C0 and $80 = ;

: boundary { addr len n -- n' }  \ The start of the character that byte n is in.
   n len >= if  len exit  then  n  3 0 do  dup 0> over addr + continues? and if 1- then  loop ;

: tab-stop { x -- x' }  font-info drop nip nip 4 * 1 max { gap }  x gap / 1+ gap * ;

: over-runs { addr len xt -- pixels }  \ Run xt ( addr len x -- ) on the text between tabs, and give the whole width.
   0 { x }
   begin
      addr len #tab up-to { n }  addr n x xt execute  addr n string-width ++> x
   n len < while
      x tab-stop -> x  addr len n 1+ /string -> len -> addr
   repeat  x ;

: line-width ( addr len -- pixels )  [: drop 2drop ;] over-runs ;
: draw-line { addr len x y -- }  x y  addr len [: { x y addr len dx -- x y }  addr len x dx + y draw-left  x y ;] over-runs drop 2drop ;

: fitting { addr len room \ low high -- n }  \ How many bytes of the first paragraph fit in so many pixels.
   64 { trial }
   begin
      addr  addr len trial boundary  #newline up-to -> high
      addr high line-width room <=
   while
      high 4 + trial <  high len = or if  high exit  then  high -> low  trial 2* -> trial
   repeat
   begin  high low - 1 > while
      low high + 2/  addr  addr len 3 pick boundary  line-width room <= if  -> low  else  -> high  then
   repeat  addr len low boundary ;

: first-line { addr len room -- n }  \ The bytes of the first line, with the space or newline that ends it. Room 0 has no limit.
   room if  addr len room fitting  else  addr len #newline up-to  then { n }
   n len = if  n exit  then
   addr n + c@  dup #newline = swap bl = or if  n 1+ exit  then
   n 0 ?do  addr n + i - 1- c@ bl = if  n i - unloop exit  then  loop
   n ?dup nif  addr len x-size  then ;

: chomped { addr len -- addr len' }  addr len  len if  addr len + 1- c@ #newline = +  then ;

: over-lines { addr len room xt -- }  \ Run xt ( addr len -- ) on each line.
   begin  len while  addr len room first-line { n }  addr n chomped xt execute  n ++> addr  n --> len  repeat ;

Vector new-starts

:class Passage <super String  \ A text that knows where its lines start.
   Vector starts  \ Of every line but the first.
   Var    room

   :m lines: ( -- n )  size: starts 1+ ;m
   :m from:  { row -- offset }  row if  row 1- at: starts  else  0  then ;m
   :m until: { row -- offset }  row size: starts < if  row at: starts  else  size: self  then ;m
   :m line:  { row -- addr len }  row from: self  row until: self  substr: self chomped ;m
   :m snap:  ( offset -- offset' )  0 max  get: self rot boundary ;m
   :m before: ( offset -- offset' )  1- snap: self ;m
   :m after: { offset -- offset' }  offset size: self < if  get: self offset /string x-size offset +  else  offset  then ;m

   :m end: { row -- offset }  \ The last place in a line that the caret can be.
      row until: self  row size: starts < if  before: self  then ;m

   :m row: { offset \ low -- row }
      size: starts { high }
      begin  low high < while  low high + 2/  dup at: starts offset <= if  1+ -> low  else  -> high  then  repeat  low ;m

   :m next-start: { offset -- offset' | 0 }
      get: self offset /string get: room first-line { n }  n nif  0 exit  then
      offset n +  dup size: self <  over 1- at: self #newline =  or and ;m

   :m known?: { offset -- flag }  offset row: self from: self  offset = ;m

   \ Break the lines again from a row on. The text after an offset has only moved, so a line that starts there
   \ where one did before ends the work.
   :m rebreak: { row offset moved -- }
      clear: new-starts  row from: self { start }
      begin
         start next-start: self -> start
      start while
         start add: new-starts  start offset > if  start moved - known?: self  else  false  then
      until
         size: starts  start moved - row: self  ?do  i at: starts moved + add: new-starts  loop
      then
      size: starts row ?do  pop: starts drop  loop  size: new-starts 0 ?do  i at: new-starts add: starts  loop ;m

   :m wrap: ( room -- )  put: room  clear: starts  0 0 0 rebreak: self ;m
   :m room: ( -- pixels )  get: room ;m

   :m change: { addr len from to -- }
      from row: self 1- 0 max { row }  addr len from to from - self (splice)
      row  from len +  len to from - -  rebreak: self ;m
;class
