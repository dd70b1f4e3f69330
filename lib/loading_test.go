package lib_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/image/font/gofont/gomono"

	"github.com/neonforth/neonforth/lib"
)

// pngOf returns the file of a picture whose first pixel has the colour.
func pngOf(picture draw.Image, first color.Color) string {
	var file bytes.Buffer
	picture.Set(0, 0, first)
	png.Encode(&file, picture)
	return file.String()
}

func greyPNG(level uint8) string {
	return pngOf(image.NewGray(image.Rect(0, 0, 2, 1)), color.Gray{level})
}

// claiming returns a PNG whose header gives another size.
func claiming(file string, width, height uint32) string {
	b := []byte(file)
	binary.BigEndian.PutUint64(b[16:], uint64(width)<<32|uint64(height))
	binary.BigEndian.PutUint32(b[29:], crc32.ChecksumIEEE(b[12:29]))
	return string(b)
}

func TestEveryKindOfPNG(t *testing.T) {
	r, half := image.Rect(0, 0, 2, 1), color.NRGBA{0, 0, 0xFF, 0x80}
	for want, file := range map[string]string{
		"404040 0":      greyPNG(0x40),
		"414141 0":      pngOf(image.NewGray16(r), color.Gray16{0x4141}),
		"7F0080 FF0000": pngOf(image.NewNRGBA(r), half),
		"7F0000 FF0000": pngOf(image.NewNRGBA64(r), color.NRGBA64{A: 0x8080}),
		"FF00 FF0000":   pngOf(image.NewPaletted(r, color.Palette{color.Transparent, color.RGBA{0, 0xFF, 0, 0xFF}}), color.RGBA{0, 0xFF, 0, 0xFF}),
		"424242 0":      greyPNG(0x42) + "what follows the end",
	} {
		s := newStudio(t, lib.Options{Folder: folderWith(t, map[string]string{"a.png": file})})
		s.prints(`$FF0000 back-color cls  s" a.png" load-png 0 0 draw-pic  hex 0 0 pixel@ .  1 0 pixel@ .`, want)
	}
}

func TestFilesThatCannotBeLoaded(t *testing.T) {
	good, font := greyPNG(0), string(gomono.TTF)
	for _, c := range []struct{ word, file, want string }{
		{"load-png", "", "the file is empty"},
		{"load-png", "\xFF\xD8\xFF\xE0", "it is a JPEG file, not a PNG file"},
		{"load-png", font, "it is not a PNG file"},
		{"load-png", strings.ReplaceAll(good, "\r\n", "\n"), "it is damaged, perhaps by being copied as text"},
		{"load-png", good[:len(good)-5], "it is damaged: the file is cut short"},
		{"load-png", good[:44] + "?" + good[45:], "it is damaged: a checksum is wrong"},
		{"load-png", claiming(good, 9, 9), "it is damaged: not enough pixel data"},
		{"load-png", claiming(good, 40000, 1), "it is 40000 x 1, and a side can be at most 32767"},
		{"load-png", claiming(good, 2000, 2000), "it is 2000 x 2000, and reading that takes 31 MiB"},
		{"load-font", good, "it is a PNG file, not a TrueType or OpenType file"},
		{"load-font", font[:len(font)/2], "the font is damaged"},
		{"load-font", font + strings.Repeat(" ", 4<<20), fmt.Sprintf("it has %d bytes, which the memory limit", len(font)+4<<20)},
	} {
		s := newStudio(t, lib.Options{Memory: 4 << 20, Folder: folderWith(t, map[string]string{"art": c.file})})
		s.fails(`s" art" `+c.word, `"art": `+c.want)
	}
	s := newStudio(t, lib.Options{Folder: folderWith(t, map[string]string{"art/a": ""})})
	s.fails(`s" absent.png" load-png`, `cannot load the picture "absent.png": `)
	s.fails(`s" art" load-font`, `cannot load the font "art": it is a folder`)
}

func TestWhereFilesAreLookedFor(t *testing.T) {
	s := newStudio(t, lib.Options{
		Carried: fstest.MapFS{"game/carried.png": {Data: []byte(greyPNG(3))}, "game/a.ttf": {Data: gomono.TTF}},
		Folder: folderWith(t, map[string]string{
			"game/main.nf": `include ../kit/kit.nf  s" beside.png" show  s" both.png" show  s" carried.png" show
				: later s" beside.png" show ;  s" a.ttf" load-font constant face`,
			"kit/kit.nf":      ": show load-png 0 0 draw-pic  0 0 pixel@ 255 and . ;",
			"game/beside.png": greyPNG(1), "both.png": greyPNG(2), "game/both.png": greyPNG(9),
		}),
	})
	s.prints("include game/main.nf  later", "1 2 3 1")
	s.prints(`face tfont  100 tsize  s" i" string-width .  face dispose-font  0 tsize  s" i" string-width .`, "60 7")
	s.fails("face tfont", "got a font that was disposed of")
}
