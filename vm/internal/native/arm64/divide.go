package arm64

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/native/a64"
	"github.com/neonforth/neonforth/vm/internal/native/cpu"
)

func (p *Processor) Divide(size cpu.Size, divisor cpu.Reg) { p.divide(a64.Sdiv, size, divisor) }

func (p *Processor) divide(op a64.Instr, size cpu.Size, divisor cpu.Reg) {
	p.Load(size, third, cpu.R(first))
	p.do(op, size, first, first, divisor)
	p.do(a64.Msub.Onto(third), size, third, first, divisor)
}

func (p *Processor) DivideLong(size cpu.Size, divisor cpu.Reg, _ cpu.Label) {
	if size == 4 {
		p.do(a64.Orr.Shifted(32), 8, first, first, third)
		p.divide(a64.Udiv, 8, divisor)
		return
	}
	short, done := p.NewLabel(), p.NewLabel()
	p.JumpIfZero(true, a64.Wide, third, short)
	p.divideInHalves(divisor)
	p.Jump(done)
	p.Bind(short)
	p.divide(a64.Udiv, 8, divisor)
	p.Bind(done)
}

// divideInHalves is long division with digits of 32 bits, as the processor cannot divide 16 bytes. Once the divisor's
// top bit is set, a digit that is guessed from its upper half is at most two too large (Knuth's algorithm D).
func (p *Processor) divideInHalves(divisor cpu.Reg) {
	const low, high, scaled, digit, excess, work = first, third, pointer, value, fuel, state
	do := func(op a64.Instr, to, left, right cpu.Reg) { p.do(op, 8, to, left, right) }
	by := func(op code.Op, to, from cpu.Reg, n int32) { p.Compute(op, 8, to, from, cpu.K(n)) }
	zeros := (a64.Clz | a64.Wide).From(work, divisor)
	p.Push(excess)
	p.Push(work)
	p.write(zeros)
	do(a64.Lsl, scaled, divisor, work)
	do(a64.Lsl, high, high, work)
	by(code.Shr, excess, low, 1)
	do(a64.Lsl, low, low, work)
	by(code.Xor, work, work, 63)
	do(a64.Lsr, excess, excess, work)
	do(a64.Orr, high, high, excess)
	for range 2 {
		by(code.Shr, digit, scaled, 32)
		do(a64.Udiv, digit, high, digit)
		// The next digit comes down, which makes the remainder the 16 bytes of excess and high.
		by(code.Shr, excess, high, 32)
		by(code.Shr, work, low, 32)
		do(a64.Orr.Shifted(32), high, work, high)
		do(a64.Madd.Onto(a64.ZR), work, digit, scaled)
		do(a64.Subs, high, high, work)
		do(a64.Umulh, work, digit, scaled)
		do(a64.Sbc, excess, excess, work)
		again, right := p.Mark(), p.NewLabel()
		p.JumpIfZero(true, a64.Wide, excess, right)
		by(code.Sub, digit, digit, 1)
		do(a64.Adds, high, high, scaled)
		do(a64.Adc, excess, excess, a64.ZR)
		p.Jump(again)
		p.Bind(right)
		do(a64.Orr.Shifted(32), low, digit, low)
	}
	p.write(zeros)
	do(a64.Lsr, high, high, work)
	p.Pop(work)
	p.Pop(excess)
}
