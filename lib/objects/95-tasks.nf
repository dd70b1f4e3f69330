\ Work that goes on a little at a time.
in-private

16384 constant /task  \ For its pad, and for the temporary objects of its calls.
: (launch) ( x1 ... xn xt n task -- )  >r  swap (?xt) swap 1+  r> (pass)  execute ;

in-neon

: pause ( -- )  (pause) ;  \ Give every other task that is ready a turn.
: yield ( x -- )  (yield) ;  \ Give x to the reader of the running Generator, and go on when that wants the next.

:class Task <super Object  \ A word that runs by turns with the rest of the program, which it lets go on at each pause or wait.
  Var handle
  :m running?: ( -- flag )  get: handle dup if (under-way?) then ;m  \ Has it been started, and not ended?
  :m pass: ( x1 ... xn n xt -- )  \ Start to run xt with n cells, in place of what it was running. It has its first turn at the next pause.
    get: handle 0= if  /task 1 (new-task) put: handle  then  swap get: handle (launch) ;m
  :m start: ( xt -- )  0 swap pass: self ;m  \ Start to run xt, with an empty stack.
  :m sleep: ( -- )  \ Give it no more turns until wake:. A task that sends this to itself stops there.
    running?: self 0exit  get: handle (this-task) = if (stop) else get: handle true (asleep!) then ;m
  :m wake: ( -- )  running?: self if  get: handle false (asleep!)  then ;m  \ Give it turns again.
  :m join: ( -- )  begin  get: handle (join) while  (stop)  repeat ;m  \ Let the other tasks run until this one has ended.
  :m stop: ( -- )  running?: self if  get: handle (end-task)  then ;m  \ End it, wherever it is.
  :m release: ( -- )  get: handle  clear: handle  ?dup if (kill) then ;m  \ End it, and give back its memory.
  :m print: ( -- )  running?: self if ." running " else ." idle " then ;m  \ Print whether it is running.
;class

:class Generator <super Object  \ The values that a word gives to yield, from any depth of its calls. It runs only as far as they are wanted.
  Var handle
  :m running?: ( -- flag )  get: handle dup if (under-way?) then ;m  \ Has it been started, and not ended?
  :m pass: ( x1 ... xn n xt -- )  \ Begin again with xt, which is to have n cells on its stack.
    get: handle 0= if  /task 2 (new-task) put: handle  then  swap get: handle (launch) ;m
  :m start: ( xt -- )  0 swap pass: self ;m  \ Begin again with xt, which is to have an empty stack.
  :m next: ( -- x true | false )  get: handle dup if (resume) then ;m  \ Run the word until it yields x. False if it has ended.
  :m each: { xt -- }  begin  next: self while  xt execute  repeat ;m  \ Run xt ( x -- ) on each value that is left.
  :m stop: ( -- )  running?: self if  get: handle (end-task)  then ;m  \ Do without the values that are left.
  :m release: ( -- )  get: handle if  get: handle (kill)  clear: handle  then ;m  \ Stop, and give back its memory.
  :m print: ( -- )  running?: self if ." running " else ." idle " then ;m  \ Print whether it is running.
;class
