package space

import "github.com/neonforth/neonforth/vm/internal/fault"

// Here returns the end of data space.
// A program can store anything in Dp, so a value that data space cannot have is put back as it was.
func (m *Memory) Here() Cell {
	if dp := m.Fetch64(Dp); dp >= int64(m.floor) && dp <= int64(m.heap.Bottom()) {
		m.here = Cell(dp)
	} else {
		m.Store(Dp, m.here)
	}
	return m.here
}

func (m *Memory) setHere(address Cell) {
	m.here = address
	m.Store(Dp, address)
}

// Allot reserves n bytes of data space, or gives back -n, and returns the value that here had before.
func (m *Memory) Allot(n Cell) Cell {
	old := m.Here()
	if !m.hasRoom(int(n)) {
		m.faults.Throwf(fault.Dictionary, "dictionary overflow: %d bytes are wanted and %d are left", n, m.Unused())
	}
	if int(old)+int(n) < int(m.floor) {
		m.faults.Throwf(fault.Dictionary, "%d allot gives back more than the program has reserved", n)
	}
	m.setHere(old + n)
	return old
}

// Reserve aligns here to a cell, reserves size bytes of data space filled with zeros, and returns their address.
func (m *Memory) Reserve(size Cell) Cell {
	if size < 0 {
		m.faults.Throwf(fault.Dictionary, "dictionary overflow: %d bytes are wanted", uint32(size))
	}
	m.Allot(m.Aligned(m.Here()) - m.Here())
	address := m.Allot(size)
	zero(m.Bytes(address, size))
	return address
}

var blank [1024]byte

// zero clears memory without writing to pages that are still untouched, and so cost nothing.
func zero(memory []byte) {
	for len(memory) > 0 {
		part := memory[:min(len(memory), len(blank))]
		if string(part) != string(blank[:len(part)]) {
			clear(part)
		}
		memory = memory[len(part):]
	}
}

// Rewind gives back the data space above an address.
func (m *Memory) Rewind(to Cell) { m.setHere(min(m.Here(), to)) }

// Seal makes the data space so far the system's, which cannot be given back.
func (m *Memory) Seal() { m.floor = m.Reserve(0) }

// Aside runs load with a part of the system's data space in place of the program's, and returns how far that is used.
func (m *Memory) Aside(from, to Cell, load func()) Cell {
	here, floor, programs := m.Here(), m.floor, m.transients
	defer func() {
		for len(m.transients.blocks) > 0 {
			m.dropTransient()
		}
		m.floor, m.autoloadEnd, m.transients = floor, 0, programs
		m.setHere(here)
		m.publish()
	}()
	m.floor, m.autoloadEnd, m.asideFrom, m.transients = from, to, here, transients{}
	m.setHere(from)
	m.publish()
	load()
	return m.Here()
}
