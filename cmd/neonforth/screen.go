package main

import (
	"context"
	"fmt"
	"image"
	"os"
	"time"

	"golang.org/x/term"

	"github.com/neonforth/neonforth/cmd/internal/player"
	"github.com/neonforth/neonforth/cmd/neonforth/internal/terminal"
	"github.com/neonforth/neonforth/cmd/neonforth/internal/window"
	"github.com/neonforth/neonforth/words"
)

const keyPollInterval = 10 * time.Millisecond

// A screen is the player as a program meets it, whether or not there is one.
// It is the program's keyboard too, and adds the page's keys and lines to those of standard input.
type screen struct {
	input    words.Keyboard
	terminal *terminal.Terminal
	tick     func(context.Context, time.Duration) error
	ticked   time.Time      // when the last tick was due
	player   *player.Player // nil unless the run is recorded, for the window or for --html
	window   *window.Window // nil until it is opened
	ahead    []byte         // the key that peek has taken from standard input
	ended    bool           // peek has met the end of standard input
}

// Write shows the program's output in the page.
func (s *screen) Write(text []byte) (int, error) {
	if s.player == nil {
		return len(text), nil
	}
	return s.player.Write(text)
}

func (s *screen) Watched() bool { return s.window != nil && s.player.Watched() }

func (s *screen) Idling() bool { return s.window != nil && s.player.Idling() }

func (s *screen) Mouse() (at image.Point, down, watched bool) {
	if s.window == nil {
		return image.Point{}, false, false
	}
	return s.player.Mouse()
}

// WaitClick takes a key typed in the terminal too.
func (s *screen) WaitClick(ctx context.Context) error {
	typed := func() bool { return terminal.Is(os.Stdin) && s.peek() }
	if s.Watched() && !race(ctx, s.player.WaitClick, typed) && typed() {
		s.ahead = nil
	}
	return ctx.Err()
}

func (s *screen) Tone(hertz float64, length time.Duration) {
	if s.player != nil {
		s.player.Tone(hertz, length)
	}
}

func (s *screen) QueueTone(hertz float64, length time.Duration) (left time.Duration) {
	if s.player == nil {
		return 0
	}
	return s.player.QueueTone(hertz, length)
}

func (s *screen) Hush() {
	if s.player != nil {
		s.player.Hush()
	}
}

func (s *screen) Tick(ctx context.Context, period time.Duration) error { return s.tick(ctx, period) }

// KeyDown asks the page alone, since a terminal does not say when a key comes up.
func (s *screen) KeyDown(key string) bool { return s.window != nil && s.player.KeyDown(key) }

// KeyReady does not count the end of standard input as a key while the page can send one.
func (s *screen) KeyReady() bool {
	if s.window != nil {
		return s.player.KeyReady() || s.peek() || s.ended && !s.Watched()
	}
	return s.ahead != nil || s.input.KeyReady()
}

// TakeLine gives none while a page shows the run, since ReadLine echoes there, after what has been printed.
func (s *screen) TakeLine() ([]byte, bool) {
	if s.player == nil {
		return s.input.TakeLine()
	}
	return nil, false
}

func (s *screen) ReadKey(ctx context.Context) (key byte, err error) {
	pageKey := func(ctx context.Context) (err error) {
		key, err = s.player.ReadKey(ctx)
		return err
	}
	switch {
	case s.fromPage(ctx, pageKey, s.peek):
		return key, nil
	case ctx.Err() != nil && s.window != nil:
		return 0, ctx.Err()
	case s.ahead != nil:
		key, s.ahead = s.ahead[0], nil
		return key, nil
	}
	return s.input.ReadKey(ctx)
}

// ReadLine takes the line from whichever is first, and shows it in the other.
func (s *screen) ReadLine(ctx context.Context) (line string, err error) {
	if s.player == nil {
		return s.inputLine(ctx)
	}
	pageLine := func(ctx context.Context) (err error) {
		line, err = s.player.ReadLine(ctx)
		return err
	}
	begun := s.peek
	if terminal.Is(os.Stdin) { // leave the key to the line editor
		begun = func() bool { return s.ahead != nil || s.input.KeyReady() }
	}
	switch {
	case s.fromPage(ctx, pageLine, begun):
		if terminal.Is(os.Stdout) {
			fmt.Fprintln(s.terminal, line)
		}
		return line, nil
	case ctx.Err() != nil && s.window != nil:
		return "", ctx.Err()
	}
	if line, err = s.inputLine(ctx); err == nil {
		fmt.Fprintln(s, line)
	}
	return line, err
}

// inputLine reads standard input alone, as source text must: the page has no way to run code.
func (s *screen) inputLine(ctx context.Context) (string, error) {
	start := string(s.ahead)
	if s.ahead = nil; start == "\n" || start == "\r" {
		return "", nil
	}
	line, err := s.input.ReadLine(ctx)
	return start + line, err
}

// TerminalSize gives zeros unless the user types at a terminal and sees the output there.
func (s *screen) TerminalSize() (columns, rows int) {
	if terminal.Is(os.Stdin) {
		columns, rows, _ = term.GetSize(int(os.Stdout.Fd()))
	}
	return max(columns, 0), max(rows, 0)
}

// ExpectSource passes on that standard input is about to be read as source text.
func (s *screen) ExpectSource() { s.input.ExpectSource() }

// peek reports whether standard input has a key, and keeps it in ahead.
func (s *screen) peek() bool {
	if s.ahead == nil && s.input.KeyReady() {
		key, err := s.input.ReadKey(context.Background())
		if s.ended = err != nil; !s.ended {
			s.ahead = []byte{key}
		}
	}
	return s.ahead != nil
}

// idle forgets the input that a program has left unread, and tells the page how the line ended.
func (s *screen) idle(outcome error) {
	if s.ahead = nil; s.player != nil {
		s.player.Idle(outcome)
	}
}

// restart forgets a run, for the next to be shown in the same pages.
func (s *screen) restart(title string) {
	if s.ahead, s.ticked = nil, (time.Time{}); s.player != nil {
		s.player.Restart(title)
	}
}

// fromPage waits for input from the page until there is other input, and reports whether the page gave any.
// While standard input can give some, it listens for a page that has yet to come, too.
func (s *screen) fromPage(ctx context.Context, wait func(context.Context) error, otherInput func() bool) bool {
	for s.window != nil {
		if race(ctx, wait, otherInput) {
			return true
		}
		if otherInput() || s.ended || ctx.Err() != nil {
			break
		}
		time.Sleep(keyPollInterval)
	}
	return false
}

// race runs wait, cancels it if there is other input, and reports whether it succeeded.
func race(ctx context.Context, wait func(context.Context) error, otherInput func() bool) bool {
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
