package quickdraw

import (
	"errors"
	"image"
)

// An aperture says where local coordinates fall on a sheet, and which of its pixels can be drawn on.
type aperture struct {
	origin image.Point // the local coordinates of the sheet's corner
	asked  *Region     // the clip as it was set, or nil

	placed  bool
	frame   Rect // these two are in the sheet's own coordinates, and count only once it is placed
	visible Region

	clip    Region // what all of those leave, in local coordinates
	clipped bool
	console console
}

func (a *aperture) bytes() int {
	size := a.clip.Size() + a.visible.Size()
	if a.placed && a.asked != nil {
		size += a.asked.Size()
	}
	return size
}

// reclip follows any change. A clip that is too complex to confine leaves nothing to draw on.
func (a *aperture) reclip() (err error) {
	a.clip, a.clipped = Region{}, a.placed || a.asked != nil
	if a.placed {
		a.clip = a.visible.Offset(a.origin.X, a.origin.Y)
	}
	if a.asked != nil && a.placed {
		a.clip, err = a.clip.Intersect(*a.asked)
	} else if a.asked != nil {
		a.clip = *a.asked
	}
	return err
}

// A Pane is all that drawing depends on, apart from the pixels. It is what QuickDraw calls a GrafPort.
type Pane struct {
	style    Style
	aperture aperture
}

// NewPane returns one that is as a new port has it.
func NewPane() *Pane { return &Pane{style: normalStyle()} }

// Size returns about how many bytes the pane takes.
func (pane *Pane) Size() int { return 400 + pane.aperture.bytes() }

var errDiverted = errors.New("a picture, a polygon or a region is open: close it before drawing in a window")

// Switch puts the port's state away in one pane, and takes up that of another.
func (p *Port) Switch(from, to *Pane) error {
	if p.Diverted() {
		return errDiverted
	}
	*from = Pane{p.Style, p.aperture}
	p.Style, p.aperture = to.style, to.aperture
	return nil
}

// Diverted reports whether drawing goes into a picture or a recording.
func (p *Port) Diverted() bool {
	return p.aside.picture != nil || p.recording.polygonOpen || p.recording.regionOpen
}

// Place makes a rectangle of the picture the port's bounds, and confines drawing to a region whatever the clip.
// Both count from the picture's corner. The corner of the bounds keeps its local coordinates.
func (p *Port) Place(frame Rect, visible Region) error {
	if p.Diverted() {
		return errDiverted
	}
	corner := p.Bounds()
	p.placed, p.frame, p.visible = true, frame.near(), visible
	p.origin = image.Pt(corner.Left-p.frame.Left, corner.Top-p.frame.Top)
	return p.reclip()
}

// Bounds returns the whole picture, or the rectangle that Place gave, in local coordinates.
func (p *Port) Bounds() Rect {
	if p.placed {
		return p.frame.offset(p.origin.X, p.origin.Y)
	}
	return p.whole()
}

func (p *Port) whole() Rect { return Rect{0, 0, p.size.X, p.size.Y}.offset(p.origin.X, p.origin.Y) }

// Extent returns the width and height of the port's own picture.
func (p *Port) Extent() (width, height int) {
	if p.aside.picture != nil {
		return p.aside.sheet.size.X, p.aside.sheet.size.Y
	}
	return p.size.X, p.size.Y
}

// Local returns the local coordinates of a pixel that is counted from the picture's corner.
func (p *Port) Local(x, y int) (int, int) { return x + p.origin.X, y + p.origin.Y }

// SetOrigin gives the top-left corner of the bounds the coordinates (x,y). No pixel
// moves. The pen, the clip and the patterns keep their numbers, and so move.
func (p *Port) SetOrigin(x, y int) {
	p.origin = image.Pt(pin(x)-p.frame.Left, pin(y)-p.frame.Top)
	_ = p.reclip() // SetClip has reported a clip that is too complex
}

// SetClip confines drawing to s, in place of the old clip. With nil, all of the bounds can be drawn on.
func (p *Port) SetClip(s Shape) error {
	if s == nil {
		p.asked = nil
		return p.reclip()
	}
	clip, err := p.RegionOf(s)
	if err != nil {
		return err
	}
	p.asked = &clip
	return p.reclip()
}

// Clip returns the region that SetClip confined drawing to.
func (p *Port) Clip() Region {
	if p.asked == nil {
		return plane().region()
	}
	return *p.asked
}

// Drawable returns a rectangle outside which drawing leaves no mark.
func (p *Port) Drawable() Rect { return p.view() }

// scrollPane moves up what can be seen of the bounds, and erases wherever nothing comes to.
func (p *Port) scrollPane(rows int) {
	box := p.view()
	if box.Empty() {
		return
	}
	pixels, all := p.Grab(box), p.clip
	defer func() { p.clip = all }()
	p.put(box.solid(), p.eraser())
	p.clip, _ = all.Intersect(all.Offset(0, -rows)) // if that is too complex, all stays erased
	p.copyBits(pixels, pixels.Bounds(), box.offset(0, -rows))
}
