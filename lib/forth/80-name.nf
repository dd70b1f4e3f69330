\ Names.

: .name ( nt -- )  name>string type space ;  \ Print a word's name and a space.
: alias ( xt "name" -- )  >r  :  r> compile,  postpone ; ;  \ Define a word that runs xt.
synonym parse-word parse-name
synonym \g \
