package player

import (
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"math/bits"
	"slices"
)

// A frame's changes are a list of runs that cover its pixels in reading order. Each run is a varint, its length
// times eight plus its kind. The last run is left out if it keeps. page/film.js reads them.
const (
	keepRun   = iota // the pixels stay
	colourRun        // they take the red, green and blue that follow
	echoRun          // this and the kinds after it: each takes the colour of an earlier one, as echoes says

	kindBits = 3
	white    = 0xFFFFFFFF
)

// echoes lists how far back a run may look. QuickDraw's patterns repeat every eight pixels, both ways.
func echoes(width int) [4]int { return [...]int{2, 8, width, 8 * width} }

// An encoder turns each picture into its changes from the last.
type encoder struct {
	last  raster // a copy
	size  image.Point
	plain [2][]byte // room for two pictures as RGBA, in case their bytes cannot be compared as they are
	out   []byte
}

// encode returns the changes, and how many pixels they paint. Those of a key frame are from a white picture.
func (e *encoder) encode(picture image.Image, key bool) (changes []byte, painted int) {
	next := rasterOf(picture)
	e.size, e.out = picture.Bounds().Size(), e.out[:0]
	if !key && slices.Equal(next.palette, e.last.palette) {
		painted = e.catchUp(e.last.pix, &next)
		return slices.Clone(e.out), painted
	}
	plain := next.withoutPalette(&e.plain[0])
	if key {
		e.plain[1] = whitened(e.plain[1], len(plain.pix))
		painted = e.catchUp(e.plain[1], &plain)
	} else {
		painted = e.catchUp(e.last.withoutPalette(&e.plain[1]).pix, &plain)
	}
	next.pix = append(e.last.pix[:0], next.pix...)
	e.last = next
	return slices.Clone(e.out), painted
}

// catchUp makes old equal to the next picture, writes the runs that do the same, and returns how many pixels they paint.
func (e *encoder) catchUp(old []byte, next *raster) (painted int) {
	shift := next.shift
	for start, done := 0, 0; ; { // the pixels from start to done are painted, but not yet copied
		at := done + common(next.pix[done<<shift:], old[done<<shift:])>>shift
		ended := at == e.size.X*e.size.Y
		if at > done || ended {
			copy(old[start<<shift:], next.pix[start<<shift:done<<shift])
			if start = at; ended {
				return painted
			}
			e.run(keepRun, at-done)
		}
		length := e.paint(next, at, e.size.X)
		painted, done = painted+length, at+length
	}
}

func (e *encoder) run(kind, length int) {
	e.out = binary.AppendUvarint(e.out, uint64(length<<kindBits|kind))
}

// paint writes the longest run that starts at a pixel and stays in its row, and returns its length.
func (e *encoder) paint(r *raster, at, width int) int {
	c, end := r.colour(at), at-at%width+width
	kind, length := colourRun, 1
	if at+1 < end && r.colour(at+1) == c {
		length += r.matching(at+1, end, 1)
	}
	for i, back := range echoes(width) {
		// One look rules out most of those that would be shorter.
		if last := at + length - 1; at < back || r.colour(last) != r.colour(last-back) {
			continue
		}
		if n := r.matching(at, end, back); n >= length {
			kind, length = echoRun+i, n
		}
	}
	if e.run(kind, length); kind == colourRun {
		e.out = append(e.out, byte(c), byte(c>>8), byte(c>>16))
	}
	return length
}

// common returns how many bytes at the start of a are those of b. In WebAssembly, package bytes goes a byte at a time.
func common(a, b []byte) (n int) {
	const block = 64
	for ; n+8 <= len(a); n += 8 {
		for n%block == 8 && n+block+8 <= len(a) { // most runs end in their first word, and most of the rest are long
			x, y := (*[block]byte)(a[n:]), (*[block]byte)(b[n:])
			if (word(x[:])^word(y[:]))|(word(x[8:])^word(y[8:]))|(word(x[16:])^word(y[16:]))|(word(x[24:])^word(y[24:]))|
				(word(x[32:])^word(y[32:]))|(word(x[40:])^word(y[40:]))|(word(x[48:])^word(y[48:]))|(word(x[56:])^word(y[56:])) != 0 {
				break
			}
			n += block
		}
		if differing := word(a[n:]) ^ word(b[n:]); differing != 0 {
			return n + bits.TrailingZeros64(differing)/8
		}
	}
	for n < len(a) && a[n] == b[n] {
		n++
	}
	return n
}

func word(b []byte) uint64 { return binary.LittleEndian.Uint64(b) }

// A raster is a picture's bytes, row after row: one a pixel if it has a palette, and otherwise RGBA.
type raster struct {
	pix     []byte
	shift   uint8    // from pixels to bytes
	palette []uint32 // with the red in the lowest byte, as in pix
}

func rasterOf(picture image.Image) (r raster) {
	size := picture.Bounds().Size()
	if p, ok := picture.(*image.Paletted); ok && p.Stride == size.X {
		r.palette = make([]uint32, len(p.Palette))
		for i, entry := range p.Palette {
			c := color.RGBAModel.Convert(entry).(color.RGBA)
			r.palette[i] = binary.LittleEndian.Uint32([]byte{c.R, c.G, c.B, c.A})
		}
		r.pix = p.Pix[:size.X*size.Y]
		return r
	}
	p, ok := picture.(*image.RGBA)
	if !ok || p.Stride != 4*size.X {
		p = image.NewRGBA(picture.Bounds())
		draw.Draw(p, p.Rect, picture, p.Rect.Min, draw.Src)
	}
	return raster{pix: p.Pix[:4*size.X*size.Y], shift: 2}
}

func (r *raster) colour(at int) uint32 {
	if r.palette != nil {
		return r.palette[r.pix[at]]
	}
	return binary.LittleEndian.Uint32(r.pix[4*at:])
}

// matching counts the pixels in a row, from at on, that equal the one so far back.
func (r *raster) matching(at, end, back int) int {
	return common(r.pix[at<<r.shift:end<<r.shift], r.pix[(at-back)<<r.shift:]) >> r.shift
}

// withoutPalette returns the raster as RGBA, in some room that is used again.
func (r raster) withoutPalette(room *[]byte) raster {
	if r.palette == nil {
		return r
	}
	pix := slices.Grow((*room)[:0], 4*len(r.pix))[:4*len(r.pix)]
	for i, index := range r.pix {
		binary.LittleEndian.PutUint32(pix[4*i:], r.palette[index])
	}
	*room = pix
	return raster{pix: pix, shift: 2}
}

func whitened(room []byte, size int) []byte {
	room = binary.LittleEndian.AppendUint32(slices.Grow(room[:0], size), white)
	for len(room) < size {
		room = append(room, room[:min(len(room), size-len(room))]...)
	}
	return room[:size]
}
