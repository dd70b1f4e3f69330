package inside

import (
	"cmp"
	"iter"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/state"
)

// A List is a word list. Those that a program makes follow these.
type List vm.Cell

const (
	ForthList   List = iota + 1 // the standard's words, and a program's own unless it says otherwise
	NeonList                    // NEON's words, the classes and the graphics
	PrivateList                 // the library's helpers, which nothing finds after [Machine.Seal]
	GforthList                  // Gforth's words, which standard source finds before the other built-in ones
	MopsList                    // the words for old programs, which source that sees NEON's tries after all others
)

// Seal ends the booting: the words so far are the built-in ones, which cannot be forgotten.
func (m *Machine) Seal() { m.parts.Words.Seal() }

// Autoload puts off part of the booting. Load, which adds words to a built-in list, is called when one of the names is
// first looked up there, after the list's earlier parts. It runs as if the machine were not sealed and the program
// were not there, and must not throw. A part of [MopsList] may use the parts that [NeonList] had before the first of those.
func (m *Machine) Autoload(list List, names iter.Seq[string], load func()) {
	m.parts.Words.Autoload(m.parts.Words.List(vm.Cell(list)), dict.Part{Names: names, Load: load})
}

// AroundAutoloads has each autoload done by around, so that a word set can put aside what it is in the middle of.
func (m *Machine) AroundAutoloads(around func(load func())) { m.parts.Words.AroundAutoloads = around }

// SetCurrent chooses the list that new words go into.
func (m *Machine) SetCurrent(list List) { m.parts.Words.SetCurrent(vm.Cell(list)) }

// DefineUnlisted adds a word written in Go that no list holds, and returns its execution token. Label is what diagnostics call it.
func (m *Machine) DefineUnlisted(label, effect, doc string, run func(*Machine)) vm.Cell {
	w := m.parts.Words.Define("", effect, doc, dict.Ordinary, state.Using(run))
	w.Routine = &code.Routine{Name: label}
	return w.Token()
}

// DefineConstant adds a word that pushes x, and returns its execution token.
func (m *Machine) DefineConstant(name, effect, doc string, x vm.Cell) vm.Cell {
	return m.parts.Words.DefineConstant(name, effect, doc, x).Token()
}

// FindIn is Find for one word list, whatever the search order.
func (m *Machine) FindIn(list List, name string) vm.Cell {
	if w := dict.Find(m.parts.Words.List(vm.Cell(list)), name); w != nil {
		return w.Resolved().Token()
	}
	return 0
}

// NameOf returns the name of an execution token's word, or "" if x is no token.
func (m *Machine) NameOf(x vm.Cell) string { return m.parts.Words.NameOf(x) }

// BuiltIn reports whether an execution token is older than any of the program's.
func (m *Machine) BuiltIn(xt vm.Cell) bool {
	return m.parts.Words.BuiltIn(m.parts.Words.Word(xt).Index)
}

// Newest returns a token that no word's exceeds. Those of the words that are defined next will.
func (m *Machine) Newest() vm.Cell { return core.TokenBase + m.parts.Words.Count() - 1 }

// Indirect reports whether a word is a value or a deferred word: one whose result is not known until it runs.
func (m *Machine) Indirect(xt vm.Cell) bool {
	kind := m.parts.Words.Word(xt).Kind
	return kind == dict.Value || kind == dict.Deferred
}

// Describe gives a word more for help to show after its description, such as a class's parent and ivars.
func (m *Machine) Describe(xt vm.Cell, more func() string) { m.parts.Words.Word(xt).Describe = more }

// OnForget has f called when any word that exists now is forgotten, by marker, forget or a failed definition.
// It is how a word set takes back what it keeps beside the dictionary. The calls come newest first, and must not throw.
func (m *Machine) OnForget(f func()) { m.parts.Words.OnForget(f) }

// Forget removes a word and all that came after it: words, word lists, classes, data space and compiled code.
// It does nothing if the word has gone already.
func (m *Machine) Forget(xt vm.Cell) { m.parts.Words.Forget(m.parts.Words.Lookup(xt)) }

// An Entry is what help knows of a word or a method.
type Entry struct {
	// Name is a word's name, or a method's selector.
	Name string
	// Class is the class that a method belongs to. It is empty for a word.
	Class string
	// List is the word list that holds a word.
	List        List
	Effect, Doc string
	// Position is where it was defined. It is zero for a word written in Go.
	Position vm.Position
	// The rest is a word's syntax. Keyword says that an editor is to show it as such.
	Traits             Traits
	Operand            Operand
	Immediate, Keyword bool
}

// EntryOf returns the entry of an execution token's word.
func (m *Machine) EntryOf(xt vm.Cell) Entry {
	w := cmp.Or(m.parts.Words.Lookup(xt), m.parts.Words.Word(xt)) // a synonym has an entry of its own
	e := Entry{Name: w.Name, Position: positionOf(w.Text.Start)}
	if e.Effect, e.Doc = w.Documentation(); w.List != nil {
		e.List = List(w.List.ID)
	}
	return e
}

// Entries returns the words that the current source can see and the methods of every class, the oldest first.
// While a class or a definition is open, its ivars and locals follow, with only a Name.
func (m *Machine) Entries() []Entry {
	var entries []Entry
	for _, e := range m.parts.Tools.Entries() {
		entry := Entry{Name: e.Name, Class: e.Class, List: List(e.List), Effect: e.Effect, Doc: e.Doc, Position: positionOf(e.Place)}
		if w := e.Word; w != nil {
			entry.Traits, entry.Operand, entry.Immediate, entry.Keyword = w.Resolved().Traits, dict.OperandIn(e.Effect), w.Immediate, w.IsKeyword()
		}
		entries = append(entries, entry)
	}
	return entries
}

// How many cells a program can count on in the data stack and the return stack. A browser has fewer.
const StackCells, ReturnStackCells = core.MaxDepth, core.ReturnSize - 2*core.ReturnFloor
