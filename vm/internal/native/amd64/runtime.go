// Package amd64 is the native engine's back end for x86-64.
//
// It goes through a plan once, keeping a picture of where each stack item and frame slot is: in its home
// in memory, in a register, or known as a constant. So stack shuffles, locals and constants make no code of their
// own. The first edge into a block fixes the picture there, and later edges move things to match. At an anchor
// the picture is always the same: the top cell in BX, and all else at home.
//
// A check that fails jumps to cold code that puts everything home and declines the instruction.
//
//	R15  the core.State; the program's memory is at a fixed distance from it
//	R14  the data stack's depth at the last anchor
//	R13  fuel
//	SP   the return stack
//	AX CX DX X15  scratch; DX carries the index of a word being called
package amd64

import (
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/native/x86"
)

const (
	stateReg = x86.R15
	depthReg = x86.R14
	fuelReg  = x86.R13
	topReg   = x86.BX
)

// What core.State.Saved holds.
const (
	savedGoSP = iota
	savedGoBP
	savedFloor  // the address of the return stack's floor
	savedResume // where a poll goes on
	savedRegisters
)

func field(offset int32) x86.Operand { return x86.At(stateReg, offset) }
func saved(index int32) x86.Operand  { return field(core.OffsetSaved + 8*index) }

// A BackEnd compiles for one core.
type BackEnd struct {
	x86.Asm
	core *core.Core
	link core.Linker

	// Where in the runtime a routine goes to stop for each reason. To decline or poll, AX is the
	// instruction and DX the unit.
	called, declined, polled uint64
	tree                     uint64 // goes to the word whose index is in DX
	loops                    rangeLoops
	sites                    int32 // indirect calls compiled so far
}

// New returns a back end for a core.
func New(c *core.Core, link core.Linker) *BackEnd { return &BackEnd{core: c, link: link} }

// Runtime returns the code that passes between Go and routines.
func (b *BackEnd) Runtime(at core.Address) ([]byte, core.Stubs) {
	b.Start(uint64(at))
	top := x86.Indexed(stateReg, depthReg, 2, core.OffsetData)

	b.RM(x86.Store|x86.Wide, x86.SP, saved(savedGoSP))
	b.RM(x86.Store|x86.Wide, x86.BP, saved(savedGoBP))
	b.RM(x86.Lea|x86.Wide, x86.AX, field(core.OffsetReturns+8*core.ReturnFloor))
	b.RM(x86.Store|x86.Wide, x86.AX, saved(savedFloor))
	b.RM(x86.Load, x86.AX, field(core.OffsetRP))
	b.RM(x86.Lea|x86.Wide, x86.SP, x86.Indexed(stateReg, x86.AX, 3, core.OffsetReturns))
	b.RM(x86.Load, depthReg, field(core.OffsetSP))
	b.RM(x86.Load, fuelReg, field(core.OffsetFuel))
	b.RM(x86.Load, topReg, top)
	b.M(x86.JumpAt, field(core.OffsetResume))

	storeTop, leave := b.NewLabel(), b.NewLabel()
	reason := func(r core.Reason) { b.MI(x86.Store, field(core.OffsetReason), int32(r)) }
	locate := func() {
		b.RM(x86.Store, x86.AX, field(core.OffsetPC))
		b.RM(x86.Store, x86.DX, field(core.OffsetUnit))
	}
	stubs := core.Stubs{Return: core.Address(b.Here())}
	reason(core.Returned)
	b.Jump(storeTop)

	b.called, stubs.Call = b.Here(), core.Address(b.Here())
	b.RM(x86.Store, x86.DX, field(core.OffsetCallee))
	reason(core.Called)
	b.Bind(storeTop)
	b.RM(x86.Store, topReg, top)
	b.Bind(leave)
	b.RM(x86.Store, depthReg, field(core.OffsetSP))
	b.RM(x86.Store, fuelReg, field(core.OffsetFuel))
	b.returnIndex(x86.AX)
	b.RM(x86.Store, x86.AX, field(core.OffsetRP))
	b.RM(x86.Load|x86.Wide, x86.SP, saved(savedGoSP))
	b.RM(x86.Load|x86.Wide, x86.BP, saved(savedGoBP))
	b.Return()

	b.declined = b.Here()
	locate()
	reason(core.Declined)
	b.Jump(leave)

	// A poll comes between any two blocks, so it keeps every register. CX is where to go on.
	resume := b.Mark()
	b.eachRegister(x86.Load, x86.FLoad)
	b.M(x86.JumpAt, saved(savedResume))
	b.polled = b.Here()
	locate()
	b.RM(x86.Store|x86.Wide, x86.CX, saved(savedResume))
	b.eachRegister(x86.Store, x86.FStore)
	b.AddressOf(x86.AX, resume)
	b.RM(x86.Store|x86.Wide, x86.AX, field(core.OffsetResume))
	reason(core.Polled)
	b.Jump(leave)

	b.emitRangeLoops()
	b.Align(64)
	b.tree = b.Here()
	b.branchOnBit(0)
	return b.Finish(), stubs
}

// branchOnBit emits a tree of tests of DX, with an indirect jump at each leaf. Processors learn the patterns
// of conditional branches well, but some, in virtual machines, expect an indirect jump to go where it went last.
// Here it nearly always does.
func (b *BackEnd) branchOnBit(bit int) {
	const treeBits = 6
	if bit == treeBits {
		b.jumpToEntry()
		return
	}
	set := b.NewLabel()
	b.MI(x86.TestByte, x86.R(x86.DX), 1<<bit)
	b.JumpIf(x86.NotEqual, set)
	b.branchOnBit(bit + 1)
	b.Bind(set)
	b.branchOnBit(bit + 1)
}

func (b *BackEnd) jumpToEntry() {
	b.M(x86.JumpAt, x86.Indexed(stateReg, x86.DX, 3, core.OffsetEntries))
}

func (b *BackEnd) eachRegister(cellOp, floatOp x86.Op) {
	for r := range (cellRegisters | floatRegisters).each {
		op := cellOp
		if isFloat(r) {
			op = floatOp
		}
		b.RM(op, r, saved(savedRegisters+int32(r)))
	}
}

// returnIndex emits reg = the index in Returns of the running frame.
func (b *BackEnd) returnIndex(reg x86.Reg) {
	b.RM(x86.Lea|x86.Wide, reg, x86.At(x86.SP, -core.OffsetReturns))
	b.RM(x86.Sub|x86.Wide, reg, x86.R(stateReg))
	b.MI(x86.Shr, x86.R(reg), 3)
}
