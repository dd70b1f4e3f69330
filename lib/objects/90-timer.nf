\ A stopwatch.
in-private

: microseconds { clock running -- d }  \ A running clock holds the time it started, and a stopped one the time it ran.
  clock 2@  running if  utime 2swap d-  then ;
in-neon

:class Timer <super Object  \ A stopwatch, stopped at zero at first.
  2 cells bytes clock  Bool running
  :m start: ( -- )  utime clock 2!  set: running ;m  \ Start timing from zero.
  :m stop: ( -- )  clock get: running microseconds  clock 2!  clear: running ;m  \ Stop, and keep the time.
  :m clear: ( -- )  0. clock 2!  clear: running ;m  \ Stop, and go back to zero.
  :m ms: ( -- n )  clock get: running microseconds  1 1000 m*/ d>s ;m  \ The time in milliseconds.
  :m get: ( -- ticks )  ms: self  60 1000 */ ;m  \ The time in the Macintosh's ticks, 60 to a second.
  :m print: ( -- )  ms: self 0  <# # # # '.' hold #s #> type  ."  s " ;m  \ Print the time in seconds.
;class
