\ A file that is written and read a line at a time, with numbers turned into text and back.
sourcefilename s" .tmp" s+ 2constant name
: save ( -- )  name w/o create-file throw  1000000 0 do  i 0 <# #s #> 2 pick write-line throw  loop  close-file throw ;
: total ( -- n )
  name r/o open-file throw { file }
  0  begin  pad 80 file read-line throw while  0. rot pad swap >number 2drop drop +  repeat drop  file close-file throw ;
: main ( -- )  save  total total + .  name delete-file throw  cr ;
