// Package dict is what a program has defined: words, word lists and the search order in a [Dictionary], and
// method tables in [Classes]. It runs nothing and compiles nothing.
//
// Words are numbered in the order of their age, and forgetting one forgets all that are newer. Whatever is kept
// beside a word is taken back with it, by an undo function or by a hook of the driver or the compiler.
package dict

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/source"
	"github.com/neonforth/neonforth/vm/internal/space"
	"github.com/neonforth/neonforth/vm/internal/state"
)

// A Cell is a number, an address, a flag or an execution token.
type Cell = space.Cell

// A Runner keeps the words' compiled forms. The driver is one.
type Runner interface {
	Added(*Word)
	Reserved(from, to int32)
	// Forgotten is told of the newest words, before they go.
	Forgotten([]*Word)
	// Finished is told of each routine that the compiler has ended.
	Finished(*code.Routine)
}

// A Definer has definitions under way. The compiler is one.
type Definer interface {
	// Naming is told of a name that a program is about to define.
	Naming(name string)
	// Aside loads some of the library, with the program's definitions set aside.
	Aside(load func())
	// Forgotten is told that words have gone.
	Forgotten()
}

// A Dictionary holds the words.
type Dictionary struct {
	Runner  Runner
	Definer Definer
	// AroundAutoloads, unless it is nil, is given each autoload to do.
	AroundAutoloads func(load func())
	// Forgetting, unless it is nil, is told of the oldest of the words that are about to go. It must not throw.
	Forgetting func(first *Word)
	// LeavesCallers says that the program has defined a word that drops a return address.
	LeavesCallers bool

	memory *space.Memory
	reader *source.Reader
	faults *fault.Thrower

	words  []*Word // words[0] is nil, as are those that are not loaded yet
	lists  []*List
	order  []*List // the first searched is last
	latest *Word
	undo   []undo
	fence  int32 // words below it are built in; 0 until the dictionary is sealed
	shared int32 // words below it are a snapshot's
	kept   []keptLine
	names  map[int32]Cell // the heap blocks that have words' names, by index

	autoloading               []*List
	loading                   bool
	asking                    *source.Source // the program's, while some of the library loads
	nextAutoloaded, gapEnd    int32          // the indices for the words that are still to be loaded
	autoloadData, autoloadEnd Cell
}

// New returns a dictionary with no words.
func New(memory *space.Memory, reader *source.Reader, faults *fault.Thrower) *Dictionary {
	d := &Dictionary{memory: memory, reader: reader, faults: faults, words: make([]*Word, 1, autoloadWords+256)}
	for _, l := range builtInLists {
		d.NewList(l.name).resize(l.buckets)
	}
	d.SetCurrent(Forth)
	d.Only()
	return d
}

// Seal ends the booting: the words so far are the built-in ones, which cannot be forgotten.
func (d *Dictionary) Seal() {
	d.undo = nil
	if d.autoloading != nil && d.fence == 0 {
		d.reserveForAutoloads()
	}
	d.memory.Seal()
	d.fence, d.latest, d.reader.Library = int32(len(d.words)), nil, false
	d.SetCurrent(Forth)
}

// Sealed reports whether the booting has ended, and has not been taken up again for an autoload.
func (d *Dictionary) Sealed() bool { return d.fence != 0 && !d.loading }

// BuiltIn reports whether the word of an index was there when the dictionary was sealed.
func (d *Dictionary) BuiltIn(index int32) bool { return index < d.fence }

// Library is BuiltIn that also holds while the system boots.
func (d *Dictionary) Library(index int32) bool { return d.fence == 0 || d.BuiltIn(index) }

// UsersOwn reports whether a word is a colon definition of the program's, not the library's.
func (d *Dictionary) UsersOwn(w *Word) bool { return w.Kind == Colon && !d.BuiltIn(w.Index) }

// SetCurrent chooses the list that new words go into.
func (d *Dictionary) SetCurrent(id Cell) { d.memory.Store(space.Current, d.List(id).ID) }

// Current returns that list. A program can store anything in the variable, and what is no list stands for forth.
func (d *Dictionary) Current() *List {
	if id := d.memory.Peek(space.Current); d.isList(id) {
		return d.lists[id-1]
	}
	return d.lists[Forth-1]
}

// Add makes an entry, in the current list if it has a name.
func (d *Dictionary) Add(name string, kind Kind) *Word {
	if len(name) > source.MaxName {
		d.faults.Throwf(fault.NameTooLong, "a name of %d bytes is too long: the limit is %d", len(name), source.MaxName)
	}
	if len(d.words) == core.MaxWords {
		d.faults.Throwf(fault.Dictionary, "dictionary overflow: the limit is %d words", core.MaxWords)
	}
	if name != "" && d.Sealed() {
		d.Current().loadAll()
		d.Definer.Naming(name)
	}
	w := NewWord(name, kind)
	if !d.loading || d.reader.Current != d.asking {
		w.Text = d.reader.StartExcerpt()
	}
	w.before = mark{d.memory.Here(), int32(len(d.lists)), d.latest}
	d.pad(0) // the standard promises that here is aligned after a definition
	first, above := w.Text.Lines()
	d.Afford(wordCost + len(name) + costOf(first) + costOf(above))
	d.place(w)
	d.Charge(wordCost + len(name))
	d.Keep(first)
	d.Keep(above)
	if name != "" {
		d.Current().add(w)
		d.latest = w
	}
	d.Runner.Added(w)
	return w
}

// A Usage says how the text interpreter treats a word.
type Usage uint8

const (
	Ordinary  Usage = iota
	Immediate       // runs inside a definition too
	Compiling       // runs inside a definition only
)

// Define adds a word written in Go.
func (d *Dictionary) Define(name, effect, doc string, usage Usage, run state.Func) *Word {
	w := d.Add(name, Host)
	w.Effect, w.Doc, w.Run, w.Immediate, w.CompileOnly = effect, doc, run, usage != Ordinary, usage == Compiling
	return w
}

// DefineCode adds a word whose code the system writes.
func (d *Dictionary) DefineCode(name, effect, doc string, kind Kind, instrs ...code.Instr) *Word {
	w := d.Add(name, kind)
	w.Effect, w.Doc = effect, doc
	w.SetCode(instrs...)
	return w
}

// DefineConstant adds a word that pushes x.
func (d *Dictionary) DefineConstant(name, effect, doc string, x Cell) *Word {
	return d.DefineCode(name, effect, doc, Constant, code.Instr{Op: code.Lit, A: x})
}

// gforthHeader is the least that Gforth puts between one word's data and the next's. Programs that overrun a variable
// by a cell or two work there, and must not meet another here.
const gforthHeader = 32

// pad aligns here, and reserves n bytes more. Gforth pads with spaces, and there are programs that print one of those.
func (d *Dictionary) pad(n Cell) {
	start := d.memory.Here()
	if d.memory.Reserve(n); d.ReadsStandard() {
		gap := d.memory.Bytes(start, d.memory.Here()-start)
		for i := range gap {
			gap[i] = ' '
		}
	}
}

// Create adds a word with a body of size zero bytes. Its code is the body's address, and then the action.
func (d *Dictionary) Create(name string, kind Kind, size Cell, action ...code.Instr) *Word {
	const alignedBody = 4 * int(code.Wide)
	excerpt := d.reader.StartExcerpt()
	first, above := excerpt.Lines()
	d.Afford(wordCost + len(name) + costOf(first) + costOf(above) + alignedBody) // throws before there is half a word
	// Programs use created words as unique values, so two in a row must differ.
	if d.latest != nil && d.latest.Body == d.memory.Here() {
		d.memory.Allot(d.memory.CellSize())
	}
	w := d.Add(name, kind)
	if d.ReadsStandard() && d.memory.Unused() > int(size)+2*gforthHeader {
		d.pad(gforthHeader)
	}
	w.Body = d.memory.Reserve(size)
	w.SetCode(slices.Concat([]code.Instr{{Op: code.Lit, A: w.Body}}, action)...)
	return w
}

// Count returns the index that the next word will have.
func (d *Dictionary) Count() int32 { return int32(len(d.words)) }

// Newest yields all the words, the newest first.
func (d *Dictionary) Newest(yield func(*Word) bool) {
	d.LoadAll()
	for i := len(d.words) - 1; i > 0 && (d.words[i] == nil || yield(d.words[i])); i-- {
	}
}

// Latest returns the word that immediate and does> change, or nil. As a rule that is the newest that has a name.
func (d *Dictionary) Latest() *Word { return d.latest }

// SetLatest makes a word the latest, even if it has no name.
func (d *Dictionary) SetLatest(w *Word) { d.latest = w }

// SetWay sets one of a word's Ways. The new way may be the newer word, so forgetting puts the old one back.
func (d *Dictionary) SetWay(way **Word, to *Word) {
	old := *way
	d.OnForget(func() { *way = old })
	*way = to
}

// NameInMemory returns the address of a copy of a word's name, which lasts as long as the word.
func (d *Dictionary) NameInMemory(w *Word) Cell {
	if d.names == nil {
		d.names = map[int32]Cell{}
	}
	if d.names[w.Index] == 0 {
		d.names[w.Index] = d.memory.NewString(w.Name, 1)
	}
	return d.names[w.Index]
}

// LatestFor is Latest for a word, named user, that needs one.
func (d *Dictionary) LatestFor(user string) *Word {
	if d.latest == nil {
		d.faults.Throw(fault.Unsupported, user+" needs a definition, and there is none yet")
	}
	return d.latest
}

// At returns the word of an index, or nil.
func (d *Dictionary) At(index int32) *Word {
	if uint32(index) < uint32(len(d.words)) {
		return d.words[index]
	}
	return nil
}

// Lookup returns the word of a token, or nil.
func (d *Dictionary) Lookup(token Cell) *Word { return d.At(token - core.TokenBase) }

// Word returns the word of an execution token, which it checks.
func (d *Dictionary) Word(xt Cell) *Word { return d.Executable(int64(xt)) }

// Executable is Word for a cell of either width.
func (d *Dictionary) Executable(xt int64) *Word {
	w := d.Lookup(space.Clamp(xt))
	if xt == 0 {
		d.faults.Throw(fault.Address, "0 is not an execution token: it is what a search gives for a name that is not defined, and what an unset variable holds")
	} else if w == nil {
		d.faults.Throwf(fault.Address, "%d is not an execution token", xt)
	}
	return w.Resolved()
}

// NameOf returns the name of a token's word, or "" if x is no token.
func (d *Dictionary) NameOf(x Cell) string {
	if w := d.Lookup(x); w != nil {
		return w.Label()
	}
	return ""
}

// Settled is the optimiser's dictionary. It keeps back what may still change:
// a definition under way, and the latest created word, which does> can reach.
func (d *Dictionary) Settled(index int32) *code.Routine {
	w := d.At(index)
	if w == nil || w.Kind == Host || w.Unfinished || w.Kind == Created && w == d.latest {
		return nil
	}
	return w.Routine
}
