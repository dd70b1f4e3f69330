// Package threaded is the portable engine, and the reference for what each instruction does.
//
// It fuses a planned body into superinstructions and runs them in one switch, with the top of each stack in a
// register. The loop calls nothing: for a word written in Go, a fault or a turn for other goroutines it stops
// with a core.Reason, just as machine code must.
package threaded

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/optimise"
)

// straightRun is how many instructions one unit of fuel pays for.
const straightRun = 64

// instrSize is the most bytes that an instruction takes, with its site.
const instrSize = 32

// An Engine holds the code of all routines, one after another. An address is an index into it.
type Engine interface {
	Stubs() core.Stubs
	Compile(job optimise.Job, unit int) (core.Compiled, error)
	Run(from core.Address)
	Truncate(from core.Address)
	Close() error
}

// An engine has cells of type C, which are U without their sign. Go compiles it once for each width.
type engine[C core.Cell, U uint32 | uint64] struct {
	core  *core.Core
	code  []instr[C]
	sites []site // of each instruction
}

type site struct{ unit, pc uint32 }

var stubs = core.Stubs{Call: 1, Return: 2, Literal: 3}

// New returns an engine for a core.
func New(c *core.Core) Engine {
	if c.Width == code.Wide {
		return newEngine[int64, uint64](c)
	}
	return newEngine[int32, uint32](c)
}

func newEngine[C core.Cell, U uint32 | uint64](c *core.Core) *engine[C, U] {
	return &engine[C, U]{c, []instr[C]{{}, {op: stopCalled}, {op: stopReturned}, {op: literal}}, make([]site, 4)}
}

// Stubs returns the addresses that lead back to the driver.
func (e *engine[C, U]) Stubs() core.Stubs { return stubs }

// Compile adds the whole of a routine.
func (e *engine[C, U]) Compile(job optimise.Job, unit int) (core.Compiled, error) {
	p, start := job.Plan, len(e.code)
	compiled := core.Compiled{Start: core.Address(start), Entry: core.Address(start)}
	emit := func(in instr[C], pc int) {
		if n := len(e.code) - start; n%straightRun == straightRun-1 && in.op < enter {
			e.code, e.sites = append(e.code, instr[C]{op: burn, a: 1}), append(e.sites, site{uint32(unit), uint32(pc)})
		}
		e.code, e.sites = append(e.code, in), append(e.sites, site{uint32(unit), uint32(pc)})
	}
	limits := func(op code.Op, need, grow, limit int) instr[C] {
		if need+grow > limit {
			return instr[C]{op: op, a: -1} // no depth will do
		}
		return instr[C]{op: op, a: C(need), b: C(limit - grow - need)}
	}
	entrances, starts := make([]int32, len(p.Blocks)), make([]int32, len(p.Blocks))
	emitChecks := func(i int) {
		b, justEntered := p.Blocks[i], i == 0 && p.Blocks[i].Entries == 1
		entrances[i] = int32(len(e.code))
		if !justEntered && b.Need.Data+b.Grow.Data != 0 {
			emit(limits(check, b.Need.Data, b.Grow.Data, core.MaxDepth), b.Start)
		}
		if b.Need.Float+b.Grow.Float != 0 {
			emit(limits(checkFloat, b.Need.Float, b.Grow.Float, core.MaxFloatDepth), b.Start)
		}
	}
	first := limits(enter, p.Blocks[0].Need.Data, p.Blocks[0].Grow.Data, core.MaxDepth)
	first.c = int32(p.Frame)
	emit(first, 0)
	type edge struct{ at, from, to int }
	var edges []edge
	for i, b := range p.Blocks {
		if b.Anchor || b.Rejoined {
			emitChecks(i)
		}
		starts[i] = int32(len(e.code))
		for rest := simplify[C](p, b); len(rest) > 0; {
			in, n := fuse(rest)
			if in.op == code.Exit {
				in.a = C(p.Frame)
			}
			if emit(in, rest[0].pc); in.jumps() {
				edges = append(edges, edge{len(e.code) - 1, i, p.BlockAt(in.c)})
			}
			if last := rest[n-1]; last.Op.Calls() {
				compiled.Returns = append(compiled.Returns, core.Anchor{PC: last.pc + 1, Address: core.Address(len(e.code))})
			}
			rest = rest[n:]
		}
	}
	for _, jump := range edges {
		if e.code[jump.at].c = entrances[jump.to]; p.Direct(jump.from, jump.to) {
			e.code[jump.at].c = starts[jump.to]
		}
	}
	for i, b := range p.Blocks {
		if b.Entrance && !b.Rejoined { // only the driver comes this way, so it is kept out of the loop's
			emitChecks(i)
			emit(instr[C]{op: code.Branch, c: starts[i]}, b.Start)
		}
		if p.Resumable(i) {
			compiled.Anchors = append(compiled.Anchors, core.Anchor{PC: b.Start, Address: core.Address(entrances[i])})
		}
	}
	compiled.End, compiled.Size = core.Address(len(e.code)), instrSize*(len(e.code)-start)
	return compiled, nil
}

// Truncate discards the code from an address on.
func (e *engine[C, U]) Truncate(from core.Address) {
	e.code, e.sites = e.code[:from], e.sites[:from]
	if len(e.code) < cap(e.code)/4 {
		e.code, e.sites = slices.Clone(e.code), slices.Clone(e.sites)
	}
}

// Close has nothing to give back that the collector does not.
func (e *engine[C, U]) Close() error { return nil }

// List returns a plan's superinstructions as text, with jumps numbered from the first.
// The entrances that only the driver uses are left out.
// Operands that are words or selectors are named by name, if it is not nil.
func List(width code.Width, p *optimise.Plan, name func(code.Instr) string) []string {
	if width == code.Wide {
		return new(engine[int64, uint64]).list(p, name)
	}
	return new(engine[int32, uint32]).list(p, name)
}

func (e *engine[C, U]) list(p *optimise.Plan, name func(code.Instr) string) []string {
	compiled, _ := e.Compile(optimise.Job{Plan: p}, 0)
	for _, a := range slices.Backward(compiled.Anchors) {
		if b := p.Blocks[p.BlockAt(int32(a.PC))]; b.Entrance && !b.Rejoined {
			e.code = e.code[:a.Address]
		}
	}
	lines := make([]string, len(e.code))
	for i, in := range e.code {
		if lines[i] = in.String(); name != nil && (in.op == code.Call || in.op == code.Send) {
			lines[i] = name(code.Instr{Op: in.op, A: int32(in.a)})
		}
	}
	return lines
}

// A Stepper runs one instruction at a time.
type Stepper struct {
	// Step runs an instruction that is no call, exit or throw, and whose stack effect the caller has checked.
	// It reports whether it was done, not declined, and if so whether it jumped.
	Step func(code.Instr) (done, jumped bool)
}

// NewStepper returns a stepper for a core.
func NewStepper(c *core.Core) *Stepper {
	if c.Width == code.Wide {
		return &Stepper{newEngine[int64, uint64](c).step}
	}
	return &Stepper{newEngine[int32, uint32](c).step}
}

// step puts the instruction before the stubs. It falls into the first, or jumps to the second.
func (e *engine[C, U]) step(in code.Instr) (done, jumped bool) {
	if e.code[0] = single(stepOf[C](in, 0)); in.Op.Jumps() {
		e.code[0].c = int32(stubs.Return)
	}
	e.core.Fuel = max(e.core.Fuel, 1)
	e.Run(0)
	return e.core.Reason != core.Declined, e.core.Reason == core.Returned
}
