package quickdraw

import (
	"errors"
	"image"
)

// A FrameRule says when a picture is complete. Under every rule NextFrame ends a frame.
type FrameRule int

const (
	// FrameAuto ends a frame just before the program erases what it has drawn
	// (Clear, Erase, or Fill with white), so several erasures in a row end one
	// frame. Wait and End do so too, if anything was drawn or erased since the
	// last frame. From a call of NextFrame until End, only those two do.
	FrameAuto FrameRule = iota
	// FrameOnDraw ends a frame after every drawing call.
	FrameOnDraw
	// FrameManual leaves it to NextFrame alone.
	FrameManual
)

// A stroke is what a drawing call means to the frame rule.
type stroke int

const (
	inking stroke = iota
	erasing
)

// film is the state of the frame rule.
type film struct {
	rule     FrameRule
	receive  func(image.Image) error
	lends    bool
	onChange func()
	directed bool // the program has called NextFrame
	changed  bool // drawn on or erased since the last frame
	inked    bool // drawn on since the last frame
}

func (f *film) automatic() bool { return f.rule == FrameAuto && !f.directed }

// change runs the marks of one drawing call, unless the pen is hidden, and ends the frames due around it.
func (p *Port) change(kind stroke, mark func()) error {
	if p.hidden > 0 {
		return nil
	}
	if p.aside.picture != nil {
		mark()
		return nil
	}
	if err := p.endFrameIf(kind == erasing && !p.Layered && p.film.inked && p.film.automatic()); err != nil {
		return err
	}
	if p.film.onChange != nil {
		p.film.onChange()
	}
	p.film.changed = true
	p.film.inked = p.film.inked || kind == inking
	mark()
	return p.endFrameIf(p.film.rule == FrameOnDraw)
}

// attempt is change for marks that can fail.
func (p *Port) attempt(kind stroke, mark func() error) (err error) {
	frameErr := p.change(kind, func() { err = mark() })
	return errors.Join(err, frameErr)
}

// NextFrame ends a frame, even if nothing has changed.
func (p *Port) NextFrame() error {
	p.film.directed = true
	return p.endFrameIf(true)
}

// Changed reports whether anything has been drawn or erased since the last frame.
func (p *Port) Changed() bool { return p.film.changed }

// Wait tells the port that the program is about to sleep or to wait for input.
func (p *Port) Wait() error { return p.endFrameIf(p.film.changed && p.film.automatic()) }

// End tells the port that the program has ended, well or badly. The port can still be used, under the rule that it began with.
func (p *Port) End() error {
	p.film.directed = false
	return p.endFrameIf(p.film.changed && p.film.rule != FrameManual)
}

func (p *Port) endFrameIf(due bool) error {
	if !due {
		return nil
	}
	if p.film.receive == nil {
		p.film.changed, p.film.inked = false, false
		return nil
	}
	frame := p.image(p.film.lends, p.poll) // first, so that it is still due after an interrupt
	p.film.changed, p.film.inked = false, false
	return p.film.receive(frame)
}

// Image returns a copy of the picture. With up to 256 colours it is an
// *image.Paletted that lists only those in use, except that black and white
// always come as the pair white (0), black (1). Otherwise it is an *image.RGBA.
func (p *Port) Image() image.Image { return p.image(false, func() {}) }

func (p *Port) image(lent bool, poll func()) image.Image {
	s := &p.sheet
	if p.aside.picture != nil {
		s = &p.aside.sheet
	}
	c := s.painted(poll)
	c.poll = p.poll
	return c.snapshot(lent, poll)
}
