// Package machine puts a machine's parts together, afresh or from a [Snapshot].
package machine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/neonforth/neonforth/vm/internal/advice"
	"github.com/neonforth/neonforth/vm/internal/check"
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/compile"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/driver"
	"github.com/neonforth/neonforth/vm/internal/explain"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/kernel"
	"github.com/neonforth/neonforth/vm/internal/output"
	"github.com/neonforth/neonforth/vm/internal/source"
	"github.com/neonforth/neonforth/vm/internal/space"
	"github.com/neonforth/neonforth/vm/internal/state"
	"github.com/neonforth/neonforth/vm/internal/survey"
	"github.com/neonforth/neonforth/vm/internal/tools"
)

const (
	minMemory = 1 << 20
	maxMemory = 1 << 30
)

// A Shape is what a machine has in common with all that come from its snapshots.
type Shape struct {
	Memory, CellBits int
	Engine           driver.Choice
}

// Settings are a machine's own.
type Settings struct {
	Dialect source.Dialect
	Output  io.Writer
	Notice  func(text string)
	Ask     func(ctx context.Context, prompt string) (string, error)
	Check   time.Duration
	Steps   int64
}

// Parts are those of one machine. Those of a closed one are nil, but for Faults, Memory and States.
type Parts struct {
	kernel.Parts
	Core    *core.Core
	Witness *explain.Witness
	Tools   *tools.Tools
	Adviser *advice.Adviser
	Survey  *survey.Survey // nil unless it only checks
	// BeforeRun, unless it is nil, begins each outermost run.
	BeforeRun func()
	// OnInterrupt, unless it is nil, is part of Interrupted.
	OnInterrupt func()
	Runs        int // that are under way, one inside another

	shape Shape
	step  int32  // the index of the word that counts one
	lease *lease // nil unless it came from a snapshot
}

// Opaque is a machine with no exported field, for package vm to show.
type Opaque struct{ parts Parts }

// Parts returns what is inside.
func (o *Opaque) Parts() *Parts { return &o.parts }

// New returns a machine that knows the primitives and the compiler's words.
func New(shape Shape, settings Settings) (*Opaque, error) {
	if shape.Memory < minMemory || shape.Memory > maxMemory {
		return nil, fmt.Errorf("a memory limit of %d bytes is outside 1M..1G", shape.Memory)
	}
	if shape.CellBits != 32 && shape.CellBits != 64 {
		return nil, fmt.Errorf("a cell has 32 or 64 bits, not %d", shape.CellBits)
	}
	c, err := core.NewOfWidth(shape.Memory, code.Width(shape.CellBits/8))
	if err != nil {
		return nil, noMemory(shape, err)
	}
	o := new(Opaque)
	r := o.Parts()
	r.shape, r.Core, r.Faults, r.States = shape, c, new(fault.Thrower), state.NewTable(nil)
	r.Memory = space.NewMemory(c, r.Faults)
	r.Stacks = space.NewStacks(c, r.Memory)
	r.connect(settings)
	r.Words = dict.New(r.Memory, r.Reader, r.Faults)
	r.Classes = dict.NewClasses(c, r.Words)
	if r.Driver, err = driver.New(r.belowDriver(), shape.Engine); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	r.startInterpreter(settings)
	r.step = r.Words.Define("", "( -- )", "", dict.Ordinary, state.Using((*driver.Driver).CountStep)).Index
	r.Driver.LimitSteps(settings.Steps, r.step)
	kernel.Install(r.Parts)
	r.Tools = tools.Install(r.Parts, settings.Ask)
	r.startChecker(settings)
	return o, nil
}

func noMemory(shape Shape, err error) error {
	return fmt.Errorf("cannot get %d bytes of memory: %w", shape.Memory, err)
}

func (r *Parts) connect(settings Settings) {
	r.Out = output.New(cmp.Or(settings.Output, io.Discard), r.Memory, r.Faults)
	r.Reader = source.NewReader(settings.Dialect, r.Memory, r.Faults)
	r.States.Add(r.Faults)
}

func (r *Parts) belowDriver() driver.Parts {
	return driver.Parts{
		Core: r.Core, Faults: r.Faults, Memory: r.Memory, Stacks: r.Stacks, Out: r.Out, Words: r.Words, Classes: r.Classes, States: r.States,
	}
}

func (r *Parts) startInterpreter(settings Settings) {
	r.Interpreter = compile.NewInterpreter(r.belowDriver(), r.Reader, r.Driver, settings.Notice)
	r.Compiler, r.Interpreter.WhyLeftOut = r.Interpreter.Compiler, explain.WhyLeftOut
	r.Witness = &explain.Witness{Memory: r.Memory, Reader: r.Reader, Words: r.Words, Classes: r.Classes, Driver: r.Driver, Compiler: r.Compiler}
	r.Faults.Witness = r.Witness
	r.States.Add(r.Driver)
}

func (r *Parts) startChecker(settings Settings) {
	r.Adviser = advice.New(r.Parts)
	if settings.Check != 0 {
		r.Survey = survey.Start(r.Adviser, settings.Check)
		r.Tools.Tests.Report, r.Witness.MaxSuggestions = r.Survey.Fail, check.MaxSuggestions
	}
}

// Closed reports whether Close has been called.
func (r *Parts) Closed() bool { return r.Core == nil }

// Close gives back the machine's memory and code.
func (r *Parts) Close() (err error) {
	switch {
	case r.Closed():
		return nil
	case r.Faults.Context != nil:
		return errors.New("the system cannot be closed while it runs")
	case r.lease != nil:
		err = r.lease.end(r.Words)
	default:
		err = errors.Join(r.Driver.Close(), r.Core.Close())
	}
	r.Memory.Close()
	r.Stacks.Close()
	*r = Parts{Parts: kernel.Parts{Faults: r.Faults, Memory: r.Memory, States: r.States}}
	return err
}

// Reset leaves the machine ready for the next line after a run has been cut short.
func (r *Parts) Reset(keepStacks bool) {
	if !keepStacks {
		r.Core.SP, r.Core.FP = 0, 0
	}
	r.Interpreter.Abandon(0)
	r.Interpreter.SetCompiling(false)
	r.Memory.MendBase()
	r.Faults.Story = nil
	r.Tools.ArmBreakpoints()
	r.Tools.AbandonTests()
	r.Out.Recover()
}

// Interrupted stops what a run has left going, after that has been cancelled or has used up its steps.
func (r *Parts) Interrupted() {
	if r.Driver.EndTasks(); r.OnInterrupt != nil {
		r.OnInterrupt()
	}
}

// Inspect has run call f, which may load the rest of the library. That needs room on the stacks, so it may have to empty them.
func (r *Parts) Inspect(run func(context.Context, func()) error, f func()) {
	if run(context.Background(), f) != nil {
		_ = run(context.Background(), f) // what else can fail is a closed machine, which has nothing to show
	}
}

// A Succession is a quit after which the outermost run goes on with another word.
type Succession struct {
	Token space.Cell
	Quit  error
}

func (Succession) Error() string   { return "the program ran become" }
func (s Succession) Unwrap() error { return s.Quit }
