package amd64

import (
	"math"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/native/x86"
)

const signBit = 1 << 63

func (c *compiler) floating(in code.Instr) {
	switch in.Op {
	case code.FLit:
		result := c.take(floats)
		c.setFloat(result, math.Float64bits(in.Float()))
		c.push(floats, held(result))
	case code.FPick:
		c.push(floats, held(c.float(int(in.A))))
	case code.FRoll:
		c.roll(floats, int(in.A))
	case code.FDrop:
		c.drop(floats, 1)
	case code.FAdd, code.FSub, code.FMul, code.FDiv:
		left, right := c.float(1), c.float(0)
		c.drop(floats, 2)
		result := c.own(floats, left)
		c.RM([...]x86.Op{x86.FAdd, x86.FSub, x86.FMul, x86.FDiv}[in.Op-code.FAdd], result, x86.R(right))
		c.push(floats, held(result))
	case code.FNegate, code.FAbs, code.FSqrt:
		c.floatFunction(in.Op)
	case code.FLt, code.FLe, code.FEq:
		c.compareFloats(in.Op)
	case code.FFetch:
		result := c.take(floats)
		c.RM(x86.FLoad, result, c.address(0, 8))
		c.drop(cells, 1)
		c.push(floats, held(result))
	case code.FStore:
		c.RM(x86.FStore, c.float(0), c.address(0, 8))
		c.drop(cells, 1)
		c.drop(floats, 1)
	case code.DToF, code.BitsToF:
		low, high, result := c.cell(1), c.cell(0), c.take(floats)
		if c.join(x86.AX, low, high); in.Op == code.BitsToF {
			c.RM(x86.FOfBits, result, x86.R(x86.AX))
		} else {
			c.RM(x86.FXor, result, x86.R(result)) // or the conversion waits for the register's old value
			c.RM(x86.FFromInt, result, x86.R(x86.AX))
		}
		c.drop(cells, 2)
		c.push(floats, held(result))
	case code.FToD, code.FToBits:
		r, low, high := c.float(0), c.take(cells), c.take(cells)
		if in.Op == code.FToBits {
			c.RM(x86.FBitsTo, r, x86.R(x86.AX))
		} else {
			c.RM(x86.FTrunc, x86.AX, x86.R(r))
			c.declineIfLeast() // the processor's answer to all that does not fit
		}
		c.split(low, high)
		c.drop(floats, 1)
		c.replace(cells, 0, low, high)
	}
}

func (c *compiler) setFloat(r x86.Reg, bits uint64) {
	c.Set(x86.AX, bits)
	c.RM(x86.FOfBits, r, x86.R(x86.AX))
}

func (c *compiler) floatFunction(op code.Op) {
	r := c.float(0)
	c.drop(floats, 1)
	result := c.own(floats, r)
	switch op {
	case code.FNegate:
		c.setFloat(x86.X15, signBit)
		c.RM(x86.FXor, result, x86.R(x86.X15))
	case code.FAbs:
		c.setFloat(x86.X15, signBit-1)
		c.RM(x86.FAnd, result, x86.R(x86.X15))
	default:
		c.RM(x86.FSqrt, result, x86.R(result))
	}
	c.push(floats, held(result))
}

// compareFloats asks whether the top is above the second, since the conditions for above are false for a NaN.
func (c *compiler) compareFloats(op code.Op) {
	left, right := c.float(1), c.float(0)
	c.drop(floats, 2)
	c.RM(x86.FCmp, right, x86.R(left))
	switch op {
	case code.FLt:
		c.conclude(x86.Above)
	case code.FLe:
		c.conclude(x86.AboveOrEqual)
	default:
		c.M(x86.SetIf(x86.Equal), x86.R(x86.AX))
		c.M(x86.SetIf(x86.Ordered), x86.R(x86.CX))
		c.RM(x86.And, x86.AX, x86.R(x86.CX))
		c.MI(x86.And, x86.R(x86.AX), 1)
		c.conclude(x86.NotEqual)
	}
}
