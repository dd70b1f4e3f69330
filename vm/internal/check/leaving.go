package check

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/effect"
	"github.com/neonforth/neonforth/vm/internal/source"
)

// endAtReturnDrops takes out of a body the paths on which it leaves its caller.
func (b *body) endAtReturnDrops(routines effect.Dictionary) {
	if !b.UsesAux {
		return
	}
	drops, _ := b.ReturnDrops(b.word.Routine, routines)
	for pc, dropped := range drops {
		if dropped && source.Fold(b.token(pc)) == "unloop" {
			return // it works, but only by luck
		} else if dropped && b.Instrs[pc].Op == code.RPick {
			b.Instrs[pc] = code.Literal(0)
		} else if dropped {
			b.end(pc)
			b.drops = append(b.drops, pc)
		}
	}
}

// leaving returns the outcomes of those paths, given those of the others. With several drops they may lead anywhere, and it returns none.
func (b *body) leaving(staying []effect.State) []effect.State {
	if len(b.drops) != 1 || b.InLoop[b.drops[0]] {
		return nil
	}
	whole := b.clone()
	whole.call(b.drops[0], verdict{Summary: effect.Exactly(code.Effect{})})
	all := whole.follow().Outcomes
	if len(all) > 1 {
		all = slices.DeleteFunc(all, func(s effect.State) bool { return slices.ContainsFunc(staying, sameDepths(s)) })
	}
	for i, s := range all {
		all[i] = effect.State{Depths: s.Depths, Top: s.Top}
	}
	return all
}
