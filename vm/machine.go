// Package vm is the Forth machine as a Go program sees it. Package lib makes one.
//
// Cells are 32 or 64 bits. An address is an offset into one flat little-endian memory,
// and every access is checked. Code, stacks and the dictionary's entries lie
// outside that memory, so no store can corrupt them.
//
// A word written in Go is a func(*Machine). It pops, pushes, fetches and compiles
// through the machine's methods, and a method that meets a fault throws: it
// unwinds, as a panic does, to the program's innermost catch or else to
// [Machine.Run], which returns an [*Error]. So call those methods only from a
// word, or from a function given to Run. A machine is for one goroutine at a time.
package vm

import (
	"cmp"
	"context"
	"errors"

	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/machine"
)

// A Cell is a number, an address, a flag or an execution token. With cells of 64 bits, every address and token still
// fits in one: a method that takes a Cell extends its sign, and one that gives a Cell throws if the value does not fit.
type Cell = int32

// An Engine is a way to run compiled code. A program cannot tell them apart.
type Engine int

const (
	Auto     Engine = iota // Native wherever that works, and Threaded elsewhere
	Threaded               // portable Go
	Native                 // machine code, or in the playground's worker WebAssembly
)

func (e Engine) String() string {
	return map[Engine]string{Auto: "Auto", Threaded: "Threaded", Native: "Native"}[e]
}

// A Machine is one Forth system.
type Machine machine.Opaque

func (m *Machine) parts() *machine.Parts { return (*machine.Opaque)(m).Parts() }

// ErrClosed is returned for any use of a closed machine.
var ErrClosed = errors.New("the system is closed")

// maxRuns keeps a recursion through the host short. Each level holds much of Go's stack, and may wrap the error again.
const maxRuns = 256

// Run calls f, which may use the machine, and returns what ended it: nil, an [*Error] that nothing caught,
// an [*Exit], or [ErrQuit]. Cancelling ctx stops any program. Output is flushed before Run returns.
//
// After an error the stacks are empty and a half-made definition is gone. Any other panic passes through, and
// leaves the machine in that same usable state. Called from a word, Run only takes off the stacks what f added.
func (m *Machine) Run(ctx context.Context, f func()) (err error) {
	r := m.parts()
	if r.Closed() {
		return ErrClosed
	}
	outer := r.Faults.Context
	if outer == nil {
		r.Faults.Adopt = adopt
		r.Out.Start()
	} else if outer.Done() != ctx.Done() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(outer, cancel)()
	}
	r.Faults.Context = ctx
	var thrown *fault.Fault
	finished := false
	r.Runs++
	defer func() {
		r.Runs--
		if r.Faults.Context = outer; !finished && outer == nil {
			r.Reset(thrown != nil && thrown.Ends)
		}
	}()
	thrown = r.Driver.Protect(func() {
		r.Faults.Poll()
		if r.Runs > maxRuns {
			r.Faults.Throwf(fault.ReturnOverflow, "return stack overflow: Go has called back into the system %d deep", maxRuns)
		}
		if outer == nil {
			r.Stacks.Reclaim()
		}
		if outer == nil && r.BeforeRun != nil {
			r.BeforeRun()
		}
		f()
		r.Out.Flush()
		finished = true
	})
	if outer == nil && thrown != nil {
		thrown = m.succeed(thrown)
		finished = thrown == nil
	}
	if outer == nil && thrown != nil && (ctx.Err() != nil || errors.Is(thrown.Cause, ErrSteps)) {
		r.Interrupted()
	}
	if thrown != nil && thrown.Ends {
		thrown = cmp.Or(r.Driver.Protect(r.Out.Flush), thrown)
	}
	if err = reported(thrown); outer == nil && thrown != nil {
		m.addSuspects(thrown)
	}
	return err
}

// Context returns the context of the Run that is under way, for words that wait.
func (m *Machine) Context() context.Context { return m.parts().Faults.Context }
