package quickdraw

import (
	"bytes"
	"hash/crc32"
	"image"
	"os"
	"strings"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

func newPort(width, height int) *Port { return must(New(Options{Width: width, Height: height})) }

// sketch shows the picture with # for black.
func sketch(p *Port) string {
	var b strings.Builder
	page := p.Bounds()
	for y := page.Top; y < page.Bottom; y++ {
		for x := page.Left; x < page.Right; x++ {
			b.WriteString(map[Color]string{Black: "#", White: "."}[p.Pixel(x, y)])
		}
		b.WriteByte('\n')
	}
	return b.String()
}

type drawing func(*Port) error

func painted(s Shape) drawing { return func(p *Port) error { return p.Paint(s) } }

func framed(s Shape, w, h int) drawing {
	return func(p *Port) error {
		p.Pen.Width, p.Pen.Height = w, h
		return p.Frame(s)
	}
}

func ruled(x0, y0, x1, y1, w, h int) drawing {
	return func(p *Port) error {
		p.Pen.Width, p.Pen.Height = w, h
		p.MoveTo(x0, y0)
		return p.LineTo(x1, y1)
	}
}

func through(xy ...int) Polygon {
	var points []image.Point
	for i := 0; i < len(xy); i += 2 {
		points = append(points, image.Pt(xy[i], xy[i+1]))
	}
	return must(NewPolygon(points...))
}

// The pictures and checksums are the output of Apple's routines.
func TestPicturesMatchQuickDraw(t *testing.T) {
	oval := func(w, h int) Oval { return Oval{Rect{0, 0, w, h}} }
	wide, square := Rect{0, 0, 20, 12}, Rect{0, 0, 12, 12}
	drawings := map[string]drawing{
		"paint oval 5x5":                painted(oval(5, 5)),
		"paint oval 8x8":                painted(oval(8, 8)),
		"paint oval 12x12":              painted(oval(12, 12)),
		"paint oval 16x10":              painted(oval(16, 10)),
		"paint oval 16x3":               painted(oval(16, 3)),
		"frame oval 5x5":                framed(oval(5, 5), 1, 1),
		"frame oval 8x8":                framed(oval(8, 8), 1, 1),
		"frame oval 12x12":              framed(oval(12, 12), 1, 1),
		"frame oval 16x10":              framed(oval(16, 10), 1, 1),
		"frame oval 16x10 pen 3x2":      framed(oval(16, 10), 3, 2),
		"frame round rect 10,10":        framed(RoundRect{wide, 10, 10}, 1, 1),
		"paint round rect 8,8":          painted(RoundRect{wide, 8, 8}),
		"frame round rect 12,7 pen 2x2": framed(RoundRect{wide, 12, 7}, 2, 2),
		"paint arc 0,90":                painted(Arc{square, 0, 90}),
		"paint arc 45,90":               painted(Arc{square, 45, 90}),
		"paint arc 30,300":              painted(Arc{square, 30, 300}),
		"frame arc 0,135":               framed(Arc{square, 0, 135}, 1, 1),
		"line 0,0 7,2":                  ruled(0, 0, 7, 2, 1, 1),
		"line 7,0 0,2":                  ruled(7, 0, 0, 2, 1, 1),
		"line 0,0 2,7":                  ruled(0, 0, 2, 7, 1, 1),
		"line 2,0 0,7":                  ruled(2, 0, 0, 7, 1, 1),
		"line 0,0 8,4 pen 3x2":          ruled(0, 0, 8, 4, 3, 2),
		"paint triangle":                painted(through(5, 0, 10, 8, 0, 8)),
		"paint diamond":                 painted(through(4, 0, 8, 4, 4, 8, 0, 4)),
	}
	pictures := strings.Split(string(must(os.ReadFile("testdata/pictures.txt"))), "\n\n")
	if len(pictures) != len(drawings) {
		t.Fatalf("%d pictures for %d drawings", len(pictures), len(drawings))
	}
	for _, picture := range pictures {
		name, want, _ := strings.Cut(strings.TrimSpace(picture)+"\n", "\n")
		p := newPort(strings.Index(want, "\n"), strings.Count(want, "\n"))
		check(t, drawings[name](p))
		if got := sketch(p); got != want {
			t.Errorf("%s: got\n%swant\n%s", name, got, want)
		}
	}
}

func TestChecksumsMatchQuickDraw(t *testing.T) {
	for i, c := range []struct {
		draw  drawing
		black int
		crc   uint32
	}{
		{painted(Oval{Rect{10, 20, 310, 220}}), 47132, 0x3356B7F3},
		{framed(Oval{Rect{0, 0, 512, 342}}, 1, 1), 1320, 0x0D021166},
		{framed(Oval{Rect{7, 9, 108, 60}}, 4, 2), 616, 0xE419DC60},
		{framed(RoundRect{Rect{50, 50, 250, 150}, 31, 17}, 3, 3), 1712, 0xB438BEB6},
		{painted(Arc{Rect{100, 40, 400, 240}, 200, 275}), 36068, 0x5BEE1214},
		{framed(Arc{Rect{100, 40, 400, 240}, 10, -130}, 5, 5), 1354, 0xF50A0624},
		{ruled(3, 5, 500, 333, 1, 1), 498, 0x635DA216},
		{ruled(200, 10, 131, 300, 4, 7), 1602, 0x4B990669},
	} {
		p := newPort(0, 0)
		check(t, c.draw(p))
		pix := p.Image().(*image.Paletted).Pix
		if black, crc := bytes.Count(pix, []byte{1}), crc32.ChecksumIEEE(pix); black != c.black || crc != c.crc {
			t.Errorf("case %d: %d black with CRC %08X, want %d with %08X", i, black, crc, c.black, c.crc)
		}
	}
}

func TestRandom(t *testing.T) {
	p := newPort(1, 1)
	for _, want := range []int{16807, 15089, -21287, 3114, -18558, -9528, -28968, 2558, 12099, 1101} {
		if got := p.Random(); got != want {
			t.Fatalf("got %d, want %d", got, want)
		}
	}
	if p.Seed != 2007237709 {
		t.Errorf("the seed is %d", p.Seed)
	}
	seen := map[int]bool{p.RandomBelow(0): true, p.RandomBelow(-5): true}
	for range 100 {
		seen[p.RandomBelow(3)] = true
	}
	if len(seen) != 3 || !seen[0] || !seen[1] || !seen[2] {
		t.Errorf("below 3 came %v", seen)
	}
}
