package translate

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/native/cpu"
	"github.com/neonforth/neonforth/vm/internal/ssa"
)

// ordered returns the operands of an operation that commutes, with the one whose register can best take the result first.
func (c *compiler) ordered(v *ssa.Value) (left, right *ssa.Value) {
	left, right = v.Args[0], v.Args[1]
	if right.Op == ssa.Const {
		return left, right
	}
	in := c.values[right.ID].in
	if left.Op == ssa.Const || in != 0 && c.dying(right) && (!c.dying(left) || in == c.wish(v) || c.values[left.ID].in == 0) {
		return right, left
	}
	return left, right
}

func (c *compiler) binary(v *ssa.Value) {
	op, left, right := v.Op, v.Args[0], v.Args[1]
	if _, commutes := op.Swapped(); commutes {
		left, right = c.ordered(v)
	}
	from, shifts := c.use(left), op == code.Shl || op == code.Shr || op == code.Sar
	var operand cpu.Operand
	if right.Op == ssa.Const && (op == code.Min || op == code.Max || shifts && uint64(right.N) >= 8*uint64(c.cell)) {
		operand = cpu.R(c.use(right))
	} else {
		operand = c.operand(right)
	}
	if to := c.result(v, left); op == code.Add && operand.Kind == cpu.Constant && to != from {
		c.Sum(c.cell, to, cpu.At(from, operand.N))
	} else {
		c.Compute(op, c.cell, to, from, operand)
	}
}

func (c *compiler) negate(v *ssa.Value) {
	x := c.use(v.Args[0])
	result := c.result(v, v.Args[0])
	if v.Op == code.Abs {
		c.move(c.a, x)
	}
	if negative := c.Negate(c.cell, result, x); v.Op == code.Abs {
		c.Select(c.cell, negative, result, c.a)
	}
}

func (c *compiler) selectValue(v *ssa.Value) {
	yes, no := c.use(v.Args[2]), c.use(v.Args[3])
	cond, result := c.test(v.Cond, v), c.result(v, v.Args[2], v.Args[3])
	if result == yes {
		cond, yes, no = cond.Not(), no, yes
	}
	c.move(result, no)
	c.Select(c.cell, cond, result, yes)
}
