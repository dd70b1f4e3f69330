package quickdraw

import (
	"encoding/binary"
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"
)

// The operators of a Type 2 charstring.
const (
	rlineto, rrcurveto, endchar, rmoveto = "\x05", "\x08", "\x0e", "\x15"
	hflex, flex, hflex1, flex1           = "\x0c\x22", "\x0c\x23", "\x0c\x24", "\x0c\x25"
)

func instruction(operator string, operands ...int16) string {
	var code []byte
	for _, n := range operands {
		code = binary.BigEndian.AppendUint16(append(code, 28), uint16(n))
	}
	return string(code) + operator
}

func cffIndex(items ...string) string {
	index := append(binary.BigEndian.AppendUint16(nil, uint16(len(items))), 4)
	offset := 1
	for _, item := range append(items, "") {
		index = binary.BigEndian.AppendUint32(index, uint32(offset))
		offset += len(item)
	}
	return string(index) + strings.Join(items, "")
}

// postScriptFont returns a file with Go Mono's measures, in which every glyph is the charstring. It starts at base.
func postScriptFont(charstring string, base int) []byte {
	tables := map[string]string{}
	for entry := range slices.Chunk(gomono.TTF[12:][:16*binary.BigEndian.Uint16(gomono.TTF[4:])], 16) {
		tables[string(entry[:4])] = string(gomono.TTF[binary.BigEndian.Uint32(entry[8:]):][:binary.BigEndian.Uint32(entry[12:])])
	}
	glyphs := tables["maxp"][4:6]
	front := func(charstringsAt int) string {
		const header, charstrings, noStringsOrSubroutines = "\x01\x00\x04\x04", "\x11", "\x00\x00\x00\x00"
		return header + cffIndex("Test") + cffIndex(instruction(charstrings, int16(charstringsAt))) + noStringsOrSubroutines
	}
	tables["CFF "] = front(len(front(0))) + cffIndex(slices.Repeat([]string{charstring}, int(binary.BigEndian.Uint16([]byte(glyphs))))...)
	tables["maxp"] = "\x00\x00\x50\x00" + glyphs
	delete(tables, "glyf")
	delete(tables, "loca")

	file, body := append([]byte("OTTO"), 0, byte(len(tables)), 0, 0, 0, 0, 0, 0), ""
	for _, tag := range slices.Sorted(maps.Keys(tables)) {
		file = binary.BigEndian.AppendUint64(append(file, tag...), uint64(base+12+16*len(tables)+len(body))) // no checksum, and the offset
		file = binary.BigEndian.AppendUint32(file, uint32(len(tables[tag])))
		body += tables[tag] + "\x00\x00\x00"[:-len(tables[tag])&3]
	}
	return append(file, body...)
}

func TestFlexIsTwoCurves(t *testing.T) {
	drawn := func(top string, inCollection bool) string {
		charstring := instruction(rmoveto, 0, 0) + instruction(rlineto, 0, 512) + top + instruction(rlineto, 0, -512) + endchar
		file := postScriptFont(charstring, 0)
		if inCollection {
			file = append([]byte("ttcf\x00\x01\x00\x00\x00\x00\x00\x01\x00\x00\x00\x10"), postScriptFont(charstring, 16)...)
		}
		font, err := ParseFont(file)
		check(t, err)
		return sketch(lettered(t, TextStyle{Font: font, Size: 16}, "a"))
	}
	want := drawn(instruction(rrcurveto, 256, 0, 256, 768, 256, 0, 256, 0, 256, -768, 256, 0), false)
	// Of 2,048 units to the em a pixel is 128, so the hill is 12 wide, on a wall of 4, with its top 10 above the baseline.
	if rows := strings.Fields(want); rows[15][2:16] != ".############." || rows[8][9] != '#' || rows[8][3] != '.' || strings.Contains(rows[5]+rows[16], "#") {
		t.Fatalf("the curves are\n%s", want)
	}
	for name, top := range map[string]string{
		"flex":   instruction(flex, 256, 0, 256, 768, 256, 0, 256, 0, 256, -768, 256, 0, 50),
		"flex1":  instruction(flex1, 256, 0, 256, 768, 256, 0, 256, 0, 256, -768, 256),
		"hflex":  instruction(hflex, 256, 256, 768, 256, 256, 256, 256),
		"hflex1": instruction(hflex1, 256, 0, 256, 768, 256, 256, 256, -768, 256),
	} {
		if got := drawn(top, name == "flex1"); got != want {
			t.Errorf("%s draws\n%s", name, got)
		}
	}
}

func TestPostScriptGlyphIsNeverSilentlyBlank(t *testing.T) {
	space := postScriptFont(endchar, 0)
	if _, err := ParseFont(space); err != nil {
		t.Errorf("a space gave %v", err)
	}
	for name, file := range map[string][]byte{
		"a letter made of two others": postScriptFont(instruction(endchar, 0, 0, 'e', 0xC2), 0),
		"too few operands":            postScriptFont(instruction(rmoveto, 0, 0)+instruction(flex, 1)+endchar, 0),
		"cut short":                   space[:1000],
	} {
		if _, err := ParseFont(file); !errors.Is(err, ErrBadFont) {
			t.Errorf("%s gave %v", name, err)
		}
	}
}
