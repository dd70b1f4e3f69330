package classes

import (
	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

// A forward word is a deferred word whose first action complains, until ;f gives it the real one.
type forwards struct {
	cells        map[vm.Cell]vm.Cell // by forward word: where its action is
	cell, action vm.Cell             // of the :f that is open
}

func (l *layer) defineForwards() {
	deferWord, toBody := l.m.Find("defer"), l.m.Find(">body")
	l.forwards.cells = map[vm.Cell]vm.Cell{}
	l.declare([]word{
		{"forward", `( "newname" -- )`, "Declare a word that may be used now and is defined later, by :f.", ordinary, func(l *layer) {
			name := l.peekName()
			l.m.Execute(deferWord)
			xt := l.m.Find(name)
			if xt == 0 {
				l.m.Undefined(name)
			}
			l.m.Push(xt)
			l.m.Execute(toBody)
			body := l.m.Pop()
			l.m.OnForget(func() { delete(l.forwards.cells, xt) })
			l.forwards.cells[xt] = body
			l.m.Store(body, inside.Define(l.m, "", "", "", func(l *layer) {
				l.throw(codeUnsupplied, "%s was declared by forward, but no :f has defined it", name)
			}))
		}},
		{":f", `( "newname" -- )`, "Begin the definition of a word that forward declared.", ordinary, func(l *layer) {
			xt := l.m.Tick()
			if l.forwards.cells[xt] == 0 {
				l.throw(codeWrongName, "%s was not declared by forward", l.m.NameOf(xt))
			}
			l.forwards.cell, l.forwards.action = l.forwards.cells[xt], l.m.Begin(l.m.NameOf(xt), ";f")
		}},
		{";f", "( -- )", "End a definition that :f began.", immediate, func(l *layer) {
			l.m.End(";f")
			cell, older := l.forwards.cell, l.m.Fetch(l.forwards.cell)
			l.m.OnForget(func() { l.m.Store(cell, older) })
			l.m.Store(cell, l.forwards.action)
		}},
	}...)
	l.m.Mark(inside.OpensDefinition, ":f")
	l.m.Mark(inside.ClosesDefinition, ";f")
}
