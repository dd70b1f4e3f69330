package vm

// Bytes returns length bytes of the memory itself, not a copy. They are good until the machine is closed.
// A range of length zero is valid anywhere.
func (m *Machine) Bytes(address, length Cell) []byte { return m.parts().Memory.Bytes(address, length) }

// Fetch returns the cell at address.
func (m *Machine) Fetch(address Cell) Cell { return m.parts().Memory.Fetch(address) }

// Store puts x in the cell at address.
func (m *Machine) Store(address, x Cell) { m.parts().Memory.Store(address, x) }

// Fetch64 is Fetch for a cell of either width, whose sign it extends.
func (m *Machine) Fetch64(address Cell) int64 { return m.parts().Memory.Fetch64(address) }

// Store64 is Store for a cell of either width. It throws if x does not fit in one.
func (m *Machine) Store64(address Cell, x int64) {
	m.parts().Memory.Store64(address, m.parts().Memory.Fitted(x))
}

// CellSize returns the size of a cell in bytes: 4 or 8.
func (m *Machine) CellSize() Cell { return m.parts().Memory.CellSize() }

// Charge counts n bytes that a word keeps on the Go side against the memory limit, and throws if they do not fit.
// Forgetting a word gives back what was charged since it was defined.
func (m *Machine) Charge(n int) { m.parts().Words.Charge(n) }

// Hold is Charge for bytes that are kept only while something is in use, such as an open file. It reports whether
// they fit. Forgetting does not give them back: [Machine.Release] does.
func (m *Machine) Hold(n int) bool { return m.parts().Memory.Hold(n) }

// Release gives back n bytes that Hold took.
func (m *Machine) Release(n int) { m.parts().Memory.Release(n) }

// Free takes back the heap block that starts at address, and reports whether there was one.
func (m *Machine) Free(address Cell) bool { return m.parts().Memory.Free(address) }
