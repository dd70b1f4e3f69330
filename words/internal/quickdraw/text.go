package quickdraw

import (
	"image"
	"unicode/utf8"
)

// A Face is a set of QuickDraw's type styles.
type Face int

// The styles, which add up.
const (
	Bold Face = 1 << iota
	Italic
	Underline
	Outline
	Shadow
	Condense
	Extend
)

// The range that a text size is pinned to, and the size that 0 stands for.
const (
	MinTextSize     = 6
	MaxTextSize     = 127
	DefaultTextSize = 12
	MaxFontSize     = MaxSide // with a Font, whose least size is 1
)

// A TextStyle is how text is drawn. Without a Font the typeface is of fixed width and one bit deep, with
// Latin, Greek and Cyrillic letters and box-drawing characters. At sizes 9 and
// 12 it has the width of Monaco.
type TextStyle struct {
	Size int
	Face Face
	Mode Mode
	Font *Font
}

// Metrics are the measures of a text style, in pixels.
type Metrics struct {
	Ascent, Descent int // rows above the baseline, and rows from it down
	Leading         int // the gap between two lines
	Advance         int // the width of every character, or with a Font of a digit
}

// LineHeight returns the distance from one baseline to the next.
func (m Metrics) LineHeight() int { return m.Ascent + m.Descent + m.Leading }

func (t TextStyle) size() int {
	if t.Size == 0 {
		return DefaultTextSize
	}
	least, most := t.Sizes()
	return clamp(t.Size, least, most)
}

// Sizes returns the range of sizes that the typeface has.
func (t TextStyle) Sizes() (least, most int) {
	if t.Font != nil {
		return 1, MaxFontSize
	}
	return MinTextSize, MaxTextSize
}

// Metrics returns the measures of t.
func (t TextStyle) Metrics() Metrics {
	if t.Font != nil {
		return t.lettering().metrics()
	}
	size := t.size()
	m := Metrics{Ascent: size, Descent: (size + 2) / 4, Leading: size / 12, Advance: (3*size + 3) / 5}
	for bit, extra := range [...]int{1, 0, 0, 1, 2, -1, 1} { // from Bold to Extend
		m.Advance += extra * int(t.Face>>bit&1)
	}
	return m
}

// TextWidth returns how far drawing text would move the pen.
func (p *Port) TextWidth(text []byte) int {
	if p.Text.Font != nil {
		return p.layOut(p.Text.lettering(), text, nil)
	}
	return p.count(text) * p.Text.Metrics().Advance
}

// count returns how many characters text has. It may be very long.
func (p *Port) count(text []byte) (n int) {
	for ; len(text) > 0; n++ {
		_, text = p.cutCharacter(text, n)
	}
	return n
}

// cutCharacter splits off what is character n of a longer text.
func (p *Port) cutCharacter(text []byte, n int) (rune, []byte) {
	if n%(1<<16) == 1<<16-1 {
		p.poll()
	}
	char, size := utf8.DecodeRune(text)
	return char, text[size:]
}

// DrawText draws one line of UTF-8 with the pen at the left end of its baseline,
// and moves the pen to the right end. A character that the typeface lacks, or a
// byte that is not UTF-8, is drawn as a replacement mark.
func (p *Port) DrawText(text []byte) error {
	x, y := p.Position()
	width := p.TextWidth(text)
	p.MoveTo(x+width, y)
	return p.attempt(inking, func() error { return p.putText(text, width, x, y) })
}

func (p *Port) putText(text []byte, width, x, y int) error {
	if p.Text.Font != nil {
		return p.putLettering(text, width, image.Pt(x, y))
	}
	m, view := p.Text.Metrics(), p.view()
	box := Rect{x, y - m.Ascent, x + width, y + m.Descent}
	// A styled glyph can stick out of its cell, but by less than a line's height.
	near := Rect{view.Left - m.Advance, view.Top, view.Right, view.Bottom}.inset(pinPoint(-m.LineHeight(), -m.LineHeight()))
	if box.intersect(near).Empty() {
		return nil
	}
	ones, zeros := p.ink(BlackPattern, p.Text.Mode), p.ink(WhitePattern, p.Text.Mode)
	// Where glyphs overlap, a pixel must be inverted only once, and what lies between them is known only at the end.
	oneByOne := zeros.invisible() && ones.operation != SrcXor && ones.thinning == 0 && p.clipIsView()
	var run glyphRun
	for n := 0; len(text) > 0 && x < near.Right; n, x = n+1, x+m.Advance {
		var char rune
		if char, text = p.cutCharacter(text, n); x < near.Left {
			continue
		}
		glyph, err := p.glyphs.get(char, p.Text)
		if err != nil {
			return err
		}
		if oneByOne {
			p.stamp(glyph, x, y, ones, view)
		} else {
			run.add(glyph, x, y)
		}
	}
	if !oneByOne {
		letters := run.figure()
		p.put(letters, ones)
		p.put(without(box, letters), zeros)
	}
	return nil
}

// stamp marks what is in view of a glyph, band by band.
func (p *Port) stamp(glyph Region, x, y int, k ink, view Rect) {
	box := glyph.box.offset(x, y).intersect(view)
	if box.Empty() {
		return
	}
	c := p.canvasFor(box, k)
	for _, b := range glyph.bands {
		for _, s := range b.spans {
			if r := (Rect{s.left, b.top, s.right, b.bottom}).offset(x, y).intersect(box); !r.Empty() {
				c.cover(r)
			}
		}
	}
}

// A glyphRun is glyphs side by side on one baseline.
type glyphRun struct {
	glyphs   []Region
	columns  []int
	baseline int
	box      Rect
}

func (g *glyphRun) add(glyph Region, x, y int) {
	if glyph.Empty() {
		return
	}
	box := glyph.box.offset(x, y)
	if len(g.glyphs) > 0 {
		box = box.enclose(g.box)
	}
	*g = glyphRun{append(g.glyphs, glyph), append(g.columns, x), y, box}
}

func (g glyphRun) figure() figure {
	return figure{box: g.box, row: func(y int, out []span) []span {
		for i, glyph := range g.glyphs {
			for _, s := range glyph.spansAt(y - g.baseline) {
				out = append(out, span{s.left + g.columns[i], s.right + g.columns[i]})
			}
		}
		return out
	}}
}

// without returns the part of box that f leaves uncovered.
func without(box Rect, f figure) figure {
	var covered []span
	return figure{box: box, row: func(y int, out []span) []span {
		covered = f.spans(y, f.box, covered)
		return combineSpans(out, []span{{box.Left, box.Right}}, covered, onlyFirst)
	}}
}
