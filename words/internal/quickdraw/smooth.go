package quickdraw

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/fogleman/gg"
)

// gg cannot be interrupted, and its time grows with the length of a path times the crossings of a row.
const (
	maxFillLength   = 1 << 18 // pixels
	maxStrokeLength = 1 << 14 // a longer stroke is drawn in pieces
)

// A contour is a path of straight lines through points that may lie between pixels.
type contour []gg.Point

// A curvedShape is one whose edges can be smooth.
type curvedShape interface {
	// contours returns loops for the even-odd rule: around the shape, or with a nib around its border.
	contours(nib *image.Point) []contour
}

func exact(p image.Point) gg.Point { return gg.Point{X: float64(p.X), Y: float64(p.Y)} }

func (o Oval) contours(nib *image.Point) []contour { return o.rounded().contours(nib) }

func (r RoundRect) contours(nib *image.Point) []contour {
	if nib == nil {
		return []contour{r.curve().contour()}
	}
	ring := r.ring(*nib)
	return []contour{ring.outer.contour(), ring.inner.contour()}
}

func (c curve) contour() (points contour) {
	b := c.box
	if b.Empty() {
		return nil
	}
	for quarter, corner := range [...]image.Point{
		{b.Right - c.width, b.Top}, {b.Right - c.width, b.Bottom - c.height}, {b.Left, b.Bottom - c.height}, {b.Left, b.Top},
	} {
		points = points.withArc(Rect{0, 0, c.width, c.height}.offset(corner.X, corner.Y), 90*quarter, 90)
	}
	return points
}

func (a Arc) contours(nib *image.Point) []contour {
	box, start := a.Rect.near(), a.Start%360
	if a.Sweep <= -360 || a.Sweep >= 360 || box.Empty() {
		return Oval{box}.contours(nib)
	}
	points := contour{}.withArc(box, start, a.Sweep)
	if nib != nil && !box.inset(*nib).Empty() {
		return []contour{points.withArc(box.inset(*nib), start+a.Sweep, -a.Sweep)}
	}
	return []contour{append(points, box.middle())}
}

func (p Polygon) contours(*image.Point) []contour {
	points := make(contour, len(p.points))
	for i, point := range p.points {
		if points[i] = exact(point); i < len(p.fractions) {
			points[i].X += float64(p.fractions[i].x)
			points[i].Y += float64(p.fractions[i].y)
		}
	}
	return []contour{points}
}

func (r Rect) middle() gg.Point {
	return gg.Point{X: float64(r.Left+r.Right) / 2, Y: float64(r.Top+r.Bottom) / 2}
}

// withArc appends part of the oval that fits a box, in steps that stay within a thirtieth of a pixel of it.
func (c contour) withArc(box Rect, start, sweep int) contour {
	middle, rx, ry := box.middle(), float64(box.Right-box.Left)/2, float64(box.Bottom-box.Top)/2
	from, angle := gg.Radians(float64(start)), gg.Radians(float64(sweep))
	steps := 1 + int(2*math.Abs(angle)*math.Sqrt(max(rx, ry)))
	for i := range steps + 1 {
		sin, cos := math.Sincos(from + angle*float64(i)/float64(steps))
		c = append(c, gg.Point{X: middle.X + rx*sin, Y: middle.Y - ry*cos})
	}
	return c
}

// bounds returns the pixels that c, which has a point, can touch.
func (c contour) bounds() Rect {
	low, high := c[0], c[0]
	for _, p := range c {
		low, high = gg.Point{X: min(low.X, p.X), Y: min(low.Y, p.Y)}, gg.Point{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
	}
	return Rect{int(math.Floor(low.X)), int(math.Floor(low.Y)), int(math.Ceil(high.X)), int(math.Ceil(high.Y))}
}

// within cuts a path to a box. Where it went outside, it follows the box's edge.
func (c contour) within(box Rect, closed bool) contour {
	if len(c) == 0 || c.bounds().enclose(box) == box {
		return c
	}
	for _, depth := range [...]func(gg.Point) float64{
		func(p gg.Point) float64 { return p.X - float64(box.Left) },
		func(p gg.Point) float64 { return p.Y - float64(box.Top) },
		func(p gg.Point) float64 { return float64(box.Right) - p.X },
		func(p gg.Point) float64 { return float64(box.Bottom) - p.Y },
	} {
		var kept contour
		for i, to := range c {
			from := c[(i+len(c)-1)%len(c)]
			if a, b := depth(from), depth(to); (a < 0) != (b < 0) && (closed || i > 0) {
				kept = append(kept, from.Interpolate(to, a/(a-b)))
			}
			if depth(to) >= 0 {
				kept = append(kept, to)
			}
		}
		c = kept
	}
	return c
}

// fillSmoothly covers what loops enclose. The first has all the others inside it.
func (p *Port) fillSmoothly(loops []contour, k ink) error {
	if len(loops[0]) == 0 || k.invisible() {
		return nil
	}
	box := loops[0].bounds().intersect(p.view())
	if box.Empty() {
		return nil
	}
	dc, length := p.blenderFor(box, k), 0.0
	for _, loop := range loops {
		loop = loop.within(box, true)
		dc.NewSubPath()
		for i, point := range loop {
			dc.LineTo(point.X, point.Y)
			length += point.Distance(loop[max(i-1, 0)])
		}
	}
	if length > maxFillLength {
		return tooLongToFill()
	}
	dc.SetFillRuleEvenOdd()
	dc.Fill()
	return nil
}

func tooLongToFill() error {
	return fmt.Errorf("%w: a smooth outline can be at most %d pixels long", ErrTooComplex, maxFillLength)
}

// roundNib returns the width of the pen as a smooth line has it, and how far its middle lies from its position.
func (pen Pen) roundNib() (width float64, middle gg.Point) {
	size := pen.size()
	return float64(max(size.X, size.Y)), Rect{0, 0, size.X, size.Y}.middle()
}

// strokeSmoothly draws the track of the pen, with round ends and corners.
func (p *Port) strokeSmoothly(path contour) error {
	width, middle := p.Pen.roundNib()
	k := p.penInk()
	if len(path) < 2 || width == 0 || k.invisible() {
		return nil
	}
	for i := range path {
		path[i].X += middle.X
		path[i].Y += middle.Y
	}
	margin := image.Pt(-2-int(width/2), -2-int(width/2))
	box := path.bounds().inset(margin).intersect(p.view())
	if box.Empty() {
		return nil
	}
	if !slices.ContainsFunc(path, func(point gg.Point) bool { return point != path[0] }) { // gg strokes no dot
		size := p.Pen.size()
		corner := image.Pt(int(math.Round(path[0].X-middle.X)), int(math.Round(path[0].Y-middle.Y)))
		return p.fillSmoothly(Oval{between(corner, corner.Add(size))}.contours(nil), k)
	}
	for path = path.within(box.inset(margin), false); len(path) > 1; p.poll() {
		dc := p.blenderFor(box, k)
		dc.SetLineWidth(width)
		dc.MoveTo(path[0].X, path[0].Y)
		for length := 0.0; len(path) > 1 && length < maxStrokeLength; path = path[1:] {
			dc.LineTo(path[1].X, path[1].Y)
			length += path[0].Distance(path[1]) + width
		}
		dc.Stroke()
	}
	return nil
}
