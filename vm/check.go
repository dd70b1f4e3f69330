package vm

import (
	"cmp"
	"context"
	"slices"

	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/survey"
)

// Problems returns the mistakes in what a machine has loaded, file by file and in the order of their places.
// Those with the Code 0 are warnings. There are none unless [Options.Check] is set.
func (m *Machine) Problems() (problems []*Error) {
	if m.survey == nil {
		return nil
	}
	m.inspect(func() {
		for _, f := range m.survey.Problems() {
			problem := reported(f).(*Error)
			m.blame(problem)
			problems = append(problems, problem)
		}
	})
	slices.SortStableFunc(problems, func(a, b *Error) int {
		p, q := a.Position, b.Position
		return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line), cmp.Compare(p.Column, q.Column))
	})
	return slices.CompactFunc(problems, func(a, b *Error) bool { return a.Error() == b.Error() })
}

// Unjudged returns notes on what a check has left undone: where it stopped running the program and, with their Codes,
// the errors that it met after that, which a real run might not have.
func (m *Machine) Unjudged() (notes []*Error) {
	if m.survey != nil {
		for _, f := range m.survey.Unjudged() {
			notes = append(notes, reported(f).(*Error))
		}
	}
	return notes
}

// inspect runs f, which may load the rest of the library. That needs room on the stacks, so it may have to empty them.
func (m *Machine) inspect(f func()) {
	if m.Run(context.Background(), f) != nil {
		_ = m.Run(context.Background(), f) // what else can fail is a closed machine, which has nothing to show
	}
}

// A Symbol is something that source text can stand for, with the places where it does.
type Symbol struct {
	Name string
	// Kind is "word", "syntax", "constant", "data", "class", "object", "method", "ivar" or "local"; "selector" for
	// the late-bound sends of a name; or "number", "string" or "comment", with no name, for all text of that kind.
	Kind        string
	Effect, Doc string
	// Position is that of the name in its definition. The whole definition begins at From, and ends just before To.
	// They are zero for what is built in.
	Position, From, To Position
	// Owner is the class of a method or an ivar, or the word of a local.
	Owner *Symbol
	// Class is that of an object or an ivar, or the parent of a class.
	Class *Symbol
	Uses  []Position
}

// Symbols returns all that the loaded source has defined or named, and the other words and methods that it could name.
// There are none unless [Options.Check] is set.
func (m *Machine) Symbols() []*Symbol {
	if m.survey == nil {
		return nil
	}
	var found []*survey.Symbol
	m.inspect(func() { found = m.survey.Symbols() })
	symbols, public := make([]*Symbol, len(found)), make(map[*survey.Symbol]*Symbol, len(found))
	for i, s := range found {
		symbols[i] = &Symbol{
			Name: s.Name, Kind: s.Kind, Effect: s.Effect, Doc: s.Doc,
			Position: positionOf(s.Place), From: positionOf(s.From), To: positionOf(s.To), Uses: make([]Position, len(s.Uses)),
		}
		for j, use := range s.Uses {
			symbols[i].Uses[j] = positionOf(use)
		}
		public[s] = symbols[i]
	}
	for i, s := range found {
		symbols[i].Owner, symbols[i].Class = public[s.Owner], public[s.Class]
	}
	return symbols
}

// NoteIvar tells the checker that the name just parsed is an ivar, which the class owner has, inherits or is being given.
// Class is that of the object that it holds, or 0 for raw bytes.
func (m *Machine) NoteIvar(owner, class Cell) {
	m.adviser.NoteIvar(m.classes.Lookup(class))
	if m.survey != nil {
		m.survey.NoteIvarOf(m.classes.Class(owner), m.classes.Lookup(class))
	}
}

// Tests returns how many tests, written T{ ... -> ... }T, have been run, and how many of them failed.
func (m *Machine) Tests() (run, failed int) { return m.tools.Tests.Run, m.tools.Tests.Failed }

// addSuspects has the report of an underflow say what the checker thinks of the words that were involved.
func (m *Machine) addSuspects(f *fault.Fault) {
	if e, ok := f.Reported.(*Error); ok && (f.Code == fault.Underflow || f.Code == fault.FloatUnderflow) {
		m.driver.Protect(func() {
			e.suspects = m.adviser.Suspects(e.backtrace().Calls)
			m.blame(e)
		})
	}
}
