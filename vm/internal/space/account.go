package space

import "github.com/neonforth/neonforth/vm/internal/fault"

// Unused returns what is left of the limit.
func (m *Memory) Unused() int {
	m.heap.Drain()
	m.publish()
	return m.gap()
}

// gap is Unused but for what the heap's spare blocks may keep from it.
func (m *Memory) gap() int { return max(m.ceiling()-int(m.Here()), 0) }

func (m *Memory) hasRoom(n int) bool { return n <= m.gap() || n <= m.Unused() }

func (m *Memory) ceiling() int {
	if m.autoloadEnd != 0 {
		return int(m.autoloadEnd)
	}
	return m.heap.Bottom() - m.taken
}

// publish tells the library how far data space may grow. It is only a hint, which a program can overwrite.
func (m *Memory) publish() { m.Store(Ceiling, Cell(m.ceiling())) }

func (m *Memory) programsHere() Cell {
	if m.autoloadEnd != 0 {
		return m.asideFrom
	}
	return m.Here()
}

// Hold counts n bytes that Go keeps for the program against the limit, and reports whether they fit.
func (m *Memory) Hold(n int) bool {
	if !m.hasRoom(n) {
		return false
	}
	m.taken += n
	m.publish()
	return true
}

// Charge is Hold that throws if they do not fit.
func (m *Memory) Charge(n int) {
	if !m.Hold(n) {
		m.faults.Throwf(fault.Dictionary, "dictionary overflow: the memory limit of %d bytes is used up", m.Size())
	}
}

// Owe is Hold for bytes that are kept already, whether they fit or not.
func (m *Memory) Owe(n int) { m.Release(-n) }

// Release gives back what Hold or Charge took.
func (m *Memory) Release(n int) {
	if m.taken -= n; m.bytes != nil {
		m.publish()
	}
}
