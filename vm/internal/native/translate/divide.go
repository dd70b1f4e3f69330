package translate

import (
	"math/bits"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/native/cpu"
	"github.com/neonforth/neonforth/vm/internal/ssa"
)

// sign emits to = -1 if a cell is negative, and otherwise 0.
func (c *compiler) sign(to, of cpu.Reg) {
	c.Compute(code.Sar, c.cell, to, of, cpu.K(c.core.Width.Bits()-1))
}

// negateIf emits to = from, negated if sign is -1.
func (c *compiler) negateIf(to, from, sign cpu.Reg) {
	c.Compute(code.Xor, c.cell, to, from, cpu.R(sign))
	c.Compute(code.Sub, c.cell, to, to, cpu.R(sign))
}

func (c *compiler) divide(v *ssa.Value) {
	op, dividend := v.Op, c.use(v.Args[0])
	if v.N != 0 && op >= code.FloorDiv { // there is nothing negative to round
		op -= code.FloorDiv - code.Div
	}
	if by := v.Args[1]; isShort(by) && by.N >= 2 {
		c.divideBy(v, op, dividend, int32(by.N))
		return
	}
	divisor, result := c.use(v.Args[1]), c.result(v, v.Args...)
	c.move(c.a, dividend)
	c.Divide(c.cell, divisor)
	if op == code.FloorDiv || op == code.FloorMod { // b is -1 if the remainder's sign is opposite to the divisor's
		c.Compute(code.Xor, c.cell, c.b, dividend, cpu.R(divisor))
		c.sign(c.b, c.b)
		c.Select(c.cell, c.Compare(code.Eq, c.cell, cpu.R(c.x), cpu.K(0)), c.b, c.x)
	}
	switch op {
	case code.Div:
		c.move(result, c.a)
	case code.Mod:
		c.move(result, c.x)
	case code.FloorDiv:
		c.Compute(code.Add, c.cell, result, c.a, cpu.R(c.b))
	case code.FloorMod:
		c.Compute(code.And, c.cell, c.b, c.b, cpu.R(divisor))
		c.Compute(code.Add, c.cell, result, c.x, cpu.R(c.b))
	}
}

// divideBy multiplies by the reciprocal, as Granlund and Montgomery showed. The divisor is at least 2.
func (c *compiler) divideBy(v *ssa.Value, op code.Op, dividend cpu.Reg, divisor int32) {
	length, floored := int32(bits.Len32(uint32(divisor-1))), op == code.FloorDiv || op == code.FloorMod
	result := c.result(v)
	factor := dividend
	if floored { // the floor of a negative number's quotient is the complement of its complement's
		factor = result
		c.sign(factor, dividend)
		c.Compute(code.Xor, c.cell, factor, factor, cpu.R(dividend))
	}
	if c.wide() && v.N != ssa.SmallDividend {
		reciprocal, _ := bits.Div64(1<<(length-1), 0, uint64(divisor))
		held := c.take(false, 0)
		c.Set(held, reciprocal+1)
		if c.MultiplyHigh(!floored, held, factor); !floored { // the reciprocal's top bit was read as a sign
			c.Compute(code.Add, 8, c.x, c.x, cpu.R(factor))
		}
		c.Compute(code.Sar, 8, c.x, c.x, cpu.K(length-1))
	} else {
		c.LoadSigned(8, c.a, 4, cpu.R(factor))
		c.Set(c.x, 1<<(31+length)/uint64(divisor)+1)
		c.Compute(code.Mul, 8, c.x, c.x, cpu.R(c.a))
		c.Compute(code.Sar, 8, c.x, c.x, cpu.K(31+length))
	}
	if v.N == 0 {
		correction := code.Sub
		if c.sign(c.a, dividend); floored {
			correction = code.Xor
		}
		c.Compute(correction, c.cell, c.x, c.x, cpu.R(c.a))
	}
	if op == code.Div || op == code.FloorDiv {
		c.move(result, c.x)
	} else {
		c.Compute(code.Mul, c.cell, c.x, c.x, cpu.K(divisor))
		c.Compute(code.Sub, c.cell, result, dividend, cpu.R(c.x))
	}
}

// divideDouble divides the magnitudes, and leaves the quotient in a.
// It declines a quotient whose magnitude needs the sign bit. Two more registers are its to use.
func (c *compiler) divideDouble(low, high, divisor, negative, magnitude cpu.Reg, refuse cpu.Label) {
	c.sign(negative, high)
	c.sign(c.b, divisor)
	c.negateIf(magnitude, divisor, c.b)
	c.negateIf(c.a, low, negative)
	c.Compute(code.Xor, c.cell, c.x, high, cpu.R(negative))
	c.Flag(c.cell, c.Compare(code.Eq, c.cell, cpu.R(low), cpu.K(0)), c.b)
	c.Compute(code.And, c.cell, c.b, c.b, cpu.R(negative))
	c.Compute(code.Sub, c.cell, c.x, c.x, cpu.R(c.b))
	c.jumpWhen(c.cell, cpu.R(c.x), code.UGe, cpu.R(magnitude), refuse)
	c.DivideLong(c.cell, magnitude, refuse)
	c.jumpWhen(c.cell, cpu.R(c.a), code.Lt, cpu.K(0), refuse)
	c.sign(c.b, divisor)
	c.Compute(code.Xor, c.cell, c.b, c.b, cpu.R(negative))
	c.negateIf(c.a, c.a, c.b)
}
