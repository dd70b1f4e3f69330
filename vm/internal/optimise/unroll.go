package optimise

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/effect"
)

// A short loop with constant bounds is written out, turn by turn. Then its index is a constant, and it may fill or
// empty a stack, as in 3 0 do i item f@ loop, with no check at each turn.
const (
	maxTurns    = 8
	maxUnrolled = 160 // instructions, for all of them
)

// NoHead stands in a Body's Heads for a loop that has been written out.
const NoHead = -1

// An unrolling is a loop that is being written out.
type unrolling struct {
	head, end   int // its first instruction, and the one that steps it
	slot        int32
	index, step int64
	turns       int // that are left
}

// unroll returns the loop that begins at an instruction, if that is to be written out, and otherwise one with no turns.
func (l *lowering) unroll(flat effect.Flat, head int, labels []label, depths []int32, aux int32) unrolling {
	if !l.folding || l.dead || l.seldom || depths == nil || l.targets[labels[head]-1].jumps != 1 || len(l.instrs) > l.room {
		return unrolling{}
	}
	u := unrolling{head: head, slot: aux + depths[head] - 1}
	index, knownIndex := l.known[u.slot]
	limit, knownLimit := l.known[u.slot-1]
	if !knownIndex || !knownLimit {
		return unrolling{}
	}
	if u.index, u.end = index, l.plainLoopEnd(flat, head, labels, depths); u.end < 0 {
		return unrolling{}
	}
	u.step = l.constantStep(flat.Instrs[head:u.end+1], labels[head:u.end+1])
	for u.turns = 1; u.step != 0 && u.turns <= maxTurns && u.turns*(u.end-head) <= min(maxUnrolled, l.budget); u.turns++ {
		before := l.width.Wrap(index - limit)
		after := l.width.Wrap(before + u.step)
		if (before^after)&(before^u.step) < 0 {
			l.budget -= (u.turns - 1) * (u.end - head) / 2
			return u
		}
		index += u.step
	}
	return unrolling{}
}

// plainLoopEnd returns the instruction that closes a short do loop. It returns -1 for any other loop, and for one that has
// a loop in it or a second way in, or that sets its own index.
func (l *lowering) plainLoopEnd(flat effect.Flat, head int, labels []label, depths []int32) int {
	for i := head; i < min(head+maxUnrolled, len(flat.Instrs)); i++ {
		switch in := flat.Instrs[i]; {
		case i > head && labels[i] != noLabel && l.targets[labels[i]-1].wanted, in.Op == code.RPush && depths[i] < depths[head]:
			return -1
		case !in.Op.Jumps() || int(in.A) > i:
		case int(in.A) == head && (in.Op == code.Loop || in.Op == code.PlusLoop) && depths[i] == depths[head] && depths[i] >= 2:
			return i
		default:
			return -1
		}
	}
	return -1
}

// constantStep returns the step of a loop, such as -1 or 2 cells, or 0 if that is not a constant.
func (l *lowering) constantStep(loop []code.Instr, labels []label) int64 {
	n := len(loop) - 1
	switch {
	case loop[n].Op == code.Loop:
		return 1
	case n < 1 || labels[n] != noLabel:
	case loop[n-1].Op == code.Lit:
		return int64(loop[n-1].A)
	case n >= 3 && loop[n-3].Op == code.Lit && loop[n-2].Op == code.Lit && loop[n-1].Op.IsBinary() && labels[n-1] == noLabel && labels[n-2] == noLabel:
		if step, ok := l.width.Fold(loop[n-1].Op, int64(loop[n-3].A), int64(loop[n-2].A)); ok {
			return step
		}
	}
	return 0
}

// turn takes the place of the instruction that steps the loop, and returns the next one to be lowered.
func (l *lowering) turn(u *unrolling, in code.Instr, labels []label) int {
	if in.Op == code.PlusLoop {
		l.emit(code.Instr{Op: code.Drop})
	}
	u.index, u.turns = l.width.Wrap(u.index+u.step), u.turns-1
	if l.emit(code.Literal(u.index), code.Instr{Op: code.SetLocal, A: u.slot}); u.turns == 0 {
		return u.end + 1
	}
	for i := u.head + 1; i <= u.end; i++ {
		if labels[i] != noLabel {
			labels[i] = l.newLabel()
		}
	}
	return u.head
}
