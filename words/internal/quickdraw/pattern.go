package quickdraw

import "image/color"

// A Pattern is a tile of 8 x 8 bits, anchored at local (0,0). The most significant
// byte is the top row, and a row's most significant bit is its leftmost pixel.
type Pattern uint64

// The system patterns that have names.
const (
	WhitePattern     Pattern = 0
	LightGrayPattern Pattern = 0x8822882288228822
	GrayPattern      Pattern = 0xAA55AA55AA55AA55
	BlackPattern     Pattern = 0xFFFFFFFFFFFFFFFF
)

// SystemPatterns returns the system's list, in which 0 is black, 3 gray and 19 white.
func SystemPatterns() [38]Pattern {
	return [...]Pattern{
		BlackPattern, 0xDDFF77FFDDFF77FF, 0xDD77DD77DD77DD77, GrayPattern,
		0x55FF55FF55FF55FF, 0xAAAAAAAAAAAAAAAA, 0xEEDDBB77EEDDBB77, 0x8888888888888888,
		0xB130031BD8C00C8D, 0x8010022001084004, 0xFF888888FF888888, 0xFF808080FF080808,
		0x8000000000000000, 0x8040200002040800, 0x8244394482010101, 0xF87422478F172271,
		0x55A04040550A0404, 0x2050888888880502, 0xBF00BFBFB0B0B0B0, WhitePattern,
		0x8000080080000800, 0x8800220088002200, LightGrayPattern, 0xAA00AA00AA00AA00,
		0xFF00FF00FF00FF00, 0x1122448811224488, 0xFF000000FF000000, 0x0102040810204080,
		0xAA00800088008000, 0xFF80808080808080, 0x081C22C180010204, 0x881422418800AA00,
		0x40A00000040A0000, 0x038448300C020101, 0x8080413E080814E3, 0x102054AAFF020408,
		0x77898F8F7798F8F8, 0x0008142A552A1408,
	}
}

func (p Pattern) row(y int) uint8 { return uint8(p >> (56 - y&7*8)) }

// A Mode says what the bits of a pattern or a glyph do to the picture. Copy puts
// the foreground at the ones and the background at the zeros. At the ones only,
// Or puts the foreground, Bic puts the background and Xor inverts. The Not
// modes flip the bits first.
type Mode int

// The Src modes are for text and the Pat modes for the pen, which draws nothing
// in any other. Text takes only the three low bits of its mode.
const (
	SrcCopy Mode = iota
	SrcOr
	SrcXor
	SrcBic
	NotSrcCopy
	NotSrcOr
	NotSrcXor
	NotSrcBic
	PatCopy
	PatOr
	PatXor
	PatBic
	NotPatCopy
	NotPatOr
	NotPatXor
	NotPatBic
)

// The bit fields of a mode.
const (
	operation Mode = 3
	inverted  Mode = 4
)

// A Color is 0xRRGGBB. Higher bits are ignored.
type Color uint32

// The colours of a new port.
const (
	Black Color = 0x000000
	White Color = 0xFFFFFF
)

func (c Color) rgba() color.RGBA { return color.RGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 0xFF} }

func colorOf(c color.RGBA) Color { return Color(c.R)<<16 | Color(c.G)<<8 | Color(c.B) }

// An ink is everything that decides the colour of a pixel once a shape has covered it.
type ink struct {
	pattern    Pattern
	operation  Mode // SrcCopy to SrcBic
	fore, back Color
	thinning   int // how far it is from Opaque
}

func (k ink) invisible() bool { return k.pattern == WhitePattern && k.operation != SrcCopy }
