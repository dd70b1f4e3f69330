package lib_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/words"
)

type mouseState struct {
	x, y int
	down bool
}

// A scriptedScreen reports each state of the mouse once, and then that the viewer has left.
type scriptedScreen struct {
	words.NoScreen
	script []mouseState
	clicks int
	tones  []string
}

func (s *scriptedScreen) Mouse() (at image.Point, down, watched bool) {
	if len(s.script) == 0 {
		return image.Point{}, false, false
	}
	now := s.script[0]
	s.script = s.script[1:]
	return image.Pt(now.x, now.y), now.down, true
}

func (s *scriptedScreen) Watched() bool { return len(s.script) > 0 }

func (s *scriptedScreen) WaitClick(context.Context) error { s.clicks++; return nil }

func (s *scriptedScreen) Tone(hertz float64, length time.Duration) {
	s.tones = append(s.tones, fmt.Sprint(hertz, " ", length))
}

// An attentiveHost has the optional methods of a screen and a keyboard, and never a key.
type attentiveHost struct {
	scriptedScreen
	words.Keyboard
	idling bool
}

func (*attentiveHost) Watched() bool  { return true }
func (*attentiveHost) KeyReady() bool { return false }
func (h *attentiveHost) Idling() bool { return h.idling }

func TestHostThatKnowsMore(t *testing.T) {
	host, frames := &attentiveHost{scriptedScreen: scriptedScreen{script: []mouseState{{1, 2, false}}}}, 0
	system := boot(t, lib.Options{Screen: host, Keyboard: host, Frame: func(image.Image) error { frames++; return nil }})
	wantStack(t, system, "watched? watched? get-mouse", -1, -1, 1, 2, 0)
	for want, idling := range []bool{false, true} {
		host.idling = idling
		if wantStack(t, system, "0 0 9 9 paint-rect key?", 0); frames != want {
			t.Errorf("idling is %v, and there are %d frames", idling, frames)
		}
	}
}

func TestMouseWords(t *testing.T) {
	screen := &scriptedScreen{script: []mouseState{{10, 20, false}, {11, 21, true}, {12, 22, false}}}
	s := newStudio(t, lib.Options{Screen: screen})
	s.prints("print: theMouse  down?: theMouse .", "10 20 up -1")
	s.prints("100 200 set-origin  where: theMouse . .  watched? .", "222 112 0")

	// Asking whether anyone is watching must not swallow a quick click.
	screen.script = []mouseState{{5, 6, true}, {7, 8, false}, {9, 9, false}}
	s.prints("init-port  watched? .  watched? .  print: theMouse  print: theMouse", "-1 -1 5 6 down 7 8 up")
	if s.run("waitclick waitclick"); screen.clicks != 2 {
		t.Errorf("the screen was asked for %d clicks, want 2", screen.clicks)
	}

	if s.run("30 beep  440 250 tone"); !slices.Equal(screen.tones, []string{"880 500ms", "440 250ms"}) {
		t.Errorf("tones: %q", screen.tones)
	}
}

func TestWhatEndsAFrame(t *testing.T) {
	for _, c := range []struct {
		rule words.FrameRule
		text string
		want int
	}{
		{words.FrameAuto, "1 ms get-mouse 2drop drop", 0},
		{words.FrameAuto, "dot dot", 1},
		{words.FrameAuto, "dot cls dot 0 0 1 1 erase-oval 0 0 1 1 white fill-rect dot", 3},
		{words.FrameAuto, "dot 1 ms dot key drop dot where: theMouse 2drop dot waitclick dot", 5},
		{words.FrameAuto, "dot watched? drop dot 1 beep dot", 1},
		{words.FrameAuto, "dot next-frame dot cls dot 1 ms dot", 2},
		{words.FrameOnDraw, "dot dot cls", 3},
		{words.FrameManual, "dot cls dot 1 ms next-frame dot", 1},
	} {
		s := newStudio(t, lib.Options{FrameRule: c.rule})
		s.run(": dot 0 0 4 4 invert-rect ; " + c.text)
		if s.finish(); len(s.frames) != c.want {
			t.Errorf("rule %d, %s: %d frames, want %d", c.rule, c.text, len(s.frames), c.want)
		}
	}
}

func TestRefusedFrameCannotBeCaught(t *testing.T) {
	full := errors.New("no room for frames")
	for _, text := range []string{"0 0 4 4 paint-rect", "to-port 1 .", `s" a" draw-string`} {
		s := newStudio(t, lib.Options{FrameRule: words.FrameOnDraw, Frame: func(image.Image) error { return full }})
		if err := s.Evaluate(t.Context(), "input", ":noname "+text+" ; catch"); !errors.Is(err, full) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestPortSize(t *testing.T) {
	newStudio(t, lib.Options{Size: image.Pt(64, 48)}).prints("port-size . .  Pen p print: p", "48 64 32 24 0")
	if _, err := lib.New(lib.Options{Size: image.Pt(5000, 10)}); err == nil {
		t.Error("a port 5000 wide was accepted")
	}
	boot(t, lib.Options{Size: image.Pt(4096, 4096)})
	if _, err := lib.New(lib.Options{Size: image.Pt(4096, 4096), Memory: 8 << 20}); err == nil || !strings.Contains(err.Error(), "at least 146 MiB") {
		t.Errorf("a port far larger than the memory gave %v", err)
	}
}

// unrenamable is a folder in which the last step of saving fails.
type unrenamable struct{ *os.Root }

func (unrenamable) Rename(_, _ string) error { return errors.New("the disk is gone") }

func TestSavePNG(t *testing.T) {
	folder, err := os.OpenRoot(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer folder.Close()
	newStudio(t, lib.Options{Folder: folder}).run(`s" a.png" save-png  10 20 310 220 paint-oval  s" a.png" save-png`)
	newStudio(t, lib.Options{Files: unrenamable{folder}}).fails(`s" a.png" save-png`, `"a.png": the disk is gone`)

	if names, _ := fs.Glob(folder.FS(), "*"); !slices.Equal(names, []string{"a.png"}) {
		t.Errorf("the folder holds %q", names)
	}
	file, err := folder.Open("a.png")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if saved, err := png.Decode(file); err != nil || inkCRC(saved) != 0x3356B7F3 {
		t.Errorf("the file is not the oval: %v", err)
	}

	sealed, err := lib.New(lib.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer sealed.Close()
	(&studio{System: sealed, t: t}).fails(`s" a.png" save-png`, "no file access")
}

func TestAskNumber(t *testing.T) {
	s := newStudio(t, lib.Options{Input: strings.NewReader("seven\n10\n4294967301\n  7 \n\n")})
	const question, complaint = "Size (1 to 9, or Return for 3): ", "That is not a number from 1 to 9. "
	s.run(`: size s" Size" 1 9 3 ask-number . ;`)
	s.prints("size", question+complaint+question+complaint+question+complaint+question+"7")
	s.prints("size size", question+"3 "+question+"3")
}

func TestOnlyLentFramesShareTheirPixels(t *testing.T) {
	for _, lent := range []bool{false, true} {
		var pixels []*uint8
		s := newStudio(t, lib.Options{LendFrames: lent, Frame: func(frame image.Image) error {
			pixels = append(pixels, &frame.(*image.Paletted).Pix[0])
			return nil
		}})
		s.prints("next-frame  0 0 9 9 paint-rect  next-frame", "")
		if shared := pixels[0] == pixels[1]; shared != lent {
			t.Errorf("with LendFrames %v, two frames share their pixels: %v", lent, shared)
		}
	}
}
