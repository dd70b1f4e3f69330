package amd64

import (
	"math"
	"math/bits"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/native/x86"
)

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
	if left, right := c.cell(1), c.peek(0); right.where != constant {
		c.RM(x86.Cmp, left, x86.R(c.cell(0)))
	} else if right.n == 0 {
		c.RM(x86.Test, left, x86.R(left))
	} else {
		c.MI(x86.Cmp, x86.R(left), right.n)
	}
	c.drop(cells, 2)
	c.conclude([...]x86.Cond{
		x86.Equal, x86.NotEqual, x86.Less, x86.GreaterOrEqual, x86.Greater, x86.LessOrEqual,
		x86.Below, x86.AboveOrEqual, x86.Above, x86.BelowOrEqual,
	}[op-code.Eq])
}

func (c *compiler) binary(op code.Op) {
	if left, right := c.peek(1), c.peek(0); left.where == constant && right.where == constant {
		if result, ok := code.Fold(op, left.n, right.n); ok {
			c.drop(cells, 2)
			c.push(cells, literal(result))
			return
		}
	}
	op = c.constantOnTop(op)
	if right := c.peek(0); right.where == constant && c.peek(1).where != constant && c.withConstant(op, right.n) {
		return
	}
	switch op {
	case code.Add:
		left, right := c.fetch(c.item(cells, 1)), c.fetch(c.item(cells, 0))
		c.drop(cells, 2)
		if !c.unused(left.reg) {
			left, right = right, left
		}
		sum := c.reuse(cells, left.reg)
		if sum == left.reg {
			c.RM(x86.Add, sum, x86.R(right.reg))
		} else {
			c.RM(x86.Lea, sum, x86.Indexed(left.reg, right.reg, 0, 0))
		}
		c.push(cells, value{where: inRegister, reg: sum, n: left.n + right.n})
	case code.Div, code.Mod:
		c.divide(op)
	case code.Shl, code.Shr, code.Sar:
		c.shift(op)
	default:
		left, right := c.cell(1), c.cell(0)
		c.drop(cells, 2)
		if op != code.Sub && !c.unused(left) {
			left, right = right, left
		}
		result := c.own(cells, left)
		switch op {
		case code.Min:
			c.RM(x86.Cmp, result, x86.R(right))
			c.RM(x86.MoveIf(x86.Greater), result, x86.R(right))
		case code.Max:
			c.RM(x86.Cmp, result, x86.R(right))
			c.RM(x86.MoveIf(x86.Less), result, x86.R(right))
		default:
			c.RM(machineOp(op), result, x86.R(right))
		}
		c.push(cells, held(result))
	}
}

func machineOp(op code.Op) x86.Op {
	return [...]x86.Op{
		code.Sub: x86.Sub, code.Mul: x86.Mul, code.And: x86.And, code.Or: x86.Or, code.Xor: x86.Xor,
		code.Shl: x86.Shl, code.Shr: x86.Shr, code.Sar: x86.Sar,
	}[op]
}

// withConstant compiles an operation whose second operand is n and whose first is not constant, if it has a better way.
func (c *compiler) withConstant(op code.Op, n int32) bool {
	shifts := code.Shl <= op && op <= code.Sar
	switch {
	case shifts && uint32(n) > 31, op == code.Min, op == code.Max, (op == code.Div || op == code.Mod) && n < 2:
		return false
	case op == code.Add, op == code.Sub:
		v := c.fetch(c.item(cells, 1))
		v.n, _ = code.Fold(op, v.n, n)
		c.drop(cells, 2)
		c.push(cells, v)
	case op == code.Mul:
		c.scale(n)
	case op == code.Shl:
		c.scale(1 << n)
	case op == code.Div, op == code.Mod:
		c.divideBy(op, n)
	default:
		operand := c.cell(1)
		c.drop(cells, 2)
		result := c.own(cells, operand)
		c.MI(machineOp(op), x86.R(result), n)
		if op == code.And {
			c.now.spans[result] = span{0, uint32(n)}
		} else if op == code.Shr {
			c.now.spans[result] = span{0, math.MaxUint32 >> n}
		}
		c.push(cells, held(result))
	}
	return true
}

func (c *compiler) scale(factor int32) {
	v := c.fetch(c.item(cells, 1))
	known := c.now.spans[v.reg]
	c.drop(cells, 2)
	result := c.reuse(cells, v.reg)
	switch shift := bits.TrailingZeros32(uint32(factor)); {
	case factor == 2 || factor == 3 || factor == 5 || factor == 9:
		c.RM(x86.Lea, result, x86.Indexed(v.reg, v.reg, uint8(bits.TrailingZeros32(uint32(factor-1))), 0))
	case (factor == 4 || factor == 8) && result != v.reg:
		c.RM(x86.Lea, result, x86.Indexed(x86.None, v.reg, uint8(shift), 0))
	case bits.OnesCount32(uint32(factor)) == 1:
		c.move(result, v.reg)
		c.MI(x86.Shl, x86.R(result), int32(shift))
	default:
		c.MulI(result, x86.R(v.reg), factor)
	}
	if width := uint64(known.width) * uint64(uint32(factor)); width < math.MaxUint32 {
		c.now.spans[result] = span{known.low * uint32(factor), uint32(width)}
	}
	c.push(cells, value{where: inRegister, reg: result, n: v.n * factor})
}

// shift does what the processor does not: a count past 31 shifts everything out.
func (c *compiler) shift(op code.Op) {
	x, count := c.cell(1), c.cell(0)
	c.drop(cells, 2)
	result := c.own(cells, x)
	c.move(x86.CX, count)
	c.MI(x86.Cmp, x86.R(x86.CX), 32)
	if op == code.Sar {
		c.Set(x86.AX, 31)
		c.RM(x86.MoveIf(x86.AboveOrEqual), x86.CX, x86.R(x86.AX))
	} else {
		c.RM(x86.Sbb, x86.AX, x86.R(x86.AX))
		c.RM(x86.And, result, x86.R(x86.AX))
	}
	c.M([...]x86.Op{x86.ShlCL, x86.ShrCL, x86.SarCL}[op-code.Shl], x86.R(result))
	c.push(cells, held(result))
}

// divideBy multiplies by the reciprocal, as Granlund and Montgomery showed.
func (c *compiler) divideBy(op code.Op, divisor int32) {
	x := c.cell(1)
	c.drop(cells, 2)
	result := c.own(cells, x)
	precision := 31 + bits.Len32(uint32(divisor-1))
	c.RM(x86.Widen, x86.AX, x86.R(result))
	c.Set(x86.DX, 1<<precision/uint64(divisor)+1)
	c.RM(x86.Mul|x86.Wide, x86.DX, x86.R(x86.AX))
	c.MI(x86.Sar|x86.Wide, x86.R(x86.DX), int32(precision))
	c.MI(x86.Sar, x86.R(x86.AX), 31)
	c.RM(x86.Sub, x86.DX, x86.R(x86.AX))
	if op == code.Div {
		c.move(result, x86.DX)
	} else {
		c.MulI(x86.DX, x86.R(x86.DX), divisor)
		c.RM(x86.Sub, result, x86.R(x86.DX))
	}
	c.push(cells, held(result))
}

// divide works in 64 bits, where no two cells can make the processor trap.
func (c *compiler) divide(op code.Op) {
	x, divisor, result := c.cell(1), c.cell(0), c.take(cells)
	c.RM(x86.Widen, x86.AX, x86.R(x))
	c.signedDivide(divisor, op == code.Div)
	if op == code.Div {
		c.move(result, x86.AX)
	} else {
		c.move(result, x86.DX)
	}
	c.replace(cells, 2, result)
}

// signedDivide divides all of AX, which is not the least number, leaving the quotient in AX and the remainder in DX.
func (c *compiler) signedDivide(divisor x86.Reg, quotientMustFit bool) {
	refuse := c.decline()
	c.RM(x86.Test, divisor, x86.R(divisor))
	c.JumpIf(x86.Equal, refuse)
	c.RM(x86.Widen, x86.CX, x86.R(divisor))
	c.SignToDX()
	c.M(x86.Div|x86.Wide, x86.R(x86.CX))
	if quotientMustFit {
		c.RM(x86.Widen, x86.CX, x86.R(x86.AX))
		c.RM(x86.Cmp|x86.Wide, x86.CX, x86.R(x86.AX))
		c.JumpIf(x86.NotEqual, refuse)
	}
}

// arithmetic compiles the operations on one cell, and on doubles.
func (c *compiler) arithmetic(op code.Op) {
	switch op {
	case code.Negate, code.Abs:
		x := c.cell(0)
		c.drop(cells, 1)
		result := c.own(cells, x)
		if op == code.Abs {
			c.move(x86.AX, x)
		}
		if c.M(x86.Neg, x86.R(result)); op == code.Abs {
			c.RM(x86.MoveIf(x86.Negative), result, x86.R(x86.AX))
		}
		c.push(cells, held(result))
	case code.UMul, code.MMul:
		left, right, low, high := c.cell(1), c.cell(0), c.take(cells), c.take(cells)
		widen := x86.Load
		if op == code.MMul {
			widen = x86.Widen
		}
		c.RM(widen, x86.AX, x86.R(left))
		c.RM(widen, x86.CX, x86.R(right))
		c.RM(x86.Mul|x86.Wide, x86.AX, x86.R(x86.CX))
		c.split(low, high)
		c.replace(cells, 2, low, high)
	case code.UMDiv, code.SMDiv:
		low, high, divisor, remainder, quotient := c.cell(2), c.cell(1), c.cell(0), c.take(cells), c.take(cells)
		if op == code.UMDiv {
			c.RM(x86.Cmp, high, x86.R(divisor))
			c.declineIf(x86.AboveOrEqual)
			c.move(x86.AX, low)
			c.move(x86.DX, high)
			c.M(x86.UDiv, x86.R(divisor))
		} else {
			c.join(x86.AX, low, high)
			c.declineIfLeast()
			c.signedDivide(divisor, true)
		}
		c.move(remainder, x86.DX)
		c.move(quotient, x86.AX)
		c.replace(cells, 3, remainder, quotient)
	case code.DAdd, code.DSub:
		low, high, rightLow, rightHigh := c.cell(3), c.cell(2), c.cell(1), c.cell(0)
		resultLow, resultHigh := c.take(cells), c.take(cells)
		c.join(x86.AX, low, high)
		c.join(x86.DX, rightLow, rightHigh)
		c.RM([...]x86.Op{x86.Add, x86.Sub}[op-code.DAdd]|x86.Wide, x86.AX, x86.R(x86.DX))
		c.split(resultLow, resultHigh)
		c.replace(cells, 4, resultLow, resultHigh)
	}
}

// join makes a double in a scratch register. A register that holds a cell always has zeros above it.
func (c *compiler) join(to, low, high x86.Reg) {
	c.move(to, high)
	c.MI(x86.Shl|x86.Wide, x86.R(to), 32)
	c.RM(x86.Or|x86.Wide, to, x86.R(low))
}

// split takes apart the double in AX.
func (c *compiler) split(low, high x86.Reg) {
	c.move(low, x86.AX)
	c.MI(x86.Shr|x86.Wide, x86.R(x86.AX), 32)
	c.move(high, x86.AX)
}

// declineIfLeast declines if AX is the least 64-bit number, the only one from which taking 1 overflows.
func (c *compiler) declineIfLeast() {
	c.MI(x86.Cmp|x86.Wide, x86.R(x86.AX), 1)
	c.declineIf(x86.Overflow)
}
