\ The each: loops that are under way, the innermost last. A list tells them when its items move, so that none is
\ missed or met twice. A walk is known by its offset in their block, which moves as it grows:
\
\   | list | next index | has the current item been removed? |
in-private

3 cells constant /walk
variable walks  variable walks-used  variable walks-room

: >list ( walk -- addr )  walks @ + ;
: >next ( walk -- addr )  >list cell+ ;
: >vacant ( walk -- addr )  >list 2 cells + ;

: begin-walk { list -- walk }
  walks-used @ walks-room @ = if
    walks-room @ 2* /walk + { room }  walks @ room resize throw  walks !  room walks-room !
  then
  walks-used @ { walk }  /walk walks-used +!  list walk >list !  walk >next off  walk ;

: next-index { walk -- i }  walk >vacant off  walk >next @  1 walk >next +! ;

: walking { list visit -- }  \ Run visit ( i*x list walk -- j*x ).
  list begin-walk { walk }  list walk visit catch  walk walks-used !  throw ;

: walked? { list -- flag }  false  walks-used @ 0 ?do  i >list @ list = or  /walk +loop ;

: end-walks { list -- }  walks-used @ 0 ?do  i >list @ list = if  $7FFFFFFF i >next !  then  /walk +loop ;

: note-removal { index list -- }
  walks-used @ 0 ?do
    i >list @ list =  index i >next @ < and if
      -1 i >next +!  index i >next @ = if  i >vacant on  then
    then
  /walk +loop ;

: note-insertion { index list -- }  \ An item that takes the place of the current one is not met.
  walks-used @ 0 ?do
    i >list @ list = if
      index i >next @ = if  i >vacant @  i >vacant off  else  index i >next @ <  then
      if  1 i >next +!  then
    then
  /walk +loop ;
