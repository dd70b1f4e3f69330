package frames

import (
	"image/color"
	"slices"
)

const (
	paletteLimit = 256
	mostShades   = 1 << 14 // that a palette is chosen from, which bounds the time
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

func (c rgb) parts() (r, g, b int) { return int(c >> 16 & 0xFF), int(c >> 8 & 0xFF), int(c & 0xFF) }

// distance is a square, in which green counts most and blue least, as they do to the eye.
func (c rgb) distance(other rgb) int {
	r, g, b := c.parts()
	r2, g2, b2 := other.parts()
	return 3*(r-r2)*(r-r2) + 4*(g-g2)*(g-g2) + 2*(b-b2)*(b-b2)
}

// index numbers the colours of pixels after the reserved ones, looking only at the bits in mask, and fills in indices.
// It fails if there are more than limit.
func index[N uint8 | uint16](indices []N, pixels, reserved []rgb, mask rgb, limit int) (palette []rgb, ok bool) {
	palette = slices.Clone(reserved)
	numbers := map[rgb]N{}
	for i, c := range palette {
		numbers[c] = N(i)
	}
	for i, c := range pixels {
		if i > 0 && c == pixels[i-1] {
			indices[i] = indices[i-1]
			continue
		}
		number, known := numbers[c&mask]
		if !known {
			if len(palette) == limit {
				return nil, false
			}
			number = N(len(palette))
			numbers[c&mask], palette = number, append(palette, c)
		}
		indices[i] = number
	}
	return palette, true
}

// exactly is index for a GIF's palette.
func exactly(indices []uint8, pixels, reserved []rgb) (palette []rgb, ok bool) {
	return index(indices, pixels, reserved, ^rgb(0), paletteLimit)
}

// A shade is a colour that pixels have, and the nearest that the palette has so far.
type shade struct {
	color    rgb
	pixels   int
	nearest  uint8
	distance int
}

// shadesOf counts the pixels of each colour. If there are too many, it ignores low bits, and takes the mean of
// those that then coincide.
func shadesOf(pixels, reserved []rgb) (indices []uint16, shades []shade) {
	var colors []rgb
	indices = make([]uint16, len(pixels))
	for mask, ok := ^rgb(0), false; !ok; mask &= mask<<1&0xFEFEFE | same {
		colors, ok = index(indices, pixels, reserved, mask, mostShades)
	}
	sums := make([]struct{ r, g, b, pixels int }, len(colors))
	for i, c := range pixels {
		if c != same {
			r, g, b := c.parts()
			s := &sums[indices[i]]
			s.r, s.g, s.b, s.pixels = s.r+r, s.g+g, s.b+b, s.pixels+1
		}
	}
	shades = make([]shade, len(colors))
	for i := len(reserved); i < len(shades); i++ {
		s := sums[i]
		mean := func(sum int) rgb { return rgb((sum + s.pixels/2) / s.pixels) }
		shades[i] = shade{color: mean(s.r)<<16 | mean(s.g)<<8 | mean(s.b), pixels: s.pixels, distance: 1 << 24}
	}
	return indices, shades
}

// approximately builds a palette by adding, each time, the colour whose pixels are the most wrong. So flat areas stay
// exact, and moving things leave no trail on them. There is no dithering, which would shimmer and not compress.
func approximately(indices []uint8, pixels, reserved []rgb) (palette []rgb) {
	numbers, shades := shadesOf(pixels, reserved)
	palette = slices.Clone(reserved)
	free := shades[len(reserved):]
	for worst := slices.MaxFunc(free, func(a, b shade) int { return a.pixels - b.pixels }); worst.distance > 0 && len(palette) < paletteLimit; {
		added := worst.color
		worst = shade{}
		for i := range free {
			s := &free[i]
			if d := s.color.distance(added); d < s.distance {
				s.nearest, s.distance = uint8(len(palette)), d
			}
			if s.pixels*s.distance > worst.pixels*worst.distance {
				worst = *s
			}
		}
		palette = append(palette, added)
	}
	for i, number := range numbers {
		indices[i] = shades[number].nearest
	}
	return palette
}
