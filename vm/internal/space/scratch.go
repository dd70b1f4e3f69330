package space

import (
	"cmp"

	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/fault"
)

// A call's scratch memory is counted as cells of the >r stack, and has the same place in a heap block as they have in
// that stack. So whatever unwinds the one gives back the other.

// Scratch is that block. Its address is 0 until it is needed, and a size of 0 is the main task's.
type Scratch struct{ Address, Size Cell }

// TakeScratch returns the address of size bytes, a whole number of cells, which last until DropScratch.
func (s *Stacks) TakeScratch(size Cell) Cell {
	cell, room := s.memory.CellSize(), min(core.AuxSize, cmp.Or(s.Scratch.Size, Cell(s.memory.Size()/16)))
	if s.Scratch.Address == 0 {
		s.Scratch.Address = s.memory.NewString("", int(room))
	}
	start := (Cell(s.core.AP) + 1) * cell
	if size < 0 || size > room-start {
		s.faults.Throwf(fault.ReturnOverflow, "return stack overflow: the locals that have addresses may take %d bytes in all", room)
	}
	s.core.AP += uint32(size / cell)
	return s.Scratch.Address + start
}

// DropScratch gives back the latest size bytes.
func (s *Stacks) DropScratch(size Cell) {
	s.core.AP -= min(s.core.AP, uint32(size/s.memory.CellSize()))
}
