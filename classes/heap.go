package classes

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

const (
	quarantineBlocks = 4096
	quarantineBytes  = 256 << 10
)

// A quarantine holds the blocks of disposed objects for a while, so that a stale address finds
// a disposed object and not a new one.
type quarantine struct {
	ring         []heldBlock // made when it is first needed
	oldest, held int
	bytes        vm.Cell
}

type heldBlock struct {
	address, size vm.Cell
}

func (q *quarantine) add(m *inside.Machine, address vm.Cell) {
	size := m.BlockSize(address)
	if size > quarantineBytes {
		m.Free(address)
		return
	}
	if q.ring == nil {
		q.ring = make([]heldBlock, quarantineBlocks)
	}
	for q.held == quarantineBlocks || q.bytes+size > quarantineBytes {
		q.freeOldest(m)
	}
	q.ring[(q.oldest+q.held)%quarantineBlocks] = heldBlock{address, size}
	q.held, q.bytes = q.held+1, q.bytes+size
}

func (q *quarantine) freeOldest(m *inside.Machine) {
	block := q.ring[q.oldest]
	m.Free(block.address)
	q.oldest, q.held, q.bytes = (q.oldest+1)%quarantineBlocks, q.held-1, q.bytes-block.size
}

// allocate returns a heap block, cutting the quarantine short if there is no other room.
func (l *layer) allocate(size vm.Cell) vm.Cell {
	for {
		if block, ok := l.m.Allocate(size); ok {
			return block
		}
		if l.quarantine.held == 0 {
			l.throw(codeAllocate, "out of memory: no room on the heap for %d bytes", size)
		}
		l.quarantine.freeOldest(l.m)
	}
}

// Every class of the library's that grows keeps its contents in a Handle, whose first two cells are a block and a size.
// Since the layer knows where those are, it can free them when an object is forgotten or half-made, and copy them when it is copied. It closes Files too.
func (l *layer) defineHandles() {
	l.declare([]word{
		{"owns-block", "( -- )", "Say that the class being defined begins with a heap block's address and size.", private, func(l *layer) {
			l.declaring("owns-block").owns = aBlock
		}},
		{"owns-file", "( -- )", "Say that the class being defined begins with a file id, or 0.", private, func(l *layer) {
			l.declaring("owns-file").owns = aFile
		}},
		{"(resize)", "( size handle -- )", "Give a handle a new size. The bytes that it gains are zeros.", private, func(l *layer) {
			handle, size := l.m.Pop(), l.m.Pop()
			if size < 0 {
				l.throw(codeArgument, "the size %d is negative", size)
			}
			if old := len(l.contents(handle)); len(l.resize(handle, int64(size))) > old {
				clear(l.contents(handle)[old:])
			}
		}},
		{"(splice)", "( addr len at count handle -- )", "Replace count bytes of a handle, from offset at, with a string.", private, func(l *layer) {
			handle, count, at := l.m.Pop(), l.m.Pop(), l.m.Pop()
			l.splice(handle, at, count, l.m.PopBytes())
		}},
		{"(replace)", "( old olen new nlen handle -- )", "Replace each occurrence of a string in a handle.", private, func(l *layer) {
			handle, with, old := l.m.Pop(), l.m.PopBytes(), l.m.PopBytes()
			if text := l.contents(handle); len(old) > 0 {
				size := int64(len(text)) + int64(bytes.Count(text, old))*int64(len(with)-len(old))
				text, old, with = slices.Clone(text), slices.Clone(old), slices.Clone(with)
				copy(l.resize(handle, size), bytes.ReplaceAll(text, old, with))
			}
		}},
	}...)
}

// closeFileOf closes the file of a File, if it has one. Nobody is left to hear of a failure,
// so a file that cannot be written out stays open, and is reported when the program ends.
func (l *layer) closeFileOf(file vm.Cell) {
	m := l.m
	if id := m.Fetch(file); id != 0 {
		_ = m.Run(cmp.Or(m.Context(), context.Background()), func() { // forgetting also follows a run that failed
			m.Push(id)
			m.Execute(l.flushFile)
			if ior := m.Pop(); ior == 0 {
				m.Push(id)
				m.Execute(l.closeFile)
				m.Pop()
			}
		})
	}
}

func (l *layer) contents(handle vm.Cell) []byte {
	return l.m.Bytes(l.m.Fetch(handle), l.m.Fetch(handle+l.cell))
}

// resize returns the handle's contents, whose new part is not cleared. If it throws, nothing has changed.
func (l *layer) resize(handle vm.Cell, size int64) []byte {
	m := l.m
	if size > maxObjectSize {
		l.throw(codeAllocate, "out of memory: no room on the heap for %d bytes", size)
	}
	old, contents := m.Fetch(handle), l.contents(handle)
	if room := m.BlockSize(old); vm.Cell(size) > room {
		block, ok := m.Allocate(max(vm.Cell(size), room+room/2)) // so that growing by little and little is quick
		if !ok {
			block = l.allocate(vm.Cell(size))
		}
		copy(m.Bytes(block, vm.Cell(size)), contents)
		m.Free(old)
		m.Store(handle, block)
	}
	m.Store(handle+l.cell, vm.Cell(size))
	return l.contents(handle)
}

func (l *layer) splice(handle, at, count vm.Cell, text []byte) {
	size := len(l.contents(handle))
	end := int(at) + int(count)
	if at < 0 || count < 0 || end > size {
		l.throw(codeIndex, "the range from %d to %d is outside 0..%d", at, end, size)
	}
	if end < size {
		text = slices.Clone(text) // it may be part of the tail, which is about to move
	}
	contents := l.resize(handle, int64(size)-int64(count)+int64(len(text)))
	if end < size {
		copy(contents[int(at)+len(text):], l.m.Bytes(l.m.Fetch(handle)+vm.Cell(end), vm.Cell(size-end)))
	}
	copy(contents[at:], text)
}
