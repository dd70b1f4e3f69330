package quickdraw

import (
	"image"
	"math"
	"unicode"

	"github.com/fogleman/gg"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// What the styles do to an outline font, in ems.
const (
	slant        = 0.2
	thickening   = 1.0 / 24 // for a font with no bold form
	hairline     = 1.0 / 28
	shadowOffset = 1.0 / 16
	tracking     = 1.0 / 16
)

// A lettering is a text style that has a Font, in pixels.
type lettering struct {
	font                   *Font
	face                   Face
	size                   float64
	smear, spacing, slants float64
}

func (t TextStyle) lettering() lettering {
	l := lettering{font: t.Font, face: t.Face, size: float64(t.size())}
	if t.Face&Bold != 0 && l.font.bold != nil {
		l.font = l.font.bold
	} else if t.Face&Bold != 0 {
		l.smear = thickening * l.size
	}
	for bit, extra := range [...]float64{0, 0, 0, hairline, hairline + shadowOffset, -tracking, tracking} { // from Bold to Extend
		l.spacing += extra * l.size * float64(t.Face>>bit&1)
	}
	if l.spacing += l.smear; t.Face&Italic != 0 {
		l.slants = slant
	}
	return l
}

func (l lettering) metrics() Metrics {
	pixels := func(ems float64) int { return int(math.Ceil(ems * l.size)) }
	_, _, digit := l.font.measure(0, '0')
	return Metrics{pixels(l.font.ascent), pixels(l.font.descent), pixels(l.font.leading), max(int(math.Round(digit*l.size+l.spacing)), 1)}
}

// layOut visits each glyph of a text with its distance from the start, and returns the width of them all.
func (p *Port) layOut(l lettering, text []byte, visit func(glyph sfnt.GlyphIndex, x float64)) int {
	var glyph sfnt.GlyphIndex
	var x, kern, advance float64
	for n := 0; len(text) > 0; n++ {
		var char rune
		if char, text = p.cutCharacter(text, n); unicode.IsSpace(char) {
			char = ' '
		}
		glyph, kern, advance = l.font.measure(glyph, char)
		if x += kern * l.size; visit != nil {
			visit(glyph, x)
		}
		x += advance*l.size + l.spacing
	}
	return int(math.Round(max(-reach, min(x, reach))))
}

// putLettering draws a text of the given width in an outline font, from the left end of its baseline.
func (p *Port) putLettering(text []byte, width int, at image.Point) (err error) {
	l := p.Text.lettering()
	m := l.metrics()
	ones, zeros := p.ink(BlackPattern, p.Text.Mode), p.ink(WhitePattern, p.Text.Mode)
	box := Rect{at.X, at.Y - m.Ascent, at.X + width, at.Y + m.Descent}
	if ones.invisible() { // these modes mark only the space around the letters, so the letters are taken back out
		ones = zeros
		if ones.operation != SrcXor {
			ones.fore, ones.back = ones.back, ones.fore
		}
	}
	p.put(box.solid(), zeros)
	if l.face&Underline != 0 {
		top := at.Y + 1 + int(l.size/12)
		p.put(Rect{box.Left, top, box.Right, top + 1 + int(l.size/20)}.solid(), ones)
	}
	room, view := int(farthest*l.size), p.view()
	plain, stencilled := p.plainColor(ones)
	stencilled = stencilled && l.size <= maxStencilSize && l.face&Shadow == 0 // which has two colours
	p.layOut(l, text, func(glyph sfnt.GlyphIndex, x float64) {
		x += float64(at.X)
		if near := (Rect{-room, -room, room, room}).offset(int(x), at.Y); err != nil || near.intersect(view).Empty() {
			return
		}
		if p.poll(); stencilled {
			err = p.stencilGlyph(l, glyph, x, at.Y, plain)
		} else {
			err = l.draw(glyph, gg.Point{X: x, Y: float64(at.Y)}, view, ones, p.blenderFor)
		}
	})
	return err
}

// draw draws what lies in a view of a glyph, on the contexts that it gets for that part.
func (l lettering) draw(glyph sfnt.GlyphIndex, at gg.Point, view Rect, k ink, contextFor func(Rect, ink) *gg.Context) error {
	segments, err := l.font.segments(glyph)
	if err != nil || len(segments) == 0 {
		return err
	}
	place := func(units fixed.Point26_6) gg.Point {
		x, y := l.font.ems(units.X)*l.size, l.font.ems(units.Y)*l.size
		return gg.Point{X: at.X + x - l.slants*y, Y: at.Y + y}
	}
	points, length := make(contour, 0, 2*len(segments)), 0.0
	for _, s := range segments {
		for _, arg := range s.Args[:max(int(s.Op), 1)] { // a line, a quadratic and a cubic are 1, 2 and 3
			points = append(points, place(arg))
			length += points[len(points)-1].Distance(points[max(len(points)-2, 0)])
		}
	}
	if length > maxFillLength {
		return tooLongToFill()
	}
	margin := -2 - int(l.size/8) // for what the styles add
	box := points.bounds().inset(image.Pt(margin, margin)).intersect(view)
	if box.Empty() {
		return nil
	}
	path := func(k ink, shift float64) *gg.Context {
		dc := contextFor(box, k)
		dc.SetFillRuleWinding()
		dc.Translate(shift, shift)
		if addOutline(dc, segments, points); l.smear > 0 {
			dc.Translate(l.smear, 0)
			addOutline(dc, segments, points)
		}
		return dc
	}
	if l.face&(Outline|Shadow) == 0 {
		path(k, 0).Fill()
		return nil
	}
	if l.face&Shadow != 0 {
		path(k, shadowOffset*l.size).Fill()
		paper := k
		paper.fore, paper.back = k.back, k.fore
		path(paper, 0).Fill()
	}
	dc := path(k, 0)
	dc.SetLineWidth(max(hairline*l.size, 1))
	dc.Stroke()
	return nil
}

// addOutline adds segments to a path, with their arguments taken in turn from points.
func addOutline(dc *gg.Context, segments sfnt.Segments, points contour) {
	for _, s := range segments {
		switch a := points; s.Op {
		case sfnt.SegmentOpMoveTo:
			dc.MoveTo(a[0].X, a[0].Y)
		case sfnt.SegmentOpLineTo:
			dc.LineTo(a[0].X, a[0].Y)
		case sfnt.SegmentOpQuadTo:
			dc.QuadraticTo(a[0].X, a[0].Y, a[1].X, a[1].Y)
		case sfnt.SegmentOpCubeTo:
			dc.CubicTo(a[0].X, a[0].Y, a[1].X, a[1].Y, a[2].X, a[2].Y)
		}
		points = points[max(int(s.Op), 1):]
	}
}
