package ssa

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
)

const (
	// maxCount is the most turns that are checked and paid for at once. They take a few milliseconds.
	maxCount = 1 << 20
	// maxCounted is the most values in such a loop.
	maxCounted = 128
	// maxTight is the most values in a loop that paying at each turn would slow.
	maxTight = 12
	// maxStride bounds how far a checked cell moves over all of them, so that it cannot wrap round into its range.
	maxStride = 1 << 30
)

// An induction is a phi that changes by the same step in each turn.
type induction struct{ phi, start, next, step *Value }

// enterLoop is at the end of the way into a loop. It gives each of the head's phis a span that holds in every turn.
func (p *prover) enterLoop(l *Loop) {
	for _, phi := range l.Head.Phis {
		phi.span = p.anything()
		in, ok := l.induction(phi)
		if !ok {
			continue
		}
		// Each test on the way to the one jump back has passed when the head is reached again.
		for b := l.Head.Preds[1]; b != l.Head; b = b.dominator {
			if len(b.Preds) != 1 || b.Preds[0].End.Op != If {
				continue
			}
			cond, subject, bound := condition(b)
			if cond.IsComparison() && (bound == phi || bound == in.next) {
				cond, _ = cond.Swapped()
				subject, bound = bound, subject
			}
			switch {
			case !cond.IsComparison() || !l.invariant(bound):
			case cond == code.UGe && bound.Op == Const && subject.withConstant(code.Add) && subject.Args[0].current() == phi:
				p.window(l, in, p.Width.Wrap(-subject.Args[1].N), bound.N)
			case cond == code.UGe && bound.Op == Const && subject == phi:
				p.window(l, in, 0, bound.N)
			case subject == phi || subject == in.next:
				if cond == code.Ne && in.step.Is(1) && subject == in.next {
					p.count(l, in, b.Preds[0].End, bound)
				} else {
					p.prepay(l, in, cond, subject, bound)
				}
				p.bound(l, in, cond, subject, bound)
			}
		}
	}
}

func (l *Loop) induction(phi *Value) (induction, bool) {
	if len(phi.Args) != 2 || phi.Args[1].current().Op != code.Add {
		return induction{}, false
	}
	next := phi.Args[1].current()
	same, step := next.Args[0].current(), next.Args[1].current()
	if step == phi {
		same, step = step, same
	}
	return induction{phi, phi.Args[0].current(), next, step}, same == phi && l.invariant(step)
}

// window is bound for a loop that ends when its phi is among some cells in a row, as +loop does. No step may clear them.
func (p *prover) window(l *Loop, in induction, first, size int64) {
	last, fits := p.exact(code.Add, first, size-1)
	switch step, start := in.step.span, in.start.span; {
	case !fits || size < 1:
	case step.within(span{1, size}) && start.high <= last:
		p.bound(l, in, code.Lt, in.phi, p.constant(first))
	case step.within(span{-size, -1}) && start.low >= first:
		p.bound(l, in, code.Gt, in.phi, p.constant(last))
	}
}

// bound narrows an induction's span, given that a loop goes on only if a comparison of its phi or its next value holds.
func (p *prover) bound(l *Loop, in induction, cond code.Op, subject, bound *Value) {
	step, up := in.step.span, in.step.span.low > 0
	if !up && step.high >= 0 {
		return
	}
	start := in.start.span
	if cond == code.Ne { // by single steps from the right side, the bound cannot be missed
		switch exact := subject == in.phi; {
		case in.step.Is(1) && (start.high < bound.span.low || exact && start.high == bound.span.low):
			cond = code.Lt
		case in.step.Is(-1) && (start.low > bound.span.high || exact && start.low == bound.span.high):
			cond = code.Gt
		default:
			return
		}
	}
	// If the step cannot wrap round from any cell in the span, the phi stays on its side of the start.
	side := p.anything()
	if up {
		side.low = start.low
	} else {
		side.high = start.high
	}
	again, fits := narrowed(side, cond, bound.span), true
	if subject == in.phi {
		again, fits = p.corners(code.Add, again, step)
	}
	all := start.union(again)
	if subject == in.next {
		_, fits = p.corners(code.Add, all, step)
	}
	if !fits || again.low > again.high {
		return
	}
	in.phi.span = in.phi.span.meet(all)
	if distance, fits := p.exact(code.Sub, all.high, all.low); fits && distance < maxStride {
		l.limitTurns(distance/max(step.low, -max(step.high, -maxStride)) + 1)
	}
}

func (l *Loop) limitTurns(n int64) {
	if l.turns == 0 || n < l.turns {
		l.turns = n
	}
}

func (f *Func) countable(l *Loop, maxSize int) bool {
	size := 0
	for _, b := range f.span(l) {
		size += len(b.Values)
	}
	return !l.calls && !l.Outer && !l.entry.wary && l.count == nil && size <= maxSize
}

// prepay checks the turns of a tight loop that ends, at the latest, when its phi or its next value meets a limit by single steps.
// Such a loop is often a search that ends sooner, so it counts only a share of them.
func (p *prover) prepay(l *Loop, in induction, cond code.Op, subject, limit *Value) {
	from, to := in.start, limit
	if in.step.Is(-1) {
		from, to = to, from
	}
	strict := cond == code.Ne || cond == code.Lt || cond == code.Gt
	if !strict || !in.step.Is(1) && !in.step.Is(-1) || !p.countable(l, maxTight) {
		return
	}
	count := p.early(func() *Value { return p.binary(code.Sub, to, from) })
	allowed := span{0, maxCount}
	if subject == in.next { // which has passed a limit that the phi starts at
		allowed.low = 1
	}
	if count.span.high < allowed.low || count.span.low > allowed.high {
		return
	}
	p.require(l, count, allowed)
	l.count = p.early(func() *Value { return p.binary(code.Div, count, p.constant(prepaidShare)) })
	l.limitTurns(min(count.span.high, maxCount) + 1)
}

// count deals with a loop that steps by 1 until it meets a limit. On the way in it checks that the turns are not too
// many, and makes each check of a cell that moves with the index for the first turn and the last.
func (p *prover) count(l *Loop, in induction, test, limit *Value) {
	if !p.countable(l, maxCounted) {
		return
	}
	count := p.early(func() *Value { return p.binary(code.Sub, limit, in.start) })
	if count.span.high < 1 || count.span.low > maxCount {
		return
	}
	p.require(l, count, span{1, maxCount})
	l.count, l.counter, l.test, l.limit = count, in, test, limit
	most := min(count.span.high, maxCount)
	l.limitTurns(most)
	all, _ := p.corners(code.Add, in.start.span, span{0, most - 1})
	in.phi.span = in.phi.span.meet(all)
	for _, b := range p.span(l) {
		for _, v := range b.Values {
			if v.Op != Check || !l.always(b) {
				continue
			}
			x := v.Args[0].current()
			if slope, ok := l.slope(x, in.phi, 0); !ok || max(slope, -slope)*most > maxStride {
				continue
			}
			p.require(l, p.early(func() *Value { return p.at(l, x, in.start) }), span{v.N, v.M})
			p.require(l, p.early(func() *Value { return p.at(l, x, p.plus(limit, -1)) }), span{v.N, v.M})
			if p.given == nil {
				p.given = map[*Value]bool{}
			}
			p.given[v] = true
		}
	}
}

// early adds some values to the way into a loop, and finds their spans.
func (p *prover) early(add func() *Value) *Value {
	from := len(p.block.Values)
	v := add()
	p.visit(from)
	return v.current()
}

func (p *prover) require(l *Loop, x *Value, allowed span) {
	p.early(func() *Value {
		v := p.add(Check, x)
		v.N, v.M, v.State, v.Reason = allowed.low, allowed.high, l.entry, core.Misguessed
		return v
	})
}

// slope returns how much a cell changes as a phi grows by 1, if that is always the same and not large.
func (l *Loop) slope(v, phi *Value, depth int) (int64, bool) {
	const maxDepth, maxFactor = 5, 1 << 20
	switch v = v.current(); {
	case v == phi:
		return 1, true
	case l.invariant(v):
		return 0, true
	case depth == maxDepth || !slices.Contains([]code.Op{code.Add, code.Sub, code.Mul}, v.Op):
		return 0, false
	}
	left, leftOK := l.slope(v.Args[0], phi, depth+1)
	right, rightOK := l.slope(v.Args[1], phi, depth+1)
	slope := left + right
	if v.Op == code.Sub {
		slope = left - right
	} else if factor := v.Args[1].current(); v.Op == code.Mul {
		slope, rightOK = left*factor.N, factor.Op == Const && -maxFactor < factor.N && factor.N < maxFactor
	}
	return slope, leftOK && rightOK && -maxFactor < slope && slope < maxFactor
}

// at computes a cell that has a slope, for one value of the phi.
func (w *writer) at(l *Loop, v, index *Value) *Value {
	if v = v.current(); l.invariant(v) {
		return v
	} else if v.Op == Phi {
		return index
	}
	return w.binary(v.Op, w.at(l, v.Args[0], index), w.at(l, v.Args[1], index))
}
