package quickdraw

import (
	"encoding/binary"
	"image"
	"math/bits"
	"slices"

	"github.com/fogleman/gg"
)

// Clearing a window is quicker than setting each pixel for more than fewPixels, or a pattern of more than fewTiles across.
const (
	fewPixels = 6
	fewTiles  = 8
)

// manyPixels is how many are filled between two chances to interrupt.
const manyPixels = 1 << 18

// A canvas has gg draw rectangles in an ink, and joins a figure's equal rows into taller rectangles.
//
// It does not use gg's paths, which blend every pixel and take 25 ns for each. A plain rectangle is a Clear of a
// context whose image is a window on the picture, and a pattern's marks go on top of that.
type canvas struct {
	pixels  *image.RGBA
	whole   *gg.Context // on pixels
	window  *image.RGBA // a part of pixels, moved before each use
	part    *gg.Context // on window
	paints  [64]paint   // those used lately, by a hash of the colour
	shadow  shadow
	blender blender
	poll    func()

	// Outside marked, every pixel has the colour backdrop. So erasing the picture again changes only what is inside.
	backdrop gg.Pattern
	marked   image.Rectangle

	brush   brush
	pending band // the rows not yet drawn

	row, clippedRow []span // scratch
}

// A paint is kept because giving gg a new colour allocates.
type paint struct {
	color Color
	solid gg.Pattern
}

// A brush is an ink as the canvas applies it: first the ground, then the marks.
type brush struct {
	origin image.Point
	ground gg.Pattern // nil leaves the pixels as they are
	marks  Pattern
	color  gg.Pattern // of the marks; nil inverts
}

func canvasOn(pixels *image.RGBA, poll func()) *canvas {
	c := &canvas{pixels: pixels, window: new(image.RGBA), poll: poll}
	c.whole, c.part = gg.NewContextForRGBA(c.pixels), gg.NewContextForRGBA(c.window)
	return c
}

func (c *canvas) paint(color Color) gg.Pattern {
	p := &c.paints[color*0x9E3779B1>>26]
	if p.solid == nil || p.color != color {
		*p = paint{color, gg.NewSolidPattern(color.rgba())}
	}
	return p.solid
}

// load readies the canvas for one figure, whose rows are in local coordinates.
func (c *canvas) load(k ink, origin image.Point) {
	b := brush{origin: origin, marks: k.pattern}
	if k.operation == SrcBic || k.operation == SrcCopy && bits.OnesCount64(uint64(k.pattern)) > 32 {
		k.fore, k.back = k.back, k.fore
		if k.operation == SrcCopy {
			b.marks = ^b.marks // the commoner colour is the ground
		}
	}
	switch {
	case k.operation == SrcXor:
	case k.operation == SrcCopy:
		if b.ground = c.paint(k.back); b.marks != WhitePattern {
			b.color = c.paint(k.fore)
		}
	case b.marks == BlackPattern:
		b.ground, b.marks = c.paint(k.fore), WhitePattern
	default:
		b.color = c.paint(k.fore)
	}
	c.brush, c.pending.spans = b, c.pending.spans[:0]
}

// addRow takes the figure's rows from top to bottom, with none left out.
func (c *canvas) addRow(y int, row []span) {
	if !slices.Equal(row, c.pending.spans) {
		c.finish()
		c.pending.top, c.pending.spans = y, append(c.pending.spans, row...)
	}
	c.pending.bottom = y + 1
}

// finish draws the rows that are pending.
func (c *canvas) finish() {
	for _, s := range c.pending.spans {
		c.cover(Rect{s.left, c.pending.top, s.right, c.pending.bottom})
	}
	c.pending.spans = c.pending.spans[:0]
}

// cover applies the brush to a rectangle that lies in the picture.
func (c *canvas) cover(local Rect) {
	b, r := &c.brush, local.in(c.brush.origin)
	if b.ground != nil {
		c.fill(r, b.ground)
	}
	switch {
	case b.marks == WhitePattern:
	case b.color != nil:
		if tiles := r.Dx() / 8; tiles > fewTiles {
			c.markTiles(r, tiles)
			r.Min.X += 8 * tiles
		}
		c.whole.SetFillStyle(b.color)
		c.eachMark(r, c.whole.SetPixel)
	case b.marks == BlackPattern:
		c.invert(r)
	default:
		c.eachMark(r, func(x, y int) {
			c.whole.SetFillStyle(c.paint(^c.colorAt(x, y)))
			c.whole.SetPixel(x, y)
		})
	}
}

func (c *canvas) fill(r image.Rectangle, color gg.Pattern) {
	if r.Dx()*r.Dy() > manyPixels {
		inStrips(r, max(manyPixels/r.Dx(), 1), c.poll, func(strip image.Rectangle) { c.clear(strip.Min, strip.Size(), c.pixels.Stride, color) })
		return
	}
	if r.Dx()*r.Dy() > fewPixels {
		c.clear(r.Min, r.Size(), c.pixels.Stride, color)
		return
	}
	c.whole.SetFillStyle(color)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			c.whole.SetPixel(x, y)
		}
	}
}

// clear fills a window whose rows lie stride bytes apart.
func (c *canvas) clear(corner, size image.Point, stride int, color gg.Pattern) {
	*c.window = image.RGBA{Pix: c.pixels.Pix[c.pixels.PixOffset(corner.X, corner.Y):], Stride: stride, Rect: image.Rectangle{Max: size}}
	c.part.SetFillStyle(color)
	c.part.Clear()
}

// markTiles colours the marks in the first 8*tiles columns of r. Seen as an image 8 pixels wide, one row of the
// picture has its tiles one below the other, so a run of marks in all of them is one rectangle.
func (c *canvas) markTiles(r image.Rectangle, tiles int) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		c.pollAt(y)
		for row := c.marksFrom(r.Min.X, y); row != 0; {
			start := bits.LeadingZeros8(row)
			length := bits.LeadingZeros8(^(row << start))
			c.clear(image.Pt(r.Min.X+start, y), image.Pt(length, tiles), 8*4, c.brush.color)
			row &= 0xFF >> (start + length)
		}
	}
}

// marksFrom returns the brush's marks for eight pixels, the first in the highest bit.
func (c *canvas) marksFrom(x, y int) uint8 {
	b := &c.brush
	return bits.RotateLeft8(b.marks.row(y+b.origin.Y), (x+b.origin.X)&7)
}

// eachMark visits the pixels of r at which the brush's pattern has a one.
func (c *canvas) eachMark(r image.Rectangle, visit func(x, y int)) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		c.pollAt(y)
		for row := c.marksFrom(r.Min.X, y); row != 0; row &= row - 1 {
			for x := r.Min.X + 7 - bits.TrailingZeros8(row); x < r.Max.X; x += 8 {
				visit(x, y)
			}
		}
	}
}

// invert fills each run of one colour with its opposite.
func (c *canvas) invert(r image.Rectangle) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		c.pollAt(y)
		for x := r.Min.X; x < r.Max.X; {
			start, color := x, c.colorAt(x, y)
			for x++; x < r.Max.X && c.colorAt(x, y) == color; {
				x++
			}
			c.fill(image.Rectangle{image.Pt(start, y), image.Pt(x, y+1)}, c.paint(^color))
		}
	}
}

// colorAt returns a pixel as it would look on white.
func (c *canvas) colorAt(x, y int) Color {
	rgba := binary.BigEndian.Uint32(c.pixels.Pix[y*c.pixels.Stride+4*x:])
	return Color(rgba>>8 + (^rgba&0xFF)*0x010101)
}

// pollAt gives the port's owner a chance to interrupt, once in so many rows.
func (c *canvas) pollAt(y int) {
	if y%16 == 0 {
		c.poll()
	}
}

// touch notes that pixels within r, in image coordinates, may change.
func (c *canvas) touch(r image.Rectangle) {
	c.shadow.touch(r)
	c.marked = c.marked.Union(r)
}

// wipe gives the whole picture one colour.
func (c *canvas) wipe(color Color) {
	solid := c.paint(color)
	if solid != c.backdrop {
		c.marked = c.pixels.Rect
	}
	c.touch(c.marked)
	c.fill(c.pixels.Rect, solid)
	c.backdrop, c.marked = solid, image.Rectangle{}
}

// scrollUp moves the picture up. The rows at the bottom keep what they had.
func (c *canvas) scrollUp(rows int) {
	copy(c.pixels.Pix, c.pixels.Pix[min(rows, c.pixels.Rect.Dy())*c.pixels.Stride:])
	c.touch(c.pixels.Rect)
}

// snapshot returns the picture. One that is lent is no copy, and is good only until the canvas is next used.
func (c *canvas) snapshot(lent bool, poll func()) image.Image {
	if c.shadow.refresh(c.pixels, poll) {
		picture := c.shadow.paletted(c.pixels.Rect)
		if !lent {
			picture.Pix = slices.Clone(picture.Pix)
		}
		return picture
	}
	if lent {
		return c.pixels
	}
	return clonePixels(c.pixels)
}
