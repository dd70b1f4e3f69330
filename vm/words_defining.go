package vm

import (
	"fmt"
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
)

// A usage says how the text interpreter treats a word.
type usage uint8

const (
	ordinary  usage = iota
	immediate       // runs inside a definition too
	compiling       // runs inside a definition only
)

// A declaration is a word written in Go.
type declaration struct {
	name, effect, doc string
	usage             usage
	run               func(*Machine)
}

func (m *Machine) declare(list List, table []declaration) {
	m.SetCurrent(list)
	for _, d := range table {
		w := m.word(m.Define(d.name, d.effect, d.doc, d.run))
		w.immediate, w.compileOnly = d.usage != ordinary, d.usage == compiling
	}
	m.SetCurrent(ForthList)
}

func (m *Machine) defineDefiningWords() {
	m.compiler.setAction = m.helper("does>", "( xt -- )", (*Machine).setAction)
	m.declare(ForthList, []declaration{
		{":", `( "name" -- )`, "Begin the definition of a word.", ordinary, func(m *Machine) {
			m.refuseNesting()
			name := m.Name()
			m.begin(name, name, ";")
		}},
		{";", "( -- )", "End a definition.", compiling, func(m *Machine) { m.End(";") }},
		{":noname", "( -- xt )", "Begin a definition that has no name.", ordinary, func(m *Machine) {
			m.Push(m.Begin(":noname", ";"))
		}},
		{"[:", "( -- )", "Begin a quotation: a nameless definition inside another.", immediate, func(m *Machine) {
			label := "a quotation"
			if w := m.compiler.outermost(); w != nil {
				label += " in " + w.label()
			}
			m.begin("", label, ";]")
		}},
		{";]", "( -- xt )", "End a quotation, and give its execution token.", compiling, func(m *Machine) {
			w := m.definition().word
			m.End(";]")
			m.Literal(w.token())
		}},
		{"create", `( "name" -- )`, "Define a word that gives the address of the data space that follows.", ordinary, func(m *Machine) {
			m.create(createdWord, 0)
		}},
		{"variable", `( "name" -- )`, "Define a word that gives the address of a cell.", ordinary, func(m *Machine) {
			m.create(createdWord, cellSize)
		}},
		{"does>", "( -- )", "Give the latest created word the code that follows, which gets its address.", compiling, (*Machine).does},
		{">body", "( xt -- addr )", "The address of a created word's data.", ordinary, func(m *Machine) {
			w := m.word(m.Pop())
			if w.body == 0 {
				m.Throw(codeNotCreated, w.label()+" was not made by create, so it has no body")
			}
			m.Push(w.body)
		}},
		{"constant", `( x "name" -- )`, "Define a word that gives x.", ordinary, func(m *Machine) {
			m.constant(lit(m.Pop()))
		}},
		{"2constant", `( x1 x2 "name" -- )`, "Define a word that gives a pair.", ordinary, func(m *Machine) {
			below, top := m.pop2()
			m.constant(lit(below), lit(top))
		}},
		{"fconstant", `( "name" -- ) ( F: r -- )`, "Define a word that gives a float.", ordinary, func(m *Machine) {
			m.constant(code.FloatLiteral(m.PopFloat()))
		}},
		{"synonym", `( "new" "old" -- )`, "Define another name for a word.", ordinary, func(m *Machine) {
			name, old := m.Name(), m.parseWord()
			w := m.add(name, synonymWord)
			w.target, w.immediate, w.compileOnly = old.resolved(), old.immediate, old.compileOnly
		}},
		{"alias", `( xt "name" -- )`, "Define a name for the word of an execution token.", ordinary, func(m *Machine) {
			target := m.word(m.Pop())
			m.add(m.Name(), synonymWord).target = target
		}},
		{"latestxt", "( -- xt )", "The execution token of the definition under way, or else of the newest.", ordinary, func(m *Machine) {
			if d := m.compiler.definition; d != nil {
				m.Push(d.word.token())
			} else {
				m.Push(m.newest().token())
			}
		}},
		{"latest", "( -- nt )", "The name token of the newest definition that has a name.", ordinary, func(m *Machine) {
			m.Push(m.latest("latest").token())
		}},
		{"immediate", "( -- )", "Make the latest word run, not be compiled, inside a definition.", ordinary, (*Machine).Immediate},
		{"compile-only", "( -- )", "Make it an error to use the latest word outside a definition.", ordinary, func(m *Machine) {
			m.latest("compile-only").compileOnly = true
		}},
		{"smudge", "( -- )", "Hide the latest word, or show it if it is hidden.", ordinary, func(m *Machine) {
			w := m.latest("smudge")
			w.hidden = !w.hidden
		}},
		{"marker", `( "name" -- )`, "Define a word that forgets itself and all that follows, and restores the search order.", ordinary, (*Machine).marker},
		{"forget", `( "name" -- )`, "Remove a word and all that was defined after it.", ordinary, func(m *Machine) {
			m.Forget(m.parseWord().token())
		}},
	})
}

// newest returns the latest word, or a nameless one that was finished after it.
func (m *Machine) newest() *word {
	if w := m.compiler.finished; w != nil && m.defined(w) && (m.dictionary.latest == nil || w.index > m.dictionary.latest.index) {
		return w
	}
	return m.latest("latestxt").resolved()
}

func (m *Machine) constant(literals ...code.Instr) { m.addRoutine(m.Name(), constantWord, literals...) }

// create parses a name and defines it with a body of size zero bytes, followed by the given code.
func (m *Machine) create(kind kind, size Cell, action ...code.Instr) *word {
	name := m.Name()
	if m.unused() < wordCost+4*cellSize {
		m.Charge(wordCost + 4*cellSize) // throws before there is half a word
	}
	// Programs use created words as unique values, so two in a row must differ.
	if previous := m.dictionary.latest; previous != nil && previous.body == m.here {
		m.Allot(cellSize)
	}
	w := m.add(name, kind)
	w.body = m.Reserve(size)
	w.setCode(append([]code.Instr{lit(w.body)}, action...)...)
	return w
}

// does ends the defining part of a word and begins the action, which is a word of its own.
func (m *Machine) does() {
	d := m.definition()
	action := m.add("", colonWord)
	action.routine, action.unfinished = &code.Routine{Name: d.word.label() + " does>", Owner: action.index}, true
	m.compile(lit(action.token()), call(m.compiler.setAction))
	m.finishPart(d)
	d.part, d.routine, d.locals = action, action.routine, nil
}

func (m *Machine) setAction() {
	action, w := m.word(m.Pop()), m.latest("does>")
	if w.kind != createdWord {
		m.Throw(codeNotCreated, fmt.Sprintf("does> changes the latest word, %s, which was not made by create", w.name))
	}
	w.setCode(lit(w.body), call(action))
	m.uncompile(w)
}

func (m *Machine) marker() {
	d := &m.dictionary
	order, current := slices.Clone(d.order), d.current
	w := m.add(m.Name(), hostWord)
	w.effect, w.doc = "( -- )", "Forget this marker and all that was defined after it."
	w.run = func(m *Machine) {
		m.forget(w)
		d.order, d.current = order, current
	}
}
