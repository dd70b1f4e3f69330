package frames

import (
	"bytes"
	"image"
	"image/draw"
	"image/gif"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func readGIF(path string) *gif.GIF {
	return must(gif.DecodeAll(bytes.NewReader(must(os.ReadFile(path)))))
}

func TestGIFDecodesToItsFrames(t *testing.T) {
	touched := speckled(256, 1).(*image.Paletted)
	touched.SetColorIndex(7, 3, 0)
	nearlyAll := speckled(256, 2).(*image.Paletted)
	nearlyAll.Pix[0] = touched.Pix[0]
	frames := []image.Image{
		speckled(256, 0), speckled(2, 0), speckled(2, 0), speckled(2, 1), speckled(1, 0), speckled(256, 1),
		touched, nearlyAll, speckled(330, 9), speckled(330, 10), speckled(5, 0),
	}
	for scale := 1; scale <= 3; scale += 2 {
		path, o := filepath.Join(t.TempDir(), "out.gif"), small()
		o.Scale = scale
		check(export(must(OpenGIF(path, o)), frames...))
		decoded := readGIF(path)
		if len(decoded.Image) != len(frames) || decoded.Image[6].Rect != image.Rect(7*scale, 3*scale, 8*scale, 4*scale) {
			t.Fatalf("%d frames; one changed pixel took %v", len(decoded.Image), decoded.Image[6].Rect)
		}
		screen := image.NewRGBA(image.Rect(0, 0, decoded.Config.Width, decoded.Config.Height))
		for i, patch := range decoded.Image {
			draw.Draw(screen, patch.Rect, patch, patch.Rect.Min, draw.Over)
			tolerance := 0
			if _, exact := frames[i].(*image.Paletted); !exact {
				tolerance = 3
			}
			if d := distance(screen, frames[i], scale); d > tolerance {
				t.Errorf("frame %d at scale %d is off by %d", i, scale, d)
			}
		}
	}
}

func TestGIFDelays(t *testing.T) {
	path, o := filepath.Join(t.TempDir(), "out.gif"), small()
	o.FPS = 30
	g := must(OpenGIF(path, o))
	g.Wait(time.Minute)
	const ms = time.Millisecond
	for _, waits := range [][]time.Duration{nil, nil, nil, {100 * ms, 250 * ms}, {ms}, {time.Hour, 1<<63 - 1}, {50 * ms}} {
		check(g.Add(speckled(2, 0)))
		for _, d := range waits {
			g.Wait(d)
		}
	}
	check(g.Close())
	if got, want := readGIF(path).Delay, []int{3, 4, 3, 35, 2, 65535, 5}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
