// Package a64 encodes the arm64 instructions that the native engine uses.
//
// An instruction is an operation's constant with its fields filled in: (Add | Wide).Of(d, n, m) is add xd, xn, xm.
package a64

import (
	"fmt"
	"math/bits"

	"github.com/neonforth/neonforth/vm/internal/native/cpu"
)

// The general registers are numbered from 0, and the floating-point ones from V0.
const (
	LR cpu.Reg = 30
	// ZR reads as zero. As a base, or beside the constant of a sum, its number means the stack pointer.
	ZR cpu.Reg = 31
	V0         = cpu.FirstFloat
)

// The conditions.
const (
	Equal cpu.Cond = iota
	NotEqual
	HigherOrSame // carry
	Lower
	Minus
	Plus
	Overflow
	NoOverflow
	Higher
	LowerOrSame
	GreaterOrEqual
	Less
	Greater
	LessOrEqual
)

// An Instr is an instruction, or an operation whose fields are still zero.
type Instr uint32

// Wide makes an integer operation work on 8 bytes, not 4.
const Wide Instr = 1 << 31

// Operations on three registers. Those of the first two lines may be Shifted, or take a Constant.
const (
	Add, Adds, Sub, Subs Instr = 0x0B000000, 0x2B000000, 0x4B000000, 0x6B000000
	And, Orr, Eor, Ands  Instr = 0x0A000000, 0x2A000000, 0x4A000000, 0x6A000000

	Adc, Sbc      Instr = 0x1A000000, 0x5A000000
	Udiv, Sdiv    Instr = 0x1AC00800, 0x1AC00C00
	Lsl, Lsr, Asr Instr = 0x1AC02000, 0x1AC02400, 0x1AC02800
	Smulh, Umulh  Instr = 0x9B407C00, 0x9BC07C00
	Madd, Msub    Instr = 0x1B000000, 0x1B008000 // need Onto
	Csel, Csinv   Instr = 0x1A800000, 0x5A800000 // need If

	Fadd, Fsub, Fmul, Fdiv Instr = 0x1E602800, 0x1E603800, 0x1E600800, 0x1E601800
	Vorr                   Instr = 0x4EA01C00 // on all 16 bytes
	Fcmp                   Instr = 0x1E602000 // whose first register is 0
)

// Operations on two registers.
const (
	Clz               Instr = 0x5AC01000
	Fabs, Fneg, Fsqrt Instr = 0x1E60C000, 0x1E614000, 0x1E61C000
	Scvtf, Fcvtzs     Instr = 0x9E620000, 0x9E780000
	FOfBits, FToBits  Instr = 0x9E670000, 0x9E660000
	Dup               Instr = 0x4E080C00             // into both halves
	Sbfm, Ubfm        Instr = 0x13000000, 0x53000000 // need Field
)

// Operations that load 16 bits of a constant.
const Movn, Movz, Movk Instr = 0x12800000, 0x52800000, 0x72800000

// Of fills in three registers.
func (op Instr) Of(d, n, m cpu.Reg) Instr { return op.From(d, n) | Instr(m&31)<<16 }

// From fills in two registers.
func (op Instr) From(d, n cpu.Reg) Instr { return op | Instr(d&31) | Instr(n&31)<<5 }

// Registers is the reverse of Of.
func (in Instr) Registers() (d, n, m cpu.Reg) {
	return cpu.Reg(in & 31), cpu.Reg(in >> 5 & 31), cpu.Reg(in >> 16 & 31)
}

// Shifted shifts the last register left.
func (in Instr) Shifted(n uint8) Instr { return in | Instr(n)<<10 }

// Onto names the register that a product is added to or taken from.
func (in Instr) Onto(r cpu.Reg) Instr { return in | Instr(r)<<10 }

// If names the condition on which the second register is chosen, and not the third.
func (in Instr) If(c cpu.Cond) Instr { return in | Instr(c)<<12 }

// Field takes the bits up to top, and turns them right.
func (in Instr) Field(turn, top int) Instr {
	return in | in&Wide>>9 | Instr(turn)<<16 | Instr(top)<<10
}

// Part fills in a register and the n-th 16 bits of a constant.
func (op Instr) Part(d cpu.Reg, x uint64, n int) Instr {
	return op | Instr(d) | Instr(uint16(x>>(16*n)))<<5 | Instr(n)<<21
}

// Constant returns d = n op x in one instruction, or reports that there is none.
func (op Instr) Constant(d, n cpu.Reg, x int64) (Instr, bool) {
	const arithmetic, subtracts, variant = 1 << 24, 1 << 30, 7 << 29
	in := (op & variant).From(d, n)
	if op&arithmetic == 0 {
		if op&Wide == 0 {
			x = x<<32 | int64(uint32(x))
		}
		fields, ok := pattern(uint64(x))
		return in | 0x12000000 | fields, ok
	}
	if x < 0 { // the opposite operation on the opposite number sets the same flags
		in, x = in^subtracts, -x
	}
	if x&^0xFFF == 0 {
		return in | 0x11000000 | Instr(x)<<10, true
	}
	return in | 0x11400000 | Instr(x>>12)<<10, x&^0xFFF000 == 0
}

// pattern encodes a number that is one run of ones, turned and repeated.
func pattern(x uint64) (Instr, bool) {
	if x == 0 || ^x == 0 {
		return 0, false
	}
	period := 2
	for bits.RotateLeft64(x, period) != x {
		period *= 2
	}
	start := bits.TrailingZeros64(x &^ bits.RotateLeft64(x, 1))
	run := bits.RotateLeft64(x, -start) & (1<<period - 1)
	length := (-2*period | (bits.OnesCount64(run) - 1)) & 63
	return Instr(period>>6<<22 | -start&(period-1)<<16 | length<<10), run&(run+1) == 0
}

// An Access is a load or a store of some size, without its register and its address.
type Access struct {
	op   Instr
	size cpu.Size
}

// Store writes the low bytes of a general or a floating-point register.
func Store(size cpu.Size, float bool) Access {
	op := 0x38000000 | Instr(bits.TrailingZeros32(uint32(size)))<<30
	if float {
		op |= 1<<26 | Instr(size/16)<<23
	}
	return Access{op, size}
}

// Load is the reverse of Store, and clears the rest of the register.
func Load(size cpu.Size, float bool) Access { return Access{Store(size, float).op | 1<<22, size} }

// LoadSigned widens some bytes to a size.
func LoadSigned(size, bytes cpu.Size) Access {
	return Access{Store(bytes, false).op | 1<<23 | Instr(size&4)<<20, bytes}
}

// At returns the instruction for a register and a place, which must be one that it Reaches.
func (a Access) At(r cpu.Reg, place cpu.Operand) Instr {
	in, ok := a.encode(r, place)
	if !ok {
		panic(fmt.Sprintf("a64: no access of %d bytes reaches %+v", a.size, place))
	}
	return in
}

// Reaches reports whether one instruction can get at a place.
func (a Access) Reaches(place cpu.Operand) bool {
	_, ok := a.encode(0, place)
	return ok
}

func (a Access) encode(r cpu.Reg, place cpu.Operand) (Instr, bool) {
	in, n, size := a.op.From(r, place.Base), place.N, int32(a.size)
	switch {
	case place.Index != cpu.None:
		scaled := Instr(min(place.Shift, 1)) << 12
		return in | 0x206800 | Instr(place.Index)<<16 | scaled, n == 0 && (scaled == 0 || 1<<place.Shift == size)
	case n >= 0 && n%size == 0:
		return in | 1<<24 | Instr(n/size)<<10, n/size < 1<<12
	}
	return in | Instr(n&0x1FF)<<12, -256 <= n && n < 256
}

// Push moves a stack's pointer down by 8 bytes and stores a register there.
func Push(r, stack cpu.Reg) Instr { return Store(8, false).At(r, cpu.At(stack, -8)) | 3<<10 }

// Pop is the reverse of Push.
func Pop(r, stack cpu.Reg) Instr { return Load(8, false).op.From(r, stack) | 8<<12 | 1<<10 }
