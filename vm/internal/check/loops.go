package check

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/effect"
)

// A loop is a jump back that does not arrive with the depths that the loop began with.
type loop struct {
	start, end int
	after      []effect.State // one pass
}

// judgeLoops is for a body whose depths do not settle. It follows each loop once round, to find the one that is to blame.
func (b *body) judgeLoops(d declaration) verdict {
	once := b.clone()
	// Each jump back goes to an end of its own, past the routine's.
	for pc, in := range b.Instrs {
		if in.Op.Jumps() && int(in.A) <= pc {
			once.Instrs[pc].A = int32(len(once.Instrs))
			once.Instrs, once.callees, once.From = append(once.Instrs, in), append(once.callees, verdict{}), append(slices.Clip(once.From), b.From[pc])
			once.end(len(once.Instrs) - 1)
		}
	}
	k := once.follow()
	if !k.Known || k.blindTest() >= 0 {
		return verdict{}
	}
	var loops []loop
	for pc, in := range b.Instrs {
		if !in.Op.Jumps() || int(in.A) > pc {
			continue
		}
		l := loop{int(in.A), pc, k.Before[once.Instrs[pc].A]}
		if l.after != nil && k.Before[l.start] == nil { // it is entered in the middle, so one pass shows too little
			return verdict{}
		}
		if slices.ContainsFunc(l.after, func(s effect.State) bool { return !slices.ContainsFunc(k.Before[l.start], sameDepths(s)) }) {
			loops = append(loops, l)
		}
	}
	if len(loops) == 0 {
		return verdict{}
	}
	l := loops[0]
	if counted := k.counted(b, l); counted != nil && (d.Readings != nil || len(loops) > 1) {
		if v := counted.judgeAsItIs(d); v.warning == nil {
			return v
		}
	}
	// What one loop piles up another may take off, or a word such as set-order, or a later pass of the same loop.
	grows, shrinks := false, false
	for _, l := range loops {
		for _, s := range l.after {
			change := s.Data + s.Float - k.Before[l.start][0].Data - k.Before[l.start][0].Float
			grows, shrinks = grows || change > 0, shrinks || change < 0
		}
	}
	if grows && shrinks || k.losesTrack(0) {
		return verdict{}
	}
	// With no comment to say otherwise, a loop may be there to take a run of inputs, by their count or up to a mark.
	if op := b.Instrs[l.end].Op; shrinks && d.Readings == nil && (op == code.Loop || op == code.PlusLoop || k.peeks(l)) {
		return verdict{}
	}
	if grows && d.Readings == nil && k.onlyCounts(l) {
		return verdict{}
	}
	t := k.teller(d, slices.Concat(k.Before[l.start], l.after))
	if len(l.after) > len(k.Before[l.start]) {
		return verdict{warning: t.parting(int(once.Instrs[l.end].A))}
	}
	how := "grows"
	if shrinks {
		how = "shrinks"
	}
	return verdict{warning: t.say(l.end, "the stack %s on each pass of the loop that ends here: %s before the first, and %s after it",
		how, t.depths(k.Before[l.start]...), t.depths(l.after...))}
}

// peeks reports whether a loop begins with a test that takes nothing, as in "begin dup while".
func (k *walk) peeks(l loop) bool {
	for pc := l.start; pc < l.end; pc++ {
		if k.decides(pc) {
			return int(k.Instrs[pc].A) > l.end && k.Before[pc] != nil && k.Before[pc][0].Data == k.Before[l.start][0].Data+1
		}
	}
	return false
}

// onlyCounts reports whether a loop does nothing but push its index and literals, as "do i loop" does.
func (k *walk) onlyCounts(l loop) bool {
	return !slices.ContainsFunc(k.Instrs[l.start:l.end], func(in code.Instr) bool { return in.Op != code.RPick && in.Op != code.Lit })
}

// counted returns the body with a loop's later passes as one step, if it is like "4 0 do drop loop"; or else nil.
func (k *walk) counted(b *body, l loop) *body {
	const maxPasses = 1 << 10
	opening := l.start - 1
	for opening > 0 && b.place(opening-1) == b.place(opening) {
		opening--
	}
	step := 0
	if last := k.Before[l.end]; b.Instrs[l.end].Op == code.Loop {
		step = 1
	} else if b.Instrs[l.end].Op == code.PlusLoop && len(last) == 1 && last[0].Top.Constant {
		step = int(last[0].Top.N)
	}
	if step == 0 || b.onReturnStack || len(l.after) > 1 || len(k.Before[l.start]) > 1 || len(k.Before[opening]) != 1 {
		return nil
	}
	first, limit := k.Before[opening][0].Top, k.Before[opening][0].Second
	span := int(limit.N) - int(first.N)
	more := span / step // a loop that counts down has a pass for its limit too
	if step > 0 {
		more = (span - 1) / step
	}
	if !first.Constant || !limit.Constant || span*step <= 0 || more > maxPasses {
		return nil
	}
	before, after := k.Before[l.start][0], l.after[0]
	change := effect.Depths{Data: more * (after.Data - before.Data), Float: more * (after.Float - before.Float)}
	change.Data -= b.Instrs[l.end].Effect().In // the step
	b = b.clone()
	if test := l.start - 1; b.Instrs[test].Op == code.ZBranch { // that of ?do, which is sure to go on
		b.Instrs[test] = code.Instr{Op: code.Drop}
	}
	b.call(l.end, verdict{Summary: effect.Exactly(code.Effect{
		In: max(0, -change.Data), Out: max(0, change.Data), FIn: max(0, -change.Float), FOut: max(0, change.Float),
	})})
	return b
}
