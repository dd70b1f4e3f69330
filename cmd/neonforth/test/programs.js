// Programs that several tests run.

/** Defines `bars ( n -- )`. Its nth frame has a bar that reaches x = n, and is n calls of bar deep. */
export const bars = `0 value pace
: bar { n last -- }
   0 0 n 1+ 9 paint-rect  ." bar " n . cr  pace ms
   n last < if  n 1+ last bar  then ;
: bars ( n -- )  1 swap bar ;
`;

/** Draws a new frame every 20 ms, for ever. */
export const endless = ": go  0 begin  cls  1+ dup 500 mod 0 over 9 + 9 paint-rect  20 ms  again ;  go";
