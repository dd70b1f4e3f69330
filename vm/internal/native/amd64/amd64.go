// Package amd64 is the cpu.Processor for x86-64. The return stack is the processor's own.
package amd64

import (
	"github.com/neonforth/neonforth/vm/internal/native/cpu"
	"github.com/neonforth/neonforth/vm/internal/native/x86"
)

// A Processor emits x86-64 code.
type Processor struct{ x86.Asm }

func (p *Processor) Buffer() *cpu.Buffer { return &p.Asm.Buffer }

func (*Processor) Roles() cpu.Roles {
	return cpu.Roles{
		State: x86.R15, Depth: x86.R14, Fuel: x86.R13, Frame: x86.SP,
		Scratch: [3]cpu.Reg{x86.AX, x86.CX, x86.DX}, FloatScratch: x86.X15,
		Cells:  1<<x86.BX | 1<<x86.BP | 1<<x86.SI | 1<<x86.DI | 1<<x86.R8 | 1<<x86.R9 | 1<<x86.R10 | 1<<x86.R11 | 1<<x86.R12,
		Floats: (1<<15 - 1) << x86.X0,
	}
}

// Keep has nothing to do: any offset or constant fits in an instruction.
func (*Processor) Keep(cpu.Operand) {}

func width(size cpu.Size) x86.Op {
	if size == 8 {
		return x86.Wide
	}
	return 0
}

func (p *Processor) Load(size cpu.Size, to cpu.Reg, from cpu.Operand) {
	switch {
	case from.Kind == cpu.Constant:
		p.Set(to, uint64(from.N)&(1<<(8*size)-1))
	case to.IsFloat() && from.Kind == cpu.Register:
		p.RM(x86.FMove, to, from)
	case to.IsFloat():
		p.RM([...]x86.Op{8: x86.FLoad, 16: x86.LoadBlock}[size], to, from)
	default:
		p.RM([...]x86.Op{1: x86.LoadByte, 2: x86.LoadWord, 4: x86.Load, 8: x86.Load | x86.Wide}[size], to, from)
	}
}

func (p *Processor) move(size cpu.Size, to, from cpu.Reg) {
	if to != from {
		p.Load(size, to, cpu.R(from))
	}
}

func (p *Processor) LoadSigned(size cpu.Size, to cpu.Reg, bytes cpu.Size, from cpu.Operand) {
	p.RM([...]x86.Op{2: x86.LoadSigned, 4: x86.Widen}[bytes]|width(size), to, from)
}

func (p *Processor) Store(size cpu.Size, to, from cpu.Operand) {
	op := [...]x86.Op{1: x86.StoreByte, 2: x86.StoreWord, 4: x86.Store, 8: x86.Store | x86.Wide, 16: x86.StoreBlock}[size]
	switch {
	case from.Kind == cpu.Constant:
		p.MI(op, to, from.N)
	case from.Base.IsFloat() && size == 8:
		p.RM(x86.FStore, from.Base, to)
	default:
		p.RM(op, from.Base, to)
	}
}

func (p *Processor) Sum(size cpu.Size, to cpu.Reg, of cpu.Operand) { p.RM(x86.Lea|width(size), to, of) }

func (p *Processor) Select(size cpu.Size, cond cpu.Cond, to, from cpu.Reg) {
	p.RM(x86.MoveIf(cond)|width(size), to, cpu.R(from))
}

func (p *Processor) MoveBits(to, from cpu.Reg) {
	if to.IsFloat() {
		p.RM(x86.FOfBits, to, cpu.R(from))
	} else {
		p.RM(x86.FBitsTo, from, cpu.R(to))
	}
}

func (p *Processor) Spread(to, from cpu.Reg) {
	p.MoveBits(to, from)
	p.RM(x86.Interleave, to, cpu.R(to))
}

func (p *Processor) JumpAt(address cpu.Operand) { p.M(x86.JumpAt, address) }
func (p *Processor) CallAt(address cpu.Operand) { p.M(x86.CallAt, address) }
func (p *Processor) Push(r cpu.Reg)             { p.M(x86.Push, cpu.R(r)) }
func (p *Processor) Pop(r cpu.Reg)              { p.M(x86.Pop, cpu.R(r)) }

func (p *Processor) FromGo(save cpu.Operand) {
	p.Store(8, save, cpu.R(x86.SP))
	p.Store(8, save.Plus(8), cpu.R(x86.BP))
}

func (p *Processor) ToGo(save cpu.Operand) {
	p.Load(8, x86.SP, save)
	p.Load(8, x86.BP, save.Plus(8))
	p.Return()
}
