package vm

import (
	"bytes"
	"fmt"

	"github.com/neonforth/neonforth/vm/internal/code"
)

// parseArea returns the current line and the offset in it that >in gives.
func (m *Machine) parseArea() (s *source, text []byte, at int) {
	s = m.input()
	text = m.Bytes(s.buffer, s.length)
	return s, text, int(min(uint32(m.Fetch(inAddress)), uint32(len(text))))
}

// spaceAt returns the length of the white space character at text[i], or 0. A no-break space is one.
func spaceAt(text []byte, i int) int {
	switch {
	case i >= len(text):
	case text[i] <= ' ':
		return 1
	case text[i] == 0xC2 && i+1 < len(text) && text[i+1] == 0xA0:
		return 2
	}
	return 0
}

// scan parses up to a delimiter, having first skipped delimiters if asked, and returns offsets in the line.
// A space stands for any white space.
func (m *Machine) scan(delimiter byte, skip bool) (start, end int, found bool) {
	_, text, at := m.parseArea()
	width := 0
	if delimiter == ' ' {
		for skip && spaceAt(text, at) > 0 {
			at += spaceAt(text, at)
		}
		for end = at; end < len(text) && spaceAt(text, end) == 0; {
			end++
		}
		width = spaceAt(text, end)
	} else {
		for skip && at < len(text) && text[at] == delimiter {
			at++
		}
		if end = len(text); bytes.IndexByte(text[at:], delimiter) >= 0 {
			end, width = at+bytes.IndexByte(text[at:], delimiter), 1
		}
	}
	m.Store(inAddress, Cell(end+width))
	return at, end, width > 0
}

// Parse returns the text of the line up to a delimiter, and whether the delimiter was there.
func (m *Machine) Parse(delimiter byte) (text string, found bool) {
	start, end, found := m.scan(delimiter, false)
	text = m.slice(start, end)
	if delimiter == '"' && !found {
		if cause := curlyQuote(text); cause != "" {
			m.Throw(codeUndefined, "the string has no closing quote: "+cause)
		}
	}
	return text, found
}

// slice returns part of the current line, without copying it unless the program has changed it.
func (m *Machine) slice(start, end int) string {
	s, text, _ := m.parseArea()
	if written := s.line.Text[start:end]; written == string(text[start:end]) {
		return written
	}
	return string(text[start:end])
}

// parseName returns the next name in the line, or "" at its end.
func (m *Machine) parseName() string {
	start, end, _ := m.scan(' ', true)
	if s := m.reader.source; start < end {
		s.name = code.Place{Line: s.line, Start: int32(start), End: int32(end)}
		if s.token.Line == s.line && s.token.End < s.name.End {
			s.token.End = s.name.End
		}
	}
	return m.slice(start, end)
}

// Name parses the next name in the line, and throws if there is none.
func (m *Machine) Name() string {
	name := m.parseName()
	if name == "" {
		m.Throw(codeNoName, fmt.Sprintf("a name is missing after %s", m.reader.source.token.Text()))
	}
	return name
}

// NextToken parses the next name, going on to later lines if need be. It returns "" at the end of the source.
func (m *Machine) NextToken() string {
	for {
		if name := m.parseName(); name != "" || !m.refill() {
			return name
		}
	}
}

// parseWord parses a name and finds its word.
func (m *Machine) parseWord() *word {
	name := m.Name()
	w := m.find(name)
	if w == nil {
		m.Undefined(name)
	}
	return w
}

// Tick parses a name and returns its word's execution token.
func (m *Machine) Tick() Cell { return m.parseWord().resolved().token() }
