package driver

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/core"
)

// Detach ends the driver's work for a machine that came from a snapshot. It takes back all that it made of that
// machine's own words, and reports whether it is fit to serve another.
func (d *Driver) Detach() bool {
	d.tasks = nil
	if own := d.words.Own(); len(own) > 0 {
		for _, p := range slices.Backward(d.pieces) {
			if p.among <= own[0].Index {
				break
			} else if d.words.Shared(p.unit.Word) {
				d.lost = append(d.lost, p.unit.Word)
			}
		}
		d.Forgotten(own)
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

// Recompile makes again the code of a snapshot's words that went with the last machine's own. Made before this
// machine has any, it lasts. Otherwise scripts that each define a word would never find the snapshot's compiled.
func (d *Driver) Recompile() {
	for _, w := range slices.Backward(d.lost) {
		if u := d.lower(w); u != nil {
			u.owed = 0
			d.compileEntry(u, 0)
		}
	}
	d.lost = nil
}
