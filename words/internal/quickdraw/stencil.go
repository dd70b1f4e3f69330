package quickdraw

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"weak"

	"github.com/fogleman/gg"
	"golang.org/x/image/font/sfnt"
)

// maxStencilSize is the largest size of text whose glyphs are kept.
const maxStencilSize = 128

// A stencilCache keeps how much of each pixel the glyphs of outline fonts cover, since a game draws its text in every frame.
type stencilCache struct {
	masks map[stencilKey]*image.Alpha // with (0,0) at the left end of the baseline
	size  int
}

type stencilKey struct {
	font  weak.Pointer[Font] // which a program may dispose of
	size  float64
	face  Face
	glyph sfnt.GlyphIndex
	shift float64 // to the right, within a pixel
}

// stencilGlyph draws a glyph in one colour.
func (p *Port) stencilGlyph(l lettering, glyph sfnt.GlyphIndex, x float64, y int, plain color.NRGBA) error {
	const shifts = 16
	x = math.Round(x*shifts) / shifts
	left := math.Floor(x)
	mask, err := p.stencils.get(l, glyph, x-left)
	if err != nil {
		return err
	}
	at := image.Pt(int(left), y).Sub(p.origin)
	if area := mask.Rect.Add(at).Intersect(p.view().in(p.origin)); !area.Empty() {
		c := p.surface()
		c.touch(area)
		draw.DrawMask(c.pixels, area, image.NewUniform(plain), image.Point{}, mask, area.Min.Sub(at), draw.Over)
	}
	return nil
}

func (c *stencilCache) get(l lettering, glyph sfnt.GlyphIndex, shift float64) (*image.Alpha, error) {
	key := stencilKey{weak.Make(l.font), l.size, l.face, glyph, shift}
	if mask, ok := c.masks[key]; ok {
		return mask, nil
	}
	var box Rect
	var sheet *gg.Context
	room := int(farthest * l.size)
	err := l.draw(glyph, gg.Point{X: shift}, Rect{-room, -room, room, room}, ink{}, func(part Rect, _ ink) *gg.Context {
		box, sheet = part, gg.NewContext(part.Right-part.Left, part.Bottom-part.Top)
		sheet.Translate(float64(-box.Left), float64(-box.Top))
		sheet.SetColor(color.Black)
		return sheet
	})
	if err != nil {
		return nil, err
	}
	mask := new(image.Alpha)
	if sheet != nil {
		mask = sheet.AsMask()
		mask.Rect = box.in(image.Point{})
	}
	if c.masks == nil || c.size > glyphCacheLimit {
		c.masks, c.size = map[stencilKey]*image.Alpha{}, 0
	}
	c.masks[key], c.size = mask, c.size+len(mask.Pix)+glyphEntrySize
	return mask, nil
}
