package translate

import (
	"math"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/native/cpu"
)

func (c *compiler) floating(in code.Instr) {
	switch in.Op {
	case code.FLit:
		result := c.take(floats)
		c.setFloat(result, in.Float())
		c.push(floats, held(result))
	case code.FPick:
		c.push(floats, held(c.float(int(in.A))))
	case code.FRoll:
		c.roll(floats, int(in.A))
	case code.FDrop:
		c.drop(floats, 1)
	case code.FAdd, code.FSub, code.FMul, code.FDiv, code.FNegate, code.FAbs, code.FSqrt:
		operands := in.Effect().FIn
		left, right := c.float(operands-1), c.float(0)
		c.drop(floats, operands)
		result := c.reuse(floats, left)
		c.Float(in.Op, result, left, right)
		c.push(floats, held(result))
	case code.FLt, code.FLe, code.FEq:
		left, right := c.float(1), c.float(0)
		c.drop(floats, 2)
		c.result(c.CompareFloats(in.Op, left, right))
	case code.FFetch:
		result := c.take(floats)
		c.Load(8, result, c.address(0, 8))
		c.drop(cells, 1)
		c.push(floats, held(result))
	case code.FStore:
		r := c.float(0)
		c.Store(8, c.address(0, 8), cpu.R(r))
		c.drop(cells, 1)
		c.drop(floats, 1)
	case code.DToF, code.BitsToF:
		low, high, result := c.top(1), c.top(0), c.take(floats)
		if in.Op == code.BitsToF && c.wide() {
			c.MoveBits(result, low)
		} else if c.join(low, high); in.Op == code.BitsToF {
			c.MoveBits(result, c.a)
		} else {
			c.ToFloat(result, c.a)
		}
		c.drop(cells, 2)
		c.push(floats, held(result))
	case code.FToD, code.FToBits:
		r, low, high := c.float(0), c.take(cells), c.take(cells)
		if in.Op == code.FToBits {
			c.MoveBits(c.a, r)
		} else {
			c.Truncate(c.a, r, c.decline())
		}
		c.split(low, high)
		c.drop(floats, 1)
		c.replace(cells, 0, low, high)
	}
}

// setFloat uses a.
func (t *Translator) setFloat(r cpu.Reg, x float64) {
	t.Set(t.a, math.Float64bits(x))
	t.MoveBits(r, t.a)
}
