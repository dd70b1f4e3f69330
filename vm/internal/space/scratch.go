package space

import (
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/fault"
)

// A call's scratch memory is counted as cells of the >r stack, and has the same place in a heap block as they have in
// that stack. So whatever unwinds the one gives back the other.

// TakeScratch returns the address of size bytes, a whole number of cells, which last until DropScratch.
func (s *Stacks) TakeScratch(size Cell) Cell {
	cell, room := s.memory.CellSize(), Cell(min(core.AuxSize, s.memory.Size()/16))
	if s.scratch == 0 {
		s.scratch = s.memory.NewString("", int(room))
	}
	start := (Cell(s.core.AP) + 1) * cell
	if size < 0 || size > room-start {
		s.faults.Throwf(fault.ReturnOverflow, "return stack overflow: the locals that have addresses may take %d bytes in all", room)
	}
	s.core.AP += uint32(size / cell)
	return s.scratch + start
}

// DropScratch gives back the latest size bytes.
func (s *Stacks) DropScratch(size Cell) {
	s.core.AP -= min(s.core.AP, uint32(size/s.memory.CellSize()))
}
