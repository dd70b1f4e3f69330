package vm

import (
	"iter"

	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/dict"
)

// A List is a word list. Those that a program makes follow these.
type List Cell

const (
	ForthList   List = iota + 1 // the standard's words, and a program's own unless it says otherwise
	NeonList                    // NEON's words, the classes and the graphics
	PrivateList                 // the library's helpers, which nothing finds after [Machine.Seal]
	GforthList                  // Gforth's words, which standard source finds before the other built-in ones
	MopsList                    // the words for old programs, which source that sees NEON's tries after all others
)

// Seal ends the booting: the words so far are the built-in ones, which cannot be forgotten.
func (m *Machine) Seal() { m.words.Seal() }

// Shelve puts off part of the booting. Load, which adds words to a built-in list, is called when one of the names is
// first looked up there, after the list's earlier parts. It runs as if the machine were not sealed and the program
// were not there, and must not throw. A part of [MopsList] may use the parts that [NeonList] had before the first of those.
func (m *Machine) Shelve(list List, names iter.Seq[string], load func()) {
	m.words.Shelve(m.words.List(Cell(list)), dict.Part{Names: names, Load: load})
}

// AroundShelves has each loading from a shelf done by around, so that a word set can put aside what it is in the middle of.
func (m *Machine) AroundShelves(around func(load func())) { m.words.AroundShelves = around }

// SetCurrent chooses the list that new words go into.
func (m *Machine) SetCurrent(list List) { m.words.SetCurrent(Cell(list)) }

// Define adds a word written in Go to the current list and returns its execution token.
// Effect, such as "( n -- )", and doc, one sentence, are what help shows. A word with no name is in no list.
func (m *Machine) Define(name, effect, doc string, run func(*Machine)) Cell {
	return m.words.Define(name, effect, doc, dict.Ordinary, func() { run(m) }).Token()
}

// DefineConstant adds a word that pushes x, and returns its execution token.
func (m *Machine) DefineConstant(name, effect, doc string, x Cell) Cell {
	return m.words.DefineConstant(name, effect, doc, x).Token()
}

// Immediate makes the latest word run, and not be compiled, inside a definition.
func (m *Machine) Immediate() { m.words.LatestFor("immediate").Immediate = true }

// Find returns the execution token of the word that the current source knows by name, or 0.
func (m *Machine) Find(name string) Cell {
	if w := m.interpreter.Find(name); w != nil {
		return w.Resolved().Token()
	}
	return 0
}

// FindIn is Find for one word list, whatever the search order.
func (m *Machine) FindIn(list List, name string) Cell {
	if w := dict.Find(m.words.List(Cell(list)), name); w != nil {
		return w.Resolved().Token()
	}
	return 0
}

// Execute runs the word of an execution token.
func (m *Machine) Execute(xt Cell) { m.driver.Execute(m.words.Word(xt)) }

// NameOf returns the name of an execution token's word, or "" if x is no token.
func (m *Machine) NameOf(x Cell) string { return m.words.NameOf(x) }

// BuiltIn reports whether an execution token is older than any of the program's.
func (m *Machine) BuiltIn(xt Cell) bool { return m.words.BuiltIn(m.words.Word(xt).Index) }

// Newest returns a token that no word's exceeds. Those of the words that are defined next will.
func (m *Machine) Newest() Cell { return core.TokenBase + m.words.Count() - 1 }

// Indirect reports whether a word is a value or a deferred word: one whose result is not known until it runs.
func (m *Machine) Indirect(xt Cell) bool {
	kind := m.words.Word(xt).Kind
	return kind == dict.Value || kind == dict.Deferred
}

// Describe gives a word more for help to show after its description, such as a class's parent and ivars.
func (m *Machine) Describe(xt Cell, more func() string) { m.words.Word(xt).Describe = more }

// OnForget has f called when any word that exists now is forgotten, by marker, forget or a failed definition.
// It is how a word set takes back what it keeps beside the dictionary. The calls come newest first, and must not throw.
func (m *Machine) OnForget(f func()) { m.words.OnForget(f) }

// Forget removes a word and all that came after it: words, word lists, classes, data space and compiled code.
// It does nothing if the word has gone already.
func (m *Machine) Forget(xt Cell) { m.words.Forget(m.words.Lookup(xt)) }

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
	Position Position
}

// EntryOf returns the entry of an execution token's word.
func (m *Machine) EntryOf(xt Cell) Entry {
	w := m.words.Word(xt)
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
	for _, e := range m.tools.Entries() {
		entries = append(entries, Entry{e.Name, e.Class, List(e.List), e.Effect, e.Doc, positionOf(e.Place)})
	}
	return entries
}
