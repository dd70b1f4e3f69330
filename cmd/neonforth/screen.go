package main

import (
	"context"
	"image"
	"time"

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
	ahead  []byte         // a key that KeyReady has taken from standard input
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
	for s.watched() {
		if _, ok := s.inputKey(ctx); ok {
			return nil
		}
		if err := briefly(ctx, s.window.WaitClick); err == nil || ctx.Err() != nil {
			break
		}
	}
	return ctx.Err()
}

func (s *screen) Tone(hertz float64, length time.Duration) {
	if s.window != nil {
		s.window.Tone(hertz, length)
	}
}

func (s *screen) KeyReady() bool {
	if !s.watched() {
		return len(s.ahead) > 0 || s.Keyboard.KeyReady()
	}
	// The end of standard input is no key while the page can send one.
	if len(s.ahead) == 0 {
		if key, ok := s.inputKey(context.Background()); ok {
			s.ahead = []byte{key}
		}
	}
	return s.window.KeyReady() || len(s.ahead) > 0
}

func (s *screen) ReadKey(ctx context.Context) (key byte, err error) {
	for s.watched() || len(s.ahead) > 0 {
		if key, ok := s.inputKey(ctx); ok {
			return key, nil
		}
		err = briefly(ctx, func(ctx context.Context) (err error) {
			key, err = s.window.Key(ctx)
			return err
		})
		if err == nil || ctx.Err() != nil {
			return key, ctx.Err()
		}
	}
	return s.Keyboard.ReadKey(ctx)
}

// inputKey returns the key that standard input has ready, if it has one.
func (s *screen) inputKey(ctx context.Context) (key byte, ok bool) {
	if len(s.ahead) > 0 {
		key, s.ahead = s.ahead[0], nil
		return key, true
	}
	if !s.Keyboard.KeyReady() {
		return 0, false
	}
	key, err := s.Keyboard.ReadKey(ctx)
	return key, err == nil
}

// briefly waits for the page only until it is time to look at standard input again.
func briefly(ctx context.Context, wait func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, keyPollInterval)
	defer cancel()
	return wait(ctx)
}
