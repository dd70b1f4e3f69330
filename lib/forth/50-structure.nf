\ Structures. A field is compiled as the addition of its offset, which the optimiser folds into the access.

: +field ( offset1 size "newname" -- offset2 )  \ Define a field of size bytes: a word that adds its offset to an address.
  over + swap >r  :  r> postpone literal  postpone +  postpone ; ;
: begin-structure ( "newname" -- addr 0 )  \ Begin a structure: a word that gives the size of the fields that follow.
  create  here 0 ,  0  does> @ ;
: end-structure ( addr size -- )  swap ! ;  \ End a structure.

: cfield: ( offset1 "newname" -- offset2 )  1 +field ;  \ Define a field that holds a character.
: field: ( offset1 "newname" -- offset2 )  aligned cell +field ;  \ Define a field that holds a cell.
: 2field: ( offset1 "newname" -- offset2 )  aligned 2 cells +field ;  \ Define a field that holds a pair.
: ffield: ( offset1 "newname" -- offset2 )  faligned float +field ;  \ Define a field that holds a float.
: dffield: ( offset1 "newname" -- offset2 )  ffield: ;  \ Define a field that holds a 64-bit float.
: sffield: ( offset1 "newname" -- offset2 )  sfaligned 4 +field ;  \ Define a field that holds a 32-bit float.

\ Gforth's older structures, in which a type is an alignment and a size.

1 1          2constant char%    \ The type of a character, for field.
cell cell    2constant cell%    \ The type of a cell, for field.
cell 2 cells 2constant double%  \ The type of a double, for field.
cell float   2constant float%   \ The type of a float, for field.
cell float   2constant dfloat%  \ The type of a 64-bit float, for field.
4 4          2constant sfloat%  \ The type of a 32-bit float, for field.

: naligned ( addr1 n -- addr2 )  tuck + 1-  swap negate and ;  \ Round up to a multiple of n, a power of two.
: struct ( -- align size )  1 0 ;  \ Begin a type that is made of fields.
: field ( align1 offset1 align size "newname" -- align2 offset2 )  \ Define the next field of a struct.
  >r  tuck naligned >r  max  2r> swap +field ;
: create-field ( align1 offset1 align size "newname" -- align2 offset2 )  \ Like field, but create a word that holds the offset, for does>.
  create  >r  tuck naligned dup ,  r> + >r  max r> ;
: end-struct ( align size "newname" -- )  over naligned 2constant ;  \ End a struct, and name its type.
: %size ( align size -- size )  nip ;  \ A type's size in bytes.
: %alignment ( align size -- align )  drop ;  \ A type's alignment in bytes.
: %align ( align size -- )  here -rot %alignment naligned  here - allot ;  \ Move here up to an address fit for a type.
: %allot ( align size -- addr )  tuck %align  here swap allot ;  \ Reserve data space for a type.
: %allocate ( align size -- addr ior )  %size allocate ;  \ Take a heap block for a type.
: %alloc ( align size -- addr )  %allocate throw ;  \ Take a heap block for a type, or throw.
