package main

import (
	"context"
	"fmt"
	"image"
	"os"
	"time"

	"github.com/neonforth/neonforth/cmd/neonforth/internal/terminal"
	"github.com/neonforth/neonforth/cmd/neonforth/internal/window"
	"github.com/neonforth/neonforth/vm"
)

// frame hands a frame to the exports and the window.
func (s *session) frame(frame image.Image) error {
	if err := s.exports.add(frame); err != nil || s.screen.window == nil {
		return err
	}
	return s.screen.window.Show(s.system.Machine().Context(), frame)
}

// wait is what ms does. In an export that nobody watches, no time needs to pass.
func (s *session) wait(ctx context.Context, d time.Duration) error {
	if s.exports.gif != nil {
		s.exports.gif.Wait(d)
	}
	switch {
	case s.screen.window != nil:
		return s.screen.window.Wait(ctx, d)
	case !s.exports.wanted() || s.config.prompts():
		select {
		case <-time.After(d):
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

// adviseOnPictures speaks up if an export got no picture, or an example's pictures went nowhere.
func (s *session) adviseOnPictures() {
	c := s.config
	ranExample := len(c.steps) > 0 && c.steps[len(c.steps)-1].kind == exampleStep
	switch {
	case c.frames != "" && s.exports.count == 0:
		s.terminal.Notice("warning: no frame was made, so " + c.frames + " now holds none")
	case s.exports.gif != nil && s.exports.gif.LeftOut() > 0:
		s.terminal.Notice(fmt.Sprintf("note: a GIF plays at most 50 frames a second, so %s keeps its time by leaving out %d of %d frames",
			c.gif, s.exports.gif.LeftOut(), s.exports.count))
	case ranExample && terminal.Is(os.Stderr) && !s.exports.wanted() && !s.mayWatch() && !blank(s.system.Picture()):
		s.terminal.Notice("To see what this example draws, add --window, --png FILE or --gif FILE.")
	}
}

// mayWatch reports whether there is a window, or a user who can ask for one.
func (s *session) mayWatch() bool { return s.config.window || s.config.prompts() }

func (s *session) windowWord(m *vm.Machine) {
	const unsupported = -21
	if !s.mayWatch() {
		m.Throw(unsupported, "window is for the prompt: to watch a program, run it with --window")
	}
	m.Flush()
	err := s.openWindow()
	if err == nil {
		err = s.screen.window.Show(m.Context(), s.system.Picture())
	}
	if err != nil {
		m.Fail(unsupported, err)
	}
}

// openWindow prints the window's address, and starts a browser unless one is showing it.
func (s *session) openWindow() (err error) {
	shown := s.screen.watched()
	if s.screen.window == nil {
		s.screen.window, err = window.Open(window.Options{Title: s.config.title(), Size: s.config.picture.Size, Patience: browserPatience})
		if err != nil {
			return err
		}
	}
	s.terminal.Notice("The window is at " + s.screen.window.URL())
	if !shown {
		s.screen.window.Browse()
	}
	return nil
}
