package main

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/neonforth/neonforth/cmd/internal/player"
	"github.com/neonforth/neonforth/cmd/neonforth/internal/terminal"
	"github.com/neonforth/neonforth/cmd/neonforth/internal/window"
	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
	"github.com/neonforth/neonforth/words/draft"
)

const (
	browserPatience = 5 * time.Second  // for the first page, when nobody is there to open it by hand
	linger          = 30 * time.Second // for a page that has left
)

// setWindowAddress refuses a file that exists, which may be a program that was meant to follow the flag.
func (c *config) setWindowAddress(file string) error {
	if _, err := os.Lstat(file); err == nil {
		return errors.New("name a file that does not exist yet")
	}
	return path(&c.windowAddress)(file)
}

// attended reports whether a person sees the command, and can stop it.
func attended() bool { return terminal.Is(os.Stdin) || terminal.Is(os.Stderr) }

// mayWatch reports whether there is a window, or a user who can ask for one.
func (s *session) mayWatch() bool { return s.config.window || s.config.prompts() }

// record starts the player, unless it has started.
func (s *session) record() {
	if c := s.config; s.screen.player == nil {
		s.screen.player = player.New(player.Options{
			Title: c.title(), Size: c.picture.Size, Linger: linger, Reruns: c.watch, Notice: s.terminal.Notice,
		})
	}
}

// followCalls has the machine record its calls, if there is a player to show them.
func (s *session) followCalls() {
	if s.screen.player != nil {
		player.Follow(inside.Of(s.system.Machine()))
	}
}

func (s *session) windowWord(m *vm.Machine) {
	const unsupported = -21
	if !s.mayWatch() {
		m.Throw(unsupported, "show-window is for the prompt: to watch a program, run it with --window")
	}
	inside.Of(m).Flush()
	recording := s.screen.player != nil
	if err := s.openWindow(); err != nil {
		m.Fail(unsupported, err)
	}
	if recording {
		return
	}
	s.followCalls()
	if picture := s.system.Picture(); !blank(picture) {
		s.screen.player.Still(picture)
	}
}

// openWindow prints the window's address, and starts a browser unless one is showing it.
func (s *session) openWindow() (err error) {
	if s.record(); s.screen.window == nil {
		if s.screen.window, err = window.Open(s.screen.player); err != nil {
			return err
		}
	}
	shown := s.screen.player.Shown() // before the notice, which a page may follow at once
	if s.terminal.Notice("The window is at " + s.screen.window.URL()); shown {
		return nil
	}
	patience := browserPatience
	if attended() {
		patience = player.Forever
	}
	s.screen.player.Expect(patience)
	if file := s.config.windowAddress; file != "" {
		return draft.WriteFile(file, []byte(s.screen.window.URL()+"\n"), 0o600)
	}
	s.screen.window.Browse()
	return nil
}

// leaving reports whether the user has asked for the session's end.
func (s *session) leaving() bool { return s.prompted || s.interrupts.raised() }

// lastWords returns the context for what follows a run. Neither a pause nor a missing page holds up a user who is leaving.
func (s *session) lastWords() (context.Context, context.CancelFunc) {
	ctx := s.interrupts.next()
	if s.leaving() && s.screen.window != nil {
		return context.WithTimeout(ctx, grace/2)
	}
	return ctx, func() {}
}

// closeWindow keeps the window for as long as it is watched, unless the user is leaving.
func (s *session) closeWindow() {
	p := s.screen.player
	if s.screen.window == nil {
		return
	}
	defer s.screen.window.Close()
	ctx, cancel := s.lastWords()
	defer cancel()
	if s.leaving() || s.config.watch {
		p.Deliver(ctx)
		return
	}
	if !attended() {
		p.AwaitPage(ctx)
	}
	if ctx.Err() == nil && p.Watched() {
		s.terminal.Close()
		s.terminal.Notice("The program has ended. The window stays until half a minute after its page is closed, and Ctrl-C leaves now.")
		p.Stay(ctx)
	}
}
