// Package frames writes pictures to files: a [Folder] of numbered PNGs, one
// [PNG], or an animated [GIF].
//
// Opening a writer proves that its target can be written and changes nothing
// that is there. Add then takes each frame, which the writer may keep, so the
// caller must not change it afterwards. Close finishes the work and reports any
// failure to write, even one that Add has reported before. Discard gives up
// instead, and does nothing after Close, so it can be deferred.
//
// Every file appears whole or not at all, and package target says what it may replace.
//
// Frames are opaque and have their top-left corner at (0,0). A writer is for one goroutine.
package frames

import (
	"errors"
	"fmt"
	"image"
	"image/draw"
	"io"

	"github.com/neonforth/neonforth/cmd/internal/target"
)

// A Writer is a *Folder, a *PNG or a *GIF.
type Writer interface {
	Add(frame image.Image) error
	Close() error
	Discard()
}

// The limits on a frame after enlargement.
const (
	MaxSide   = 1 << 14
	MaxPixels = 1 << 26
)

// Options configures a writer.
type Options struct {
	Size      image.Point   // that frames are expected to have, before enlargement; the first one decides
	Scale     int           // whole-pixel enlargement, at least 1
	MaxFrames int           // for a Folder or GIF; 0 means no limit
	FPS       int           // for a GIF, at least 1
	Progress  io.Writer     // if not nil, a terminal on which a long export counts its frames
	Guard     *target.Guard // for all but NewGIF
}

// ErrNoFrames is wrapped by the error from closing a PNG or GIF that was given no frame.
// The target is left as it was.
var ErrNoFrames = errors.New("nothing was drawn")

var errClosed = errors.New("the frame writer is closed")

// Check says what is wrong with the options, in terms of the flags that set them.
func (o Options) Check() error {
	if o.Scale < 1 {
		return fmt.Errorf("--scale must be at least 1, not %d", o.Scale)
	}
	if o.MaxFrames < 0 {
		return fmt.Errorf("--max-frames cannot be negative, as %d is", o.MaxFrames)
	}
	if min(o.Size.X, o.Size.Y) < 1 {
		return fmt.Errorf("a frame cannot be %dx%d", o.Size.X, o.Size.Y)
	}
	if size := o.Size.Mul(o.Scale); o.Scale > MaxSide/max(o.Size.X, o.Size.Y) || size.X*size.Y > MaxPixels {
		return fmt.Errorf("--scale %d is too large for a %dx%d picture: the limit is %d pixels a side and %d in all",
			o.Scale, o.Size.X, o.Size.Y, MaxSide, MaxPixels)
	}
	return nil
}

// admit says why a frame cannot follow the given number of others, if it cannot.
func (o *Options) admit(frame image.Image, before int) error {
	if size := frame.Bounds().Size(); size != o.Size {
		if before > 0 {
			return fmt.Errorf("the port went from %dx%d to %dx%d, and all the frames of an export have one size: use set-port-size before drawing",
				o.Size.X, o.Size.Y, size.X, size.Y)
		}
		resized := *o
		resized.Size = size
		if err := resized.Check(); err != nil {
			return err
		}
		*o = resized
	}
	if o.MaxFrames > 0 && before >= o.MaxFrames {
		return fmt.Errorf("too many frames: the limit is %d (raise it with --max-frames)", o.MaxFrames)
	}
	return nil
}

// enlarge makes every pixel a square. A paletted image stays paletted.
func enlarge(img image.Image, scale int) image.Image {
	if scale == 1 {
		return img
	}
	size := img.Bounds().Size()
	bounds := image.Rectangle{Max: size.Mul(scale)}
	if small, ok := img.(*image.Paletted); ok {
		large := image.NewPaletted(bounds, small.Palette)
		magnify(large.Pix, small.Pix, small.Stride, size, 1, scale)
		return large
	}
	small, large := asRGBA(img), image.NewRGBA(bounds)
	magnify(large.Pix, small.Pix, small.Stride, size, 4, scale)
	return large
}

// magnify fills large, which has no padding, from pixels that are depth bytes each.
func magnify(large, small []byte, stride int, size image.Point, depth, scale int) {
	out := large[:0]
	for y := range size.Y {
		start, row := len(out), small[y*stride:]
		for x := range size.X {
			for range scale {
				if depth == 1 {
					out = append(out, row[x]) // much faster than copying a slice of one
				} else {
					out = append(out, row[x*depth:][:depth]...)
				}
			}
		}
		wide := out[start:]
		for range scale - 1 {
			out = append(out, wide...)
		}
	}
}

func asRGBA(img image.Image) *image.RGBA {
	if rgba, ok := img.(*image.RGBA); ok {
		return rgba
	}
	rgba := image.NewRGBA(img.Bounds())
	draw.Draw(rgba, rgba.Rect, img, rgba.Rect.Min, draw.Src)
	return rgba
}
