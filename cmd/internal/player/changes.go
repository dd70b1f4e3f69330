package player

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"slices"
)

// A frame's changes are a list of runs that cover its pixels in reading order. Each run is a varint, its length
// times eight plus its kind. The last run is left out if it keeps. page/film.js reads them.
const (
	keepRun   = iota // the pixels stay
	colourRun        // they take the red, green and blue that follow
	echoRun          // this and the kinds after it: each takes the colour of an earlier one, as echoes says

	kindBits = 3
	white    = 0xFFFFFF
)

// echoes lists how far back a run may look. QuickDraw's patterns repeat every eight pixels, both ways.
func echoes(width int) [4]int { return [...]int{2, 8, width, 8 * width} }

// An encoder turns each picture into its changes from the last.
type encoder struct {
	last   image.Image
	pixels []uint32 // of last, as 0xRRGGBB
	old    []uint32 // the row in hand, as it was
	out    []byte
}

// encode returns the changes, and how many pixels they paint. Those of a key frame are from a white picture.
func (e *encoder) encode(picture image.Image, key bool) (changes []byte, painted int) {
	size := picture.Bounds().Size()
	if key {
		e.last, e.pixels = nil, slices.Grow(e.pixels[:0], size.X*size.Y)[:size.X*size.Y]
		for i := range e.pixels {
			e.pixels[i] = white
		}
	}
	next, previous := rasterOf(picture), rasterOf(e.last)
	alike := !key && slices.Equal(next.palette, previous.palette)
	e.last, e.out = picture, e.out[:0]
	done := 0 // pixels that the runs so far cover
	for y := range size.Y {
		if alike && bytes.Equal(next.row(y), previous.row(y)) {
			continue
		}
		start := y * size.X
		row := e.pixels[start:][:size.X]
		e.old = append(e.old[:0], row...)
		next.read(y, row)
		for x := 0; x < size.X; x++ {
			if row[x] == e.old[x] {
				continue
			}
			if start+x > done {
				e.run(keepRun, start+x-done)
			}
			length := e.paint(start+x, start+size.X, size.X)
			painted, done = painted+length, start+x+length
			x += length - 1
		}
	}
	return slices.Clone(e.out), painted
}

func (e *encoder) run(kind, length int) {
	e.out = binary.AppendUvarint(e.out, uint64(length<<kindBits|kind))
}

// paint writes the longest run that starts at a pixel and stops before end, and returns its length.
func (e *encoder) paint(at, end, width int) int {
	kind, length := colourRun, 1+e.matching(at+1, end, 1)
	for i, back := range echoes(width) {
		if n := e.matching(at, end, back); n >= length {
			kind, length = echoRun+i, n
		}
	}
	if e.run(kind, length); kind == colourRun {
		c := e.pixels[at]
		e.out = append(e.out, byte(c>>16), byte(c>>8), byte(c))
	}
	return length
}

// matching counts the pixels in a row, from at on, that equal the one so far back.
func (e *encoder) matching(at, end, back int) (n int) {
	for at >= back && at+n < end && e.pixels[at+n] == e.pixels[at+n-back] {
		n++
	}
	return n
}

// A raster is a picture's bytes: one a pixel if it has a palette, and otherwise RGBA.
type raster struct {
	pix           []byte
	stride, width int // in bytes
	palette       []uint32
}

func rasterOf(picture image.Image) (r raster) {
	switch p := picture.(type) {
	case nil:
	case *image.Paletted:
		r = raster{pix: p.Pix, stride: p.Stride, width: p.Rect.Dx()}
		for _, entry := range p.Palette {
			c := color.RGBAModel.Convert(entry).(color.RGBA)
			r.palette = append(r.palette, pack(c.R, c.G, c.B))
		}
	case *image.RGBA:
		r = raster{pix: p.Pix, stride: p.Stride, width: 4 * p.Rect.Dx()}
	default:
		rgba := image.NewRGBA(p.Bounds())
		draw.Draw(rgba, rgba.Rect, p, rgba.Rect.Min, draw.Src)
		r = rasterOf(rgba)
	}
	return r
}

func (r raster) row(y int) []byte { return r.pix[y*r.stride:][:r.width] }

func (r raster) read(y int, colours []uint32) {
	row := r.row(y)
	if r.palette != nil {
		for x, index := range row {
			colours[x] = r.palette[index]
		}
		return
	}
	for x := range colours {
		colours[x] = pack(row[4*x], row[4*x+1], row[4*x+2])
	}
}

func pack(r, g, b byte) uint32 { return uint32(r)<<16 | uint32(g)<<8 | uint32(b) }
