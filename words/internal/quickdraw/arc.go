package quickdraw

import "math"

// An Arc is a wedge of the oval that fits Rect. Angles are in degrees, clockwise
// from straight up, and stretch with the rectangle: 45 points at its top-right corner.
type Arc struct {
	Rect         Rect
	Start, Sweep int
}

func (a Arc) solid() figure { return a.cut(ring{outer: Oval{a.Rect}.rounded().curve()}) }

func (a Arc) border(pen Pen, _ Rect) (figure, error) {
	return a.cut(Oval{a.Rect}.rounded().ring(pen.size())), nil
}

// cut returns the part of r that lies within the arc's angles.
func (a Arc) cut(r ring) figure {
	start, sweep, box := a.Start, a.Sweep, r.outer.box
	if sweep < 0 {
		start, sweep = start+sweep, -sweep
	}
	if sweep == 0 || box.Empty() {
		return figure{}
	}
	if sweep >= 360 {
		return r.figure()
	}
	start = (start%360 + 360) % 360
	from, to := newRay(start, box), newRay((start+sweep)%360, box)
	upper := half{from, to, from.rises, to.rises, sweep, sweep == 180 && start == 90}
	lower := half{to, from, to.falls, from.falls, sweep, sweep == 180 && start == 270}
	return figure{box: box, row: func(y int, out []span) []span {
		if y < from.centreY {
			return upper.row(r, y, out)
		}
		return lower.row(r, y, out)
	}}
}

// A ray leaves the centre of an oval. A level one neither rises nor falls.
type ray struct {
	centreX, centreY int
	slope            int // columns a row, in fixed point
	rises, falls     bool
}

func newRay(angle int, box Rect) ray {
	slope := 0
	if t := angle % 180; t < 90 {
		slope = -tangent(t)
	} else if t > 90 {
		slope = tangent(180 - t)
	}
	return ray{
		centreX: (box.Left + box.Right) >> 1,
		centreY: (box.Top + box.Bottom) >> 1,
		slope:   fixedProduct(slope, fixedRatio(box.Right-box.Left, box.Bottom-box.Top)),
		rises:   angle < 90 || angle > 270,
		falls:   angle > 90 && angle < 270,
	}
}

func (r ray) at(y int) int { return r.centreX + r.slope*(y-r.centreY)>>16 }

// tangent returns the entry of QuickDraw's table, which runs a little low at steep angles.
func tangent(degrees int) int {
	exact := int(math.Round(one * math.Tan(float64(degrees)*math.Pi/180)))
	switch degrees {
	case 58, 73, 76, 77, 78, 81, 82, 83, 85:
		return exact - 1
	case 86, 87, 88, 89:
		return exact - [...]int{3, 8, 10, 11}[degrees-86]
	}
	return exact
}

// A half is the upper or lower half of an arc, with the rays that may limit it on each side.
type half struct {
	left, right       ray
	hasLeft, hasRight bool // whether the ray passes through this half
	sweep             int
	excluded          bool // the arc is exactly the other half
}

func (h half) row(r ring, y int, out []span) []span {
	if h.excluded || h.sweep < 180 && !h.hasLeft && !h.hasRight {
		return out
	}
	low, high := math.MinInt, math.MaxInt
	if h.hasLeft {
		low = h.left.at(y)
	}
	if h.hasRight {
		high = h.right.at(y)
	}
	outer := r.outer.at(y)
	left, right := max(outer.left, low), min(outer.right, high)
	// A wide arc can leave a half by one side and come back by the other.
	wraps := h.hasLeft && h.hasRight && h.sweep > 180
	if left >= right && !wraps {
		return out
	}
	hole, hollow := r.hole(y)
	holeLeft, holeRight := min(hole.left, high), max(hole.right, low)
	switch {
	case !hollow && left < right:
		return append(out, span{left, right})
	case !hollow:
		return append(out, span{outer.left, right}, span{left, outer.right})
	case left < right:
		return append(out, span{left, holeLeft}, span{holeRight, right})
	case holeLeft == right:
		out = append(out, span{left, hole.left})
	case holeRight == left:
		out = append(out, span{hole.right, right})
	}
	return append(out, span{outer.left, holeLeft}, span{holeRight, outer.right})
}
