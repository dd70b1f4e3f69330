package quickdraw

import (
	"image"
	"math"
)

// An Oval is the ellipse that fits a rectangle.
type Oval struct{ Rect Rect }

func (o Oval) rounded() RoundRect { return RoundRect{o.Rect, math.MaxInt32, math.MaxInt32} }

func (o Oval) solid() figure { return o.rounded().solid() }

func (o Oval) border(pen Pen, view Rect) (figure, error) { return o.rounded().border(pen, view) }

// A RoundRect is a rectangle whose corners are the quarters of an oval of the given size.
type RoundRect struct {
	Rect                  Rect
	OvalWidth, OvalHeight int
}

func (r RoundRect) solid() figure { return ring{outer: r.curve()}.figure() }

func (r RoundRect) border(pen Pen, _ Rect) (figure, error) { return r.ring(pen.size()).figure(), nil }

func (r RoundRect) curve() curve {
	box := r.Rect.near()
	width, height := clamp(r.OvalWidth, 0, box.Right-box.Left), clamp(r.OvalHeight, 0, box.Bottom-box.Top)
	return curve{box, width, height, fixedRatio(height, width)}
}

func (r RoundRect) ring(pen image.Point) ring {
	outer := r.curve()
	hole := outer.box.inset(pen)
	if hole.Empty() {
		return ring{outer: outer}
	}
	return ring{outer, RoundRect{hole, outer.width - 2*pen.X, outer.height - 2*pen.Y}.curve()}
}

// A curve is the outline of a round rect.
type curve struct {
	box           Rect
	width, height int // of the corner oval
	aspect        int // height/width in fixed point
}

// at returns the curve's extent on row y.
func (c curve) at(y int) span {
	// The rows of the straight sides repeat the last row of the top corners.
	ovalRow := min(y-c.box.Top, c.height/2-1)
	if fromBottom := c.box.Bottom - y; fromBottom <= (c.height+1)/2 {
		ovalRow = c.height - fromBottom
	}
	chord := c.chord(ovalRow)
	return span{(2*c.box.Left + c.width - chord) >> 1, (2*c.box.Right - c.width + chord + 1) >> 1}
}

// chord returns the width of the corner oval on one of its rows.
//
// QuickDraw nudges the width from row to row until its scaled square meets a
// target. Where several widths meet it, it therefore stops at the narrowest on
// the way out and at the widest on the way back. Solving for that directly
// means that rows above the picture cost nothing.
func (c curve) chord(row int) int {
	if row < 0 || c.height == 0 {
		return 0
	}
	fromMiddle := 2*row + 1 - c.height
	target := c.height*c.height - fromMiddle*fromMiddle
	if max(c.width, c.height) > planeMax-planeMin { // larger than QuickDraw's arithmetic can take
		return int(math.Round(float64(c.width) * math.Sqrt(float64(max(target, 0))) / float64(c.height)))
	}
	if fromMiddle > 1 {
		return c.widest(target)
	}
	return min(c.widest(target), c.widest(target-1)+1)
}

// widest returns the largest k for which (k*aspect)^2 >> 32 is at most target.
func (c curve) widest(target int) int {
	limit := uint64(target+1)<<32 - 1
	root := uint64(math.Sqrt(float64(limit))) + 1 // a float is not exact, so start above
	for root*root > limit {
		root--
	}
	return int(root) / c.aspect
}

// A ring is what lies between two curves. Without an inner one it is solid.
type ring struct{ outer, inner curve }

// hole returns the inner curve's extent on row y, if it has one there.
func (r ring) hole(y int) (s span, ok bool) {
	if y < r.inner.box.Top || y >= r.inner.box.Bottom {
		return span{}, false
	}
	return r.inner.at(y), true
}

func (r ring) figure() figure {
	return figure{box: r.outer.box, row: func(y int, out []span) []span {
		outer := r.outer.at(y)
		if hole, ok := r.hole(y); ok {
			return append(out, span{outer.left, hole.left}, span{hole.right, outer.right})
		}
		return append(out, outer)
	}}
}
