package translate

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/native/cpu"
)

// double compiles the operations on doubles.
func (c *compiler) double(op code.Op) {
	switch op {
	case code.UMul, code.MMul:
		left, right, low, high := c.top(1), c.top(0), c.take(cells), c.take(cells)
		c.multiply(op == code.MMul, low, high, left, right)
		c.replace(cells, 2, low, high)
	case code.UMDiv, code.SMDiv:
		low, high, divisor, remainder, quotient := c.top(2), c.top(1), c.top(0), c.take(cells), c.take(cells)
		if op == code.UMDiv {
			refuse := c.decline()
			c.jumpWhen(c.cell, cpu.R(high), code.UGe, cpu.R(divisor), refuse)
			c.move(c.a, low)
			c.move(c.x, high)
			c.DivideLong(c.cell, divisor, refuse)
		} else {
			c.divideDouble(low, high, divisor, remainder, quotient)
		}
		c.move(remainder, c.x)
		c.move(quotient, c.a)
		c.replace(cells, 3, remainder, quotient)
	case code.DAdd, code.DSub:
		low, high, rightLow, rightHigh := c.top(3), c.top(2), c.top(1), c.top(0)
		resultLow, resultHigh := c.take(cells), c.take(cells)
		single, carried, undo := code.Add, code.ULt, code.Sub
		if op == code.DSub {
			single, carried, undo = code.Sub, code.UGt, code.Add
		}
		c.Compute(single, c.cell, resultLow, low, cpu.R(rightLow))
		c.Compute(single, c.cell, resultHigh, high, cpu.R(rightHigh))
		c.Flag(c.cell, c.Compare(carried, c.cell, cpu.R(resultLow), cpu.R(low)), c.a)
		c.Compute(undo, c.cell, resultHigh, resultHigh, cpu.R(c.a))
		c.replace(cells, 4, resultLow, resultHigh)
	}
}

func (c *compiler) multiply(signed bool, low, high, left, right cpu.Reg) {
	if c.wide() {
		c.MultiplyHigh(signed, left, right)
		c.move(high, c.x)
		c.Compute(code.Mul, 8, low, left, cpu.R(right))
		return
	}
	if signed {
		c.LoadSigned(8, c.a, 4, cpu.R(left))
		c.LoadSigned(8, c.b, 4, cpu.R(right))
		left, right = c.a, c.b
	}
	c.Compute(code.Mul, 8, c.a, left, cpu.R(right))
	c.split(low, high)
}

// join puts a double in a, and declines one that needs more than its 8 bytes.
func (c *compiler) join(low, high cpu.Reg) {
	if c.wide() {
		c.Compute(code.Sar, 8, c.a, low, cpu.K(63))
		c.declineWhen(8, cpu.R(c.a), code.Ne, cpu.R(high))
		c.move(c.a, low)
		return
	}
	c.Compute(code.Shl, 8, c.a, high, cpu.K(32))
	c.Compute(code.Or, 8, c.a, c.a, cpu.R(low))
}

// split is the reverse of join.
func (c *compiler) split(low, high cpu.Reg) {
	if c.move(low, c.a); c.wide() {
		c.Compute(code.Sar, 8, high, c.a, cpu.K(63))
	} else {
		c.Compute(code.Shr, 8, high, c.a, cpu.K(32))
	}
}
