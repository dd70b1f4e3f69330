package lib_test

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/vm"
)

// docPages returns the text of the README and of every page in docs, by path.
func docPages(t *testing.T) map[string]string {
	names, _ := filepath.Glob("../docs/*.md")
	pages := map[string]string{}
	for _, name := range append(names, "../README.md") {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Error(err)
		}
		pages[filepath.ToSlash(name)] = strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	return pages
}

// snippets returns the exchanges in a page's forth blocks. Other lines are blanked, so that line numbers hold.
func snippets(page string) []exchange { return blocks(page, "forth") }

func blocks(page, kind string) []exchange {
	lines, inside := strings.Split(page, "\n"), false
	for i, line := range lines {
		fence := strings.HasPrefix(line, "```")
		if fence {
			inside = line == "```"+kind
		}
		if fence || !inside {
			lines[i] = ""
		} else if strings.HasPrefix(line, " ") && lines[i-1] == "" {
			lines[i-1] = " " // a blank line between two methods does not end the exchange
		}
	}
	return parseTranscript(strings.Join(lines, "\n"))
}

func TestDocSnippets(t *testing.T) {
	for name, page := range docPages(t) {
		if exchanges := snippets(page); len(exchanges) > 0 {
			t.Run(filepath.Base(name), func(t *testing.T) {
				t.Parallel()
				onEachEngine(t, func(t *testing.T, engine vm.Engine) { runTranscript(t, lib.Options{Engine: engine}, name, exchanges) })
			})
		}
	}
}

// TestDocPictures checks every picture in docs/images. One that has an example's name is what that example draws.
// Any other is what the snippets above it on its page have drawn, without the blank paper around it.
// UPDATE_PICTURES=1 writes them afresh.
func TestDocPictures(t *testing.T) {
	made := map[string]image.Image{}
	for name, text := range map[string]string{
		"invaders": ": steps 0 do step loop ;  set-up  215 steps  draw-scene",
		"quicksort": `62 rand-seed set-up  hide-pen  0 11 enter  0 11 partition  0 over 1- quicksort
			1+ dup 11 enter  dup 11 choose-pivot  2dup below? drop  show-pen  swap 1+ swap below? drop`,
		"macdraw": "demo", "patterns": "demo", "sketch": "demo", "turtle": "demo",
	} {
		s := loadExample(t, name, lib.Options{Frame: func(image.Image) error { return nil }})
		s.run(text)
		made[name+".png"] = s.Picture()
	}
	made["desktop.png"] = desktopPicture(t)
	link := regexp.MustCompile(`images/([\w-]+\.png)`)
	for _, page := range docPages(t) {
		s, done := newStudio(t, lib.Options{}), 0
		for _, at := range link.FindAllStringSubmatchIndex(page, -1) {
			if name := page[at[2]:at[3]]; made[name] == nil {
				for _, e := range snippets(page[done:at[0]]) {
					s.Evaluate(t.Context(), "input", e.input) // some are meant to fail, and TestDocSnippets knows which
				}
				made[name], done = cropped(s.Picture()), at[0]
			}
		}
	}
	for name, picture := range made {
		checkDocPicture(t, filepath.Join("..", "docs", "images", name), picture)
	}
	stored, _ := filepath.Glob("../docs/images/*.png")
	for _, path := range stored {
		if made[filepath.Base(path)] == nil {
			t.Errorf("nothing makes %s", path)
		}
	}
}

// desktopPicture has the three applications at once, and a menu that is down.
func desktopPicture(t *testing.T) image.Image {
	var last, beforeLast image.Image
	s := loadExample(t, "hanoi-game", lib.Options{Size: image.Pt(760, 480), Frame: func(frame image.Image) error {
		last, beforeLast = frame, last
		return nil
	}})
	s.run(`make-window new-game  " 13123213212313" post-text  eventloop  296 222 move: game
		include notepad.nf  start: sheet  500 56 745 170 putRect: sheet  " Notes" title: sheet
		s\" NEON was the object-oriented Forth of the Macintosh.\n\nEvery window is an object." readText: sheet
		include macdraw.nf  demo  " House" title: [ frontWindow ]  16 56 move: [ frontWindow ]
		330 170 post-click  arranging " Bring to Front" post-menu  eventloop`)
	return beforeLast
}

func cropped(picture image.Image) image.Image {
	return picture.(interface {
		SubImage(image.Rectangle) image.Image
	}).SubImage(inkBounds(picture).Inset(-10))
}

// alike allows for a smooth edge, whose shade depends a little on how the processor rounds.
func alike(a, b int) bool {
	for shift := 0; shift < 24; shift += 8 {
		if d := a>>shift&0xFF - b>>shift&0xFF; max(d, -d) > 12 {
			return false
		}
	}
	return true
}

func checkDocPicture(t *testing.T, path string, want image.Image) {
	if os.Getenv("UPDATE_PICTURES") != "" {
		var encoded bytes.Buffer
		if err := png.Encode(&encoded, want); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, encoded.Bytes(), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	encoded, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	got, err := png.Decode(bytes.NewReader(encoded))
	if err != nil {
		t.Fatal(err)
	}
	size, corner := want.Bounds().Size(), want.Bounds().Min
	same := got.Bounds().Size() == size
	for i := 0; same && i < size.X*size.Y; i++ {
		x, y := i%size.X, i/size.X
		same = alike(colourOf(got.At(x, y)), colourOf(want.At(corner.X+x, corner.Y+y)))
	}
	if !same {
		t.Errorf("%s is not what the program draws now; UPDATE_PICTURES=1 writes it afresh", path)
	}
}
