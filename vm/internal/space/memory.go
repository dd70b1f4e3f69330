// Package space is where a program keeps things: its [Memory], with the account that bounds it, and its [Stacks].
// Every access is checked, and throws if it fails. The memory, from address 0 up:
//
//	| invalid | variables, word's buffer | data space -> ... <- heap | source lines |
package space

import (
	"encoding/binary"
	"fmt"

	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/heap"
)

// A Cell is a number, an address, a flag or an execution token.
type Cell = int32

// CellSize is in bytes.
const CellSize = 4

// The addresses of the system's variables.
const (
	State = core.FirstAddress + iota*CellSize
	Base
	In
	Blk
	Warnings
	WordBuffer

	dataStart = 2 * core.FirstAddress
)

// MaxLine is the length of the longest line of source.
const MaxLine = 1 << 20

// A Memory is all that a program can address.
type Memory struct {
	bytes  []byte
	faults *fault.Thrower

	heap        *heap.Heap
	here, floor Cell // floor is the end of the system's own data space
	taken       int  // bytes that lie outside the memory and count against its limit

	transient [4]Cell
	turn      int
}

// NewMemory lays out a core's memory.
func NewMemory(c *core.Core, faults *fault.Thrower) *Memory {
	m := &Memory{bytes: c.Memory, faults: faults, here: dataStart, floor: dataStart}
	m.heap = heap.New(int(m.LineArea()))
	m.Store(Base, 10)
	m.Store(Warnings, -1)
	return m
}

// Close lets go of the core's pages, so that a late access is a fault and not a crash.
func (m *Memory) Close() { m.bytes = nil }

// Size returns the memory's limit, which is also its end.
func (m *Memory) Size() int { return len(m.bytes) }

// LineArea returns the start of the area that holds the current line of each open source.
func (m *Memory) LineArea() Cell { return Cell(m.Size() - min(4*MaxLine, m.Size()/8)) }

// Bytes returns a range of the memory itself. One of length zero is valid anywhere.
func (m *Memory) Bytes(address, length Cell) []byte {
	if length == 0 {
		return nil
	}
	start, end := int64(uint32(address)), int64(uint32(address))+int64(uint32(length))
	if start < core.FirstAddress || end > int64(len(m.bytes)) {
		m.Invalid(address, length)
	}
	return m.bytes[start:end:end]
}

// Invalid throws for a range that is not all in the memory.
func (m *Memory) Invalid(address, length Cell) {
	valid := fmt.Sprintf("memory runs from %d to %d", core.FirstAddress, m.Size()-1)
	switch what := m.faults.Witness.WhatIs(address); {
	case length < 0:
		m.faults.Throwf(fault.Address, "invalid address range: the length %d is negative", length)
	case address >= core.FirstAddress && int(address) < m.Size():
		m.faults.Throwf(fault.Address, "invalid address range of %d bytes at %d: %s", length, address, valid)
	case what != "":
		valid = what
	}
	m.faults.Throwf(fault.Address, "invalid address %d: %s", address, valid)
}

// Fetch returns the cell at address.
func (m *Memory) Fetch(address Cell) Cell {
	return Cell(binary.LittleEndian.Uint32(m.Bytes(address, CellSize)))
}

// Peek is Fetch that gives zero for an invalid address.
func (m *Memory) Peek(address Cell) Cell {
	if address < core.FirstAddress || int(address)+CellSize > m.Size() {
		return 0
	}
	return m.Fetch(address)
}

// Store puts x in the cell at address.
func (m *Memory) Store(address, x Cell) {
	binary.LittleEndian.PutUint32(m.Bytes(address, CellSize), uint32(x))
}

// Base returns the number base, which it checks.
func (m *Memory) Base() int {
	base := m.Fetch(Base)
	if base < 2 || base > 36 {
		m.faults.Throwf(fault.Number, "base is %d, outside 2..36", base)
	}
	return int(base)
}

// MendBase makes the base ten if it is no base at all.
func (m *Memory) MendBase() {
	if base := m.Fetch(Base); base < 2 || base > 36 {
		m.Store(Base, 10)
	}
}

// Here returns the end of data space.
func (m *Memory) Here() Cell { return m.here }

// Allot reserves n bytes of data space, or gives back -n, and returns the value that here had before.
func (m *Memory) Allot(n Cell) Cell {
	old := m.here
	if int(n) > m.Unused() {
		m.faults.Throwf(fault.Dictionary, "dictionary overflow: %d bytes are wanted and %d are left", n, m.Unused())
	}
	if int(old)+int(n) < int(m.floor) {
		m.faults.Throwf(fault.Dictionary, "%d allot gives back more than the program has reserved", n)
	}
	m.here += n
	return old
}

// Reserve aligns here to a cell, reserves size bytes of data space filled with zeros, and returns their address.
func (m *Memory) Reserve(size Cell) Cell {
	if size < 0 {
		m.faults.Throwf(fault.Dictionary, "dictionary overflow: %d bytes are wanted", uint32(size))
	}
	m.Allot(-m.here & (CellSize - 1))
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
func (m *Memory) Rewind(to Cell) { m.here = min(m.here, to) }

// Seal makes the data space so far the system's, which cannot be given back.
func (m *Memory) Seal() { m.floor = m.Reserve(0) }

// Allocate returns a heap block of at least size bytes, not cleared, or false if there is no room.
func (m *Memory) Allocate(size Cell) (Cell, bool) {
	address, ok := m.heap.Allocate(int(uint32(size)), int(m.here)+m.taken)
	return Cell(address), ok
}

// Free takes back the heap block that starts at address, and reports whether there was one.
func (m *Memory) Free(address Cell) bool { return m.heap.Free(int(address)) }

// BlockSize returns the size of the heap block that starts at address, or 0 if none does.
func (m *Memory) BlockSize(address Cell) Cell { return Cell(m.heap.Size(int(address))) }

// NewString copies text to a heap block of at least size bytes, and returns its address.
func (m *Memory) NewString(text string, size int) Cell {
	address, ok := m.Allocate(Cell(min(max(len(text), size), m.Size())))
	if !ok {
		m.faults.Throwf(fault.Allocate, "out of memory: no room for a string of %d bytes", len(text))
	}
	copy(m.Bytes(address, Cell(len(text))), text)
	return address
}

// Transient copies text to the next of four buffers, and returns its address.
func (m *Memory) Transient(text string) Cell {
	m.turn = (m.turn + 1) % len(m.transient)
	buffer := &m.transient[m.turn]
	if *buffer != 0 && len(text) <= int(m.BlockSize(*buffer)) {
		copy(m.Bytes(*buffer, Cell(len(text))), text)
		return *buffer
	}
	m.Free(*buffer)
	*buffer = 0
	*buffer = m.NewString(text, 256)
	return *buffer
}
