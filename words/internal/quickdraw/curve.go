package quickdraw

import (
	"image"
	"math"

	"github.com/fogleman/gg"
)

// CurveTo draws a cubic Bézier curve from the pen, which leaves towards first and arrives from second.
// To a recording it is a run of short lines.
func (p *Port) CurveTo(first, second, end image.Point) error {
	const mostSteps = 256
	a, b := exact(p.position), exact(pinPoint(first.X, first.Y))
	c, d := exact(pinPoint(second.X, second.Y)), exact(pinPoint(end.X, end.Y))
	steps := min(2+int(2*math.Sqrt(a.Distance(b)+b.Distance(c)+c.Distance(d))), mostSteps)
	path := contour{a}
	for i := 1; i <= steps; i++ {
		t := float64(i) / float64(steps)
		between := b.Interpolate(c, t)
		path = append(path, a.Interpolate(b, t).Interpolate(between, t).Interpolate(between.Interpolate(c.Interpolate(d, t), t), t))
	}
	return p.trace(path.polygon())
}

// ArrowTo is LineTo with a head, whose tip is at (x,y) and whose size follows the pen's.
func (p *Port) ArrowTo(x, y int) error {
	from, to := p.position, pinPoint(x, y)
	width, middle := p.Pen.roundNib()
	if from == to || width == 0 {
		return p.LineTo(x, y)
	}
	if err := p.recording.addLine(from, to); err != nil {
		return err
	}
	p.position = to

	length := exact(from).Distance(exact(to))
	dx, dy := float64(to.X-from.X)/length, float64(to.Y-from.Y)/length
	at := func(back, aside float64) gg.Point {
		return gg.Point{X: float64(to.X) + middle.X - back*dx - aside*dy, Y: float64(to.Y) + middle.Y - back*dy + aside*dx}
	}
	head := min(7+3*width, length)
	barb, shaft := max(0.4*head, width/2), width/2
	if p.Smooth {
		outline := contour{at(0, 0), at(head, barb), at(head, shaft), at(length, shaft), at(length, -shaft), at(head, -shaft), at(head, -barb)}
		return p.attempt(inking, func() error { return p.fillSmoothly([]contour{outline}, p.penInk()) })
	}
	neck := at(0.8*head, 0)
	tip := contour{at(0, 0), at(head, barb), at(head, -barb)}.polygon().solid()
	tail := line(from, nearest(gg.Point{X: neck.X - middle.X, Y: neck.Y - middle.Y}), p.Pen.size())
	return p.draw(inking, joined(tail, tip), p.penInk())
}

func nearest(p gg.Point) image.Point { return pinPoint(int(math.Round(p.X)), int(math.Round(p.Y))) }

func (c contour) polygon() (p Polygon) {
	for _, point := range c {
		whole := nearest(point)
		p.points = append(p.points, whole)
		p.fractions = append(p.fractions, fraction{float32(point.X - float64(whole.X)), float32(point.Y - float64(whole.Y))})
	}
	return p
}

// joined returns the pixels that are in either figure.
func joined(a, b figure) figure {
	var scratch []span
	return figure{box: a.box.enclose(b.box), row: func(y int, out []span) []span {
		for _, f := range [...]figure{a, b} {
			if f.box.Top <= y && y < f.box.Bottom {
				scratch = f.spans(y, f.box, scratch)
				out = append(out, scratch...)
			}
		}
		return out
	}}
}
