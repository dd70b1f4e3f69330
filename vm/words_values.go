package vm

import (
	"fmt"

	"github.com/neonforth/neonforth/vm/internal/code"
)

func (m *Machine) defineValueWords() {
	assign := func(m *Machine) { m.assign(code.Store) }
	m.declare(ForthList, []declaration{
		{"value", `( x "name" -- )`, "Define a word that gives x until to changes it.", ordinary, func(m *Machine) {
			x := m.Pop()
			m.Store(m.create(valueWord, cellSize, op(code.Fetch)).body, x)
		}},
		{"2value", `( x1 x2 "name" -- )`, "Define a value that holds a pair.", ordinary, func(m *Machine) {
			m.top(2)
			m.runCode(storeCode(m.create(doubleValueWord, 2*cellSize,
				opWith(code.Pick, 0), lit(cellSize), op(code.Add), op(code.Fetch), opWith(code.Roll, 1), op(code.Fetch))))
		}},
		{"fvalue", `( "name" -- ) ( F: r -- )`, "Define a value that holds a float.", ordinary, func(m *Machine) {
			m.PushFloat(m.PopFloat())
			m.runCode(storeCode(m.create(floatValueWord, 2*cellSize, op(code.FFetch))))
		}},
		{"to", `( x "name" -- )`, "Store in a value, a local or a deferred word.", immediate, assign},
		{"defer", `( "name" -- )`, "Define a word whose action is set later, by is.", ordinary, func(m *Machine) {
			m.create(deferredWord, cellSize, op(code.Fetch), op(code.Execute))
		}},
		{"is", `( xt "name" -- )`, "Set the action of a deferred word.", immediate, func(m *Machine) {
			m.performCode(storeCode(m.deferred(m.parseWord())))
		}},
		{"action-of", `( "name" -- xt )`, "The action of a deferred word.", immediate, func(m *Machine) {
			m.performCode(is(lit(m.deferred(m.parseWord()).body), op(code.Fetch)))
		}},
		{"defer@", "( xt1 -- xt2 )", "The action of the deferred word xt1.", ordinary, func(m *Machine) {
			m.Push(m.Fetch(m.deferred(m.word(m.Pop())).body))
		}},
		{"defer!", "( xt2 xt1 -- )", "Make xt2 the action of the deferred word xt1.", ordinary, func(m *Machine) {
			action, xt := m.pop2()
			m.Store(m.deferred(m.word(xt)).body, action)
		}},
	})
	m.declare(NeonList, []declaration{
		{"->", `( x "name" -- )`, "Store in a value, a local or a vect.", immediate, assign},
		{"++>", `( n "name" -- )`, "Add n to a value or a local.", immediate, func(m *Machine) { m.assign(code.Add) }},
		{"-->", `( n "name" -- )`, "Subtract n from a value or a local.", immediate, func(m *Machine) { m.assign(code.Sub) }},
	})
}

func (m *Machine) deferred(w *word) *word {
	if w = w.resolved(); w.kind != deferredWord {
		m.Throw(codeWrongName, w.label()+" is not a deferred word")
	}
	return w
}

// storeCode returns the code that stores in w, or nil if w holds nothing.
func storeCode(w *word) []code.Instr {
	switch w.kind {
	case valueWord, deferredWord:
		return is(lit(w.body), op(code.Store))
	case doubleValueWord:
		return is(opWith(code.Roll, 1), lit(w.body+cellSize), op(code.Store), lit(w.body), op(code.Store))
	case floatValueWord:
		return is(lit(w.body), op(code.FStore))
	}
	return nil
}

// assign parses the name of a value or a local, and stores in it, adds to it or subtracts from it.
func (m *Machine) assign(how code.Op) {
	name := m.Name()
	var fetch, store []code.Instr
	if l := m.findLocal(name); l != nil && m.Compiling() {
		fetch, store = l.fetchCode(), l.storeCode()
	} else if w := m.find(name); w == nil {
		m.Undefined(name)
	} else if w = w.resolved(); storeCode(w) == nil {
		hint := ""
		if w.kind == createdWord {
			hint = "; a variable is changed with !"
		} else if m.namesObject(name) {
			hint = "; an object is changed by a message, such as put: " + name
		}
		m.Throw(codeWrongName, fmt.Sprintf("%s is not a value or a local%s", name, hint))
	} else if store = storeCode(w); w.kind == valueWord {
		fetch = is(call(w))
	}
	switch {
	case how == code.Store:
		m.performCode(store)
	case len(fetch) != 1:
		m.Throw(codeWrongName, name+" does not hold a single number")
	case how == code.Add:
		m.performCode(append(is(fetch[0], op(how)), store...))
	default:
		m.performCode(append(is(fetch[0], opWith(code.Roll, 1), op(how)), store...))
	}
}

// performCode compiles instructions if the machine is compiling, and otherwise runs them.
func (m *Machine) performCode(instrs []code.Instr) {
	if m.Compiling() {
		m.compile(instrs...)
	} else {
		m.runCode(instrs)
	}
}

func (m *Machine) runCode(instrs []code.Instr) {
	w := &word{kind: primitiveWord}
	w.setCode(instrs...)
	m.execute(w)
}
