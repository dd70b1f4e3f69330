\ Where output goes, and numbers as text.

in-helpers
variable outfile  \ 0 stands for stdout.
variable capture  \ The variable of the string that output is added to, or 0.
: divert ( addr len -- )  capture @ if  capture @ $+!  else  outfile @ write-file throw  then ;
: send-to ( fileid $addr -- )  2dup or 0<> ['] divert and (divert)  capture !  outfile ! ;
: sending ( i*x xt fileid $addr -- j*x )  outfile @ capture @ 2>r  send-to  catch  2r> send-to  throw ;
: >outfile ( fileid -- fileid | 0 )  dup stdout <> and ;
: outfile! ( fileid -- )  >outfile 0 send-to ;
: change-outfile ( xt n -- )  nip if n/a then  ['] outfile! perform, ;
variable temporary
in-gforth

: outfile-id ( -- fileid )  outfile @  ?dup 0= if stdout then ;  \ The file that type prints to; to changes it.
' change-outfile set-to
: outfile-execute ( i*x xt fileid -- j*x )  >outfile 0 sending ;  \ Run xt with what it prints going to a file.
: >stderr ( -- )  stderr outfile! ;  \ Print to stderr from now on.
: $exec ( i*x xt $addr -- j*x )  outfile @ swap sending ;  \ Run xt with what it prints added to the string in a variable.
: $tmp ( i*x xt -- j*x addr len )  \ Run xt, and give what it prints, which lasts until the next $tmp.
  0 { w^ text }  text $exec  text @ temporary !@ free throw  temporary $@ ;
: >string-execute ( i*x xt -- j*x addr len )  \ Run xt, and give what it prints, in a new heap block.
  0 { w^ text }  text $exec  text $@ save-mem  text $free ;

: $substitute ( addr1 len1 -- addr2 len2 n )  \ Do as substitute does, into a buffer that lasts until the next $tmp.
  { text len }  len 256 +  begin
    2* dup temporary $!len  text len temporary $@ substitute  dup 0< fourth 1 24 lshift < and
  while  drop 2drop  repeat  3 roll drop ;
: .substitute ( addr len -- n )  $substitute -rot type ;  \ Print a string as substitute would change it.
: $unescape ( addr1 len1 -- addr2 len2 )  \ Do as unescape does, into a buffer that lasts until the next $tmp.
  [: bounds ?do  i c@  dup '%' = if dup emit then  emit  loop ;] $tmp ;

\ Numbers

synonym h. hex.
: dec.r ( n width -- )  ['] .r 10 base-execute ;  \ Print a number in decimal at the right of a field.
: hex.r ( u width -- )  >r  ['] hex. $tmp -trailing  r> over - spaces type ;  \ Print a number in hexadecimal at the right of a field.
create maxdepth-.s  9 ,  \ The variable that holds how many cells .s shows.
: .s ( -- )  \ Print the depth of the stack and its top cells, the top last.
  ." <" depth 0 .r ." > "  depth maxdepth-.s @ umin  dup 0 ?do  dup i - pick .  loop drop ;
: ... ( -- )  .s ;  \ Print the stack.

in-helpers
: .unusual ( -- flag ) ( F: r -- r | )
  fdup fdup f<> if  ." NaN"  else  fdup fabs infinity f<> if false exit then
  fdup f0< if ." -" then  ." infinity"  then  fdrop true ;
create digits  800 allot
: digits-of ( u -- len point ) ( F: r -- )  \ The first u digits, less the zeros at their end.
  1 max 800 min  digits over represent drop  if ." -" then  >r
  begin  dup 1 > while  digits over + 1- c@ '0' = while  1-  repeat then  r> ;
: .zeros ( n -- )  0 max 0 ?do ." 0" loop ;
: .literal ( len point -- )  { len point }
  point -4 17 within 0= if
    digits 1 type  len 1 > if  ." ." digits len 1 /string type  then  ." e" point 1- 0 dec.r  exit
  then
  digits len point 0 max min type  point len - .zeros
  point len < if  ." ."  point negate .zeros  digits len point safe/string type  then  ." e" ;
: shortest ( -- u ) ( F: r -- )  { f: r }
  17 1 do  precision  i set-precision  r ['] fs. >string-execute  rot set-precision
    over swap -trailing >float drop  free throw  r f= if  i unloop exit  then
  loop  17 ;
in-gforth

: f. ( F: r -- )  .unusual if space else f. then ;  \ Print a float with no exponent, and a space.
: fs. ( F: r -- )  .unusual 0= if fs. then ;  \ Print a float with one digit before the point, and a space.
: fe. ( F: r -- )  .unusual 0= if fe. then ;  \ Print a float with an exponent that is a multiple of 3, and a space.
: e.p ( u -- ) ( F: r -- )  .unusual if drop else digits-of .literal then ;  \ Print a float as source would have it, with at most u digits.
: e. ( F: r -- )  .unusual 0= if  fdup shortest e.p  then ;  \ Print a float as source would have it, with the digits that tell it from others.
: e.exact ( F: r -- )  800 e.p ;  \ Print a float as source would have it, with all its digits.
: fp. ( F: r -- )  \ Print a float with a letter such as k or m for its exponent, and a space.
  .unusual ?exit  ['] fe. >string-execute { text len }
  text len -trailing 'E' $split  ['] s>number 10 base-execute drop  3 / 10 +
  dup 21 u< if  -rot type  s" qryzafpnum kMGTPEZYRQ" drop + c@ emit space  else  drop 2drop text len type  then
  text free throw ;
14 value f.s-precision  \ How many digits f.s shows of each float.
: f.s ( -- )  \ Print the depth of the float stack and its top floats, the top last.
  ." <" fdepth 0 .r ." > "  0 fdepth maxdepth-.s @ umin -do  i 1- fpick f.s-precision e.p space  1 -loop ;
: f>str-rdp ( width decimals digits -- addr len ) ( F: r -- )  ['] f.rdp $tmp ;  \ The text that f.rdp would print.
: f>buf-rdp ( addr width decimals digits -- ) ( F: r -- )  \ Store the text that f.rdp would print.
  third >r  f>str-rdp r> umin  rot swap move ;
