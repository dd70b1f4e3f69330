package vm

import (
	"fmt"

	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/optimise"
	"github.com/neonforth/neonforth/vm/internal/threaded"
)

// The driver is the inner interpreter. It can run any body by itself, one checked instruction at a time (step.go),
// and that is the only place where compiled code faults. An engine is an accelerator: it runs until it meets
// something it will not do, and hands back with the stacks as the driver would have had them. So the engines
// cannot differ in their errors. All three share the return stack:
//
//	RP -> | slots of the running frame | return address | slots of its caller | return address | ...
//
// A return address is a place in the engine's code, or the Return stub if the driver made the call.
// Each Return stub has an entry in frames.

const (
	fuelPerTurn = 1 << 16
	maxNesting  = 20_000
)

// An engine compiles planned bodies and runs them.
type engine interface {
	Stubs() core.Stubs
	Compile(plan *optimise.Plan, unit int) (core.Compiled, error)
	Run(from core.Address)
	Truncate(from core.Address)
	Close() error
}

// A cursor is an instruction of a unit.
type cursor struct {
	unit *unit
	pc   int
}

// A frame is a call that the driver made: from the instruction at a cursor or, if that is zero, for Go.
type frame struct {
	cursor
	rp uint32 // where its return address is
}

type driver struct {
	engine  engine
	stubs   core.Stubs
	stepper *threaded.Stepper
	units   []*unit // the compiled ones, in order of address
	frames  []frame

	guesser  optimise.Guesser
	expected int32 // how many of the core's Expected have been given out

	at      cursor // the instruction being stepped, or zero while Go or an engine runs
	host    *word  // the Go word that is running
	nesting int
	flying  *Error // the throw that is unwinding Go words, if catch may take it
	caught  *Error // the latest, in case the program throws its code again
	watcher watcher
}

// A checkpoint is where the driver stood before a call from Go.
type checkpoint struct {
	rp, ap, handler uint32
	frames, nesting int
	host            *word
	watcher         watcher
}

func (d *driver) checkpoint(c *core.Core) checkpoint {
	return checkpoint{c.RP, c.AP, c.Handler, len(d.frames), d.nesting, d.host, d.watcher}
}

func (d *driver) rollBack(c *core.Core, to checkpoint) {
	c.RP, c.AP, c.Handler = to.rp, to.ap, to.handler
	d.frames, d.nesting, d.host, d.watcher, d.at = d.frames[:to.frames], to.nesting, to.host, to.watcher, cursor{}
	d.flying = nil
}

// An action is what the driver does next.
type action uint8

const (
	calling   action = iota // word Callee, whose return address has been pushed
	running                 // the engine, from Resume
	stepping                // at the cursor
	returning               // to the address on top of the return stack
	done
)

// Execute runs the word of an execution token.
func (m *Machine) Execute(xt Cell) { m.execute(m.word(xt)) }

func (m *Machine) execute(w *word) {
	d := &m.driver
	if d.nesting == maxNesting {
		m.Throw(codeReturnOverflow, fmt.Sprintf("return stack overflow: calls through built-in words are nested %d deep", maxNesting))
	}
	host := d.host
	if d.nesting++; w.kind == hostWord {
		d.host = w
		w.run(m)
	} else {
		start := d.checkpoint(m.core)
		m.pushFrame(cursor{})
		for next := m.enter(w, true); next != done; {
			next = m.drive(next, &start)
		}
	}
	d.nesting, d.host = d.nesting-1, host
}

// pushFrame pushes the return address of a call that the driver makes.
func (m *Machine) pushFrame(from cursor) {
	d, s := &m.driver, m.core.State
	if s.RP < core.ReturnFloor {
		m.returnOverflow()
	}
	s.RP--
	s.Returns[s.RP] = uint64(d.stubs.Return)
	d.frames, d.at = append(d.frames, frame{from, s.RP}), cursor{}
}

// drive runs until the call from Go is done, or until a catch inside it has taken a throw from a Go word.
func (m *Machine) drive(next action, start *checkpoint) (after action) {
	d, s := &m.driver, m.core.State
	defer func() {
		// Recovering only what will be caught here keeps unwinding linear, and lets any other panic pass untouched.
		if e := d.flying; after != done && e != nil && m.catchesWithin(start) {
			recover()
			d.caught, d.flying = e, nil
			after = m.catch(e.Code, start)
		}
	}()
	for next != done {
		switch next {
		case calling:
			next = m.enter(m.callee(int32(s.Callee)), false)
		case running:
			next = m.runEngine()
		case stepping:
			next = m.step(start)
		case returning:
			next = m.leave()
		}
	}
	return done
}

// runEngine runs the engine until it stops for something else than a Go word, which it is quicker to call from here.
func (m *Machine) runEngine() action {
	d, s := &m.driver, m.core.State
	for {
		d.engine.Run(s.Resume)
		if s.Reason != core.Called {
			return m.stopped()
		}
		words := m.dictionary.words
		if int(s.Callee) >= len(words) || words[s.Callee].kind != hostWord || d.watcher != nil {
			return calling
		}
		m.Poll()
		d.host = words[s.Callee]
		d.host.run(m)
		if next := m.leave(); next != running {
			return next
		}
	}
}

func (m *Machine) callee(index int32) *word {
	if int(index) >= len(m.dictionary.words) {
		m.Throw(codeAddress, "the word that this calls has been forgotten")
	}
	return m.dictionary.words[index].resolved()
}

// enter starts a word whose return address has been pushed.
func (m *Machine) enter(w *word, fromGo bool) action {
	d, s := &m.driver, m.core.State
	if w.kind == hostWord {
		m.Poll()
		if d.host = w; d.watcher != nil {
			d.watcher.entered(w)
		}
		w.run(m)
		return returning
	}
	u := m.unitFor(w, fromGo)
	if u.compiled.Entry != 0 {
		s.Resume = u.compiled.Entry
		return running
	}
	s.RP -= uint32(u.body.Frame)
	d.at = cursor{u, 0}
	if d.watcher != nil {
		clear(s.Returns[s.RP : s.RP+uint32(u.body.Frame)])
		d.watcher.entered(w)
	}
	return stepping
}

// leave pops a return address and goes there.
func (m *Machine) leave() action {
	d, s := &m.driver, m.core.State
	s.Resume = core.Address(s.Returns[s.RP])
	if s.RP++; s.Resume != d.stubs.Return {
		return running
	}
	return m.popFrame()
}

func (m *Machine) popFrame() action {
	d := &m.driver
	caller := d.frames[len(d.frames)-1].cursor
	d.frames = d.frames[:len(d.frames)-1]
	if d.watcher != nil {
		d.watcher.returned(false)
	}
	if caller.unit == nil {
		return done
	}
	d.at = cursor{caller.unit, caller.pc + 1}
	return m.handOver()
}

// handOver gives the engine the instruction at the cursor if it can start there.
func (m *Machine) handOver() action {
	d := &m.driver
	if address := d.at.unit.anchor(d.at.pc); address != 0 {
		m.core.Resume, d.at = address, cursor{}
		return running
	}
	return stepping
}

// stopped deals with the engine's reason for stopping.
func (m *Machine) stopped() action {
	d, s := &m.driver, m.core.State
	if s.Reason == core.Returned {
		return m.popFrame()
	}
	d.at = cursor{d.units[s.Unit], int(s.PC)}
	if s.Reason == core.Declined {
		m.noteDecline()
		return stepping
	}
	m.refuel()
	d.at = cursor{}
	return running
}

// refuel is what happens every so often in a long computation. Being in Go lets other goroutines run, too.
func (m *Machine) refuel() {
	m.core.Fuel = fuelPerTurn
	m.core.Yield()
	m.Poll()
	m.flushIfStale()
}

// catchesWithin reports whether the innermost catch began after the given call from Go.
func (m *Machine) catchesWithin(start *checkpoint) bool {
	return m.core.Handler != 0 && m.core.Handler < start.rp
}

// catch returns from the innermost catch with a throw code.
//
// Cells that the thrower had taken off the stack must hold something, and what an engine left there is not the
// same for all. So the top few get back the values that they had at the catch, and the rest are zero.
func (m *Machine) catch(code Cell, start *checkpoint) action {
	d, s := &m.driver, m.core.State
	saved := s.Returns[s.Handler : s.Handler+core.TrySlots]
	sp, fp := uint32(saved[core.TrySP]), uint32(saved[core.TryFP])
	if s.SP < sp {
		clear(s.Data[s.SP+1 : sp+1])
		for i := range min(sp-s.SP, core.KeptCells) {
			s.Data[sp-i] = Cell(saved[core.TrySlots-1-i])
		}
	}
	if s.FP < fp {
		clear(s.Floats[s.FP+1 : fp+1])
	}
	for d.frames[len(d.frames)-1].rp < s.Handler {
		d.frames = d.frames[:len(d.frames)-1]
	}
	s.SP, s.FP, s.AP = sp+1, fp, uint32(saved[core.TryAP])
	s.Data[s.SP] = code
	s.RP, s.Handler = s.Handler+core.TrySlots, uint32(saved[core.TryHandler])
	if d.nesting, d.watcher, d.at = start.nesting, start.watcher, (cursor{}); d.watcher != nil {
		d.watcher.returned(true)
	}
	return returning
}
