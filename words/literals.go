package words

import (
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

const maxCounted = 255

func defineLiterals(m *inside.Machine) {
	setOf(m).typeWord = m.Find("(type)") // until the library has a quicker one
	m.SetCurrent(inside.PrivateList)
	inside.Define(m, "set-type", "( xt -- )", "Name the word that prints a compiled string.", with(func(s *Set, m *inside.Machine) { s.typeWord = m.Pop() }))
	m.SetCurrent(inside.ForthList)
	printLater := func(m *inside.Machine, text string) {
		if !m.Compiling() {
			printAll(m, text)
			return
		}
		m.StringLiteral(text)
		m.Compile(setOf(m).typeWord)
	}
	defineAll(m, []goWord{
		{"char", `( "c" -- char )`, "The code of a name's first character.", func(m *inside.Machine) { m.Push(parseChar(m)) }},
	})
	defineImmediate(m, []goWord{
		{"[char]", `( "c" -- char )`, "Compile the code of a name's first character.", func(m *inside.Machine) { m.Literal(parseChar(m)) }},
		{`s"`, `( "text<quote>" -- addr len )`, "A string, up to the next quote.", func(m *inside.Machine) { m.StringLiteral(parseQuoted(m)) }},
		{`s\"`, `( "escaped<quote>" -- addr len )`, `A string with escapes such as \n, \" and \x41.`, func(m *inside.Machine) {
			m.StringLiteral(parseEscaped(m))
		}},
		{`c"`, `( "text<quote>" -- c-addr )`, "A counted string, up to the next quote.", countedLiteral},
		{`."`, `( "text<quote>" -- )`, "Print the text up to the next quote.", func(m *inside.Machine) { printLater(m, parseQuoted(m)) }},
		{`.\"`, `( "escaped<quote>" -- )`, `Print text with the escapes of s\".`, func(m *inside.Machine) { printLater(m, parseEscaped(m)) }},
		{".(", `( "text<paren>" -- )`, "Print the text up to the closing parenthesis now, even inside a definition.", func(m *inside.Machine) {
			text, _ := m.Parse(')')
			printAll(m, text)
		}},
	})
}

// parseChar gives a byte that is not UTF-8 as it is.
func parseChar(m *inside.Machine) vm.Cell {
	name := m.Name()
	if c, size := utf8.DecodeRuneInString(name); size > 1 {
		return c
	}
	return vm.Cell(name[0])
}

func parseQuoted(m *inside.Machine) string {
	text, _ := m.Parse('"')
	return text
}

func countedLiteral(m *inside.Machine) {
	text := parseQuoted(m)
	if len(text) > maxCounted {
		m.Throw(codeParsedTooLong, fmt.Sprintf("the string has %d bytes: a counted string holds %d", len(text), maxCounted))
	}
	counted := append([]byte{byte(len(text))}, text...)
	if !m.Compiling() {
		m.PushTransient(string(counted))
		m.Pop()
		return
	}
	address := m.Reserve(vm.Cell(len(counted)))
	copy(m.Bytes(address, vm.Cell(len(counted))), counted)
	m.Reserve(0)
	m.Literal(address)
}

func isOctal(c byte) bool { return '0' <= c && c <= '7' }

// parseEscaped parses up to a quote that has no backslash before it.
func parseEscaped(m *inside.Machine) string {
	const letters, meanings = "abeflnqrtvz", "\a\b\x1b\f\n\n\"\r\t\v\x00"
	rest, quoted := m.Parse('"')
	text := make([]byte, 0, len(rest))
	for {
		plain, escape, found := strings.Cut(rest, `\`)
		m.Poll()
		text = append(text, plain...)
		switch {
		case !found:
			return string(text)
		case escape == "" && !quoted:
			return string(append(text, '\\'))
		case escape == "":
			text = append(text, '"')
			rest, quoted = m.Parse('"')
		case escape[0] == 'm':
			text, rest = append(text, "\r\n"...), escape[1:]
		case escape[0] == 'x':
			c, _ := hex.DecodeString(escape[1:min(3, len(escape))])
			if len(c) != 1 {
				m.Throw(codeNumber, `\x needs two hexadecimal digits after it`)
			}
			text, rest = append(text, c...), escape[3:]
		case m.Dialect() == vm.Standard && escape[0]|0x20 == 'u':
			c, _, tail, err := strconv.UnquoteChar(`\`+escape, 0)
			if err != nil {
				m.Throw(codeNumber, `\u needs four hexadecimal digits after it, and \U eight`)
			}
			text, rest = utf8.AppendRune(text, c), tail
		case isOctal(escape[0]):
			c, digits := byte(0), 0
			for ; digits < min(3, len(escape)) && isOctal(escape[digits]); digits++ {
				c = c<<3 | (escape[digits] - '0')
			}
			text, rest = append(text, c), escape[digits:]
		default:
			c := escape[0]
			if i := strings.IndexByte(letters, c); i >= 0 {
				c = meanings[i]
			}
			text, rest = append(text, c), escape[1:]
		}
	}
}
