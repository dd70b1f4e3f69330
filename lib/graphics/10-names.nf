\ QuickDraw's names for patterns, modes, faces and colours, and two small words.

in-neon

 0 syspat constant black   \ The pattern that is all foreground.
19 syspat constant white   \ The pattern that is all background.
 3 syspat constant gray    \ The checkerboard pattern.
22 syspat constant ltGray  \ The pattern that is one quarter foreground.
$77 $DD 2dup 2dup 2dup >pattern constant dkGray  \ The pattern that is three quarters foreground.

0 constant srcCopy     \ The text mode that draws the letters and erases the space around them.
1 constant srcOr       \ The text mode that draws only the letters, which is the usual one.
2 constant srcXor      \ The text mode that flips the pixels under the letters.
3 constant srcBic      \ The text mode that draws the letters in the background colour.
4 constant notSrcCopy  \ The text mode srcCopy, with the letters and the space around them exchanged.
5 constant notSrcOr    \ The text mode srcOr, for the space around the letters.
6 constant notSrcXor   \ The text mode srcXor, for the space around the letters.
7 constant notSrcBic   \ The text mode srcBic, for the space around the letters.

 8 constant patCopy     \ The pen mode that replaces the picture with the pattern, which is the usual one.
 9 constant patOr       \ The pen mode that draws only the pattern's black bits.
10 constant patXor      \ The pen mode that flips the pixels under the pattern's black bits.
11 constant patBic      \ The pen mode that erases the pixels under the pattern's black bits.
12 constant notPatCopy  \ The pen mode patCopy, with the pattern's bits flipped.
13 constant notPatOr    \ The pen mode patOr, with the pattern's bits flipped.
14 constant notPatXor   \ The pen mode patXor, with the pattern's bits flipped.
15 constant notPatBic   \ The pen mode patBic, with the pattern's bits flipped.

 1 constant boldFace       \ Thick letters, for tface.
 2 constant italicFace     \ Slanted letters, for tface.
 4 constant underlineFace  \ Underlined letters, for tface.
 8 constant outlineFace    \ Hollow letters, for tface.
16 constant shadowFace     \ Hollow letters with a shadow, for tface.
32 constant condenseFace   \ Letters set closer together, for tface.
64 constant extendFace     \ Letters set further apart, for tface.

$000000 constant blackColor    \ QuickDraw's black, the first foreground colour.
$FFFFFF constant whiteColor    \ QuickDraw's white, the first background colour.
$DD0806 constant redColor      \ QuickDraw's red.
$008011 constant greenColor    \ QuickDraw's green.
$0000D4 constant blueColor     \ QuickDraw's blue.
$02ABEA constant cyanColor     \ QuickDraw's cyan.
$F20884 constant magentaColor  \ QuickDraw's magenta.
$FCF305 constant yellowColor   \ QuickDraw's yellow.

: cos ( degrees -- n )  360 mod 90 + sin ;  \ The cosine of an angle, times 10000.

\ The width and height of the port, in pixels.
: port-size ( -- w h )  port-rect { l t r b }  r l -  b t - ;
