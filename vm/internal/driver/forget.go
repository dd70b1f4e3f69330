package driver

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/dict"
)

// forgottenWords are those that were forgotten while one of them was running. That one runs to its end and may call the
// others, as it would if they had been inlined, whichever new words have taken their indices. Only the driver runs them.
type forgottenWords struct {
	words []*dict.Word // in order of index, with none left out
	units map[*dict.Word]*Unit
	cost  int
}

// extend adds those of some forgotten words that are older than all it has.
func (p *forgottenWords) extend(words []*dict.Word) {
	if len(p.words) > 0 {
		words = words[:max(0, min(len(words), int(p.words[0].Index-words[0].Index)))]
	}
	for _, w := range words {
		if p.cost += wordCost; w.Routine != nil {
			p.cost += instrCost * len(w.Routine.Instrs)
		}
	}
	p.words = slices.Insert(p.words, 0, words...)
}

// at returns the forgotten word of an index, or nil. A nil receiver has none.
func (p *forgottenWords) at(index int32) *dict.Word {
	if p == nil || uint32(index-p.words[0].Index) >= uint32(len(p.words)) {
		return nil
	}
	return p.words[index-p.words[0].Index]
}

// forgottenUnit returns the unit to run a forgotten word with. One written in Go may need what has gone with it.
func (d *Driver) forgottenUnit(p *forgottenWords, w *dict.Word) *Unit {
	if w.Kind == dict.Host {
		d.forgottenCallee()
	}
	if d.RequireRunnable(w); p.units[w] == nil {
		u := d.newUnit(w, plain, func(index int32) *code.Routine {
			if p.at(index) != nil {
				return nil // no primitive is among them
			}
			return d.words.Settled(index)
		})
		u.forgotten, p.units[w], p.cost = p, u, p.cost+u.cost()
	}
	return p.units[w]
}

// Forgotten takes back the forms of the newest words, and all that was lowered or compiled while they were there.
func (d *Driver) Forgotten(words []*dict.Word) {
	first := words[0].Index
	d.noteLosses(first)
	stranded := d.withdraw(first, words)
	for _, w := range words {
		if d.core.Entries[w.Index] = d.stubs.Call; d.leaving != nil {
			delete(d.leaving.known, w.Index)
		}
		if page := int(w.Index) / formsPage; page < len(d.forms) && d.forms[page] != nil {
			d.Uncompile(w)
			d.retract(d.formsOf(w).expected)
			*d.formsOf(w) = forms{}
		}
	}
	d.forms, d.core.Words = slices.Delete(d.forms, min(int(first)/formsPage+1, len(d.forms)), len(d.forms)), uint32(first)
	if d.guesser != nil {
		d.guesser.checkClasses()
	}
	if stranded {
		d.countStranded()
	}
}

// Distrust takes back all that may have inlined a word or relied on its effect, since its code is about to change.
func (d *Driver) Distrust(w *dict.Word) {
	if d.leaving != nil && d.leaving.known[w.Index] == stays { // even the bodies that are stepped through rely on that
		d.startAfresh()
	} else if d.withdraw(w.Index, nil) {
		d.countStranded()
	}
}

// withdraw takes back what was lowered or compiled while there was a word of an index. Its result is that of takeOver.
func (d *Driver) withdraw(first int32, forgotten []*dict.Word) (stranded bool) {
	d.faults.Settle()
	if d.settle != nil {
		d.settle()
	}
	stranded = d.withdrawFromTasks(first, forgotten != nil)
	stranded = d.takeOver(d.trailFrom(core.ReturnTop), &d.frames, first, forgotten) || stranded
	d.discardCode(first)
	for len(d.lowered) > 0 && d.lowered[len(d.lowered)-1].loweredAmong > first {
		u := d.lowered[len(d.lowered)-1]
		d.budget.spent -= u.cost()
		if d.current(u) { // its word keeps what has been counted
			d.formsOf(u.Word).units[lowered], d.core.Entries[u.Word.Index] = nil, d.stubs.Call
		}
		d.lowered = slices.Delete(d.lowered, len(d.lowered)-1, len(d.lowered))
	}
	return stranded
}

// takeOver has the driver step through the rest of each running unit that the engine may no longer run, and reports whether
// any unit is running that will be no word's. A call is the one place where every engine has the whole frame at home.
func (d *Driver) takeOver(t Trail, frames *[]frame, first int32, forgotten []*dict.Word) (stranded bool) {
	var fresh *forgottenWords
	var taken []frame
	for at, rp := range d.Along(t) {
		u := at.Unit
		if u.forgotten == nil && forgotten != nil && at.within(first) {
			if fresh == nil {
				fresh = &forgottenWords{units: map[*dict.Word]*Unit{}}
			}
			u.forgotten = fresh
		}
		if u.forgotten != nil && forgotten != nil {
			u.forgotten.extend(forgotten)
		}
		stranded = stranded || u.forgotten != nil || u.loweredAmong > first
		if rp > t.rp && u.compiledAmong > first && core.Address(t.returns[rp-1-t.rp]) != d.stubs.Return {
			taken = append(taken, frame{u, int32(at.PC), rp - 1})
		}
	}
	for _, f := range taken {
		t.returns[f.rp-t.rp] = uint64(d.stubs.Return)
	}
	if len(taken) > 0 {
		*frames = append(*frames, taken...)
		slices.SortFunc(*frames, func(a, b frame) int { return int(b.rp) - int(a.rp) })
	}
	return stranded
}

// within reports whether an instruction is one of a word from an index on, or of what was inlined into such a word.
func (c Cursor) within(first int32) bool {
	for o := c.Origin(); o != nil; o = o.Caller {
		if o.Routine.Owner >= first {
			return true
		}
	}
	return false
}

// discardCode gives back what was compiled while there was a word of an index. Each unit may become hot again.
func (d *Driver) discardCode(first int32) {
	keep := len(d.pieces)
	for keep > 0 && d.pieces[keep-1].among > first {
		keep--
	}
	if keep == len(d.pieces) {
		return
	}
	start := d.pieces[keep].Start
	d.engine.Truncate(start)
	for _, p := range d.pieces[keep:] {
		d.budget.spent -= p.Size
		d.lose(p.unit, start)
	}
	d.pieces = slices.Delete(d.pieces, keep, len(d.pieces))
}
