// Package quickdraw draws as the 1985 Macintosh did, pixel for pixel, on a
// gg.Context.
//
// A [Port] has a picture, a [Pen], a [TextStyle], two colours, a clip and an
// origin. Its five verbs (Frame, Paint, Erase, Invert, Fill) take any [Shape].
// A shape becomes spans, row by row and only for the rows that can be seen; gg
// fills them as integer rectangles, and sets the pixels that QuickDraw's pattern
// and transfer mode call for.
//
// # Beyond QuickDraw
//
// A port that is Smooth gives gg the true outline of a line or a curved shape,
// and gg shades its edge. Text in a [Font] is always drawn so. Less than full
// Opacity mixes whatever is drawn with what is there. A [Picture] is pixels off
// the screen, which the port can copy from and draw into.
//
// # Panes
//
// A window needs a pen, an origin and a clip of its own. A [Pane] keeps those
// while they are not in use, and Place confines drawing to a part of the picture.
//
// # Coordinates
//
// X grows rightwards and y downwards. Coordinates name the lines between
// pixels, so a rectangle includes its left and top but not its right and
// bottom. They are local: SetOrigin says which point is the picture's corner.
//
// Any int32 is a safe argument. The plane has 16 bits, and nothing exists
// outside it: a rectangle's side or an origin beyond -32768..32767 is pinned to
// that range, never wrapped. The pen, a polygon's points and an oval's sides may leave
// the plane by as much as 2^29, so that the part of them that is in it keeps its shape.
//
// # Frames
//
// The port decides when a picture is complete (see [FrameRule]) and hands it to
// Options.OnFrame. Every call that can end a frame returns that function's
// error. The only other errors are the limits of shapes, the misuse of a
// recording or an open picture, and a damaged font.
//
// A Port is for one goroutine. Shapes are immutable values.
package quickdraw

import (
	"fmt"
	"image"
)

// The size of the Macintosh screen, and the limit on either side of a picture.
const (
	DefaultWidth  = 512
	DefaultHeight = 342
	MaxSide       = 4096
)

// Options configures a port. The zero value is a Macintosh screen whose frames go nowhere.
type Options struct {
	Width, Height int // both 0 means the default
	Rule          FrameRule
	// OnFrame receives each frame, as Port.Image makes it, and may keep it.
	OnFrame func(image.Image) error
	// LendFrames spares the copy of each frame. OnFrame must then neither keep it nor change it.
	LendFrames bool
	// OnChange is told of each call that draws on the picture or erases it, after any frame that it ends.
	OnChange func()
	// Poll is called now and then during long work, which it may end with a panic. The port stays usable.
	Poll func()
}

// A Pen is how lines, Frame and Paint draw. It hangs below and to the right of its position.
type Pen struct {
	Width, Height int // pinned to 0..32767 when used
	Mode          Mode
	Pattern       Pattern
}

// NormalPen returns the pen of a new port: one black pixel, copied.
func NormalPen() Pen { return Pen{1, 1, PatCopy, BlackPattern} }

func (pen Pen) size() image.Point {
	return image.Pt(clamp(pen.Width, 0, planeMax), clamp(pen.Height, 0, planeMax))
}

// A Port is a picture and the state that drawing depends on.
// Its exported fields may be given any value at any time.
type Port struct {
	Style
	Seed uint32 // the state of Random
	// Layered says that windows share the picture. One may erase while another is complete, so erasing ends no frame.
	Layered bool

	sheet
	aside aside

	poll      func()
	film      film
	recording recording
	glyphs    glyphCache
	stencils  stencilCache
}

// A Style is what a port draws with.
type Style struct {
	Pen         Pen
	Text        TextStyle
	Fore, Back  Color   // what a pattern's ones and zeros become
	BackPattern Pattern // what Erase and Clear draw
	Smooth      bool
	Opacity     int // from 0 to Opaque, of all but Erase and SetPixel

	position image.Point
	hidden   int // HidePen calls less ShowPen calls
}

func normalStyle() Style {
	return Style{Pen: NormalPen(), Text: TextStyle{Mode: SrcOr}, Fore: Black, Back: White, BackPattern: WhitePattern, Opacity: Opaque}
}

// A sheet is what is drawn on: the port's own picture, or one that is open.
type sheet struct {
	size   image.Point
	canvas *canvas // nil until something is drawn
	aperture
}

// New returns a white port. Its picture takes no memory until something is drawn.
func New(o Options) (*Port, error) {
	size := image.Pt(o.Width, o.Height)
	if size == (image.Point{}) {
		size = image.Pt(DefaultWidth, DefaultHeight)
	}
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > MaxSide {
		return nil, fmt.Errorf("a picture cannot be %dx%d: each side must be 1 to %d pixels", size.X, size.Y, MaxSide)
	}
	p := &Port{Seed: 1, sheet: sheet{size: size}, poll: o.Poll, film: film{rule: o.Rule, receive: o.OnFrame, lends: o.LendFrames, onChange: o.OnChange}}
	if p.poll == nil {
		p.poll = func() {}
	}
	p.Reset()
	return p, nil
}

// Reset gives all that drawing depends on its first value, drops any recording and closes an open picture.
// The pixels stay.
func (p *Port) Reset() {
	_ = p.ClosePicture() // none may be open
	p.Style, p.recording, p.console, p.asked = normalStyle(), recording{}, console{}, nil
	p.SetOrigin(0, 0)
}

// Resize is Reset that also gives the port a new white picture, whose sides are from 1 to MaxSide.
func (p *Port) Resize(size image.Point) {
	p.Reset()
	p.sheet, p.film.changed, p.film.inked = sheet{size: size}, false, false
}

func (p *Port) opacity() int { return clamp(p.Opacity, 0, Opaque) }

// Size returns how many bytes the clip and the recordings take. All else that a port keeps has a small bound,
// or one that follows from the size of its picture.
func (p *Port) Size() int { return p.aperture.bytes() + p.aside.sheet.bytes() + p.recording.size() }

// view returns a rectangle outside which nothing can be drawn.
func (p *Port) view() Rect {
	if p.clipped {
		return p.whole().intersect(p.clip.box)
	}
	return p.whole().intersect(plane())
}

// HidePen turns all drawing off until a matching ShowPen. The pen still moves.
func (p *Port) HidePen() { p.hidden++ }

// ShowPen undoes one HidePen.
func (p *Port) ShowPen() { p.hidden-- }

// Position returns where the pen is.
func (p *Port) Position() (x, y int) { return p.position.X, p.position.Y }

// MoveTo moves the pen without drawing.
func (p *Port) MoveTo(x, y int) { p.position = pinPoint(x, y) }

// Pixel returns the colour at (x,y), whatever the clip. It is White outside the picture, and behind it.
func (p *Port) Pixel(x, y int) Color {
	at := image.Pt(x, y).Sub(p.origin)
	if p.canvas == nil || !at.In(p.canvas.pixels.Rect) {
		return White
	}
	return p.canvas.colorAt(at.X, at.Y)
}

// Random steps QuickDraw's generator and returns a number in -32767..32767.
func (p *Port) Random() int {
	p.Seed = uint32(uint64(p.Seed) * 16807 % (1<<31 - 1))
	if r := int(int16(p.Seed)); r != planeMin {
		return r
	}
	return 0
}

// RandomBelow steps the generator and returns a number in 0..n-1, or 0 if n is
// not positive. It draws on all 31 bits of the seed, so n may be large.
func (p *Port) RandomBelow(n int) int {
	p.Random()
	return int(p.Seed) % max(n, 1)
}
