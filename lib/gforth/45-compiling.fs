\ Compiling, and the words that Gforth lets a program interpret too.

: lit, ( x -- )  postpone literal ;  \ Compile x.
: 2lit, ( x1 x2 -- )  postpone 2literal ;  \ Compile a pair.
: flit, ( F: r -- )  postpone fliteral ;  \ Compile a float.
: slit, ( addr len -- )  postpone sliteral ;  \ Compile a copy of a string.
synonym aliteral literal
: [noop] ( -- ) ; immediate  \ Do nothing, and compile nothing.
synonym restrict compile-only

: (') ( "name" -- nt )  parse-name 2dup find-name  ?dup if nip nip else ['] ' execute-parsing then ;  \ The name token of a word.
: [(')] ( "name" -- )  (') lit, ; immediate compile-only  \ Compile the name token of a word.
: comp' ( "name" -- x xt )  (') name>compile ;  \ What a word does inside a definition: xt, run on x.
: [comp'] ( "name" -- )  comp' 2lit, ; immediate compile-only  \ Compile what comp' gives.
: postpone, ( x xt -- )  swap lit, compile, ;  \ Compile the running of what comp' gave.

: inline: ( "newname" -- )  : postpone [ postpone [: ;  \ Begin a word whose body is what the code up to ;inline compiles.
: ;inline ( -- )  postpone ;]  ] execute  postpone ; ; immediate compile-only  \ End what inline: began.
: set-optimizer ( xt -- )  drop ;  \ Offer a quicker way to compile the latest word, which the optimiser does not need.
: opt: ( -- )  :noname drop ;  \ Begin a quicker way to compile the latest word, which the optimiser does not need.
: compsem: ( -- )  latest >r  :noname  r> (compiles) ;  \ Begin what the latest word is to do inside a definition.
: set-compsem ( xt -- )  latest (compiles) ;  \ Make xt what the latest word does inside a definition.
: interpret/compile: ( xt1 xt2 "newname" -- )  \ Define a word that runs xt1 outside a definition, and xt2 inside one.
  swap alias  set-compsem ;

\ Deferred words

in-helpers
: resolve ( i*x xt wid -- j*x )  { xt list }  xt name>string list find-name-in name>interpret
  dup xt = if  -13 s" the word that forward promised is not defined" (throw)  then  dup xt defer!  execute ;
in-gforth

: defers ( "deferred" -- )  ' defer@ compile, ; immediate compile-only  \ Compile the action that a deferred word has now.
: preserve ( "deferred" -- )  \ Compile code that gives a deferred word back the action that it has now.
  ' dup defer@ swap 2lit,  postpone defer! ; immediate compile-only
: wrap-xt ( i*x xt1 xt2 xt3 -- j*x )  \ Run xt3 with xt1 as the action of the deferred word xt2.
  { action deferred xt }  deferred defer@ >r  action deferred defer!  xt catch  r> deferred defer!  throw ;
: forward ( "newname" -- )  \ Define a word that runs the next word of its name to be defined.
  defer  latest get-current 2>r  :noname  2r@ 2lit, postpone resolve postpone ;  2r> drop defer! ;
synonym what's action-of
synonym <is> is
synonym [is] is

in-helpers
: constants-does ( i*x u1 u2 xt "name" -- ) ( F: i*r -- )  { #cells #floats xt }
  create  #cells , #floats , xt ,  here  #cells cells #floats floats + allot  { data }
  #cells 0 ?do  data #cells i - 1- th!  loop
  #floats 0 ?do  data #cells th  #floats i - 1- floats + f!  loop
  does>  dup 2@ { body #floats #cells }
    #cells 0 ?do  body i 3 + th@  loop
    #floats 0 ?do  body #cells 3 + th  i floats + f@  loop  body 2 th@ execute ;
in-gforth

\ Define a word that gives u1 cells and u2 floats, and then runs the code that follows.
: const-does> ( i*x u1 u2 "word" -- ) ( F: i*r -- )
  align here >r 0 ,  r@ ]] literal @ constants-does ; [[  :noname r> ! ; immediate compile-only

\ Outside a definition, >r has a stack of its own.

in-helpers
variable held
: hold> ( -- x )
  held stack# 0= if  -6 s" return stack underflow: no >r has put anything there" (throw)  then  held stack> ;
: >hold ( x -- )  held >stack ;
: hold@ ( -- x )  hold> dup >hold ;
: 2hold> ( -- x1 x2 )  hold> hold> swap ;
: 2>hold ( x1 x2 -- )  swap >hold >hold ;
: 2hold@ ( -- x1 x2 )  2hold> 2dup 2>hold ;
: hold-drop ( -- )  hold> drop ;
: 2hold-drop ( -- )  2hold> 2drop ;
: many>hold ( i*x n -- )  dup  begin ?dup while  rot >hold  1-  repeat  >hold ;
: hold>many ( -- i*x n )  hold> dup 0 ?do  hold> swap  loop ;
: begin-action ( -- )  :noname set-does> ;
in-gforth

synonym >r >r  ' >hold (interprets)
synonym r> r>  ' hold> (interprets)
synonym r@ r@  ' hold@ (interprets)
synonym rdrop rdrop  ' hold-drop (interprets)
synonym 2>r 2>r  ' 2>hold (interprets)
synonym 2r> 2r>  ' 2hold> (interprets)
synonym 2r@ 2r@  ' 2hold@ (interprets)
synonym 2rdrop 2rdrop  ' 2hold-drop (interprets)
synonym n>r n>r  ' many>hold (interprets)
synonym nr> nr>  ' hold>many (interprets)
synonym does> does>  ' begin-action (interprets)
