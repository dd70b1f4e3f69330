package ssa

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
)

// sweep drops the values that nothing needs. A sum or a product that only States want is left for them to make.
func sweep(f *Func) {
	var work []*Value
	mark := func(v *Value) {
		for work = append(work, v); len(work) > 0; {
			v, work = work[len(work)-1], work[:len(work)-1]
			if !v.live {
				v.live = true
				v.update()
				work = append(work, v.Args...)
			}
		}
	}
	var states []*State
	for _, b := range f.Blocks {
		for v := range b.All {
			if v.State != nil {
				states = append(states, v.State)
			}
			if v.State != nil || !v.pure() && !v.Op.Divides() && !Loads(v.Op) && v.Op != Phi && v.Op != Get && v.Op != Passed {
				mark(v)
			}
		}
	}
	for _, l := range f.Loops {
		if l.count != nil {
			l.count = l.count.current()
			mark(l.count)
		}
	}
	for _, s := range states {
		for i := range s.Items {
			it := &s.Items[i]
			for it.Value = it.Value.current(); !it.Value.live && it.takeIn(); {
				it.Value = it.Value.Args[0].current()
			}
			mark(it.Value)
		}
	}
	dead := func(v *Value) bool { return !v.live }
	for _, b := range f.Blocks {
		b.Phis, b.Values = slices.DeleteFunc(b.Phis, dead), slices.DeleteFunc(b.Values, dead)
	}
	f.Values = 0
	for _, b := range f.Blocks {
		for v := range b.All {
			v.ID = int32(f.Values)
			f.Values++
		}
	}
}

// takeIn has the item do its value's operation, if it can.
func (it *Item) takeIn() bool {
	switch v := it.Value; {
	case v.withConstant(code.Add):
		it.Plus += it.Scale * v.Args[1].N
	case v.withConstant(code.Mul):
		it.Scale *= v.Args[1].N
	default:
		return false
	}
	return true
}
