package frames

import (
	"bytes"
	"cmp"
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
	if got, want := readGIF(path).Delay, []int{3, 4, 3, 35, 65535, 5}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestBriefFramesKeepTheRunningTime(t *testing.T) {
	for _, c := range []struct {
		fps  int
		wait time.Duration
	}{{100, 0}, {60, 0}, {50, 0}, {25, 5 * time.Millisecond}, {25, 13 * time.Millisecond}} {
		path, o := filepath.Join(t.TempDir(), "out.gif"), small()
		o.FPS = c.fps
		const count = 120
		g := must(OpenGIF(path, o))
		for i := range count {
			check(g.Add(speckled(2, i)))
			g.Wait(c.wait)
		}
		check(g.Close())
		decoded, total := readGIF(path), time.Duration(0)
		screen := image.NewRGBA(image.Rectangle{Max: o.Size})
		for i, patch := range decoded.Image {
			draw.Draw(screen, patch.Rect, patch, patch.Rect.Min, draw.Over)
			total += time.Duration(decoded.Delay[i]) * tick
		}
		want := count * cmp.Or(c.wait, time.Second/time.Duration(c.fps))
		if (total-want).Abs() > shortestDelay || slices.Min(decoded.Delay) < 2 || len(decoded.Image)+g.LeftOut() != count ||
			(g.LeftOut() == 0) != (c.fps == 50) || distance(screen, speckled(2, count-1), 1) > 0 {
			t.Errorf("%+v: %d frames play for %v, want %v; %d are left out", c, len(decoded.Image), total, want, g.LeftOut())
		}
	}
}
