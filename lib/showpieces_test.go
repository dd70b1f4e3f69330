package lib_test

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/neonforth/neonforth/lib"
)

// With cells of 32 bits the lesson runs among the other examples.
func TestQuicksortLesson(t *testing.T) {
	const settled = 0x7FCBA0
	var first image.Image
	s := loadExample(t, "quicksort", lib.Options{CellBits: 64, Frame: func(frame image.Image) error {
		if first == nil {
			first = frame
		}
		return nil
	}})
	heights := func(slide image.Image) (bars []int) {
		for x := 110; x < 1184; x += 92 {
			top := 150
			for slide.At(x, top) == slide.At(0, 0) {
				top++
			}
			bars = append(bars, top)
		}
		slices.Reverse(bars)
		return bars
	}
	s.prints("7 lesson  :noname worth: [ ] . ; each: bars  active .", "1 2 3 4 5 6 7 8 9 10 11 12 0")
	if before, after := heights(first), heights(s.Picture()); slices.IsSorted(before) || !slices.IsSorted(after) {
		t.Errorf("the bars' tops went from %v to %v", before, after)
	}
	for _, call := range strings.Split(strings.TrimSpace(s.run(":noname { c } getTopX: c 14 + .  center: c nip . cr ; each: calls")), "\n") {
		var x, y int
		fmt.Sscan(call, &x, &y)
		s.wantColour(x, y, settled)
	}
}

func TestInvadersGame(t *testing.T) { onEachSystem(t, playInvaders) }

func playInvaders(t *testing.T, options lib.Options) {
	const left, right = "\x1b[D", "\x1b[C"
	screen := &arcade{}
	options.Screen = screen
	s := loadExample(t, "invaders", options)
	s.run(": steps 0 do step loop ;  set-up 200 steps")
	s.prints("score 0> .  human? .", "-1 0")

	screen.held = []string{left}
	s.prints("10 steps  human? .  score .  size: aliens .  ship-x .", "-1 0 27 550")
	screen.held, screen.tones = []string{right, " "}, nil
	s.prints("5 steps  ship-x .  size: bolts .", "595 1")
	screen.held = []string{" "}
	s.prints("30 steps  score .  size: aliens .  size: sparks .", "10 26 20")
	if want := []string{"1320 30ms", "1320 30ms", "220 70ms"}; !slices.Equal(screen.tones, want) || len(screen.queued) == 0 {
		t.Errorf("the tones are %q, want %q; the music is %q", screen.tones, want, screen.queued)
	}

	screen.held = nil
	s.prints("aliens dismiss  step  wave .  size: aliens .", "2 27")
	s.prints(": hit center: ship heap> Bomb add: bombs ;  hit step lives .  size: bombs .", "2 0")
	s.frames = nil
	s.prints("1 -> rate  hit hit play  lives .  score .  wave .", "3 0 1")
	screen.held = []string{"q"}
	if s.run("demo"); len(s.frames) != 5 || len(screen.queued) > 0 {
		t.Errorf("losing and then quitting took %d frames, and left %q to sound", len(s.frames), screen.queued)
	}
}
