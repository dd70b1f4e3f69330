package ssa

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
)

const (
	valuesPerFuel = 64
	// A loop that is sure to end within so many values is paid for on the way in.
	maxPrepaid = maxCount * maxCounted
	// It may end much sooner, so it pays for only a share of them.
	prepaidShare = 8
)

// placeFuel has each call and each turn of a loop pay for its values, so that Go gets a turn every millisecond or so.
func placeFuel(f *Func) {
	weights, calls := map[*Loop]int64{}, false // nil has those that are in no loop
	for _, b := range f.Blocks {
		weight := 1
		for _, v := range b.Values {
			if weight++; code.Move <= v.Op && v.Op <= code.Compare {
				weight += valuesPerFuel
			}
			calls = calls || v.Op.Calls()
		}
		weights[b.Loop] += int64(weight)
	}
	for _, l := range f.Loops {
		weight, w := weights[l], &writer{Func: f, block: l.before()}
		switch total := l.turns * weight; {
		case l.turns == 0 || total > maxPrepaid || l.count == nil && total > maxPrepaid/prepaidShare/8:
			l.Fuel = int32(1 + weight/valuesPerFuel)
		case total <= valuesPerFuel*prepaidShare:
			weights[l.Parent] += total / 2
		case l.count != nil && l.count.Op != Const:
			w.add(Spend, l.count).M = int64(l.PC)
		default:
			v := w.add(Spend)
			v.N, v.M = total/valuesPerFuel/prepaidShare, int64(l.PC)
		}
	}
	if weight := weights[nil]; f.Whole && (calls || weight > valuesPerFuel) {
		v, entry := f.newValue(Spend), f.Blocks[0]
		v.N, v.Block = 1+weight/valuesPerFuel, entry
		after := slices.IndexFunc(append(slices.Clip(entry.Values), v), func(v *Value) bool { return v.Op != Passed })
		entry.Values = slices.Insert(entry.Values, after, v)
	}
}
