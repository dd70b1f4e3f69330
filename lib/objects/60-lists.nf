\ Collections that grow as far as memory allows.
in-private
: move-cells { order n list -- }  order n  0 ^elem: list  cell  move-items ;
in-neon

:class Vector <super Object  \ A list of cells with no limit. It is empty at first.
  Handle store  Var used
  :m size: ( -- n )  get: used ;m  \ The number of items.
  :m ^elem: ( i -- addr )  get: used (bound) cells  ptr: store + ;m  \ The address of an item, good until the size changes.
  :m at: ( i -- x )  ^elem: self @ ;m  \ The item at an index.
  :m to: ( x i -- )  ^elem: self ! ;m  \ Store x at an index.
  :m +to: ( n i -- )  ^elem: self +! ;m  \ Add n to an item.
  :m last: ( -- x )  get: used ?filled 1-  at: self ;m  \ The last item, which stays.
  :m add: ( x -- )  \ Append an item.
    get: used cells  dup size: store >= if  dup 256 + setsize: store  then  ptr: store + !  1 +: used ;m
  :m pop: ( -- x )  last: self  1 -: used ;m  \ Remove the last item, and give it.
  :m insert: { x i -- }  \ Put x at an index, which may be the size. The items from there on move up.
    i get: used 1+ (bound) drop  x add: self
    i ^elem: self  dup cell+  get: used i - 1- cells  move  x i to: self
    i get: used 1- < if  i self note-insertion  then ;m
  :m remove: { i -- }  \ Remove the item at an index. Those after it move down.
    get: used ?filled drop  i ^elem: self  dup cell+ swap  get: used i - 1- cells  move  1 -: used
    i get: used < if  i self note-removal  then ;m
  :m clear: ( -- )  clear: used ;m  \ Remove every item.
  :m release: ( -- )  clear: self  release: store ;m  \ Remove every item, and give the memory back to the heap.
  :m dispose: { i -- }  \ Dispose of the object that an item points to, if any, and store zero there.
    i at: self  ?dispose  i to: self ;m
  :m indexof: { x -- i true | false }  \ Find the first item that equals x.
    get: used 0 ?do  i at: self  x = if  i true unloop exit  then  loop  false ;m
  :m each: ( xt -- )  \ Run xt ( x -- ) once on each item. It may add and remove items.
    self [: { xt list walk }
      begin  walk next-index  dup list size: Vector < while  list at: Vector  xt execute  repeat  drop ;] walking ;m
  :m sortby: ( xt -- )  \ Sort, so that x1 comes before x2 if xt ( x1 x2 -- flag ) is true. Equals keep their order.
    self ['] by-rank ['] move-cells reorder ;m
  :m sort: ( -- )  ['] < sortby: self ;m  \ Sort the numbers, the least first.
  :m shuffle: ( -- )  0 self ['] by-chance ['] move-cells reorder ;m  \ Put the items in a random order.
  :m print: ( -- )  ['] . each: self ;m  \ Print the items.
;class

in-private
: .quoted ( addr len -- )  '"' emit  type  '"' emit  space ;

\ An Sarray keeps its strings end to end, and a Vector of the offsets where they end.
: span-of { i ends -- offset len }  i at: ends  i if  i 1- at: ends  else  0  then  tuck - ;
: shift-ends { n first ends -- }  size: ends  first ?do  n i +to: ends  loop ;
: string-at { i text ends -- addr len }  i ends span-of  swap ptr: text +  swap ;
: visit-strings { xt text ends walk -- }
  begin  walk next-index  dup size: ends < while  text ends string-at  xt execute  repeat  drop ;
: move-strings { order n list text ends \ end -- }
  size: text workspace { moved }
  order n cells bounds do  i @ text ends string-at  moved end +  swap  dup ++> end  move  end i !  cell +loop
  moved  get: text  move  moved free drop
  order  0 ^elem: ends  n cells  move ;
in-neon

:class Sarray <super Object  \ A list of strings with no limit. It is empty at first.
  String text  Vector ends
  :m size: ( -- n )  size: ends ;m  \ The number of strings.
  :m limit: ( -- n )  size: self ;m  \ Another name for size:.
  :m at: ( i -- addr len )  ends span-of  swap ptr: text +  swap ;m  \ The string at an index, good until the list changes.
  :m to: { addr len i -- }  \ Replace the string at an index with a copy of the text.
    i ends span-of { offset old }  addr len offset old  text (splice)  len old -  i ends shift-ends ;m
  :m add: ( addr len -- )  add: text  size: text  add: ends ;m  \ Append a copy of the text.
  :m last: ( -- addr len )  size: self ?filled 1-  at: self ;m  \ The last string, which stays.
  :m remove: { i -- }  \ Remove the string at an index. Those after it move down.
    size: self ?filled drop  0 0 i to: self  i remove: ends ;m
  :m clear: ( -- )  clear: text  clear: ends ;m  \ Remove every string.
  :m new: ( -- )  clear: self ;m  \ Remove every string. An Sarray needs no new: before use.
  :m release: ( -- )  release: text  release: ends ;m  \ Remove every string, and give the memory back to the heap.
  :m indexof: { addr len -- i true | false }  \ Find the first string that equals the text.
    size: self 0 ?do  i at: self  addr len str= if  i true unloop exit  then  loop  false ;m
  :m each: ( xt -- )  \ Run xt ( addr len -- ) once on each string. It may add and remove strings.
    text ends ['] visit-strings walking ;m
  :m sortby: ( xt -- )  \ Sort by xt ( addr1 len1 addr2 len2 -- flag ), which is true if the first string comes first.
    self ['] by-rank [: text ends move-strings ;] reorder ;m
  :m sort: ( -- )  [: compare 0< ;] sortby: self ;m  \ Sort the strings, as compare orders them.
  :m shuffle: ( -- )  0 self ['] by-chance [: text ends move-strings ;] reorder ;m  \ Put the strings in a random order.
  :m print: ( -- )  ['] .quoted each: self ;m  \ Print the strings, each in quotes.
;class
