package frames

import (
	"bytes"
	"image"
	"image/color"
	"slices"
)

const (
	paletteLimit = 256
	unchanged    = 0 // the index that lets the last frame show through, in a patch that has one
)

// An rgb is 0xRRGGBB, or same.
type rgb uint32

// same marks a pixel that is as it was in the last frame.
const same rgb = 1 << 24

func rgbOf(c color.Color) rgb {
	r, g, b, _ := c.RGBA()
	return rgb(r>>8<<16 | g>>8<<8 | b>>8)
}

func (c rgb) appendTo(b []byte) []byte { return append(b, byte(c>>16), byte(c>>8), byte(c)) }

// A patch turns one frame into the next.
type patch struct {
	area        image.Rectangle
	indices     []byte
	palette     []rgb
	transparent bool
	merged      bool // it had too many colours to be exact
}

// difference returns the patch from before, which may be nil, to after.
func difference(before, after image.Image) *patch {
	now, area := rowReader(after), after.Bounds()
	if before == nil {
		return approximate(area, read(now, area), nil)
	}
	was := rowReader(before)
	area = changedArea(before, after, was, now)
	pixels := read(now, area)
	for i, old := range read(was, area) {
		if pixels[i] == old {
			pixels[i] = same
		}
	}
	if indices, palette, ok := index(pixels, []rgb{unchanged: same}, ^rgb(0)); ok {
		return &patch{area, indices, palette, true, false}
	}
	// With no index to spare, the area is stored whole, if that keeps it exact.
	if indices, palette, ok := index(read(now, area), nil, ^rgb(0)); ok {
		return &patch{area, indices, palette, false, false}
	}
	return approximate(area, pixels, []rgb{unchanged: same})
}

// changedArea encloses the pixels that differ. It is never empty, since a GIF's frame cannot be.
func changedArea(before, after image.Image, was, now readRow) image.Rectangle {
	a, _ := before.(*image.Paletted)
	b, _ := after.(*image.Paletted)
	samePalette := a != nil && b != nil && slices.Equal(a.Palette, b.Palette)
	size := after.Bounds().Size()
	oldRow, newRow := make([]rgb, size.X), make([]rgb, size.X)
	var area image.Rectangle
	for y := range size.Y {
		if samePalette && bytes.Equal(a.Pix[y*a.Stride:][:size.X], b.Pix[y*b.Stride:][:size.X]) {
			continue
		}
		was(oldRow, 0, y)
		now(newRow, 0, y)
		left, right := 0, size.X
		for left < right && oldRow[left] == newRow[left] {
			left++
		}
		for left < right && oldRow[right-1] == newRow[right-1] {
			right--
		}
		area = area.Union(image.Rect(left, y, right, y+1))
	}
	if area.Empty() {
		return image.Rect(0, 0, 1, 1)
	}
	return area
}

// A readRow fills row with the pixels from (x,y) rightwards.
type readRow func(row []rgb, x, y int)

func rowReader(img image.Image) readRow {
	if paletted, ok := img.(*image.Paletted); ok {
		colors := make([]rgb, len(paletted.Palette))
		for i, c := range paletted.Palette {
			colors[i] = rgbOf(c)
		}
		return func(row []rgb, x, y int) {
			for i, index := range paletted.Pix[paletted.PixOffset(x, y):][:len(row)] {
				row[i] = colors[index]
			}
		}
	}
	rgba := asRGBA(img)
	return func(row []rgb, x, y int) {
		pix := rgba.Pix[rgba.PixOffset(x, y):]
		for i := range row {
			row[i] = rgb(pix[4*i])<<16 | rgb(pix[4*i+1])<<8 | rgb(pix[4*i+2])
		}
	}
}

func read(from readRow, area image.Rectangle) []rgb {
	pixels := make([]rgb, area.Dx()*area.Dy())
	for y := range area.Dy() {
		from(pixels[y*area.Dx():][:area.Dx()], area.Min.X, area.Min.Y+y)
	}
	return pixels
}

// index numbers the colours of pixels after the reserved ones, looking only at the bits in mask.
// It fails if they do not fit a palette.
func index(pixels, reserved []rgb, mask rgb) (indices []byte, palette []rgb, ok bool) {
	palette = slices.Clone(reserved)
	numbers := map[rgb]byte{}
	for i, c := range palette {
		numbers[c] = byte(i)
	}
	indices = make([]byte, len(pixels))
	for i, c := range pixels {
		if i > 0 && c == pixels[i-1] {
			indices[i] = indices[i-1]
			continue
		}
		number, known := numbers[c&mask]
		if !known {
			if len(palette) == paletteLimit {
				return nil, nil, false
			}
			number = byte(len(palette))
			numbers[c&mask], palette = number, append(palette, c)
		}
		indices[i] = number
	}
	return indices, palette, true
}

// approximate ignores as few low bits as make the colours fit, first of blue,
// to which the eye is least sensitive. Colours that then coincide become their mean.
func approximate(area image.Rectangle, pixels, reserved []rgb) *patch {
	mask := ^rgb(0)
	indices, palette, ok := index(pixels, reserved, mask)
	merged := !ok
	for dropped := 0; !ok; dropped++ {
		mask &^= [...]rgb{0x000001, 0x010000, 0x000100}[dropped%3] << (dropped / 3)
		indices, palette, ok = index(pixels, reserved, mask)
	}
	var sums [paletteLimit]struct{ r, g, b, pixels int }
	for i, c := range pixels {
		s := &sums[indices[i]]
		s.r, s.g, s.b, s.pixels = s.r+int(c>>16&0xFF), s.g+int(c>>8&0xFF), s.b+int(c&0xFF), s.pixels+1
	}
	for i := len(reserved); i < len(palette); i++ {
		s := sums[i]
		palette[i] = rgb(s.r/s.pixels<<16 | s.g/s.pixels<<8 | s.b/s.pixels)
	}
	return &patch{area, indices, palette, len(reserved) > 0, merged}
}
