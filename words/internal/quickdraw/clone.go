package quickdraw

import (
	"image"
	"slices"

	"golang.org/x/image/font/sfnt"
)

// Clone returns a port with the same pixels and state, whose frames go where the options say. Their size does not
// count. Nothing may be open, and the clone still has the original's Font.
func (p *Port) Clone(o Options) *Port {
	o.Width, o.Height = p.size.X, p.size.Y
	c, _ := New(o) // the size is valid
	c.Style, c.Seed, c.aperture = p.Style, p.Seed, p.aperture
	c.console.partial = slices.Clone(p.console.partial)
	if p.canvas != nil {
		c.canvas = canvasOn(clonePixels(p.canvas.pixels), c.poll)
		c.canvas.touch(c.canvas.pixels.Rect)
	}
	return c
}

// Clone returns a picture with the same pixels.
func (pic *Picture) Clone() *Picture { return &Picture{clonePixels(pic.pixels), pic.opaque} }

func clonePixels(pixels *image.RGBA) *image.RGBA {
	return &image.RGBA{Pix: slices.Clone(pixels.Pix), Stride: pixels.Stride, Rect: pixels.Rect}
}

// Clone returns the same font for another goroutine, or nil for nil.
func (f *Font) Clone() *Font {
	if f == nil {
		return nil
	}
	c := *f
	c.buffer, c.bold = sfnt.Buffer{}, f.bold.Clone()
	return &c
}
