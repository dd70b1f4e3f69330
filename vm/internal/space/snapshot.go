package space

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/heap"
)

// A Snapshot is a memory and its stacks as they were. It never changes.
type Snapshot struct {
	Image *core.Image

	heap        *heap.Heap
	here, floor Cell
	scratch     core.Scratch
	taken       int
	transients  transients
}

// Snapshot keeps the data space, the heap and the stacks.
func (s *Stacks) Snapshot(c *core.Core) *Snapshot {
	m := s.memory
	m.Unused() // which leaves no block spare
	return &Snapshot{
		Image: c.Image(int(m.Here()), m.heap.Bottom(), int(m.LineArea())), heap: m.heap.Clone(),
		here: m.here, floor: m.floor, scratch: s.state.Scratch, taken: m.taken, transients: m.transients.clone(),
	}
}

// New returns the memory and the stacks of a core that holds the snapshot's image.
func (s *Snapshot) New(c *core.Core, faults *fault.Thrower) (*Memory, *Stacks) {
	m := &Memory{
		Width: c.Width, bytes: c.Memory, faults: faults, heap: heap.PoolOf(s.heap.Clone(), &c.Spares),
		here: s.here, floor: s.floor, taken: s.taken, transients: s.transients.clone(),
	}
	c.Scratch = s.scratch
	return m, &Stacks{state: c.State, memory: m, faults: faults}
}

func (t transients) clone() transients {
	t.blocks, t.lent = slices.Clone(t.blocks), slices.Clone(t.lent)
	return t
}
