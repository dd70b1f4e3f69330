package translate

import (
	"math"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/native/cpu"
	"github.com/neonforth/neonforth/vm/internal/ssa"
)

func (c *compiler) floating(v *ssa.Value) {
	switch first, last := v.Args[0], v.Args[len(v.Args)-1]; v.Op {
	case code.DToF, code.BitsToF:
		if number := c.join(v); v.Op == code.BitsToF {
			c.MoveBits(c.result(v), number)
		} else {
			c.ToFloat(c.result(v), number)
		}
	case code.FToD, code.FToBits:
		r, result := c.use(first), c.result(v)
		if v.Op == code.FToBits {
			c.MoveBits(c.a, r)
		} else {
			c.Truncate(c.a, r, c.exit(v))
		}
		if v.N == 0 {
			c.move(result, c.a)
		} else {
			c.Compute(code.Shr, 8, result, c.a, cpu.K(32))
		}
	default:
		if v.Op == code.FAdd || v.Op == code.FMul {
			first, last = c.ordered(v)
		}
		left, right := c.use(first), c.floatOperand(last)
		c.Float(v.Op, c.result(v, first), left, right)
	}
}

// join returns a register with the 8 bytes of a value's arguments: one cell, or a double that fits.
func (c *compiler) join(v *ssa.Value) cpu.Reg {
	low := c.use(v.Args[0])
	switch {
	case c.wide():
		return low
	case len(v.Args) == 1:
		c.LoadSigned(8, c.a, 4, cpu.R(low))
	default:
		c.Compute(code.Shl, 8, c.a, c.use(v.Args[1]), cpu.K(32))
		c.Compute(code.Or, 8, c.a, c.a, cpu.R(low))
	}
	return c.a
}

// floatOperand leaves a constant in memory, if it can.
func (c *compiler) floatOperand(v *ssa.Value) cpu.Operand {
	if v.Op != ssa.Const {
		return cpu.R(c.use(v))
	}
	return c.floatConstant(uint64(v.N), c.roles.FloatScratch)
}

// setFloat loads the float with some bits. It may use a.
func (t *Translator) setFloat(r cpu.Reg, bits uint64) {
	if place := t.floatConstant(bits, r); place.Kind == cpu.Memory {
		t.Load(8, r, place)
	}
}

// floatConstant returns a constant's place in the State's table while that has room, and otherwise loads it. It may use a.
func (t *Translator) floatConstant(bits uint64, spare cpu.Reg) cpu.Operand {
	i, ok := t.constants[bits]
	if !ok && len(t.constants) < len(t.core.Constants) {
		i, ok = int32(len(t.constants)), true
		t.constants[bits], t.core.Constants[i] = i, math.Float64frombits(bits)
	}
	if ok {
		return t.field(core.OffsetConstants + 8*i)
	}
	t.Set(t.a, bits)
	t.MoveBits(spare, t.a)
	return cpu.R(spare)
}
