package quickdraw

import (
	"errors"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"
)

func TestSizeLimit(t *testing.T) {
	for _, size := range [][2]int{{0, 1}, {-1, -1}, {MaxSide + 1, 1}, {1, math.MaxInt32}} {
		if _, err := New(Options{Width: size[0], Height: size[1]}); err == nil {
			t.Errorf("%v was accepted", size)
		}
	}
}

func TestIdlePortHasNoPicture(t *testing.T) {
	p := newPort(MaxSide, MaxSide)
	allocations := testing.AllocsPerRun(1, func() {
		p.MoveTo(p.Random(), p.TextWidth([]byte("abc")))
		check(t, p.Wait(), p.End())
	})
	if p.Pixel(3, 3) != White || allocations != 0 || p.canvas != nil {
		t.Errorf("%v allocations, canvas %v", allocations, p.canvas != nil)
	}
}

func TestFarCoordinates(t *testing.T) {
	far, near := newPort(8, 8), newPort(8, 8)
	check(t, ruled(0, 0, 2_000_000, 1_000_000, 1, 1)(far), ruled(0, 0, 20, 10, 1, 1)(near))
	check(t, far.Invert(Rect{2, 3, 65537, math.MaxInt32}), near.Invert(Rect{2, 3, 8, 8}))
	if sketch(far) != sketch(near) {
		t.Errorf("got\n%swant\n%s", sketch(far), sketch(near))
	}
}

func TestHiddenPenAndTextModesLeaveNoMark(t *testing.T) {
	p := newPort(4, 1)
	p.HidePen()
	check(t, p.Invert(p.Bounds()), p.SetPixel(0, 0, Black), p.LineTo(2, 0))
	p.ShowPen()
	check(t, p.LineTo(2, 0))
	p.Pen.Mode = SrcCopy
	check(t, p.Paint(p.Bounds()))
	if got := sketch(p); got != "..#.\n" {
		t.Errorf("got %s", got)
	}
}

func TestColoursInEachMode(t *testing.T) {
	const red, green, blue Color = 0xDD0806, 0x008011, 0x0000D4
	for mode, want := range map[Mode][2]Color{
		PatCopy: {red, blue}, PatOr: {red, green}, PatXor: {green ^ White, green}, PatBic: {blue, green}, NotPatOr: {green, red},
	} {
		p := newPort(2, 1)
		check(t, p.SetPixel(0, 0, green), p.SetPixel(1, 0, green))
		p.Fore, p.Back, p.Pen = red, blue, Pen{Mode: mode, Pattern: GrayPattern}
		check(t, p.Paint(p.Bounds()))
		if got := [2]Color{p.Pixel(0, 0), p.Pixel(1, 0)}; got != want {
			t.Errorf("mode %d gave %06X, want %06X", mode, got, want)
		}
	}
}

func TestImagesListTheColoursInUse(t *testing.T) {
	p := newPort(300, 1)
	var kept []image.Image
	counts := []int{2, 256, 257, 300, 3, 2, 200, 256}
	shade := func(round, x int) Color { return Color(round<<16 | 1 + x%counts[round]) }
	for round := range counts {
		for x := range 300 {
			check(t, p.SetPixel(x, 0, shade(round, x)))
		}
		kept = append(kept, p.Image())
	}
	for round, img := range kept {
		paletted, ok := img.(*image.Paletted)
		if n := counts[round]; ok != (n <= 256) || ok && len(paletted.Palette) != n {
			t.Errorf("%d colours made the wrong kind of %T", n, img)
		}
		for x := range 300 {
			if img.At(x, 0) != color.Color(shade(round, x).rgba()) {
				t.Fatalf("picture %d is wrong at %d", round, x)
			}
		}
	}
	check(t, p.Paint(p.Bounds()))
	if img := p.Image().(*image.Paletted); len(img.Palette) != 2 || img.Pix[0] != 1 {
		t.Errorf("black is %d of %v", img.Pix[0], img.Palette)
	}
}

func TestRecording(t *testing.T) {
	p, triangle, oval := newPort(20, 20), through(2, 1, 18, 5, 6, 17, 2, 1), Oval{Rect{4, 4, 15, 12}}
	check(t, p.OpenRegion(), p.OpenPolygon(), p.Frame(triangle))
	polygon := must(p.ClosePolygon())
	check(t, p.Frame(oval), p.Frame(Arc{oval.Rect, 0, 90}), p.Paint(p.Bounds()))
	region := must(p.CloseRegion())
	if !region.Equal(must(must(RegionOf(triangle)).Xor(oval))) || region.Equal(Region{}) || region.Size() == 0 {
		t.Error("the region is not the triangle xor the oval")
	}
	if polygon.Offset(1, 2).Bounds() != (Rect{3, 3, 19, 19}) || len(polygon.points) != 4 || p.canvas != nil {
		t.Errorf("recorded %v; drawn: %v", polygon, p.canvas != nil)
	}
	if _, err := p.CloseRegion(); err == nil || p.OpenPolygon() != nil || p.OpenPolygon() == nil {
		t.Error("misuse was not reported")
	}
	p.CancelRecording()
	p.MoveTo(0, 0)
	check(t, p.Paint(polygon))
	if x, y := p.Position(); p.Pixel(8, 8) != Black || x != 2 || y != 1 {
		t.Errorf("the pen is hidden, or wrongly at %d,%d", x, y)
	}
}

func TestComplexityLimits(t *testing.T) {
	p := newPort(8, 8)
	check(t, p.OpenPolygon())
	var tooLong error
	for i := 0; tooLong == nil && i <= MaxPoints; i++ {
		tooLong = p.LineTo(i, i%2*30000)
	}
	_, tooSlow := RegionOf(must(p.ClosePolygon()))
	var columns, rows Region
	for i := range 600 {
		columns, rows = must(columns.Union(Rect{2 * i, 0, 2*i + 1, 2000})), must(rows.Union(Rect{0, 2 * i, 2000, 2*i + 1}))
	}
	_, tooLarge := columns.Xor(rows)
	for i, err := range []error{tooLong, tooSlow, tooLarge} {
		if !errors.Is(err, ErrTooComplex) {
			t.Errorf("case %d: got %v", i, err)
		}
	}
}

// play runs a script on a picture one row high: a digit paints that pixel, and a letter is another call.
func play(p *Port, script string) error {
	for _, step := range script {
		call := map[rune]func() error{
			'c': p.Clear, 'w': p.Wait, 'n': p.NextFrame, '.': p.End,
			'e': func() error { return p.Erase(Rect{0, 0, 1, 1}) },
			'f': func() error { return p.Fill(Rect{1, 0, 2, 1}, WhitePattern) },
		}[step]
		if x := int(step - '0'); call == nil {
			call = func() error { return p.Paint(Rect{x, 0, x + 1, 1}) }
		}
		if err := call(); err != nil {
			return err
		}
	}
	return nil
}

func TestFrameRule(t *testing.T) {
	for _, c := range []struct {
		rule         FrameRule
		script, want string
	}{
		{FrameAuto, "w.", ""},
		{FrameAuto, "c01.", "110"},
		{FrameAuto, "01ef2.", "110 001"},
		{FrameAuto, "0c1f2..", "100 010 001"},
		{FrameAuto, "0ww1wcw.", "100 110 000"},
		{FrameAuto, "0e.", "100 000"},
		{FrameAuto, "0nn1wc2.", "100 100 001"},
		{FrameAuto, "0n.", "100"},
		{FrameOnDraw, "01ewn2.", "100 110 010 010 011"},
		{FrameManual, "0wc1n2.", "010"},
	} {
		var frames []image.Image
		p := must(New(Options{Width: 3, Height: 1, Rule: c.rule, OnFrame: func(frame image.Image) error {
			frames = append(frames, frame)
			return nil
		}}))
		check(t, play(p, c.script))
		var got []string
		for _, frame := range frames {
			got = append(got, strings.Map(func(r rune) rune { return r + '0' }, string(frame.(*image.Paletted).Pix)))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("rule %d, %s: got %v, want %s", c.rule, c.script, got, c.want)
		}
	}
}

func TestReceiverErrorReachesCaller(t *testing.T) {
	full := errors.New("full")
	for script, rule := range map[string]FrameRule{"0c": FrameAuto, "0w": FrameAuto, "0.": FrameAuto, "n": FrameManual, "0": FrameOnDraw} {
		p := must(New(Options{Width: 3, Height: 1, Rule: rule, OnFrame: func(image.Image) error { return full }}))
		if err := play(p, script); err != full {
			t.Errorf("%s: got %v", script, err)
		}
		if _, err := p.Write([]byte("a")); rule == FrameOnDraw && !errors.Is(err, full) {
			t.Errorf("writing: got %v", err)
		}
	}
}

// BenchmarkFrame is one step of a small animation: erase, redraw, hand out the frame.
func BenchmarkFrame(b *testing.B) {
	p := must(New(Options{OnFrame: func(image.Image) error { return nil }}))
	bar := Rect{54, 250, 146, 258}
	for b.Loop() {
		check(b, p.Fill(bar, WhitePattern), p.Paint(Rect{96, 250, 104, 258}), p.Fill(bar, GrayPattern), p.Frame(bar))
	}
}

func BenchmarkHugeOval(b *testing.B) {
	p := newPort(0, 0)
	for b.Loop() {
		check(b, p.Frame(Oval{Rect{-30000, -30000, 30000, 300}}))
	}
}

// A wide rectangle is drawn a run of the pattern at a time, and a narrow one a pixel at a time.
func TestWidePatternEqualsItsColumns(t *testing.T) {
	for i, pattern := range SystemPatterns() {
		for mode := PatCopy; mode <= NotPatBic; mode++ {
			wide, narrow := newPort(140, 9), newPort(140, 9)
			for _, p := range []*Port{wide, narrow} {
				p.Fill(p.Bounds(), SystemPatterns()[8])
				p.SetOrigin(-i, 3)
				p.Pen.Pattern, p.Pen.Mode, p.Fore = pattern, mode, 0x123456
			}
			wide.Paint(Rect{3, 0, 140, 20})
			for x := 3; x < 140; x++ {
				narrow.Paint(Rect{x, 0, x + 1, 20})
			}
			if !slices.Equal(wide.canvas.pixels.Pix, narrow.canvas.pixels.Pix) {
				t.Fatalf("pattern %d differs in mode %d", i, mode)
			}
		}
	}
}

func TestFrameAfterClearShowsAllThatChanged(t *testing.T) {
	p := newPort(9, 9)
	for i, back := range []Color{White, White, 0xFF, 0xFF, White} {
		p.SetPixel(i, i, Black)
		p.Image()
		p.Back = back
		p.Clear()
		for frame, x := p.Image(), 0; x < 9; x++ {
			if got := frame.At(x, x); got != back.rgba() {
				t.Errorf("after clear %d, pixel %d is %v", i, x, got)
			}
		}
	}
}

// Colours come and go, and at times are too many for a palette.
func TestEachFrameIsThePicture(t *testing.T) {
	for _, lent := range []bool{false, true} {
		d := newDice()
		var frame, before image.Image
		var corner color.Color // of the frame before
		p := must(New(Options{Width: 36, Height: 30, LendFrames: lent, OnFrame: func(f image.Image) error { frame = f; return nil }}))
		for round := range 400 {
			for range d.between(1, 3) {
				p.Fore = Color(d.IntN(6) * 0x333333)
				check(t, p.Paint(d.rect()))
			}
			for i := 0; round%100 == 50 && i < 300; i++ {
				check(t, p.SetPixel(i%36, i/36, Color(i)))
			}
			check(t, p.NextFrame())
			for i := range 36 * 30 {
				if x, y := i%36, i/36; frame.At(x, y) != color.Color(p.Pixel(x, y).rgba()) {
					t.Fatalf("lent %v: frame %d is wrong at %d,%d", lent, round, x, y)
				}
			}
			if !lent && before != nil && before.At(0, 0) != corner {
				t.Fatalf("frame %d changed the one before, which was not lent", round)
			}
			before, corner = frame, frame.At(0, 0)
		}
	}
}
