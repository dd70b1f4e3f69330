package frames

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/neonforth/neonforth/cmd/internal/target"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func small() Options {
	return Options{Size: image.Pt(21, 16), Scale: 1, FPS: 10, Guard: new(target.Guard)}
}

// speckled returns a small frame with the given number of colours, which shift moves along.
func speckled(colors, shift int) image.Image {
	bounds := image.Rectangle{Max: small().Size}
	shade := func(i int) color.RGBA { return color.RGBA{uint8(i), uint8(i / 2), uint8(255 - i/3), 255} }
	rgba, paletted := image.NewRGBA(bounds), image.NewPaletted(bounds, nil)
	for i := range colors {
		paletted.Palette = append(paletted.Palette, shade(i))
	}
	for i := range paletted.Pix {
		paletted.Pix[i] = uint8((i + shift) % colors)
		rgba.SetRGBA(i%bounds.Dx(), i/bounds.Dx(), shade((i+shift)%colors))
	}
	if colors > paletteLimit {
		return rgba
	}
	return paletted
}

// distance returns the greatest difference in any channel between got and want enlarged.
func distance(got, want image.Image, scale int) int {
	if got.Bounds().Max != want.Bounds().Max.Mul(scale) {
		return 255
	}
	a, b, worst := asRGBA(got), asRGBA(want), 0
	for i, value := range a.Pix {
		d := int(value) - int(b.Pix[b.PixOffset(i%a.Stride/4/scale, i/a.Stride/scale)+i%4])
		worst = max(worst, d, -d)
	}
	return worst
}

func readPNG(path string) image.Image {
	return must(png.Decode(bytes.NewReader(must(os.ReadFile(path)))))
}

func names(folder string) (list []string) {
	for _, entry := range must(os.ReadDir(folder)) {
		list = append(list, entry.Name())
	}
	return list
}

func export(w Writer, frames ...image.Image) error {
	for _, frame := range frames {
		if err := w.Add(frame); err != nil {
			return errors.Join(err, w.Close())
		}
	}
	return w.Close()
}

type opener func(path string, o Options) (Writer, error)

func openPNG(path string, o Options) (Writer, error)    { return OpenPNG(path, o) }
func openGIF(path string, o Options) (Writer, error)    { return OpenGIF(path, o) }
func openFolder(path string, o Options) (Writer, error) { return OpenFolder(path, o) }

func TestFolderHoldsEveryFrame(t *testing.T) {
	frames := []image.Image{speckled(2, 0), speckled(2, 1), speckled(1, 0), speckled(5, 0), speckled(300, 0)}
	for scale := 1; scale <= 3; scale++ {
		dir, o := filepath.Join(t.TempDir(), "new", "out"), small()
		o.Scale = scale
		check(export(must(OpenFolder(dir, o)), frames...))
		for i, frame := range frames {
			if distance(readPNG(filepath.Join(dir, frameName(i))), frame, scale) != 0 {
				t.Errorf("frame %d differs at scale %d", i, scale)
			}
		}
		const depthOffset = 24
		if depth := must(os.ReadFile(filepath.Join(dir, "frame-000000.png")))[depthOffset]; depth != 1 {
			t.Errorf("two colours took %d bits", depth)
		}
	}
}

func TestOneBitEncoderAtEveryWidth(t *testing.T) {
	var e encoder
	for width := 1; width <= 21; width++ {
		frame := speckled(2, 0).(*image.Paletted).SubImage(image.Rect(0, 0, width, 5)).(*image.Paletted)
		frame.SetColorIndex(width/3, 2, 1)
		var file bytes.Buffer
		check(e.writeSigned(&file, frame))
		if distance(must(png.Decode(&file)), frame, 1) != 0 {
			t.Errorf("width %d differs", width)
		}
	}
}

func TestSecondExportReplacesOnlyFrames(t *testing.T) {
	dir, frame := t.TempDir(), speckled(2, 0)
	others := []string{"frame--00001.png", "frame-0000001.png", "frame-000002.png.bak", "frame-1.png", "notes"}
	for _, name := range others {
		check(os.WriteFile(filepath.Join(dir, name), nil, 0o666))
	}
	check(export(must(OpenFolder(dir, small())), frame, frame, frame))
	must(OpenFolder(dir, small())).Discard()
	if got := names(dir); len(got) != len(others)+3 {
		t.Errorf("a discarded export left %v", got)
	}
	check(export(must(OpenFolder(dir, small())), frame))
	if got, want := names(dir), slices.Sorted(slices.Values(append(others, "frame-000000.png"))); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestOnlyOurFramesAreRemoved(t *testing.T) {
	for _, colors := range []int{2, 5, 256, 300} {
		dir, frame := t.TempDir(), speckled(colors, 0)
		unsigned := must(new(encoder).encode(frame))
		var theirs bytes.Buffer
		check(png.Encode(&theirs, frame))
		retouched := slices.Concat(unsigned[:len(unsigned)-12], appendChunk(nil, "tEXt", []byte("Author\x00me")), unsigned[len(unsigned)-12:])
		files := [][]byte{unsigned, unsigned, theirs.Bytes(), retouched, nil, []byte("text"), unsigned}
		for i, content := range files {
			check(os.WriteFile(filepath.Join(dir, frameName(i)), content, 0o666))
		}
		folder := must(OpenFolder(dir, small()))
		check(export(folder, frame))
		if got, want := names(dir), []string{frameName(0), frameName(2), frameName(3), frameName(4), frameName(5)}; !slices.Equal(got, want) || len(folder.Strangers()) != 4 {
			t.Errorf("%d colours: %v are left, of which %v are strangers", colors, got, folder.Strangers())
		}
		err := export(must(OpenFolder(dir, small())), frame, frame, frame)
		if err == nil || !strings.Contains(err.Error(), frameName(2)) || !bytes.Equal(must(os.ReadFile(filepath.Join(dir, frameName(2)))), theirs.Bytes()) {
			t.Errorf("%d colours: another program's frame gave %v", colors, err)
		}
	}
}

func TestFolderReportsAFailedFrame(t *testing.T) {
	dir, frame := t.TempDir(), speckled(2, 0)
	check(os.Mkdir(filepath.Join(dir, frameName(1)), 0o777))
	err := export(must(OpenFolder(dir, small())), frame, frame)
	if err == nil || !strings.Contains(err.Error(), frameName(1)) || len(names(dir)) != 2 {
		t.Errorf("got %v, leaving %v", err, names(dir))
	}
}

func TestMaxFrames(t *testing.T) {
	dir, o, frame := t.TempDir(), small(), speckled(2, 0)
	o.MaxFrames = 2
	for name, open := range map[string]opener{"out": openFolder, "out.gif": openGIF} {
		err := export(must(open(filepath.Join(dir, name), o)), frame, frame, frame)
		if err == nil || !strings.Contains(err.Error(), "--max-frames") {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if len(names(filepath.Join(dir, "out"))) != 2 || len(readGIF(filepath.Join(dir, "out.gif")).Image) != 2 {
		t.Error("the frames within the limit were not kept")
	}
}

func TestBadOptionsAndTargetsAreRefusedAtOnce(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "file")
	check(os.WriteFile(file, nil, 0o666))
	for _, open := range []opener{openPNG, openGIF, openFolder} {
		for _, scale := range []int{0, 800, 1 << 62} {
			o := small()
			o.Scale = scale
			if _, err := open(filepath.Join(dir, "out"), o); err == nil || !strings.Contains(err.Error(), "--scale") {
				t.Errorf("scale %d: got %v", scale, err)
			}
		}
		for _, path := range []string{filepath.Join(file, "out"), ""} {
			if _, err := open(path, small()); err == nil || !strings.Contains(err.Error(), path) {
				t.Errorf("%q: got %v", path, err)
			}
		}
	}
	for _, path := range []string{dir, filepath.Join(dir, "missing", "out.png")} {
		if _, err := OpenPNG(path, small()); err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("%q: got %v", path, err)
		}
	}
}

func TestUnfinishedFileLeavesTheOldOne(t *testing.T) {
	for old, open := range map[string]opener{pngSignature: openPNG, "GIF87a": openGIF} {
		dir := t.TempDir()
		path := filepath.Join(dir, "out")
		check(os.WriteFile(path, []byte(old), 0o666))
		w := must(open(path, small()))
		check(w.Add(speckled(2, 0)))
		w.Discard()
		if err := must(open(path, small())).Close(); !errors.Is(err, ErrNoFrames) {
			t.Errorf("got %v", err)
		}
		if string(must(os.ReadFile(path))) != old || len(names(dir)) != 1 {
			t.Errorf("left %v", names(dir))
		}
	}
}

func TestProgressShowsOnlyWhenSlow(t *testing.T) {
	var terminal strings.Builder
	p := progress{terminal: &terminal, target: "out"}
	p.step()
	p.finish()
	p.due = time.Time{}
	p.step()
	p.finish()
	if got := terminal.String(); got != "out: 2 frames\rout: 2 frames\n" {
		t.Errorf("got %q", got)
	}
}
