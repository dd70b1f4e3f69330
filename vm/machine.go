// Package vm is the Forth machine: memory, stacks, dictionary, text interpreter,
// compiler and inner interpreter. Package lib boots a whole system on it.
//
// Cells are 32 bits. An address is an offset into one flat little-endian memory,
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
// To read the package, start with dictionary.go, then interpret.go, compile.go,
// driver.go and step.go. The words that need the machine's insides are declared
// in the files named words_*.go.
package vm

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/heap"
	"github.com/neonforth/neonforth/vm/internal/threaded"
)

// A Cell is a number, an address, a flag or an execution token.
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
	Engine Engine
	// Dialect is that of a source which names none and has no caller. Zero means Neon.
	Dialect Dialect
	// Output receives what the program prints. Nil discards it.
	Output io.Writer
	// Notice receives warnings, one line each. Nil discards them.
	Notice func(text string)
	// Ask reads a command for the debugger. Nil means that there is no one to ask.
	Ask func(ctx context.Context, prompt string) (string, error)
}

// A Machine is one Forth system.
type Machine struct {
	core    *core.Core
	options Options
	ctx     context.Context // nil unless Run is under way

	output   *bufio.Writer
	redirect io.Writer
	midLine  bool // the last byte printed was no newline
	flushed  time.Time

	heap       *heap.Heap
	here       Cell
	charged    int // bytes of definitions, which count against the memory limit though they lie outside it
	held       int
	dictionary dictionary
	compiler   compiler
	reader     reader
	objects    objects
	driver     driver

	breakpoints map[breakpoint]bool
}

// ErrClosed is returned for any use of a closed machine.
var ErrClosed = errors.New("the system is closed")

// New returns a machine that knows the primitives and the compiler's words. Close it to give back its memory.
func New(options Options) (*Machine, error) {
	options.Memory = cmp.Or(options.Memory, defaultMemory)
	options.Dialect = cmp.Or(options.Dialect, Neon)
	options.Output = cmp.Or(options.Output, io.Discard)
	if options.Memory < minMemory || options.Memory > maxMemory {
		return nil, fmt.Errorf("a memory limit of %d bytes is outside 1M..1G", options.Memory)
	}
	c, err := core.New(options.Memory)
	if err != nil {
		return nil, fmt.Errorf("cannot get %d bytes of memory: %w", options.Memory, err)
	}
	m := &Machine{core: c, options: options, output: bufio.NewWriter(options.Output), here: dictionaryStart, breakpoints: map[breakpoint]bool{}}
	m.driver.stepper = threaded.NewStepper(c)
	if m.driver.engine, err = m.newEngine(options.Engine); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	m.driver.stubs = m.driver.engine.Stubs()
	m.heap = heap.New(int(m.lineArea()))
	m.Store(baseAddress, 10)
	m.Store(warningsAddress, -1)
	m.startDictionary()
	m.definePrimitives()
	m.defineDefiningWords()
	m.defineValueWords()
	m.defineCompilerWords()
	m.defineControlWords()
	m.defineLocalsWords()
	m.defineInputWords()
	m.defineSearchWords()
	m.defineToolWords()
	m.SetCurrent(ForthList)
	return m, nil
}

// Close gives back the machine's memory and code. It must not be called while Run is under way.
func (m *Machine) Close() error {
	if m.core.State == nil {
		return nil
	}
	if m.ctx != nil {
		return errors.New("the system cannot be closed while it runs")
	}
	return errors.Join(m.driver.engine.Close(), m.core.Close())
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
	outer, before := m.ctx, m.driver.checkpoint(m.core)
	sp, fp := m.core.SP, m.core.FP
	if outer != nil && outer.Done() != ctx.Done() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(outer, cancel)()
	}
	m.ctx, m.midLine = ctx, m.midLine && outer != nil
	finished := false
	defer func() {
		m.ctx = outer
		if finished {
			return
		}
		thrown := recover()
		m.driver.rollBack(m.core, before)
		t, ours := thrown.(*throw)
		if ours {
			err = t.err
		}
		if outer == nil {
			m.reset(err)
		} else {
			m.core.SP, m.core.FP = min(m.core.SP, sp), min(m.core.FP, fp)
		}
		if !ours && thrown != nil {
			panic(thrown)
		}
	}()
	m.Poll()
	f()
	m.Flush()
	finished = true
	return nil
}

// Context returns the context of the Run that is under way, for words that wait.
func (m *Machine) Context() context.Context { return m.ctx }

// reset leaves the machine ready for the next line after err has ended a run.
func (m *Machine) reset(err error) {
	if exit := new(Exit); !errors.As(err, &exit) && !errors.Is(err, ErrQuit) {
		m.core.SP, m.core.FP = 0, 0
	}
	m.abandon(0)
	m.setCompiling(false)
	if base := m.Fetch(baseAddress); base < 2 || base > 36 {
		m.Store(baseAddress, 10)
	}
	m.driver.caught = nil
	m.armBreakpoints()
	if m.output.Flush() != nil { // err is what the caller needs to hear of
		m.output.Reset(m.options.Output)
	}
}
