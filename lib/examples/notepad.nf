\ A note pad: a window of text, with menus to open, save and edit it.

:class Note <super Document  \ A Document knows about files, and needs only to be told how to read and write itself.
   TEScroller text

   :m readText:  ( addr len -- )  put: text ;m
   :m writeText: ( -- addr len )  get: text ;m
   :m >fontSize: ( n -- )  >fontSize: text ;m

   :m start: ( -- )
      [: changed: self ;] setChange: text
      30 56 430 300 put: tempRect
      tempRect " Untitled" docWind 8 + true true text new: self ;m

   \ Without its one window the application has no more to do.
   :m close: ( -- )  close: super  alive: self nif  clear: menuBar  then ;m
;class

Note sheet

0 Menu     filing
0 EditMenu editing
0 Menu     sizing

: new-note  ( -- )  erase: sheet ;
: open-note ( -- )  open: sheet ;
: save-note ( -- )  save: sheet ;
: save-as   ( -- )  saveAs: sheet ;

: choose-size { item size -- }
   size >fontSize: sheet  size: sizing 0 do  i item = i setCheck: sizing  loop ;

: small  ( -- )  0 12 choose-size ;
: medium ( -- )  1 18 choose-size ;
: large  ( -- )  2 24 choose-size ;

: make-menus ( -- )
   " File" new: filing
      " New"      ['] new-note add: filing
      " Open…/O"  ['] open-note add: filing
      " Save/S"   ['] save-note add: filing
      " Save As…" ['] save-as add: filing
      separateLine: filing
      " Quit"     ['] quit-application add: filing
   " Edit" new: editing
   " Size" new: sizing
      " Small"  ['] small add: sizing
      " Medium" ['] medium add: sizing
      " Large"  ['] large add: sizing
   filing editing sizing 3 init: menuBar ;

: demo ( -- )  make-menus  start: sheet  small  eventloop ;
