package space

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/fault"
)

// Stacks are the data stack, the float stack and that of >r, as words written in Go use them.
type Stacks struct {
	state  *core.State
	memory *Memory
	faults *fault.Thrower
}

// NewStacks returns a core's stacks.
func NewStacks(c *core.Core, memory *Memory) *Stacks {
	return &Stacks{state: c.State, memory: memory, faults: memory.faults}
}

// Close lets go of the core's pages, so that a late use is a panic and not a crash.
func (s *Stacks) Close() { s.state = nil }

// Push puts x on the data stack.
func (s *Stacks) Push(x Cell) { s.Push64(int64(x)) }

// Push64 is Push for any number, which it wraps to the width.
func (s *Stacks) Push64(x int64) {
	c := s.state
	if c.SP >= core.MaxDepth {
		s.overflow()
	}
	c.SP++
	c.SetCell(c.SP, x)
}

// PushFitted is Push64 that throws unless x fits in a cell as a signed number.
func (s *Stacks) PushFitted(x int64) {
	if s.state.Width.Wrap(x) != x {
		s.memory.Fitted(x)
	}
	s.Push64(x)
}

// Pop64 takes the top cell off the data stack.
func (s *Stacks) Pop64() int64 {
	c := s.state
	if c.SP == 0 {
		s.Underflow(fault.Underflow)
	}
	c.SP--
	return c.Cell(c.SP + 1)
}

// Pop is Pop64 for a cell that must fit in a Cell.
func (s *Stacks) Pop() Cell {
	x := s.Pop64()
	if !Fits(x) {
		s.memory.tooWide(x)
	}
	return Cell(x)
}

// PushPair pushes two numbers, which it wraps to the width.
func (s *Stacks) PushPair(below, top int64) {
	c := s.state
	sp := c.SP
	if sp+2 > core.MaxDepth {
		s.overflow()
	}
	c.SetCell(sp+1, below)
	c.SetCell(sp+2, top)
	c.SP = sp + 2
}

// PopPair pops two cells of either width.
func (s *Stacks) PopPair() (below, top int64) {
	c := s.state
	sp := c.SP
	if sp < 2 {
		s.Underflow(fault.Underflow)
	}
	c.SP = sp - 2
	return c.Cell(sp - 1), c.Cell(sp)
}

// PopCount pops an unsigned number of cells. One that is too large for any stack stays too large.
func (s *Stacks) PopCount() int { return int(min(uint64(s.Pop64()), core.DataSize)) }

// PushDouble pushes a number as a double.
func (s *Stacks) PushDouble(d int64) {
	s.PushPair(s.state.Width.Split(d))
}

// PopDouble pops a double, which must fit in 64 bits.
func (s *Stacks) PopDouble() int64 {
	low, high := s.PopPair()
	if s.state.Width == code.Wide && high != low>>63 {
		s.faults.Throw(fault.Range, "the double is out of range: this word takes one of at most 64 bits")
	}
	return s.state.Width.Join(low, high)
}

// Push2 pushes a pair.
func (s *Stacks) Push2(below, top Cell) { s.PushPair(int64(below), int64(top)) }

// Pop2 pops a pair.
func (s *Stacks) Pop2() (below, top Cell) {
	x, y := s.PopPair()
	top = s.memory.narrow(y)
	return s.memory.narrow(x), top
}

// PushFlag pushes true or false.
func (s *Stacks) PushFlag(flag bool) { s.Push(code.Flag(flag)) }

// PopBytes pops an address and a length, and returns that part of the memory itself.
func (s *Stacks) PopBytes() []byte { return s.memory.Range(s.PopPair()) }

// PopString is PopBytes that makes a copy.
func (s *Stacks) PopString() string { return string(s.PopBytes()) }

// Depth returns the number of cells on the data stack.
func (s *Stacks) Depth() int { return int(s.state.SP) }

// Need throws unless the data stack has n cells.
func (s *Stacks) Need(n int) {
	if n > s.Depth() {
		s.Underflow(fault.Underflow)
	}
}

// Pick returns a cell of the data stack, counting from 0 at the top.
func (s *Stacks) Pick(n int) int64 {
	s.Need(n + 1)
	return s.state.Cell(s.state.SP - uint32(n))
}

// Top returns a copy of the top n cells, the top last.
func (s *Stacks) Top(n int) []int64 {
	s.Need(n)
	cells := make([]int64, n)
	for i := range cells {
		cells[i] = s.Pick(n - 1 - i)
	}
	return cells
}

// Drop discards n cells.
func (s *Stacks) Drop(n int) {
	s.Need(n)
	s.state.SP -= uint32(n)
}

// Roll moves a cell to the top, counting from 0.
func (s *Stacks) Roll(n int) {
	c, x := s.state, s.Pick(n)
	if top := int(c.SP) + 1; c.Width == code.Narrow {
		copy(c.Data[top-n-1:], c.Data[top-n:top])
	} else {
		copy(core.Data[int64](c)[top-n-1:], core.Data[int64](c)[top-n:top])
	}
	c.SetCell(c.SP, x)
}

// PushFloat puts r on the float stack.
func (s *Stacks) PushFloat(r float64) {
	c := s.state
	if c.FP >= core.MaxFloatDepth {
		s.floatOverflow()
	}
	c.FP++
	c.Floats[c.FP] = r
}

// PopFloat takes the top number off the float stack.
func (s *Stacks) PopFloat() float64 {
	c := s.state
	if c.FP == 0 {
		s.Underflow(fault.FloatUnderflow)
	}
	c.FP--
	return c.Floats[c.FP+1]
}

// Floats returns the float stack itself, the top last.
func (s *Stacks) Floats() []float64 { return s.state.Floats[1 : s.state.FP+1 : s.state.FP+1] }

// ManyToR is n>r.
func (s *Stacks) ManyToR() {
	count := s.PopCount()
	s.Push(Cell(count))
	if s.Need(count + 1); int(s.state.AP)+count+1 >= core.AuxSize {
		s.AuxOverflow()
	}
	for i := count; i >= 0; i-- {
		s.state.AP++
		s.state.SetAuxCell(s.state.AP, s.Pick(i))
	}
	s.Drop(count + 1)
}

// ManyFromR is nr>.
func (s *Stacks) ManyFromR() {
	c := s.state
	count := c.Width.Unsigned(c.AuxCell(c.AP))
	if count >= uint64(c.AP) {
		s.faults.Throwf(fault.Imbalance, "return stack imbalance: nr> wants %d cells that n>r did not put there", count)
	}
	for i := c.AP - uint32(count); i <= c.AP; i++ {
		s.Push64(c.AuxCell(i))
	}
	c.AP -= uint32(count) + 1
}

// Check throws unless the stacks have what an instruction takes, and room for what it leaves.
func (s *Stacks) Check(e code.Effect) {
	switch c := s.state; {
	case int(c.SP) < e.In:
		s.Underflow(fault.Underflow)
	case int(c.FP) < e.FIn:
		s.Underflow(fault.FloatUnderflow)
	case int(c.SP)-e.In+e.Out > core.MaxDepth:
		s.overflow()
	case int(c.FP)-e.FIn+e.FOut > core.MaxFloatDepth:
		s.floatOverflow()
	}
}

// Underflow throws, naming the word that went short.
func (s *Stacks) Underflow(throwCode Cell) {
	s.faults.Throw(throwCode, fault.Standard(int64(throwCode))+s.faults.Witness.WhoIsShort(throwCode))
}

func (s *Stacks) overflow() {
	s.faults.Throwf(fault.Overflow, "stack overflow: the limit is %d cells", core.MaxDepth)
}

func (s *Stacks) floatOverflow() {
	s.faults.Throwf(fault.FloatOverflow, "floating-point stack overflow: the limit is %d numbers", core.MaxFloatDepth)
}

// AuxOverflow throws for a >r that finds no room.
func (s *Stacks) AuxOverflow() {
	s.faults.Throwf(fault.ReturnOverflow, "return stack overflow: >r holds at most %d cells", core.AuxSize-1)
}
