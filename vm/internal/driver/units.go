package driver

import (
	"fmt"
	"math"
	"slices"

	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/native"
	"github.com/neonforth/neonforth/vm/internal/optimise"
	"github.com/neonforth/neonforth/vm/internal/threaded"
)

// A Choice says which engine to use.
type Choice int

const (
	Auto Choice = iota
	Threaded
	Native
)

// An engine compiles planned bodies and runs them.
type engine interface {
	Stubs() core.Stubs
	Compile(plan *optimise.Plan, unit int) (core.Compiled, error)
	Run(from core.Address)
	Truncate(from core.Address)
	Close() error
}

// A Unit is a word's body, made when the word first runs, and what the engine has compiled from it, if anything.
type Unit struct {
	Word *dict.Word
	Body *optimise.Body

	compiled core.Compiled
	words    int32 // how many there were when it was compiled: it may have inlined any of them

	declines  int
	cautious  bool
	successor *Unit // the same body, planned cautiously
	discarded bool
}

// forms is what the driver has made of one word.
type forms struct {
	optimised, plain *Unit
	expected         int32 // its place in the core's Expected, or 0
}

// formsOf returns a word's entry in the table, which is good until the next call.
func (d *Driver) formsOf(w *dict.Word) *forms {
	if !d.words.Defined(w) {
		return new(forms)
	}
	if missing := int(w.Index) + 1 - len(d.forms); missing > 0 {
		d.forms = append(d.forms, make([]forms, missing)...)
	}
	return &d.forms[w.Index]
}

func (d *Driver) newEngine(choice Choice) (engine, error) {
	if choice == Native || choice == Auto && native.Proven {
		e, err := native.New(d.core, d.link)
		if err == nil {
			d.guesser = guesser{d} // to the threaded engine a test costs as much as the call that it would save
			return e, nil
		} else if choice == Native {
			return nil, fmt.Errorf("the native engine cannot run: %w", err)
		}
	}
	return threaded.New(d.core), nil
}

// link lets machine code call a colon word directly once it is compiled. The caller is then the newer unit,
// so it is discarded whenever the callee is.
func (d *Driver) link(index int32) (entry core.Address, writtenInGo bool) {
	w := d.words.At(index)
	if w != nil && w.Kind == dict.Colon && d.formsOf(w).optimised != nil {
		return d.formsOf(w).optimised.compiled.Entry, false
	}
	return 0, w != nil && w.Kind == dict.Host
}

// unitFor returns the unit to run a word with. Compiling does not pay for the library's booting,
// nor for a constant or a primitive that the text interpreter meets.
func (d *Driver) unitFor(w *dict.Word, fromGo bool) *Unit {
	d.RequireRunnable(w)
	f := d.formsOf(w)
	if f.optimised != nil && d.Watcher == nil {
		return f.optimised
	}
	if d.Watcher != nil || !d.words.Sealed() || fromGo && w.Kind != dict.Colon {
		if f.plain == nil {
			f.plain = &Unit{Word: w, Body: optimise.Plain(w.Routine, d.words.Settled)}
		}
		return f.plain
	}
	return d.compileUnit(&Unit{Word: w, Body: optimise.LowerFor(d.core.Width, w.Routine, d.words.Settled, d.guesser)})
}

// RequireRunnable throws for a word whose definition is under way.
func (d *Driver) RequireRunnable(w *dict.Word) {
	if w.Unfinished {
		d.faults.Throw(fault.Unsupported, w.Label()+" cannot run until its definition is finished")
	}
}

// compileUnit makes u its word's code. If the engine has no room, the driver steps through it instead.
func (d *Driver) compileUnit(u *Unit) *Unit {
	d.reclaimCode()
	d.formsOf(u.Word).optimised, u.words = u, d.words.Count()
	if compiled, err := d.engine.Compile(optimise.Analyse(u.Body, u.cautious), len(d.units)); err == nil {
		u.compiled, d.units = compiled, append(d.units, u)
		d.core.Entries[u.Word.Index] = compiled.Entry
	}
	return u
}

// noteDecline plans a word again, cautiously, if its stack checks keep failing:
// one of its paths wants more arguments than the others are given.
func (d *Driver) noteDecline() {
	const patience = 16
	u, pc := d.at.Unit, d.at.PC
	if u.cautious || d.formsOf(u.Word).optimised != u || pc != 0 && u.anchor(pc) == 0 {
		return
	}
	if u.declines++; u.declines == patience {
		u.successor = d.compileUnit(&Unit{Word: u.Word, Body: u.Body, cautious: true})
	}
}

// anchor returns the address at which the engine can take over at an instruction, or 0.
func (u *Unit) anchor(pc int) core.Address {
	if u.successor != nil && !u.successor.discarded {
		u = u.successor
	}
	anchors := u.compiled.Anchors
	if i, ok := slices.BinarySearchFunc(anchors, pc, func(a core.Anchor, pc int) int { return a.PC - pc }); ok {
		return anchors[i].Address
	}
	return 0
}

// Added lets the engines call a new word.
func (d *Driver) Added(w *dict.Word) {
	d.core.Entries[w.Index], d.core.Words = d.stubs.Call, uint32(w.Index+1)
}

// Uncompile has a word compiled afresh when it next runs.
func (d *Driver) Uncompile(w *dict.Word) {
	f := d.formsOf(w)
	if f.optimised, f.plain = nil, nil; d.words.Defined(w) {
		d.core.Entries[w.Index] = d.stubs.Call
	}
}

// Forgotten takes back the forms of the newest words, and each unit that may have inlined one.
func (d *Driver) Forgotten(words []*dict.Word) {
	first := words[0].Index
	for _, u := range slices.Backward(d.units) {
		if u.words <= first && !u.discarded {
			break
		}
		if u.discarded = true; d.formsOf(u.Word).optimised == u {
			d.Uncompile(u.Word)
		}
	}
	d.reclaimCode()
	for _, w := range words {
		d.core.Entries[w.Index], d.core.Expected[d.formsOf(w).expected] = d.stubs.Call, math.MaxUint64
	}
	d.forms, d.core.Words = slices.Delete(d.forms, int(first), len(d.forms)), uint32(first)
}

// reclaimCode gives back the discarded code at the end, as far as no frame is still running it.
func (d *Driver) reclaimCode() {
	keep := len(d.units)
	for keep > 0 && d.units[keep-1].discarded {
		keep--
	}
	if keep == len(d.units) {
		return
	}
	for at := range d.Cursors {
		for keep < len(d.units) && at.Unit.compiled.End > d.units[keep].compiled.Start {
			keep++
		}
	}
	if keep < len(d.units) {
		d.engine.Truncate(d.units[keep].compiled.Start)
		d.units = slices.Delete(d.units, keep, len(d.units))
	}
}

// CodeSize returns how much code the engine holds, in its own units.
func (d *Driver) CodeSize() int {
	if len(d.units) == 0 {
		return 0
	}
	return int(d.units[len(d.units)-1].compiled.End - d.units[0].compiled.Start)
}
