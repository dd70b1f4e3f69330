\ Choosing a file, and windows that show one.
in-private

String last-folder  \ What goes before a name in it: empty, or a path that ends in a slash.
String chosen-path

: folder? ( addr len -- flag )  [: (folder) 2drop ;] catch nip nip 0= ;
: rooted? { addr len -- flag }  addr c@ '/' =  len 2 > addr 1+ c@ ':' = and  or ;

: base-name { addr len -- addr' len' }
   len 0 ?do  addr len + i - 1- c@ '/' = if  addr len + i -  i unloop exit  then  loop  addr len ;

String sentence
: about { before blen name nlen after alen -- addr len }
   before blen put: sentence  '"' +: sentence  name nlen base-name add: sentence  '"' +: sentence
   after alen add: sentence  get: sentence ;

:class NameList <super ListBox  \ It tells its dialog what is chosen.
   :m changed: ( -- )  get: self at: self  suggest: [ get: owner ] ;m
   :m exec:    ( -- )  changed: self  1 dismiss: [ get: owner ] ;m
;class

:class FileDialog <super Dialog
   Button ok  Button cancel  StaticText prompt  StaticText place  NameList names  EditField name
   Bool   saving

   :m suggest: ( addr len -- )  put: name  selectAll: name ;m

   :m enter: ( addr len -- )
      (folder) put: last-folder  clear: names  names -rot 0 [: 2 pick add: [ ] ;] over-lines drop
      size: last-folder if  get: last-folder  else  " ./"  then  setTitle: place ;m

   :m lay-out: { addr len save? -- }
      save? put: saving  (screen-size) nip 64 - 130 222 clamp { h }  340 h init: self
      250 h 66 - save? if " Save" else " Open" then init: ok  250 h 34 - " Cancel" init: cancel
      250 h 66 - 74 20 sized setBounds: ok  250 h 34 - 74 20 sized setBounds: cancel
      addr len setTitle: prompt  gutter 4 324 22 setBounds: prompt  gutter 22 324 40 setBounds: place
      gutter 42 234 h 46 - setBounds: names  gutter h 35 - 218 init: name
      ok add: self  cancel add: self  prompt add: self  place add: self  name add: self  names add: self
      get: last-folder folder? nif  clear: last-folder  then  get: last-folder enter: self ;m

   :m acceptable?: ( -- flag )
      get: chosen-path present? { there? }
      get: saving if
         there? if  " Replace " get: chosen-path " ?" about " Cancel|Replace" ask-choice 0<>  else  true  then
      else
         there? nif  " There is no file " get: chosen-path " ." about alert  then  there?
      then ;m

   :m dismiss: { item -- }
      item nif  0 dismiss: super exit  then  size: name 0exit
      get: name rooted? if  0 0  else  get: last-folder  then  put: chosen-path  get: name add: chosen-path
      get: chosen-path folder? if  get: chosen-path enter: self  0 0 put: name  exit  then
      acceptable?: self if  1 dismiss: super  then ;m

   :m key: { char -- }  char k-up = char k-down = or if  char key: names  else  char key: super  then ;m
;class

: ask-file ( prompt plen default dlen save? -- addr len true | false )
   heap> FileDialog { dialog }
   dialog [: { addr len name nlen save? dialog }
      addr len save? lay-out: dialog  name nlen suggest: dialog  modal: dialog ;] catch
   dialog dispose  throw  if  get: chosen-path true  else  false  then ;

in-neon

: ask-open ( -- addr len true | false )  \ Have the user choose a file that exists. The name is good until the next is asked for.
   " Open which file?" 0 0 false ask-file ;

: ask-save ( prompt plen default dlen -- addr len true | false )  \ Have the user name a file to write, and agree if that replaces one.
   true ask-file ;

in-private

' ask-open is (ask-open)  \ For class File.
' ask-save is (ask-save)

in-neon

:class Document <super Window+  \ A window that shows a text file, and asks before changes are lost. A subclass gives readText: and writeText:.
   String path  String incoming
   Bool   dirty

   :m readText:  ( addr len -- )  2drop  self " needs a readText: of its own" misuse ;m  \ Take a file's text for its contents, or throw and change nothing.
   :m writeText: ( -- addr len )  0 0  self " needs a writeText: of its own" misuse ;m   \ Give its contents as a file's text.

   :m changed:  ( -- )  set: dirty ;m       \ Note that it has changes which are not saved.
   :m changed?: ( -- flag )  get: dirty ;m  \ True if it has.
   :m path: ( -- addr len )  get: path ;m   \ The name of its file, which is empty if it has none.

   :m (unsaved?): ( -- flag )  get: dirty ;m
   :m (belongs-to): ( addr len -- )  put: path  clear: dirty  get: path base-name title: self ;m

   :m load: { addr len -- }  \ Read a file, without asking, and take its name.
      addr len load-text put: incoming  get: incoming readText: [ self ]  release: incoming  addr len (belongs-to): self ;m

   :m store: { addr len -- }  writeText: [ self ] addr len save-text  addr len (belongs-to): self ;m  \ Write a file, whole or not at all, and take its name.

   :m saveAs: ( -- )  " Save as:" getName: self ask-save if  store: self  then ;m  \ Ask for a name, and write that file.
   :m save:   ( -- )  size: path if  get: path store: self  else  saveAs: self  then ;m  \ Write its file, asking for a name if it has none.

   :m settled?: ( -- flag )  \ Offer to save any changes. False if the user cancels.
      get: dirty nif  true exit  then  alive: self if  select: self  then
      " Save the changes to " getName: self " ?" about  " Save|Cancel|Don't Save" ask-choice
      dup 1 = if  drop  save: self  get: dirty 0=  else  0<>  then ;m

   :m open: ( -- )  settled?: self if  ask-open if  load: self  then  then ;m  \ Have the user choose a file to show in place of this.

   :m erase: ( -- )  \ Start again with no text and no file, once any changes are settled.
      settled?: self if  0 0 readText: [ self ]  0 0 (belongs-to): self  " Untitled" title: self  then ;m

   :m close: ( -- )  alive: self if  settled?: self if  clear: dirty  close: super  then  then ;m  \ Close it, once any changes are settled.
;class
