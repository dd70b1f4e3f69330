\ A chess engine: a 0x88 board, an alpha-beta search with a table of positions, and a game against itself.
\ Like most large Forth programs it is short words, variables, tables of tokens and many branches.

: table: ( n "name" -- )  create  here swap cells dup allot erase  does> ( i -- addr )  swap cells + ;
: row: ( "name" -- )  create  does> ( i -- x )  swap cells + @ ;
: enum ( n "name" -- n+1 )  dup constant 1+ ;

1 enum pawn  enum knight  enum bishop  enum rook  enum queen  enum king  drop
0 constant white  8 constant black

\ The position

128 table: board
16 table: king-square
variable side  variable passant  variable rights  variable score  variable hash  variable ply

: piece@ ( square -- piece )  board @ ;
: kind ( piece -- kind )  7 and ;
: colour ( piece -- colour )  8 and ;
: rank ( square -- n )  4 rshift ;
: file ( square -- n )  7 and ;
: on-board? ( square -- flag )  $88 and 0= ;
: vacant? ( square -- flag )  piece@ 0= ;
: opponent ( -- colour )  side @ black xor ;
: enemy? ( square -- flag )  piece@  dup if colour side @ <> then ;
: forward ( colour -- step )  if -16 else 16 then ;

variable seed
: noise ( -- u )  seed @ 1103515245 * 12345 +  $7FFFFFFF and  dup seed !  4 rshift ;

row: material  0 , 100 , 310 , 325 , 500 , 900 , 0 ,
row: central  0 , 2 , 5 , 8 , 8 , 5 , 2 , 0 ,
: advance ( piece square -- n )  rank swap colour if 7 swap - then ;
: centred ( square -- n )  dup rank central  swap file central + ;
: placing ( piece square -- n )
  over kind case
    pawn of  tuck advance dup *  swap file central +  endof
    rook of  advance 6 = 15 and  endof
    king of  nip centred -2 *  endof
    >r nip centred 2* r>
  endcase ;

2048 table: worths  2048 table: keys
: slot ( piece square -- i )  swap 7 lshift + ;
: weigh ( piece square -- )
  2dup placing  2 pick kind material +  2 pick colour if negate then  -rot slot  tuck worths !  noise swap keys ! ;
: weigh-all ( -- )  king 1+ pawn do  128 0 do  j i weigh  j black or i weigh  loop  loop ;

: rehash ( i -- )  keys @ hash @ xor hash ! ;
: put ( piece square -- )
  2dup board !  over kind king = if  2dup swap colour king-square !  then  slot  dup worths @ score +!  rehash ;
: lift ( square -- piece )
  dup piece@  0 2 pick board !  tuck swap slot  dup worths @ negate score +!  rehash ;

\ Attacks

create leaps  14 , 18 , 31 , 33 , -14 , -18 , -31 , -33 ,
create lines  1 , -1 , 16 , -16 ,  here 15 , 17 , -15 , -17 ,  constant diagonals
: steps ( addr n -- end addr )  cells bounds ;

variable attacker
: holds? ( square kind -- flag )  over on-board? if  attacker @ or  swap piece@ =  else 2drop false then ;
: first-met ( square step -- square' )  swap  begin  over +  dup on-board? while  dup piece@ until then  nip ;
: leapt? ( square kind addr -- flag )
  8 steps do  over i @ +  over holds? if  2drop true unloop exit  then  cell +loop  2drop false ;
: slid? ( square kind addr -- flag )
  4 steps do
    over i @ first-met  2dup swap holds?  swap queen holds? or if  2drop true unloop exit  then
  cell +loop  2drop false ;
: attacked? ( square colour -- flag )
  attacker !  dup attacker @ forward -  dup 1+ pawn holds?  swap 1- pawn holds? or if  drop true exit  then
  dup knight leaps leapt? if  drop true exit  then
  dup bishop diagonals slid? if  drop true exit  then
  dup rook lines slid? if  drop true exit  then
  king lines leapt? ;
: checked? ( colour -- flag )  dup king-square @  swap black xor attacked? ;

\ Moves. Each is two cells of the list: the move, and how promising it is.

: >move ( from to -- move )  8 lshift or ;
: origin ( move -- square )  255 and ;
: target ( move -- square )  8 rshift 255 and ;
: promotion ( move -- kind )  16 rshift ;

create list  64 256 * 2* cells allot
variable list-end  variable quiet  variable favourite  variable mover
64 table: killer

: promise ( move -- n )
  dup favourite @ = if  drop 10000 exit  then
  dup target piece@ ?dup if  kind material 2*  swap origin piece@ kind -  exit  then
  dup promotion if  drop 800 exit  then
  ply @ killer @ = 50 and ;
: offer ( move -- )  dup promise swap list-end @ 2!  2 cells list-end +! ;
: go-to ( square -- )  mover @ swap >move offer ;
: quietly ( square -- )  quiet @ if go-to else drop then ;
: land ( square -- )
  dup on-board? 0= if  drop exit  then
  dup vacant? if  quietly  else  dup enemy? if go-to else drop then  then ;

: leap ( addr -- )  8 steps do  mover @ i @ + land  cell +loop ;
: ray ( step -- )  mover @  begin  over +  dup land  dup on-board? while  dup piece@ until then  2drop ;
: slide ( addr -- )  4 steps do  i @ ray  cell +loop ;

: last-rank? ( square -- flag )  rank  dup 0=  swap 7 = or ;
: promote ( square -- )  mover @ swap >move  king knight do  dup i 16 lshift or offer  loop drop ;
: pawn-takes ( square -- )
  dup on-board? if
    dup enemy?  over passant @ = or if  dup last-rank? if promote else go-to then  exit  then
  then  drop ;
: pawn-moves ( -- )
  mover @ side @ forward +  dup 1+ pawn-takes  dup 1- pawn-takes
  dup piece@ if  drop exit  then
  dup last-rank? if  promote exit  then
  dup quietly  side @ forward +
  side @ mover @ advance 1 = if  dup vacant? if  quietly exit  then  then  drop ;

: right? ( bit -- flag )  side @ if 2 lshift then  rights @ and 0<> ;
: passable? ( offset -- flag )  mover @ +  dup vacant? if  opponent attacked? 0=  else drop false then ;
: castle ( step -- )
  dup passable? 0= if  drop exit  then
  2* dup passable? if  side @ checked? 0= if  mover @ + go-to exit  then  then  drop ;
: king-moves ( -- )
  lines leap  quiet @ 0= if exit then
  1 right? if  1 castle  then
  2 right? if  mover @ 3 - vacant? if  -1 castle  then  then ;

: knight-moves ( -- )  leaps leap ;
: bishop-moves ( -- )  diagonals slide ;
: rook-moves ( -- )  lines slide ;
: queen-moves ( -- )  rook-moves bishop-moves ;
row: generator  ' abort ,  ' pawn-moves ,  ' knight-moves ,  ' bishop-moves ,  ' rook-moves ,  ' queen-moves ,  ' king-moves ,

: generate ( quiet? -- end start )
  quiet !  list-end @
  128 0 do  i 8 bounds do
    i piece@ ?dup if  dup colour side @ = if  i mover !  kind generator execute  else drop then  then
  loop  16 +loop
  list-end @ swap ;

\ Making and taking back

64 table: moved  64 table: taken  64 table: taken-at  64 table: old-passant  64 table: old-rights
128 table: spoils
: spoil-all ( -- )  2 $00 spoils !  3 $04 spoils !  1 $07 spoils !  8 $70 spoils !  12 $74 spoils !  4 $77 spoils ! ;

: distance ( move -- n )  dup target swap origin - ;
: castling? ( move -- flag )  distance abs 2 =  ply @ moved @ kind king = and ;
: rook-squares ( move -- from to )  dup target  swap distance 0> if  dup 1+ swap 1-  else  dup 2 - swap 1+  then ;
: victim-square ( move -- square )
  target  dup passant @ =  ply @ moved @ kind pawn = and if  side @ forward -  then ;
: capture ( square -- )  dup ply @ taken-at !  dup piece@ if lift else drop 0 then  ply @ taken ! ;
: new-passant ( move -- square )
  dup distance abs 32 =  ply @ moved @ kind pawn = and if  origin side @ forward +  else drop -1 then ;
: change-sides ( -- )  opponent side !  hash @ $5555555 xor hash ! ;

: make ( move -- )
  passant @ ply @ old-passant !  rights @ ply @ old-rights !
  dup origin lift ply @ moved !  dup victim-square capture
  dup promotion ?dup if  side @ or  else  ply @ moved @  then  over target put
  dup castling? if  dup rook-squares swap lift swap put  then
  dup origin spoils @  over target spoils @ or invert  rights @ and rights !
  new-passant passant !  change-sides  1 ply +! ;
: unmake ( move -- )
  -1 ply +!  change-sides
  dup castling? if  dup rook-squares lift swap put  then
  dup target lift drop  ply @ moved @ swap origin put
  ply @ taken @ ?dup if  ply @ taken-at @ put  then
  ply @ old-passant @ passant !  ply @ old-rights @ rights ! ;
: legal? ( -- flag )  opponent checked? 0= ;

: perft { depth -- count }
  depth 0= if  1 exit  then
  0  true generate  dup >r ?do
    i @ make  legal? if  depth 1- recurse +  then  i @ unmake
  2 cells +loop  r> list-end ! ;

\ The search

30000 constant mate
variable nodes  variable choice
16384 constant #hints  #hints table: hints
: hint ( -- addr )  hash @ #hints 1- and hints ;
: standing ( -- n )  score @  side @ if negate then ;

: bring-best ( addr -- move )  \ Exchange the most promising of the moves from addr on with the first.
  dup  list-end @ over ?do  i cell+ @ over cell+ @ > if  drop i  then  2 cells +loop
  2dup 2@ rot 2@ 2>r  3 pick 2!  2r> rot 2!  @ ;

defer reply ( alpha beta depth -- n )
: try-move { move alpha beta depth -- n true | false }
  move make  legal? dup if  beta negate alpha negate depth 1- reply negate  swap  then  move unmake ;

: quiesce { alpha beta -- n }
  standing  dup beta >= ply @ 30 > or if exit then  alpha max to alpha
  0 favourite !  false generate  dup >r ?do
    i bring-best alpha beta 0 try-move if  alpha max to alpha  then
    alpha beta >= if leave then
  2 cells +loop  r> list-end !  alpha ;

: search-moves { alpha beta depth -- n }
  0 0 { best tried }  hint @ favourite !  true generate  dup >r ?do
    i bring-best  dup alpha beta depth try-move if
      tried 1+ to tried  dup alpha > if  to alpha  to best  else 2drop then
    else drop then
    alpha beta >= if  best ply @ killer !  leave  then
  2 cells +loop  r> list-end !
  best if  best hint !  ply @ 0= if  best choice !  then  then
  tried if  alpha  else  side @ checked? if  ply @ mate -  else 0 then  then ;

:noname ( alpha beta depth -- n )  1 nodes +!  dup 0> if  search-moves  else  drop quiesce  then ; is reply

: think ( depth -- move )  0 choice !  1+ 1 do  mate negate mate i reply drop  loop  choice @ ;

\ Setting up, from the first field of a FEN string

: letter>piece ( char -- piece )
  dup 'a' >= black and  swap 32 or  s" pnbrqk" rot scan nip  7 swap -  or ;
: set-up ( addr len -- )
  0 board 128 cells erase  0 score !  0 hash !  0 ply !  white side !  -1 passant !  15 rights !  list list-end !
  $70 -rot bounds do
    i c@ case
      '/' of  24 -  endof
      dup '9' <= if  dup >r '0' - + r>  else  dup >r letter>piece over put 1+ r>  then
    endcase
  loop  drop ;

: .square ( square -- )  dup file 'a' + emit  rank '1' + emit ;
: play ( move -- )  dup origin .square  dup target .square space  make  0 ply ! ;

: main ( -- )
  1 seed !  weigh-all  spoil-all
  s" r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R" set-up  3 perft .
  s" rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR" set-up  4 perft .
  12 0 do  4 think play  loop  nodes ? cr ;
