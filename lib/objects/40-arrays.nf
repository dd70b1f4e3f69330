\ Collections whose capacity is fixed when they are made.
\ Only at: and to: know the width of an element. The other methods ask for it, so they serve every width.

in-private
: narrow@ ( addr width -- x )  1 = if c@ else sw@ then ;
: narrow! ( x addr width -- )  1 = if c! else w! then ;
: element@ ( i object -- x )  dup width-of 4 < if  tuck (element)  swap width-of narrow@  else  at-4  then ;
: element! ( x i object -- )  dup width-of 4 < if  tuck (element)  swap width-of narrow!  else  to-4  then ;

: find-element { x count array -- i true | false }
  count 0 ?do  i array element@  x = if  i true unloop exit  then  loop  false ;

: too-empty ( -- )  -4010 " the collection is empty" (throw) ;
: too-full ( -- )  -4011 " the collection is full" (throw) ;
: ?filled ( size -- size )  dup 0= if too-empty then ;
: ?supplied ( x1 .. xn n -- x1 .. xn )
  depth 1- > if  -4 " stack underflow: put: takes a value for every element" (throw)  then ;
: ?tokens ( n limit -- )
  <> if  -4008 " the number of execution tokens is not the number of elements" (throw)  then ;

: move-elements { order n array -- }  order n  array elements-of  array width-of  move-items ;
in-neon

:class Array <super Object  cell <indexed  \ A fixed number of cells, as in 10 Array scores.
  :m at: ( i -- x )  at4 ;m  \ The element at an index.
  :m to: ( x i -- )  to4 ;m  \ Store x at an index.
  :m +to: { n i -- }  i self element@  n +  i self element! ;m  \ Add n to an element.
  :m -to: ( n i -- )  swap negate swap  +to: self ;m  \ Subtract n from an element.
  :m ^elem: ( i -- addr )  ^elem ;m  \ The address of an element.
  :m ixaddr: ( -- addr )  idxbase ;m  \ The address of element 0.
  :m limit: ( -- n )  limit ;m  \ The number of elements.
  :m width: ( -- n )  width ;m  \ The bytes in an element.
  :m size: ( -- n )  limit ;m  \ The number of items, which in an array is its limit.
  :m fill: { x -- }  limit 0 ?do  x i self element!  loop ;m  \ Store x in every element.
  :m clear: ( -- )  idxbase  limit width *  erase ;m  \ Store zero in every element.
  :m put: ( x1 .. xn -- )  \ Fill every element from the stack, the last from the top.
    limit ?supplied  limit 0 ?do  limit 1- i -  self element!  loop ;m
  :m indexof: ( x -- i true | false )  limit self find-element ;m  \ Find the first element that equals x.
  :m each: { xt -- }  limit 0 ?do  i self element@  xt execute  loop ;m  \ Run xt ( x -- ) on each element.
  :m dispose: { i -- }  \ Dispose of the object that an element points to, if any, and store zero there.
    i self element@  ?dispose  i self element! ;m
  :m sortby: ( xt -- )  \ Sort, so that x1 comes before x2 if xt ( x1 x2 -- flag ) is true. Equals keep their order.
    self ['] by-rank ['] move-elements reorder ;m
  :m sort: ( -- )  ['] < sortby: self ;m  \ Sort the numbers, the least first.
  :m shuffle: ( -- )  0 self ['] by-chance ['] move-elements reorder ;m  \ Put the items in a random order.
  :m print: ( -- )  ['] . each: self ;m  \ Print the elements.
;class

:class wArray <super Array  2 <indexed  \ An array of signed 16-bit numbers.
  :m at: ( i -- n )  at2 ;m  \ The element at an index.
  :m to: ( n i -- )  to2 ;m  \ Store the low 16 bits of n at an index.
;class

:class bArray <super Array  1 <indexed  \ An array of unsigned bytes.
  :m at: ( i -- u )  at1 ;m  \ The element at an index.
  :m to: ( u i -- )  to1 ;m  \ Store the low 8 bits of u at an index.
;class

:class X-Array <super Array  \ An array of execution tokens, each null at first.
  :m clear: ( -- )  ['] null fill: self ;m  \ Make every element null.
  :m classinit: ( -- )  clear: self ;m  \ Make every element null.
  :m exec: ( i*x i -- j*x )  at: self  execute ;m  \ Run the token at an index.
  :m put: ( xt1 .. xtn n -- )  limit ?tokens  put: super ;m  \ Store a token in every element, as xts{ gives them.
  :m actions: ( xt1 .. xtn n -- )  put: self ;m  \ Another name for put:.
  :m print: ( -- )  ['] .xt each: self ;m  \ Print the names of the tokens.
;class

:class Ordered-Col <super Array  \ A list of cells that grows up to a fixed limit, as in 10 Ordered-Col pile.
  Var used
  :m size: ( -- n )  get: used ;m  \ The number of items that it holds now.
  :m clear: ( -- )  clear: used ;m  \ Remove every item.
  :m add: ( x -- )  \ Append an item.
    get: used  dup limit >= if too-full then  self element!  1 +: used ;m
  :m last: ( -- x )  get: used ?filled 1-  self element@ ;m  \ The last item, which stays.
  :m remove: { i -- }  \ Remove the item at an index. Those after it move down.
    i  get: used ?filled  (bound) ^elem  { gap }
    1 -: used  i get: used < if  gap width +  gap  get: used i - width *  move  i self note-removal  then ;m
  :m put: ( x1 .. xn -- )  put: super  limit put: used ;m  \ Fill it to its limit from the stack, the last from the top.
  :m indexof: ( x -- i true | false )  get: used  self find-element ;m  \ Find the first item that equals x.
  :m each: ( xt -- )  \ Run xt ( x -- ) once on each item. It may add and remove items.
    self [: { xt list walk }
      begin  walk next-index  dup list size: Ordered-Col < while  list element@  xt execute  repeat  drop ;] walking ;m
  :m print: ( -- )  ['] . each: self ;m  \ Print the items.
;class

:class wordCol <super Ordered-Col  2 <indexed  \ A list of signed 16-bit numbers.
  :m at: ( i -- n )  at2 ;m  \ The item at an index.
  :m to: ( n i -- )  to2 ;m  \ Store the low 16 bits of n at an index.
;class

:class byteCol <super Ordered-Col  1 <indexed  \ A list of unsigned bytes.
  :m at: ( i -- u )  at1 ;m  \ The item at an index.
  :m to: ( u i -- )  to1 ;m  \ Store the low 8 bits of u at an index.
;class

:class X-Col <super Ordered-Col  \ A list of execution tokens.
  :m exec: ( i*x i -- j*x )  get: used ?filled (bound)  at: self  execute ;m  \ Run the token at an index.
  :m removext: ( xt -- )  indexof: self  if remove: self then ;m  \ Remove a token, if it is there.
  :m print: ( -- )  ['] .xt each: self ;m  \ Print the names of the tokens.
;class
