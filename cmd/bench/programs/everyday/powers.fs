\ The float functions that are written in Go.
: term ( F: x -- y )  fdup 1.7e f**  fover 3.3e fmod f+  fover 3e f** 1e-9 f* f+  fswap 2e fatan2 f+ ;
: main ( -- )  0e  2000000 1 do  i s>f 1000e f/ term f+  loop  1e6 f/ f>s . cr ;
