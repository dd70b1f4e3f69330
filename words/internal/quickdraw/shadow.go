package quickdraw

import (
	"encoding/binary"
	"image"
	"image/color"
	"math/bits"
	"slices"
)

const paletteLimit = 256

// A shadow is the picture at one byte a pixel. It is brought up to date only
// where there was drawing, so a frame costs little more than a copy.
type shadow struct {
	indices []uint8 // nil until a frame is wanted
	colors  []Color
	pixels  [paletteLimit]uint64 // the same, as the four bytes of each in a picture
	indexOf map[Color]uint8
	uses    [paletteLimit]int // how many pixels have each index
	stale   image.Rectangle
	overrun bool // the last picture had too many colours
}

// refresh reports whether the picture fits a palette, and if so makes the shadow equal to it.
func (s *shadow) refresh(pixels *image.RGBA, poll func()) bool {
	if s.indices == nil || s.overrun || !s.update(pixels, s.stale, poll) {
		// Starting again drops the colours that are no longer in use.
		s.indices = append(s.indices[:0], make([]uint8, len(pixels.Pix)/4)...)
		s.colors, s.indexOf = nil, map[Color]uint8{}
		s.uses = [paletteLimit]int{len(s.indices)}
		s.index(colorOf(pixels.RGBAAt(0, 0)))
		s.stale = pixels.Rect // in case poll does not return
		s.overrun = !s.update(pixels, pixels.Rect, poll)
	}
	s.stale = image.Rectangle{}
	return !s.overrun
}

func (s *shadow) update(pixels *image.RGBA, area image.Rectangle, poll func()) (ok bool) {
	var i uint8
	for y := area.Min.Y; y < area.Max.Y; y++ {
		if area.Dx()*area.Dy() > manyPixels && y%64 == 0 {
			poll()
		}
		start := pixels.PixOffset(area.Min.X, y)
		source, row := pixels.Pix[start:], s.indices[start/4:][:area.Dx()]
		for x := s.same(row, source); x < len(row); x++ {
			old, rgb := row[x], source[4*x:][:3]
			c := Color(rgb[0])<<16 | Color(rgb[1])<<8 | Color(rgb[2])
			if c == s.colors[old] {
				x += s.same(row[x+1:], source[4*x+4:])
				continue
			}
			if c != s.colors[i] { // most pixels have the colour of the one before
				if i, ok = s.index(c); !ok {
					return false
				}
			}
			row[x] = i
			s.uses[old]--
			s.uses[i]++
		}
	}
	return true
}

// same skips the pixels whose indices are right already, eight at a time. They are most of an area, even if it was drawn over.
func (s *shadow) same(row, source []uint8) (n int) {
	for ; n+8 <= len(row); n += 8 {
		i, p, c := (*[8]uint8)(row[n:]), (*[32]uint8)(source[4*n:]), &s.pixels
		if (binary.LittleEndian.Uint64(p[:])^c[i[0]]^c[i[1]]<<32)|(binary.LittleEndian.Uint64(p[8:])^c[i[2]]^c[i[3]]<<32)|
			(binary.LittleEndian.Uint64(p[16:])^c[i[4]]^c[i[5]]<<32)|(binary.LittleEndian.Uint64(p[24:])^c[i[6]]^c[i[7]]<<32) != 0 {
			break
		}
	}
	return n
}

// index finds c in the palette, or adds it if there is room.
func (s *shadow) index(c Color) (i uint8, ok bool) {
	// Most pictures have few colours, and a short search beats the map.
	if i := slices.Index(s.colors[:min(len(s.colors), 8)], c); i >= 0 {
		return uint8(i), true
	}
	if i, ok = s.indexOf[c]; ok || len(s.colors) == paletteLimit {
		return i, ok
	}
	i = uint8(len(s.colors))
	s.colors, s.indexOf[c] = append(s.colors, c), i
	s.pixels[i] = uint64(bits.ReverseBytes32(uint32(c)<<8 | 0xFF))
	return i, true
}

// paletted returns a copy of the shadow with the palette that Port.Image promises.
func (s *shadow) paletted(bounds image.Rectangle) *image.Paletted {
	var used []Color
	for i, c := range s.colors {
		if s.uses[i] > 0 {
			used = append(used, c)
		}
	}
	if !slices.ContainsFunc(used, func(c Color) bool { return c != White && c != Black }) {
		used = []Color{White, Black}
	}
	img := &image.Paletted{Pix: slices.Clone(s.indices), Stride: bounds.Dx(), Rect: bounds}
	img.Palette = make(color.Palette, len(used))
	var renumbered [paletteLimit]uint8
	moved := false
	for to, c := range used {
		img.Palette[to] = c.rgba()
		if from, ok := s.indexOf[c]; ok {
			renumbered[from] = uint8(to)
			moved = moved || int(from) != to
		}
	}
	if moved {
		for i, from := range img.Pix {
			img.Pix[i] = renumbered[from]
		}
	}
	return img
}
