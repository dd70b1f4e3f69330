package frames

import (
	"bytes"
	"cmp"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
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

// glowingBalls is a frame of a smooth animation: shaded balls of many hues cross a flat ground.
func glowingBalls(step int) *image.RGBA {
	frame := image.NewRGBA(image.Rect(0, 0, 320, 180))
	draw.Draw(frame, frame.Rect, image.NewUniform(ground()), image.Point{}, draw.Src)
	for ball := range 8 {
		hue, centre := [3]int{255, ball * 36, 255 - ball*ball*5}, image.Pt(20+step*(ball+1), 12+ball*22)
		for i := range 21 * 21 {
			d := image.Pt(i%21-10, i/21-10)
			if light := 100 - d.X*d.X - d.Y*d.Y; light > 0 {
				mix := func(part int, below uint8) uint8 { return uint8((part*light + int(below)*(100-light)) / 100) }
				frame.SetRGBA(centre.X+d.X, centre.Y+d.Y, color.RGBA{mix(hue[0], ground().R), mix(hue[1], ground().G), mix(hue[2], ground().B), 255})
			}
		}
	}
	return frame
}

func ground() color.RGBA { return color.RGBA{17, 23, 43, 255} }

func TestSmoothFramesLookRightAndStaySmall(t *testing.T) {
	const count = 20
	var file, stills bytes.Buffer
	g := NewGIF(&file, small())
	for step := range count {
		check(g.Add(glowingBalls(step)))
		check(png.Encode(&stills, glowingBalls(step)))
	}
	plain := image.NewPaletted(glowingBalls(0).Rect, color.Palette{ground(), color.White})
	check(errors.Join(g.Add(plain), g.Close()))
	if file.Len() > 3*stills.Len()/2 {
		t.Errorf("the GIF has %d bytes, and its frames as PNGs %d", file.Len(), stills.Len())
	}
	screen, patches := image.NewRGBA(plain.Rect), must(gif.DecodeAll(&file)).Image
	for step, patch := range patches[:count] {
		draw.Draw(screen, patch.Rect, patch, patch.Rect.Min, draw.Over)
		want := glowingBalls(step)
		if d := distance(screen, want, 1); d == 0 || d > 8 {
			t.Errorf("frame %d is off by %d", step, d)
		}
		for i := range 320 * 180 {
			if x, y := i%320, i/320; want.RGBAAt(x, y) == ground() && screen.RGBAAt(x, y) != ground() {
				t.Fatalf("frame %d has a trail at %d,%d", step, x, y)
			}
		}
	}
	if last := patches[count]; last.Rect == plain.Rect {
		t.Error("a frame of few colours was stored whole")
	}
}

func TestEveryColourInOneFrame(t *testing.T) {
	frame := image.NewRGBA(image.Rect(0, 0, 512, 512))
	for i := range 512 * 512 {
		frame.SetRGBA(i%512, i/512, color.RGBA{uint8(i << 2), uint8(i >> 6 << 2), uint8(i >> 12 << 2), 255})
	}
	var file bytes.Buffer
	check(export(NewGIF(&file, small()), frame))
	if d := distance(must(gif.Decode(&file)), frame, 1); d > 56 {
		t.Errorf("it is off by %d", d)
	}
}

func TestFirstFrameDecidesTheSize(t *testing.T) {
	g := NewGIF(io.Discard, small())
	check(g.Add(glowingBalls(0)))
	if err := g.Add(speckled(2, 0)); err == nil || !strings.Contains(err.Error(), "from 320x180 to 21x16") {
		t.Errorf("another size gave %v", err)
	}
	o := small()
	o.Scale = 100
	if err := NewGIF(io.Discard, o).Add(glowingBalls(0)); err == nil || !strings.Contains(err.Error(), "too large for a 320x180") {
		t.Errorf("too large a scale gave %v", err)
	}
}
