package words

import (
	"context"
	"time"

	"github.com/neonforth/neonforth/vm/inside"
)

// A word that waits lets the other tasks run, if there are any. Each method here must be the last thing that it does.

// pollTime is how often a task that waits for the user looks, while others need the machine.
const pollTime = 10 * time.Millisecond

// after calls done when some time has passed, and again each time as long as that reports false.
func (s *Set) after(d time.Duration, done func() bool) {
	s.m.Await(inside.Wait{For: d, Idle: s.idle, Done: done})
}

// idle lets time pass while every task waits.
func (s *Set) idle(d time.Duration, paced bool) {
	if s.endWantedFrame(); paced {
		s.waitForTick(d)
	} else {
		s.wait(d)
	}
}

// delay is what ms does.
func (s *Set) delay(d time.Duration) {
	if s.m.Alone() {
		s.wait(d)
	} else {
		s.after(d, func() bool { return true })
	}
}

// awaitFrame is what wait-frame does. The tasks that wait for one frame have all drawn by the time that it ends.
func (s *Set) awaitFrame(period time.Duration) {
	if s.frameWanted = true; s.m.Alone() {
		s.idle(period, true)
		return
	}
	ended := s.framesEnded
	s.m.Await(inside.Wait{For: period, Frame: true, Idle: s.idle, Done: func() bool {
		if s.framesEnded == ended { // a task that never waits has kept the machine busy
			s.endWantedFrame()
		}
		return true
	}})
}

func (s *Set) endWantedFrame() {
	if s.frameWanted {
		s.frameWanted, s.framesEnded = false, s.framesEnded+1
		s.m.Flush()
		s.port().NextFrame()
	}
}

// onInput calls read once that has a key to begin with, or would hold nobody up.
func (s *Set) onInput(read func()) {
	try := func() bool {
		ready := s.m.Alone() || s.keyReady()
		if ready {
			read()
		}
		return ready
	}
	if !try() {
		s.m.Flush()
		s.after(pollTime, try)
	}
}

// serveTasks lets them run until wanted is done.
func (s *Set) serveTasks(wanted context.Context) {
	over := func() bool { return wanted.Err() != nil || s.m.Alone() }
	if !over() {
		s.after(pollTime, over)
	}
}
