package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"runtime"
	"slices"
	"time"

	"github.com/neonforth/neonforth/cmd/internal/dialogue"
	"github.com/neonforth/neonforth/cmd/internal/player"
	"github.com/neonforth/neonforth/cmd/internal/skim"
	"github.com/neonforth/neonforth/cmd/internal/webapp"
	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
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
	program webapp.Program
	system  *lib.System // nil if the last one could not be booted
	midLine bool
	prompts bool // the system stays for the prompt

	first   vm.Dialect  // of the first source, which gives a cell its width; zero until there is one
	outline skim.Reader // of the prompt's lines until then
}

func sizeOf(program webapp.Program) image.Point { return cmp.Or(program.Size, image.Pt(512, 342)) }

// start begins a new run, in a new system.
func (r *runner) start(p *player.Player, program webapp.Program) error {
	*r = runner{player: p, program: program, system: r.system, first: program.Opening()}
	r.close()
	p.Restart(program.Title)
	return r.boot()
}

func (r *runner) boot() (err error) {
	p, program := r.player, r.program
	options := lib.Options{
		Output: r, ErrorOutput: r, Keyboard: p, Screen: p, Wait: p.Wait, Sources: program.Sources, Carried: program.Data, Args: program.Args,
		Memory: cmp.Or(program.Memory, defaultMemory), Size: program.Size, FrameRule: program.FrameRule, LendFrames: true,
		Dialect: program.Typed(), CellBits: cmp.Or(program.CellBits, cmp.Or(r.first, program.Typed()).CellBits()),
		Frame:  func(picture image.Image) error { return p.Frame(inside.Of(r.system.Machine()), picture) },
		Notice: func(text string) { r.say(red, text) },
		Ask:    r.ask,
	}
	if !program.Sandbox {
		options.Files = disk{}
	}
	if r.system, err = newSystem(options, p.ShowPicture); err == nil {
		player.Follow(inside.Of(r.system.Machine()))
	}
	return err
}

// newSystem returns one that has the word show-window, as the command's does.
func newSystem(options lib.Options, window func()) (*lib.System, error) {
	system, err := lib.New(options)
	if err != nil {
		return nil, err
	}
	m := inside.Of(system.Machine())
	m.Autoload(inside.NeonList, slices.Values([]string{"show-window"}), func() {
		m.Define("show-window", "( -- )", "Show the picture. A page does that by itself once something is drawn.", func(*vm.Machine) { window() })
	})
	return system, nil
}

func (r *runner) close() {
	if r.system != nil {
		r.system.Close() // settle has written out its files
		r.system = nil
		runtime.GC() // so that the next system has this one's memory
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

// settle shows what the program drew last and saves what it wrote, however it ended, since the page may be closed
// at any moment. It returns the error to report.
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
	if err := r.system.Flush(); err != nil && outcome == nil {
		r.say(red, err.Error())
	}
	return outcome
}

func (r *runner) line(ctx context.Context, line string) error {
	if r.system == nil {
		return errors.New("there is no system")
	}
	prompt := dialogue.FirstLine
	if inside.Of(r.system.Machine()).Unfinished() {
		prompt = dialogue.FurtherLine
	}
	r.say(bold, prompt+line)
	if err := r.begin(line); err != nil {
		r.player.Idle(err)
		return err
	}
	m := inside.Of(r.system.Machine())
	err := r.settle(ctx, dialogue.Interpret(ctx, m, line, func() (string, error) { return r.ask(ctx, dialogue.FurtherLine) }))
	if thrown, failed := errors.AsType[*vm.Error](err); failed {
		r.say(red, thrown.Blamed()[0].Message)
	} else if !m.Unfinished() {
		r.say("%s\n", dialogue.Answer(m))
	}
	r.player.Idle(err)
	return err
}

// attend keeps the program's windows live at the prompt, until wanted is done. A handler then has a moment to finish.
func (r *runner) attend(wanted context.Context) {
	const moment = 500 * time.Millisecond
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	defer context.AfterFunc(wanted, func() { time.AfterFunc(moment, cancel) })()
	defer r.player.Attend()()
	if thrown, failed := errors.AsType[*vm.Error](r.system.Serve(ctx, wanted)); failed && ctx.Err() == nil {
		r.say(red, thrown.Blamed()[0].Message)
	}
}

// begin looks at a line before it is run. If that makes a file of the other dialect the first source,
// the system has run nothing yet, and another takes its place.
func (r *runner) begin(line string) error {
	typed := r.program.Typed()
	if r.first == vm.Neon && skim.Opening(line, vm.Neon) == vm.Standard {
		r.say(red, "note: cells stay 32 bits, since NEON came first. For 64, open the file and press Run.")
	}
	if r.first != 0 {
		return nil
	}
	if r.first = r.outline.Opening(line, typed); r.first == 0 || r.first == typed {
		return nil
	}
	r.close()
	return r.boot()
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
