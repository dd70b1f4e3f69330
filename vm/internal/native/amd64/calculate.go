package amd64

import (
	"math/bits"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/native/cpu"
	"github.com/neonforth/neonforth/vm/internal/native/x86"
)

// apply emits to = to op x.
func (p *Processor) apply(op x86.Op, size cpu.Size, to cpu.Reg, x cpu.Operand) {
	if x.Kind == cpu.Constant {
		p.MI(op|width(size), cpu.R(to), x.N)
	} else {
		p.RM(op|width(size), to, x)
	}
}

func (p *Processor) Compute(op code.Op, size cpu.Size, to, left cpu.Reg, right cpu.Operand) {
	switch constant := right.Kind == cpu.Constant; {
	case op == code.Mul && constant:
		p.scale(size, to, left, right.N)
	case op == code.Shl && constant && right.N <= 3:
		p.scale(size, to, left, 1<<right.N)
	case op == code.Add && to != left && right.Kind == cpu.Register:
		p.Sum(size, to, cpu.Indexed(left, right.Base, 0, 0))
	case op == code.Min, op == code.Max:
		p.move(size, to, left)
		p.apply(x86.Cmp, size, to, right)
		p.RM(x86.MoveIf([...]cpu.Cond{code.Min: x86.Greater, code.Max: x86.Less}[op])|width(size), to, right)
	case (op == code.Shl || op == code.Shr || op == code.Sar) && !constant:
		p.move(size, to, left)
		p.shift(op, size, to, right)
	default:
		p.move(size, to, left)
		p.apply([...]x86.Op{
			code.Add: x86.Add, code.Sub: x86.Sub, code.Mul: x86.Mul, code.And: x86.And, code.Or: x86.Or, code.Xor: x86.Xor,
			code.Shl: x86.Shl, code.Shr: x86.Shr, code.Sar: x86.Sar,
		}[op], size, to, right)
	}
}

func (p *Processor) scale(size cpu.Size, to, from cpu.Reg, factor int32) {
	switch shift := bits.TrailingZeros32(uint32(factor)); {
	case factor == 2 || factor == 3 || factor == 5 || factor == 9:
		p.Sum(size, to, cpu.Indexed(from, from, uint8(bits.TrailingZeros32(uint32(factor-1))), 0))
	case (factor == 4 || factor == 8) && to != from:
		p.Sum(size, to, cpu.Indexed(cpu.None, from, uint8(shift), 0))
	case factor > 1 && factor == 1<<shift:
		p.move(size, to, from)
		p.apply(x86.Shl, size, to, cpu.K(int32(shift)))
	default:
		p.MulI(width(size), to, cpu.R(from), factor)
	}
}

// shift does what the processor does not: a count past the last bit shifts everything out.
func (p *Processor) shift(op code.Op, size cpu.Size, r cpu.Reg, count cpu.Operand) {
	p.Load(size, x86.CX, count)
	p.apply(x86.Cmp, size, x86.CX, cpu.K(8*int32(size)))
	if op == code.Sar {
		p.Set(x86.AX, 8*uint64(size)-1)
		p.Select(size, x86.AboveOrEqual, x86.CX, x86.AX)
	} else {
		p.apply(x86.Sbb, size, x86.AX, cpu.R(x86.AX))
		p.apply(x86.And, size, r, cpu.R(x86.AX))
	}
	p.M([...]x86.Op{code.Shl: x86.ShlCL, code.Shr: x86.ShrCL, code.Sar: x86.SarCL}[op]|width(size), cpu.R(r))
}

func (p *Processor) Negate(size cpu.Size, to, from cpu.Reg) cpu.Cond {
	p.move(size, to, from)
	p.M(x86.Neg|width(size), cpu.R(to))
	return x86.Negative
}

func (p *Processor) AddTo(size cpu.Size, to, x cpu.Operand) {
	if x.Kind == cpu.Constant {
		p.MI(x86.Add|width(size), to, x.N)
	} else {
		p.RM(x86.AddTo|width(size), x.Base, to)
	}
}

func (p *Processor) Add(size cpu.Size, to cpu.Reg, x cpu.Operand) (carry, overflow cpu.Cond) {
	p.apply(x86.Add, size, to, x)
	return x86.Below, x86.Overflow
}

func (p *Processor) Spend(from cpu.Reg, n cpu.Operand) cpu.Cond {
	p.apply(x86.Sub, 4, from, n)
	return x86.Less
}

func (p *Processor) Compare(op code.Op, size cpu.Size, left, right cpu.Operand) cpu.Cond {
	switch {
	case left.Kind == cpu.Register && right == cpu.K(0):
		p.apply(x86.Test, size, left.Base, left)
	case left.Kind == cpu.Register:
		p.apply(x86.Cmp, size, left.Base, right)
	case right.Kind == cpu.Constant:
		p.MI(x86.Cmp|width(size), left, right.N)
	default:
		p.RM(x86.CmpTo|width(size), right.Base, left)
	}
	return [...]cpu.Cond{
		code.Eq: x86.Equal, code.Ne: x86.NotEqual,
		code.Lt: x86.Less, code.Ge: x86.GreaterOrEqual, code.Gt: x86.Greater, code.Le: x86.LessOrEqual,
		code.ULt: x86.Below, code.UGe: x86.AboveOrEqual, code.UGt: x86.Above, code.ULe: x86.BelowOrEqual,
	}[op]
}

func (p *Processor) Test(size cpu.Size, r cpu.Reg, mask cpu.Operand) cpu.Cond {
	p.apply(x86.Test, size, r, mask)
	return x86.Equal
}

func (p *Processor) Flag(size cpu.Size, cond cpu.Cond, to cpu.Reg) {
	p.Set(to, 0)
	p.M(x86.SetIf(cond), cpu.R(to))
	p.Negate(size, to, to)
}

func (p *Processor) MultiplyHigh(signed bool, left, right cpu.Reg) {
	op := x86.UMulLong
	if signed {
		op = x86.MulLong
	}
	p.move(8, x86.AX, left)
	p.M(op|x86.Wide, cpu.R(right))
}

func (p *Processor) Divide(size cpu.Size, divisor cpu.Reg) {
	p.SignToDX(width(size))
	p.divide(x86.Div, size, divisor)
}

func (p *Processor) DivideLong(size cpu.Size, divisor cpu.Reg, _ cpu.Label) {
	p.divide(x86.UDiv, size, divisor)
}

// divide does with 4 bytes where they are enough, since before Ice Lake Intel's processors take three times as long over 8.
func (p *Processor) divide(op x86.Op, size cpu.Size, divisor cpu.Reg) {
	if size == 4 {
		p.M(op, cpu.R(divisor))
		return
	}
	long, done := p.NewLabel(), p.NewLabel()
	p.Compute(code.Or, 8, x86.CX, x86.AX, cpu.R(divisor))
	p.apply(x86.Shr, 8, x86.CX, cpu.K(32))
	p.apply(x86.Or, 8, x86.CX, cpu.R(x86.DX))
	p.JumpIf(x86.NotEqual, long)
	p.M(x86.UDiv, cpu.R(divisor))
	p.Jump(done)
	p.Bind(long)
	p.M(op|x86.Wide, cpu.R(divisor))
	p.Bind(done)
}

func (p *Processor) Float(op code.Op, to, left cpu.Reg, right cpu.Operand) {
	const signBit = 1 << 63
	p.move(8, to, left)
	switch op {
	case code.FNegate, code.FAbs:
		p.Set(x86.AX, [...]uint64{code.FNegate: signBit, code.FAbs: signBit - 1}[op])
		p.MoveBits(x86.X15, x86.AX)
		right = cpu.R(x86.X15)
	case code.FSqrt:
		right = cpu.R(to)
	}
	p.RM([...]x86.Op{
		code.FAdd: x86.FAdd, code.FSub: x86.FSub, code.FMul: x86.FMul, code.FDiv: x86.FDiv,
		code.FNegate: x86.FXor, code.FAbs: x86.FAnd, code.FSqrt: x86.FSqrt,
	}[op], to, right)
}

// CompareFloats asks whether right is above left, since the conditions for above are false for a NaN.
func (p *Processor) CompareFloats(op code.Op, left, right cpu.Reg) cpu.Cond {
	p.RM(x86.FCmp, right, cpu.R(left))
	switch op {
	case code.FLt:
		return x86.Above
	case code.FLe:
		return x86.AboveOrEqual
	}
	p.M(x86.SetIf(x86.Equal), cpu.R(x86.AX))
	p.M(x86.SetIf(x86.Ordered), cpu.R(x86.CX))
	p.apply(x86.And, 4, x86.AX, cpu.R(x86.CX))
	return p.Test(4, x86.AX, cpu.K(1)).Not()
}

func (p *Processor) ToFloat(to, from cpu.Reg) {
	p.RM(x86.FXor, to, cpu.R(to)) // or the conversion waits for the register's old value
	p.RM(x86.FFromInt, to, cpu.R(from))
}

// Truncate knows that what does not fit becomes the least number, the only one from which taking 1 overflows.
func (p *Processor) Truncate(to, from cpu.Reg, refuse cpu.Label) {
	p.RM(x86.FTrunc, to, cpu.R(from))
	p.apply(x86.Cmp, 8, to, cpu.K(1))
	p.JumpIf(x86.Overflow, refuse)
}
