package words

import (
	"fmt"
	"slices"
	"strings"

	"github.com/neonforth/neonforth/vm/inside"
)

// outputChunk is how much a word prints between looks for an interrupt.
const outputChunk = 1 << 12

func defineOutput(m *inside.Machine) {
	m.SetCurrent(inside.PrivateList)
	defineAll(m, []goWord{
		{"(emit)", "( char -- )", "Print a byte for which emit-buffer has no room.", with(func(s *Set, m *inside.Machine) {
			s.terminal.emitted[0] = byte(m.Pop64())
			m.Type(s.terminal.emitted[:])
		})},
		{"(type)", "( addr len -- )", "Print a string for which it has none.", func(m *inside.Machine) { typeAll(m, m.PopBytes()) }},
		{"(spaces)", "( n -- )", "Print spaces for which it has none.", func(m *inside.Machine) { printSpaces(m, int(m.Pop64())) }},
		{"(d.r)", "( ud width negative -- )", "Print a double, with a minus sign if asked, at the right of a field.", with(func(s *Set, m *inside.Machine) {
			minus, width := "-"[:m.Pop64()&1], m.Pop64()
			digits := popDouble(m).digits(uint64(m.Base()), &s.digits)
			printSpaces(m, int(max(width, 0))-len(minus)-len(digits))
			m.Print(minus)
			m.Type(digits)
		})},
	})
	m.SetCurrent(inside.ForthList)
	defineAll(m, []goWord{
		{".", "( n -- )", "Print a number and a space.", with(func(s *Set, m *inside.Machine) {
			m.Type(append(appendSigned(m, s.digits[:0], m.Pop64()), ' '))
		})},
		{"dec.", "( n -- )", "Print a number in decimal, whatever the base.", func(m *inside.Machine) {
			m.Print(fmt.Sprintf("%d ", m.Pop64()))
		}},
		{"hex.", "( u -- )", "Print a number in hexadecimal with a $, whatever the base.", func(m *inside.Machine) {
			m.Print(fmt.Sprintf("$%X ", unsigned(m, m.Pop64())))
		}},
		{".s", "( -- )", "Print the stack, the top last, and the class of each object on it.", printStack},
		{"dump", "( addr len -- )", "Print a range of memory in hexadecimal and as text.", dumpMemory},
		{"at-xy", "( column row -- )", "Move the terminal's cursor; 0 0 is the top left.", func(m *inside.Machine) {
			column, row := popPair(m)
			m.Print(fmt.Sprintf("\x1b[%d;%dH", max(int64(row), 0)+1, max(int64(column), 0)+1))
		}},
		{"page", "( -- )", "Clear the terminal.", func(m *inside.Machine) { m.Print("\x1b[2J\x1b[H") }},
	})
}

func typeAll(m *inside.Machine, text []byte) {
	for part := range slices.Chunk(text, outputChunk) {
		m.Poll()
		m.Type(part)
	}
}

func printAll(m *inside.Machine, text string) {
	for ; len(text) > outputChunk; text = text[outputChunk:] {
		m.Poll()
		m.Print(text[:outputChunk])
	}
	m.Print(text)
}

func printSpaces(m *inside.Machine, n int) {
	for ; n > 0; n -= outputChunk {
		m.Poll()
		m.Print(strings.Repeat(" ", min(n, outputChunk)))
	}
}

func appendSigned(m *inside.Machine, text []byte, n int64) []byte {
	if n < 0 {
		text, n = append(text, '-'), -n
	}
	var buffer [maxDigits]byte
	return append(text, double{0, uint64(n)}.digits(uint64(m.Base()), &buffer)...)
}

func printStack(m *inside.Machine) {
	m.Print(fmt.Sprintf("<%d> ", m.Depth()))
	for _, x := range m.Stack64() {
		m.Poll()
		text := string(appendSigned(m, nil, x))
		if class := m.ClassOf(nearest(x)); class == inside.Disposed {
			text += "(disposed)"
		} else if class != 0 {
			text += "(" + m.ClassName(class) + ")"
		}
		m.Print(text + " ")
	}
}

func dumpMemory(m *inside.Machine) {
	const perRow = 16
	address, memory := popSpan(m)
	for row := range slices.Chunk(memory, perRow) {
		m.Poll()
		text := slices.Clone(row)
		for i, c := range text {
			if c < ' ' || c > '~' {
				text[i] = '.'
			}
		}
		m.Print(fmt.Sprintf("%08X  %-*s %s\n", address, 3*perRow, fmt.Sprintf("% X", row), text))
		address += perRow
	}
}
