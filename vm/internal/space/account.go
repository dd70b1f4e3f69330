package space

import "github.com/neonforth/neonforth/vm/internal/fault"

// Unused returns what is left of the limit.
func (m *Memory) Unused() int {
	m.heap.Drain()
	return m.gap()
}

// gap is Unused but for what the heap's spare blocks may keep from it.
func (m *Memory) gap() int { return m.heap.Bottom() - int(m.here) - m.taken }

func (m *Memory) hasRoom(n int) bool { return n <= m.gap() || n <= m.Unused() }

// Hold counts n bytes that Go keeps for the program against the limit, and reports whether they fit.
func (m *Memory) Hold(n int) bool {
	if !m.hasRoom(n) {
		return false
	}
	m.taken += n
	return true
}

// Charge is Hold that throws if they do not fit.
func (m *Memory) Charge(n int) {
	if !m.Hold(n) {
		m.faults.Throwf(fault.Dictionary, "dictionary overflow: the memory limit of %d bytes is used up", m.Size())
	}
}

// Release gives back what Hold or Charge took.
func (m *Memory) Release(n int) { m.taken -= n }
