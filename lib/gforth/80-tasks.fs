\ Tasks, which take turns: those of tasker.fs, and the words of Gforth's threads that mean the same.

: pause ( -- )  (pause) ;  \ Give every other task that is ready a turn.
: stop ( -- )  (stop) ;  \ Let the other tasks run until one wakes this one.
: sleep ( task -- )  true (asleep!) ;  \ Give a task no more turns until it is woken.
: wake ( task -- )  false (asleep!) ;  \ Give a task its turns again, beginning with the next.
: kill ( task -- )  (kill) ;  \ End a task, and free it.
: kill-task ( -- )  (this-task) (end-task) ;  \ End the running task.
: up@ ( -- task )  (up) ;  \ The running task, which is the address of its user variables.
: single-tasking? ( -- flag )  (alone?) ;  \ Is no other task ready, or waiting for a time?
: join ( task -- )  begin  dup (join) while  stop  repeat  drop ;  \ Let the other tasks run until this one has ended.
synonym halt sleep
synonym restart wake

4096 constant stacksize  \ A size for newtask.
: newtask ( size -- task )  0 (new-task) ;  \ Make a task, with a pad of that size. Its stacks grow as it needs them.
: newtask4 ( data return float locals -- task )  max max max newtask ;  \ Make a task, given a size for each stack.
: stacksize4 ( -- data return float locals )  stacksize dup 2dup ;  \ Sizes for newtask4.
: task ( size "newname" -- )  newtask constant ;  \ Define a constant that gives a new task.

\ Have a task run the rest of this word with n cells from the stack, and return from the word.
: pass ( x1 ... xn n task -- )  postpone (pass) ; immediate compile-only
: activate ( task -- )  ]] 0 swap pass [[ ; immediate compile-only  \ Have a task run the rest of this word, and return from the word.
: initiate ( xt task -- )  swap (?xt) 1 rot pass  execute ;  \ Have a task run xt.
: execute-task ( xt -- task )  stacksize newtask  tuck initiate ;  \ Have a new task run xt.

: uallot ( n -- offset )  (uallot) ;  \ Reserve n bytes after the address of every task.
: user ( "newname" -- )  create  cell uallot ,  does> @ up@ + ;  \ Define a variable of which each task has its own.
synonym auser user
: user' ( "name" -- offset | )  ' >body @  literal, ; immediate  \ How far a user variable is from the address of its task.
: 's ( addr1 task -- addr2 )  + up@ - ;  \ Where another task has the user variable that this one has at addr1.

in-helpers
: user-cell ( xt -- addr )  >body @ up@ + ;
to-table: user-changes  ! +! noop @ !
' user-cell user-changes to-class: change-user
in-gforth

: uvalue ( "newname" -- )  create  cell uallot ,  ['] change-user set-to  does> @ up@ + @ ;  \ Define a value of which each task has its own.
: udefer ( "newname" -- )  create  cell uallot ,  ['] change-user set-to  does> @ up@ + perform ;  \ Define a deferred word of which each task has its own.

: mutex ( "newname" -- )  variable ;  \ Define a lock, which one task at a time can hold.
synonym semaphore mutex
: lock ( mutex -- )  begin  dup @ while  dup (await-unlock) stop  repeat  on ;  \ Let the other tasks run until a lock is free, and take it.
: unlock ( mutex -- )  dup off  (unlocked) ;  \ Give up a lock.
: critical-section ( i*x xt mutex -- j*x )  dup lock >r  catch  r> unlock  throw ;  \ Run xt while holding a lock.
