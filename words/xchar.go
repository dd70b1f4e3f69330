package words

import (
	"fmt"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

func defineExtendedCharacters(m *inside.Machine) {
	defineAll(m, []goWord{
		{"xc-size", "( xchar -- u )", "How many bytes a character takes in UTF-8.", func(m *inside.Machine) { m.Push(vm.Cell(len(popEncoded(m)))) }},
		{"xemit", "( xchar -- )", "Print a character in UTF-8.", func(m *inside.Machine) { m.Type(popEncoded(m)) }},
		{"xc!+", "( xchar addr1 -- addr2 )", "Store a character, and step over it.", func(m *inside.Machine) {
			address, encoded := m.Pop64(), popEncoded(m)
			m.Push64(address + int64(copy(m.Range(address, int64(len(encoded))), encoded)))
		}},
		{"xc@+", "( addr1 -- addr2 xchar )", "Fetch a character, and step over it.", func(m *inside.Machine) {
			address := m.Pop64()
			encoded := m.Range(address, 1)
			for !utf8.FullRune(encoded) {
				encoded = m.Range(address, int64(len(encoded)+1))
			}
			c, size := utf8.DecodeRune(encoded)
			if c == utf8.RuneError && size == 1 {
				m.Throw(codeMalformed, fmt.Sprintf("the byte $%X does not begin a UTF-8 character here", encoded[0]))
			}
			pushPair(m, vm.Cell(address)+vm.Cell(size), c)
		}},
		{"x-size", "( addr len -- u )", "How many bytes a string's first character takes.", func(m *inside.Machine) {
			_, size := utf8.DecodeRune(m.PopBytes())
			m.Push(vm.Cell(size))
		}},
		{`x\string-`, "( addr len1 -- addr len2 )", "Drop a string's last character.", func(m *inside.Machine) {
			address, text := popSpan(m)
			_, size := utf8.DecodeLastRune(text)
			pushSpan(m, address, len(text)-size)
		}},
		{"-trailing-garbage", "( addr len1 -- addr len2 )", "Drop a string's last character if it is not all there.", func(m *inside.Machine) {
			address, text := popSpan(m)
			last := max(len(text)-1, 0)
			for last > 0 && last > len(text)-utf8.UTFMax && !utf8.RuneStart(text[last]) {
				last--
			}
			if utf8.Valid(text[last:]) {
				last = len(text)
			}
			pushSpan(m, address, last)
		}},
		{"xc-width", "( xchar -- n )", "How many columns a character takes in a terminal.", func(m *inside.Machine) { m.Push(columnsOf(m.Pop())) }},
		{"x-width", "( addr len -- n )", "How many columns a string takes in a terminal.", func(m *inside.Machine) {
			columns := vm.Cell(0)
			for text := m.PopBytes(); len(text) > 0; m.Poll() {
				c, size := utf8.DecodeRune(text)
				columns, text = columns+columnsOf(c), text[size:]
			}
			m.Push(columns)
		}},
	})
}

func popEncoded(m *inside.Machine) []byte {
	c := m.Pop()
	if !utf8.ValidRune(c) {
		m.Throw(codeMalformed, fmt.Sprintf("%d is not a Unicode character", c))
	}
	return utf8.AppendRune(nil, c)
}

func columnsOf(c rune) vm.Cell {
	switch kind := width.LookupRune(c).Kind(); {
	case unicode.In(c, unicode.Cc, unicode.Cf, unicode.Mn, unicode.Me):
		return 0
	case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
		return 2
	}
	return 1
}
