\ The edit distance between two strings: a table that is filled row by row.
500 constant size
create one  size allot   create two  size allot
create costs  size 1+ dup * cells allot
: cost ( row column -- addr )  swap size 1+ * + cells costs + ;
: cheapest { row column -- n }
  row column cost @  one row + c@  two column + c@ <> -
  row 1+ column cost @  row column 1+ cost @ min 1+  min ;
: distance ( -- n )
  size 1+ 0 do  i i 0 cost !  i 0 i cost !  loop
  size 0 do  size 0 do  j i cheapest  j 1+ i 1+ cost !  loop  loop  size size cost @ ;
: spell ( n -- )  size 0 do  i i * over + 7 mod  one i + c!  i over * 5 mod  two i + c!  loop drop ;
: main ( -- )  0  160 0 do  i spell distance +  loop  . cr ;
