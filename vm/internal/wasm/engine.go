// Package wasm is the engine for browsers. It turns the SSA form into WebAssembly modules while the program runs.
//
// The modules share the Go program's memory, and each engine has a table with a slot for each piece that it has compiled.
// A piece is one function, whose values are in locals. An address is a slot and a point in that function: 0 is its
// start, and the rest are the places after a call and at a poll.
//
//	function(at, sp, rp, top) -> top, sp
//
// A call is WebAssembly's own, but it also pushes its address on the core's return stack, and no value lives across it.
// So the browser's stack holds nothing that is needed. To stop, a function returns an sp of 0, and so do all its callers.
// To go on, the runtime calls the function of an address with at set to minus the point, and when that returns it does
// the same for the next return address. Recursion that is too deep for the browser's stack stops and goes on in that way
// too. And as a long loop is entered again after each poll, it gets the better code that a browser makes of a hot function.
//
// Read encode.go and module.go for the format, then routine.go and control.go, and then runtime.go.
package wasm

import (
	"errors"

	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/optimise"
	"github.com/neonforth/neonforth/vm/internal/ssa"
)

const (
	pointBits = 15
	// maxSlots keeps the modules to a number for which any browser has pages.
	maxSlots = 1 << 13
	// What a browser is reckoned to spend on a piece, and on each byte of it.
	pieceCost, byteCost = 2 << 10, 4
)

func addressOf(slot, point int) core.Address { return core.Address(slot<<pointBits | point) }
func slotOf(a core.Address) int              { return int(a >> pointBits) }

var errRefused = errors.New("the browser refuses to compile WebAssembly")

// An Engine holds the code of all routines.
type Engine struct {
	layout
	core   *core.Core
	middle ssa.Compiler
	table  table
	pieces []piece // by slot
	// The browser is given all that has been compiled since the engine last ran, as one module.
	batch module
	// refused is the first slot that the browser would not fill, or else maxSlots.
	refused int
}

// A piece is what is kept of one job.
type piece struct {
	unit, frame uint32
	from        int
	exits       []exit
}

// An exit is a place at which code stops. The code puts all values at home or in the Spills, and gives the exit's number.
type exit struct {
	op     exitOp
	reason core.Reason
	pc     int32
	above  [2]int32
	point  int32 // at which a poll goes on
}

// An exitOp is what can be tried before the driver is troubled.
type exitOp uint8

const (
	nothing exitOp = iota
	descend        // start the routine again, on an empty stack of the browser's
	unwind         // throw
)

// New returns an engine for a core, or says why there cannot be one.
func New(c *core.Core) (*Engine, error) {
	t, err := openTable()
	if err != nil {
		return nil, err
	}
	e := &Engine{layout: layoutOf(c), core: c, table: t, pieces: make([]piece, runtimeSlots), refused: maxSlots}
	e.middle.Machine, e.batch.cell = ssa.Machine{Width: c.Width, Memory: int64(len(c.Memory))}, e.cell
	if e.writeRuntime(&e.batch); !e.install() {
		return nil, errors.Join(errRefused, e.Close())
	}
	return e, nil
}

// Stubs returns the addresses that lead back to the driver.
func (e *Engine) Stubs() core.Stubs {
	return core.Stubs{Call: addressOf(slotCalled, 0), Return: addressOf(slotReturned, 0), Literal: addressOf(slotLiteral, 0)}
}

// Middle returns what makes the SSA form.
func (e *Engine) Middle() *ssa.Compiler { return &e.middle }

// Compile adds a routine, or a piece of one, to the batch. Other words call it only through the core's Entries.
func (e *Engine) Compile(job optimise.Job, unit int) (core.Compiled, error) {
	slot := len(e.pieces)
	if slot >= e.refused {
		return core.Compiled{}, errors.New("there is no room for more code")
	}
	t := newTranslator(e.layout, e.middle.Compile(job, linking(job)), job.Word, slot)
	if len(t.locals) > core.SpillCount || len(t.points) >= 1<<pointBits {
		return core.Compiled{}, errors.New("it has too many values")
	}
	t.translate(&e.batch)
	e.pieces = append(e.pieces, piece{uint32(unit), uint32(job.Frame), job.From, t.exits})
	compiled := core.Compiled{Start: addressOf(slot, 0), End: addressOf(slot+1, 0), Returns: t.returns()}
	if compiled.Size = pieceCost + byteCost*len(t.code); job.From == optimise.Entry {
		compiled.Entry = compiled.Start
	} else {
		compiled.Anchors = []core.Anchor{{PC: job.From, Address: compiled.Start}}
	}
	return compiled, nil
}

// install hands the batch over, and reports whether the browser took it.
func (e *Engine) install() bool {
	defer e.batch.restart(e.batch.end())
	return e.table.install(e.batch.encode(), e.batch.end())
}

// Run runs from an address until it has a reason to stop.
func (e *Engine) Run(from core.Address) {
	s := e.core.State
	if first := e.batch.first; len(e.batch.slots) > 0 && !e.install() {
		e.refused = first
		e.table.fill(first, len(e.pieces), slotCalled)
	}
	if slotOf(from) >= e.refused {
		e.decline(&e.pieces[slotOf(from)])
		return
	}
	for s.Resume = from; ; {
		if e.table.run(); s.Reason != core.Declined || !e.takeExit() {
			return
		}
	}
}

// decline stands for a piece that has no code, although the driver was promised it.
func (e *Engine) decline(p *piece) {
	s := e.core.State
	if s.Reason, s.Unit, s.PC = core.Declined, p.unit, uint32(max(p.from, 0)); p.from == optimise.Entry {
		s.RP -= p.frame
	}
}

// takeExit finishes a stop whose slot is in Unit and whose exit is in PC. It reports whether the engine can go on at Resume.
func (e *Engine) takeExit() bool {
	s, slot := e.core.State, int(e.core.Unit)
	p := &e.pieces[slot]
	x := &p.exits[s.PC]
	s.SP, s.FP = s.SP+uint32(x.above[ssa.Cells]), s.FP+uint32(x.above[ssa.Floats])
	s.Reason, s.Unit, s.PC, s.Resume = x.reason, p.unit, uint32(x.pc), addressOf(slot, int(x.point))
	switch {
	case x.op == descend:
		s.RP += p.frame
		return true
	case x.op == unwind && s.Handler != 0 && s.Handler < s.Reach && s.Cell(s.SP) != s.Story:
		s.SP--
		s.Catch(s.Cell(s.SP + 1))
		s.Resume = core.Address(s.Returns[s.RP])
		s.RP++
		return true
	}
	return false
}

// Truncate discards the code from an address on.
func (e *Engine) Truncate(from core.Address) {
	slot := slotOf(from)
	e.table.fill(slot, e.batch.first, slotCalled) // which lets the browser drop their modules
	e.batch.truncate(slot)
	clear(e.pieces[slot:])
	if e.pieces = e.pieces[:slot]; slot <= e.refused {
		e.refused = maxSlots
	}
}

// Close lets the browser drop all the code.
func (e *Engine) Close() error {
	e.table.close()
	return nil
}
