package main

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"os"
	"time"

	"github.com/neonforth/neonforth/cmd/internal/player"
	"github.com/neonforth/neonforth/cmd/neonforth/internal/terminal"
)

// frame hands a frame to the exports and the player.
func (s *session) frame(frame image.Image) error {
	if err := s.exports.add(frame); err != nil || s.screen.player == nil {
		return err
	}
	return s.screen.player.Frame(s.system.Machine(), frame)
}

// wait is what ms does.
func (s *session) wait(ctx context.Context, d time.Duration) error {
	return s.delay(ctx, time.Now(), d, (*player.Player).Wait)
}

// tick is a wait that counts from the last tick.
func (s *session) tick(ctx context.Context, period time.Duration) error {
	start := cmp.Or(s.screen.ticked, time.Now())
	defer func() { s.screen.ticked = player.Beat(start.Add(period)) }()
	return s.delay(ctx, start, period, (*player.Player).Tick)
}

// delay lasts until d after start, unless a window paces it. In an export that nobody watches, no time needs to pass.
func (s *session) delay(ctx context.Context, start time.Time, d time.Duration, pace func(*player.Player, context.Context, time.Duration) error) error {
	if s.exports.gif != nil {
		s.exports.gif.Wait(d)
	}
	if s.screen.window != nil {
		return pace(s.screen.player, ctx, d)
	}
	if s.screen.player != nil {
		s.screen.player.Pass(d)
	}
	if !s.exports.wanted() || s.config.prompts() {
		select {
		case <-time.After(d - time.Since(start)):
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
		s.terminal.Notice("To see what this example draws, add --window, --html FILE, --png FILE or --gif FILE.")
	}
}
