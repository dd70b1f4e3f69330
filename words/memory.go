package words

import (
	"fmt"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

const padSize = 1 << 16

func defineMemory(m *inside.Machine) {
	m.Store(inside.UserPad, m.Allot(padSize))
	defineAll(m, []goWord{
		{"align", "( -- )", "Move here up to a cell boundary.", func(m *inside.Machine) { m.Reserve(0) }},
		{"resize", "( addr1 u -- addr2 ior )", "Change the size of a heap block, which may move.", resizeBlock},
	})
	// The library turns to these for a block that is not a spare one, a long range, or one that must be copied a byte at a time.
	m.SetCurrent(inside.PrivateList)
	defineAll(m, []goWord{
		{"(allot)", "( n -- )", "Allot.", func(m *inside.Machine) { m.Allot(nearest(m.Pop64())) }},
		{"heap-allocate", "( u -- addr ior )", "Take a block of u bytes from the heap.", func(m *inside.Machine) {
			size := m.Pop64()
			address, ok := m.Allocate(nearest(size))
			if !ok {
				m.Push(0)
				pushFailure(m, codeAllocate, noRoomFor(unsigned(m, size)))
				return
			}
			pushPair(m, address, 0)
		}},
		{"heap-free", "( addr -- ior )", "Give a block back to the heap.", func(m *inside.Machine) {
			if address := m.Pop64(); address != 0 && !m.Free(nearest(address)) {
				pushFailure(m, codeFree, notAllocated("free", address))
				return
			}
			m.Push(0)
		}},
		{"long-fill", "( addr len char -- )", "Fill.", func(m *inside.Machine) {
			c := byte(m.Pop64())
			fillBytes(m, m.PopBytes(), c)
		}},
		{"long-move", "( from to len -- )", "Move.", func(m *inside.Machine) {
			source, target, distance := popRanges(m)
			moveBytes(m, target, source, distance)
		}},
		{"long-cmove", "( from to len -- )", "Copy bytes from the first to the last.", copyUpward},
		{"long-cmove>", "( from to len -- )", "Copy bytes from the last to the first.", copyDownward},
		{"long-compare", "( addr1 len1 addr2 len2 -- n )", "Compare.", func(m *inside.Machine) {
			second := m.PopBytes()
			m.Push(vm.Cell(compareBytes(m, m.PopBytes(), second)))
		}},
	})
	m.SetCurrent(inside.ForthList)
}

// popRanges pops the arguments of a copy. Distance is how far the target lies above the source.
func popRanges(m *inside.Machine) (source, target []byte, distance int) {
	length, to, from := m.Pop64(), m.Pop64(), m.Pop64()
	return m.Range(from, length), m.Range(to, length), int(to - from)
}

func copyUpward(m *inside.Machine) {
	source, target, distance := popRanges(m)
	if distance <= 0 || distance >= len(source) {
		moveBytes(m, target, source, distance)
		return
	}
	moveBytes(m, target, source[:distance], distance)
	repeatPrefix(m, target, distance)
}

func copyDownward(m *inside.Machine) {
	source, target, distance := popRanges(m)
	if distance >= 0 || -distance >= len(source) {
		moveBytes(m, target, source, distance)
		return
	}
	for i := len(source) - 1; i >= 0; i-- {
		if target[i] = source[i]; i%stride == 0 {
			m.Poll()
		}
	}
}

func resizeBlock(m *inside.Machine) {
	given, wanted := m.PopPair()
	old, size := nearest(given), nearest(wanted)
	held := m.BlockSize(old)
	if old != 0 && held == 0 {
		m.Push64(given)
		pushFailure(m, codeResize, notAllocated("resize", given))
		return
	}
	fits := old != 0 && uint32(size) <= uint32(held)
	if fits && size >= held/2 {
		pushPair(m, old, 0)
		return
	}
	// Room to spare keeps a block that grows in small steps from being copied at each.
	address, ok := vm.Cell(0), false
	if roomy := held + held/4; size > held && size < roomy {
		address, ok = m.Allocate(roomy)
	}
	if !ok {
		address, ok = m.Allocate(size)
	}
	switch {
	case ok:
		fillBlock(m, address, m.Bytes(old, min(held, size)))
		m.Free(old)
		pushPair(m, address, 0)
	case fits:
		pushPair(m, old, 0)
	default:
		m.Push(old)
		pushFailure(m, codeResize, noRoomFor(unsigned(m, wanted)))
	}
}

func noRoomFor(size uint64) string {
	return fmt.Sprintf("out of memory: no room for %d bytes", size)
}

func notAllocated(verb string, address int64) string {
	return fmt.Sprintf("cannot %s %d: allocate did not give it, or it was freed already", verb, address)
}
