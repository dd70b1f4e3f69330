package quickdraw

import "image"

// An edge is a line that is not level, seen from its upper end.
type edge struct {
	top, bottom int
	x, slope    int // fixed point: the column halfway down the top row, and its change a row
}

func newEdge(from, to image.Point) edge {
	if from.Y > to.Y {
		from, to = to, from
	}
	slope := fixedRatio(to.X-from.X, to.Y-from.Y)
	return edge{from.Y, to.Y, from.X*one + one/2 + slope>>1, slope}
}

// crossing returns the column at which the edge bounds a filled area on row y.
func (e edge) crossing(y int) int {
	x := e.x + (y-e.top)*e.slope
	if 0 <= e.slope && e.slope < one {
		x += e.slope
	} else if e.slope < -one {
		x += one
	}
	return x >> 16
}

func between(a, b image.Point) Rect {
	return Rect{min(a.X, b.X), min(a.Y, b.Y), max(a.X, b.X), max(a.Y, b.Y)}
}

// line returns the track of a pen. QuickDraw does not use Bresenham's method:
// it fills the space between two parallel edges.
func line(from, to, pen image.Point) figure {
	box := between(from, to)
	box.Right += pen.X
	box.Bottom += pen.Y
	if from.X == to.X || from.Y == to.Y {
		return box.solid()
	}
	if pen.X == 0 || pen.Y == 0 {
		return figure{}
	}
	e := newEdge(from, to)
	left, right := e.x, e.x+pen.X*one
	switch {
	case e.slope >= one:
		left, right = left-pen.Y*e.slope, right-one
	case e.slope >= 0:
		left -= (pen.Y - 1) * e.slope
	case e.slope >= -one:
		right -= (pen.Y - 1) * e.slope
	default:
		left, right = left+one, right-pen.Y*e.slope
	}
	return figure{box: box, row: func(y int, out []span) []span {
		shift := (y - e.top) * e.slope
		return append(out, span{(left + shift) >> 16, (right + shift) >> 16})
	}}
}
