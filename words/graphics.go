package words

import "image"

// A FrameRule says when a frame ends.
type FrameRule int

const (
	FrameAuto   FrameRule = iota // before the program erases, waits or ends
	FrameOnDraw                  // after every drawing call
	FrameManual                  // at next-frame
)

type graphics struct{}

func (s *Set) defineGraphics() {}

// Pause tells the port that the program is about to wait, which may end a frame.
func (s *Set) Pause() {}

// Finish tells the port that the program has ended, so that what it drew last is a frame.
func (s *Set) Finish() {}

// Picture returns a copy of the port as it is now. It does not throw.
func (s *Set) Picture() image.Image { return nil }
