// Package arm64 is the cpu.Processor for 64-bit Arm.
//
// The processor's stack pointer must stay a multiple of 16, so it is left on the goroutine's stack and the return
// stack has an ordinary register. A call stores its return address itself, and then jumps with bl only so that the
// return is predicted. R18, R28 and R29 belong to the system and to Go, whose signal handlers need them at any moment.
//
// # The instruction cache
//
// Arm's instruction cache does not see stores. New code may still be in the data cache alone, while the instruction
// cache holds what was at its address before: the zeros after the last routine, or code that a marker has removed.
// Changing a page's protection is not enough, as Linux cleans a page only when it first becomes executable. An emulator
// notices stores to code by itself, so no test under one can fail for this. Three steps are needed, in this order:
//
//  1. The stores reach memory that instruction fetches see: dc cvau on each line, then dsb ish to wait for them all.
//  2. The old instructions leave the caches: ic ivau on each line, then dsb ish. Both steps act on every core,
//     so it does not matter if the thread moves to another one meanwhile.
//  3. The core that is to run the code drops what it has already fetched: isb, which acts on that core alone.
//
// The engine calls core.FlushCode for the first two, on every byte that it has written and before it gives out an
// address. On Linux that is those instructions, with the line sizes in CTR_EL0, which the kernel makes the least of any
// core's. On macOS it is sys_icache_invalidate, and on Windows FlushInstructionCache.
//
// Each of those ends with the third step, but only for its own core, and Go may move the goroutine to a thread that is
// already running on another. So the trampoline has an isb too. After that the goroutine keeps its thread until the
// code returns, and if the system moves the thread, its return from the kernel has the same effect.
//
// Code is never written while its engine runs, so there is no other case.
package arm64

import (
	"github.com/neonforth/neonforth/vm/internal/native/a64"
	"github.com/neonforth/neonforth/vm/internal/native/cpu"
)

const (
	first, second, third cpu.Reg = 12, 13, 14 // scratch
	depth, fuel, frame   cpu.Reg = 15, 17, 26
	state                cpu.Reg = 27 // which the trampoline loads
	spareFloat                   = a64.V0 + 31

	firstKept, keptCount = 19, 7

	// An operation builds an address in pointer, and any other operand in value.
	pointer, value cpu.Reg = 16, a64.LR
)

// A Processor emits arm64 code.
type Processor struct {
	a64.Asm
	kept []cpu.Operand // what the registers from firstKept on hold
}

func (p *Processor) Buffer() *cpu.Buffer { return &p.Asm.Buffer }

func (*Processor) Roles() cpu.Roles {
	return cpu.Roles{
		State: state, Depth: depth, Fuel: fuel, Frame: frame,
		Scratch: [3]cpu.Reg{first, second, third}, FloatScratch: spareFloat,
		Cells: 1<<12 - 1, Floats: (1<<24 - 1) << a64.V0,
	}
}

func width(size cpu.Size) a64.Instr {
	if size == 8 {
		return a64.Wide
	}
	return 0
}

func (p *Processor) Load(size cpu.Size, to cpu.Reg, from cpu.Operand) {
	switch {
	case from.Kind == cpu.Constant:
		p.Set(to, uint64(from.N)&(1<<(8*size)-1))
	case from.Kind == cpu.Memory:
		p.load(a64.Load(size, to.IsFloat()), to, from)
	case to.IsFloat():
		p.Put(a64.Vorr.Of(to, from.Base, from.Base))
	case size < 4:
		p.write(a64.Ubfm.From(to, from.Base).Field(0, 8*int(size)-1))
	default:
		p.do(a64.Orr, size, to, a64.ZR, from.Base)
	}
}

func (p *Processor) load(access a64.Access, to cpu.Reg, from cpu.Operand) {
	if in := access.At(to, p.reach(access, from)); to.IsFloat() {
		p.Put(in)
	} else {
		p.write(in)
	}
}

func (p *Processor) LoadSigned(size cpu.Size, to cpu.Reg, bytes cpu.Size, from cpu.Operand) {
	if from.Kind == cpu.Memory {
		p.load(a64.LoadSigned(size, bytes), to, from)
	} else {
		p.write((a64.Sbfm|width(size)).From(to, from.Base).Field(0, 8*int(bytes)-1))
	}
}

func (p *Processor) Store(size cpu.Size, to, from cpu.Operand) {
	r := p.register(size, from, value)
	access := a64.Store(size, r.IsFloat())
	p.Put(access.At(r, p.reach(access, to)))
}

func (p *Processor) Sum(size cpu.Size, to cpu.Reg, of cpu.Operand) {
	if of.Index == cpu.None {
		p.addConstant(size, to, of.Base, int64(of.N))
		return
	}
	if of.N != 0 {
		p.addConstant(size, pointer, of.Base, int64(of.N))
		of.Base = pointer
	}
	p.write((a64.Add | width(size)).Of(to, of.Base, of.Index).Shifted(of.Shift))
}

func (p *Processor) Select(size cpu.Size, cond cpu.Cond, to, from cpu.Reg) {
	p.write((a64.Csel | width(size)).Of(to, from, to).If(cond))
}

func (p *Processor) MoveBits(to, from cpu.Reg) {
	if to.IsFloat() {
		p.Put(a64.FOfBits.From(to, from))
	} else {
		p.write(a64.FToBits.From(to, from))
	}
}

func (p *Processor) Spread(to, from cpu.Reg) { p.Put(a64.Dup.From(to, from)) }

// JumpIf takes in a comparison with zero that has just been made.
func (p *Processor) JumpIf(cond cpu.Cond, to cpu.Label) {
	last := p.Last()
	_, r, _ := last.Registers()
	if withZero, _ := a64.Subs.Constant(a64.ZR, r, 0); last&^a64.Wide == withZero && cond <= a64.NotEqual {
		p.Retract(4)
		p.JumpIfZero(cond == a64.Equal, last&a64.Wide, r, to)
		return
	}
	p.Asm.JumpIf(cond, to)
}

func (p *Processor) JumpAt(address cpu.Operand) {
	p.Put(a64.Br.From(0, p.register(8, address, pointer)))
}

func (p *Processor) Call(to cpu.Label) {
	p.pushReturn()
	p.JumpAndLink(to)
}

func (p *Processor) CallAt(address cpu.Operand) {
	target := p.register(8, address, pointer)
	p.pushReturn()
	p.Put(a64.Blr.From(0, target))
}

// pushReturn comes just before a call's jump.
func (p *Processor) pushReturn() {
	p.AddressAhead(a64.LR, 3)
	p.Push(a64.LR)
}

func (p *Processor) Return() {
	p.Pop(a64.LR)
	p.Put(a64.Ret.From(0, a64.LR))
}

func (p *Processor) Push(r cpu.Reg) { p.Put(a64.Push(r, frame)) }
func (p *Processor) Pop(r cpu.Reg)  { p.write(a64.Pop(r, frame)) }

func (p *Processor) FromGo(save cpu.Operand) {
	p.kept = nil
	p.Store(8, save, cpu.R(a64.LR))
}

func (p *Processor) ToGo(save cpu.Operand) {
	p.Load(8, a64.LR, save)
	p.Put(a64.Ret.From(0, a64.LR))
}
