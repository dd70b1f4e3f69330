\ Reading the source, and loops outside a definition.

synonym name parse-name
: sword ( char "text<char>" -- addr len )  \ Skip delimiters, then parse up to one.
  >r  source >in @ safe/string r@ skip drop  source drop - >in !  r> parse ;
: string-parse ( addr1 len1 "text" -- addr2 len2 )  \ Parse up to a string.
  dup { len }  source >in @ safe/string  2dup { start left }  2swap search
  if  drop start -  dup len +  else nip dup then  >in +!  start swap ;
: \\\ ( "comment<eof>" -- )  begin  postpone \  refill 0= until ; immediate  \ A comment, to the end of the file.
: \"-parse ( "escaped<quote>" -- addr len )  \ Parse a string with the escapes of s\".
  state @ >r  postpone [  ['] s\" execute  r> if ] then ;
: interpret ( i*x "text" -- j*x )  source >in @ safe/string  source nip >in !  evaluate ;  \ Interpret the rest of the line.
: script? ( -- flag )  source-id 0> ;  \ Is a file being interpreted?

\ Each loop keeps a limit, an index and a place in the source.

in-helpers
variable loops
: loop-cell ( n -- addr )
  loops stack# 0= if  -22 s" there is no [do] or [begin] for that" (throw)  then
  loops $@ + cell- @  swap th ;
: loop-index ( -- addr )  0 loop-cell ;
: loop-limit ( -- addr )  1 loop-cell ;
: enter-loop ( limit index -- )  3 cells allocate throw  dup loops >stack  dup 2 th off  2!  save-input 2 loop-cell set-stack ;
: leave-loop ( -- )  2 loop-cell $free  loops stack> free throw ;
: go-round ( -- )
  2 loop-cell get-stack restore-input if  leave-loop  -22 s" the loop's start is on a line that has gone" (throw)  then ;
: next-word ( -- addr len )  begin  parse-name dup 0= while  2drop
  refill 0= if  -22 s" the loop is not finished" (throw)  then  repeat ;
: among? ( addr1 len1 addr2 len2 -- flag )  { word len }
  begin dup while  bl $split 2swap  word len capscompare 0= if  2drop true exit  then  repeat  nip ;
: skip-loop ( -- )  1  begin  next-word 2>r
    s" [do] [?do] [for] [begin]" 2r@ among? -  s" [loop] [+loop] [next] [until] [again] [repeat]" 2r> among? +
  dup 0= until drop ;
in-gforth

: [do] ( limit start -- )  enter-loop ; immediate  \ Begin a counted loop that the text interpreter runs.
: [?do] ( limit start -- )  2dup = if  2drop skip-loop  else enter-loop then ; immediate  \ A [do] that is skipped if start equals limit.
: [+loop] ( n -- )  \ End a [do], adding n to the index.
  loop-index @ loop-limit @ - { n before }  n loop-index +!
  before n + before xor  before n xor  and 0< if leave-loop else go-round then ; immediate
: [loop] ( -- )  1 postpone [+loop] ; immediate  \ End a [do], adding 1 to the index.
: [for] ( n -- )  0 swap enter-loop ; immediate  \ Begin a loop that the text interpreter runs, from n down to 0.
: [next] ( -- )  -1 postpone [+loop] ; immediate  \ End a [for].
: int-[i] ( -- n )  loop-index @ ; immediate  \ The index of the innermost [do], at once.
: [i] ( -- n )  loop-index @ literal, ; immediate  \ The index of the innermost [do].
: [begin] ( -- )  0 0 enter-loop ; immediate  \ Begin a loop that the text interpreter runs.
: [until] ( flag -- )  if leave-loop else go-round then ; immediate  \ Go back to [begin] if the flag is zero.
: [again] ( -- )  go-round ; immediate  \ Go back to [begin].
: [while] ( flag -- )  0= if  leave-loop skip-loop  then ; immediate  \ Go on after [repeat] if the flag is zero.
synonym [repeat] [again]

\ Blocks

64 constant c/l  \ How many bytes a line of a block has.
16 constant l/s  \ How many lines a block has.
: +load ( i*x n -- j*x )  blk @ + load ;  \ Interpret the block that is n after this one.
: +thru ( i*x n1 n2 -- j*x )  blk @ +  swap blk @ + swap  thru ;  \ Interpret a run of blocks, counting from this one.
: --> ( -- )  refill drop ; immediate  \ Go on to the next block.
