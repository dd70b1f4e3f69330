package inside

import (
	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/symbols"
)

// A Symbol is something that source text can stand for, with the places where it does.
type Symbol struct {
	Name string
	// Kind is "word", "syntax", "constant", "data", "class", "object", "method", "ivar" or "local"; "selector" for
	// the late-bound sends of a name; or "number", "string" or "comment", with no name, for all text of that kind.
	Kind        string
	Effect, Doc string
	// Position is that of the name in its definition. The whole definition begins at From, and ends just before To.
	// They are zero for what is built in.
	Position, From, To vm.Position
	// Owner is the class of a method or an ivar, or the word of a local.
	Owner *Symbol
	// Class is that of an object or an ivar, or the parent of a class.
	Class *Symbol
	Uses  []vm.Position
}

// Symbols returns all that the loaded source has defined or named, and the other words and methods that it could name.
// There are none unless [Settings.Check] is set.
func (m *Machine) Symbols() []*Symbol {
	if m.parts.Survey == nil {
		return nil
	}
	var found []*symbols.Symbol
	m.parts.Inspect(m.Run, func() { found = m.parts.Survey.Symbols(m.parts.Adviser.Checker(true)) })
	all, public := make([]*Symbol, len(found)), make(map[*symbols.Symbol]*Symbol, len(found))
	for i, s := range found {
		all[i] = &Symbol{
			Name: s.Name, Kind: s.Kind, Effect: s.Effect, Doc: s.Doc,
			Position: positionOf(s.Place), From: positionOf(s.From), To: positionOf(s.To), Uses: make([]vm.Position, len(s.Uses)),
		}
		for j, use := range s.Uses {
			all[i].Uses[j] = positionOf(use)
		}
		public[s] = all[i]
	}
	for i, s := range found {
		all[i].Owner, all[i].Class = public[s.Owner], public[s.Class]
	}
	return all
}

// NoteIvar tells the checker that the name just parsed is an ivar, which the class owner has, inherits or is being given.
// Class is that of the object that it holds, or 0 for raw bytes.
func (m *Machine) NoteIvar(owner, class vm.Cell) {
	m.parts.Adviser.NoteIvar(m.parts.Classes.Lookup(class))
	if m.parts.Survey != nil {
		m.parts.Survey.NoteIvarOf(m.parts.Classes.Class(owner), m.parts.Classes.Lookup(class))
	}
}

// Tests returns how many tests, written T{ ... -> ... }T, have been run, and how many of them failed.
func (m *Machine) Tests() (run, failed int) {
	return m.parts.Tools.Tests.Run, m.parts.Tools.Tests.Failed
}

// NoteArguments tells the checker whether any are left for the program.
func (m *Machine) NoteArguments(left bool) {
	if m.parts.Survey != nil {
		m.parts.Survey.NoteArguments(left)
	}
}

// ErrCannotInclude is for the error of a source file that is missing or unreadable, which leaves the checker unsure of every name.
var ErrCannotInclude = fault.ErrCannotInclude
