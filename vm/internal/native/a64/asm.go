package a64

import (
	"encoding/binary"

	"github.com/neonforth/neonforth/vm/internal/native/cpu"
)

// Reach is how far a jump or a call can go, and so how much code there may be.
const Reach = 128 << 20

// shortReach is how far a conditional jump can go.
const shortReach = 1 << 20

// Jumps on a condition.
const (
	bCond Instr = 0x54000000
	cbz   Instr = 0x34000000
	cbnz  Instr = 0x35000000
)

// Jumps to the address in the second register.
const Br, Blr, Ret Instr = 0xD61F0000, 0xD63F0000, 0xD65F0000

const (
	b, bl     Instr = 0x14000000, 0x94000000
	adr, adrp Instr = 0x10000000, 0x90000000
	nop       Instr = 0xD503201F
)

// An Asm puts instructions into a buffer.
type Asm struct {
	cpu.Buffer
	long bool // the routine has proved too large for short jumps
}

// Put adds an instruction.
func (a *Asm) Put(in Instr) { a.Emit(byte(in), byte(in>>8), byte(in>>16), byte(in>>24)) }

// Last returns the instruction before the next one if that is the only way there, and otherwise 0.
func (a *Asm) Last() Instr {
	if code := a.Tail(4); code != nil {
		return Instr(binary.LittleEndian.Uint32(code))
	}
	return 0
}

// Finish returns the code, which is good until the next Start. If a short jump does not reach it returns nil,
// and makes long ones until it is next called.
func (a *Asm) Finish() []byte {
	origin, reached := int(a.Here())-a.Size(), true
	text := a.Link(func(code []byte, distance int) {
		fill := func(back int, fields Instr) {
			in := code[len(code)-back:]
			binary.LittleEndian.PutUint32(in, binary.LittleEndian.Uint32(in)|uint32(fields))
		}
		split := func(n int) Instr { return Instr(n&3)<<29 | Instr(n>>2&0x7FFFF)<<5 }
		distance += 4
		switch in := Instr(binary.LittleEndian.Uint32(code[len(code)-4:])); {
		case in == b || in == bl:
			fill(4, Instr(distance>>2&0x3FFFFFF))
		case in>>24 == 0x91: // the sum that follows adrp
			at := origin + len(code) - 4
			fill(8, split((at+distance)>>12-(at-4)>>12))
			fill(4, Instr((at+distance)&0xFFF)<<10)
		default:
			fill(4, split(distance))
			reached = reached && -shortReach <= distance && distance < shortReach
		}
	})
	if a.long = !reached; a.long {
		return nil
	}
	return text
}

// far reports whether to take the long way to a label. One in the runtime is often far from a small routine.
func (a *Asm) far(l cpu.Label) bool { return a.long || int64(a.Here()-a.Address(l)) > shortReach/2 }

func (a *Asm) refer(in Instr, to cpu.Label) {
	a.Put(in)
	a.Refer(to)
}

// Jump emits a jump.
func (a *Asm) Jump(to cpu.Label) { a.refer(b, to) }

// JumpAndLink emits a jump that leaves the next instruction's address in LR.
func (a *Asm) JumpAndLink(to cpu.Label) { a.refer(bl, to) }

// JumpIf emits a conditional jump.
func (a *Asm) JumpIf(c cpu.Cond, to cpu.Label) { a.branch(bCond|Instr(c), bCond|Instr(c.Not()), to) }

// JumpIfZero emits a jump that is taken if a register is zero, or else if it is not. The width is Wide or 0.
func (a *Asm) JumpIfZero(zero bool, width Instr, r cpu.Reg, to cpu.Label) {
	jump, skip := cbz, cbnz
	if !zero {
		jump, skip = skip, jump
	}
	a.branch(jump|width|Instr(r), skip|width|Instr(r), to)
}

func (a *Asm) branch(jump, opposite Instr, to cpu.Label) {
	if a.far(to) {
		a.Put(opposite | 2<<5)
		jump = b
	}
	a.refer(jump, to)
}

// AddressOf emits r = the label's address.
func (a *Asm) AddressOf(r cpu.Reg, l cpu.Label) {
	if !a.far(l) {
		a.refer(adr|Instr(r), l)
		return
	}
	a.Put(adrp | Instr(r))
	withinPage, _ := (Add | Wide).Constant(r, r, 0)
	a.refer(withinPage, l)
}

// AddressAhead emits r = the address of the n-th instruction after this one.
func (a *Asm) AddressAhead(r cpu.Reg, n int) { a.Put(adr | Instr(r) | Instr(n)<<5) }

// Align pads the hot section to a multiple of a power of two.
func (a *Asm) Align(unit int) {
	for range -int(a.Here()) & (unit - 1) / 4 {
		a.Put(nop)
	}
	a.Fix()
}
