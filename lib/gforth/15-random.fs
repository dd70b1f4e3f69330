\ Random numbers: a counter, put through the mixing steps of SplitMix64. They differ from run to run unless seeded.

in-helpers
: halves ( high low -- x )  swap 16 lshift 16 lshift or ;  \ With 32-bit cells, the low half alone.
: stir ( x1 u -- x2 )  cell * 8 /  over swap rshift xor ;
in-gforth

create seed  utime drop , 0 ,  \ The variable that holds the state of rnd.
: seed! ( x -- )  seed ! ;  \ Start a sequence of random numbers that is the same for the same x.
: rnd ( -- x )  \ A cell of random bits.
  $9E3779B9 $7F4A7C15 halves seed +!  seed @
  30 stir $BF58476D $1CE4E5B9 halves *  27 stir $94D049BB $133111EB halves *  31 stir ;
: random ( u1 -- u2 )  rnd um* nip ;  \ A random number from 0 to u1-1.
