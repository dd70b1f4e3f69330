package words

import (
	"fmt"
	"math"

	"github.com/neonforth/neonforth/vm"
)

const holdSize = 1024

// The picture of a number grows from the end of the hold area towards its start. The cell before the area
// counts the bytes that are still free. The words that add one byte are written in Forth.
func (s *Set) definePictured() {
	room := s.m.Reserve(s.m.CellSize())
	area := s.m.Allot(holdSize)
	s.m.Store(room, holdSize)
	holds := func(m *vm.Machine, text []byte) {
		free := m.Fetch64(room)
		if free > holdSize || free < int64(len(text)) {
			m.Throw(codeHoldOverflow, fmt.Sprintf("the pictured number is too long: the limit is %d characters", holdSize))
		}
		left := vm.Cell(int(free) - len(text))
		copy(m.Bytes(area+left, vm.Cell(len(text))), text)
		m.Store(room, left)
	}
	s.m.SetCurrent(vm.PrivateList)
	s.m.DefineConstant("hold-room", "( -- addr )", "The variable that counts the free bytes of the hold area.", room)
	s.m.DefineConstant("hold-area", "( -- addr )", "Its start.", area)
	s.m.DefineConstant("/hold", "( -- n )", "Its size.", holdSize)
	s.m.Define("bad-base", "( -- )", "Throw for a base that is none.", func(m *vm.Machine) { m.Base() })
	var buffer [maxDigits]byte
	s.defineAll([]goWord{
		{"long-#s", "( ud -- 0 0 )", "Add all the remaining digits.", func(m *vm.Machine) {
			holds(m, popDouble(m).digits(uint64(m.Base()), &buffer))
			pushPair(m, 0, 0)
		}},
		{"long->number", "( ud1 addr1 len1 -- ud2 addr2 len2 )", "Take the leading digits.", takeDigits},
	})
	s.m.SetCurrent(vm.ForthList)
	s.m.Define("holds", "( addr len -- )", "Add a string to the picture.", func(m *vm.Machine) { holds(m, m.PopBytes()) })
}

func takeDigits(m *vm.Machine) {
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
