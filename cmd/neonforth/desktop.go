package main

import (
	"context"
	"io"
	"time"

	"github.com/neonforth/neonforth/words"
)

// NextEvent has none unless there is a window. The terminal's keys are no events.
func (s *screen) NextEvent(ctx context.Context, timeout time.Duration) (words.Event, error) {
	if s.window == nil {
		return words.Event{}, io.EOF
	}
	return s.player.NextEvent(ctx, timeout)
}

func (s *screen) SetUnsaved(unsaved bool) {
	if s.window != nil {
		s.player.SetUnsaved(unsaved)
	}
}

func (s *screen) Copy(text string) {
	if s.window != nil {
		s.player.Copy(text)
	}
}

func (s *screen) Paste(ctx context.Context) (text string, ok bool) {
	if s.window == nil {
		return "", false
	}
	return s.player.Paste(ctx)
}

// serve keeps the program's windows live while the prompt waits.
func (s *session) serve(ctx, wanted context.Context) error {
	if s.screen.player != nil {
		defer s.screen.player.Attend()()
	}
	s.serving = true
	defer func() { s.serving = false }()
	return s.system.Serve(ctx, wanted)
}
