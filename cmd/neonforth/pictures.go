package main

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"os"
	"slices"
	"time"

	"github.com/neonforth/neonforth/cmd/internal/player"
	"github.com/neonforth/neonforth/cmd/neonforth/internal/terminal"
	"github.com/neonforth/neonforth/vm/inside"
)

// frame hands a frame to the exports and the player.
func (s *session) frame(frame image.Image) error {
	if err := s.exports.add(frame); err != nil || s.screen.player == nil {
		return err
	}
	return s.screen.player.Frame(inside.Of(s.system.Machine()), frame)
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
	s.exports.told = true
	if s.exports.gif != nil {
		s.exports.gif.Wait(d)
	}
	if s.screen.window != nil {
		return pace(s.screen.player, ctx, d)
	}
	if s.screen.player != nil {
		s.screen.player.Pass(d)
	}
	if s.config.prompts() || !s.exports.wanted() && !s.skipsUnseen(d) {
		select {
		case <-time.After(d - time.Since(start)):
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

// unseen is the state of a run whose pictures go to no window and no export.
type unseen struct {
	waited time.Duration // since the last look at the picture
	told   bool
}

// skipsUnseen is called before each wait of such a run. It tells the user how to see a picture that the program is
// lingering over, and reports whether the wait can be left out: an example's can, but another program may be timing more than pictures.
func (s *session) skipsUnseen(d time.Duration) bool {
	const noticeable = time.Second // and a look costs a copy of the picture
	if u := &s.unseen; !u.told {
		if u.waited += d; u.waited >= noticeable {
			u.waited = 0
			s.adviseOnUnseen()
		}
	}
	return s.unseen.told && s.config.runsDemo()
}

func (c *config) runsDemo() bool {
	return len(c.steps) > 0 && c.steps[len(c.steps)-1].kind == exampleStep
}

func (s *session) adviseOnUnseen() {
	if !s.unseen.told && !s.config.takesNoFlags() && !blank(s.system.Picture()) {
		s.unseen.told = true
		s.notice("To see what this program draws, add --window, --html FILE, --png FILE or --gif FILE.")
	}
}

// adviseOnExample speaks up if an example's pictures went nowhere.
func (s *session) adviseOnExample() {
	if s.config.runsDemo() && terminal.Is(os.Stderr) && !s.exports.wanted() && !s.mayWatch() {
		s.adviseOnUnseen()
	}
}

// adviseOnExports speaks up if an export is not what the user would take it for.
func (s *session) adviseOnExports() {
	c, e := s.config, &s.exports
	for _, name := range e.spared {
		s.notice("warning: nothing was drawn, so " + name + " is left as it was")
	}
	if e.count == 0 && e.still != nil && !slices.Contains(e.spared, c.png) && blank(e.drawn) && terminal.Is(os.Stderr) {
		s.notice("warning: nothing was drawn, so the picture for " + c.png + " is blank")
	}
	if e.folder != nil && e.count == 0 {
		s.notice("warning: no frame was made, so " + c.frames + " is left as it was")
	}
	if e.folder != nil && len(e.folder.Strangers()) > 0 {
		s.notice("warning: " + e.folder.Strangers()[0] + " is not a frame of this run, and was not neonforth's to remove")
	}
	if e.gif != nil && e.gif.LeftOut() > 0 {
		s.notice(fmt.Sprintf("note: a GIF plays at most 50 frames a second, so %s keeps its time by leaving out %d of %d frames",
			c.gif, e.gif.LeftOut(), e.count))
	}
}
