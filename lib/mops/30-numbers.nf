\ Mops's other classes of single things.

:class Uint <super Int  \ An unsigned number of 16 bits.
  :m get: ( -- u )  data w@ ;m  \ The number.
  :m print: ( -- )  get: self . ;m  \ Print the number.
;class

:class Ubyte <super Byte  \ An unsigned number of 8 bits.
  :m get: ( -- u )  data c@ ;m  \ The number.
  :m print: ( -- )  get: self . ;m  \ Print the number.
;class

synonym Longword Var  ( "newname" -- )  \ Mops's parent of Var, which here is Var.
synonym DicAddr Var  ( "newname" -- )  \ Mops's holder of an address in the dictionary, which here is Var.
synonym X-Addr Var  ( "newname" -- )  \ Mops's holder of an execution token, which here is Var.

:class Indexed-Obj <super Object  \ The parent for a class of arrays, which gives the width of its elements.
  :m limit: ( -- n )  limit ;m  \ The number of elements.
  :m width: ( -- n )  width ;m  \ The bytes in an element.
  :m ^elem: ( i -- addr )  ^elem ;m  \ The address of an element.
  :m ixaddr: ( -- addr )  idxbase ;m  \ The address of element 0.
  :m clearx: ( -- )  idxbase  limit width *  erase ;m  \ Store zero in every element.
;class

in-private
: ?object ( object | 0 -- object )  dup nif  -4001 " the handle has no object: send it newObj: first" (throw)  then ;
in-mops

:class ObjHandle <super Object  \ The owner of a nameless object, or of none.
  Var held
  :m get: ( -- object | 0 )  get: held ;m  \ The object, if there is one.
  :m obj: ( -- object )  get: held ?object ;m  \ The object, which must be there.
  :m nil?: ( -- flag )  get: held 0= ;m  \ True if there is no object.
  :m releaseObj: ( -- )  get: held  clear: held  ?dispose drop ;m  \ Dispose of the object, if there is one.
  :m release: ( -- )  releaseObj: self ;m  \ Dispose of the object, if there is one.
  :m newObj: ( i*x xt -- )  \ Make an object of the class whose token this is, and dispose of any older one.
    (new)  releaseObj: self  put: held ;m
  :m lock: ( -- ) ;m  \ Do nothing, since objects do not move.
  :m unlock: ( -- ) ;m  \ Do nothing, since objects do not move.
  :m print: ( -- )  get: held if  print: [ get: held ]  then ;m  \ Print the object, if there is one.
;class
