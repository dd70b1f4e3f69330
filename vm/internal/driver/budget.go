package driver

import (
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/fault"
)

// A budget bounds what the driver makes of a program. It grows with the memory limit but is no part of it, since what is
// compiled differs between the engines, and unused must not. Optimising stops when half of it is spent. A plain body
// that does not fit in the rest is charged to the program.
type budget struct {
	limit, spent int
	stranded     int // what only running frames still kept, when that was last counted
	frames       int // how many calls the driver may have under way
}

// What Go spends, in bytes, with what it drops on the way.
const (
	unitCost      = 320
	instrCost     = 64
	compilingCost = 256 // for each instruction as written, while it is lowered and planned
	wordCost      = 400
)

func newBudget(memory int) budget {
	return budget{limit: max(2*memory, 8<<20), frames: max(memory/64, 1<<16)}
}

func (u *Unit) cost() int { return unitCost + instrCost*len(u.Body.Instrs) }

// mayOptimise reports whether there is room to lower and compile a routine of some size.
func (d *Driver) mayOptimise(instrs int) bool {
	return d.words.Sealed() && instrs <= d.budget.limit/compilingCost && d.within(d.budget.limit/2)
}

func (d *Driver) within(limit int) bool {
	if b := &d.budget; b.stranded > 0 && b.spent+b.stranded > limit {
		d.countStranded()
	}
	return d.budget.spent+d.budget.stranded <= limit
}

// payForPlain throws if there is no room for a word's plain body.
func (d *Driver) payForPlain(w *dict.Word, instrs int) {
	cost := unitCost + instrCost*instrs
	switch {
	case d.within(d.budget.limit - cost), !d.words.Defined(w) && instrs < unitCost:
	case d.budget.stranded > d.budget.limit/2:
		d.faults.Throw(fault.Dictionary, "dictionary overflow: too many forgotten words are still running")
	case cost > d.memory.Unused():
		d.faults.Throwf(fault.Dictionary, "dictionary overflow: running %s takes %d bytes and %d are left", w.Label(), cost, d.memory.Unused())
	default:
		d.words.ChargeTo(w, cost)
	}
}

// countStranded adds up the running units that no word has any longer, and the words that are kept for them.
func (d *Driver) countStranded() {
	units, kept := map[*Unit]bool{}, map[*forgottenWords]bool{}
	d.budget.stranded = 0
	count := func(t Trail) {
		for at := range d.Along(t) {
			u := at.Unit
			if d.current(u) || units[u] {
				continue
			}
			if u.forgotten != nil && !kept[u.forgotten] {
				kept[u.forgotten], d.budget.stranded = true, d.budget.stranded+u.forgotten.cost
			}
			units[u], d.budget.stranded = true, d.budget.stranded+u.cost()
		}
	}
	count(d.trailFrom(core.ReturnTop))
	for _, t := range d.suspended() {
		count(t.trail())
	}
}
