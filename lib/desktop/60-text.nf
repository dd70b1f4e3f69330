\ Text to read and to edit. Positions in it count bytes of UTF-8.
in-private

String scrap

: wordy? ( char -- flag )  dup toupper 'A' 'Z' in-range?  over '0' '9' in-range? or  swap 127 > or ;
: typable? ( char -- flag )  dup bl $110000 within  over 127 <> and  swap #tab = or ;

30000 constant widest-line  \ Coordinates end soon after.

in-neon

: put-scrap ( addr len -- )  put: scrap  get: scrap (copy-text) ;  \ Put text on the clipboard, which is the browser's too.
: get-scrap ( -- addr len )  (paste-text) if  put: scrap  then  get: scrap ;  \ The text on the clipboard, good until that changes.

:class StaticText <super TitledCtl  \ A label, in as many lines as its width calls for.
   :m (width): ( -- pixels )  get: title system-width ;m
   :m view_for_click?: ( -- false )  false ;m  \ It takes no clicks.

   :m (draw): ( -- )
      14  get: title  port-rect extent-of drop 1 max  [: { y addr len -- y' }  addr len 0 y draw-line  y 16 + ;] over-lines
      drop  (dim): self ;m
;class

:class TextEdit <super Rows  \ Text that can be selected and edited. It wraps, and scrolls to follow the caret.
   Passage text
   Var     anchor  Var caret  \ The ends of the selection. The caret's is the one that moves.
   Var     goal               \ The x that Up and Down aim for, plus 1.
   Var     left               \ The pixels scrolled off to the left.
   String  undoText  Var undoFrom  Var undoTo  Bool typing
   Var     font  Var fontSize  Var face  Var ink
   Bool    unwrapped

   :m get:      ( -- addr len )  get: text ;m  \ The text, good until it changes.
   :m getText:  ( -- addr len )  get: text ;m  \ Another name for get:.
   :m size:     ( -- n )  size: text ;m        \ The bytes in the text.
   :m print:    ( -- )  print: text ;m         \ Print the text.
   :m selStart: ( -- i )  get: anchor get: caret min ;m  \ Where the selection starts.
   :m selEnd:   ( -- i )  get: anchor get: caret max ;m  \ Where the selection ends.
   :m getSelect: ( -- addr len )  selStart: self selEnd: self substr: text ;m  \ The text that is selected.
   :m getLine:  ( -- addr len )  get: caret row: text line: text ;m  \ The line that the caret is in.
   :m lineEnd:  ( -- i )  get: caret row: text end: text ;m          \ Where that line ends.
   :m lines:    ( -- n )  lines: text ;m       \ The number of lines, as they are wrapped.

   \ Layout. What measures text must run inside the view.

   :m (enter): ( -- )  (enter): super  get: font tfont  get: fontSize tsize  get: face tface  get: ink fore-color ;m

   :m (count): ( -- n )  lines: text ;m
   :m (room): ( -- pixels )  (inner): self horizontal swap - 8 - 1 max ;m
   :m (margin): ( -- x )  (border): self 4 + get: left - ;m
   :m (indent): { offset row -- pixels }  row from: text offset substr: text chomped line-width ;m
   :m (x-of): ( offset -- pixels )  dup row: text (indent): self ;m

   :m (offset-in): { x row -- offset }  \ The gap between characters that is nearest to x.
      row 0< if  0 exit  then  row lines: text >= if  size: text exit  then
      row line: text x 0 max fitting  row from: text +  row end: text min { near }
      near after: text  row end: text min { far }
      near row (indent): self  far row (indent): self +  x 2* < if  far  else  near  then ;m

   :m (under-mouse): ( -- offset )  mouse-at swap (margin): self -  swap (row-at): self (offset-in): self ;m

   :m (measured): { xt -- }  alive: self if  self xt self inside  else  0 wrap: text  self xt execute  then ;m
   :m (limit): ( -- pixels )  get: unwrapped if  widest-line  else  (room): self  then ;m
   :m (rewrap): ( -- )  font-info nip + + put: rowHeight  (limit): self wrap: text  clear: left ;m
   :m (restyle): ( -- )  alive: self 0exit  [: (rewrap): [ ] ;] (measured): self  get: top (scroll-to): self  update: self ;m
   :m (fitted): ( -- )  (limit): self room: text <> if  (restyle): self  then ;m

   :m (slide): ( -- )
      alive: self get: unwrapped and 0exit  get: caret (x-of): self { x }
      get: left  x (room): self -  x clamp  get: caret row: text line: text line-width (room): self - min  0 max put: left ;m

   :m caretIntoView: ( -- )  \ Scroll until the caret shows.
      alive: self 0exit  [: (slide): [ ] ;] (measured): self  get: caret row: text (bring): self  update: self ;m

   :m caretLoc: ( -- x y )  \ Where the top of the caret is, in the view's coordinates.
      self ?open  get: caret [: (x-of): [ ] ;] (measured): self (margin): self +  get: caret row: text (row-top): self ;m

   :m >font:     ( font -- )   put: font  (restyle): self ;m      \ Choose the font, as tfont does.
   :m >fontSize: ( n -- )      put: fontSize  (restyle): self ;m  \ Choose the size, as tsize does.
   :m >style:    ( face -- )   put: face  (restyle): self ;m      \ Choose the face, as tface does.
   :m >color:    ( color -- )  put: ink  update: self ;m          \ Choose the colour.
   :m wrapIt: ( -- )  clear: unwrapped  (restyle): self ;m  \ Break lines at the right edge, as it does at first.
   :m noWrap: ( -- )  set: unwrapped  (restyle): self ;m    \ Let long lines run on, and scroll sideways to follow the caret.

   :m (mark-row): { row y -- }
      selEnd: self row from: text <  selStart: self row end: text > or ?exit
      selStart: self row from: text max  row (indent): self (margin): self + { x }
      get: anchor get: caret = if  x 1- y 1 (height): self sized paint-rect exit  then
      selEnd: self row end: text > if  (inner): self horizontal nip  else  selEnd: self row (indent): self (margin): self +  then
      x y rot y (height): self + invert-rect ;m

   :m (draw-row): { row -- }
      row (row-top): self { y }  row line: text  (margin): self  font-info 2drop drop y +  draw-line
      focused?: self if  row y (mark-row): self  then ;m

   \ Selecting

   :m setSelect: ( from to -- )  \ Select from one position up to another. If they are the same, the caret goes there.
      snap: text put: caret  snap: text put: anchor  clear: goal  clear: typing  update: self ;m

   :m selectAll: ( -- )  0 size: text setSelect: self ;m  \ Select the whole text.
   :m selectLineN: { n -- }  n lines: text (bound) from: text  n until: text setSelect: self ;m  \ Select a line, counting from 0.
   :m selectLine: ( -- )  get: caret row: text selectLineN: self ;m  \ Select the line that the caret is in.

   :m (go): { offset -- }  shift-key? if  get: anchor  else  offset  then  offset setSelect: self  caretIntoView: self ;m

   :m (back-over): { offset kind -- offset' }
      begin  offset while  offset 1- at: text wordy? kind = while  1 --> offset  repeat then  offset ;m
   :m (on-over): { offset kind -- offset' }
      begin  offset size: text < while  offset at: text wordy? kind = while  1 ++> offset  repeat then  offset ;m

   :m (climb): { rows -- }
      get: goal ?dup nif  get: caret (x-of): self 1+  then { aim }
      aim 1-  get: caret row: text rows +  (offset-in): self (go): self  aim put: goal ;m

   :m (step): { offset edge -- }  \ An arrow without Shift goes to that end of a selection.
      get: anchor get: caret <>  shift-key? 0= and if  edge  else  offset  then  (go): self ;m

   :m click: ( -- )  \ Place the caret, or select by dragging. A double click selects a word, and a third a line.
      (under-mouse): self { at }
      clicks @ 2 = if  at true (back-over): self  at true (on-over): self  setSelect: self exit  then
      clicks @ 2 > if  at row: text selectLineN: self exit  then
      at (go): self
      begin  pressed? while
         mouseHere?: self if forever else later-repeats then next-move
         get: anchor (under-mouse): self setSelect: self  caretIntoView: self
      repeat ;m

   \ Editing

   :m (splice): { addr len from to -- }
      addr len from to [: (change): [ ] ;] (measured): self  from len + dup setSelect: self  caretIntoView: self ;m

   :m (change): ( addr len from to -- )  change: text ;m

   :m (replace): { addr len from to \ removed -- }  \ All changes come here, so that each can be undone.
      from to = len 0= and ?exit
      from to substr: text heap> String dup -> removed  put: [ ]
      addr len from to (splice): self  get: removed put: undoText  removed dispose
      from put: undoFrom  from len + put: undoTo ;m

   :m put: ( addr len -- )  \ Replace the whole text, and go to its start. This cannot be undone, and is no change of the user's.
      0 size: text (splice): self  0 0 setSelect: self  caretIntoView: self  clear: undoText  clear: undoFrom  clear: undoTo ;m

   :m insert: ( addr len -- )  selStart: self selEnd: self (replace): self  changed: [ self ] ;m  \ Put text in place of the selection.
   :m $insert: ( string -- )  get: [ ] insert: [ self ] ;m  \ Put a String's text in place of the selection.

   :m chinsert: { char -- }  \ Put a character in place of the selection. A run of them is undone at once.
      encoded char over xc!+ over -
      get: typing nif  insert: [ self ]  set: typing exit  then
      get: caret dup (splice): self  get: caret put: undoTo  set: typing  changed: [ self ] ;m

   :m clear: ( -- )  getSelect: self nip if  0 0 insert: self  then ;m  \ Remove the selection.
   :m clearAll: ( -- )  selectAll: self  clear: self ;m  \ Remove the whole text.
   :m copy:  ( -- )  getSelect: self dup if  put-scrap  else  2drop  then ;m  \ Put the selection on the clipboard.
   :m cut:   ( -- )  copy: self  clear: self ;m  \ Move the selection to the clipboard.
   :m paste: ( -- )  get-scrap dup if  insert: [ self ]  else  2drop  then ;m  \ Put the clipboard's text in place of the selection.

   :m undo: ( -- )  \ Take the last change back. To undo again makes it once more.
      size: undoText 0=  get: undoFrom get: undoTo = and ?exit
      get: undoText get: undoFrom get: undoTo (replace): self  get: undoFrom get: undoTo setSelect: self  changed: [ self ] ;m

   :m (delete-to): { offset -- }  get: anchor get: caret = if  offset get: caret setSelect: self  then  clear: self ;m

   :m (key): { char -- }
      char case
         #backspace of  get: caret before: text (delete-to): self  endof
         k-delete   of  get: caret after: text (delete-to): self  endof
         #return    of  #newline chinsert: self  endof
         k-left     of  get: caret before: text  selStart: self (step): self  endof
         k-right    of  get: caret after: text  selEnd: self (step): self  endof
         k-up       of  -1 (climb): self  endof
         k-down     of   1 (climb): self  endof
         k-prior    of  (page): self negate (climb): self  endof
         k-next     of  (page): self (climb): self  endof
         k-home     of  get: caret row: text from: text (go): self  endof
         k-end      of  lineEnd: self (go): self  endof
         char typable? if  char chinsert: self  then
      endcase ;m

   :m key: ( char -- )  [: (key): [ ] ;] (measured): self ;m  \ Type, delete or move the caret. Shift extends the selection.

   :m command: ( char -- )  \ Z undoes, X cuts, C copies, V pastes and A selects all. The arrows go by words, and Home and End to the ends.
      case
         'Z' of  undo: self  endof   'X' of  cut: self  endof   'C' of  copy: self  endof
         'V' of  paste: self  endof  'A' of  selectAll: self  endof
         #backspace of  get: caret false (back-over): self true (back-over): self (delete-to): self  endof
         k-left  of  get: caret false (back-over): self true (back-over): self (go): self  endof
         k-right of  get: caret false (on-over): self true (on-over): self (go): self  endof
         k-home  of  0 (go): self  endof
         k-end   of  size: text (go): self  endof
      endcase ;m
;class

:class TEView <super TextEdit  \ Mops's name for a TextEdit with no scroll bar.
   :m new: ( -- )  new: super ;m  \ Open it. Its window sends this.
;class

:class TEScroller <super TextEdit  \ A TextEdit with a scroll bar.
   :m new: ( -- )  (add-bar): self  new: super ;m  \ Open it. Its window sends this.
;class

:class EditField <super TextEdit  \ A TextEdit of one line, as in a dialog. Tab selects all of it.
   :m init: ( x y width -- )  22 sized setBounds: self ;m  \ Give it a place in its parent, and a width.
   :m new: ( -- )  set: unwrapped  new: super ;m           \ Open it. Its window sends this.
   :m (tabbed-to): ( -- )  selectAll: self ;m

   :m insert: ( addr len -- )  2dup #newline up-to nip  insert: super ;m  \ Put the first line of a text in place of the selection.
   :m key: { char -- }  char #return <> char #tab <> and if  char key: super  then ;m  \ Take any key but Return and Tab.
;class
