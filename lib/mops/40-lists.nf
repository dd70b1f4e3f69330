\ Mops's lists of objects, in which one is the current one.

:class PtrList <super Object  \ A list of objects that it does not own. One of them is current.
  Vector items  Var current  Bool walking?
  :m size: ( -- n )  size: items ;m  \ The number of objects.
  :m current: ( -- i )  get: current ;m  \ The index of the current object.
  :m select: ( i -- )  size: items ?filled (bound)  put: current ;m  \ Make the object at an index the current one.
  :m selectLast: ( -- )  size: items 1- select: self ;m  \ Make the last object the current one.
  :m get: ( -- object | 0 )  size: items ?filled drop  get: current at: items ;m  \ The current object, or 0 if it was released.
  :m obj: ( -- object )  get: self ?object ;m  \ The current object, which must be there.
  :m add: ( object -- )  add: items  selectLast: self ;m  \ Append an object, and make it the current one.
  :m remove: ( -- )  \ Take the current object out. The one before it becomes current, or during each: none.
    get: current remove: items  get: current 1-  get: walking? nif  0 max  then  put: current ;m

  :m next?: ( -- object true | false )  \ Make the next object current and give it, unless there is none.
    size: items  get: current 1+ tuck max swap ?do
      i at: items ?dup if  i put: current  true unloop exit  then
    loop  get: current 0 max put: current  false ;m
  :m first?: ( -- object true | false )  -1 put: current  next?: self ;m  \ Make the first object current and give it, unless there is none.
  :m each: ( -- object true | false )  \ Give each object in turn, as in begin each: list while ... repeat.
    get: walking? if  next?: self  else  first?: self  then  dup put: walking? ;m
  :m uneach: ( -- )  clear: walking?  get: current 0 max put: current ;m  \ End a loop of each: early.

  :m release: ( -- )  release: items  clear: current  clear: walking? ;m  \ Make the list empty.
  :m printAll: ( -- )  [: ?dup if print: [ ] then ;] each: items ;m  \ Send print: to each object.
  :m dumpAll: ( -- )  [: ?dup if dump: [ ] then ;] each: items ;m  \ Send dump: to each object.
  :m print: ( -- )  printAll: self ;m  \ Send print: to each object.
;class

:class HandleList <super PtrList  \ A list of nameless objects that it owns. One of them is current.
  :m newObj: ( i*x xt -- )  (new) add: self ;m  \ Append a new object of the class whose token this is, and make it current.
  :m releaseObj: ( -- )  get: self  0 get: current to: items  ?dispose drop ;m  \ Dispose of the current object, and leave its place empty.
  :m removeObj: ( -- )  get: self  remove: self  ?dispose drop ;m  \ Dispose of the current object, and close the gap.
  :m release: ( -- )  \ Dispose of every object, the last first, and make the list empty.
    begin  size: items while  pop: items ?dispose drop  repeat  release: super ;m
  :m pushNewObj: ( i*x xt -- )  newObj: self ;m  \ Another name for newObj:, for a list that is used as a stack.
  :m top: ( -- )  selectLast: self ;m  \ Make the last object the current one.
  :m drop: ( -- )  top: self  removeObj: self ;m  \ Dispose of the last object. The one before it becomes current.
  :m unlock: ( -- ) ;m  \ Do nothing, since objects do not move.
;class

0 value topFile  \ The File that a FileList made last and still has, or 0.

:class FileList <super HandleList  \ A stack of Files, whose last is topFile.
  :m pushNew: ( -- )  ['] File newObj: self  obj: self -> topFile ;m  \ Add a File, which becomes topFile.
  :m drop: ( -- )  drop: super  size: self if  get: self  else  0  then  -> topFile ;m  \ Close topFile, and dispose of it.
  :m clear: ( -- )  release: self  0 -> topFile ;m  \ Close every File, and dispose of it.
;class

FileList loadFile  \ A stack of Files for a program's use. Mops also kept the files being loaded there.
