package translate

import (
	"math"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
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
	case code.FFetch, code.FLocal:
		c.fetchFloat(in)
	case code.FStore, code.FSetLocal:
		c.storeFloat(in)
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

// setFloat loads a constant, from the State's table while that has room. It may use a.
func (t *Translator) setFloat(r cpu.Reg, x float64) {
	bits := math.Float64bits(x)
	i, ok := t.constants[bits]
	if !ok && len(t.constants) < len(t.core.Constants) {
		i, ok = int32(len(t.constants)), true
		t.constants[bits], t.core.Constants[i] = i, x
	}
	if ok {
		t.Load(8, r, t.field(core.OffsetConstants+8*i))
		return
	}
	t.Set(t.a, bits)
	t.MoveBits(r, t.a)
}
