package quickdraw

import (
	"image"
	"math"
	"slices"
)

// This file models QuickDraw the slow way: row after row from the top of a
// shape, and pixel by pixel, with none of the port's short cuts.

type pixelSet map[image.Point]bool

func (s pixelSet) run(y, from, to int, box Rect) {
	for x := max(from, box.Left); x < min(to, box.Right); x++ {
		s[image.Pt(x, y)] = true
	}
}

func (s pixelSet) block(r Rect) pixelSet {
	for y := r.Top; y < r.Bottom; y++ {
		s.run(y, r.Left, r.Right, r)
	}
	return s
}

type tracker struct {
	Rect
	ow, oh, k, n int
}

func newTracker(r Rect, ow, oh int) *tracker {
	return &tracker{Rect: r, ow: max(0, min(ow, r.Right-r.Left)), oh: max(0, min(oh, r.Bottom-r.Top))}
}

func (t *tracker) step() {
	q := fixedRatio(t.oh, t.ow)
	u := 2*t.n + 1 - t.oh
	for t.k*q*t.k*q>>32 < t.oh*t.oh-u*u {
		t.k++
	}
	for t.k*q*t.k*q>>32 > t.oh*t.oh-u*u {
		t.k--
	}
	t.n++
}

func (t *tracker) edges() (left, right int) {
	return (2*t.Left + t.ow - t.k) >> 1, (2*t.Right - t.ow + t.k + 1) >> 1
}

// modelRound draws any part of a round rect: solid if pen is nil, and whole if sweep is 360.
func modelRound(r Rect, ow, oh int, pen *image.Point, start, sweep int) pixelSet {
	set := pixelSet{}
	if sweep < 0 {
		start, sweep = start+sweep, -sweep
	}
	if r.Empty() || sweep == 0 {
		return set
	}
	outer, inner := newTracker(r, ow, oh), &tracker{}
	if pen != nil && !r.inset(*pen).Empty() {
		inner = newTracker(r.inset(*pen), outer.ow-2*pen.X, outer.oh-2*pen.Y)
	}
	a1 := (start%360 + 360) % 360
	a2, cx, cy := (a1+sweep)%360, (r.Left+r.Right)>>1, (r.Top+r.Bottom)>>1
	for y := r.Top; y < r.Bottom; y++ {
		hollow := inner.Top <= y && y < inner.Bottom
		if y < r.Top+outer.oh/2 || y >= r.Bottom-(outer.oh+1)/2 {
			if outer.step(); hollow {
				inner.step()
			}
		}
		leftAngle, rightAngle, skipAt := a1, a2, 90
		live := func(a int) bool { return sweep < 360 && (a < 90 || a > 270) }
		if y >= cy {
			leftAngle, rightAngle, skipAt = a2, a1, 270
			live = func(a int) bool { return sweep < 360 && a > 90 && a < 270 }
		}
		if sweep == 180 && a1 == skipAt || sweep < 180 && !live(a1) && !live(a2) {
			continue
		}
		ray := func(a, otherwise int) int {
			if !live(a) {
				return otherwise
			}
			s := -tangent(min(a%180, 180-a%180))
			if a%180 > 90 {
				s = -s
			}
			slope := math.Round(float64(s) * float64(fixedRatio(r.Right-r.Left, r.Bottom-r.Top)) / one)
			return (cx*one + int(slope)*(y-cy)) >> 16
		}
		lo := func(x int) int { return max(x, ray(leftAngle, x)) }
		hi := func(x int) int { return min(x, ray(rightAngle, x)) }
		oL, oR := outer.edges()
		iL, iR := inner.edges()
		a, z, c, d := lo(oL), hi(oR), hi(iL), lo(iR)
		wraps := live(a1) && live(a2) && sweep > 180
		var runs []int
		switch {
		case hollow && (a < z || sweep >= 360):
			runs = []int{a, c, d, z}
		case hollow && wraps && c == z:
			runs = []int{oL, c, d, oR, a, iL}
		case hollow && wraps && d == a:
			runs = []int{oL, c, d, oR, iR, z}
		case hollow && wraps:
			runs = []int{oL, c, d, oR}
		case a < z:
			runs = []int{a, z}
		case wraps:
			runs = []int{oL, z, a, oR}
		}
		for run := range slices.Chunk(runs, 2) {
			set.run(y, run[0], run[1], r)
		}
	}
	return set
}

func modelSlope(p, q image.Point) (top, bottom, m, c int) {
	if p.Y > q.Y {
		p, q = q, p
	}
	m = (q.X - p.X) * one / (q.Y - p.Y)
	return p.Y, q.Y, m, p.X*one + 32768 + m>>1
}

func modelLine(p, q, pen image.Point) pixelSet {
	set := pixelSet{}
	box := Rect{min(p.X, q.X), min(p.Y, q.Y), max(p.X, q.X) + pen.X, max(p.Y, q.Y) + pen.Y}
	if p.X == q.X || p.Y == q.Y {
		return set.block(box)
	}
	if pen.X <= 0 || pen.Y <= 0 {
		return set
	}
	top, _, m, c := modelSlope(p, q)
	a, b := c+one, c+pen.X*one-pen.Y*m
	if m >= one {
		a, b = c-pen.Y*m, c+(pen.X-1)*one
	} else if m >= 0 {
		a, b = c-(pen.Y-1)*m, c+pen.X*one
	} else if m >= -one {
		a, b = c, c+pen.X*one-(pen.Y-1)*m
	}
	for i := range box.Bottom - top {
		set.run(top+i, (a+i*m)>>16, (b+i*m)>>16, box)
	}
	return set
}

// modelPolygon flips every pixel to the right of each crossing.
func modelPolygon(points []image.Point) pixelSet {
	const farRight = 100
	set := pixelSet{}
	for i, p := range points {
		q := points[(i+1)%len(points)]
		if p.Y == q.Y {
			continue
		}
		top, bottom, m, c := modelSlope(p, q)
		if 0 <= m && m < one {
			c += m
		} else if m < -one {
			c += one
		}
		for y := top; y < bottom; y++ {
			for x := (c + (y-top)*m) >> 16; x < farRight; x++ {
				set[image.Pt(x, y)] = !set[image.Pt(x, y)]
			}
		}
	}
	return set
}

// modelInset works along one axis: a pixel needs all its neighbours to shrink, or any to grow.
func modelInset(set pixelSet, axis image.Point, by int) pixelSet {
	votes, reach := map[image.Point]int{}, max(by, -by)
	for at, in := range set {
		for i := -reach; in && i <= reach; i++ {
			votes[at.Add(axis.Mul(i))]++
		}
	}
	result := pixelSet{}
	for at, n := range votes {
		result[at] = by < 0 || n == 2*reach+1
	}
	return result
}

func modelMode(mode Mode, bit, old bool) bool {
	return [...]bool{bit, old || bit, old != bit, old && !bit, !bit, old || !bit, old == bit, old && bit}[mode-PatCopy]
}
