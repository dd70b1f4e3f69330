package driver

import (
	"cmp"
	"fmt"
	"runtime"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/effect"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/native"
	"github.com/neonforth/neonforth/vm/internal/optimise"
	"github.com/neonforth/neonforth/vm/internal/ssa"
	"github.com/neonforth/neonforth/vm/internal/threaded"
	"github.com/neonforth/neonforth/vm/internal/wasm"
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
	Compile(job optimise.Job, piece int) (core.Compiled, error)
	Run(from core.Address)
	Truncate(from core.Address)
	Close() error
}

// A form is one of the bodies of package optimise.
type form uint8

const (
	plain form = iota
	first
	lowered
)

// A Unit is one of a word's bodies, and what the driver has learnt by running it.
//
// A word starts with its plain body or, if it has a loop, its first one. The driver steps through that, and counts.
// Once that has taken as long as compiling would, the word gets its lowered body, which is the one that engines compile.
type Unit struct {
	Word      *dict.Word
	Body      *optimise.Body
	form      form
	forgotten *forgottenWords

	// Before it is lowered.
	steps   int // since it was made, or last proved hot
	counts  optimise.Counts
	seen    map[int][]int32 // the words that each execute has reached, by its index as written
	outgrew bool            // a call that is still in a loop should move to the lowered body

	// How many words there were when it was lowered, and when it was last compiled. It may rely on any of them.
	loweredAmong, compiledAmong int32
	*compilation                // nil before it is lowered
}

// formsPage is how many forms are made at a time. Most words never run.
const formsPage = 32

// forms is what the driver has made of one word.
type forms struct {
	units    [lowered + 1]*Unit
	expected int32 // its place in the core's Expected, or 0
	lostOnce bool  // its code has gone with newer words
}

// counted returns the unit that the word runs before it is lowered, if it has one.
func (f *forms) counted() *Unit { return cmp.Or(f.units[first], f.units[plain]) }

// current reports whether a unit is still its word's.
func (d *Driver) current(u *Unit) bool { return d.formsOf(u.Word).units[u.form] == u }

// formsOf returns a word's entry in the table.
func (d *Driver) formsOf(w *dict.Word) *forms {
	if !d.words.Defined(w) {
		return new(forms)
	}
	page := int(w.Index) / formsPage
	if page >= len(d.forms) {
		d.forms = append(d.forms, make([]*[formsPage]forms, page+1-len(d.forms))...)
	}
	if d.forms[page] == nil {
		d.forms[page] = new([formsPage]forms)
	}
	return &d.forms[page][w.Index%formsPage]
}

func (d *Driver) startEngine(choice Choice) error {
	if choice == Native || choice == Auto && native.Proven {
		err := d.startCompiler()
		if err == nil {
			d.guesser = newGuesser(d) // to the threaded engine a test costs as much as the call that it would save
			return nil
		} else if choice == Native {
			return fmt.Errorf("the native engine cannot run: %w", err)
		}
	}
	d.engine, d.Threshold = threaded.New(d.core), Threshold{100, 8}
	return nil
}

// startCompiler starts the engine that makes the host's own code, which in a browser is WebAssembly.
func (d *Driver) startCompiler() error {
	if runtime.GOARCH == "wasm" {
		e, err := wasm.New(d.core)
		if err == nil {
			d.engine, d.middle, d.Threshold = e, e.Middle(), Threshold{2000, 20} // the browser takes its time over any module
		}
		return err
	}
	e, err := native.New(d.core, d.link)
	if err == nil {
		d.engine, d.native, d.middle, d.Threshold = e, e, e.Middle(), Threshold{600, 20}
	}
	return err
}

// unitFor returns the unit to run a word with.
func (d *Driver) unitFor(w *dict.Word) *Unit {
	d.RequireRunnable(w)
	f, wanted := d.formsOf(w), plain
	if d.Watcher == nil {
		if f.units[lowered] == nil && d.Eager {
			d.lower(w)
			f = d.formsOf(w)
		}
		if u := f.units[lowered]; u != nil {
			d.compileEntry(u, 0)
			return u
		}
		if f.units[first] != nil || (f.units[plain] == nil || f.units[plain].Body.Heads != nil) && loops(w.Routine) {
			wanted = first
		}
	}
	if u := f.units[wanted]; u != nil {
		return u
	}
	u := d.newUnit(w, wanted, d.words.Settled)
	if d.formsOf(w).units[wanted] = u; d.words.Defined(w) {
		d.budget.spent += u.cost()
	}
	return u
}

func loops(r *code.Routine) bool {
	for i, in := range r.Instrs {
		if in.Op.Jumps() && int(in.A) <= i {
			return true
		}
	}
	return false
}

// RequireRunnable throws for a word whose definition is under way.
func (d *Driver) RequireRunnable(w *dict.Word) {
	if w.Unfinished {
		d.faults.Throw(fault.Unsupported, w.Label()+" cannot run until its definition is finished")
	}
}

// newUnit makes a plain or a first one.
func (d *Driver) newUnit(w *dict.Word, f form, dictionary effect.Dictionary) *Unit {
	d.payForPlain(w, optimise.Size(w.Routine, dictionary))
	u := &Unit{Word: w, form: f, counts: optimise.Counts{Runs: make([]uint16, len(w.Routine.Instrs))}}
	if f == first {
		u.Body = optimise.First(w.Routine, d.advice(w, dictionary))
	} else {
		u.Body = optimise.Plain(w.Routine, d.advice(w, dictionary))
	}
	return u
}

// lower returns a word's lowered unit, which it makes if there is room; or nil.
func (d *Driver) lower(w *dict.Word) *Unit {
	if u := d.formsOf(w).units[lowered]; u != nil || !d.words.Defined(w) || !d.mayOptimise(len(w.Routine.Instrs)) {
		return u
	}
	u := &Unit{Word: w, Body: d.Lowered(w), form: lowered, loweredAmong: d.words.Count(), compilation: new(compilation)}
	d.formsOf(w).units[lowered], d.lowered = u, append(d.lowered, u)
	d.budget.spent += u.cost()
	return u
}

// Lowered returns the body that a word is compiled from, or would be if it proved hot now.
func (d *Driver) Lowered(w *dict.Word) *optimise.Body {
	if u := d.formsOf(w).units[lowered]; u != nil {
		return u.Body
	}
	advice := d.advice(w, d.inlinable)
	if advice.Profile = d.profile; d.guesser != nil {
		advice.Guesser = d.guesser
	}
	body := optimise.Lower(d.core.Width, w.Routine, advice)
	body.Kept = d.kept(w.Routine)
	return body
}

// Middle returns what makes the SSA form, or nil if the engine needs none.
func (d *Driver) Middle() *ssa.Compiler { return d.middle }

// Added lets the engines call a new word.
func (d *Driver) Added(w *dict.Word) {
	d.core.Entries[w.Index], d.core.Words = d.stubs.Call, uint32(d.words.Count())
}

// Uncompile has a word's units made afresh when it next runs.
func (d *Driver) Uncompile(w *dict.Word) {
	f := d.formsOf(w)
	for _, u := range f.units[:lowered] {
		if u != nil {
			d.budget.spent -= u.cost()
		}
	}
	if clear(f.units[:]); d.words.Defined(w) {
		d.core.Entries[w.Index] = d.stubs.Call
	}
}

// CodeSize returns how many bytes of code the engine holds.
func (d *Driver) CodeSize() (size int) {
	for _, p := range d.pieces {
		size += p.Size
	}
	return size
}
