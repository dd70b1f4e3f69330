\ Gforth's smallest object system. An object begins with the address of its class. A class has the size of its objects,
\ its own size, and then a token for each method.

create object  cell , 2 cells ,  \ ( -- class ) The class that the others come from.

: class ( parent -- parent methods size )  dup cell+ @  over @ ;  \ Begin a class.
: var ( methods size1 bytes "name" -- methods size2 )  +field ;  \ Define a field of the class's objects.
: method ( methods1 size "name" -- methods2 size )  \ Define a word that runs a method of the object on top of the stack.
  over cell+ -rot  swap create ,  does> @  over @ + perform ;
: end-class ( parent methods size "name" -- )  \ End a class, which inherits its parent's methods. New ones do nothing yet.
  { parent methods size }  create  size , methods ,
  methods 2 cells ?do
    i parent cell+ @ < if  parent i + @  else ['] noop then  ,
  cell +loop ;

: defines ( xt class "method" -- )  ' >body @ + ! ;  \ Give a class a method.
: :: ( class "method" -- )  ' >body @ + @ compile, ;  \ Compile a call of the method that a class has.
: new ( class -- object )  align here  over @ allot  tuck ! ;  \ Make an object in data space.
