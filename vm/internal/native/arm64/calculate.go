package arm64

import (
	"math/bits"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/native/a64"
	"github.com/neonforth/neonforth/vm/internal/native/cpu"
)

func (p *Processor) Compute(op code.Op, size cpu.Size, to, left cpu.Reg, right cpu.Operand) {
	switch constant := right.Kind == cpu.Constant; {
	case op == code.Add && constant:
		p.addConstant(size, to, left, int64(right.N))
	case op == code.Mul:
		p.multiply(size, to, left, right)
	case op == code.Min, op == code.Max:
		other := p.register(size, right, value)
		cond := p.Compare([...]code.Op{code.Min: code.Lt, code.Max: code.Gt}[op], size, cpu.R(left), cpu.R(other))
		p.write((a64.Csel | width(size)).Of(to, left, other).If(cond))
	case op != code.Shl && op != code.Shr && op != code.Sar:
		p.apply([...]a64.Instr{
			code.Add: a64.Add, code.Sub: a64.Sub, code.And: a64.And, code.Or: a64.Orr, code.Xor: a64.Eor,
		}[op], size, to, left, right)
	case constant:
		p.write(shifted(op, size, to, left, int(right.N)))
	default:
		p.shift(op, size, to, left, p.register(size, right, value))
	}
}

func (p *Processor) multiply(size cpu.Size, to, left cpu.Reg, right cpu.Operand) {
	factor := uint32(max(right.N, 0))
	switch constant := right.Kind == cpu.Constant; {
	case constant && bits.OnesCount32(factor) == 1:
		p.write(shifted(code.Shl, size, to, left, bits.TrailingZeros32(factor)))
	case constant && bits.OnesCount32(factor-1) == 1:
		p.write((a64.Add | width(size)).Of(to, left, left).Shifted(uint8(bits.TrailingZeros32(factor - 1))))
	default:
		p.do(a64.Madd.Onto(a64.ZR), size, to, left, p.register(size, right, value))
	}
}

func shifted(op code.Op, size cpu.Size, to, from cpu.Reg, n int) a64.Instr {
	top := 8*int(size) - 1
	switch op {
	case code.Shl:
		return (a64.Ubfm|width(size)).From(to, from).Field(-n&top, top-n)
	case code.Shr:
		return (a64.Ubfm|width(size)).From(to, from).Field(n, top)
	}
	return (a64.Sbfm|width(size)).From(to, from).Field(n, top)
}

// shift does what the processor does not: a count past the last bit shifts everything out.
func (p *Processor) shift(op code.Op, size cpu.Size, to, from, count cpu.Reg) {
	within := p.Compare(code.ULt, size, cpu.R(count), cpu.K(8*int32(size)))
	if op == code.Sar {
		p.do(a64.Csinv.If(within), size, value, count, a64.ZR)
		p.do(a64.Asr, size, to, from, value)
		return
	}
	p.do([...]a64.Instr{code.Shl: a64.Lsl, code.Shr: a64.Lsr}[op], size, to, from, count)
	p.do(a64.Csel.If(within), size, to, to, a64.ZR)
}

func (p *Processor) Negate(size cpu.Size, to, from cpu.Reg) cpu.Cond {
	p.do(a64.Subs, size, to, a64.ZR, from)
	return a64.Minus
}

func (p *Processor) AddTo(size cpu.Size, to, x cpu.Operand) {
	place := p.reach(a64.Load(size, false), to)
	p.Load(size, value, place)
	p.apply(a64.Add, size, value, value, x)
	if _, small := a64.Add.Constant(value, value, int64(x.N)); !small { // the constant has taken the pointer
		place = to
	}
	p.Store(size, place, cpu.R(value))
}

func (p *Processor) Add(size cpu.Size, to cpu.Reg, x cpu.Operand) (carry, overflow cpu.Cond) {
	p.apply(a64.Adds, size, to, to, x)
	return a64.HigherOrSame, a64.Overflow
}

func (p *Processor) Spend(from cpu.Reg, n cpu.Operand) cpu.Cond {
	p.apply(a64.Subs, 4, from, from, n)
	return a64.Less
}

func (p *Processor) Compare(op code.Op, size cpu.Size, left, right cpu.Operand) cpu.Cond {
	p.apply(a64.Subs, size, a64.ZR, p.register(size, left, value), right)
	return [...]cpu.Cond{
		code.Eq: a64.Equal, code.Ne: a64.NotEqual,
		code.Lt: a64.Less, code.Ge: a64.GreaterOrEqual, code.Gt: a64.Greater, code.Le: a64.LessOrEqual,
		code.ULt: a64.Lower, code.UGe: a64.HigherOrSame, code.UGt: a64.Higher, code.ULe: a64.LowerOrSame,
	}[op]
}

func (p *Processor) Test(size cpu.Size, r cpu.Reg, mask cpu.Operand) cpu.Cond {
	p.apply(a64.Ands, size, a64.ZR, r, mask)
	return a64.Equal
}

func (p *Processor) Flag(size cpu.Size, cond cpu.Cond, to cpu.Reg) {
	p.do(a64.Csinv.If(cond.Not()), size, to, a64.ZR, a64.ZR)
}

func (p *Processor) MultiplyHigh(signed bool, left, right cpu.Reg) {
	op := a64.Umulh
	if signed {
		op = a64.Smulh
	}
	p.do(op, 8, third, left, right)
}

func (p *Processor) Float(op code.Op, to, left cpu.Reg, right cpu.Operand) {
	switch op {
	case code.FNegate, code.FAbs, code.FSqrt:
		p.Put([...]a64.Instr{code.FNegate: a64.Fneg, code.FAbs: a64.Fabs, code.FSqrt: a64.Fsqrt}[op].From(to, left))
	default:
		other := p.register(8, right, spareFloat)
		p.Put([...]a64.Instr{code.FAdd: a64.Fadd, code.FSub: a64.Fsub, code.FMul: a64.Fmul, code.FDiv: a64.Fdiv}[op].Of(to, left, other))
	}
}

// CompareFloats chooses the conditions that are false for a NaN.
func (p *Processor) CompareFloats(op code.Op, left, right cpu.Reg) cpu.Cond {
	p.Put(a64.Fcmp.Of(0, left, right))
	return [...]cpu.Cond{code.FLt: a64.Minus, code.FLe: a64.LowerOrSame, code.FEq: a64.Equal}[op]
}

func (p *Processor) ToFloat(to, from cpu.Reg) { p.Put(a64.Scvtf.From(to, from)) }

// Truncate looks at the exponent, since the conversion itself gives a number for anything.
func (p *Processor) Truncate(to, from cpu.Reg, refuse cpu.Label) {
	const bias = 1023
	p.MoveBits(value, from)
	p.write((a64.Ubfm|a64.Wide).From(value, value).Field(52, 62))
	p.JumpIf(p.Compare(code.UGe, 4, cpu.R(value), cpu.K(bias+63)), refuse)
	p.write(a64.Fcvtzs.From(to, from))
}
