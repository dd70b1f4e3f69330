package words

import (
	"fmt"
	"strings"

	"github.com/neonforth/neonforth/vm"
)

const (
	holdSize   = 1024
	digitChars = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

// A holdArea is where a pictured number grows, from its end towards its start.
type holdArea struct {
	start, next, end vm.Cell
	outerEnds        []vm.Cell // of the pictures that <<# has set aside
}

func (s *Set) definePictured() {
	start := s.m.Allot(holdSize)
	end := start + holdSize
	h := &holdArea{start: start, next: end, end: end}
	s.defineAll([]goWord{
		{"<#", "( -- )", "Begin the picture of a number, which is built from right to left.", func(*vm.Machine) {
			h.next, h.end, h.outerEnds = end, end, nil
		}},
		{"<<#", "( -- )", "Begin a picture, and keep any that is under way until #>>.", func(m *vm.Machine) {
			h.hold(m, 0) // so that the area bounds the nesting too
			h.outerEnds, h.end = append(h.outerEnds, h.end), h.next
		}},
		{"#>>", "( -- )", "Let go of the picture that <<# began.", func(*vm.Machine) {
			if last := len(h.outerEnds) - 1; last >= 0 {
				h.next, h.end, h.outerEnds = h.end+1, h.outerEnds[last], h.outerEnds[:last]
			}
		}},
		{"#", "( ud1 -- ud2 )", "Add the lowest digit to the picture.", func(m *vm.Machine) {
			m.PushDouble(h.digit(m, m.PopDouble()))
		}},
		{"#s", "( ud -- 0 0 )", "Add all the remaining digits, at least one, to the picture.", func(m *vm.Machine) {
			for rest := h.digit(m, m.PopDouble()); rest != 0; {
				rest = h.digit(m, rest)
			}
			m.PushDouble(0)
		}},
		{"hold", "( char -- )", "Add a character to the picture.", func(m *vm.Machine) { h.hold(m, byte(m.Pop())) }},
		{"holds", "( addr len -- )", "Add a string to the picture.", func(m *vm.Machine) { h.hold(m, m.PopBytes()...) }},
		{"#>", "( ud -- addr len )", "End the picture and give it as a string.", func(m *vm.Machine) {
			m.PopDouble()
			pushPair(m, h.next, h.end-h.next)
		}},
		{">number", "( ud1 addr1 len1 -- ud2 addr2 len2 )", "Take a string's leading digits into ud1, and give the rest.", takeDigits},
	})
}

func (h *holdArea) hold(m *vm.Machine, text ...byte) {
	if len(text) > int(h.next-h.start) {
		m.Throw(codeHoldOverflow, fmt.Sprintf("the pictured number is too long: the limit is %d characters", holdSize))
	}
	h.next -= vm.Cell(len(text))
	copy(m.Bytes(h.next, vm.Cell(len(text))), text)
}

// digit holds the lowest digit of an unsigned double and returns the rest.
func (h *holdArea) digit(m *vm.Machine, ud int64) int64 {
	base := uint64(m.Base())
	h.hold(m, digitChars[uint64(ud)%base])
	return int64(uint64(ud) / base)
}

func takeDigits(m *vm.Machine) {
	address, text := popSpan(m)
	total, digits, taken := m.PopDouble(), digitChars[:m.Base()], 0
	for ; taken < len(text); taken++ {
		if taken%stride == 0 {
			m.Poll()
		}
		value := strings.IndexByte(digits, upperCase(text[taken]))
		if value < 0 {
			break
		}
		total = total*int64(len(digits)) + int64(value)
	}
	m.PushDouble(total)
	pushTail(m, address, text, taken)
}

func upperCase(c byte) byte {
	if 'a' <= c && c <= 'z' {
		return c - 'a' + 'A'
	}
	return c
}
