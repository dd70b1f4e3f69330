package ssa

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
)

// maxReduced is how many addresses a loop steps by themselves. Each wants a register.
const maxReduced = 3

// reduce has each address that moves with a counted loop's index step by itself, in place of being computed from the
// index. The loop then ends by one of those, so the index may not be needed at all.
func reduce(f *Func) {
	for _, l := range f.Loops {
		if l.test != nil && l.test.Args[0].Op != Const { // unless the test has been settled
			f.reduceLoop(l)
		}
	}
}

func (f *Func) reduceLoop(l *Loop) {
	before, turn := &writer{Func: f, block: l.before()}, &writer{Func: f, block: l.test.Block}
	var reduced [][2]*Value
	for _, x := range f.addresses(l) {
		slope, ok := l.slope(x, l.counter.phi, 0)
		if !ok || slope == 0 || x.Op == Phi || max(slope, -slope)*l.turns > maxStride || len(reduced) == maxReduced {
			continue
		}
		phi := f.newPhi(l.Head, false)
		next := turn.add(code.Add, phi, f.constant(slope))
		phi.Args = append(phi.Args, before.at(l, x, l.counter.start.current()), next)
		if reduced = append(reduced, [2]*Value{x, phi}); len(reduced) == 1 {
			l.test.Args[0], l.test.Args[1] = next, before.at(l, x, l.limit.current())
		}
	}
	for _, pair := range reduced { // only now, since one address may be made of another
		pair[0].replacement = pair[1]
	}
}

// addresses returns the different indices of the accesses that a loop makes in every turn.
func (f *Func) addresses(l *Loop) (indices []*Value) {
	for _, b := range f.span(l) {
		for _, v := range b.Values {
			if (Loads(v.Op) || Stores(v.Op)) && l.always(b) && !slices.Contains(indices, v.Args[0].current()) {
				indices = append(indices, v.Args[0].current())
			}
		}
	}
	return indices
}
