package frames

import (
	"bytes"
	"encoding/binary"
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

// A patcher makes one patch after another in the same memory.
type patcher struct {
	pixels  []rgb
	indices []byte
}

// difference returns the patch from before, which may be nil, to after.
func (m *patcher) difference(before, after image.Image) *patch {
	p := &patch{area: after.Bounds(), transparent: before != nil}
	now := rowReader(after)
	var was readRow
	var reserved []rgb
	if p.transparent {
		was, reserved = rowReader(before), []rgb{unchanged: same}
		p.area = changedArea(before, after, was, now)
	}
	m.read(p.area, now, was)
	m.indices = slices.Grow(m.indices[:0], len(m.pixels))[:len(m.pixels)]
	p.indices = m.indices

	var fits bool
	p.palette, fits = exactly(p.indices, m.pixels, reserved)
	switch _, fewColors := after.(*image.Paletted); {
	case fits:
	case fewColors: // with no index to spare, the area is stored whole
		m.read(p.area, now, nil)
		p.palette, _ = exactly(p.indices, m.pixels, nil)
		p.transparent = false
	default:
		p.palette, p.merged = approximately(p.indices, m.pixels, reserved), true
	}
	return p
}

// read takes the pixels of an area, and marks those that are the same as they were, unless was is nil.
func (m *patcher) read(area image.Rectangle, now, was readRow) {
	width := area.Dx()
	m.pixels = slices.Grow(m.pixels[:0], width*area.Dy())[:width*area.Dy()]
	old := make([]rgb, width)
	for y := range area.Dy() {
		row := m.pixels[y*width:][:width]
		if now(row, area.Min.X, area.Min.Y+y); was == nil {
			continue
		}
		was(old, area.Min.X, area.Min.Y+y)
		for x, c := range old {
			if row[x] == c {
				row[x] = same
			}
		}
	}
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
			row[i] = rgb(binary.BigEndian.Uint32(pix[4*i:]) >> 8)
		}
	}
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
