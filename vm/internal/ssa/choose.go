package ssa

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
)

// maxChosen is the most values, phis included, that are worth computing to spare a branch.
const maxChosen = 5

// choose replaces a branch that often goes each way, and whose arms only compute a little, by a Select for each phi.
func choose(f *Func) {
	for _, join := range f.Blocks {
		if len(join.Preds) != 2 || join.IsHead() || !isArm(join.Preds[0]) || !isArm(join.Preds[1]) {
			continue
		}
		fork := join.Preds[0].Preds[0]
		if fork == join.Preds[1].Preds[0] && worthChoosing(fork, join) {
			f.chooseAt(fork, join)
		}
	}
}

func isArm(b *Block) bool {
	return len(b.Preds) == 1 && !b.Rare && !slices.ContainsFunc(b.Values, func(v *Value) bool { return !v.pure() || v.Float })
}

func worthChoosing(fork, join *Block) bool {
	size := len(join.Phis) + len(fork.Succs[0].Values) + len(fork.Succs[1].Values)
	return size <= maxChosen && fork.End.Cond != code.Expect && fork.End.Args[0].Op != Const &&
		!slices.ContainsFunc(join.Phis, func(phi *Value) bool { return phi.Float })
}

func (f *Func) chooseAt(fork, join *Block) {
	w, test, yes := &writer{Func: f, block: fork}, fork.End, slices.Index(join.Preds, fork.Succs[0])
	for _, arm := range fork.Succs {
		for _, v := range arm.Values {
			w.append(v)
		}
		arm.Values = nil
	}
	for _, phi := range join.Phis {
		v := w.add(Select, test.Args[0], test.Args[1], phi.Args[yes], phi.Args[1-yes])
		v.Cond, phi.Args[0], phi.Args[1] = test.Cond, v, v
	}
	test.Cond, test.Args[0], test.Args[1] = code.Ne, f.constant(-1), f.constant(0)
}
