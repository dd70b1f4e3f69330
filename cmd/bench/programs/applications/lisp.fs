\ A Lisp: a reader, an evaluator with proper tail calls, and a mark-and-sweep collector, running a few programs.
\ It is fields, deferred words, dispatch on types and deep recursion.

\ An object is a small number with its low bit set, nil, or the address of a node.

begin-structure /node  field: >type  field: >mark  field: >car  field: >cdr  end-structure
0 constant nil

: type: ( n "name" -- n+1 )  dup constant 1+ ;
0 type: integer-type  type: nil-type  type: pair-type  type: symbol-type
  type: closure-type  type: primitive-type  type: special-type  constant #types

: >int ( n -- obj )  2* 1+ ;
: int> ( obj -- n )  2/ ;
: type-of ( obj -- type )  dup 1 and if  drop integer-type  else  dup if >type @ else drop nil-type then  then ;
: pair? ( obj -- flag )  type-of pair-type = ;
: car ( pair -- obj )  >car @ ;
: cdr ( pair -- obj )  >cdr @ ;
: cadr ( pair -- obj )  cdr car ;
: cddr ( pair -- obj )  cdr cdr ;

\ A generic word runs the method for the type of the object on top.
: no-method ( obj -- )  true abort" an object has the wrong type" ;
: generic: ( "name" -- )  create  #types 0 do  ['] no-method ,  loop  does> ( obj -- )  over type-of cells + @ execute ;
: serves ( xt type "generic" -- )  cells ' >body + ! ;

\ The collector. What is still needed is in the environment, on a stack of roots, or the value of a symbol.

20000 constant #nodes
create nodes  #nodes /node * allot
create roots  20000 cells allot
variable root-top  variable spare  variable symbols  variable environment  variable collections

: keep ( obj -- )  root-top @ !  cell root-top +! ;
: kept ( -- obj )  cell negate root-top +!  root-top @ @ ;
: node? ( obj -- flag )  dup 1 and 0=  swap 0<> and ;

generic: mark-inside ( node -- next )
: mark ( obj -- )  begin  dup node? while  dup >mark @ 0= while  true over >mark !  mark-inside  repeat then  drop ;
:noname  dup car mark  cdr ;  dup pair-type serves mark-inside  closure-type serves mark-inside
' cdr symbol-type serves mark-inside
:noname  drop nil ;  dup primitive-type serves mark-inside  special-type serves mark-inside

: sweep ( -- )
  nil  nodes #nodes /node * bounds do
    i >mark @ if  false i >mark !  else  i >cdr !  i  then
  /node +loop  spare ! ;
: collect ( -- )
  1 collections +!  symbols @ mark  environment @ mark
  root-top @ roots ?do  i @ mark  cell +loop  sweep
  spare @ 0= abort" the heap is full" ;
: node ( x obj type -- node )  \ Only a pair and a closure have an object for x.
  spare @ 0= if
    over keep  dup pair-type =  over closure-type = or if  2 pick  else nil then  keep  collect  kept drop  kept drop
  then
  spare @  dup cdr spare !  tuck >type !  tuck >cdr !  tuck >car ! ;
: cons ( obj1 obj2 -- pair )  pair-type node ;

\ Symbols. Each has its name and its global value, and is found through a word list.

wordlist constant names
: .symbol ( symbol -- )  car count type ;
: new-symbol ( addr len -- symbol )
  2dup nextname  get-current >r  names set-current  create  r> set-current
  here >r  0 ,  here -rot  here over 1+ allot place  align
  nil symbol-type node  dup r> !  dup symbols @ cons symbols ! ;
: intern ( addr len -- symbol )  2dup names search-wordlist if  nip nip execute @  else new-symbol then ;

variable 'quote  variable 't

\ The reader

2variable text
: peek ( -- char )  text 2@ if c@ else drop 0 then ;
: consume ( -- )  text 2@ 1 /string text 2! ;
: skip-blanks ( -- )  begin  peek bl = while  consume  repeat ;
: ends-token? ( char -- flag )  dup bl <=  over '(' = or  swap ')' = or ;
: token ( -- addr len )  text 2@ drop  begin  peek ends-token? 0= while  consume  repeat  text 2@ drop over - ;
: read-atom ( -- obj )  token  2dup 0. 2swap >number nip nip 0= if  nip nip >int  else  drop intern  then ;

defer read ( -- obj )
: read-list ( -- obj )  skip-blanks  peek ')' = if  consume nil  else  read keep  recurse  kept swap cons  then ;
:noname
  skip-blanks  peek case
    '(' of  consume read-list  endof
    39 of  consume  'quote @  read nil cons  cons  endof
    >r read-atom r>
  endcase ; is read

\ The printer

generic: print ( obj -- )
:noname  int> 0 .r ; integer-type serves print
:noname  drop ." ()" ; nil-type serves print
' .symbol symbol-type serves print
:noname
  ." ("  begin  dup car print  cdr  dup pair? while  space  repeat
  ?dup if  ."  . " print  then  ." )" ; pair-type serves print

\ The evaluator. A step gives a value and false, or an expression to go on with in the environment and true.

generic: step ( obj -- obj' flag )
: eval ( obj -- value )  environment @ keep  begin step 0= until  kept environment ! ;

: binding ( symbol -- addr )
  environment @  begin  dup while  2dup car car = if  nip car >cdr exit  then  cdr  repeat  drop >cdr ;
: bind ( value symbol -- )  swap cons  environment @ cons  environment ! ;
: eval-body ( list -- obj true )  begin  dup cdr while  dup car eval drop  cdr  repeat  car true ;
: eval-list ( list -- values )  dup if  dup car eval keep  cdr recurse  kept swap cons  then ;

generic: call ( arguments callee -- obj flag )
:noname  car execute ; special-type serves call
:noname  swap eval-list swap car execute  false ; primitive-type serves call
:noname
  dup keep  swap eval-list  dup keep  over cdr environment !
  over car car  begin  dup while  over car over car bind  cdr swap cdr swap  repeat  2drop
  kept drop  kept drop  car cdr eval-body ; closure-type serves call

' false  dup integer-type serves step  nil-type serves step
:noname  binding @ false ; symbol-type serves step
:noname  dup cdr  swap car eval  call ; pair-type serves step

: built-in ( xt type "name" -- )  parse-name intern >r  nil swap node  r> >cdr ! ;
: special ( xt "name" -- )  special-type built-in ;
: primitive ( xt "name" -- )  primitive-type built-in ;
: two ( list -- obj1 obj2 )  dup car swap cadr ;
: numbers ( list -- n1 n2 )  two  2dup and 1 and 0= abort" a number is needed"  swap int> swap int> ;
: truth ( flag -- obj )  't @ and ;
: ?pair ( obj -- pair )  dup pair? 0= abort" a pair is needed" ;

nodes #nodes /node * erase  roots root-top !  0 symbols !  sweep  0 collections !  nil environment !
s" quote" intern 'quote !  s" t" intern  dup 't !  dup >cdr !

:noname  car false ; special quote
:noname  dup car eval if cadr else cddr car then  true ; special if
:noname  environment @ closure-type node  false ; special lambda
:noname  dup cadr eval  swap car  tuck >cdr !  false ; special define
:noname  dup cadr eval  tuck swap car binding !  false ; special set!
' eval-body special begin
:noname
  dup car  begin  dup while  dup car  dup cadr eval  swap car bind  cdr  repeat drop  cdr eval-body ; special let
:noname
  begin  dup while  dup car car eval if  car cdr eval-body exit  then  cdr  repeat  false ; special cond

:noname  numbers + >int ; primitive +
:noname  numbers - >int ; primitive -
:noname  numbers * >int ; primitive *
:noname  numbers mod >int ; primitive mod
:noname  numbers < truth ; primitive <
:noname  two = truth ; primitive =
:noname  two cons ; primitive cons
:noname  car ?pair car ; primitive car
:noname  car ?pair cdr ; primitive cdr
:noname  car pair? truth ; primitive pair?
:noname  car 0= truth ; primitive not
' noop primitive list

\ Programs. Their text stays a root, so that no closure outlives its code.

: run ( addr len -- obj )  text 2!  read dup keep  eval ;
: lisp ( "text" -- )  0 parse run drop ;

lisp (define map (lambda (f l) (if l (cons (f (car l)) (map f (cdr l))) ())))
lisp (define fold (lambda (f a l) (if l (fold f (f a (car l)) (cdr l)) a)))
lisp (define filter (lambda (p l) (cond ((not l) ()) ((p (car l)) (cons (car l) (filter p (cdr l)))) (t (filter p (cdr l))))))
lisp (define append (lambda (a b) (if a (cons (car a) (append (cdr a) b)) b)))
lisp (define range (lambda (a b) (if (< a b) (cons a (range (+ a 1) b)) ())))
lisp (define counter (lambda (x) (lambda (ignored) (set! x (mod (+ (* x 75) 74) 65537)))))
lisp (define sort (lambda (l) (if l (let ((p (car l))) (append (sort (filter (lambda (x) (< x p)) (cdr l))) (cons p (sort (filter (lambda (x) (not (< x p))) (cdr l)))))) ())))
lisp (define digest (lambda (l) (fold (lambda (a x) (mod (+ (* a 31) x) 100003)) 0 l)))
lisp (define safe? (lambda (q d l) (cond ((not l) t) ((= q (car l)) ()) ((= (+ q d) (car l)) ()) ((= (- q d) (car l)) ()) (t (safe? q (+ d 1) (cdr l))))))
lisp (define queens (lambda (n k l) (if (= k 0) 1 (fold + 0 (map (lambda (q) (if (safe? q 1 l) (queens n (- k 1) (cons q l)) 0)) (range 0 n))))))
lisp (define derive (lambda (e) (cond ((not (pair? e)) (if (= e 'x) 1 0)) ((= (car e) '+) (cons '+ (map derive (cdr e)))) (t (let ((a (car (cdr e))) (b (car (cdr (cdr e))))) (list '+ (list '* a (derive b)) (list '* (derive a) b)))))))
lisp (define size (lambda (e) (if (pair? e) (fold + 0 (map size e)) 1)))
lisp (define repeat (lambda (n f) (if (< 1 n) (begin (f) (repeat (- n 1) f)) (f))))

: show ( addr len -- )  run print space ;
: main ( -- )
  s" (derive '(* x (+ x 3)))" show
  s" (repeat 12 (lambda () (digest (sort (map (counter 1) (range 0 500))))))" show
  s" (queens 8 8 ())" show
  s" (repeat 30 (lambda () (size (derive (derive (derive '(* (* x x) (+ (* 3 x) 7))))))))" show
  collections ? cr ;
