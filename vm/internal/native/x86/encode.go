// Package x86 encodes the x86-64 instructions that the back end uses. It needs nothing beyond SSE2.
package x86

import "github.com/neonforth/neonforth/vm/internal/native/cpu"

// A Reg is a general register or, from X0 on, a floating-point one.
type Reg = cpu.Reg

const (
	AX Reg = iota
	CX
	DX
	BX
	SP
	BP
	SI
	DI
	R8
	R9
	R10
	R11
	R12
	R13
	R14
	R15
	X0  = cpu.FirstFloat
	X15 = X0 + 15

	// None is no base or no index.
	None = cpu.None
)

// An Op is an instruction that has a ModRM byte: its opcode, then flags and a prefix.
// Operands are 32 bits wide unless its name says otherwise or Wide is added.
type Op uint32

const (
	escaped Op = 1 << 8 // the opcode follows 0F
	Wide    Op = 1 << 9
	byteReg Op = 1 << 10
	digit   Op = 1 << 12 // times the opcode's extension, for an Op without a register operand
	p66     Op = 0x66 << 16
	pF2     Op = 0xF2 << 16
)

// For Asm.RM. The register is the destination unless the name says Store or To.
const (
	Add        Op = 0x03
	Or         Op = 0x0B
	Sbb        Op = 0x1B
	And        Op = 0x23
	Sub        Op = 0x2B
	Xor        Op = 0x33
	Cmp        Op = 0x3B
	AddTo      Op = 0x01
	CmpTo      Op = 0x39
	Test       Op = 0x85
	Load       Op = 0x8B
	Store      Op = 0x89
	Lea        Op = 0x8D
	StoreByte     = 0x88 | byteReg
	StoreWord     = 0x89 | p66
	LoadByte      = 0xB6 | escaped | byteReg
	LoadWord      = 0xB7 | escaped
	LoadSigned    = 0xBF | escaped // 16 bits
	Widen         = 0x63 | Wide    // 32 bits to 64, with the sign
	Mul           = 0xAF | escaped

	FLoad    = 0x10 | escaped | pF2
	FStore   = 0x11 | escaped | pF2
	FMove    = 0x28 | escaped
	FSqrt    = 0x51 | escaped | pF2
	FAnd     = 0x54 | escaped
	FXor     = 0x57 | escaped
	FAdd     = 0x58 | escaped | pF2
	FMul     = 0x59 | escaped | pF2
	FSub     = 0x5C | escaped | pF2
	FDiv     = 0x5E | escaped | pF2
	FCmp     = 0x2E | escaped | p66
	FFromInt = 0x2A | escaped | pF2 | Wide
	FTrunc   = 0x2C | escaped | pF2 | Wide
	FOfBits  = 0x6E | escaped | p66 | Wide
	FBitsTo  = 0x7E | escaped | p66 | Wide

	// On all 16 bytes of a float register, at any alignment.
	LoadBlock  = 0x10 | escaped
	StoreBlock = 0x11 | escaped
	Interleave = 0x14 | escaped | p66 // the low halves of both operands
)

// For Asm.M.
const (
	Neg         = 0xF7 | 3*digit
	UMulLong    = 0xF7 | 4*digit
	MulLong     = 0xF7 | 5*digit
	UDiv        = 0xF7 | 6*digit
	Div         = 0xF7 | 7*digit
	CallAt      = 0xFF | 2*digit
	JumpAt      = 0xFF | 4*digit
	Push        = 0xFF | 6*digit
	Pop      Op = 0x8F
	ShlCL       = 0xD3 | 4*digit
	ShrCL       = 0xD3 | 5*digit
	SarCL       = 0xD3 | 7*digit
)

// For Asm.MI, beside Add, Or, And, Sub, Xor, Cmp, Test and the three stores.
const (
	Shl = 0xC1 | 4*digit
	Shr = 0xC1 | 5*digit
	Sar = 0xC1 | 7*digit
)

// A Cond is a condition on the flags.
type Cond = cpu.Cond

const (
	Overflow Cond = iota
	_
	Below
	AboveOrEqual
	Equal
	NotEqual
	BelowOrEqual
	Above
	Negative
	NotNegative
	Unordered
	Ordered
	Less
	GreaterOrEqual
	LessOrEqual
	Greater
)

// MoveIf is the Op of a conditional move, for RM.
func MoveIf(c Cond) Op { return 0x40 | escaped | Op(c) }

// SetIf is the Op that sets a byte to 1 or 0, for M.
func SetIf(c Cond) Op { return 0x90 | escaped | byteReg | Op(c) }

// RM emits an instruction with a register and another operand.
func (a *Asm) RM(op Op, reg Reg, rm cpu.Operand) {
	a.Fix()
	if prefix := byte(op >> 16); prefix != 0 {
		a.Emit(prefix)
	}
	var rex byte
	for bit, r := range [...]Reg{rm.Base, rm.Index, reg} {
		if r != None && r&8 != 0 {
			rex |= 1 << bit
		}
	}
	if op&Wide != 0 {
		rex |= 8
	}
	// Without a REX prefix, the byte registers after the fourth are AH to BH.
	if rex != 0 || op&byteReg != 0 && (reg >= SP || rm.Kind == cpu.Register && rm.Base >= SP) {
		a.Emit(0x40 | rex)
	}
	if op&escaped != 0 {
		a.Emit(0x0F)
	}
	a.Emit(byte(op))
	a.modRM(byte(reg&7)<<3, rm)
}

func (a *Asm) modRM(reg byte, rm cpu.Operand) {
	const hasSIB, noIndex, noBase = 4, 4, 5
	base, mode := byte(rm.Base&7), byte(0x80)
	switch {
	case rm.Kind == cpu.Register:
		a.Emit(0xC0 | reg | base)
		return
	case rm.Base == None:
		base, mode = noBase, 0
	case rm.N == 0 && base != noBase:
		mode = 0
	case fitsByte(rm.N):
		mode = 0x40
	}
	switch {
	case rm.Index != None:
		a.Emit(mode|reg|hasSIB, rm.Shift<<6|byte(rm.Index&7)<<3|base)
	case base == hasSIB:
		a.Emit(mode|reg|hasSIB, noIndex<<3|base)
	default:
		a.Emit(mode | reg | base)
	}
	if mode == 0x40 {
		a.Emit(byte(rm.N))
	} else if mode == 0x80 || rm.Base == None {
		a.emit32(rm.N)
	}
}

// M emits an instruction with one operand.
func (a *Asm) M(op Op, rm cpu.Operand) { a.RM(op, Reg(op/digit&7), rm) }

// MI emits an instruction with an operand and a constant.
func (a *Asm) MI(op Op, rm cpu.Operand, x int32) {
	switch size := op & Wide; op &^ Wide {
	case Shl, Shr, Sar:
		a.M(op, rm)
		a.Emit(byte(x))
	case StoreByte:
		a.M(0xC6|byteReg, rm)
		a.Emit(byte(x))
	case StoreWord:
		a.M(0xC7|p66, rm)
		a.Emit(byte(x), byte(x>>8))
	case Test:
		a.M(0xF7|size, rm)
		a.emit32(x)
	case Store:
		a.M(0xC7|size, rm)
		a.emit32(x)
	default:
		a.withConstant(0x81|size, 0x83|size, Reg(op>>3&7), rm, x)
	}
}

// MulI emits reg = rm * x. The width is Wide or 0.
func (a *Asm) MulI(width Op, reg Reg, rm cpu.Operand, x int32) {
	a.withConstant(0x69|width, 0x6B|width, reg, rm, x)
}

func (a *Asm) withConstant(long, short Op, reg Reg, rm cpu.Operand, x int32) {
	if fitsByte(x) {
		a.RM(short, reg, rm)
		a.Emit(byte(x))
	} else {
		a.RM(long, reg, rm)
		a.emit32(x)
	}
}

// Set emits reg = x, and leaves the flags alone.
func (a *Asm) Set(reg Reg, x uint64) {
	a.Fix()
	if x>>32 != 0 {
		a.Emit(0x48|byte(reg>>3), 0xB8|byte(reg&7))
		a.emit32(int32(x))
		a.emit32(int32(x >> 32))
		return
	}
	if reg >= R8 {
		a.Emit(0x41)
	}
	a.Emit(0xB8 | byte(reg&7))
	a.emit32(int32(x))
}

// SignToDX fills DX with the sign of AX. The width is Wide or 0.
func (a *Asm) SignToDX(width Op) {
	if width == Wide {
		a.Emit(0x48)
	}
	a.Emit(0x99)
}

func fitsByte(x int32) bool { return x == int32(int8(x)) }
