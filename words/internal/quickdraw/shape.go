package quickdraw

import (
	"cmp"
	"image"
	"slices"
)

// A Shape is a [Rect], [Oval], [RoundRect], [Arc], [Polygon] or [Region].
type Shape interface {
	solid() figure
	// border returns what Frame draws. It need be right only within view.
	border(pen Pen, view Rect) (figure, error)
}

// Contains reports whether painting s would cover the pixel (x,y).
func Contains(s Shape, x, y int) bool {
	f := s.solid()
	pixel := Rect{x, y, x + 1, y + 1}.intersect(f.box).intersect(plane())
	return !pixel.Empty() && len(f.spans(y, pixel, nil)) > 0
}

const (
	planeMin = -1 << 15
	planeMax = 1<<15 - 1
	reach    = 1 << 29 // how far a point may go before a line's arithmetic could overflow
)

func plane() Rect { return Rect{planeMin, planeMin, planeMax, planeMax} }

func clamp(n, low, high int) int { return max(low, min(n, high)) }

func pin(n int) int { return clamp(n, planeMin, planeMax) }

func pinPoint(x, y int) image.Point {
	return image.Pt(clamp(x, -reach, reach), clamp(y, -reach, reach))
}

// A Rect covers columns Left to Right-1 of rows Top to Bottom-1. Its corners are never swapped.
type Rect struct{ Left, Top, Right, Bottom int }

// Empty reports whether r covers no pixel.
func (r Rect) Empty() bool { return r.Right <= r.Left || r.Bottom <= r.Top }

// near pins r as far out as a point may go.
func (r Rect) near() Rect {
	a, b := pinPoint(r.Left, r.Top), pinPoint(r.Right, r.Bottom)
	return Rect{a.X, a.Y, b.X, b.Y}
}

// in turns local coordinates into those of an image whose corner is at origin.
func (r Rect) in(origin image.Point) image.Rectangle {
	return image.Rectangle{image.Pt(r.Left, r.Top), image.Pt(r.Right, r.Bottom)}.Sub(origin)
}

func (r Rect) offset(dx, dy int) Rect {
	return Rect{r.Left + dx, r.Top + dy, r.Right + dx, r.Bottom + dy}
}

func (r Rect) inset(by image.Point) Rect {
	return Rect{r.Left + by.X, r.Top + by.Y, r.Right - by.X, r.Bottom - by.Y}
}

func (r Rect) intersect(s Rect) Rect {
	return Rect{max(r.Left, s.Left), max(r.Top, s.Top), min(r.Right, s.Right), min(r.Bottom, s.Bottom)}
}

// enclose returns the smallest rectangle that has the corners of both, even if they are empty.
func (r Rect) enclose(s Rect) Rect {
	return Rect{min(r.Left, s.Left), min(r.Top, s.Top), max(r.Right, s.Right), max(r.Bottom, s.Bottom)}
}

func (r Rect) solid() figure { return figure{box: r} }

func (r Rect) border(pen Pen, view Rect) (figure, error) { return RoundRect{Rect: r}.border(pen, view) }

// A span is the columns left to right-1 of one row.
type span struct{ left, right int }

// A figure is a set of pixels that can give any of its rows without working through the others.
type figure struct {
	box Rect
	// row appends the spans of row y. They may be empty, overlap, come in any
	// order and stick out of the box. If row is nil, the figure is its box.
	row func(y int, out []span) []span
	// effort is how many lines or spans row looks at, where that is more than a few.
	effort int
}

// spans returns row y, cut to the sides of within, which must lie in the box. It reuses scratch.
func (f figure) spans(y int, within Rect, scratch []span) []span {
	if f.row == nil {
		return append(scratch[:0], span{within.Left, within.Right})
	}
	return tidy(f.row(y, scratch[:0]), within.Left, within.Right)
}

// tidy cuts spans to the given sides and leaves them sorted, apart and not empty. It works in place.
func tidy(spans []span, left, right int) []span {
	if len(spans) > 1 {
		slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.left, b.left) })
	}
	out := spans[:0]
	for _, s := range spans {
		s = span{max(s.left, left), min(s.right, right)}
		switch last := len(out) - 1; {
		case s.left >= s.right:
		case last >= 0 && s.left <= out[last].right:
			out[last].right = max(out[last].right, s.right)
		default:
			out = append(out, s)
		}
	}
	return out
}

// evenOdd appends the spans from the first crossing to the second, the third to the fourth, and so on.
func evenOdd(out []span, crossings []int) []span {
	slices.Sort(crossings)
	for i := 1; i < len(crossings); i += 2 {
		out = append(out, span{crossings[i-1], crossings[i]})
	}
	return out
}

// one is 1 in QuickDraw's fixed-point numbers.
const one = 1 << 16

func fixedRatio(n, d int) int {
	if d == 0 {
		return 1<<31 - 1
	}
	return n * one / d
}

// fixedProduct rounds halves away from zero and saturates at 32 bits.
func fixedProduct(a, b int) int {
	product := a * b
	return clamp((product+cmp.Compare(product, 0)*one/2)/one, -1<<31, 1<<31-1)
}
