package vm

import (
	"path/filepath"
	"strings"

	"github.com/neonforth/neonforth/vm/internal/compile"
	"github.com/neonforth/neonforth/vm/internal/source"
)

// A Dialect is a way to read source. Zero stands for that of the calling source.
type Dialect int

const (
	// Neon source sees the word list neon, divides toward zero, and a definition's own name recurses.
	Neon Dialect = iota + 1
	// Standard source is Forth 2012 as Gforth reads it: it sees Gforth's words, and divides downward.
	Standard
)

// DialectOf returns the dialect that a file's name implies, or zero.
func DialectOf(name string) Dialect {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".nf":
		return Neon
	case ".fs", ".fth", ".4th", ".f", ".fr", ".frt", ".forth":
		return Standard
	}
	return 0
}

// CellBits returns the width of a cell for a program that begins in the dialect.
func (d Dialect) CellBits() int {
	if d == Standard {
		return 64
	}
	return 32
}

// Dialect returns that of the source being read.
func (m *Machine) Dialect() Dialect { return Dialect(m.reader.Dialect()) }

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

// Interpret reads a source to its end and interprets it. A definition that it begins must end in it.
func (m *Machine) Interpret(from Source) {
	m.interpreter.Interpret(source.Text{
		Name: from.Name, Dialect: source.Dialect(from.Dialect), ID: from.ID, Block: from.Block, Prompt: from.Prompt, NextLine: from.NextLine,
	})
}

// InterpretToken interprets or compiles the token that was just parsed, on behalf of the one being interpreted.
func (m *Machine) InterpretToken(token string) { m.interpreter.InterpretToken(token) }

// Recognize adds a way to read tokens in source that sees the word list neon. Unless the token is a local,
// take is asked first, with the execution token that the dictionary has for it or 0, and reports whether it dealt
// with it. Names lists those that it would take just now and the dictionary lacks, for [Machine.Entries].
func (m *Machine) Recognize(take func(token string, xt Cell) bool, names func() []string) {
	m.interpreter.Recognizers = append(m.interpreter.Recognizers, compile.Recognizer{Take: take, Names: names})
}

// Parse returns the text of the line up to a delimiter, and whether the delimiter was there.
func (m *Machine) Parse(delimiter byte) (text string, found bool) { return m.reader.Parse(delimiter) }

// Name parses the next name in the line, and throws if there is none.
func (m *Machine) Name() string { return m.reader.Name() }

// NextToken parses the next name, going on to later lines if need be. It returns "" at the end of the source.
func (m *Machine) NextToken() string { return m.reader.NextToken() }

// Tick parses a name and returns its word's execution token.
func (m *Machine) Tick() Cell { return m.interpreter.ParseWord().Resolved().Token() }

// Undefined throws for a name that was just parsed and is not known, with the likeliest cause.
// Others are more names that would have been right there, such as a class's ivars.
func (m *Machine) Undefined(name string, others ...string) { m.reader.Undefined(name, others...) }
