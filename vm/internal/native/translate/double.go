package translate

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/native/cpu"
	"github.com/neonforth/neonforth/vm/internal/ssa"
)

// double compiles the upper cell of a product, and the quotient of a double.
func (c *compiler) double(v *ssa.Value) {
	if v.Op == code.UMul || v.Op == code.MMul {
		left, right := c.use(v.Args[0]), c.use(v.Args[1])
		c.multiplyHigh(v.Op == code.MMul, c.result(v, v.Args...), left, right)
		return
	}
	low, high, divisor, quotient := c.use(v.Args[0]), c.use(v.Args[1]), c.use(v.Args[2]), c.result(v)
	if v.Op == code.UMDiv {
		c.jumpWhen(c.cell, cpu.R(high), code.UGe, cpu.R(divisor), c.exit(v))
		c.move(c.a, low)
		c.move(c.x, high)
		c.DivideLong(c.cell, divisor, c.exit(v))
	} else {
		negative := c.take(false, 0)
		c.divideDouble(low, high, divisor, negative, quotient, c.exit(v))
	}
	c.move(quotient, c.a)
}

func (c *compiler) multiplyHigh(signed bool, high, left, right cpu.Reg) {
	if c.wide() {
		c.MultiplyHigh(signed, left, right)
		c.move(high, c.x)
		return
	}
	if signed {
		c.LoadSigned(8, c.a, 4, cpu.R(left))
		c.LoadSigned(8, c.b, 4, cpu.R(right))
		left, right = c.a, c.b
	}
	c.Compute(code.Mul, 8, c.a, left, cpu.R(right))
	c.Compute(code.Shr, 8, high, c.a, cpu.K(32))
}
