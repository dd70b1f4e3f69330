package words

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

func defineEnvironment(m *inside.Machine) {
	defineForEachDialect(m, func(dialect vm.Dialect) []goWord {
		return []goWord{{"environment?", "( addr len -- false | i*x true )", "Ask about the system by the name of a standard query, or whether it is neonforth.", with(func(s *Set, m *inside.Machine) {
			query := m.PopBytes()
			m.PushFlag(len(query) <= maxCounted && s.answer(strings.ToLower(string(query)), dialect))
		})}}
	})
}

// answer pushes the answer to a query, if it has one. A test holds the machine's limits to what it says.
func (s *Set) answer(query string, dialect vm.Dialect) bool {
	m, largest := s.m, int64(unsigned(s.m, -1)>>1)
	switch query {
	case "/counted-string", "max-char":
		m.Push(math.MaxUint8)
	case "/hold":
		m.Push(holdSize)
	case "/pad":
		m.Push(padSize)
	case "address-unit-bits":
		m.Push(8)
	case "max-n":
		m.Push64(largest)
	case "max-u":
		m.Push(-1)
	case "max-d":
		m.Push(-1)
		m.Push64(largest)
	case "max-ud":
		m.PushDouble(-1)
	case "max-float":
		m.PushFloat(math.MaxFloat64)
	case "stack-cells":
		m.Push(inside.StackCells)
	case "return-stack-cells":
		m.Push(inside.ReturnStackCells)
	case "floating-stack":
		m.Push(1<<16 - 1)
	case "#locals":
		m.Push(256)
	case "wordlists":
		m.Push(32)
	case "xchar-encoding":
		m.PushTransient("UTF-8")
	case "max-xchar":
		m.Push(unicode.MaxRune)
	case "xchar-maxmem":
		m.Push(utf8.UTFMax)
	case "floored":
		m.PushFlag(dialect == vm.Standard)
	case "neonforth":
		m.PushFlag(true)
	case "gforth", "os-class":
		if dialect == vm.Standard {
			m.PushTransient(map[string]string{"gforth": "000.007.009", "os-class": "unix"}[query])
		}
		return dialect == vm.Standard
	case "tools-ext": // it has the assembler and the editor
		m.PushFlag(false)
	default:
		return s.answerWordSet(strings.TrimSuffix(query, "-ext"))
	}
	return true
}

func (s *Set) answerWordSet(name string) bool {
	switch name {
	case "core", "block", "double", "exception", "facility", "file", "floating", "locals", "memory-alloc",
		"search-order", "string", "tools", "xchar":
		s.m.PushFlag(true)
		return true
	}
	return false
}
