package quickdraw

import (
	"image"
	"strings"
	"testing"
)

func lettered(t *testing.T, style TextStyle, text string) *Port {
	p := newPort(40, 24)
	p.Text = style
	p.MoveTo(3, 16)
	check(t, p.DrawText([]byte(text)))
	return p
}

func TestTextSitsOnTheBaseline(t *testing.T) {
	p := newPort(14, 11)
	p.MoveTo(0, 10)
	check(t, p.DrawText([]byte("LT")))
	rows := strings.Fields(sketch(p))
	if rows[0] != rows[10] || strings.Contains(rows[10], "#") || rows[9] != "######....#..." {
		t.Errorf("got\n%s", sketch(p))
	}
}

func TestFacesDifferAndAdvance(t *testing.T) {
	seen := map[string]bool{}
	for face, advance := range map[Face]int{0: 7, Bold: 8, Italic: 7, Underline: 7, Outline: 8, Shadow: 9, Condense: 6, Extend: 8, Bold | Italic: 8} {
		p := lettered(t, TextStyle{Face: face}, "gé→")
		if x, _ := p.Position(); x != 3+3*advance || p.TextWidth([]byte("gé→")) != 3*advance || seen[sketch(p)] {
			t.Errorf("face %d ends at %d, or looks like another:\n%s", face, x, sketch(p))
		}
		seen[sketch(p)] = true
	}
}

func TestMissingCharactersAreMarked(t *testing.T) {
	mark := sketch(lettered(t, TextStyle{}, "\uFFFD"))
	for text, missing := range map[string]bool{"\xA9": true, "漢": true, "\x01": true, "Ж": false, " ": false} {
		if got := sketch(lettered(t, TextStyle{}, text)); (got == mark) != missing {
			t.Errorf("%q is\n%s", text, got)
		}
	}
}

func TestTextModes(t *testing.T) {
	letters, box := lettered(t, TextStyle{}, "Ag"), Rect{3, 4, 17, 19}
	for mode := SrcCopy; mode <= NotSrcBic; mode++ {
		p := newPort(40, 24)
		p.Text.Mode = mode
		p.MoveTo(3, 16)
		check(t, p.Fill(p.Bounds(), GrayPattern), p.DrawText([]byte("Ag")))
		for i := range 40 * 24 {
			x, y := i%40, i/40
			want := (x+y)%2 == 0
			if Contains(box, x, y) {
				want = modelMode(mode+PatCopy, letters.Pixel(x, y) == Black, want)
			}
			if want != (p.Pixel(x, y) == Black) {
				t.Fatalf("mode %d is wrong at %d,%d", mode, x, y)
			}
		}
	}
}

func TestTextCutByThePictureKeepsItsPixels(t *testing.T) {
	style := TextStyle{Size: 18, Face: Italic | Shadow}
	whole := lettered(t, style, "WWW")
	for left := range 38 {
		p := newPort(2, 24)
		p.Text = style
		p.SetOrigin(left, 0)
		p.MoveTo(3, 16)
		check(t, p.DrawText([]byte("WWW")))
		for y := range 24 {
			if p.Pixel(left, y) != whole.Pixel(left, y) {
				t.Fatalf("wrong at %d,%d", left, y)
			}
		}
	}
}

func TestConsole(t *testing.T) {
	for text, lines := range map[string][]string{
		"é→\r\nb\a":          {"é→", "b"},
		"0123456789ab":       {"0123456789", "ab"},
		"0123456789\nab":     {"0123456789", "ab"},
		"a\tb\n  \bc":        {"a       b", " c"},
		"one\ntwo\nthree\n":  {"two", "three"},
		"one\ntwo\n\n\nfive": {"", "five"},
	} {
		got, want := newPort(70, 31), newPort(70, 31)
		for _, b := range []byte(text) {
			must(got.Write([]byte{b}))
		}
		for i, line := range lines {
			want.MoveTo(0, 12+16*i)
			check(t, want.DrawText([]byte(line)))
		}
		if sketch(got) != sketch(want) {
			t.Errorf("%q: got\n%swant\n%s", text, sketch(got), sketch(want))
		}
		check(t, got.Clear())
		if x, y := got.Cursor(); x != 0 || y != 12 {
			t.Errorf("home is %d,%d", x, y)
		}
	}
}

// A clip that is no rectangle has each glyph drawn from its outline.
func TestKeptGlyphsLookLikeTheirOutlines(t *testing.T) {
	d, fonts := newDice(), []*Font{SansFont(), MonoFont()}
	kept, drawn := newPort(60, 30), newPort(60, 30)
	for trial := range 200 {
		style := TextStyle{Size: 14 + 10*d.IntN(2), Face: Face(1 << d.IntN(8) >> 1), Mode: SrcOr, Font: fonts[d.IntN(2)]}
		origin, at, fore, opacity := d.point(), d.point(), Color(d.IntN(1<<24)), 50+50*d.IntN(2)
		for _, p := range []*Port{kept, drawn} {
			p.SetOrigin(origin.X, origin.Y)
			check(t, p.SetClip(p.Bounds()), p.Clear())
			p.Image() // so that the next one is an update
			clip := must(RegionOf(p.Bounds().inset(image.Pt(3, 3))))
			if p == drawn {
				clip = must(clip.Union(Rect{-99, -99, -98, -98}))
			}
			p.Text, p.Fore, p.Opacity = style, fore, opacity
			p.MoveTo(at.X, at.Y)
			check(t, p.SetClip(clip), p.DrawText([]byte("illegal")))
		}
		got, want := kept.Image(), drawn.Image()
		for i := range 60 * 30 {
			a, _, _, _ := got.At(i%60, i/60).RGBA()
			b, _, _, _ := want.At(i%60, i/60).RGBA()
			if max(a, b)-min(a, b) > 0xFFFF/8 { // a kept one is placed to a sixteenth of a pixel
				t.Fatalf("trial %d: %+v has %x at %d,%d, want %x", trial, style, a, i%60, i/60, b)
			}
		}
	}
	if len(kept.stencils.masks) == 0 || len(drawn.stencils.masks) > 0 {
		t.Error("the two were not drawn in different ways")
	}
}

func TestKeptGlyphsHaveALimit(t *testing.T) {
	p, font := newPort(9, 9), SansFont()
	for size := range 40 {
		p.Text = TextStyle{Size: maxStencilSize - size, Mode: SrcOr, Font: font}
		for _, letter := range []byte("MWQ@GOD") {
			p.MoveTo(0, 9)
			check(t, p.DrawText([]byte{letter}))
		}
	}
	if n := len(p.stencils.masks); n >= 40*7 {
		t.Errorf("all %d glyphs are kept", n)
	}
}
