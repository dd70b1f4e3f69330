// Package space is where a program keeps things: its [Memory], with the account that bounds it, and its [Stacks].
// Every access is checked, and throws if it fails. The memory, from address 0 up:
//
//	| invalid | variables, buffers, user area | data space -> ... <- heap | source lines |
package space

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/heap"
)

// A Cell is an address, an execution token or a small number. Where any cell may come, it is an int64.
type Cell = int32

// Fits reports whether a cell of either width is a Cell too.
func Fits(x int64) bool { return x == int64(Cell(x)) }

// Clamp returns the nearest Cell. That of a cell that does not fit is no address and no token.
func Clamp(x int64) Cell { return Cell(max(min(x, math.MaxInt32), math.MinInt32)) }

// The addresses of the system's variables, each with room for a cell of either width.
const (
	State = core.FirstAddress + iota*Cell(code.Wide)
	Base
	In
	Blk
	Warnings
	Dp      // here, which the library moves by itself as far as Ceiling
	Ceiling // the end of the room for data space
	Emitted // how many bytes of EmitBuffer wait to be printed, or -1 if it may not be used
	Current // the id of the word list that new words go into
	Dpl
	Up      // the running task's user area
	Leaving // how many return addresses the word that has just returned has dropped
	WordBuffer

	EmitSize   = 2048
	EmitBuffer = MainTask - EmitSize

	// A task is the address of its user area, whose first cell has that of its pad.
	MainTask = 2 * core.FirstAddress
	UserSize = 2048

	dataStart = MainTask + UserSize
)

// MaxLine is the length of the longest line of source.
const MaxLine = 1 << 20

// A Memory is all that a program can address.
type Memory struct {
	Width code.Width

	bytes  []byte
	faults *fault.Thrower

	heap        heap.Pool
	here, floor Cell // the last good value of Dp, and the end of the system's own data space
	autoloadEnd Cell // the end of the data space while some of the library is loaded, or 0
	asideFrom   Cell // and where the program's ends meanwhile
	taken       int  // bytes that lie outside the memory and count against its limit

	transients transients
}

// NewMemory lays out a core's memory.
func NewMemory(c *core.Core, faults *fault.Thrower) *Memory {
	m := &Memory{Width: c.Width, bytes: c.Memory, faults: faults, here: dataStart, floor: dataStart}
	m.heap = heap.PoolOf(heap.New(int(m.LineArea())), &c.Spares)
	m.Store(Dp, m.here)
	m.publish()
	m.Store(Base, 10)
	m.Store(Up, MainTask)
	m.Store(Warnings, -1)
	return m
}

// Close lets go of the core's pages, so that a late access is a fault and not a crash.
func (m *Memory) Close() { m.bytes = nil }

// Size returns the memory's limit, which is also its end.
func (m *Memory) Size() int { return len(m.bytes) }

// LineArea returns the start of the area that holds the current line of each open source.
func (m *Memory) LineArea() Cell {
	return Cell(m.Size() - min(4*MaxLine, max(m.Size()/64, 16<<10))&^15)
}

// CellSize is in bytes.
func (m *Memory) CellSize() Cell { return Cell(m.Width) }

// Aligned rounds a size up to whole cells.
func (m *Memory) Aligned(size Cell) Cell { return (size + m.CellSize() - 1) & -m.CellSize() }

// Bytes returns a range of the memory itself. One of length zero is valid anywhere.
func (m *Memory) Bytes(address, length Cell) []byte { return m.Range(int64(address), int64(length)) }

// Range is Bytes for cells of either width.
func (m *Memory) Range(address, length int64) []byte {
	if length == 0 {
		return nil
	}
	if address < core.FirstAddress || length < 0 || length > int64(len(m.bytes))-address {
		m.Invalid(address, length)
	}
	return m.bytes[address : address+length : address+length]
}

// Invalid throws for a range that is not all in the memory.
func (m *Memory) Invalid(address, length int64) {
	valid := fmt.Sprintf("memory runs from %d to %d", core.FirstAddress, m.Size()-1)
	switch what := m.faults.Witness.WhatIs(Clamp(address)); {
	case length < 0:
		m.faults.Throwf(fault.Address, "invalid address range: the length %d is negative", length)
	case address >= core.FirstAddress && address < int64(m.Size()):
		m.faults.Throwf(fault.Address, "invalid address range of %d bytes at %d: %s", length, address, valid)
	case what != "":
		valid = what
	}
	m.faults.Throwf(fault.Address, "invalid address %d: %s", address, valid)
}

// Fetch64 returns the cell at address.
func (m *Memory) Fetch64(address Cell) int64 {
	if !m.hasCell(address) {
		m.Invalid(int64(address), int64(m.Width))
	}
	if m.Width == code.Narrow {
		return int64(int32(binary.LittleEndian.Uint32(m.bytes[address:])))
	}
	return int64(binary.LittleEndian.Uint64(m.bytes[address:]))
}

func (m *Memory) hasCell(address Cell) bool {
	return address >= core.FirstAddress && int(address)+int(m.Width) <= len(m.bytes)
}

// Fetch is Fetch64 for a cell that must fit in a Cell.
func (m *Memory) Fetch(address Cell) Cell { return m.narrow(m.Fetch64(address)) }

func (m *Memory) narrow(x int64) Cell {
	if !Fits(x) {
		m.tooWide(x)
	}
	return Cell(x)
}

func (m *Memory) tooWide(x int64) {
	m.faults.Throwf(fault.Range, "%d is out of range: this word takes a number of at most 32 bits", x)
}

// Fitted returns x, and throws unless it fits in a cell as a signed number.
func (m *Memory) Fitted(x int64) int64 {
	if m.Width.Wrap(x) != x {
		m.faults.Throwf(fault.Range, "%d is out of range: it does not fit in a cell of %d bits", x, m.Width.Bits())
	}
	return x
}

// Peek is Fetch that never throws: it gives zero for an invalid address, and clamps.
func (m *Memory) Peek(address Cell) Cell {
	if !m.hasCell(address) {
		return 0
	}
	return Clamp(m.Fetch64(address))
}

// Store puts x in the cell at address.
func (m *Memory) Store(address, x Cell) { m.Store64(address, int64(x)) }

// Store64 is Store for any number, which it wraps to the width.
func (m *Memory) Store64(address Cell, x int64) {
	if !m.hasCell(address) {
		m.Invalid(int64(address), int64(m.Width))
	}
	if m.Width == code.Narrow {
		binary.LittleEndian.PutUint32(m.bytes[address:], uint32(x))
	} else {
		binary.LittleEndian.PutUint64(m.bytes[address:], uint64(x))
	}
}

// Base returns the number base, which it checks.
func (m *Memory) Base() int {
	base := m.Fetch64(Base)
	if base < 2 || base > 36 {
		m.faults.Throwf(fault.Number, "base is %d, outside 2..36", base)
	}
	return int(base)
}

// MendBase makes the base ten if it is no base at all.
func (m *Memory) MendBase() {
	if base := m.Fetch64(Base); base < 2 || base > 36 {
		m.Store(Base, 10)
	}
}

// Allocate returns a heap block of at least size bytes, not cleared, or false if there is no room.
func (m *Memory) Allocate(size Cell) (Cell, bool) {
	address, ok := m.heap.Allocate(int(uint32(size)), int(m.programsHere())+m.taken)
	m.publish()
	return Cell(address), ok
}

// Free takes back the heap block that starts at address, and reports whether there was one.
func (m *Memory) Free(address Cell) bool {
	freed := m.heap.Free(int(address))
	m.publish()
	return freed
}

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
