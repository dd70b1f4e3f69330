package classes

import (
	"encoding/binary"
	"strconv"
	"strings"

	"github.com/neonforth/neonforth/vm"
)

func (l *layer) defineLiterals() {
	character := func(l *layer) { l.m.Literal(vm.Cell(l.m.Name()[0])) }
	l.declare([]word{
		{"$", `( "digits" -- n )`, "The next token, read as a hexadecimal number.", immediate, func(l *layer) {
			digits := l.m.Name()
			n, err := strconv.ParseInt(digits, 16, 8*int(l.cell))
			if u, tooLarge := strconv.ParseUint(strings.TrimPrefix(digits, "+"), 16, 8*int(l.cell)); tooLarge == nil {
				n = l.signed(u)
			} else if err != nil {
				l.throw(codeNumber, "%s is not a hexadecimal number that fits in a cell", digits)
			}
			l.m.Literal64(n)
		}},
		{"&", `( "c" -- char )`, "The first character of the next token.", immediate, character},
		{"ascii", `( "c" -- char )`, "Another name for &.", immediate, character},
		{"'type", `( "chars" -- x )`, "Four characters in one cell, the first highest. Fewer are padded with spaces.", immediate, func(l *layer) {
			name := l.m.Name()
			if len(name) > 4 {
				l.throw(codeNumber, "%s is too long for 'type: a cell holds 4 characters", name)
			}
			l.m.Literal64(l.signed(uint64(binary.BigEndian.Uint32([]byte(name + "   ")))))
		}},
		{`"`, `( "text<quote>" -- addr len )`, "A string, up to the next quote.", immediate, func(l *layer) { l.m.StringLiteral(l.parseText('"')) }},
		{"scon", `( "newname" "<c>text<c>" -- )`, "Define a word that gives a string, written between two of any character.", ordinary, (*layer).stringConstant},
		{"'c", `( "name" -- xt )`, "The execution token of a word, in a definition or outside one.", immediate, func(l *layer) { l.m.Literal(l.m.Tick()) }},
		{"'cfas", `( n "names" -- xt1 .. xtn )`, "The execution tokens of the next n words. In a definition write <[ n ]> 'cfas.", immediate, func(l *layer) {
			for range l.m.Pop() {
				l.tokenOf(l.nextToken(), "a name is missing after 'cfas")
			}
		}},
		{"xts{", `( "names }" -- xt1 .. xtn n )`, "The execution tokens of the words up to }, and their number.", immediate, func(l *layer) {
			count := vm.Cell(0)
			for name := l.nextToken(); name != "}"; name = l.nextToken() {
				l.tokenOf(name, "xts{ without }")
				count++
			}
			l.m.Literal(count)
		}},
		{"(*", `( "comment *)" -- )`, "A comment that may nest and run over several lines.", immediate, (*layer).skipComment},
	}...)
}

func (l *layer) parseText(delimiter byte) string {
	text, closed := l.m.Parse(delimiter)
	if !closed {
		l.throw(codeControl, "the string has no closing %c on its line", delimiter)
	}
	return text
}

func (l *layer) stringConstant() {
	m := l.m
	name, start := m.Name(), l.peekName()
	if start == "" {
		l.throw(codeNoName, "a string is missing after scon %s", name)
	}
	m.Parse(start[0])
	text := l.parseText(start[0])
	address, length := vm.Cell(0), vm.Cell(len(text))
	xt := m.Define(name, "( -- addr len )", "", func(m *vm.Machine) {
		m.Push(address)
		m.Push(length)
	})
	m.Open(xt, "its text")
	address = m.Reserve(aligned(length, l.cell))
	copy(m.Bytes(address, length), text)
	m.Shut(xt)
}

// tokenOf gives or compiles the execution token of one name in a list.
func (l *layer) tokenOf(name, ifMissing string) {
	if name == "" || closesDefinition(name) {
		l.m.Throw(codeNoName, ifMissing)
	}
	xt := l.m.Find(name)
	if xt == 0 {
		l.m.Undefined(name)
	}
	l.m.Literal(xt)
}

func (l *layer) skipComment() {
	for depth := 1; depth > 0; {
		switch l.m.NextToken() {
		case "(*":
			depth++
		case "*)":
			depth--
		case "":
			l.throw(codeControl, "(* without *)")
		}
	}
}

// signed returns the number whose cell has these bits.
func (l *layer) signed(bits uint64) int64 {
	above := 64 - 8*l.cell
	return int64(bits) << above >> above
}
