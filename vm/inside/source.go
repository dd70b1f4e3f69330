package inside

import (
	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/internal/compile"
	"github.com/neonforth/neonforth/vm/internal/source"
	"github.com/neonforth/neonforth/vm/internal/state"
)

// Dialect returns that of the source being read.
func (m *Machine) Dialect() vm.Dialect { return vm.Dialect(m.parts.Reader.Dialect()) }

// A Source is text for [Machine.Interpret].
type Source struct {
	// Name is what diagnostics call it.
	Name    string
	Dialect vm.Dialect
	// ID is what source-id gives: a file's id, or 0 for the user's input.
	ID vm.Cell
	// Block, unless it is 0, says that the lines are the blocks from this one on. Only refill goes past the first.
	Block vm.Cell
	// Prompt says that a person is typing. Only the first line is interpreted, unless a word reads on,
	// and a definition may stay open for the next Source.
	Prompt bool
	// NextLine returns the next line, without its ending, or io.EOF.
	NextLine func() (string, error)
}

// Interpret reads a source to its end and interprets it. A definition that it begins must end in it.
func (m *Machine) Interpret(from Source) {
	m.parts.Interpreter.Interpret(source.Text{
		Name: from.Name, Dialect: source.Dialect(from.Dialect), ID: from.ID, Block: from.Block, Prompt: from.Prompt, NextLine: from.NextLine,
	})
}

// InterpretToken interprets or compiles the token that was just parsed, on behalf of the one being interpreted.
func (m *Machine) InterpretToken(token string) { m.parts.Interpreter.InterpretToken(token) }

// Recognize adds a way to read tokens in source that sees the word list neon. Unless the token is a local,
// take is asked first, with the execution token that the dictionary has for it or 0, and reports whether it dealt
// with it. Names lists those that it would take just now and the dictionary lacks, for [Machine.Entries].
func Recognize[T State](m *Machine, take func(s T, token string, xt vm.Cell) bool, names func(T) []string) {
	m.parts.Interpreter.Recognizers = append(m.parts.Interpreter.Recognizers, compile.Recognizer{
		Take:  func(t *state.Table, token string, xt vm.Cell) bool { return take(state.Of[T](t), token, xt) },
		Names: func(t *state.Table) []string { return names(state.Of[T](t)) },
	})
}

// Parse returns the text of the line up to a delimiter, and whether the delimiter was there.
func (m *Machine) Parse(delimiter byte) (text string, found bool) {
	return m.parts.Reader.Parse(delimiter)
}

// NextToken parses the next name, going on to later lines if need be. It returns "" at the end of the source.
func (m *Machine) NextToken() string { return m.parts.Reader.NextToken() }

// Tick parses a name and returns its word's execution token.
func (m *Machine) Tick() vm.Cell { return m.parts.Interpreter.ParseWord().Resolved().Token() }

// Undefined throws for a name that was just parsed and is not known, with the likeliest cause.
// Others are more names that would have been right there, such as a class's ivars.
func (m *Machine) Undefined(name string, others ...string) { m.parts.Reader.Undefined(name, others...) }
