package x86

import (
	"encoding/binary"

	"github.com/neonforth/neonforth/vm/internal/native/cpu"
)

// An Asm encodes instructions into a buffer.
type Asm struct {
	cpu.Buffer
	// Unpadded is for a processor that does not mind where a jump lies.
	Unpadded bool
}

// Finish returns the code, which is good until the next Start.
func (a *Asm) Finish() []byte {
	return a.Link(func(code []byte, distance int) { binary.LittleEndian.PutUint32(code[len(code)-4:], uint32(distance)) })
}

// Jump emits a jump.
func (a *Asm) Jump(to cpu.Label) { a.branch(to, 0xE9) }

// JumpIf emits a conditional jump.
func (a *Asm) JumpIf(c Cond, to cpu.Label) {
	a.keepWithinLine(6)
	a.refer(to, 0x0F, 0x80|byte(c))
}

// Call emits a call.
func (a *Asm) Call(to cpu.Label) { a.branch(to, 0xE8) }

// Return emits ret.
func (a *Asm) Return() {
	a.Fix()
	a.keepWithinLine(1)
	a.Emit(0xC3)
}

func (a *Asm) branch(to cpu.Label, opcode byte) {
	a.Fix()
	a.keepWithinLine(5)
	a.refer(to, opcode)
}

// keepWithinLine pads so that a jump of some length, with the comparison before it, does not reach the end of a
// 32-byte line. Intel's Skylake family decodes such a line afresh every time it is run.
func (a *Asm) keepWithinLine(length int) {
	const line = 32
	if start, hot := a.Loose(); hot && !a.Unpadded && start/line != (a.Here()+uint64(length))/line {
		a.Pad(noOps(int(-start % line)))
	}
}

// AddressOf emits reg = the label's address.
func (a *Asm) AddressOf(reg Reg, l cpu.Label) {
	a.refer(l, 0x48|byte(reg>>3)<<2, 0x8D, byte(reg&7)<<3|5)
}

// Align pads the hot section to a multiple of a power of two, with as few no-ops as will do.
func (a *Asm) Align(unit int) {
	a.Emit(noOps(int(-a.Here()) & (unit - 1))...)
	a.Fix()
}

func noOps(length int) (code []byte) {
	forms := [...]string{
		1: "\x90", 2: "\x66\x90", 3: "\x0F\x1F\x00", 4: "\x0F\x1F\x40\x00", 5: "\x0F\x1F\x44\x00\x00",
		6: "\x66\x0F\x1F\x44\x00\x00", 7: "\x0F\x1F\x80\x00\x00\x00\x00", 8: "\x0F\x1F\x84\x00\x00\x00\x00\x00",
	}
	for ; length > 0; length -= 8 {
		code = append(code, forms[min(length, 8)]...)
	}
	return code
}

func (a *Asm) refer(to cpu.Label, opcode ...byte) {
	a.Emit(opcode...)
	a.emit32(0)
	a.Refer(to)
}

func (a *Asm) emit32(x int32) { a.Emit(byte(x), byte(x>>8), byte(x>>16), byte(x>>24)) }
