package words

import (
	"image"

	"github.com/neonforth/neonforth/vm/inside"
	"github.com/neonforth/neonforth/words/internal/graphics"
	"github.com/neonforth/neonforth/words/internal/quickdraw"
)

// A FrameRule says when a frame ends.
type FrameRule int

const (
	FrameAuto   = FrameRule(quickdraw.FrameAuto)   // before the program erases, waits or ends
	FrameOnDraw = FrameRule(quickdraw.FrameOnDraw) // after every drawing call
	FrameManual = FrameRule(quickdraw.FrameManual) // at next-frame
)

// DefaultSize returns that of the port, unless the options give one.
func DefaultSize() image.Point { return image.Pt(quickdraw.DefaultWidth, quickdraw.DefaultHeight) }

func defineGraphics(m *inside.Machine) {
	graphics.Install(m)
	defineSaving(m)
	defineGameWords(m)
	defineTextFiles(m)
	defineDesktop(m)
}

// PortOptions is for package graphics.
func (s *Set) PortOptions() graphics.Options {
	o := &s.options
	return graphics.Options{
		Size: o.Size, Rule: quickdraw.FrameRule(o.FrameRule), Frame: o.Frame, LendFrames: o.LendFrames,
		Screen: o.Screen, Forbidden: o.NoGraphics, AboutToWait: s.aboutToWait, PopFile: s.popDataFile,
	}
}

func (s *Set) port() *graphics.Set {
	if s.graphics == nil {
		s.graphics = inside.StateOf[*graphics.Set](s.m)
	}
	return s.graphics
}

// Pause tells the port that the program is about to wait, which may end a frame.
func (s *Set) Pause() { s.port().Pause() }

// Finish tells the port that the program has ended, so that what it drew last is a frame.
func (s *Set) Finish() { s.port().Finish() }

// Picture returns a copy of the port as it is now. It does not throw.
func (s *Set) Picture() image.Image { return s.port().Picture() }
