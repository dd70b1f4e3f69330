\ Buffers that grow by resize, and strings that are built piece by piece.
: push { x addr len -- addr' len' }  addr len cell+ resize throw  x over len + !  len cell+ ;
: collected ( n -- x )  >r 0 0 r> 0 do  i -rot push  loop  over + cell - @  swap free throw ;
variable line
: sentence ( -- len )  line $free  40 0 do  s" word " line $+!  loop  line $@len ;
: main ( -- )  0  3000 0 do  1000 collected +  loop .  0  50000 0 do  sentence +  loop . cr ;
