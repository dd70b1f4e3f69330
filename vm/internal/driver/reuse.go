package driver

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/dict"
)

// Detach ends the driver's work for a machine that came from a snapshot. It takes back all that it made of that
// machine's own words, and reports whether it is fit to serve another.
func (d *Driver) Detach() bool {
	d.tasks, d.lost = nil, nil
	if own := d.words.Own(); len(own) > 0 {
		lost := slices.DeleteFunc(d.losers(own[0].Index), func(w *dict.Word) bool { return !d.words.Shared(w) })
		d.Forgotten(own)
		d.lost = lost
	}
	d.faults, d.memory, d.stacks, d.out, d.words, d.classes, d.states = nil, nil, nil, nil, nil, nil, nil
	d.Host, d.Watcher, d.steps, d.budget.stranded = nil, nil, steps{}, 0
	return d.settle == nil && (d.guesser == nil || d.guesser.expected < core.ExpectedCount/2)
}

// Attach gives the driver the parts of a machine, whose words it knows already if it has served another.
func (d *Driver) Attach(r Parts) {
	d.faults, d.memory, d.stacks, d.out, d.words, d.classes, d.states = r.Faults, r.Memory, r.Stacks, r.Out, r.Words, r.Classes, r.States
	d.words.Runner = d
	if d.guesser != nil {
		d.classes.Rebound = d.guesser.checkBindings
	}
	if d.words.LeavesCallers != (d.leaving != nil) {
		d.startAfresh()
	}
}

// losers returns the older words whose code goes when those from an index on do, the last compiled first.
func (d *Driver) losers(first int32) (words []*dict.Word) {
	for _, p := range slices.Backward(d.pieces) {
		if p.among <= first {
			break
		} else if w := p.unit.Word; w.Index < first && d.words.Defined(w) {
			words = append(words, w)
		}
	}
	return words
}

// noteLosses lists for Recompile those that have had to earn their code twice, since a loop is likely to be forgetting.
func (d *Driver) noteLosses(first int32) {
	losers := d.losers(first)
	d.lost = slices.DeleteFunc(slices.Clone(losers), func(w *dict.Word) bool { return !d.formsOf(w).lostOnce })
	for _, w := range losers {
		d.formsOf(w).lostOnce = true
	}
	for _, w := range d.lost {
		d.formsOf(w).lostOnce = false
	}
}

// Recompile makes again the code that went with newer words: the last machine's own, or a marker's. Made before there are
// any more, it lasts. Otherwise scripts that each define a word would never find the older ones compiled.
func (d *Driver) Recompile() {
	for _, w := range slices.Backward(d.lost) {
		if u := d.lower(w); u != nil {
			u.owed = 0
			d.compileEntry(u, 0)
		}
	}
	d.lost = nil
}
