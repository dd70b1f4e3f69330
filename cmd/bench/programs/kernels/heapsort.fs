\ Heapsort: comparisons that cannot be predicted, and indices that cannot be foreseen.
100000 constant size
create items  size cells allot
: item ( i -- addr )  cells items + ;
: exchange ( i j -- )  item swap item  2dup @ swap @  rot !  swap ! ;
: larger-child ( parent end -- child )
  swap 2* 1+  tuck 1+ > if  dup item @  over 1+ item @ < -  then ;
: sift { parent end -- }
  begin  parent 2* 1+ end < while
    parent end larger-child  parent item @  over item @ >= if  drop exit  then
    dup parent exchange  to parent
  repeat ;
: sort ( -- )  0 size 2/ do  i size sift  -1 +loop  1 size 1- do  0 i exchange  0 i sift  -1 +loop ;
: shuffle ( seed -- )  size 0 do  1103515245 * 12345 + $7FFFFFFF and  dup i item !  loop drop ;
: main ( -- )  0  10 0 do  i shuffle sort  size 2/ item @ xor  loop  . cr ;
