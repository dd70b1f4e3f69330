// Package vm is the Forth machine: memory, stacks, dictionary, text interpreter,
// compiler and inner interpreter. Package lib boots a whole system on it.
//
// Cells are 32 or 64 bits. An address is an offset into one flat little-endian memory,
// and every access is checked. Code, stacks and the dictionary's entries lie
// outside that memory, so no store can corrupt them.
//
// A word written in Go is a func(*Machine). It pops, pushes, fetches and compiles
// through the machine's methods, and a method that meets a fault throws: it
// unwinds, as a panic does, to the program's innermost catch or else to
// [Machine.Run], which returns an [*Error]. So call those methods only from a
// word, or from a function given to Run. A machine is for one goroutine at a
// time; machines share nothing.
//
// This package is only the public face. The work is done in the rooms under
// internal, which docs/architecture.md lists in reading order.
package vm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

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
	"github.com/neonforth/neonforth/vm/internal/survey"
	"github.com/neonforth/neonforth/vm/internal/tools"
)

// A Cell is a number, an address, a flag or an execution token. With cells of 64 bits, every address and token still
// fits in one: a method that takes a Cell extends its sign, and one that gives a Cell throws if the value does not fit.
type Cell = int32

// An Engine is a way to run compiled code. A program cannot tell them apart.
type Engine int

const (
	Auto     Engine = iota // Native wherever that works, and Threaded elsewhere
	Threaded               // portable Go
	Native                 // machine code
)

const (
	defaultMemory = 256 << 20
	minMemory     = 1 << 20
	maxMemory     = 1 << 30
)

// Options configure a machine. The zero value is usable.
type Options struct {
	// Memory is the memory limit in bytes, from 1 MiB to 1 GiB. Zero means 256 MiB.
	Memory int
	// CellBits is the width of a cell, 32 or 64. Zero means that of the Dialect.
	CellBits int
	Engine   Engine
	// Dialect is that of a source which names none and has no caller. Zero means Neon.
	Dialect Dialect
	// Output receives what the program prints. Nil discards it.
	Output io.Writer
	// Notice receives warnings, one line each. Nil discards them.
	Notice func(text string)
	// Ask reads a command for the debugger. Nil means that there is no one to ask.
	Ask func(ctx context.Context, prompt string) (string, error)
	// Check, unless it is zero, makes a machine that looks for mistakes in the source that it is given: see
	// [Machine.Problems]. It goes on after an error, and stops each word outside a definition after this long.
	Check time.Duration
}

// A Machine is one Forth system.
type Machine struct {
	core        *core.Core
	faults      *fault.Thrower
	memory      *space.Memory
	stacks      *space.Stacks
	out         *output.Printer
	reader      *source.Reader
	words       *dict.Dictionary
	classes     *dict.Classes
	driver      *driver.Driver
	interpreter *compile.Interpreter
	witness     *explain.Witness
	tools       *tools.Tools
	adviser     *survey.Adviser
	survey      *survey.Survey // nil unless it only checks
}

// ErrClosed is returned for any use of a closed machine.
var ErrClosed = errors.New("the system is closed")

// New returns a machine that knows the primitives and the compiler's words. Close it to give back its memory.
func New(options Options) (*Machine, error) {
	limit := cmp.Or(options.Memory, defaultMemory)
	if limit < minMemory || limit > maxMemory {
		return nil, fmt.Errorf("a memory limit of %d bytes is outside 1M..1G", limit)
	}
	bits := cmp.Or(options.CellBits, options.Dialect.CellBits())
	if bits != 32 && bits != 64 {
		return nil, fmt.Errorf("a cell has 32 or 64 bits, not %d", bits)
	}
	c, err := core.NewOfWidth(limit, code.Width(bits/8))
	if err != nil {
		return nil, fmt.Errorf("cannot get %d bytes of memory: %w", limit, err)
	}
	m := &Machine{core: c, faults: &fault.Thrower{Adopt: adopt}}
	m.memory = space.NewMemory(c, m.faults)
	m.stacks = space.NewStacks(c, m.memory)
	m.out = output.New(cmp.Or(options.Output, io.Discard), m.memory, m.faults)
	m.reader = source.NewReader(source.Dialect(cmp.Or(options.Dialect, Neon)), m.memory, m.faults)
	m.words = dict.New(m.memory, m.reader, m.faults)
	m.classes = dict.NewClasses(c, m.words)
	below := driver.Rooms{Core: c, Faults: m.faults, Memory: m.memory, Stacks: m.stacks, Out: m.out, Words: m.words, Classes: m.classes}
	if m.driver, err = driver.New(below, driver.Choice(options.Engine)); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	m.interpreter = compile.NewInterpreter(below, m.reader, m.driver, options.Notice)
	m.witness = &explain.Witness{
		Memory: m.memory, Reader: m.reader, Words: m.words, Classes: m.classes, Driver: m.driver, Compiler: m.interpreter.Compiler,
	}
	m.faults.Witness, m.interpreter.WhyLeftOut = m.witness, explain.WhyLeftOut
	all := kernel.Rooms{
		Stacks: m.stacks, Faults: m.faults, Memory: m.memory, Out: m.out, Reader: m.reader, Words: m.words, Classes: m.classes,
		Driver: m.driver, Compiler: m.interpreter.Compiler, Interpreter: m.interpreter,
	}
	kernel.Install(all)
	m.tools, m.adviser = tools.Install(all, options.Ask), survey.NewAdviser(all)
	if options.Check != 0 {
		m.survey = survey.Start(m.adviser, options.Check)
		m.tools.Tests.Report = m.survey.Fail
	}
	return m, nil
}

// Close gives back the machine's memory and code. It must not be called while Run is under way.
func (m *Machine) Close() error {
	if m.core.State == nil {
		return nil
	}
	if m.faults.Context != nil {
		return errors.New("the system cannot be closed while it runs")
	}
	m.memory.Close()
	return errors.Join(m.driver.Close(), m.core.Close())
}

// Run calls f, which may use the machine, and returns what ended it: nil, an [*Error] that nothing caught,
// an [*Exit], or [ErrQuit]. Cancelling ctx stops any program. Output is flushed before Run returns.
//
// After an error the stacks are empty and a half-made definition is gone. Any other panic passes through, and
// leaves the machine in that same usable state. Called from a word, Run only takes off the stacks what f added.
func (m *Machine) Run(ctx context.Context, f func()) (err error) {
	if m.core.State == nil {
		return ErrClosed
	}
	outer := m.faults.Context
	if outer == nil {
		m.out.Start()
	} else if outer.Done() != ctx.Done() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(outer, cancel)()
	}
	m.faults.Context = ctx
	var thrown *fault.Fault
	finished := false
	defer func() {
		if m.faults.Context = outer; !finished && outer == nil {
			m.reset(thrown != nil && thrown.Ends)
		}
	}()
	thrown = m.driver.Protect(func() {
		m.faults.Poll()
		if outer == nil {
			m.stacks.Reclaim()
		}
		f()
		m.out.Flush()
		finished = true
	})
	if outer == nil && thrown != nil {
		thrown = m.succeed(thrown)
		finished = thrown == nil
	}
	if thrown != nil && thrown.Ends {
		thrown = cmp.Or(m.driver.Protect(m.out.Flush), thrown)
	}
	if err = reported(thrown); outer == nil && thrown != nil {
		m.addSuspects(thrown)
	}
	return err
}

// Context returns the context of the Run that is under way, for words that wait.
func (m *Machine) Context() context.Context { return m.faults.Context }

// reset leaves the machine ready for the next line after a run has been cut short.
func (m *Machine) reset(keepStacks bool) {
	if !keepStacks {
		m.core.SP, m.core.FP = 0, 0
	}
	m.interpreter.Abandon(0)
	m.interpreter.SetCompiling(false)
	m.memory.MendBase()
	m.faults.Story = nil
	m.tools.ArmBreakpoints()
	m.tools.AbandonTests()
	m.out.Recover()
}
