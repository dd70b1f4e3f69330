package lib_test

import (
	"context"
	"hash/crc32"
	"image"
	"image/color"
	"strings"
	"testing"
	"time"

	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/vm"
)

// A studio is a system whose output and frames are kept, and whose ms takes no time.
type studio struct {
	*lib.System
	t       *testing.T
	printed strings.Builder
	frames  []uint32 // the inkCRC of each
	waits   int
}

func newStudio(t *testing.T, options lib.Options) *studio {
	t.Helper()
	s := &studio{t: t}
	options.Output = &s.printed
	options.Wait = func(context.Context, time.Duration) error { s.waits++; return nil }
	if options.Frame == nil {
		options.Frame = func(frame image.Image) error { s.frames = append(s.frames, inkCRC(frame)); return nil }
	}
	s.System = boot(t, options)
	return s
}

// run interprets text, which must succeed, and returns what it printed.
func (s *studio) run(text string) string {
	s.t.Helper()
	s.printed.Reset()
	if err := s.Evaluate(s.t.Context(), "input", text); err != nil {
		s.t.Fatalf("%.60s: %v", text, err)
	}
	return s.printed.String()
}

// prints checks what text prints, spacing aside.
func (s *studio) prints(text, want string) {
	s.t.Helper()
	if got := strings.Join(strings.Fields(s.run(text)), " "); got != want {
		s.t.Errorf("%s: printed %q, want %q", text, got, want)
	}
}

// fails checks that text is an error whose message has the given part.
func (s *studio) fails(text, part string) {
	s.t.Helper()
	if err := s.Evaluate(s.t.Context(), "input", text); err == nil || !strings.Contains(err.Error(), part) {
		s.t.Errorf("%.60s: got %v, want an error with %q", text, err, part)
	}
}

// finish ends the program, which must have left the stack empty.
func (s *studio) finish() {
	s.t.Helper()
	s.prints("to-terminal depth .", "0")
	if err := s.Finish(s.t.Context()); err != nil {
		s.t.Fatal(err)
	}
}

func colourOf(c color.Color) int {
	r, g, b, _ := c.RGBA()
	return int(r>>8<<16 | g>>8<<8 | b>>8)
}

const paperWhite = 0xFFFFFF

// inkCRC is the CRC-32 of a picture at one byte a pixel, row by row: 0 for white and 1 for any other colour.
func inkCRC(picture image.Image) uint32 {
	paletted, ok := picture.(*image.Paletted)
	if ok && len(paletted.Palette) == 2 && colourOf(paletted.Palette[0]) == paperWhite {
		return crc32.ChecksumIEEE(paletted.Pix)
	}
	var ink []byte
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if ink = append(ink, 0); colourOf(picture.At(x, y)) != paperWhite {
				ink[len(ink)-1] = 1
			}
		}
	}
	return crc32.ChecksumIEEE(ink)
}

// The figures are those of Apple's own routines.
func TestQuickDrawVectors(t *testing.T) {
	onEachEngine(t, func(t *testing.T, engine vm.Engine) {
		s := newStudio(t, lib.Options{Engine: engine})
		for text, want := range map[string]uint32{
			"10 20 310 220 paint-oval":                          0x3356B7F3,
			"0 0 512 342 frame-oval":                            0x0D021166,
			"4 2 pen-size 7 9 108 60 frame-oval":                0xE419DC60,
			"3 3 pen-size 50 50 250 150 31 17 frame-round-rect": 0xB438BEB6,
			"100 40 400 240 200 275 paint-arc":                  0x5BEE1214,
			"5 5 pen-size 100 40 400 240 10 -130 frame-arc":     0xF50A0624,
			"3 5 move-to 500 333 line-to":                       0x635DA216,
			"4 7 pen-size 200 10 move-to 131 300 line-to":       0x4B990669,

			"Oval o 10 20 310 220 put: o paint: o":                       0x3356B7F3,
			"10 20 310 220 oval-rgn black fill-rgn":                      0x3356B7F3,
			"RndRect q 31 17 init: q 3 3 pen-size 50 50 250 150 disp: q": 0xB438BEB6,
			"Pen p 4 7 size: p 200 10 goto: p 131 300 moveTo: p":         0x4B990669,
		} {
			s.run("init-port cls " + text)
			if got := inkCRC(s.Picture()); got != want {
				t.Errorf("%s: CRC %08X, want %08X", text, got, want)
			}
		}
	})
}
