// Package translate turns the SSA form into machine code, for any cpu.Processor and for cells of 4 or 8 bytes.
//
// It goes through the blocks in order, and gives out registers on the way (registers.go). A check that fails jumps to
// a stub that names an exit, and Go puts everything home from that exit's entry in a table (exits.go).
//
// At a call and at a return the stacks' depths are up to date, and no register is kept across a call. A caller that
// does not know the routine passes the top cell in the first of the passing registers, and has the rest at home.
// One that does uses a second, quick entry and the routine's ssa.Convention. Go always comes in with the top cells
// both at home and in those registers, which suits every case.
package translate

import (
	"weak"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/native/cpu"
	"github.com/neonforth/neonforth/vm/internal/ssa"
)

// What core.State.Saved holds.
const (
	savedGo        = 0
	savedFloor     = iota + 3 // the address of the return stack's floor
	savedResume               // where a poll goes on
	savedRegisters            // from here on
)

// A Translator writes the code for one core.
type Translator struct {
	cpu.Processor
	*text
	core *core.Core
	link core.Linker
	cell cpu.Size

	// Middle makes the SSA form.
	Middle ssa.Compiler
	last   weak.Pointer[compiler] // whose memory serves again, until the collector wants it

	roles   cpu.Roles
	a, b, x cpu.Reg                // scratch; x carries the index of a word being called
	passing [ssa.MaxPassed]cpu.Reg // for the top cells, the topmost first

	// Where in the runtime a routine goes to stop for each reason.
	calledGo uint64 // with everything at home
	declined uint64 // with an exit in a
	polled   uint64 // with the instruction in a, the unit in x, and where to go on in b
	thrown   uint64
	loops    rangeLoops

	routines  []routine // in order of address
	exits     []exit
	homes     []home
	constants map[uint64]int32 // the places in the State's Constants, by their bits
}

type text = cpu.Buffer

// New returns a translator for a core.
func New(p cpu.Processor, c *core.Core, link core.Linker) *Translator {
	t := &Translator{Processor: p, text: p.Buffer(), core: c, link: link, cell: cpu.Size(c.Width), roles: p.Roles()}
	t.constants, t.Middle.Machine = map[uint64]int32{}, ssa.Machine{Width: c.Width, Memory: int64(len(c.Memory))}
	t.a, t.b, t.x = t.roles.Scratch[0], t.roles.Scratch[1], t.roles.Scratch[2]
	for i, rest := 0, t.roles.Cells; i < len(t.passing); i, rest = i+1, rest&(rest-1) {
		t.passing[i] = rest.First()
	}
	return t
}

func (t *Translator) field(offset int32) cpu.Operand { return cpu.At(t.roles.State, offset) }
func (t *Translator) saved(index int32) cpu.Operand  { return t.field(core.OffsetSaved + 8*index) }
func (t *Translator) slot(n int32) cpu.Operand       { return cpu.At(t.roles.Frame, 8*n) }
func (t *Translator) wide() bool                     { return t.cell == 8 }

// cellAt returns the n-th cell after the one that a register indexes, in the table at an offset in the State.
func (t *Translator) cellAt(table int32, index cpu.Reg, n int) cpu.Operand {
	return cpu.Indexed(t.roles.State, index, uint8(1+t.cell/4), table+int32(t.cell)*int32(n))
}

// stacked returns the data stack's n-th cell above the depth register.
func (t *Translator) stacked(n int) cpu.Operand { return t.cellAt(core.OffsetData, t.roles.Depth, n) }

// jumpWhen emits a comparison and a jump.
func (t *Translator) jumpWhen(size cpu.Size, left cpu.Operand, op code.Op, right cpu.Operand, to cpu.Label) {
	t.JumpIf(t.Compare(op, size, left, right), to)
}

// copy goes from memory to memory through a.
func (t *Translator) copy(size cpu.Size, to, from cpu.Operand) {
	t.Load(size, t.a, from)
	t.Store(size, to, cpu.R(t.a))
}

// Runtime returns the code that passes between Go and routines. Its first instruction is where Go comes in.
func (t *Translator) Runtime(at core.Address) ([]byte, core.Stubs) {
	t.Start(uint64(at))
	t.FromGo(t.saved(savedGo))
	t.Sum(8, t.a, t.field(core.OffsetReturns+8*core.ReturnFloor))
	t.Store(8, t.saved(savedFloor), cpu.R(t.a))
	t.Load(4, t.a, t.field(core.OffsetRP))
	t.Sum(8, t.roles.Frame, cpu.Indexed(t.roles.State, t.a, 3, core.OffsetReturns))
	t.Load(4, t.roles.Depth, t.field(core.OffsetSP))
	t.Load(4, t.roles.Fuel, t.field(core.OffsetFuel))
	for _, x := range t.landmarks() {
		t.Keep(x)
	}
	for i, r := range t.passing {
		t.Load(t.cell, r, t.stacked(-i))
	}
	t.JumpAt(t.field(core.OffsetResume))

	leave := t.NewLabel()
	set := func(offset int32, from cpu.Reg) { t.Store(4, t.field(offset), cpu.R(from)) }
	reason := func(r core.Reason) { t.Store(4, t.field(core.OffsetReason), cpu.K(int32(r))) }
	storeTop := func() { t.Store(t.cell, t.stacked(0), cpu.R(t.passing[0])) }
	save := func() { t.eachRegister(func(r cpu.Reg, at cpu.Operand) { t.Store(8, at, cpu.R(r)) }) }
	stubs := core.Stubs{Return: core.Address(t.Here())}
	storeTop()
	reason(core.Returned)
	t.Jump(leave)

	stubs.Literal = core.Address(t.Here())
	full := t.NewLabel()
	t.jumpWhen(4, cpu.R(t.roles.Depth), code.UGe, cpu.K(core.MaxDepth), full)
	storeTop()
	t.Sum(4, t.roles.Depth, cpu.At(t.roles.Depth, 1))
	if literal := cpu.Indexed(t.roles.State, t.x, 2, core.OffsetLiterals); t.wide() {
		t.LoadSigned(8, t.passing[0], 4, literal)
	} else {
		t.Load(4, t.passing[0], literal)
	}
	t.Return()

	t.Bind(full)
	stubs.Call = core.Address(t.Here())
	storeTop()
	t.calledGo = t.Here()
	set(core.OffsetCallee, t.x)
	reason(core.Called)
	t.Bind(leave)
	set(core.OffsetSP, t.roles.Depth)
	set(core.OffsetFuel, t.roles.Fuel)
	t.returnIndex(t.a)
	set(core.OffsetRP, t.a)
	t.ToGo(t.saved(savedGo))

	t.declined = t.Here()
	set(core.OffsetPC, t.a)
	save()
	reason(core.Declined)
	t.Jump(leave)

	// A poll comes between any two values, so it keeps every register.
	resume := t.Mark()
	t.eachRegister(func(r cpu.Reg, at cpu.Operand) { t.Load(8, r, at) })
	t.JumpAt(t.saved(savedResume))
	t.polled = t.Here()
	set(core.OffsetPC, t.a)
	set(core.OffsetUnit, t.x)
	t.Store(8, t.saved(savedResume), cpu.R(t.b))
	save()
	t.AddressOf(t.a, resume)
	t.Store(8, t.field(core.OffsetResume), cpu.R(t.a))
	reason(core.Polled)
	t.Jump(leave)

	t.emitThrow()
	t.emitRangeLoops()
	return t.Finish(), stubs
}

// landmarks returns what most operands lie near, the most useful first.
func (t *Translator) landmarks() []cpu.Operand {
	return []cpu.Operand{
		t.cellAt(0, t.roles.Depth, 0), t.field(core.ValidOffset), t.field(core.MemoryOffset),
		cpu.K(int32(len(t.core.Valid)) - ssa.Fields), cpu.K(core.MaxDepth), t.field(core.OffsetExpected),
	}
}

// entry returns the place that holds the address of the word whose index is in x.
func (t *Translator) entry() cpu.Operand {
	return cpu.Indexed(t.roles.State, t.x, 3, core.OffsetEntries)
}

// savedIndex returns a register's place in the State's Saved.
func (t *Translator) savedIndex(r cpu.Reg) int32 {
	return savedRegisters + int32(((t.roles.Cells | t.roles.Floats) & (1<<r - 1)).Len())
}

func (t *Translator) eachRegister(do func(r cpu.Reg, saved cpu.Operand)) {
	for r := range (t.roles.Cells | t.roles.Floats).Each {
		do(r, t.saved(t.savedIndex(r)))
	}
}

// returnIndex emits r = the index in Returns of the running frame.
func (t *Translator) returnIndex(r cpu.Reg) {
	t.Sum(8, r, cpu.At(t.roles.Frame, -core.OffsetReturns))
	t.Compute(code.Sub, 8, r, r, cpu.R(t.roles.State))
	t.Compute(code.Shr, 4, r, r, cpu.K(3))
}
