package main

import (
	"context"
	"image"
	"os"
	"time"

	"github.com/neonforth/neonforth/cmd/neonforth/internal/terminal"
	"github.com/neonforth/neonforth/cmd/neonforth/internal/window"
	"github.com/neonforth/neonforth/words"
)

const (
	browserPatience = 5 * time.Second
	keyPollInterval = 10 * time.Millisecond
)

// A screen is the window as a program meets it, whether or not one is open.
// It is the program's keyboard too, and adds the page's keys to those of standard input.
type screen struct {
	words.Keyboard
	window *window.Window // nil until it is opened
	ahead  []byte         // the key that peek has taken from standard input
}

func (s *screen) watched() bool { return s.window != nil && s.window.Watched() }

func (s *screen) Mouse() (at image.Point, down, watched bool) {
	if s.window == nil {
		return image.Point{}, false, false
	}
	mouse := s.window.Mouse()
	return mouse.At, mouse.Down, s.window.Watched()
}

// WaitClick takes a key typed in the terminal too.
func (s *screen) WaitClick(ctx context.Context) error {
	typed := func() bool { return terminal.Is(os.Stdin) && s.peek() }
	if s.watched() && !awaitPage(ctx, s.window.WaitClick, typed) && typed() {
		s.ahead = nil
	}
	return ctx.Err()
}

func (s *screen) Tone(hertz float64, length time.Duration) {
	if s.window != nil {
		s.window.Tone(hertz, length)
	}
}

// KeyReady does not count the end of standard input as a key while the page can send one.
func (s *screen) KeyReady() bool {
	if s.watched() {
		return s.window.KeyReady() || s.peek()
	}
	return s.ahead != nil || s.Keyboard.KeyReady()
}

func (s *screen) ReadKey(ctx context.Context) (key byte, err error) {
	pageKey := func(ctx context.Context) (err error) {
		key, err = s.window.Key(ctx)
		return err
	}
	switch {
	case s.watched() && awaitPage(ctx, pageKey, s.peek):
		return key, nil
	case s.ahead != nil:
		key, s.ahead = s.ahead[0], nil
		return key, nil
	}
	return s.Keyboard.ReadKey(ctx)
}

func (s *screen) ReadLine(ctx context.Context) (string, error) {
	start := string(s.ahead)
	if s.ahead = nil; start == "\n" || start == "\r" {
		return "", nil
	}
	line, err := s.Keyboard.ReadLine(ctx)
	return start + line, err
}

// ExpectSource passes on that standard input is about to be read as source text.
func (s *screen) ExpectSource() {
	if k, ok := s.Keyboard.(interface{ ExpectSource() }); ok {
		k.ExpectSource()
	}
}

// peek reports whether standard input has a key, and keeps it in ahead.
func (s *screen) peek() bool {
	if s.ahead == nil && s.Keyboard.KeyReady() {
		if key, err := s.Keyboard.ReadKey(context.Background()); err == nil {
			s.ahead = []byte{key}
		}
	}
	return s.ahead != nil
}

// idle forgets the input that a program has left unread.
func (s *screen) idle() {
	if s.ahead = nil; s.window != nil {
		s.window.Idle()
	}
}

// awaitPage waits for input from the page until there is other input, and reports whether the page gave any.
func awaitPage(ctx context.Context, wait func(context.Context) error, otherInput func() bool) bool {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	done := make(chan error)
	go func() { done <- wait(ctx) }()
	for {
		if otherInput() {
			cancel()
		}
		select {
		case err := <-done:
			return err == nil
		case <-time.After(keyPollInterval):
		}
	}
}
