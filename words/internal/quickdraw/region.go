package quickdraw

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"sort"
)

// ErrTooComplex is wrapped by the error for a polygon or region past its limit.
var ErrTooComplex = errors.New("shape too complex")

const (
	// MaxSpans limits the horizontal runs of a region. Equal rows that touch count once.
	MaxSpans = 1 << 18
	// maxEffort limits the spans and lines looked at to make one region.
	maxEffort = 1 << 24
)

// A Region is any set of pixels. The zero value is empty.
type Region struct {
	bands []band // from the top down; none is empty, and two that touch differ
	box   Rect
	spans int // how many the bands have room for
}

// A band is a run of rows that have the same tidy spans.
type band struct {
	top, bottom int
	spans       []span
}

// RegionOf returns the pixels that painting s would cover.
func RegionOf(s Shape) (Region, error) {
	if r, ok := s.(Region); ok {
		return r, nil
	}
	return s.solid().region()
}

// RegionOf is the function of that name, for a polygon too, which may take long enough to need Options.Poll.
func (p *Port) RegionOf(s Shape) (Region, error) {
	if polygon, ok := s.(Polygon); ok {
		return p.polled(polygon.solid()).region()
	}
	return RegionOf(s)
}

func (p *Port) polled(f figure) figure {
	row := f.row
	f.row = func(y int, out []span) []span {
		p.poll()
		return row(y, out)
	}
	return f
}

func (r Rect) region() Region {
	if r.Empty() {
		return Region{}
	}
	return Region{[]band{{r.Top, r.Bottom, []span{{r.Left, r.Right}}}}, r, 1}
}

func (f figure) region() (Region, error) {
	box := f.box.intersect(plane())
	if f.row == nil || box.Empty() {
		return box.region(), nil
	}
	var b regionBuilder
	var row []span
	for y := box.Top; y < box.Bottom && b.err == nil; y++ {
		row = f.spans(y, box, row)
		b.add(y, y+1, row, f.effort)
	}
	return b.result()
}

// Bounds returns the smallest rectangle that holds r, or zeros if r is empty.
func (r Region) Bounds() Rect { return r.box }

// Empty reports whether r has no pixel.
func (r Region) Empty() bool { return len(r.bands) == 0 }

// Equal reports whether r and s have the same pixels.
func (r Region) Equal(s Region) bool {
	return slices.EqualFunc(r.bands, s.bands, func(a, b band) bool {
		return a.top == b.top && a.bottom == b.bottom && slices.Equal(a.spans, b.spans)
	})
}

// Size returns about how many bytes r takes, for a caller that keeps many regions.
func (r Region) Size() int { return 40*cap(r.bands) + 16*r.spans }

// Union returns the pixels in r or s.
func (r Region) Union(s Shape) (Region, error) { return r.combine(s, either) }

// Intersect returns the pixels in both r and s.
func (r Region) Intersect(s Shape) (Region, error) { return r.combine(s, both) }

// Subtract returns the pixels in r but not in s.
func (r Region) Subtract(s Shape) (Region, error) { return r.combine(s, onlyFirst) }

// Xor returns the pixels in just one of r and s.
func (r Region) Xor(s Shape) (Region, error) { return r.combine(s, justOne) }

// Offset returns r moved. What leaves the plane is lost.
func (r Region) Offset(dx, dy int) Region {
	return r.reshape(dy, plane(), func(s span) span { return span{s.left + dx, s.right + dx} })
}

// Inset shortens every horizontal run by dx at each end, and then every
// vertical run by dy. Negative amounts lengthen them.
func (r Region) Inset(dx, dy int) (Region, error) {
	r = r.reshape(0, plane(), func(s span) span { return span{s.left + dx, s.right - dx} })
	keep := both
	if dy < 0 {
		keep, dy = either, -dy
	}
	dy = min(dy, planeMax-planeMin)
	// A row's fate depends on the 2*dy+1 rows around it. Each pass doubles the rows taken in.
	var err error
	for taken := 1; taken < 2*dy+1 && err == nil; {
		step := min(taken, 2*dy+1-taken)
		r, err = r.combine(r.lowered(step), keep)
		taken += step
	}
	return r.Offset(0, -dy), err
}

// lowered moves r down, even off the plane.
func (r Region) lowered(dy int) Region {
	bands := slices.Clone(r.bands)
	for i := range bands {
		bands[i].top += dy
		bands[i].bottom += dy
	}
	return Region{bands, r.box.offset(0, dy), r.spans}
}

// reshape moves r down by dy, changes each span, and cuts the result to within.
// That cannot add spans, so it cannot fail.
func (r Region) reshape(dy int, within Rect, change func(span) span) Region {
	var b regionBuilder
	var row []span
	for _, old := range r.bands {
		row = row[:0]
		for _, s := range old.spans {
			row = append(row, change(s))
		}
		b.add(max(old.top+dy, within.Top), min(old.bottom+dy, within.Bottom), tidy(row, within.Left, within.Right), 0)
	}
	return b.region
}

// find returns the spans of row y and the next row at which they may be different.
func (r Region) find(y int) (spans []span, until int) {
	i := sort.Search(len(r.bands), func(i int) bool { return r.bands[i].bottom > y })
	if i == len(r.bands) {
		return nil, math.MaxInt
	}
	if b := r.bands[i]; b.top <= y {
		return b.spans, b.bottom
	}
	return nil, r.bands[i].top
}

func (r Region) spansAt(y int) []span {
	spans, _ := r.find(y)
	return spans
}

func (r Region) solid() figure {
	return figure{box: r.box, row: func(y int, out []span) []span { return append(out, r.spansAt(y)...) }}
}

func (r Region) border(pen Pen, view Rect) (figure, error) {
	// Only pixels within a pen's size of the view have a say in it.
	size := pen.size()
	near := r.reshape(0, view.inset(image.Point{}.Sub(size)), func(s span) span { return s })
	inside, err := near.Inset(size.X, size.Y)
	if err == nil {
		near, err = near.Subtract(inside)
	}
	return near.solid(), err
}

// A regionBuilder takes tidy rows from the top down, and holds them to the limits.
type regionBuilder struct {
	region        Region
	spans, effort int
	err           error
}

func (b *regionBuilder) add(top, bottom int, row []span, effort int) {
	if b.effort += effort; b.effort > maxEffort {
		b.err = fmt.Errorf("%w: making the region would take more than %d steps", ErrTooComplex, maxEffort)
	}
	if top >= bottom || len(row) == 0 {
		return
	}
	r, box := &b.region, Rect{row[0].left, top, row[len(row)-1].right, bottom}
	if r.Empty() {
		r.box = box
	}
	r.box = r.box.enclose(box)
	if last := len(r.bands) - 1; last >= 0 && r.bands[last].bottom == top && slices.Equal(r.bands[last].spans, row) {
		r.bands[last].bottom = bottom
		return
	}
	r.bands = append(r.bands, band{top, bottom, slices.Clone(row)})
	r.spans += cap(r.bands[len(r.bands)-1].spans)
	if b.spans += len(row); b.spans > MaxSpans {
		b.err = fmt.Errorf("%w: a region can have at most %d runs of pixels", ErrTooComplex, MaxSpans)
	}
}

func (b *regionBuilder) result() (Region, error) {
	if b.err != nil {
		return Region{}, b.err
	}
	return b.region, nil
}
