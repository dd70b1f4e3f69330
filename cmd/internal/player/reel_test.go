package player

import (
	"bytes"
	"encoding/json"
	"image"
	"image/color/palette"
	"image/draw"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/neonforth/neonforth/vm/inside"
)

func rgbaOf(picture image.Image) *image.RGBA {
	rgba := image.NewRGBA(picture.Bounds())
	draw.Draw(rgba, rgba.Rect, picture, image.Point{}, draw.Src)
	return rgba
}

// doodles returns pictures that each add a patch to the last, and now and then change their size or their kind.
func doodles(count int) (pictures []image.Image) {
	random := rand.New(rand.NewPCG(1, 2))
	var canvas *image.RGBA
	for i := range count {
		if i%100 == 0 {
			canvas = rgbaOf(image.NewGray(image.Rect(0, 0, 1+random.IntN(70), 1+random.IntN(40))))
		}
		patch := image.Rect(random.IntN(70), random.IntN(40), random.IntN(70), random.IntN(40))
		period, shade := 1+random.IntN(9), random.IntN(200)
		for y := patch.Min.Y; y < patch.Max.Y; y++ {
			for x := patch.Min.X; x < patch.Max.X; x++ {
				canvas.Set(x, y, palette.WebSafe[shade+(x+y)%period])
			}
		}
		if i%7 < 3 {
			paletted := image.NewPaletted(canvas.Rect, slices.Concat(palette.WebSafe[i%2*9:], palette.WebSafe[:i%2*9]))
			draw.Draw(paletted, paletted.Rect, canvas, image.Point{}, draw.Src)
			pictures = append(pictures, paletted)
		} else {
			pictures = append(pictures, rgbaOf(canvas))
		}
	}
	return pictures
}

func wantFrames(t *testing.T, p *Player, want []image.Image) {
	t.Helper()
	n := 0
	for got := range p.Frames() {
		if n < len(want) && (got.Rect != want[n].Bounds() || !bytes.Equal(got.Pix, rgbaOf(want[n]).Pix)) {
			t.Fatalf("frame %d is not what was shown", n)
		}
		n++
	}
	if n != len(want) {
		t.Errorf("%d frames, want %d", n, len(want))
	}
}

func TestRecordingIsExact(t *testing.T) {
	p, pictures := New(Options{}), doodles(300)
	for i, picture := range doodles(300) {
		p.Still(picture)
		draw.Draw(picture.(draw.Image), picture.Bounds(), pictures[(i+1)%300], image.Point{}, draw.Src) // it was only lent
	}
	wantFrames(t, p, pictures)
}

func TestRecordingDropsItsStart(t *testing.T) {
	const memory = 40_000
	p, pictures := New(Options{Memory: memory}), doodles(300)
	for _, picture := range pictures {
		if p.Still(picture); p.reel.bytes > memory {
			t.Fatalf("the recording takes %d bytes", p.reel.bytes)
		}
	}
	p.Write(make([]byte, 2*maxOutput))
	dropped, printed := p.Dropped()
	if dropped == 0 || p.reel.bytes < memory*3/4 || printed != maxOutput {
		t.Fatalf("%d frames and %d bytes are dropped, and %d bytes kept", dropped, printed, p.reel.bytes)
	}
	wantFrames(t, p, pictures[dropped:])
	if u := next(t, join(t, p)); u.Frames.Start != dropped || u.Frames.Items[0].Width == 0 {
		t.Errorf("a late page starts at %d, want a key frame at %d", u.Frames.Start, dropped)
	}
}

func join(t *testing.T, p *Player) *Page {
	t.Helper()
	page, err := p.Join()
	if err != nil {
		t.Fatal(err)
	}
	return page
}

func next(t *testing.T, page *Page) (u update) {
	t.Helper()
	text, err := page.Next(t.Context())
	if err == nil {
		err = json.Unmarshal(text, &u)
	}
	if err != nil {
		t.Fatal(err)
	}
	return u
}

func TestHTMLKeepsTextAsText(t *testing.T) {
	const markup = `</title></script><b id="x">`
	p := New(Options{Title: markup})
	p.Write([]byte(markup))
	var page strings.Builder
	if err := p.WriteHTML(&page); err != nil || strings.Contains(page.String(), "<b id") || strings.Count(page.String(), "</script") != 3 {
		t.Errorf("the page has the program's markup, or a script that ends early: %v", err)
	}
}

func TestEachFrameHasItsOwnLocals(t *testing.T) {
	r := reel{limit: 1 << 20}
	for _, values := range []string{"1 2", "3 1 2", "4 2", "4 5", "5"} {
		var calls stack
		var want []string
		for _, value := range strings.Fields(values) {
			calls.calls = append(calls.calls, inside.Call{Locals: []inside.Local{{Name: "n", Value: value}, {Name: "m", Value: "0"}}})
			want = append(want, "n="+value+" m=0")
		}
		r.add(image.NewGray(image.Rect(0, 0, 1, 1)), calls)
		if got := r.frames.items[r.frames.end()-1].Locals; !slices.Equal(got, want) {
			t.Errorf("the locals are %q, want %q", got, want)
		}
	}
}
