package words

import (
	"fmt"
	"math"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

const holdSize = 1024

// The picture of a number grows from the end of the hold area towards its start. The cell before the area
// counts the bytes that are still free. The words that add one byte are written in Forth.
func definePictured(m *inside.Machine) {
	room := m.Reserve(m.CellSize())
	area := m.Allot(holdSize)
	m.Store(room, holdSize)
	holds := func(m *inside.Machine, text []byte) {
		free := m.Fetch64(room)
		if free > holdSize || free < int64(len(text)) {
			m.Throw(codeHoldOverflow, fmt.Sprintf("the pictured number is too long: the limit is %d characters", holdSize))
		}
		left := vm.Cell(int(free) - len(text))
		copy(m.Bytes(area+left, vm.Cell(len(text))), text)
		m.Store(room, left)
	}
	m.SetCurrent(inside.PrivateList)
	m.DefineConstant("hold-room", "( -- addr )", "The variable that counts the free bytes of the hold area.", room)
	m.DefineConstant("hold-area", "( -- addr )", "Its start.", area)
	m.DefineConstant("/hold", "( -- n )", "Its size.", holdSize)
	inside.Define(m, "bad-base", "( -- )", "Throw for a base that is none.", func(m *inside.Machine) { m.Base() })
	defineAll(m, []goWord{
		{"long-#s", "( ud -- 0 0 )", "Add all the remaining digits.", with(func(s *Set, m *inside.Machine) {
			holds(m, popDouble(m).digits(uint64(m.Base()), &s.digits))
			pushPair(m, 0, 0)
		})},
		{"long->number", "( ud1 addr1 len1 -- ud2 addr2 len2 )", "Take the leading digits.", takeDigits},
	})
	m.SetCurrent(inside.ForthList)
	inside.Define(m, "holds", "( addr len -- )", "Add a string to the picture.", func(m *inside.Machine) { holds(m, m.PopBytes()) })
}

func takeDigits(m *inside.Machine) {
	address, text := popSpan(m)
	total, base, taken := popDouble(m), uint64(m.Base()), 0
	for ; taken < len(text) && digitValue(text[taken]) < base; taken++ {
		if taken%stride == stride-1 {
			m.Poll()
		}
		total = total.timesPlus(base, digitValue(text[taken]))
	}
	pushDouble(m, total)
	pushTail(m, address, text, taken)
}

func digitValue(c byte) uint64 {
	if c-'0' < 10 {
		return uint64(c - '0')
	} else if c = upperCase(c); c-'A' < 26 {
		return uint64(c-'A') + 10
	}
	return math.MaxUint8
}

func upperCase(c byte) byte {
	if 'a' <= c && c <= 'z' {
		return c - 'a' + 'A'
	}
	return c
}
