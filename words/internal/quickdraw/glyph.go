package quickdraw

import (
	"image"
	"image/color"
	"unicode"

	"github.com/golang/freetype/truetype"
	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/math/fixed"
)

// The bytes that the cache may take before it starts again, and those that an entry takes besides its glyph.
const (
	glyphCacheLimit = 2 << 20
	glyphEntrySize  = 256
)

// A glyphCache makes glyphs as regions, with (0,0) at the left end of the baseline.
// ASCII at the default size comes from a bitmap font; the rest is Go Mono, cut to one bit.
type glyphCache struct {
	glyphs   map[glyphKey]Region
	size     int
	typeface *truetype.Font
	face     font.Face // the typeface at faceSize
	faceSize int
}

type glyphKey struct {
	char rune
	size int
	face Face
}

func (c *glyphCache) get(char rune, style TextStyle) (Region, error) {
	key := glyphKey{char, style.size(), style.Face}
	if glyph, ok := c.glyphs[key]; ok {
		return glyph, nil
	}
	glyph, err := c.plain(char, key.size)
	if err == nil {
		glyph, err = styled(glyph, style)
	}
	if err != nil {
		return Region{}, err
	}
	if c.glyphs == nil || c.size > glyphCacheLimit {
		c.glyphs, c.size = map[glyphKey]Region{}, 0
	}
	c.glyphs[key], c.size = glyph, c.size+glyph.Size()+glyphEntrySize
	return glyph, nil
}

func (c *glyphCache) plain(char rune, size int) (Region, error) {
	if unicode.IsSpace(char) {
		return Region{}, nil
	}
	if size == DefaultTextSize && ' ' < char && char <= '~' {
		return inkOf(basicfont.Face7x13, char)
	}
	if c.typeface == nil {
		var err error
		if c.typeface, err = truetype.Parse(gomono.TTF); err != nil {
			return Region{}, err
		}
	}
	if c.faceSize != size {
		options := truetype.Options{Size: float64(size), Hinting: font.HintingFull, GlyphCacheEntries: 1}
		c.face, c.faceSize = truetype.NewFace(c.typeface, &options), size
	}
	if c.typeface.Index(char) == 0 || unicode.IsControl(char) {
		char = unicode.ReplacementChar
	}
	return inkOf(c.face, char)
}

// inkOf returns the pixels that a glyph covers well enough to be black.
func inkOf(face font.Face, char rune) (Region, error) {
	// Less than half, so that a thin stroke astride two pixels is not lost.
	const threshold = 0x68
	box, mask, corner, _, ok := face.Glyph(fixed.Point26_6{}, char)
	if !ok {
		return Region{}, nil
	}
	shift := corner.Sub(box.Min)
	return figure{box: between(box.Min, box.Max), row: func(y int, out []span) []span {
		for x := box.Min.X; x < box.Max.X; x++ {
			at := image.Pt(x, y).Add(shift)
			if color.AlphaModel.Convert(mask.At(at.X, at.Y)).(color.Alpha).A >= threshold {
				out = append(out, span{x, x + 1})
			}
		}
		return out
	}}.region()
}

// styled derives a style from the plain glyph, as QuickDraw did.
func styled(glyph Region, style TextStyle) (Region, error) {
	var err error
	apply := func(faces Face, change func(Region) (Region, error)) {
		if style.Face&faces != 0 && err == nil {
			glyph, err = change(glyph)
		}
	}
	m := style.Metrics()
	apply(Bold, func(g Region) (Region, error) { return g.Union(g.Offset(1, 0)) })
	apply(Italic, slanted)
	apply(Underline, func(g Region) (Region, error) { return underlined(g, m.Advance) })
	apply(Outline|Shadow, func(g Region) (Region, error) { return hollowed(g, style.Face&Shadow != 0) })
	return glyph, err
}

// slanted leans a glyph by half a pixel a row.
func slanted(g Region) (Region, error) {
	lean := func(y int) int { return -y >> 1 }
	box := g.box
	box.Left += lean(box.Bottom)
	box.Right += lean(box.Top)
	return figure{box: box, row: func(y int, out []span) []span {
		for _, s := range g.spansAt(y) {
			out = append(out, span{s.left + lean(y), s.right + lean(y)})
		}
		return out
	}}.region()
}

// underlined adds a rule that keeps clear of descenders.
func underlined(g Region, width int) (Region, error) {
	halo, err := g.Inset(-1, -1)
	if err != nil {
		return Region{}, err
	}
	rule, err := Rect{0, 1, width, 2}.region().Subtract(halo)
	if err != nil {
		return Region{}, err
	}
	return g.Union(rule)
}

// hollowed returns the pixels around a glyph, thicker below and to the right if it casts a shadow.
func hollowed(g Region, shadow bool) (Region, error) {
	halo, err := g.Inset(-1, -1)
	if shadow && err == nil {
		halo, err = halo.Union(halo.Offset(1, 1))
	}
	if err != nil {
		return Region{}, err
	}
	return halo.Subtract(g)
}
