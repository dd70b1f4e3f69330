package ssa

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
)

// hoist moves before a loop what every turn would do alike. A check that moves hands back at the loop's head.
func hoist(f *Func) {
	for _, l := range f.Loops {
		if l.calls {
			continue
		}
		before, stores := &writer{Func: f, block: l.before()}, f.stores(l)
		for _, b := range f.span(l) {
			if !l.always(b) {
				continue
			}
			b.Values = slices.DeleteFunc(b.Values, func(v *Value) bool {
				if slices.ContainsFunc(v.Args, func(arg *Value) bool { return !l.invariant(arg) }) {
					return false
				}
				switch {
				case v.pure():
				case Loads(v.Op) && !stores && (v.check == nil || l.invariant(v.check)):
				case (v.Op == Check || v.Op == Guard) && !l.entry.wary:
					v.State, v.Reason = l.entry, core.Misguessed
				default:
					return false
				}
				before.append(v)
				return true
			})
		}
	}
}

// stores reports whether a loop may change the program's memory.
func (f *Func) stores(l *Loop) bool {
	return slices.ContainsFunc(f.span(l), func(b *Block) bool {
		return l.Has(b) && slices.ContainsFunc(b.Values, func(v *Value) bool { return Stores(v.Op) || v.Op == code.Move || v.Op == code.Fill })
	})
}
