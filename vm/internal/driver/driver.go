// Package driver is the inner interpreter. It runs words, and owns their compiled forms.
//
// It can run any body by itself, one checked instruction at a time (step.go), and that is the only place where compiled
// code faults. An engine is an accelerator: it runs until it meets something it will not do, and hands back with the
// stacks as the driver would have had them. So the engines cannot differ in their errors. All three share the return stack:
//
//	RP -> | slots of the running frame | return address | slots of its caller | return address | ...
//
// A return address is a place in the engine's code, or the Return stub if the driver made the call.
// Each Return stub has an entry in the driver's frames.
package driver

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/native"
	"github.com/neonforth/neonforth/vm/internal/output"
	"github.com/neonforth/neonforth/vm/internal/space"
	"github.com/neonforth/neonforth/vm/internal/ssa"
	"github.com/neonforth/neonforth/vm/internal/state"
	"github.com/neonforth/neonforth/vm/internal/threaded"
)

// A Cell is a number, an address, a flag or an execution token.
type Cell = space.Cell

const (
	fuelPerTurn  = 1 << 16
	fuelPerCatch = 1 << 10 // a throw that reaches the driver may have recorded a backtrace, which is slow
	fuelPerPiece = 1 << 6
)

// A Cursor is an instruction of a unit.
type Cursor struct {
	Unit *Unit
	PC   int
}

// Instr returns the instruction at a cursor.
func (c Cursor) Instr() code.Instr { return c.Unit.Body.Instrs[c.PC] }

// Origin returns the instruction as it was written.
func (c Cursor) Origin() *code.Origin { return &c.Unit.Body.Origins[c.PC] }

// A frame is a call that the driver made: from an instruction or, with no unit, for Go.
type frame struct {
	unit *Unit
	pc   int32
	rp   uint32 // where its return address is
}

func (f frame) cursor() Cursor { return Cursor{f.unit, int(f.pc)} }

// A Watcher sees every call and instruction. While there is one, the driver steps through unoptimised code
// and leaves the engine alone. So the tools work alike on both engines, and cost nothing when they are off.
type Watcher interface {
	// Entered is told of a word that has just been called: the newest of the driver's frames is its caller's.
	Entered(w *dict.Word)
	Stepping(at Cursor)
	// Returned is told that the driver has fewer frames than it had.
	Returned(thrown bool)
	// Suspended is told so of the frames of a task that will go on. The result is called when they are about to come back.
	Suspended() (resume func())
}

// Parts are those of a machine that the driver works in.
type Parts struct {
	Core    *core.Core
	Faults  *fault.Thrower
	Memory  *space.Memory
	Stacks  *space.Stacks
	Out     *output.Printer
	Words   *dict.Dictionary
	Classes *dict.Classes
	States  *state.Table
}

// A Driver runs one machine's words.
type Driver struct {
	// Host is the Go word that is running.
	Host    *dict.Word
	Watcher Watcher
	// Eager has each word compiled at its first call, hot or not.
	Eager     bool
	Threshold Threshold
	// Stepped counts the instructions that the driver has run itself, with no watcher.
	Stepped int

	core    *core.Core
	faults  *fault.Thrower
	memory  *space.Memory
	stacks  *space.Stacks
	out     *output.Printer
	words   *dict.Dictionary
	classes *dict.Classes
	states  *state.Table

	engine  engine
	native  *native.Engine // the same, if it is that one, for a call that Go can inline
	middle  *ssa.Compiler  // or nil, if the engine needs none
	stubs   core.Stubs
	stepper *threaded.Stepper
	budget  budget
	steps   steps

	forms   []*[formsPage]forms // by word
	lowered []*Unit             // the oldest first
	pieces  []piece             // in order of address

	lost []*dict.Word // for Recompile, the newest first

	guesser *guesser // or nil
	settle  func()   // nil unless locals are kept

	tasks   *tasks   // or nil
	pause   uint32   // the index of that word, once it has switched tasks
	leaving *leaving // or nil

	frames  []frame
	at      Cursor // the instruction being stepped, or zero while Go or an engine runs
	nesting int
}

// New returns a driver, which becomes the dictionary's Runner.
func New(r Parts, choice Choice) (*Driver, error) {
	d := &Driver{core: r.Core, stepper: threaded.NewStepper(r.Core), budget: newBudget(r.Memory.Size()), Eager: eager}
	if err := d.startEngine(choice); err != nil {
		return nil, err
	}
	d.stubs = d.engine.Stubs()
	d.Attach(r)
	d.Reserved(1, d.words.Count())
	return d, nil
}

// Native reports whether the engine makes machine code, or has a browser make it.
func (d *Driver) Native() bool { return d.middle != nil }

// Close gives back the engine's code.
func (d *Driver) Close() error { return d.engine.Close() }

// An action is what the driver does next.
type action uint8

const (
	calling   action = iota // word Callee, whose return address has been pushed
	running                 // the engine, from Resume
	stepping                // at the cursor
	returning               // to the address on top of the return stack
	switching               // to another task, since the main one has to wait
	done
)

// Execute runs a word.
func (d *Driver) Execute(w *dict.Word) {
	if d.nesting == core.MaxNesting {
		d.faults.Throwf(fault.ReturnOverflow, "return stack overflow: calls through built-in words are nested %d deep", core.MaxNesting)
	}
	d.core.YieldAtTimes()
	host := d.Host
	if d.nesting++; w.Kind == dict.Host && !w.Switches {
		d.Host = w
		w.Run(d.states)
	} else if !d.shortcut(w) {
		start := d.checkpoint()
		d.pushFrame(Cursor{})
		next := calling // for a word that switches, since a catch in another task needs drive
		if d.core.Callee = uint32(w.Index); w.Kind != dict.Host {
			next = d.enter(w)
		}
		for next != done {
			next = d.drive(next, &start)
		}
	}
	d.nesting, d.Host = d.nesting-1, host
}

// ExecuteCode runs instructions that are no word's.
func (d *Driver) ExecuteCode(instrs []code.Instr) {
	w := dict.NewWord("", dict.Primitive)
	w.SetCode(instrs...)
	d.Execute(w)
}

// pushFrame pushes the return address of a call that the driver makes.
func (d *Driver) pushFrame(from Cursor) {
	s := d.core.State
	if s.RP < core.ReturnFloor || len(d.frames) >= d.budget.frames {
		d.returnOverflow()
	}
	s.RP--
	s.Returns[s.RP] = uint64(d.stubs.Return)
	d.frames, d.at = append(d.frames, frame{from.Unit, int32(from.PC), s.RP}), Cursor{}
}

// drive runs until the call from Go is done, or until a catch inside it has taken a throw from a Go word.
func (d *Driver) drive(next action, start *checkpoint) (after action) {
	defer func() {
		// Recovering only what will be caught here keeps unwinding linear, and lets any other panic pass untouched.
		if f := d.faults.Flying; after != done && f != nil && d.catchesWithin(start) {
			if thrown := recover(); thrown != f { // a Go word's deferred call has panicked, or has swallowed the throw
				if d.faults.Flying = nil; thrown != nil {
					panic(thrown)
				}
				return
			}
			d.faults.Story, d.faults.Flying = f, nil
			after = d.catch(f.Code, start)
		}
	}()
	for next != done {
		switch next {
		case calling:
			next = d.enter(d.callee(int32(d.core.Callee)))
		case running:
			next = d.runEngine()
		case stepping:
			next = d.step(start)
		case returning:
			next = d.leave()
		case switching:
			d.passTurn(d.tasks.turn.next)
			next = returning
		}
	}
	return done
}

// runEngine runs the engine until it stops for something else than a Go word, which it is quicker to call from here.
func (d *Driver) runEngine() action {
	s := d.core.State
	for {
		s.Reach, s.Story = d.frames[len(d.frames)-1].rp, d.faults.StoryCode()
		if d.native != nil {
			d.native.Resume(s)
		} else {
			d.engine.Run(s.Resume)
		}
		if s.Reason != core.Called {
			if d.native != nil {
				d.native.Settle()
			}
			return d.stopped()
		}
		if s.Callee == d.pause && d.pauseQuickly(s) {
			continue
		}
		w := d.words.At(int32(s.Callee))
		if w == nil || w.Kind != dict.Host || d.Watcher != nil {
			return calling
		}
		d.core.YieldAtTimes()
		d.faults.Poll()
		d.Host = w
		w.Run(d.states)
		if !d.popReturn() {
			return d.popFrame()
		}
	}
}

// shortcut pushes what a variable or a constant gives, and lets the engine do so from now on. Such a word needs no unit.
func (d *Driver) shortcut(w *dict.Word) bool {
	if !w.IsLiteral || d.Watcher != nil || d.core.SP >= core.MaxDepth {
		return false
	}
	if d.stubs.Literal != 0 && d.words.Defined(w) {
		d.core.Literals[w.Index], d.core.Entries[w.Index] = w.Literal, d.stubs.Literal
	}
	d.stacks.Push(w.Literal)
	return true
}

func (d *Driver) callee(index int32) *dict.Word {
	w := d.words.At(index)
	if w == nil {
		d.forgottenCallee()
	}
	return w.Resolved()
}

func (d *Driver) forgottenCallee() {
	d.faults.Throw(fault.Address, "the word that this calls has been forgotten")
}

// enter starts a word whose return address has been pushed.
func (d *Driver) enter(w *dict.Word) action {
	if w.Kind == dict.Host {
		d.core.YieldAtTimes()
		d.faults.Poll()
		if d.Host = w; d.Watcher != nil {
			d.Watcher.Entered(w)
		}
		w.Run(d.states)
		return returning
	} else if d.shortcut(w) {
		return returning
	}
	return d.enterUnit(d.unitFor(w))
}

func (d *Driver) enterUnit(u *Unit) action {
	s := d.core.State
	if u.form == lowered && u.entry != 0 {
		s.Resume = u.entry
		return running
	}
	u.counts.Calls++
	s.RP -= uint32(u.Body.Frame)
	d.at = Cursor{u, 0}
	if d.Watcher != nil {
		clear(s.Returns[s.RP : s.RP+uint32(u.Body.Frame)])
		d.Watcher.Entered(u.Word)
	}
	return stepping
}

// leave pops a return address and goes there.
func (d *Driver) leave() action {
	if d.popReturn() {
		return running
	}
	return d.popFrame()
}

// popReturn makes a return address the place to resume at, and reports whether it is in the engine's code.
func (d *Driver) popReturn() bool {
	s := d.core.State
	s.Resume = core.Address(s.Returns[s.RP])
	s.RP++
	return s.Resume != d.stubs.Return
}

func (d *Driver) popFrame() action {
	caller := d.Caller()
	d.frames = d.frames[:len(d.frames)-1]
	if d.Watcher != nil {
		d.Watcher.Returned(false)
	}
	if caller.PC == endOfTask {
		return d.taskReturned()
	}
	if d.leaving != nil && (caller.Unit == nil || !caller.Unit.Body.Heeds) {
		d.requireNotLeft(caller)
	}
	if caller.Unit == nil {
		return done
	}
	d.at = Cursor{caller.Unit, caller.PC + 1}
	return d.handOver()
}

// handOver gives the engine the instruction at the cursor if it can start there.
func (d *Driver) handOver() action {
	if address := d.at.Unit.anchor(d.at.PC); address != 0 && d.Watcher == nil {
		d.core.Resume, d.at = address, Cursor{}
		return running
	}
	return stepping
}

// stopped deals with the engine's reason for stopping.
func (d *Driver) stopped() action {
	s := d.core.State
	if s.Reason == core.Returned {
		return d.popFrame()
	}
	switch d.at = (Cursor{d.pieces[s.Unit].unit, int(s.PC)}); s.Reason {
	case core.Polled:
		d.refuel()
		d.at = Cursor{}
		return running
	case core.Left:
		d.spend(fuelPerPiece)
		d.noteLeaving()
		return d.handOver()
	case core.Short, core.Misguessed:
		d.noteMiss(s.Reason)
	}
	return stepping
}

func (d *Driver) spend(fuel int32) {
	if d.core.Fuel -= fuel; d.core.Fuel <= 0 {
		d.refuel()
	}
}

// refuel is what happens every so often in a long computation. Being in Go lets other goroutines run, too.
func (d *Driver) refuel() {
	d.core.Fuel = fuelPerTurn
	d.core.Yield()
	d.faults.Poll()
	d.out.FlushIfStale()
}
