\ The dictionary and the text interpreter: thousands of definitions, looked up and run.
wordlist constant prices
: name ( n -- addr len )  0 <# #s s" part-" holds #> ;
: stock ( -- )  get-current  prices set-current  10000 0 do  i name nextname  i constant  loop  set-current ;
: price ( n -- x )  name prices search-wordlist drop execute ;
: main ( -- )
  stock  0  2000000 0 do  i 7919 * 10000 mod price +  loop .
  0  100000 0 do  s" 12 + dup 3 * drop" evaluate  loop . cr ;
