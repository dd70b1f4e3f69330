package space

import (
	"cmp"

	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/fault"
)

// A call's scratch memory is counted as cells of the >r stack, and has the same place in a heap block as they have in
// that stack. So whatever unwinds the one gives back the other.

// TakeScratch returns the address of size bytes, a whole number of cells, which last until a code.DropScratch.
// An engine does the same once the block is there. A block that has no size yet is the main task's.
func (s *Stacks) TakeScratch(size Cell) Cell {
	cell, room := s.memory.CellSize(), min(core.AuxSize, cmp.Or(s.state.Scratch.Size, Cell(s.memory.Size()/16)))
	if s.state.Scratch.Address == 0 {
		s.state.Scratch = core.Scratch{Address: s.memory.NewString("", int(room)), Size: room}
	}
	start := (Cell(s.state.AP) + 1) * cell
	if size < 0 || size > room-start {
		s.faults.Throwf(fault.ReturnOverflow, "return stack overflow: the locals that have addresses may take %d bytes in all", room)
	}
	s.state.AP += uint32(size / cell)
	return s.state.Scratch.Address + start
}
