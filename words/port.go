package words

import (
	"image"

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

func (s *Set) defineGraphics() {
	o := s.options
	s.graphics = graphics.Install(s.m, graphics.Options{
		Size: o.Size, Rule: quickdraw.FrameRule(o.FrameRule), Frame: o.Frame, Screen: o.Screen, AboutToWait: s.aboutToWait,
		PopFile: s.popDataFile,
	})
	s.defineSaving()
	s.defineGameWords()
	s.defineTextFiles()
	s.defineDesktop()
}

// Pause tells the port that the program is about to wait, which may end a frame.
func (s *Set) Pause() { s.graphics.Pause() }

// Finish tells the port that the program has ended, so that what it drew last is a frame.
func (s *Set) Finish() { s.graphics.Finish() }

// Picture returns a copy of the port as it is now. It does not throw.
func (s *Set) Picture() image.Image { return s.graphics.Picture() }
