package classes

import "github.com/neonforth/neonforth/vm"

// A forward word is a deferred word whose first action complains, until ;f gives it the real one.
func (l *layer) defineForwards() {
	m := l.m
	deferWord, toBody := m.Find("defer"), m.Find(">body")
	cells := map[vm.Cell]vm.Cell{} // by forward word: where its action is
	var cell, action vm.Cell       // of the :f that is open
	l.declare([]word{
		{"forward", `( "name" -- )`, "Declare a word that may be used now and is defined later, by :f.", ordinary, func() {
			name := l.peekName()
			m.Execute(deferWord)
			xt := m.Find(name)
			if xt == 0 {
				m.Undefined(name)
			}
			m.Push(xt)
			m.Execute(toBody)
			body := m.Pop()
			m.OnForget(func() { delete(cells, xt) })
			cells[xt] = body
			m.Store(body, m.Define("", "", "", func(*vm.Machine) {
				l.throw(codeUnsupplied, "%s was declared by forward, but no :f has defined it", name)
			}))
		}},
		{":f", `( "name" -- )`, "Begin the definition of a word that forward declared.", ordinary, func() {
			xt := m.Tick()
			if cells[xt] == 0 {
				l.throw(codeWrongName, "%s was not declared by forward", m.NameOf(xt))
			}
			cell, action = cells[xt], m.Begin(m.NameOf(xt), ";f")
		}},
		{";f", "( -- )", "End a definition that :f began.", immediate, func() {
			m.End(";f")
			cell, older := cell, m.Fetch(cell)
			m.OnForget(func() { m.Store(cell, older) })
			m.Store(cell, action)
		}},
	}...)
}
