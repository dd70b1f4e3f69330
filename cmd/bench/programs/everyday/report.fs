\ Text: searching, comparing, copying and formatting.
create page  4096 allot  variable used
: put ( addr len -- )  tuck page used @ + swap move  used +! ;
: entry ( n -- )  s" item " put  0 <# # # '.' hold #s #> put  s" , " put ;
: compose ( n -- )  0 used !  100 bounds do  i 37 * entry  loop ;
: occurrences { wanted len -- n }  0  page used @  begin  wanted len search while  1 /string  rot 1+ -rot  repeat 2drop ;
: capitals ( -- )  page used @ bounds do  i c@ toupper i c!  loop ;
: main ( -- )  0  15000 0 do  i compose  capitals  s" .50" occurrences +  page 4 s" ITEM" str= -  loop  . cr ;
