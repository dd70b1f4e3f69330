package vm

import (
	"errors"
	"fmt"
	"io"

	"github.com/neonforth/neonforth/vm/internal/code"
)

// A Dialect is a way to read source. Zero stands for that of the calling source.
type Dialect int

const (
	// Neon source sees the word list neon, and a definition's own name recurses.
	Neon Dialect = iota + 1
	// Standard source is Forth 2012.
	Standard
)

const (
	maxLineLength    = 1 << 20
	maxSourceNesting = 256
)

// A Source is text for [Machine.Interpret].
type Source struct {
	// Name is what diagnostics call it.
	Name    string
	Dialect Dialect
	// ID is what source-id gives: a file's id, or 0 for the user's input.
	ID Cell
	// Block, unless it is 0, says that the lines are the blocks from this one on. Only refill goes past the first.
	Block Cell
	// Prompt says that a person is typing. Only the first line is interpreted, unless a word reads on,
	// and a definition may stay open for the next Source.
	Prompt bool
	// NextLine returns the next line, without its ending, or io.EOF.
	NextLine func() (string, error)
}

// A source is a Source being read, or a string being evaluated.
type source struct {
	Source
	outer *source
	depth int
	rp    uint32 // the return stack when it was opened, which places it in a backtrace

	lines          []*code.Line // those read so far, for restore-input; the user's input keeps none
	next           int          // the index in lines of the line after this one
	line, above    *code.Line
	buffer, length Cell // the line, in memory
	top            Cell // where the next source's buffer goes

	token code.Place // the token being interpreted, with the names that it has parsed
	name  code.Place // the name parsed last
}

// reader is the state of the text interpreter.
type reader struct {
	stoppedLocals map[string]Cell // what a line typed in the debugger can name

	source      *source
	recognizers []recognizer
	promptLines int
	promptAbove *code.Line

	transient [4]Cell
	turn      int
}

// Interpret reads a source to its end and interprets it. A definition that it begins must end in it.
func (m *Machine) Interpret(from Source) {
	s := &source{Source: from, buffer: m.lineArea()}
	if outer := m.reader.source; outer != nil {
		s.buffer = outer.top
	}
	s.top = s.buffer
	m.within(s, func() {
		for m.refill() {
			m.interpretLine()
			if s.Prompt || s.Block != 0 {
				return
			}
		}
		m.requireFinished(s)
	})
}

// evaluate interprets a string in memory.
func (m *Machine) evaluate(address, length Cell) {
	s := &source{Source: Source{ID: -1}, buffer: address, length: length, top: m.lineArea()}
	s.line = &code.Line{File: "(evaluate)", Number: 1, Text: string(m.Bytes(address, length)), Incidental: true}
	if outer := m.reader.source; outer != nil {
		s.top = outer.top
	}
	m.within(s, m.interpretLine)
}

// within makes s the current source while read runs. If read throws, what it left half-made is abandoned.
func (m *Machine) within(s *source, read func()) {
	if s.outer, s.rp = m.reader.source, m.core.RP; s.outer != nil {
		s.depth = s.outer.depth + 1
	}
	if s.depth >= maxSourceNesting {
		m.Throw(codeReturnOverflow, fmt.Sprintf("include and evaluate are nested too deeply: the limit is %d", maxSourceNesting))
	}
	if s.Dialect == 0 {
		s.Dialect = m.dialect()
	}
	in, blk, words, host := m.Fetch(inAddress), m.Fetch(blkAddress), len(m.dictionary.words), m.driver.host
	m.reader.source = s
	m.Store(inAddress, 0)
	m.Store(blkAddress, 0)
	finished := false
	defer func() {
		m.reader.source, m.driver.host = s.outer, host
		m.Store(inAddress, in)
		m.Store(blkAddress, blk)
		if !finished {
			m.abandon(words)
		}
	}()
	read()
	finished = true
}

func (m *Machine) dialect() Dialect {
	if s := m.reader.source; s != nil {
		return s.Dialect
	}
	return m.options.Dialect
}

// input returns the current source, which a parsing word needs.
func (m *Machine) input() *source {
	if m.reader.source == nil {
		m.Throw(codeEndOfFile, "there is no source text to read")
	}
	return m.reader.source
}

// refill moves on to the current source's next line, and reports whether there was one.
func (m *Machine) refill() bool {
	s := m.reader.source
	if s == nil || s.NextLine == nil {
		return false
	}
	if s.next < len(s.lines) {
		m.goToLine(s, s.next)
		return true
	}
	m.Poll()
	line := &code.Line{File: s.Name, Number: s.next + 1, Incidental: !m.sealed()}
	text, err := s.NextLine()
	if errors.Is(err, io.EOF) {
		return false
	}
	if room := min(maxLineLength, len(m.core.Memory)-int(s.buffer)); err != nil || len(text) > room {
		s.token = code.Place{Line: line}
		if err != nil {
			m.Fail(codeFile, err)
		}
		m.Throw(codeParsedTooLong, fmt.Sprintf("the line is too long: the limit is %d bytes", room))
	}
	line.Text, s.above = text, s.line
	if r := &m.reader; s.Prompt {
		r.promptLines++
		line.Number, s.above, r.promptAbove = r.promptLines, r.promptAbove, line
	}
	if s.next++; s.ID != 0 || s.Block != 0 {
		s.lines = append(s.lines, line)
	}
	m.extendExcerpts(s, line)
	m.load(s, line)
	return true
}

func (m *Machine) goToLine(s *source, index int) {
	s.next, s.above = index+1, nil
	m.load(s, s.lines[index])
}

// load puts a line where the program can see it.
func (m *Machine) load(s *source, line *code.Line) {
	s.line, s.length = line, Cell(len(line.Text))
	s.top = s.buffer + s.length
	copy(m.Bytes(s.buffer, s.length), line.Text)
	m.Store(inAddress, 0)
	if s.Block != 0 {
		m.Store(blkAddress, s.Block+Cell(s.next-1))
	}
}
