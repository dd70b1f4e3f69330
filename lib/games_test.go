package lib_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/neonforth/neonforth/lib"
)

// An arcade is a screen at which someone holds keys down and hears tones. Its time passes only in Tick.
type arcade struct {
	scriptedScreen
	held    []string
	queued  []string
	left    time.Duration
	periods []time.Duration
}

func (*arcade) Watched() bool             { return true }
func (a *arcade) KeyDown(key string) bool { return slices.Contains(a.held, key) }
func (a *arcade) Hush()                   { a.queued, a.left = nil, 0 }

func (a *arcade) QueueTone(hertz float64, length time.Duration) time.Duration {
	if length > 0 {
		a.queued, a.left = append(a.queued, fmt.Sprintf("%.0f/%d", hertz, length.Milliseconds())), a.left+length
	}
	return a.left
}

func (a *arcade) Tick(_ context.Context, period time.Duration) error {
	a.periods, a.left = append(a.periods, period), max(a.left-period, 0)
	return nil
}

func TestHeldKeys(t *testing.T) {
	const keys = "'a' key-down? .  'A' key-down? .  k-up key-down? .  k-down key-down? .  bl key-down? ."
	s := newStudio(t, lib.Options{Screen: &arcade{held: []string{"a", "\x1b[A"}}})
	s.prints(keys, "-1 -1 -1 0 0")
	s.fails("-5 key-down?", "-5 is no key")
	newStudio(t, lib.Options{}).prints(keys, "0 0 0 0 0")
}

func TestTunes(t *testing.T) {
	screen := &arcade{}
	s := newStudio(t, lib.Options{Screen: screen})
	s.prints(`s" a - . | C#5 bb a2" 100 queue-tune  0 5 queue-tone  300 7 queue-tone  tones-left .`, "612")
	if got, want := strings.Join(screen.queued, " "), "440/200 0/100 554/100 932/100 110/100 0/5 300/7"; got != want {
		t.Errorf("queued %s, want %s", got, want)
	}
	s.run("stop-tones")
	s.fails(`s" c d h" 100 queue-tune`, `"h" is no note`)
	s.fails("5 100 queue-tone", "frequency 5 is outside")
	s.prints("tones-left .", "0")
	newStudio(t, lib.Options{}).prints(`s" c" 100 queue-tune  tones-left .`, "0")
}

func TestSteadyFrameRate(t *testing.T) {
	screen := &arcade{}
	s := newStudio(t, lib.Options{Screen: screen})
	if s.run("50 wait-frame  4 wait-frame"); len(s.frames) != 2 || !slices.Equal(screen.periods, []time.Duration{time.Second / 50, time.Second / 4}) {
		t.Errorf("%d frames, with the periods %v", len(s.frames), screen.periods)
	}
	s.fails("0 wait-frame", "frame rate 0 is outside")

	// With no screen, what the program spends between two calls comes off the wait, and it does not rush after a stall.
	var waits []time.Duration
	system := boot(t, lib.Options{Wait: func(_ context.Context, d time.Duration) error {
		waits = append(waits, d.Round(time.Second/2))
		return nil
	}})
	wantStack(t, system, "1 wait-frame  500 ms  1 wait-frame  9000 ms  1 wait-frame  1 wait-frame")
	if got, want := fmt.Sprint(waits), "[1s 500ms 500ms 9s 0s 1s]"; got != want {
		t.Errorf("waited %s, want %s", got, want)
	}
}
