package vm

import (
	"encoding/binary"
	"fmt"

	"github.com/neonforth/neonforth/vm/internal/core"
)

// The memory, from address 0 up:
//
//	| invalid | variables, word's buffer | data space -> ... <- heap | source lines |
const (
	cellSize = 4

	stateAddress    = core.FirstAddress
	baseAddress     = stateAddress + cellSize
	inAddress       = baseAddress + cellSize
	blkAddress      = inAddress + cellSize
	warningsAddress = blkAddress + cellSize
	wordBuffer      = warningsAddress + cellSize
	dictionaryStart = 2 * core.FirstAddress
)

// lineArea returns the start of the area that holds the current line of each open source.
func (m *Machine) lineArea() Cell {
	size := len(m.core.Memory)
	return Cell(size - min(4*maxLineLength, size/8))
}

// Bytes returns length bytes of the memory itself, not a copy. They are good until the machine is closed.
// A range of length zero is valid anywhere.
func (m *Machine) Bytes(address, length Cell) []byte {
	if length == 0 {
		return nil
	}
	start, end := int64(uint32(address)), int64(uint32(address))+int64(uint32(length))
	if start < core.FirstAddress || end > int64(len(m.core.Memory)) {
		m.invalidAddress(address, length)
	}
	return m.core.Memory[start:end:end]
}

func (m *Machine) invalidAddress(address, length Cell) {
	valid := fmt.Sprintf("memory runs from %d to %d", core.FirstAddress, len(m.core.Memory)-1)
	switch {
	case length < 0:
		m.Throw(codeAddress, fmt.Sprintf("invalid address range: the length %d is negative", length))
	case address >= core.FirstAddress && int(address) < len(m.core.Memory):
		m.Throw(codeAddress, fmt.Sprintf("invalid address range of %d bytes at %d: %s", length, address, valid))
	case m.lookupToken(address) != nil:
		valid = "it is the execution token of " + m.lookupToken(address).label()
	}
	m.Throw(codeAddress, fmt.Sprintf("invalid address %d: %s", address, valid))
}

// Fetch returns the cell at address.
func (m *Machine) Fetch(address Cell) Cell {
	return Cell(binary.LittleEndian.Uint32(m.Bytes(address, cellSize)))
}

func (m *Machine) fetchOrZero(address Cell) Cell {
	if address < core.FirstAddress || int(address)+cellSize > len(m.core.Memory) {
		return 0
	}
	return m.Fetch(address)
}

// Store puts x in the cell at address.
func (m *Machine) Store(address, x Cell) {
	binary.LittleEndian.PutUint32(m.Bytes(address, cellSize), uint32(x))
}

// Base returns the number base, which it checks.
func (m *Machine) Base() int {
	base := m.Fetch(baseAddress)
	if base < 2 || base > 36 {
		m.Throw(codeNumber, fmt.Sprintf("base is %d, outside 2..36", base))
	}
	return int(base)
}

// Allot reserves n bytes of data space, or gives back -n, and returns the value that here had before.
func (m *Machine) Allot(n Cell) Cell {
	old := m.here
	if int(n) > m.unused() {
		m.Throw(codeDictionary, fmt.Sprintf("dictionary overflow: %d bytes are wanted and %d are left", n, m.unused()))
	}
	if int(old)+int(n) < int(m.dictionary.fenceHere) {
		m.Throw(codeDictionary, fmt.Sprintf("%d allot gives back more than the program has reserved", n))
	}
	m.here += n
	return old
}

// Reserve aligns here to a cell, reserves size bytes of data space filled with zeros, and returns their address.
func (m *Machine) Reserve(size Cell) Cell {
	if size < 0 {
		m.Throw(codeDictionary, fmt.Sprintf("dictionary overflow: %d bytes are wanted", uint32(size)))
	}
	m.Allot(-m.here & (cellSize - 1))
	address := m.Allot(size)
	zero(m.Bytes(address, size))
	return address
}

// zero clears memory without writing to pages that are still untouched, and so cost nothing.
func zero(memory []byte) {
	var blank [1024]byte
	for len(memory) > 0 {
		part := memory[:min(len(memory), len(blank))]
		if string(part) != string(blank[:len(part)]) {
			clear(part)
		}
		memory = memory[len(part):]
	}
}

func (m *Machine) unused() int { return m.heap.Bottom() - int(m.here) - m.charged - m.held }

// Charge counts n bytes that a word keeps on the Go side against the memory limit, and throws if they do not fit.
// Forgetting a word gives back what was charged since it was defined.
func (m *Machine) Charge(n int) {
	if n > m.unused() {
		m.Throw(codeDictionary, fmt.Sprintf("dictionary overflow: the memory limit of %d bytes is used up", len(m.core.Memory)))
	}
	m.charged += n
}

// Hold is Charge for bytes that are kept only while something is in use, such as an open file. It reports whether
// they fit. Forgetting does not give them back: [Machine.Release] does.
func (m *Machine) Hold(n int) bool {
	if n > m.unused() {
		return false
	}
	m.held += n
	return true
}

// Release gives back n bytes that Hold took.
func (m *Machine) Release(n int) { m.held -= n }

// Allocate returns a heap block of at least size bytes, not cleared, or false if there is no room.
func (m *Machine) Allocate(size Cell) (Cell, bool) {
	address, ok := m.heap.Allocate(int(uint32(size)), int(m.here)+m.charged+m.held)
	return Cell(address), ok
}

// Free takes back the heap block that starts at address, and reports whether there was one.
func (m *Machine) Free(address Cell) bool { return m.heap.Free(int(address)) }

// BlockSize returns the size of the heap block that starts at address, or 0 if none does.
func (m *Machine) BlockSize(address Cell) Cell { return Cell(m.heap.Size(int(address))) }
