package driver

import "github.com/neonforth/neonforth/vm/internal/core"

// Detach ends the driver's work for a machine that came from a snapshot. It takes back all that it made of that
// machine's own words, and reports whether it is fit to serve another.
func (d *Driver) Detach() bool {
	if own := d.words.Own(); len(own) > 0 {
		d.Forgotten(own)
	}
	d.faults, d.memory, d.stacks, d.out, d.words, d.classes, d.states = nil, nil, nil, nil, nil, nil, nil
	d.Host, d.Watcher, d.steps, d.budget.stranded = nil, nil, steps{}, 0
	return d.settle == nil && (d.guesser == nil || d.guesser.expected < core.ExpectedCount/2)
}

// Attach gives the driver the rooms of a machine, whose words it knows already if it has served another.
func (d *Driver) Attach(r Rooms) {
	d.faults, d.memory, d.stacks, d.out, d.words, d.classes, d.states = r.Faults, r.Memory, r.Stacks, r.Out, r.Words, r.Classes, r.States
	d.words.Runner = d
	if d.guesser != nil {
		d.classes.Rebound = d.guesser.checkBindings
	}
}
