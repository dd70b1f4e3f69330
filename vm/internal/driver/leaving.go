package driver

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/effect"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/optimise"
	"github.com/neonforth/neonforth/vm/internal/space"
)

// A program pays for the tests of [optimise.Leaving] only once it has defined a word that leaves its caller.

// leaving is what the driver has from then on.
type leaving struct {
	known   map[int32]conduct // by word
	nesting int
}

type conduct uint8

const (
	unknown conduct = iota
	stays
	leaves // perhaps
)

// Finished is told of each routine that the compiler has ended.
func (d *Driver) Finished(r *code.Routine) {
	if d.words.LeavesCallers || d.words.Library(r.Owner) || !slices.ContainsFunc(r.Instrs, d.takesFromAux) {
		return
	}
	if drops, _ := effect.Flatten(r, d.words.Settled).ReturnDrops(r, d.words.Settled); drops != nil {
		d.words.LeavesCallers = true
		d.startAfresh()
	}
}

func (d *Driver) takesFromAux(in code.Instr) bool {
	if in.Op != code.Call {
		return false
	}
	r := d.words.Settled(in.A)
	return r != nil && r.Primitive && r.Instrs[len(r.Instrs)-2].Op == code.RDrop
}

// startAfresh has every word's units made again, with the tests if the dictionary needs them.
func (d *Driver) startAfresh() {
	if d.leaving = nil; d.words.LeavesCallers {
		d.leaving = &leaving{known: map[int32]conduct{}}
	}
	d.withdraw(0, nil)
	for _, page := range d.forms {
		for i := 0; page != nil && i < len(page); i++ {
			if u := page[i].counted(); u != nil {
				d.Uncompile(u.Word)
			}
		}
	}
	d.countStranded()
}

// advice returns what every body of a word is made with.
func (d *Driver) advice(w *dict.Word, dictionary effect.Dictionary) optimise.Advice {
	advice := optimise.Advice{Dictionary: dictionary, Meter: d.steps.meter}
	if d.leaving != nil {
		advice.Leaving = &optimise.Leaving{Cell: space.Leaving, MayLeave: d.mayLeave, BuiltIn: d.words.Library}
		if !d.words.Defined(w) { // its calls may be of words that have gone too
			advice.Leaving.MayLeave = func(int32) bool { return true }
		}
	}
	return advice
}

// mayLeave reports whether a word drops a return address, or can reach one that does.
func (d *Driver) mayLeave(index int32) bool {
	const maxNesting = 200
	v, r := d.leaving, d.words.Settled(index)
	if r == nil {
		w := d.words.At(index)
		return w == nil || w.Kind != dict.Host
	} else if v.known[index] != unknown || v.nesting == maxNesting {
		return v.known[index] != stays
	}
	v.known[index] = leaves // for any ring of calls that leads back here
	v.nesting++
	flat := effect.Flatten(r, d.words.Settled)
	may := slices.ContainsFunc(flat.Instrs, func(in code.Instr) bool {
		return in.Op.Calls() && (in.Op != code.Call || in.A != index && d.mayLeave(in.A))
	})
	if !may && flat.UsesAux && r.Places != nil {
		drops, _ := flat.ReturnDrops(r, d.words.Settled)
		may = drops != nil
	}
	if v.nesting--; !may {
		v.known[index] = stays
	}
	return may
}

// requireNotLeft is for a return to a caller that makes no test.
func (d *Driver) requireNotLeft(caller Cursor) {
	if *variable(d.core.State, space.Leaving) == 0 {
		return
	}
	d.forgetLeaving()
	if d.at = caller; caller.Unit != nil {
		d.faults.Throwf(fault.Imbalance, "return stack imbalance: %s cannot be left, since it was running before any word with r> drop was defined", caller.Unit.Word.Label())
	}
	d.faults.Throw(fault.Imbalance, "return stack imbalance: r> drop has no caller to leave, since the interpreter or a built-in word made this call")
}

func (d *Driver) forgetLeaving() {
	if d.leaving != nil {
		*variable(d.core.State, space.Leaving) = 0
	}
}
