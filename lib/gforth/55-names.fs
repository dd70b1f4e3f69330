\ Names and word lists.

synonym latestnt latestxt
synonym xt>name >name
synonym >head >name
synonym id. .name
synonym .id .name
synonym name>int name>interpret
synonym name?int name>interpret
synonym name>comp name>compile
: look ( xt -- nt flag )  >name dup 0<> ;  \ A word's name token, and whether it has a name.
: obsolete? ( nt -- flag )  drop false ;  \ Is the word about to be withdrawn? None is.
: sfind ( addr len -- 0 | xt 1 | xt -1 )  \ Look up a string. 1 means an immediate word.
  find-name dup if  dup name>compile drop  swap immediate? if 1 else -1 then  then ;
: defined ( "name" -- flag )  postpone [defined] ;  \ Is there such a word?

synonym cs-wordlist table
: cs-vocabulary ( "newname" -- )  \ Define a vocabulary in which capitals make a difference.
  create table ,  does> @ >r  get-order nip r> swap set-order ;
0 value hashbits  \ The size of Gforth's table of names, which changes nothing here, where each list grows by itself.
: hashdouble ( -- ) ;  \ Enlarge the table of names, as each list does by itself.
: environment ( -- )  get-order nip environment-wordlist swap set-order ;  \ Put environment-wordlist first in the search order.
: environment? ( addr len -- false | i*x true )  \ Answer a query by a word of environment-wordlist, or else as the system does.
  2dup environment-wordlist search-wordlist if  nip nip execute true  else environment? then ;
synonym root forth
: seal ( -- )  get-order over >r  0 ?do drop loop  r> 1 set-order ;  \ Leave only the first word list in the search order.
: >wordlist ( xt -- wid )  also execute  get-order over >r  set-order previous  r> ;  \ The word list of a vocabulary.
synonym >voc >wordlist
: in-wordlist ( wid "word" -- )  \ Run the next word with wid as the list that new words go into.
  get-current >r  set-current  ' catch  r> set-current  throw ;
: in ( "vocabulary name" -- )  ' >wordlist in-wordlist ;  \ Run the next word with a vocabulary as the list that new words go into.

in-helpers
variable newest
in-gforth

: wordlist-id ( wid -- addr )  \ The address of a cell that holds the name token of a list's newest word, or 0.
  newest off  [: newest ! false ;] swap traverse-wordlist  newest ;
: map-wordlist ( i*x wid xt -- j*x )  \ Run xt ( nt -- ) on each word of a list, the newest first.
  { list xt }  list wordlist-id @  begin ?dup while  dup >r  xt execute  r> name>link  repeat ;
: wordlist-words ( wid -- )  ['] .name map-wordlist ;  \ Print the names in a word list.
synonym vlist words
: vocs ( -- )  ['] .voc map-vocs ;  \ Print the name of each word list.
: name-see ( nt -- )  name>string s" see" find-name execute-parsing ;  \ Show the source of the word of a name token.
synonym xt-see name-see
