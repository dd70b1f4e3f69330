package quickdraw

import (
	"image"
	"image/color"

	"github.com/fogleman/gg"
)

// Opaque is the opacity that hides what lies below.
const Opaque = 100

// A blender has gg mix an ink into the picture along paths, which is how smooth and translucent things are drawn.
type blender struct {
	*gg.Context             // takes local coordinates
	window      *image.RGBA // the part of the picture that gg may change
}

// blenderFor returns gg with an empty path, ready to draw within a part of the view.
func (p *Port) blenderFor(box Rect, k ink) *gg.Context {
	c := p.surface()
	b := &c.blender
	if b.Context == nil {
		whole := *c.pixels
		b.Context, b.window = gg.NewContextForRGBA(&whole), &whole
	}
	area := box.in(p.origin)
	c.touch(area)
	*b.window = *c.pixels.SubImage(area).(*image.RGBA)
	b.ClearPath()
	b.Identity()
	b.Translate(float64(-p.origin.X), float64(-p.origin.Y))

	var style gg.Pattern
	if plain, ok := p.plainColor(k); ok {
		style = gg.NewSolidPattern(plain)
	} else {
		style = &inkPattern{port: p, ink: k, corner: image.Pt(box.Left, box.Top), row: -1}
	}
	b.SetFillStyle(style)
	b.SetStrokeStyle(style)
	return b.Context
}

// plainColor returns what an ink mixes in, if that is the same all over the view.
func (p *Port) plainColor(k ink) (plain color.NRGBA, ok bool) {
	c, ok := k.colorFor(k.pattern != WhitePattern)
	return k.thinned(c), ok && k.uniform() && p.clipIsView()
}

func (k ink) uniform() bool { return k.pattern == BlackPattern || k.pattern == WhitePattern }

// colorFor returns what a pattern's bit becomes, unless that depends on the picture.
func (k ink) colorFor(bit bool) (c Color, ok bool) {
	switch {
	case !bit:
		return k.back, k.operation == SrcCopy
	case k.operation == SrcBic:
		return k.back, true
	}
	return k.fore, k.operation != SrcXor
}

func (k ink) thinned(c Color) color.NRGBA {
	full := c.rgba()
	return color.NRGBA{full.R, full.G, full.B, alpha(Opaque - k.thinning)}
}

func alpha(opacity int) uint8 { return uint8((opacity*0xFF + Opaque/2) / Opaque) }

// An inkPattern is any ink within any clip. gg asks it for each pixel, counted from the window's corner.
type inkPattern struct {
	port   *Port
	ink    ink
	corner image.Point // local
	row    int
	spans  []span      // what is left of the clip on that row
	answer color.NRGBA // given by address, which saves an allocation
}

func (i *inkPattern) ColorAt(x, y int) color.Color {
	p, at := i.port, i.corner.Add(image.Pt(x, y))
	if y != i.row {
		p.canvas.pollAt(y)
		i.row, i.spans = y, p.clip.spansAt(at.Y)
	}
	for len(i.spans) > 0 && i.spans[0].right <= at.X {
		i.spans = i.spans[1:]
	}
	bit := i.ink.pattern.row(at.Y)<<(at.X&7)&0x80 != 0
	c, ok := i.ink.colorFor(bit)
	switch {
	case p.clipped && (len(i.spans) == 0 || at.X < i.spans[0].left), !ok && !bit:
		return color.Transparent
	case !ok:
		c = ^p.Pixel(at.X, at.Y)
	}
	i.answer = i.ink.thinned(c)
	return &i.answer
}

// blend mixes an ink into whole pixels: those of f that lie in a part of the view.
func (p *Port) blend(f figure, box Rect, k ink) {
	const batch = 32 // rows that gg is given at once
	var row []span
	for top := box.Top; top < box.Bottom; top += batch {
		p.poll()
		part := Rect{box.Left, top, box.Right, min(top+batch, box.Bottom)}
		dc := p.blenderFor(part, k)
		for y := part.Top; y < part.Bottom; y++ {
			row = f.spans(y, box, row)
			for _, s := range row {
				dc.DrawRectangle(float64(s.left), float64(y), float64(s.right-s.left), 1)
			}
		}
		dc.Fill()
	}
}
