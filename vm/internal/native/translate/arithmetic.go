package translate

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/native/cpu"
)

// wrap returns what a cell holds for a number, and whether that can be a value's constant.
func (c *compiler) wrap(n int64) (int32, bool) { return int32(n), !c.wide() || n == int64(int32(n)) }

// constantOnTop puts a constant operand second, if the operation allows it, and returns the operation to do then.
func (c *compiler) constantOnTop(op code.Op) code.Op {
	if swapped, ok := op.Swapped(); ok && c.peek(1).where == constant {
		c.roll(cells, 1)
		return swapped
	}
	return op
}

func (c *compiler) compare(op code.Op) {
	op = c.constantOnTop(op)
	left, right := c.top(1), c.operand(c.item(cells, 0))
	c.drop(cells, 2)
	c.result(c.Compare(op, c.cell, cpu.R(left), right))
}

func (c *compiler) binary(op code.Op) {
	if left, right := c.peek(1), c.peek(0); left.where == constant && right.where == constant {
		if result, ok := c.core.Width.Fold(op, int64(left.n), int64(right.n)); ok && result == int64(int32(result)) {
			c.drop(cells, 2)
			c.push(cells, literal(int32(result)))
			return
		}
	}
	op = c.constantOnTop(op)
	if op == code.And && c.branchFollows() {
		x, mask := c.top(1), c.operand(c.item(cells, 0))
		c.drop(cells, 2)
		c.result(c.Test(c.cell, x, mask).Not())
		return
	}
	if right := c.peek(0); right.where == constant && c.peek(1).where != constant && c.withConstant(op, right.n) {
		return
	}
	if op.Divides() {
		c.divide(op)
		return
	}
	// What is still to be added to the operands of a sum can wait.
	left, right := c.fetch(c.item(cells, 1)), c.fetch(c.item(cells, 0))
	later, fits := c.wrap(int64(left.n) + int64(right.n))
	if op != code.Add || !fits || left.where == constant || right.where == constant {
		c.pinned, later = 0, 0
		left, right = held(c.top(1)), held(c.top(0))
	}
	c.drop(cells, 2)
	if _, commutes := op.Swapped(); commutes && !c.unused(left.reg) {
		left, right = right, left
	}
	result := c.reuse(cells, left.reg)
	c.Compute(op, c.cell, result, left.reg, cpu.R(right.reg))
	c.push(cells, value{where: inRegister, reg: result, n: later})
}

// withConstant compiles an operation whose second operand is n and whose first is not constant, if it has a better way.
func (c *compiler) withConstant(op code.Op, n int32) bool {
	switch op {
	case code.Min, code.Max:
		return false
	case code.Div, code.Mod, code.FloorDiv, code.FloorMod:
		return n >= 2 && c.divideBy(op, n)
	case code.Add, code.Sub:
		v, sign := c.fetch(c.item(cells, 1)), map[code.Op]int64{code.Add: 1, code.Sub: -1}[op]
		sum, fits := c.wrap(int64(v.n) + sign*int64(n))
		if fits {
			c.drop(cells, 2)
			c.push(cells, value{where: inRegister, reg: v.reg, n: sum})
		}
		return fits
	case code.Mul:
		return c.scale(n)
	case code.Shl, code.Shr, code.Sar:
		if uint32(n) >= 8*uint32(c.cell) {
			return false
		} else if op == code.Shl && n < 31 {
			return c.scale(1 << n)
		}
	}
	operand := c.top(1)
	c.drop(cells, 2)
	result := c.reuse(cells, operand)
	c.Compute(op, c.cell, result, operand, cpu.K(n))
	if op == code.And {
		c.now.spans[result] = upTo(int64(n))
	} else if op == code.Shr && n > 0 {
		c.now.spans[result] = upTo(1<<(8*int32(c.cell)-n) - 1)
	}
	c.push(cells, held(result))
	return true
}

func (c *compiler) scale(factor int32) bool {
	v := c.fetch(c.item(cells, 1))
	later, fits := c.wrap(int64(v.n) * int64(factor))
	if !fits {
		return false
	}
	known := c.now.spans[v.reg]
	c.drop(cells, 2)
	result := c.reuse(cells, v.reg)
	c.Compute(code.Mul, c.cell, result, v.reg, cpu.K(factor))
	c.now.spans[result] = known.times(factor)
	c.push(cells, value{where: inRegister, reg: result, n: later})
	return true
}

func (c *compiler) negate(op code.Op) {
	x := c.top(0)
	c.drop(cells, 1)
	result := c.reuse(cells, x)
	if op == code.Abs {
		c.move(c.a, x)
	}
	if negative := c.Negate(c.cell, result, x); op == code.Abs {
		c.Select(c.cell, negative, result, c.a)
	}
	c.push(cells, held(result))
}
