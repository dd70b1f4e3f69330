package quickdraw

import (
	"encoding/binary"
	"image"
	"image/color"
	"math/bits"
	"slices"
)

const (
	paletteLimit = 256
	stripRows    = 8
)

// A shadow is the picture at one byte a pixel. It is brought up to date only where there was drawing.
type shadow struct {
	indices []uint8 // nil until a frame is wanted
	colors  []Color
	pixels  [paletteLimit]uint64 // the same, as the four bytes of each in a picture
	indexOf map[Color]uint8
	uses    [paletteLimit]int // how many pixels have each index
	stale   []image.Rectangle // in each strip of rows; one for all would take in what lies between two figures
	overrun bool              // the last picture had too many colours
}

// touch notes that the pixels of r, which lies in the picture, may change.
func (s *shadow) touch(r image.Rectangle) {
	for i := r.Min.Y / stripRows; i < len(s.stale) && i*stripRows < r.Max.Y; i++ {
		part := r
		part.Min.Y, part.Max.Y = max(r.Min.Y, i*stripRows), min(r.Max.Y, (i+1)*stripRows)
		s.stale[i] = s.stale[i].Union(part)
	}
}

// refresh reports whether the picture fits a palette, and if so makes the shadow equal to it.
func (s *shadow) refresh(pixels *image.RGBA, poll func()) bool {
	if s.indices == nil || s.overrun || !s.updateStale(pixels, poll) {
		// Starting again drops the colours that are no longer in use.
		s.indices = append(s.indices[:0], make([]uint8, len(pixels.Pix)/4)...)
		s.uses = [paletteLimit]int{len(s.indices)}
		s.setColors([]Color{colorOf(pixels.RGBAAt(0, 0))})
		s.stale = append(s.stale[:0], make([]image.Rectangle, (pixels.Rect.Dy()+stripRows-1)/stripRows)...)
		s.touch(pixels.Rect)
		s.overrun = !s.updateStale(pixels, poll)
	}
	return !s.overrun
}

func (s *shadow) updateStale(pixels *image.RGBA, poll func()) (ok bool) {
	unpolled := 0
	for i, area := range s.stale {
		if unpolled += area.Dx() * area.Dy(); unpolled > manyPixels {
			unpolled = 0
			poll()
		}
		if !s.update(pixels, area) {
			return false
		}
		s.stale[i] = image.Rectangle{}
	}
	return true
}

func (s *shadow) update(pixels *image.RGBA, area image.Rectangle) (ok bool) {
	var i uint8
	for y := area.Min.Y; y < area.Max.Y; y++ {
		start := pixels.PixOffset(area.Min.X, y)
		source, row := pixels.Pix[start:], s.indices[start/4:][:area.Dx()]
		for x := 0; x < len(row); {
			x += s.same(row[x:], source[4*x:])
			for end := min(x+8, len(row)); x < end; x++ {
				old, pixel := row[x], uint64(binary.LittleEndian.Uint32(source[4*x:]))
				if pixel == s.pixels[old] {
					continue
				}
				if pixel != s.pixels[i] { // most pixels have the colour of the one before
					if i, ok = s.index(Color(bits.ReverseBytes32(uint32(pixel)) >> 8)); !ok {
						return false
					}
				}
				row[x] = i
				s.uses[old]--
				s.uses[i]++
			}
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

func (s *shadow) setColors(colors []Color) {
	s.colors, s.indexOf = nil, map[Color]uint8{}
	for _, c := range colors {
		s.index(c)
	}
}

// paletted returns the shadow itself, with the palette that Port.Image promises.
func (s *shadow) paletted(bounds image.Rectangle) *image.Paletted {
	used := make([]Color, 0, paletteLimit)
	for i, c := range s.colors {
		if s.uses[i] > 0 {
			used = append(used, c)
		}
	}
	if !slices.ContainsFunc(used, func(c Color) bool { return c != White && c != Black }) {
		used = append(used[:0], White, Black)
	}
	if !slices.Equal(used, s.colors) {
		s.renumber(used)
	}
	palette := make(color.Palette, len(used))
	for i, c := range used {
		palette[i] = c.rgba()
	}
	return &image.Paletted{Pix: s.indices, Stride: bounds.Dx(), Rect: bounds, Palette: palette}
}

// renumber gives the shadow another palette, which has all the colours in use.
func (s *shadow) renumber(colors []Color) {
	var renumbered [paletteLimit]uint8
	var uses [paletteLimit]int
	moved := false
	for to, c := range colors {
		if from, ok := s.indexOf[c]; ok {
			renumbered[from], uses[to] = uint8(to), s.uses[from]
			moved = moved || int(from) != to
		}
	}
	if indices := s.indices; moved {
		for i, from := range indices {
			indices[i] = renumbered[from]
		}
	}
	s.uses = uses
	s.setColors(colors)
}
