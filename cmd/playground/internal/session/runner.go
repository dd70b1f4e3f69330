package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"runtime"
	"time"

	"github.com/neonforth/neonforth/cmd/internal/carried"
	"github.com/neonforth/neonforth/cmd/internal/dialogue"
	"github.com/neonforth/neonforth/cmd/internal/player"
	"github.com/neonforth/neonforth/cmd/internal/webapp"
	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/vm"
)

// With the stacks, the page's copy of the recording and Go's own needs, these fit what a phone allows a page.
const (
	defaultMemory   = 32 << 20
	recordingMemory = 24 << 20
)

// The player's output is a small terminal.
const (
	bold = "\x1b[1m%s\x1b[0m\n"
	red  = "\x1b[31m%s\x1b[0m\n"
)

// A runner is a system, wired to a player.
type runner struct {
	player  *player.Player
	system  *lib.System   // nil if the last one could not be booted
	data    carried.Files // which a line at the prompt brings up to date
	midLine bool
}

type typedLine struct {
	Text string        `json:"text"`
	Data carried.Files `json:"data"`
}

func sizeOf(program webapp.Program) image.Point { return cmp.Or(program.Size, image.Pt(512, 342)) }

// boot replaces the system with a new one.
func (r *runner) boot(p *player.Player, program webapp.Program) (err error) {
	if r.system != nil {
		r.close()
		runtime.GC() // so that the new system has the old one's memory
	}
	*r = runner{player: p, data: program.Data}
	p.Restart(program.Title)
	options := lib.Options{
		Output: r, ErrorOutput: r, Keyboard: p, Screen: p, Wait: p.Wait, Sources: program.Sources, Carried: &r.data, Args: program.Args,
		Memory: cmp.Or(program.Memory, defaultMemory), CellBits: program.CellBits, Size: program.Size, FrameRule: program.FrameRule,
		Frame:  func(picture image.Image) error { return p.Frame(r.system.Machine(), picture) },
		Notice: func(text string) { r.say(red, text) },
		Ask:    r.ask,
	}
	if program.Standard {
		options.Dialect = vm.Standard
	}
	if r.system, err = lib.New(options); err == nil {
		player.Follow(r.system.Machine())
	}
	return err
}

func (r *runner) close() {
	if r.system != nil {
		r.system.Close() // it has no files to write out
		r.system = nil
	}
}

func (r *runner) run(ctx context.Context, steps []webapp.Step) (err error) {
	for i := 0; i < len(steps) && err == nil; i++ {
		step := steps[i]
		if step.File != "" {
			err = r.system.Include(ctx, step.File)
		} else {
			err = r.system.Evaluate(ctx, "-e", step.Code)
		}
		if err == nil && step.Demo {
			err = r.system.Call(ctx, "demo")
		}
	}
	return r.settle(ctx, err)
}

// settle shows what the program drew last, however it ended, and returns the error to report.
func (r *runner) settle(ctx context.Context, outcome error) error {
	if errors.Is(outcome, vm.ErrQuit) {
		outcome = nil
	}
	if ctx.Err() != nil { // the frame needs a live context, but a paused page must not hold it up
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.Background(), 100*time.Millisecond)
		defer cancel()
	}
	r.system.Finish(ctx) // the player fails only if it is cancelled, and has the frame even then
	return outcome
}

func (r *runner) line(ctx context.Context, line typedLine) error {
	if r.system == nil {
		return errors.New("there is no system")
	}
	m, prompt := r.system.Machine(), dialogue.FirstLine
	if r.data = line.Data; m.Unfinished() {
		prompt = dialogue.FurtherLine
	}
	r.say(bold, prompt+line.Text)
	err := r.settle(ctx, dialogue.Interpret(ctx, m, line.Text, func() (string, error) { return r.ask(ctx, dialogue.FurtherLine) }))
	if thrown, failed := errors.AsType[*vm.Error](err); failed {
		r.say(red, thrown.Message)
	} else if !m.Unfinished() {
		r.say("%s\n", dialogue.Answer(m))
	}
	r.player.Idle(err)
	return err
}

func (r *runner) ask(ctx context.Context, prompt string) (string, error) {
	r.say("%s", prompt)
	r.midLine = false // the player echoes the answer
	return r.player.ReadLine(ctx)
}

// say prints at the start of a line.
func (r *runner) say(format, text string) {
	if r.midLine {
		io.WriteString(r, "\n")
	}
	fmt.Fprintf(r, format, text)
}

// Write is the program's output.
func (r *runner) Write(text []byte) (int, error) {
	if len(text) > 0 {
		r.midLine = text[len(text)-1] != '\n'
	}
	return r.player.Write(text)
}
