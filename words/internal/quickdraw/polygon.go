package quickdraw

import (
	"fmt"
	"image"
)

// MaxPoints limits the points of a polygon, and the lines recorded for a region.
const MaxPoints = 1 << 14

func tooManyPoints() error {
	return fmt.Errorf("%w: an outline can have at most %d points", ErrTooComplex, MaxPoints)
}

// A Polygon is a path through points. Every verb but Frame closes it, fills it
// by the even-odd rule and leaves the pen at its first point.
type Polygon struct {
	points    []image.Point
	fractions []fraction // for as many of the points as it has room for
}

// A fraction is how far a curve truly passes from a whole point, which only smooth drawing shows.
type fraction struct{ x, y float32 }

// NewPolygon returns the path through the given points.
func NewPolygon(points ...image.Point) (Polygon, error) {
	if len(points) > MaxPoints {
		return Polygon{}, tooManyPoints()
	}
	return Polygon{points: points}.Offset(0, 0), nil
}

// Offset returns a copy of the polygon, moved.
func (p Polygon) Offset(dx, dy int) Polygon {
	moved := make([]image.Point, len(p.points))
	for i, point := range p.points {
		moved[i] = pinPoint(point.X+dx, point.Y+dy)
	}
	return Polygon{moved, p.fractions}
}

// Size returns about how many bytes p takes, for a caller that keeps many polygons.
func (p Polygon) Size() int { return 16*cap(p.points) + 8*cap(p.fractions) }

// Bounds returns the least and greatest coordinates of the points, or zeros if there are none.
func (p Polygon) Bounds() Rect {
	if len(p.points) == 0 {
		return Rect{}
	}
	box := between(p.points[0], p.points[0])
	for _, point := range p.points {
		box = box.enclose(between(point, point))
	}
	return box
}

func (p Polygon) solid() figure {
	var o outline
	for i, point := range p.points {
		o.add(point, p.points[(i+1)%len(p.points)])
	}
	return o.figure()
}

// border joins the lines into one figure, so that it costs one pass over the
// picture however much they overlap. In an xor mode, overlaps cancel.
func (p Polygon) border(pen Pen, view Rect) (figure, error) {
	var lines []figure
	for i := 1; i < len(p.points); i++ {
		if l := line(p.points[i-1], p.points[i], pen.size()); !l.box.intersect(view).Empty() {
			lines = append(lines, l)
		}
	}
	box := p.Bounds()
	box.Right += pen.size().X
	box.Bottom += pen.size().Y
	var scratch []span
	var ends []int
	return figure{box: box, row: func(y int, out []span) []span {
		for _, l := range lines {
			if l.box.Top <= y && y < l.box.Bottom {
				scratch = l.spans(y, l.box, scratch)
				out = append(out, scratch...)
			}
		}
		if pen.Mode&operation != SrcXor {
			return out
		}
		ends = ends[:0]
		for _, s := range out {
			ends = append(ends, s.left, s.right)
		}
		return evenOdd(out[:0], ends)
	}}, nil
}

// An outline is a heap of lines, taken to form closed loops.
type outline struct {
	edges []edge
	box   Rect
}

func (o *outline) add(from, to image.Point) {
	if from.Y == to.Y {
		return
	}
	if len(o.edges) == 0 {
		o.box = between(from, to)
	}
	o.edges, o.box = append(o.edges, newEdge(from, to)), o.box.enclose(between(from, to))
}

func (o outline) figure() figure {
	var crossings []int
	return figure{box: o.box, effort: len(o.edges), row: func(y int, out []span) []span {
		crossings = crossings[:0]
		for _, e := range o.edges {
			if e.top <= y && y < e.bottom {
				crossings = append(crossings, e.crossing(y))
			}
		}
		return evenOdd(out, crossings)
	}}
}
