package quickdraw

import (
	"errors"
	"image"
	"image/color"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
)

// MaxPictureSide limits either side of a Picture, all of which so lies in the plane.
const MaxPictureSide = planeMax

// A Picture is pixels off the screen, each with its own transparency. Its top-left corner is (0,0).
type Picture struct {
	pixels *image.RGBA
	opaque bool // so it can be copied and need not be blended
}

// NewPicture returns a transparent picture.
func NewPicture(size image.Point) *Picture {
	return &Picture{pixels: image.NewRGBA(image.Rectangle{Max: size})}
}

// PictureOf makes a picture of an image whose corner is (0,0), and may keep the image. It calls poll now and then.
func PictureOf(source image.Image, poll func()) *Picture {
	pixels, ok := source.(*image.RGBA)
	if !ok {
		pixels = image.NewRGBA(source.Bounds())
		inStrips(pixels.Rect, 64, poll, func(r image.Rectangle) { draw.Draw(pixels, r, source, r.Min, draw.Src) })
	}
	return &Picture{pixels, pixels.Opaque()}
}

// Bounds returns the whole picture.
func (pic *Picture) Bounds() Rect { return Rect{0, 0, pic.pixels.Rect.Dx(), pic.pixels.Rect.Dy()} }

// Size returns about how many bytes the picture takes.
func (pic *Picture) Size() int { return len(pic.pixels.Pix) }

func inStrips(r image.Rectangle, rows int, poll func(), visit func(image.Rectangle)) {
	for top := r.Min.Y; top < r.Max.Y; top += rows {
		poll()
		visit(image.Rect(r.Min.X, top, r.Max.X, min(top+rows, r.Max.Y)))
	}
}

// Grab copies the pixels of r, which is not empty, whatever the clip. What lies outside the port is transparent.
func (p *Port) Grab(r Rect) *Picture {
	area := r.in(p.origin)
	pixels, source := image.NewRGBA(area.Sub(area.Min)), p.surface().pixels
	draw.Draw(pixels, pixels.Rect, source, area.Min, draw.Src)
	return PictureOf(pixels, p.poll)
}

// An aside is what the port has put away while it draws into a picture.
type aside struct {
	picture *Picture // nil while it does not
	sheet   sheet
}

// OpenPicture sends all drawing into a picture, with no clip and the origin at its corner. Frames go on
// showing the port's own.
func (p *Port) OpenPicture(pic *Picture) error {
	if p.aside.picture != nil {
		return errors.New("a picture is already open")
	}
	p.aside = aside{pic, p.sheet}
	p.sheet = sheet{size: pic.pixels.Rect.Size(), canvas: canvasOn(pic.pixels, p.poll)}
	return nil
}

// ClosePicture sends drawing to the port again, with the clip and the origin that it had.
func (p *Port) ClosePicture() error {
	pic := p.aside.picture
	if pic == nil {
		return errors.New("no picture is open")
	}
	pic.opaque = pic.opaque || pic.pixels.Opaque()
	p.sheet, p.aside = p.aside.sheet, aside{}
	return nil
}

// IsOpen reports whether drawing goes into pic.
func (p *Port) IsOpen(pic *Picture) bool { return p.aside.picture == pic }

// CopyBits draws a part of a picture that is not open, stretched to fit a rectangle. A smooth port blends
// neighbouring pixels as it stretches, and any other repeats them or leaves them out.
func (p *Port) CopyBits(pic *Picture, from, to Rect) error {
	return p.change(inking, func() { p.copyBits(pic, from, to) })
}

func (p *Port) copyBits(pic *Picture, from, to Rect) {
	from, to = from.near(), to.near()
	box := to.intersect(p.view())
	if box.Empty() || from.Empty() {
		return
	}
	c := p.surface()
	c.touch(box.in(p.origin))
	copyPart, rows := p.copier(pic, from.in(image.Point{}), to.in(p.origin))
	p.eachClipped(box, func(r Rect) {
		inStrips(r.in(p.origin), rows, p.poll, func(r image.Rectangle) { copyPart(c.pixels.SubImage(r).(*image.RGBA)) })
	})
}

// copier returns what draws a picture on any window of the port, and how many rows it can do between two polls.
func (p *Port) copier(pic *Picture, from, to image.Rectangle) (copyPart func(window *image.RGBA), rows int) {
	var options draw.Options
	op := draw.Over
	if opacity := p.opacity(); opacity < Opaque {
		options.SrcMask = image.NewUniform(color.Alpha{alpha(opacity)})
	} else if pic.opaque {
		op = draw.Src
	}
	if from.Size() == to.Size() {
		return func(window *image.RGBA) {
			draw.DrawMask(window, to, pic.pixels, from.Min, options.SrcMask, image.Point{}, op)
		}, 256
	}
	var method draw.Transformer = draw.NearestNeighbor
	sx, sy := float64(to.Dx())/float64(from.Dx()), float64(to.Dy())/float64(from.Dy())
	// The kernel's tables grow as a picture shrinks, so one that shrinks to less than a pixel does without.
	if p.Smooth && min(sx, sy)*MaxPictureSide >= 1 {
		method = draw.BiLinear
	}
	place := f64.Aff3{sx, 0, float64(to.Min.X) - sx*float64(from.Min.X), 0, sy, float64(to.Min.Y) - sy*float64(from.Min.Y)}
	return func(window *image.RGBA) {
		method.Transform(window, place, pic.pixels, from.Intersect(pic.pixels.Rect), op, &options)
	}, clamp(int(32*sy), 1, 32)
}

// eachClipped visits the rectangles that the clip leaves of a part of the view.
func (p *Port) eachClipped(box Rect, visit func(Rect)) {
	if p.clipIsView() {
		visit(box)
		return
	}
	for _, b := range p.clip.bands {
		for _, s := range b.spans {
			if r := (Rect{s.left, b.top, s.right, b.bottom}).intersect(box); !r.Empty() {
				visit(r)
			}
		}
	}
}
