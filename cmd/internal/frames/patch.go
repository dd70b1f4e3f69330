package frames

import (
	"bytes"
	"image"
	"slices"
)

const unchanged = 0 // the index that lets the last frame show through, in a patch that has one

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
	var pixels, reserved []rgb
	if before == nil {
		pixels = read(now, area)
	} else {
		was := rowReader(before)
		area = changedArea(before, after, was, now)
		pixels, reserved = read(now, area), []rgb{unchanged: same}
		for i, old := range read(was, area) {
			if pixels[i] == old {
				pixels[i] = same
			}
		}
	}
	if indices, palette, ok := exactly(pixels, reserved); ok {
		return &patch{area, indices, palette, before != nil, false}
	}
	// With no index to spare, the area is stored whole, if that keeps it exact.
	if indices, palette, ok := exactly(read(now, area), nil); ok {
		return &patch{area, indices, palette, false, false}
	}
	indices, palette := approximately(pixels, reserved)
	return &patch{area, indices, palette, before != nil, true}
}

// changedArea encloses the pixels that differ. It is never empty, since a GIF's frame cannot be.
func changedArea(before, after image.Image, was, now readRow) image.Rectangle {
	sameRow := sameRows(before, after)
	size := after.Bounds().Size()
	oldRow, newRow := make([]rgb, size.X), make([]rgb, size.X)
	var area image.Rectangle
	for y := range size.Y {
		if sameRow(y) {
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

// sameRows returns a quick test for a row that has not changed. It may miss some.
func sameRows(before, after image.Image) func(y int) bool {
	width := after.Bounds().Dx()
	switch a := before.(type) {
	case *image.Paletted:
		if b, ok := after.(*image.Paletted); ok && slices.Equal(a.Palette, b.Palette) {
			return func(y int) bool { return bytes.Equal(a.Pix[y*a.Stride:][:width], b.Pix[y*b.Stride:][:width]) }
		}
	case *image.RGBA:
		if b, ok := after.(*image.RGBA); ok {
			return func(y int) bool { return bytes.Equal(a.Pix[y*a.Stride:][:4*width], b.Pix[y*b.Stride:][:4*width]) }
		}
	}
	return func(int) bool { return false }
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

// applyTo draws the patch.
func (p *patch) applyTo(screen *image.RGBA) {
	for y := range p.area.Dy() {
		row := screen.Pix[screen.PixOffset(p.area.Min.X, p.area.Min.Y+y):]
		for x, i := range p.indices[y*p.area.Dx():][:p.area.Dx()] {
			if c := p.palette[i]; c != same {
				row[4*x], row[4*x+1], row[4*x+2] = byte(c>>16), byte(c>>8), byte(c)
			}
		}
	}
}
