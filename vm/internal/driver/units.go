package driver

import (
	"fmt"
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/effect"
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

// A patience is how many steps take as long as compiling does: for any word, and for each of its instructions.
type patience struct{ word, instr int }

// A Unit is a word's body, made when the word first runs, and what the engine has compiled from it, if anything.
//
// The driver steps through a unit until that has taken as long as compiling it would. A word with a loop starts with its
// lowered body, so that the engine can take over in mid-loop. Any other starts with its plain one, which is quicker to make.
type Unit struct {
	Word *dict.Word
	Body *optimise.Body

	plain, loops bool
	steps        int // since it was made, or lost its code
	past         *past

	compiled core.Compiled
	// How many words there were when it was lowered, and when it was compiled. It may rely on any of them.
	loweredAmong, compiledAmong int32

	declines  int
	cautious  bool
	successor *Unit // the same body, planned cautiously
}

// forms is what the driver has made of one word.
type forms struct {
	lowered, plain *Unit
	expected       int32 // its place in the core's Expected, or 0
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

func (d *Driver) startEngine(choice Choice) error {
	if choice == Native || choice == Auto && native.Proven {
		e, err := native.New(d.core, d.link)
		if err == nil {
			d.engine, d.native, d.patience = e, e, patience{600, 20}
			d.guesser = newGuesser(d) // to the threaded engine a test costs as much as the call that it would save
			return nil
		} else if choice == Native {
			return fmt.Errorf("the native engine cannot run: %w", err)
		}
	}
	d.engine, d.patience = threaded.New(d.core), patience{100, 8}
	return nil
}

// link lets machine code call a colon word directly once it is compiled. The caller is then the newer code,
// so it is discarded whenever the callee is.
func (d *Driver) link(index int32) (entry core.Address, writtenInGo bool) {
	w := d.words.At(index)
	if w != nil && w.Kind == dict.Colon && d.formsOf(w).lowered != nil {
		return d.formsOf(w).lowered.compiled.Entry, false
	}
	return 0, w != nil && w.Kind == dict.Host
}

// unitFor returns the unit to run a word with.
func (d *Driver) unitFor(w *dict.Word) *Unit {
	d.RequireRunnable(w)
	f := d.formsOf(w)
	if f.lowered != nil && d.Watcher == nil {
		return f.lowered
	}
	if d.Watcher == nil && d.words.Defined(w) && (d.Eager || f.plain == nil && loops(w.Routine) || f.plain != nil && f.plain.loops) {
		if u := d.lower(w); u != nil {
			if d.Eager {
				d.compile(u, 0)
			}
			return u
		}
	}
	if f = d.formsOf(w); f.plain == nil {
		if f.plain = d.plainUnit(w, d.words.Settled); d.words.Defined(w) {
			d.budget.spent += f.plain.cost()
		}
	}
	return f.plain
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

func (d *Driver) plainUnit(w *dict.Word, dictionary effect.Dictionary) *Unit {
	d.payForPlain(w, optimise.Size(w.Routine, dictionary))
	return &Unit{Word: w, Body: optimise.Plain(w.Routine, dictionary), plain: true, loops: loops(w.Routine)}
}

// lower gives a word its lowered unit, or returns nil if that is too large.
func (d *Driver) lower(w *dict.Word) *Unit {
	if plain := d.formsOf(w).plain; plain != nil && !d.mayOptimise(len(plain.Body.Instrs)) ||
		plain == nil && !d.mayOptimise(optimise.Size(w.Routine, d.words.Settled)) {
		return nil
	}
	var guesser optimise.Guesser
	if d.guesser != nil {
		guesser = d.guesser
	}
	body := optimise.Lower(d.core.Width, w.Routine, d.inlinable, guesser)
	body.Kept = d.kept(w.Routine)
	return d.adopt(&Unit{Word: w, Body: body})
}

func (d *Driver) adopt(u *Unit) *Unit {
	u.loweredAmong, d.formsOf(u.Word).lowered = d.words.Count(), u
	d.lowered = append(d.lowered, u)
	d.budget.spent += u.cost()
	return u
}

// noteStep counts a step through a unit, and has it compiled once that is worth it.
func (d *Driver) noteStep(u *Unit) {
	if u.steps++; u.steps >= d.patience.word+d.patience.instr*len(u.Body.Instrs) || d.Eager && u.steps == 1 {
		u.steps = 1
		d.compile(u, 0)
	}
}

// compile has the engine compile a unit or, for a plain one, its word. If there is no room, the driver goes on stepping.
func (d *Driver) compile(u *Unit, nesting int) {
	if u.plain && u.past == nil && d.formsOf(u.Word).plain == u && d.formsOf(u.Word).lowered == nil {
		u = d.lower(u.Word)
	}
	if u == nil || u.plain || u.past != nil || u.compiled.Entry != 0 || !d.mayOptimise(0) {
		return
	}
	d.compileCallees(u, nesting)
	d.faults.Poll()
	book := &d.effects
	if d.consulted = 0; d.formsOf(u.Word).lowered != u {
		book = nil // it speaks of the words as they are now, which may not be what this body has inlined
	}
	compiled, err := d.engine.Compile(optimise.Analyse(u.Body, book, u.cautious), len(d.units))
	if err != nil {
		return
	}
	u.compiled, u.compiledAmong, d.units = compiled, d.words.Count(), append(d.units, u)
	if d.budget.spent += compiled.Size; d.formsOf(u.Word).lowered == u {
		d.core.Entries[u.Word.Index] = compiled.Entry
	}
}

// compileCallees lets a unit call directly the older words that have been seen to run.
func (d *Driver) compileCallees(u *Unit, nesting int) {
	const maxNesting = 8
	for _, in := range u.Body.Instrs {
		if in.Op != code.Call || in.A >= u.Word.Index || nesting == maxNesting || d.words.At(in.A) == nil {
			continue
		}
		if f := d.formsOf(d.words.At(in.A)); f.lowered != nil {
			d.compile(f.lowered, nesting+1)
		} else if f.plain != nil {
			d.compile(f.plain, nesting+1)
		}
	}
}

// consult is the dictionary of the book of effects. It keeps one compilation from reading a whole large program.
func (d *Driver) consult(index int32) *code.Routine {
	const maxConsulted = 1 << 16
	r := d.words.Settled(index)
	if r == nil || r.Primitive {
		return r
	}
	if d.consulted += len(r.Instrs); d.consulted > maxConsulted {
		return nil
	}
	return r
}

// noteDecline plans a word again, cautiously, if its stack checks keep failing:
// one of its paths wants more arguments than the others are given.
func (d *Driver) noteDecline() {
	const tolerated = 16
	u, pc := d.at.Unit, d.at.PC
	if u.cautious || pc != 0 && u.anchor(pc) == 0 {
		return
	}
	if u.declines++; u.declines == tolerated && d.formsOf(u.Word).lowered == u && d.mayOptimise(0) {
		u.successor = d.adopt(&Unit{Word: u.Word, Body: u.Body, cautious: true})
		d.compile(u.successor, 0)
	}
}

// anchor returns the address at which the engine can take over at an instruction, or 0.
func (u *Unit) anchor(pc int) core.Address {
	if u.successor != nil && u.successor.compiled.Entry != 0 {
		u = u.successor
	}
	anchors := u.compiled.Anchors
	if len(anchors) == 0 {
		return 0
	}
	if i, ok := slices.BinarySearchFunc(anchors, pc, func(a core.Anchor, pc int) int { return a.PC - pc }); ok {
		return anchors[i].Address
	}
	return 0
}

// Added lets the engines call a new word.
func (d *Driver) Added(w *dict.Word) {
	d.core.Entries[w.Index], d.core.Words = d.stubs.Call, uint32(d.words.Count())
}

// Uncompile has a word's units made afresh when it next runs.
func (d *Driver) Uncompile(w *dict.Word) {
	f := d.formsOf(w)
	if f.plain != nil {
		d.budget.spent -= f.plain.cost()
	}
	if f.lowered, f.plain = nil, nil; d.words.Defined(w) {
		d.core.Entries[w.Index] = d.stubs.Call
	}
}

// CodeSize returns how many bytes of code the engine holds.
func (d *Driver) CodeSize() (size int) {
	for _, u := range d.units {
		size += u.compiled.Size
	}
	return size
}
