package quickdraw

import (
	"errors"
	"fmt"

	"github.com/go-text/typesetting/font/cff"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// ErrBadFont is wrapped by the error for a font that cannot be read.
var ErrBadFont = errors.New("the font is damaged")

// farthest is how many ems from its origin any part of a glyph is taken to reach.
const farthest = 4

// A Font is a typeface of outlines. Its measures are in ems.
type Font struct {
	outlines                 *sfnt.Font
	postScript               *cff.CFF // nil for TrueType outlines
	bold                     *Font    // nil unless it has a bold form of its own
	buffer                   sfnt.Buffer
	em                       fixed.Int26_6 // the size at which sfnt gives the font's own units
	ascent, descent, leading float64
	size                     int
}

// SansFont returns the proportional face that is built in.
func SansFont() *Font { return builtIn(goregular.TTF, gobold.TTF) }

// MonoFont returns the outline face of fixed width that is built in.
func MonoFont() *Font { return builtIn(gomono.TTF, gomonobold.TTF) }

func builtIn(regular, bold []byte) *Font {
	f, _ := ParseFont(regular) // these two are sound
	f.bold, _ = ParseFont(bold)
	return f
}

// ParseFont reads a TrueType or OpenType font, or the first of a collection. It keeps data.
func ParseFont(data []byte) (f *Font, err error) {
	defer blameFont(&err)
	collection, err := sfnt.ParseCollection(data)
	if err != nil {
		return nil, err
	}
	outlines, err := collection.Font(0)
	if err != nil {
		return nil, err
	}
	f = &Font{outlines: outlines, em: fixed.Int26_6(outlines.UnitsPerEm())}
	f.size = cap(data) + 16*outlines.NumGlyphs() + 1<<16
	if f.postScript, err = parseCFF(data); err != nil {
		return nil, err
	}
	if f.postScript != nil {
		f.size += 96 * outlines.NumGlyphs() // a slice for each glyph, and for a few subroutines
	}
	m, err := outlines.Metrics(&f.buffer, f.em, font.HintingNone)
	if err != nil {
		return nil, err
	}
	f.ascent, f.descent, f.leading = max(f.ems(m.Ascent), 0), max(f.ems(m.Descent), 0), max(f.ems(m.Height-m.Ascent-m.Descent), 0)
	_, err = f.segments(sfnt.GlyphIndex(outlines.NumGlyphs() - 1)) // which a file that was cut short lacks
	return f, err
}

// blameFont turns a failure to read a font into ErrBadFont. The readers index by numbers from the file, so a panic is one too.
func blameFont(err *error) {
	if cause := recover(); cause != nil {
		*err = ErrBadFont
	} else if *err != nil && !errors.Is(*err, ErrBadFont) {
		*err = fmt.Errorf("%w, or of a kind that cannot be drawn (%v)", ErrBadFont, *err)
	}
}

// Size returns about how many bytes the font takes.
func (f *Font) Size() int { return f.size }

func (f *Font) ems(units fixed.Int26_6) float64 {
	return max(-farthest, min(float64(units)/float64(f.em), farthest))
}

// measure returns a character's glyph, how much further than usual it stands from the one before, and its width.
// A glyph that cannot be measured has no width, and it is drawing it that fails.
func (f *Font) measure(before sfnt.GlyphIndex, char rune) (glyph sfnt.GlyphIndex, kern, advance float64) {
	defer blameFont(new(error))
	glyph, _ = f.outlines.GlyphIndex(&f.buffer, char)
	width, _ := f.outlines.GlyphAdvance(&f.buffer, glyph, f.em, font.HintingNone)
	if before != 0 {
		gap, _ := f.outlines.Kern(&f.buffer, before, glyph, f.em, font.HintingNone)
		kern = f.ems(gap)
	}
	return glyph, kern, f.ems(width)
}

// segments returns a glyph's outline, which is good until the next call.
func (f *Font) segments(glyph sfnt.GlyphIndex) (outline sfnt.Segments, err error) {
	defer blameFont(&err)
	if f.postScript != nil {
		return f.cffSegments(glyph)
	}
	return f.outlines.LoadGlyph(&f.buffer, glyph, f.em, nil)
}
