package quickdraw

import (
	"image"
	"image/color"
	"slices"

	"github.com/fogleman/gg"
)

// pathLimit is how many rectangles gg is given at a time, which bounds its memory.
const pathLimit = 512

// A canvas feeds rows of spans to gg, joining equal rows into taller rectangles.
type canvas struct {
	pixels  *image.RGBA
	context *gg.Context
	brush   brush
	shadow  shadow

	pending band // the rows not yet in gg's path
	inPath  int

	row, clippedRow []span // scratch
}

func newCanvas(size image.Point) *canvas {
	c := &canvas{pixels: image.NewRGBA(image.Rectangle{Max: size})}
	c.context = gg.NewContextForRGBA(c.pixels)
	c.context.SetColor(color.White)
	c.context.Clear()
	c.brush.pixels = c.pixels
	c.context.SetFillStyle(&c.brush)
	return c
}

// load readies the canvas for one figure, whose rows are in local coordinates.
func (c *canvas) load(k ink, origin image.Point) {
	b := &c.brush
	b.pattern, b.origin, b.inverts = k.pattern, origin, k.operation == SrcXor
	b.one, b.zero = k.fore.rgba(), color.RGBA{}
	switch k.operation {
	case SrcCopy:
		b.zero = k.back.rgba()
	case SrcBic:
		b.one = k.back.rgba()
	}
}

// addRow takes the figure's rows from top to bottom, with none left out.
func (c *canvas) addRow(y int, row []span) {
	if !slices.Equal(row, c.pending.spans) {
		c.addPending()
		c.pending = band{y, y, append(c.pending.spans, row...)}
	}
	c.pending.bottom = y + 1
}

func (c *canvas) addPending() {
	b, origin := c.pending, c.brush.origin
	// Right to left, because the rasteriser searches each row's sorted list from the left.
	for _, s := range slices.Backward(b.spans) {
		c.context.DrawRectangle(float64(s.left-origin.X), float64(b.top-origin.Y),
			float64(s.right-s.left), float64(b.bottom-b.top))
	}
	c.pending.spans = b.spans[:0]
	if c.inPath += len(b.spans); c.inPath >= pathLimit {
		c.fillPath()
	}
}

func (c *canvas) fillPath() {
	if c.inPath > 0 {
		c.context.Fill()
		c.inPath = 0
	}
}

func (c *canvas) finish() {
	c.addPending()
	c.fillPath()
}

// touch notes that pixels within r, in image coordinates, may have changed.
func (c *canvas) touch(r image.Rectangle) { c.shadow.stale = c.shadow.stale.Union(r) }

// scrollUp moves the picture up. The rows at the bottom keep what they had.
func (c *canvas) scrollUp(rows int) {
	copy(c.pixels.Pix, c.pixels.Pix[min(rows, c.pixels.Rect.Dy())*c.pixels.Stride:])
	c.touch(c.pixels.Rect)
}

func (c *canvas) snapshot() image.Image {
	if c.shadow.refresh(c.pixels) {
		return c.shadow.paletted(c.pixels.Rect)
	}
	return &image.RGBA{Pix: slices.Clone(c.pixels.Pix), Stride: c.pixels.Stride, Rect: c.pixels.Rect}
}

// A brush is the gg.Pattern that applies an ink. A transparent colour leaves a pixel alone.
type brush struct {
	pixels    *image.RGBA
	pattern   Pattern
	origin    image.Point
	one, zero color.RGBA
	inverts   bool
}

// ColorAt returns pointers, which become a color.Color without an allocation.
func (b *brush) ColorAt(x, y int) color.Color {
	if !b.pattern.at(x+b.origin.X, y+b.origin.Y) {
		return &b.zero
	}
	if b.inverts {
		b.one = (^colorOf(b.pixels.RGBAAt(x, y))).rgba()
	}
	return &b.one
}
