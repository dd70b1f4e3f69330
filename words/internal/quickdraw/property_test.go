package quickdraw

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"
)

type dice struct{ *rand.Rand }

func newDice() dice { return dice{rand.New(rand.NewPCG(19, 85))} }

func (d dice) between(low, high int) int { return low + d.IntN(high-low+1) }

func (d dice) point() image.Point { return image.Pt(d.between(-20, 50), d.between(-20, 50)) }

func (d dice) rect() Rect {
	x, y := d.between(-20, 20), d.between(-20, 20)
	return Rect{x, y, x + d.between(-2, 55), y + d.between(-2, 55)}
}

func (d dice) angle() int {
	if d.IntN(3) == 0 {
		return 90 * d.between(-5, 5)
	}
	return d.between(-400, 400)
}

func (d dice) points() []image.Point {
	points := make([]image.Point, d.between(1, 7))
	for i := range points {
		points[i] = d.point()
	}
	return points
}

// shape returns a shape with the model's pixels for it, solid and framed.
func (d dice) shape(pen Pen) (s Shape, solid, frame pixelSet) {
	r, ow, oh, start, sweep, size := d.rect(), 1000, 1000, 0, 360, pen.size()
	switch d.IntN(6) {
	case 0:
		s, ow, oh = r, 0, 0
	case 1:
		s = Oval{r}
	case 2:
		ow, oh = d.between(-2, 40), d.between(-2, 40)
		s = RoundRect{r, ow, oh}
	case 3:
		start, sweep = d.angle(), d.angle()
		s = Arc{r, start, sweep}
	case 4:
		points, frame := d.points(), pixelSet{}
		for i := 1; i < len(points); i++ {
			for at := range modelLine(points[i-1], points[i], size) {
				frame[at] = !frame[at] || pen.Mode&operation != SrcXor
			}
		}
		return must(NewPolygon(points...)), modelPolygon(points), frame
	case 5:
		s, solid, _ = d.shape(pen)
		frame = pixelSet{}
		inside := modelInset(modelInset(solid, image.Pt(1, 0), size.X), image.Pt(0, 1), size.Y)
		for at, in := range solid {
			frame[at] = in && !inside[at]
		}
		return must(RegionOf(s)), solid, frame
	}
	return s, modelRound(r, ow, oh, nil, start, sweep), modelRound(r, ow, oh, &size, start, sweep)
}

func TestDrawingMatchesModel(t *testing.T) {
	d := newDice()
	for trial := range 2500 {
		p := newPort(36, 30)
		p.SetOrigin(d.between(-9, 9), d.between(-9, 9))
		ground := Pattern(d.Uint64())
		check(t, p.Fill(p.Bounds(), ground))
		p.Image() // so that the next one is an update
		var clip pixelSet
		if d.IntN(3) == 0 {
			var s Shape
			s, clip, _ = d.shape(Pen{})
			check(t, p.SetClip(s))
		}
		p.Pen = Pen{d.IntN(6), d.IntN(6), PatCopy + Mode(d.IntN(8)), Pattern(d.Uint64())}
		p.BackPattern = Pattern(d.Uint64())
		s, covered, frame := d.shape(p.Pen)
		pattern, mode, verb := p.Pen.Pattern, p.Pen.Mode, d.IntN(8)
		switch verb {
		case 0:
			check(t, p.Paint(s))
		case 1:
			pattern, mode = p.BackPattern, PatCopy
			check(t, p.Erase(s))
		case 2:
			pattern, mode = BlackPattern, PatXor
			check(t, p.Invert(s))
		case 3:
			pattern, mode = SystemPatterns()[d.IntN(38)], PatCopy
			check(t, p.Fill(s, pattern))
		case 4:
			from, to := d.point(), d.point()
			covered = modelLine(from, to, p.Pen.size())
			check(t, ruled(from.X, from.Y, to.X, to.Y, p.Pen.Width, p.Pen.Height)(p))
		default:
			covered = frame
			check(t, p.Frame(s))
		}
		for i, index := range p.Image().(*image.Paletted).Pix {
			at := image.Pt(i%36, i/36).Add(p.origin)
			bit := func(p Pattern) bool { return byte(p>>(56-8*(at.Y&7)))&(0x80>>(at.X&7)) != 0 }
			want := bit(ground)
			if covered[at] && (clip == nil || clip[at]) {
				want = modelMode(mode, bit(pattern), want)
			}
			if want != (index == 1) {
				t.Fatalf("trial %d: verb %d of %T %[3]v with %+v is wrong at %v", trial, verb, s, p.Pen, at)
			}
		}
	}
}

func TestLargeOvalsMatchModel(t *testing.T) {
	d := newDice()
	for range 200 {
		r := Rect{0, 0, d.between(1, 4<<d.IntN(13)), d.between(1, 4<<d.IntN(13))}
		model, c := newTracker(r, r.Right, r.Bottom), Oval{r}.rounded().curve()
		for y := range r.Bottom {
			model.step()
			if left, right := model.edges(); c.at(y) != (span{left, right}) {
				t.Fatalf("row %d of %v is %v, want %d to %d", y, r, c.at(y), left, right)
			}
		}
	}
}

func TestRegionsMatchModel(t *testing.T) {
	d := newDice()
	for trial := range 100 {
		first, a, _ := d.shape(Pen{})
		second, b, _ := d.shape(Pen{})
		r, dx, dy := must(RegionOf(first)), d.between(-4, 4), d.between(-4, 4)
		inset := modelInset(modelInset(a, image.Pt(1, 0), dx), image.Pt(0, 1), dy)
		for name, c := range map[string]struct {
			got  Region
			want func(image.Point) bool
		}{
			"union":     {must(r.Union(second)), func(at image.Point) bool { return a[at] || b[at] }},
			"intersect": {must(r.Intersect(second)), func(at image.Point) bool { return a[at] && b[at] }},
			"subtract":  {must(r.Subtract(second)), func(at image.Point) bool { return a[at] && !b[at] }},
			"xor":       {must(r.Xor(second)), func(at image.Point) bool { return a[at] != b[at] }},
			"offset":    {r.Offset(dx, dy), func(at image.Point) bool { return a[at.Sub(image.Pt(dx, dy))] }},
			"inset":     {must(r.Inset(dx, dy)), func(at image.Point) bool { return inset[at] }},
		} {
			var box image.Rectangle
			for i := range 105 * 105 {
				at := image.Pt(i%105-25, i/105-25)
				want := c.want(at)
				if Contains(c.got, at.X, at.Y) != want {
					t.Fatalf("trial %d: %s is wrong at %v", trial, name, at)
				}
				if want {
					box = box.Union(image.Rect(at.X, at.Y, at.X+1, at.Y+1))
				}
			}
			if c.got.Bounds() != between(box.Min, box.Max) || c.got.Empty() != box.Empty() {
				t.Fatalf("trial %d: %s has the bounds %v, want %v", trial, name, c.got.Bounds(), box)
			}
		}
	}
}

func TestExtremeArgumentsAreSafe(t *testing.T) {
	d := newDice()
	extremes := []int{math.MinInt32, math.MaxInt32, -32768, 32767, 65536, -1, 0, 0, 1, 2, 9, 17}
	n := func() int { return extremes[d.IntN(len(extremes))] }
	for trial := range 1500 {
		p := newPort(16, 16)
		if trial%2 == 0 {
			p.SetOrigin(n(), n())
		}
		p.Pen, p.Text = Pen{n(), n(), PatXor, BlackPattern}, TextStyle{Size: n(), Face: Face(n()), Mode: SrcXor}
		r := Rect{n(), n(), n(), n()}
		s := []Shape{r, Oval{r}, RoundRect{r, n(), n()}, Arc{r, n(), n()}, through(n(), n(), n(), n(), n(), n())}[trial%5]
		if trial%31 == 0 {
			s = must(must(RegionOf(s)).Offset(n(), n()).Inset(n(), n()))
		}
		x0, y0, x1, y1 := n(), n(), n(), n()
		for range 2 {
			check(t, p.Frame(s), p.Paint(s), ruled(x0, y0, x1, y1, p.Pen.Width, p.Pen.Height)(p), p.DrawText([]byte("a")))
		}
		check(t, p.SetPixel(n(), n(), White))
		for _, index := range p.Image().(*image.Paletted).Pix {
			if index != 0 {
				t.Fatalf("trial %d: drawing %v twice in xor mode left a mark", trial, s)
			}
		}
		p.SetCursor(n(), n())
		must(p.Write([]byte("\ta\b\b\nb")))
	}
}
