package vm

// Bytes returns length bytes of the memory itself, not a copy. They are good until the machine is closed.
// A range of length zero is valid anywhere.
func (m *Machine) Bytes(address, length Cell) []byte { return m.memory.Bytes(address, length) }

// Fetch returns the cell at address.
func (m *Machine) Fetch(address Cell) Cell { return m.memory.Fetch(address) }

// Store puts x in the cell at address.
func (m *Machine) Store(address, x Cell) { m.memory.Store(address, x) }

// Fetch64 is Fetch for a cell of either width, whose sign it extends.
func (m *Machine) Fetch64(address Cell) int64 { return m.memory.Fetch64(address) }

// Store64 is Store for a cell of either width. It throws if x does not fit in one.
func (m *Machine) Store64(address Cell, x int64) { m.memory.Store64(address, m.fitted(x)) }

// CellSize returns the size of a cell in bytes: 4 or 8.
func (m *Machine) CellSize() Cell { return m.memory.CellSize() }

// Base returns the number base, which it checks.
func (m *Machine) Base() int { return m.memory.Base() }

// Allot reserves n bytes of data space, or gives back -n, and returns the value that here had before.
func (m *Machine) Allot(n Cell) Cell { return m.memory.Allot(n) }

// Reserve aligns here to a cell, reserves size bytes of data space filled with zeros, and returns their address.
func (m *Machine) Reserve(size Cell) Cell { return m.memory.Reserve(size) }

// Charge counts n bytes that a word keeps on the Go side against the memory limit, and throws if they do not fit.
// Forgetting a word gives back what was charged since it was defined.
func (m *Machine) Charge(n int) { m.words.Charge(n) }

// Hold is Charge for bytes that are kept only while something is in use, such as an open file. It reports whether
// they fit. Forgetting does not give them back: [Machine.Release] does.
func (m *Machine) Hold(n int) bool { return m.memory.Hold(n) }

// Release gives back n bytes that Hold took.
func (m *Machine) Release(n int) { m.memory.Release(n) }

// Allocate returns a heap block of at least size bytes, not cleared, or false if there is no room.
func (m *Machine) Allocate(size Cell) (Cell, bool) { return m.memory.Allocate(size) }

// Free takes back the heap block that starts at address, and reports whether there was one.
func (m *Machine) Free(address Cell) bool { return m.memory.Free(address) }

// BlockSize returns the size of the heap block that starts at address, or 0 if none does.
func (m *Machine) BlockSize(address Cell) Cell { return m.memory.BlockSize(address) }
