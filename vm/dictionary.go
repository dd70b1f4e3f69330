package vm

import (
	"fmt"
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
)

// A List is a word list. Those that a program makes follow these.
type List Cell

const (
	ForthList   List = iota + 1 // the standard's words, and a program's own unless it says otherwise
	NeonList                    // NEON's words, the classes and the graphics
	PrivateList                 // the library's helpers, which nothing finds after [Machine.Seal]
)

const (
	maxNameLength = 255
	maxOrder      = 32
	wordCost      = 400 // bytes that Go spends on a word, roughly
)

type kind uint8

const (
	hostWord kind = iota // written in Go
	primitiveWord
	colonWord
	constantWord
	createdWord
	valueWord
	doubleValueWord
	floatValueWord
	deferredWord
	synonymWord
)

// A word is an entry in the dictionary. Its execution token and name token are its index plus core.TokenBase.
type word struct {
	name     string // empty if no list holds it
	index    int32
	kind     kind
	list     *wordList
	shadowed *word // the older word of that name in the list

	immediate, compileOnly, hidden, unfinished bool

	run     func(*Machine) // of a hostWord
	routine *code.Routine  // of the others, but for a synonymWord
	target  *word          // of a synonymWord
	body    Cell           // the data field, or 0

	optimised, plain *unit
	expected         int32 // its place in the core's Expected, or 0

	effect, doc string
	describe    func() string
	text        excerpt
	before      mark
}

// A mark is what forgetting a word returns to.
type mark struct {
	here           Cell
	charged, units int
	lists          int
	latest         *word
}

type wordList struct {
	id    List
	name  string
	words map[string]*word // by folded name
}

type dictionary struct {
	words   []*word // words[0] is nil
	lists   []*wordList
	order   []*wordList // the first searched is last
	current *wordList
	latest  *word // the newest with a name
	undo    []undo

	fence     int32 // words below it are built in; 0 until the machine is sealed
	fenceHere Cell
}

type undo struct {
	words int // how many there were when it was registered
	run   func()
}

func (w *word) token() Cell { return core.TokenBase + w.index }

// label is what diagnostics call the word.
func (w *word) label() string {
	if w.name == "" && w.routine != nil {
		return w.routine.Name
	}
	return w.name
}

func (m *Machine) startDictionary() {
	d := &m.dictionary
	d.words = make([]*word, 1, 2048)
	d.fenceHere = m.here
	for _, name := range []string{"forth", "neon", "private"} {
		m.newList(name).words = make(map[string]*word, 512)
	}
	d.current = m.list(Cell(ForthList))
	d.order = []*wordList{d.current, d.current}
}

// Seal ends the booting: the words so far are the built-in ones, which cannot be forgotten.
func (m *Machine) Seal() {
	d := &m.dictionary
	m.Reserve(0)
	d.fence, d.fenceHere, d.latest = int32(len(d.words)), m.here, nil
	m.SetCurrent(ForthList)
}

func (m *Machine) sealed() bool { return m.dictionary.fence != 0 }

// SetCurrent chooses the list that new words go into.
func (m *Machine) SetCurrent(list List) { m.dictionary.current = m.list(Cell(list)) }

// Define adds a word written in Go to the current list and returns its execution token.
// Effect, such as "( n -- )", and doc, one sentence, are what help shows. A word with no name is in no list.
func (m *Machine) Define(name, effect, doc string, run func(*Machine)) Cell {
	w := m.add(name, hostWord)
	w.effect, w.doc, w.run = effect, doc, run
	return w.token()
}

// DefineConstant adds a word that pushes x, and returns its execution token.
func (m *Machine) DefineConstant(name, effect, doc string, x Cell) Cell {
	w := m.addRoutine(name, constantWord, lit(x))
	w.effect, w.doc = effect, doc
	return w.token()
}

// Immediate makes the latest word run, and not be compiled, inside a definition.
func (m *Machine) Immediate() { m.latest("immediate").immediate = true }

func (m *Machine) latest(user string) *word {
	if m.dictionary.latest == nil {
		m.Throw(codeUnsupported, user+" needs a definition, and there is none yet")
	}
	return m.dictionary.latest
}

// add makes an entry, in the current list if it has a name.
func (m *Machine) add(name string, kind kind) *word {
	d := &m.dictionary
	if len(name) > maxNameLength {
		m.Throw(codeNameTooLong, fmt.Sprintf("a name of %d bytes is too long: the limit is %d", len(name), maxNameLength))
	}
	if len(d.words) == core.MaxWords {
		m.Throw(codeDictionary, fmt.Sprintf("dictionary overflow: the limit is %d words", core.MaxWords))
	}
	if name != "" && m.sealed() {
		m.noteRedefinition(name)
	}
	w := &word{name: name, index: int32(len(d.words)), kind: kind, text: m.startExcerpt()}
	w.before = mark{m.here, m.charged, len(m.driver.units), len(d.lists), d.latest}
	m.Reserve(0) // the standard promises that here is aligned after a definition
	m.Charge(wordCost)
	if name != "" {
		key := fold(name)
		w.list, w.shadowed = d.current, d.current.words[key]
		w.list.words[key], d.latest = w, w
	}
	d.words = append(d.words, w)
	m.core.Entries[w.index], m.core.Words = m.driver.stubs.Call, uint32(len(d.words))
	return w
}

func (m *Machine) noteRedefinition(name string) {
	if c := m.driver.host; c != nil && fold(c.name) == fold(name) && m.classNamed(c) != nil {
		m.notice(fmt.Sprintf("warning: the object %s hides its class %s, since capitals make no difference", name, c.name))
	} else if s := m.reader.source; s != nil && s.Prompt && m.find(name) != nil {
		m.notice("redefined " + name)
	}
}

// addRoutine makes an entry whose code the system writes.
func (m *Machine) addRoutine(name string, kind kind, instrs ...code.Instr) *word {
	w := m.add(name, kind)
	w.setCode(instrs...)
	return w
}

func (w *word) setCode(instrs ...code.Instr) {
	w.routine = &code.Routine{Name: w.name, Owner: w.index, Instrs: slices.Concat(instrs, []code.Instr{{Op: code.Exit}})}
}

// fold returns the form in which names are compared. Only ASCII letters have a case.
func fold(name string) string {
	for i := range len(name) {
		if 'A' <= name[i] && name[i] <= 'Z' {
			folded := []byte(name)
			for j, c := range folded {
				if 'A' <= c && c <= 'Z' {
					folded[j] += 'a' - 'A'
				}
			}
			return string(folded)
		}
	}
	return name
}

func (l *wordList) find(key string) *word {
	w := l.words[key]
	for w != nil && w.hidden {
		w = w.shadowed
	}
	return w
}

// find looks a name up as the current source sees it.
func (m *Machine) find(name string) *word {
	key, d := fold(name), &m.dictionary
	neon := m.dialect() == Neon
	if w := m.compiler.outermost(); neon && w != nil && w.name != "" && fold(w.name) == key {
		return w
	}
	var previous *wordList
	for _, l := range slices.Backward(d.order) {
		if l != previous {
			if w := l.find(key); w != nil {
				return w
			}
		}
		previous = l
	}
	if neon || !m.sealed() {
		if w := d.lists[NeonList-1].find(key); w != nil || m.sealed() {
			return w
		}
		return d.lists[PrivateList-1].find(key)
	}
	return nil
}

// Find returns the execution token of the word that the current source knows by name, or 0.
func (m *Machine) Find(name string) Cell {
	if w := m.find(name); w != nil {
		return w.resolved().token()
	}
	return 0
}

func (w *word) resolved() *word {
	if w.kind == synonymWord {
		return w.target
	}
	return w
}

func (m *Machine) lookupToken(xt Cell) *word {
	if index := uint32(xt - core.TokenBase); index < uint32(len(m.dictionary.words)) {
		return m.dictionary.words[index]
	}
	return nil
}

// word returns the word of an execution token, which it checks.
func (m *Machine) word(xt Cell) *word {
	w := m.lookupToken(xt)
	if w == nil {
		m.Throw(codeAddress, fmt.Sprintf("%d is not an execution token", xt))
	}
	return w.resolved()
}

func (m *Machine) newList(name string) *wordList {
	m.Charge(wordCost)
	d := &m.dictionary
	l := &wordList{List(len(d.lists) + 1), name, map[string]*word{}}
	d.lists = append(d.lists, l)
	return l
}

func (m *Machine) list(id Cell) *wordList {
	if id < 1 || int(id) > len(m.dictionary.lists) || List(id) == PrivateList && m.sealed() {
		m.Throw(codeArgument, fmt.Sprintf("%d is not a word list", id))
	}
	return m.dictionary.lists[id-1]
}
