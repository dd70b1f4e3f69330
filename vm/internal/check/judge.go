package check

import (
	"fmt"
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/effect"
	"github.com/neonforth/neonforth/vm/internal/space"
)

// judge follows a body and holds it to a declaration. Before it complains, it gives the benefit of the doubt.
func (b *body) judge(d declaration) verdict {
	v := b.judgeAsItIs(d)
	if v.warning != nil {
		if second := b.lenient().judgeAsItIs(d); second.warning == nil {
			v = second
		}
	}
	if v.Known {
		v.Leaving = b.leaving(v.Outcomes)
	}
	v.onReturnStack, v.passesOn = b.judgeReturnStack(), len(b.Instrs) > 1 && b.mayThrow(len(b.Instrs)-2)
	v.measures = b.measures() && slices.ContainsFunc(v.Outcomes, func(s effect.State) bool { return s.Data > 0 })
	return v
}

func (b *body) measures() bool {
	return slices.ContainsFunc(b.Instrs, func(in code.Instr) bool {
		return in.Op == code.Depth || in.Op == code.FDepth || in.Op == code.Call && b.callees[in.A].measures
	})
}

func (b *body) readsState() bool {
	for pc, in := range b.Instrs[1:] {
		if b.Instrs[pc] == code.Literal(int64(space.State)) && in.Op == code.Fetch && b.word.Routine.Instrs[b.From[pc]].Op == code.Call {
			return true
		}
	}
	return false
}

func (b *body) mayThrow(pc int) bool { return b.Instrs[pc].Op == code.Throw || b.callees[pc].passesOn }

// lenient returns the body as its writer may know it to be: a branch that ends by throwing something, as in
// "if cleanup ior throw then", is sure to throw; a throw after a catch passes on what that caught;
// and a word whose flag is dropped has succeeded.
func (b *body) lenient() *body {
	lenient, joins := b.clone(), b.joins()
	rethrown := false
	for pc := len(b.Instrs) - 2; pc >= 0; pc-- {
		if next := b.Instrs[pc+1].Op; b.mayThrow(pc) && (joins[pc+1] || next == code.Branch || next == code.Exit && pc+2 < len(b.Instrs)) {
			lenient.end(pc)
		} else if callee := &lenient.callees[pc]; callee.catches && callee.Known && rethrown {
			callee.Outcomes = callee.Outcomes[1:]
		} else if next == code.Drop && !callee.catches && flagged(callee.Outcomes) {
			callee.Outcomes = slices.DeleteFunc(slices.Clone(callee.Outcomes), func(s effect.State) bool { return !s.Top.NonZero })
		}
		rethrown = rethrown || b.mayThrow(pc)
	}
	return lenient
}

func (b *body) judgeAsItIs(d declaration) (v verdict) {
	k := b.follow()
	// A word that looks at the depth may well act on it, and one that looks at state either compiles a value or leaves it.
	free := d.Varies || b.measures() || b.readsState()
	switch {
	case !k.Known && free:
		return v
	case !k.Known:
		return b.judgeLoops(d)
	case free:
	case len(k.Outcomes) == 1 && d.Readings != nil && !d.allows(k.Need, k.Outcomes[0].Depths):
		v.warning = k.disagreement(d)
	case len(k.Outcomes) > 1 && !k.flagSaysWhich(d) && !k.mayBeRight(d):
		v.warning = k.imbalance(d)
	}
	if !k.losesTrack(0) && (len(k.Outcomes) < 2 || flagged(k.Outcomes)) {
		v.Summary = k.Summary
	}
	return v
}

// flagged reports whether the top cell tells which outcome it is, as with ( -- x true | false ).
func flagged(outcomes []effect.State) bool {
	zero := effect.Value{Constant: true}
	return len(outcomes) == 2 && (outcomes[0].Top == zero && outcomes[1].Top.NonZero || outcomes[1].Top == zero && outcomes[0].Top.NonZero)
}

// flagSaysWhich reports whether the outcomes are told apart by a flag, and the comment is silent on how they differ.
func (k *walk) flagSaysWhich(d declaration) bool {
	if !flagged(k.Outcomes) || d.Readings == nil {
		return flagged(k.Outcomes)
	}
	data := k.Outcomes[0].Data
	return !d.Floats && data == k.Outcomes[1].Data && slices.ContainsFunc(d.Readings, func(e code.Effect) bool { return e.Out-e.In == data })
}

// decides reports whether an instruction is a test, as it was written.
func (b *body) decides(pc int) bool {
	written := b.word.Routine.Instrs[b.From[pc]].Op
	return b.Instrs[pc].Op.Jumps() && (written == code.ZBranch || written == code.NZBranch)
}

// blindTest returns the first test that is reached at several depths and might tell them apart, for all that is known; or -1.
func (k *walk) blindTest() int {
	for pc, states := range k.Before {
		if len(states) > 1 && k.decides(pc) && slices.ContainsFunc(states, func(s effect.State) bool { return !s.Top.Constant && !s.Top.NonZero }) {
			return pc
		}
	}
	return -1
}

// mayBeRight reports whether the outcomes could all be one, if a later test is the same as an earlier, as in
// "f if 1 then ... f if drop then". The paths that cannot happen then lie on both sides of the one that does,
// unless some of them end in a throw.
func (k *walk) mayBeRight(d declaration) bool {
	test := k.blindTest()
	if test < 0 {
		return false
	}
	size := func(s effect.State) int { return s.Data + s.Float }
	outcomes := slices.SortedFunc(slices.Values(k.Outcomes), func(a, b effect.State) int { return size(a) - size(b) })
	if !k.somePathEnds(test) {
		outcomes = outcomes[1 : len(outcomes)-1]
	}
	return slices.ContainsFunc(outcomes, func(s effect.State) bool { return d.Readings == nil || d.allows(effect.Depths{}, s.Depths) })
}

// somePathEnds reports whether any path past an instruction does not return.
func (k *walk) somePathEnds(after int) bool {
	goesOn := make([]bool, len(k.Instrs))
	for _, e := range k.allEdges() {
		goesOn[e.From] = true
	}
	for pc := after + 1; pc < len(k.Instrs); pc++ {
		if k.Before[pc] != nil && !goesOn[pc] && k.Instrs[pc].Op != code.Exit {
			return true
		}
	}
	return false
}

func (k *walk) disagreement(d declaration) *Warning {
	in, change := d.inputs(k.Need), k.Outcomes[0].Depths
	in = effect.Depths{Data: max(in.Data, k.Need.Data), Float: max(in.Float, k.Need.Float)}
	out := effect.Depths{Data: in.Data + change.Data, Float: in.Float + change.Float}
	in.Data -= receivers(k.word)
	floats := in.Float+out.Float > 0 || d.Floats
	return warn(k.word.Text.Start, "%s takes %s and leaves %s, but it declares %s", k.word.Label(), amount(in, floats), amount(out, floats), d.text)
}

// amount words a depth, with that of the float stack if it matters.
func amount(n effect.Depths, floats bool) string {
	if !floats {
		return count(n.Data, "cell")
	} else if n.Data == 0 {
		return count(n.Float, "float")
	}
	return count(n.Data, "cell") + " with " + count(n.Float, "float")
}

func count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}
