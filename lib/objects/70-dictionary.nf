\ A hash table with open addressing. Its entries lie end to end in one handle, the oldest first:
\
\   | item | live? | length | key ... |
\
\ A slot holds an entry's offset plus 1, or 0. A removed entry is only marked, until the slots are next rebuilt
\ outside any each:, whose walk is an offset.
in-private

: >live ( entry -- addr )  cell+ ;
: >length ( entry -- addr )  2 cells + ;
: key-of ( entry -- addr len )  dup 3 cells +  swap >length @ ;
: entry-size ( len -- n )  3 cells + aligned ;
: size-of ( entry -- n )  >length @ entry-size ;
: key-is? { addr len entry -- flag }  entry >live @  dup if  drop  entry key-of addr len str=  then ;

: key-hash ( addr len -- u )  \ FNV-1a, with the high bits folded in.
  $811C9DC5 -rot  bounds ?do  i c@ xor  16777619 *  loop  dup 16 rshift xor ;

: slot-for { addr len slots entries \ slot -- slot }  \ The slot that has the key, or else the free one where it would go.
  addr len key-hash cells
  begin  slots size: Handle  cell - and  dup slots ptr: Handle +  -> slot
    slot @ while  addr len  entries ptr: Handle  slot @ + 1-  key-is? 0= while  cell+
  repeat then  drop slot ;

: rebuild { count slots entries \ from to entry walked -- }  \ Drop the removed entries, and leave at most a third of the slots in use.
  64  begin  dup count 3 * cells < while  2*  repeat  slots setsize: Handle
  slots ptr: Handle  slots size: Handle  erase  entries walked? -> walked
  begin  from  entries size: Handle  < while
    entries ptr: Handle  from +  -> entry  entry size-of ++> from
    entry >live @ if  to 1+  entry key-of slots entries slot-for  !  then
    entry >live @ walked or if  entry  entries ptr: Handle  to +  entry size-of  dup ++> to  move  then
  repeat  to entries setsize: Handle ;

String complaint
: no-such-key ( addr len -- )
  " there is no key " put: complaint  '"' +: complaint  60 min add: complaint  '"' +: complaint
  -4012 get: complaint (throw) ;

: entry-for { addr len slots entries -- entry | 0 }
  slots size: Handle  dup if  drop  addr len slots entries slot-for @  then
  dup if  1-  entries ptr: Handle +  then ;
: known-entry { addr len slots entries -- entry }
  addr len slots entries entry-for  dup 0= if  addr len no-such-key  then ;

: visit-entries { xt entries walk \ entry -- }
  begin  walk >next @  entries size: Handle < while
    entries ptr: Handle  walk >next @ +  -> entry  entry size-of  walk >next +!
    entry >live @ if  entry @  entry key-of  xt execute  then
  repeat ;

: .entry ( x addr len -- )  .quoted . ;
in-neon

:class Dictionary <super Object  \ A table of cells by string key. It is empty at first, and keeps the order of its keys.
  Handle slots  Handle entries  Var used  Var made  String new-key
  :m size: ( -- n )  get: used ;m  \ The number of keys.
  :m has: ( addr len -- flag )  slots entries entry-for 0<> ;m  \ Is the key there?
  :m at: ( addr len -- x )  slots entries known-entry @ ;m  \ The item of a key, which must be there.
  :m find: ( addr len -- x true | false )  slots entries entry-for  dup if  @ true  then ;m  \ The item of a key, if it is there.
  :m ^elem: { addr len -- addr }  \ The address of a key's item, good until a key is added. A new key's item is zero.
    addr len slots entries entry-for  ?dup ?exit
    addr len put: new-key  \ The text may be part of an entry, and those are about to move.
    get: made 2* cells  size: slots >= if  get: used slots entries rebuild  get: used put: made  then
    size: entries { offset }  offset len entry-size +  setsize: entries
    offset 1+  get: new-key slots entries slot-for  !  1 +: used  1 +: made
    ptr: entries offset +  { entry }
    entry >live on  len entry >length !  ptr: new-key  entry key-of  move  entry ;m
  :m to: { x addr len -- }  x  addr len ^elem: self  ! ;m  \ Store x under a copy of the key.
  :m +to: { n addr len -- }  n  addr len ^elem: self  +! ;m  \ Add n to a key's item, which starts as zero.
  :m remove: ( addr len -- )  slots entries known-entry  >live off  1 -: used ;m  \ Remove a key, which must be there.
  :m release: ( -- )  \ Remove every key, and give the memory back to the heap.
    release: slots  release: entries  release: new-key  clear: used  clear: made  entries end-walks ;m
  :m clear: ( -- )  release: self ;m  \ Remove every key.
  :m each: ( xt -- )  entries ['] visit-entries walking ;m  \ Run xt ( x addr len -- ) on each item and its key, the oldest first.
  :m print: ( -- )  ['] .entry each: self ;m  \ Print each key, in quotes, and its item.
;class
