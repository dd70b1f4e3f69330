package driver

import (
	"cmp"
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/optimise"
	"github.com/neonforth/neonforth/vm/internal/ssa"
)

// A piece is the code that an engine made of one job.
type piece struct {
	core.Compiled
	unit  *Unit
	among int32 // how many words there were
}

// A compilation is the ways into a lowered unit's code, and what the driver knows of where more is needed.
type compilation struct {
	entry   core.Address
	anchors []core.Anchor // in order of PC
	// What the plan of that entry proved.
	change optimise.Depths
	known  bool

	plan     *optimise.Plan // of a body that takes many pieces
	arrivals map[int]int    // at instructions that have no anchor
	owed     int            // steps to take before it is worth compiling again

	misses    map[int]int // by instruction: failed guesses, or wary if the code has been made again for them
	shortages int         // failed checks of the stacks
	revisions int
}

const (
	tolerated    = 8 // failures of a check that is no fault, before the code is made again without it
	wary         = -1
	maxRevisions = 6 // after which no guess is made
)

// compileEntry has a word compiled for its calls, unless it has been or there is no room.
func (d *Driver) compileEntry(u *Unit, nesting int) {
	if u.entry == 0 {
		d.compile(u, optimise.Entry, nesting)
	}
}

// compile hands a job to the engine. If that comes to nothing, the driver goes on stepping.
func (d *Driver) compile(u *Unit, from, nesting int) {
	if u.owed > 0 || u.forgotten != nil || d.leaving != nil && !u.Body.Heeds {
		return
	}
	if u.owed = d.Threshold.with(u); !d.mayOptimise(0) {
		return
	}
	job := optimise.Job{Plan: u.plan, From: from, Wary: u.isWary}
	if job.Plan == nil {
		d.compileCallees(u, nesting)
		job.Plan = d.plan(u)
	}
	if d.faults.Poll(); from == optimise.Entry {
		job.Replaces = u.entry
	} else if !job.Begins(from) {
		return
	}
	compiled, err := d.engine.Compile(job, len(d.pieces))
	if err != nil {
		return
	}
	u.owed, u.compiledAmong = 0, d.words.Count()
	d.pieces, d.budget.spent = append(d.pieces, piece{compiled, u, u.compiledAmong}), d.budget.spent+compiled.Size
	if len(u.Body.Instrs) > ssa.PieceSize {
		u.plan = job.Plan
	}
	for _, a := range compiled.Anchors {
		if i, found := u.search(a.PC); !found {
			u.anchors = slices.Insert(u.anchors, i, a)
		}
	}
	if compiled.Entry != 0 {
		u.change, u.known = job.Change, job.Known
		d.setEntry(u, compiled.Entry)
	}
}

func (d *Driver) setEntry(u *Unit, entry core.Address) {
	if u.entry = entry; d.current(u) {
		d.core.Entries[u.Word.Index] = cmp.Or(entry, d.stubs.Call)
	}
}

func (d *Driver) plan(u *Unit) *optimise.Plan {
	changes := d.changeOf
	if !d.current(u) {
		changes = nil // they speak of the words as they are now, which may not be what this body has inlined
	}
	return optimise.Analyse(u.Body, changes, u.shortages >= tolerated)
}

// compileCallees lets a unit call directly the older words that it has been seen to call.
func (d *Driver) compileCallees(u *Unit, nesting int) {
	const maxNesting = 8
	for pc, in := range u.Body.Instrs {
		if in.Op != code.Call || u.Body.Rare[pc] || in.A >= u.Word.Index || nesting == maxNesting {
			continue
		}
		if w := d.words.At(in.A); w != nil && d.formsOf(w).units != [lowered + 1]*Unit{} {
			if callee := d.lower(w); callee != nil {
				d.compileEntry(callee, nesting+1)
			}
		}
	}
}

// linked returns the unit of a colon word that is compiled, or nil. A caller may rely on it: that is the newer code,
// so it is discarded whenever the callee is.
func (d *Driver) linked(w *dict.Word) *Unit {
	if w != nil && w.Kind == dict.Colon {
		if u := d.formsOf(w).units[lowered]; u != nil && u.entry != 0 {
			return u
		}
	}
	return nil
}

func (d *Driver) link(index int32) (entry core.Address, writtenInGo bool) {
	w := d.words.At(index)
	if u := d.linked(w); u != nil {
		return u.entry, false
	}
	return 0, w != nil && w.Kind == dict.Host
}

func (d *Driver) changeOf(index int32) (optimise.Depths, bool) {
	if u := d.linked(d.words.At(index)); u != nil {
		return u.change, u.known
	}
	return optimise.Depths{}, false
}

// noteLeaving is told that a piece has ended at the cursor. In a long body the next piece is sure to be wanted.
// In any other a loop has ended, and the loop around it should get the chance to be compiled as a whole.
func (d *Driver) noteLeaving() {
	const leavings = 32
	if d.at.Unit.plan != nil {
		d.noteArrival(1)
	} else {
		d.noteArrival(leavings)
	}
}

// noteArrival has a piece compiled from the cursor on, once the driver has been there often enough.
func (d *Driver) noteArrival(enough int) {
	u, pc := d.at.Unit, d.at.PC
	if u.anchor(pc) != 0 {
		return
	}
	if u.arrivals == nil {
		u.arrivals = map[int]int{}
	}
	if u.arrivals[pc]++; u.arrivals[pc] >= enough || d.Eager {
		d.compile(u, pc, 0)
	}
}

// noteMiss has a unit compiled again if a check that is no fault keeps failing: without that guess, or with a cautious
// plan, since one of its paths wants more arguments than the others are given.
func (d *Driver) noteMiss(reason core.Reason) {
	u, pc := d.at.Unit, d.at.PC
	if reason == core.Short {
		if u.shortages++; u.shortages != tolerated {
			return
		}
		u.plan = nil
	} else if !u.miss(pc) {
		return
	}
	u.anchors, u.arrivals = nil, nil
	if u.entry != 0 && d.current(u) {
		d.compile(u, optimise.Entry, 0)
	}
}

// miss counts a failed guess, and reports whether it is time to give up all that have failed.
func (c *compilation) miss(pc int) bool {
	if c.isWary(pc) {
		return false
	} else if c.misses == nil {
		c.misses = map[int]int{}
	}
	if c.misses[pc]++; c.misses[pc] < tolerated {
		return false
	}
	for pc := range c.misses {
		c.misses[pc] = wary
	}
	c.revisions++
	return true
}

func (c *compilation) isWary(pc int) bool { return c.revisions >= maxRevisions || c.misses[pc] == wary }

// lose forgets a unit's ways into code that is gone, which is all from an address on. It may become hot again.
func (d *Driver) lose(u *Unit, from core.Address) {
	if u.entry >= from {
		d.setEntry(u, 0)
	}
	u.anchors = slices.DeleteFunc(u.anchors, func(a core.Anchor) bool { return a.Address >= from })
	if u.plan, u.arrivals = nil, nil; !d.Eager {
		u.owed = d.Threshold.with(u)
	}
}

func (c *compilation) search(pc int) (int, bool) {
	return slices.BinarySearchFunc(c.anchors, pc, func(a core.Anchor, pc int) int { return a.PC - pc })
}

// anchor returns the address at which the engine can take over at an instruction, or 0.
func (u *Unit) anchor(pc int) core.Address {
	if u.form != lowered || len(u.anchors) == 0 || u.forgotten != nil {
		return 0
	}
	if i, found := u.search(pc); found {
		return u.anchors[i].Address
	}
	return 0
}
