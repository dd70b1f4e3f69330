// Package cpu is what the native engine asks of a processor: a [Processor] emits a few dozen simple operations,
// and knows nothing of stacks, checks or words. Package translate does the rest, the same for all.
//
// An operation works on a [Size] of bytes. A general register that it writes has zeros above them.
// A condition is good until the next operation that does not say that it keeps the flags.
// Any offset and any constant may be given, so a processor with short ones keeps registers of its own to build them in.
package cpu

import (
	"math/bits"

	"github.com/neonforth/neonforth/vm/internal/code"
)

// A Reg is a general register or, from FirstFloat on, a floating-point one.
type Reg uint8

const (
	FirstFloat Reg = 32
	RegCount       = 64
	None       Reg = 0xFF
)

// IsFloat reports whether r is a floating-point register.
func (r Reg) IsFloat() bool { return r >= FirstFloat }

// A Set is a set of registers.
type Set uint64

func (s Set) Has(r Reg) bool { return s&(1<<r) != 0 }
func (s Set) First() Reg     { return Reg(bits.TrailingZeros64(uint64(s))) }
func (s Set) Len() int       { return bits.OnesCount64(uint64(s)) }

// Each yields the registers in order.
func (s Set) Each(yield func(Reg) bool) {
	for ; s != 0 && yield(s.First()); s &= s - 1 {
	}
}

// Roles shares out a processor's registers.
type Roles struct {
	State Reg // the core.State
	Depth Reg // of the data stack
	Fuel  Reg
	Frame Reg // the top of the return stack, whose items are 8 bytes

	Scratch      [3]Reg
	FloatScratch Reg
	// Cells and Floats hold values. There are at least nine of each, and at most 36 together.
	Cells, Floats Set
}

// A Size is a number of bytes.
type Size int32

// A Kind is a kind of Operand.
type Kind uint8

const (
	Register Kind = iota
	Constant
	Memory
)

// An Operand is the register Base, the constant N, or the memory at Base + Index<<Shift + N.
type Operand struct {
	Kind        Kind
	Base, Index Reg
	Shift       uint8
	N           int32
}

// R is a register.
func R(r Reg) Operand { return Operand{Kind: Register, Base: r, Index: None} }

// K is a constant, whose sign is extended to the operation's size.
func K(n int32) Operand { return Operand{Kind: Constant, Base: None, Index: None, N: n} }

// At is the memory at base+offset.
func At(base Reg, offset int32) Operand { return Indexed(base, None, 0, offset) }

// Indexed is the memory at base+index<<shift+offset. The shift is at most 3.
func Indexed(base, index Reg, shift uint8, offset int32) Operand {
	return Operand{Memory, base, index, shift, offset}
}

// Plus is the memory n bytes further on.
func (o Operand) Plus(n int32) Operand {
	o.N += n
	return o
}

// A Cond is a processor's own code for a condition. Opposites differ in the lowest bit.
type Cond uint8

// Not returns the opposite condition.
func (c Cond) Not() Cond { return c ^ 1 }

// A Processor emits one processor's instructions into its Buffer.
type Processor interface {
	Roles() Roles
	Buffer() *Buffer
	// Finish returns the code, which is good until the buffer is next started. It returns nil if a jump
	// was too short: the same operations are then to be given again, and will get longer jumps.
	Finish() []byte
	// Keep names a constant, or a place in memory, near which many operands will lie. A processor that has short ones may
	// load it into a register of its own, for all later code. A place starts from State, and its index may be Depth.
	Keep(x Operand)

	Mover
	Calculator
	Jumper
}

// A Mover's operations keep the flags and the scratch registers.
type Mover interface {
	// Load copies any operand to a general register, or a float register or 8 or 16 bytes of memory to a float register.
	Load(size Size, to Reg, from Operand)
	// LoadSigned widens the given number of bytes, 2 or 4, with their sign.
	LoadSigned(size Size, to Reg, bytes Size, from Operand)
	// Store copies a register or a constant to memory.
	Store(size Size, to, from Operand)
	// Set loads a constant of any width.
	Set(to Reg, x uint64)
	// Sum loads the address of a place in memory, wrapped to the size.
	Sum(size Size, to Reg, of Operand)
	// AddressOf loads the address of a label.
	AddressOf(to Reg, l Label)
	// Select copies a register if a condition holds.
	Select(size Size, cond Cond, to, from Reg)
	// MoveBits copies 8 bytes between a general register and a float one, either way.
	MoveBits(to, from Reg)
	// Spread fills all 16 bytes of a float register with copies of a general one.
	Spread(to, from Reg)
}

// A Calculator's operations keep the scratch registers unless they say otherwise.
type Calculator interface {
	// Compute does a binary operation of package code other than a comparison or a division, as Width.Fold does.
	// Its result may go to right's register only if that is left too. A constant shift is less than the size in bits.
	// A shift by a register may change the scratch registers, and is given none of them.
	Compute(op code.Op, size Size, to, left Reg, right Operand)
	// Negate changes the sign, and returns the condition that the result is negative.
	Negate(size Size, to, from Reg) Cond
	// AddTo adds a register or a constant to memory.
	AddTo(size Size, to, x Operand)
	// Add adds to a register, and returns the conditions of unsigned and of signed overflow.
	Add(size Size, to Reg, x Operand) (carry, overflow Cond)
	// Spend takes n from a 4-byte register, and returns the condition that it had less.
	Spend(from Reg, n Operand) Cond
	// Compare does a comparison of package code. Left is no constant, and at most one operand is in memory.
	Compare(op code.Op, size Size, left, right Operand) Cond
	// Test returns the condition that a register has none of the bits of a mask.
	Test(size Size, r Reg, mask Operand) Cond
	// Flag loads -1 if a condition holds, and otherwise 0.
	Flag(size Size, cond Cond, to Reg)
	// MultiplyHigh leaves the upper half of the product of two 8-byte numbers in the third scratch register.
	// It may change the others, and is given none of them.
	MultiplyHigh(signed bool, left, right Reg)
	// Divide divides the first scratch register, with a quotient that is sure to fit. It leaves that in the first,
	// and the remainder in the third. It may change the second. The divisor is in none of them.
	Divide(size Size, divisor Reg)
	// DivideLong is Divide without signs, and with the upper half of the dividend in the third scratch register.
	// It may instead go to refuse.
	DivideLong(size Size, divisor Reg, refuse Label)

	// Float does FAdd, FSub, FMul or FDiv, with Compute's rule for registers; or FNegate, FAbs or FSqrt of left.
	// Right is no constant. It may change the first scratch register and the float one.
	Float(op code.Op, to, left Reg, right Operand)
	// CompareFloats does FLt, FLe or FEq. It may change the scratch registers.
	CompareFloats(op code.Op, left, right Reg) Cond
	// ToFloat converts a signed 8-byte number.
	ToFloat(to, from Reg)
	// Truncate converts to a signed 8-byte number, or goes to refuse unless the magnitude is less than 2 to the 63.
	Truncate(to, from Reg, refuse Label)
}

// A Jumper's operations keep every register but Frame. A call pushes its return address, which is that of the
// next operation, on the return stack. Go reads such addresses, and pushes and pops them too.
type Jumper interface {
	Jump(to Label)
	// JumpIf uses up the condition.
	JumpIf(cond Cond, to Label)
	JumpAt(address Operand)
	Call(to Label)
	CallAt(address Operand)
	Return()
	Push(r Reg)
	Pop(r Reg)
	// Align pads the hot section to a multiple of a power of two.
	Align(unit int)
	// FromGo comes first, and saves in 32 bytes of memory what Go needs back. ToGo restores that and returns to Go.
	FromGo(save Operand)
	ToGo(save Operand)
}
