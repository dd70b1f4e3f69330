package ssa

import (
	"math"
	"math/bits"

	"github.com/neonforth/neonforth/vm/internal/code"
)

// A prover goes down the tree of dominators. Each value has the span that holds at the current point.
type prover struct {
	writer
	undo  []narrowing
	given map[*Value]bool // checks whose loops are entered only if they would pass
}

type narrowing struct {
	value *Value
	was   span
	until int // the last block in which it holds, in the order of the tree
}

// prove finds the range of each cell, and drops the checks and the tests whose outcome that settles.
func prove(f *Func) {
	p := &prover{writer: writer{Func: f}}
	order := make([]*Block, len(f.Blocks))
	for _, b := range f.Blocks {
		order[b.first] = b
		for _, phi := range b.Phis {
			phi.span = nothing
		}
	}
	for _, b := range order {
		for n := len(p.undo) - 1; n >= 0 && p.undo[n].until < b.first; n-- {
			p.undo[n].value.span, p.undo = p.undo[n].was, p.undo[:n]
		}
		p.block = b
		if len(b.Preds) == 1 && b.Preds[0].End.Op == If {
			if cond, left, right := condition(b); cond.IsComparison() {
				p.assume(cond, left, right)
			}
		}
		p.visit(0)
		p.finish(b)
	}
}

// condition returns what holds on the way into a block that only an If leads to.
func condition(b *Block) (cond code.Op, left, right *Value) {
	test := b.Preds[0].End
	if !test.Cond.IsComparison() {
		return code.OpCount, nil, nil
	} else if cond = test.Cond; b.Preds[0].Succs[1] == b {
		cond = cond.Negated()
	}
	return cond, test.Args[0].current(), test.Args[1].current()
}

// visit goes through the current block's values from an index on, and drops those that are not needed.
func (p *prover) visit(from int) {
	kept := p.block.Values[:from]
	for _, v := range p.block.Values[from:] {
		if v.update(); p.needed(v) {
			kept = append(kept, v)
		}
	}
	p.block.Values = kept
}

func (p *prover) needed(v *Value) bool {
	switch v.Op {
	case Check:
		x, allowed := v.Args[0], span{v.N, v.M}
		known := x.span
		if p.narrow(x, allowed); known.low >= v.N {
			v.N = min(v.N, 0) // which takes one comparison
		}
		return !known.within(allowed) && !p.given[v]
	case Guard:
		holds, known := decide(v.Cond, v.Args[0].span, v.Args[1].span)
		p.assume(v.Cond, v.Args[0], v.Args[1])
		return !known || !holds
	}
	if v.span = p.spanOf(v); !v.Op.IsBinary() {
		return true
	}
	left, right := v.Args[0], v.Args[1]
	switch {
	case v.span.low == v.span.high:
		v.replacement = p.constant(v.span.low)
	case v.Op == code.And && right.Op == Const && right.N&(right.N+1) == 0 && left.span.within(span{0, right.N}):
		v.replacement = left
	case v.Op.Divides() && left.span.low >= 0 && right.span.low > 0:
		p.divideNaturals(v)
	}
	return v.replacement == nil
}

func (p *prover) divideNaturals(v *Value) {
	divisor, quotient := v.Args[1], v.Op == code.Div || v.Op == code.FloorDiv
	switch power := divisor.Op == Const && divisor.N&(divisor.N-1) == 0; {
	case power && quotient:
		v.Op, v.Args[1] = code.Sar, p.constant(int64(bits.TrailingZeros64(uint64(divisor.N))))
	case power:
		v.Op, v.Args[1] = code.And, p.constant(divisor.N-1)
	case v.Args[0].span.high <= math.MaxInt32:
		v.N = SmallDividend
	default:
		v.N = 1
	}
}

// finish settles a block's test if it can, and tells the block that it jumps to what its phis are given.
func (p *prover) finish(b *Block) {
	b.End.update()
	switch test := b.End; {
	case test.Op == If && test.Cond.IsComparison():
		if holds, known := decide(test.Cond, test.Args[0].span, test.Args[1].span); known {
			test.Cond, test.Args[0], test.Args[1] = code.Ne, p.constant(int64(code.Flag(holds))), p.constant(0)
		}
	case test.Op != Jump:
	case !b.Succs[0].IsHead():
		to := b.Succs[0]
		for i, from := range to.Preds {
			for _, phi := range to.Phis {
				if from == b && !phi.Float {
					phi.span = phi.span.union(phi.Args[i].current().span)
				}
			}
		}
	case b.Succs[0].Index > b.Index:
		p.enterLoop(b.Succs[0].Loop)
	}
}

// narrow notes that a cell is in a span, from here to the end of the blocks that the current one dominates.
func (p *prover) narrow(v *Value, to span) {
	// If nothing is left, this point is never reached, and nothing need be known.
	if to = to.meet(v.span); to == v.span || to.low > to.high {
		return
	}
	p.undo = append(p.undo, narrowing{v, v.span, p.block.last})
	if v.span = to; v.withConstant(code.Add) {
		before, _ := p.corners(code.Sub, to, v.Args[1].span)
		p.narrow(v.Args[0], before)
	}
}

func (p *prover) assume(cond code.Op, left, right *Value) {
	swapped, _ := cond.Swapped()
	p.narrow(left, narrowed(left.span, cond, right.span))
	p.narrow(right, narrowed(right.span, swapped, left.span))
}
