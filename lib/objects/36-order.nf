\ Sorting and shuffling, for any collection. The indices are put in their new order first, and only then are the items
\ moved, so a comparison that throws changes nothing.
in-private

: workspace ( size -- addr )  allocate throw ;

\ Merge the indices from low to middle with those from there to high. The first part waits in spare.
: merge { low middle high spare xt list -- }
  low spare  middle low -  move  spare middle + low - { end }
  begin  spare end < while
    middle high < if  middle @ at: list  spare @ at: list  xt execute  else  false  then
    if  middle @  cell ++> middle  else  spare @  cell ++> spare  then  low !  cell ++> low
  repeat ;

: merge-sort { low n spare xt list -- }
  n 2 < ?exit
  low n 2/ cells + { middle }
  low  n 2/  spare xt list merge-sort
  middle  n n 2/ -  spare xt list merge-sort
  low middle  low n cells +  spare xt list merge ;

: by-rank { order n xt list -- }  order n  order n cells +  xt list merge-sort ;

: exchange { a b -- }  a @ b @  a ! b ! ;
: by-chance { order n xt list -- }  n 1 do  order i cells +  order i 1+ random cells +  exchange  loop ;

: move-items { order n first width -- }
  n width * workspace { moved }
  n 0 do  order i cells + @ width * first +  moved i width * +  width move  loop
  moved first  n width *  move  moved free drop ;

: rearrange { order n xt list arrange place -- }
  n 0 do  i  order i cells + !  loop
  order n xt list arrange execute
  size: list n <> if  -4008 " the collection changed its size while it was being sorted" (throw)  then
  order n list place execute ;

\ Arrange is by-rank or by-chance. Place ( order n list -- ) moves the items.
: reorder { xt list arrange place -- }
  size: list { n }  n 2 < ?exit
  n n 2/ + cells workspace { order }
  order n xt list arrange place ['] rearrange catch  order free drop  throw ;
