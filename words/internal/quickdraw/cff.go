package quickdraw

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/go-text/typesetting/font/cff"
	"github.com/go-text/typesetting/font/opentype/tables"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// PostScript outlines are read by package cff, because sfnt lacks some of their operators. The rest of such a font is still
// sfnt's: cff's own package font would add its tables of Unicode and of languages to every executable and page.

// parseCFF returns the PostScript outlines of the first font in a file, or nil if it has none. They share data's bytes.
func parseCFF(data []byte) (*cff.CFF, error) {
	const headerSize, entrySize = 12, 16
	header := data
	if string(data[:4]) == "ttcf" {
		header = data[binary.BigEndian.Uint32(data[headerSize:]):]
	}
	if string(header[:4]) != "OTTO" {
		return nil, nil
	}
	for i := range int(binary.BigEndian.Uint16(header[4:])) {
		if entry := header[headerSize+i*entrySize:]; string(entry[:4]) == "CFF " {
			start, length := binary.BigEndian.Uint32(entry[8:]), binary.BigEndian.Uint32(entry[12:])
			return cff.Parse(data[start:][:length])
		}
	}
	return nil, errors.New("it has no outlines")
}

// cffSegments is [Font.segments] for PostScript outlines.
func (f *Font) cffSegments(glyph sfnt.GlyphIndex) (sfnt.Segments, error) {
	path, _, err := f.postScript.LoadGlyph(tables.GlyphID(glyph))
	if err != nil {
		return nil, err
	}
	if len(path) == 0 { // so is a letter that is put together from two others, which sfnt knows to refuse
		return f.outlines.LoadGlyph(&f.buffer, glyph, f.em, nil)
	}
	outline := make(sfnt.Segments, len(path))
	for i, s := range path {
		outline[i].Op = sfnt.SegmentOp(s.Op) // both count move, line, quadratic, cubic
		for j, point := range s.Args {
			outline[i].Args[j] = fixed.Point26_6{X: fixed.Int26_6(math.Round(float64(point.X))), Y: fixed.Int26_6(math.Round(float64(-point.Y)))}
		}
	}
	return outline, nil
}
