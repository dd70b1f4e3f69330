\ CRC-32 by table: bytes, shifts and look-ups.
create remainders  256 cells allot
create data  65536 allot
: divided ( byte -- u )  8 0 do  dup 1 and negate $EDB88320 and  swap 1 rshift xor  loop ;
: prepare ( -- )  256 0 do  i divided  remainders i cells + !  loop  65536 0 do  i i * 7 rshift  data i + c!  loop ;
: crc ( u1 -- u2 )  data 65536 bounds do  dup i c@ xor 255 and cells remainders + @  swap 8 rshift xor  loop ;
: main ( -- )  prepare  $FFFFFFFF  800 0 do crc loop  u. cr ;
