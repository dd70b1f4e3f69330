\ What Forth-94 kept for older programs, and Forth 2012 dropped.

in-private
variable line-length
in-forth

variable span  \ How many bytes expect read last.
: expect ( addr n -- )  accept span ! ;  \ Read a line of at most n bytes, and leave its length in span.
: convert ( ud1 addr1 -- ud2 addr2 )  char+ 255 >number drop ;  \ Add the digits after addr1 to ud1, and give where they end.
: tib ( -- addr )  source drop ;  \ The address of the line being interpreted.
: #tib ( -- addr )  source nip line-length !  line-length ;  \ The address of a cell that holds the length of the line being interpreted.
: query ( -- )  refill drop ;  \ Go on to the next line of the source.
