package space

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/fault"
)

// Stacks are the data stack, the float stack and that of >r, as words written in Go use them.
type Stacks struct {
	core   *core.Core
	memory *Memory
	faults *fault.Thrower
}

// NewStacks returns a core's stacks.
func NewStacks(c *core.Core, memory *Memory) *Stacks { return &Stacks{c, memory, memory.faults} }

// Push puts x on the data stack.
func (s *Stacks) Push(x Cell) {
	c := s.core.State
	if c.SP >= core.MaxDepth {
		s.overflow()
	}
	c.SP++
	c.Data[c.SP] = x
}

// Pop takes the top cell off the data stack.
func (s *Stacks) Pop() Cell {
	c := s.core.State
	if c.SP == 0 {
		s.Underflow(fault.Underflow)
	}
	c.SP--
	return c.Data[c.SP+1]
}

// Push2 pushes a pair.
func (s *Stacks) Push2(below, top Cell) {
	s.Push(below)
	s.Push(top)
}

// Pop2 pops a pair.
func (s *Stacks) Pop2() (below, top Cell) {
	top = s.Pop()
	return s.Pop(), top
}

// PushFlag pushes true or false.
func (s *Stacks) PushFlag(flag bool) { s.Push(code.Flag(flag)) }

// PopBytes pops an address and a length, and returns that part of the memory itself.
func (s *Stacks) PopBytes() []byte { return s.memory.Bytes(s.Pop2()) }

// PopString is PopBytes that makes a copy.
func (s *Stacks) PopString() string { return string(s.PopBytes()) }

// PushString pushes a transient copy of text.
func (s *Stacks) PushString(text string) { s.Push2(s.memory.Transient(text), Cell(len(text))) }

// Cells returns the data stack itself, the top last. It is good until the stack next changes.
func (s *Stacks) Cells() []Cell { return s.core.Data[1 : s.core.SP+1 : s.core.SP+1] }

// Top returns the top n of the Cells.
func (s *Stacks) Top(n int64) []Cell {
	cells := s.Cells()
	if n > int64(len(cells)) {
		s.Underflow(fault.Underflow)
	}
	return cells[len(cells)-int(n):]
}

// PopMany pops n cells, which are good until the next push.
func (s *Stacks) PopMany(n int64) []Cell {
	cells := s.Top(n)
	s.core.SP -= uint32(n)
	return cells
}

// PushFloat puts r on the float stack.
func (s *Stacks) PushFloat(r float64) {
	c := s.core.State
	if c.FP >= core.MaxFloatDepth {
		s.floatOverflow()
	}
	c.FP++
	c.Floats[c.FP] = r
}

// PopFloat takes the top number off the float stack.
func (s *Stacks) PopFloat() float64 {
	c := s.core.State
	if c.FP == 0 {
		s.Underflow(fault.FloatUnderflow)
	}
	c.FP--
	return c.Floats[c.FP+1]
}

// Floats is Cells for the float stack.
func (s *Stacks) Floats() []float64 { return s.core.Floats[1 : s.core.FP+1 : s.core.FP+1] }

// ManyToR is n>r.
func (s *Stacks) ManyToR() {
	c, cells := s.core.State, s.Top(int64(uint32(s.Top(1)[0]))+1)
	if int(c.AP)+len(cells) >= core.AuxSize {
		s.AuxOverflow()
	}
	c.AP += uint32(copy(c.Aux[c.AP+1:], cells))
	c.SP -= uint32(len(cells))
}

// ManyFromR is nr>.
func (s *Stacks) ManyFromR() {
	c := s.core.State
	count := uint32(c.Aux[c.AP])
	if count >= c.AP {
		s.faults.Throwf(fault.Imbalance, "return stack imbalance: nr> wants %d cells that n>r did not put there", count)
	}
	for _, x := range c.Aux[c.AP-count : c.AP+1] {
		s.Push(x)
	}
	c.AP -= count + 1
}

// Check throws unless the stacks have what an instruction takes, and room for what it leaves.
func (s *Stacks) Check(e code.Effect) {
	switch c := s.core.State; {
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
	s.faults.Throw(throwCode, fault.Standard(throwCode)+s.faults.Witness.WhoIsShort(throwCode))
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
