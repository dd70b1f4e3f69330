package lib_test

import (
	"fmt"
	"image"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/neonforth/neonforth/lib"
)

func noFrames(image.Image) error { return nil }

// drawingWith starts macdraw on an empty page, whose corner is at 44 46 on the screen.
func drawingWith(t *testing.T, files map[string]string) (*studio, *os.Root) {
	folder := folderWith(t, files)
	s := loadExample(t, "macdraw", lib.Options{Folder: folder, Frame: noFrames})
	s.run(`make-menus new-drawing
		: pull { x y x' y' -- }  x 44 + y 46 + x' 44 + y' 46 + post-drag ;  : tap  46 + swap 44 + swap post-click ;
		: use-tool ( n -- )  24 * 56 + 20 swap post-click ;
		: boxed ( l t r b -- )  3 use-tool pull ;
		: .shapes  eventloop  writeText: [ frontWindow ] 20 /string type  depth ?dup if ." depth " . then ;`)
	return s, folder
}

func TestMacDrawExample(t *testing.T) {
	const two = "10 10 50 50 boxed  30 30 90 90 boxed  "
	for _, c := range [][2]string{
		{"2 use-tool 50 9 5 60 pull  4 use-tool 1 2 30 40 pull  5 use-tool 9 9 -90 900 pull", "line 50 9 5 60 19 round 1 2 30 40 19 oval 9 9 0 540 19"},
		{`1 use-tool 20 20 tap  s\" Größe 2\n" post-text`, "text 20 20 97 44 19 Größe 2"},
		{"3 use-tool 20 20 tap", ""},
		{two + "20 20 120 25 pull", "rect 110 15 150 55 19 rect 30 30 90 90 19"},
		{two + "60 60 -500 -500 pull", "rect 10 10 50 50 19 rect 0 0 60 60 19"},
		{two + "90 30 100 20 pull", "rect 10 10 50 50 19 rect 30 20 100 90 19"},
		{two + "200 200 1 1 pull  35 195 post-click  k-right post-key", "rect 14 10 54 50 0 rect 34 30 94 90 0"},
		{two + "'b' post-command", "rect 30 30 90 90 19 rect 10 10 50 50 19"},
		{two + "20 20 tap  'f' post-command", "rect 30 30 90 90 19 rect 10 10 50 50 19"},
		{two + "'x' post-command  'v' post-command", "rect 10 10 50 50 19 rect 40 40 100 100 19"},
		{two + "'a' post-command  8 post-key  'z' post-command  'z' post-command", "rect 10 10 50 50 19"},
		{two + "'z' post-command  'z' post-command  'z' post-command  'y' post-command", "rect 10 10 50 50 19"},
		{two + "'c' post-command  filing \" New\" post-menu  'v' post-command", "rect 40 40 100 100 19"},
		{"'o' post-key  '3' post-key  keyDown k-down shiftKey 0 0 post-event  'd' post-command  9 post-key  k-delete post-key", "oval 50 50 130 104 3"},
	} {
		s, _ := drawingWith(t, nil)
		s.prints(c[0]+" .shapes", c[1])
	}
}

// This is the stored format: every later release must open it.
const storedDrawing = "neonforth drawing 1\nrect 1 2 30 40 0\nround 5 6 70 80 37\noval 90 80 7 6 3\nline -5 0 700 500 19\ntext 10 10 98 34 19 bye  Größe\n"

func TestMacDrawFiles(t *testing.T) {
	s, folder := drawingWith(t, map[string]string{
		"stored": storedDrawing, "windows": "\uFEFF" + strings.ReplaceAll(storedDrawing, "\n", "\r\n\r\n"),
	})
	for _, name := range []string{"stored", "windows"} {
		s.run(fmt.Sprintf(`hex 'o' post-command  s\" %s\n" post-text  filing " Save As…" post-menu  s\" %[1]s2\n" post-text  eventloop decimal`, name))
		if saved, _ := folder.ReadFile(name + "2"); string(saved) != strings.Replace(storedDrawing, "98", "120", 1) {
			t.Errorf("%s was saved as %q", name, saved)
		}
	}
	closing := `'r' post-key  filing " Close" post-menu `
	s.prints(closing+"27 post-key  eventloop  size: drawings .", "3")
	s.prints(closing+"'d' post-command  eventloop  size: drawings .", "2")
	s.prints(closing+"13 post-key  eventloop  size: drawings .", "1")
	for name, shapes := range map[string]int{"windows2": 5, "stored2": 6} {
		if saved, _ := folder.ReadFile(name); strings.Count(string(saved), "\n") != shapes+1 {
			t.Errorf("%s has %q", name, saved)
		}
	}
}

func TestMacDrawRefusesWhatIsNoDrawing(t *testing.T) {
	const start = "neonforth drawing 1\nrect 1 1 5 5 0\n"
	for text, want := range map[string]string{
		"bye":                        `line 1 of the drawing: it should be "neonforth drawing 1"`,
		start + "bye 1 1 5 5 0":      "line 3 of the drawing: that is no kind of shape",
		start + "rect 1 1 5":         "line 3 of the drawing: a number is missing",
		start + "rect 1 1 5 bye 0":   "line 3 of the drawing: that is not a number",
		start + "rect 1 1 5 5 38":    "line 3 of the drawing: a number is out of range",
		start + "rect 1 1 5 5 0 bye": "line 3 of the drawing: there is more than a shape takes",

		start + strings.Repeat("line 1 1 5 5 0\n", 2000): "line 2002 of the drawing: there are too many shapes",
	} {
		s, _ := drawingWith(t, map[string]string{"bad": text})
		s.fails(`'r' post-key  'o' post-command  s\" bad\n" post-text  eventloop`, want)
		s.prints("size: drawings .  .shapes", "1 rect 40 40 120 90 19")
	}
}

const manyShapes = `: many  500 0 do  i 4 mod 2+  340 random 200 random  over 50 + over 40 +  create: [ frontWindow ] drop  loop ;  many  eventloop`

func TestMacDrawDrawsOnlyWhatAChangeTouches(t *testing.T) {
	s, _ := drawingWith(t, nil)
	s.run(`0 value drawn  :class Counted <super Box  :m draw:  1 ++> drawn ;m  ;class
		: row  300 0 do  heap> Counted  i 10 i 1+ 20 fit: [ 4 pick ]  add: [ shapes: [ frontWindow ] ]  loop ;
		row  100 100 150 150 boxed  eventloop  0 -> drawn`)
	s.prints("120 120 160 170 pull  eventloop  drawn .  update: [ frontWindow ]  eventloop  drawn .", "0 300")
}

// Each step is one move of a drag among 500 shapes, with its frame.
func BenchmarkMacDraw(b *testing.B) {
	for name, selecting := range map[string]string{"one shape": "3 130 80 180 130 create: [ frontWindow ] drop", "all": "selectAll: [ frontWindow ]  [: mouse-at carry: [ frontWindow ] ;] mouseDown to: fEvent"} {
		b.Run(name, func(b *testing.B) {
			system := boot(b, lib.Options{Sources: lib.Examples(), Frame: noFrames})
			run := func(text string) {
				if err := system.Evaluate(b.Context(), "input", text); err != nil {
					b.Fatal(err)
				}
			}
			run("include macdraw.nf  make-menus new-drawing " + manyShapes + " " + selecting + `
				: steps  mouseDown 1 0 200 150 post-event  0 do  mouseMoved 0 0 i 16 mod 3 * 210 + 150 post-event  loop  eventloop ;`)
			b.ResetTimer()
			run(fmt.Sprint(b.N, " steps"))
		})
	}
}

func TestHanoiGameExample(t *testing.T) {
	const pegs = " eventloop  print: left-peg .( | ) print: middle-peg .( | ) print: right-peg .( | ) moves .  depth ."
	const solve = " 20 put: speed-bar  's' post-command  3000 post-pause"
	for _, c := range [][2]string{
		{"100 200 400 150 post-drag", "5 4 3 2 | | 1 | 1 0"},
		{"100 200 post-click  250 200 post-click", "5 4 3 2 | 1 | | 1 0"},
		{`" 1212" post-text  100 200 110 100 post-drag`, "5 4 3 2 | 1 | | 1 0"},
		{"'e' post-command  bl post-key  2000 post-pause", "5 4 3 | 2 | 1 | 2 0"},
		{solve, "| | 5 4 3 2 1 | 31 0"},
		{`" 12" post-text` + solve, "| | 5 4 3 2 1 | 32 0"},
		{"'s' post-command  20 post-pause  '.' post-command  2000 post-pause", "5 4 3 2 | | 1 | 1 0"},
		{"'1' post-key  125 290 post-click  k-down post-key", "3 2 1 | | | 0 0"},
	} {
		s := loadExample(t, "hanoi-game", lib.Options{Frame: noFrames})
		s.prints("make-menu make-window new-game "+c[0]+pegs, c[1])
	}
}

func TestNotepadExample(t *testing.T) {
	if text, _ := fs.ReadFile(lib.Examples(), "notepad.nf"); strings.Count(string(text), "\n") >= 80 {
		t.Error("it has 80 lines or more")
	}
	folder := folderWith(t, map[string]string{"notes/old.txt": "old\r\n"})
	s := loadExample(t, "notepad", lib.Options{Folder: folder, Frame: noFrames})
	s.prints(`demo  'o' post-command  s\" notes\nold.txt\nnew " post-text  filing " Quit" post-menu  13 post-key  eventloop  alive: sheet .`, "0")
	if saved, _ := folder.ReadFile("notes/old.txt"); string(saved) != "new old\n" {
		t.Errorf("the file has %q", saved)
	}
}
