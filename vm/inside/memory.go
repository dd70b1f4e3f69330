package inside

import (
	"slices"

	"github.com/neonforth/neonforth/vm"
)

// Base returns the number base, which it checks.
func (m *Machine) Base() int { return m.parts.Memory.Base() }

// Allot reserves n bytes of data space, or gives back -n, and returns the value that here had before.
func (m *Machine) Allot(n vm.Cell) vm.Cell { return m.parts.Memory.Allot(n) }

// Reserve aligns here to a cell, reserves size bytes of data space filled with zeros, and returns their address.
func (m *Machine) Reserve(size vm.Cell) vm.Cell { return m.parts.Memory.Reserve(size) }

// Allocate returns a heap block of at least size bytes, not cleared, or false if there is no room.
func (m *Machine) Allocate(size vm.Cell) (vm.Cell, bool) { return m.parts.Memory.Allocate(size) }

// Unused returns what is left of the memory limit.
func (m *Machine) Unused() int { return m.parts.Memory.Unused() }

// BlockSize returns the size of the heap block that starts at address, or 0 if none does.
func (m *Machine) BlockSize(address vm.Cell) vm.Cell { return m.parts.Memory.BlockSize(address) }

// PushPair pushes two numbers, which it wraps to the width.
func (m *Machine) PushPair(below, top int64) { m.parts.Stacks.PushPair(below, top) }

// PopPair pops two cells of either width.
func (m *Machine) PopPair() (below, top int64) { return m.parts.Stacks.PopPair() }

// Range is Bytes for an address and a length that a program gave, in cells of either width.
func (m *Machine) Range(address, length int64) []byte { return m.parts.Memory.Range(address, length) }

// PushDouble pushes a double, its high cell on top.
func (m *Machine) PushDouble(d int64) { m.parts.Stacks.PushDouble(d) }

// PopDouble pops a double, and throws if it needs more than 64 bits.
func (m *Machine) PopDouble() int64 { return m.parts.Stacks.PopDouble() }

// FloatStack returns the float stack itself, the top last. It is good until that stack next changes.
func (m *Machine) FloatStack() []float64 { return m.parts.Stacks.Floats() }

// WithEmptyStacks calls f, which can neither see nor take what is on the stacks now. Whatever it leaves is dropped.
func (m *Machine) WithEmptyStacks(f func()) {
	cells, floats := m.Stack64(), slices.Clone(m.FloatStack())
	c := m.parts.Core
	defer func() {
		c.SP, c.FP = 0, 0
		for _, x := range cells {
			m.Push64(x)
		}
		for _, r := range floats {
			m.PushFloat(r)
		}
	}()
	c.SP, c.FP = 0, 0
	f()
}
