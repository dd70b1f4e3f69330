package vm

import (
	"math"
	"slices"
)

// OnForget has f called when any word that exists now is forgotten, by marker, forget or a failed definition.
// It is how a word set takes back what it keeps beside the dictionary. The calls come newest first, and must not throw.
func (m *Machine) OnForget(f func()) {
	m.Charge(64)
	m.dictionary.undo = append(m.dictionary.undo, undo{len(m.dictionary.words), f})
}

// Forget removes a word and all that came after it: words, word lists, classes, data space and compiled code.
// It does nothing if the word has gone already.
func (m *Machine) Forget(xt Cell) {
	w := m.lookupToken(xt)
	if w == nil {
		return
	}
	if w.index < m.dictionary.fence {
		m.Throw(codeForget, w.label()+" is built in and cannot be forgotten")
	}
	m.forget(w)
}

func (m *Machine) defined(w *word) bool { return m.lookupToken(w.token()) == w }

func (m *Machine) forget(first *word) {
	d := &m.dictionary
	for len(d.undo) > 0 && d.undo[len(d.undo)-1].words > int(first.index) {
		last := d.undo[len(d.undo)-1]
		d.undo = d.undo[:len(d.undo)-1]
		last.run()
	}
	m.discardUnits(first.before.units)
	for _, w := range slices.Backward(d.words[first.index:]) {
		m.core.Entries[w.index], m.core.Expected[w.expected] = m.driver.stubs.Call, math.MaxUint64
		switch {
		case w.list == nil:
		case w.shadowed != nil:
			w.list.words[fold(w.name)] = w.shadowed
		default:
			delete(w.list.words, fold(w.name))
		}
	}
	d.words = slices.Delete(d.words, int(first.index), len(d.words))
	m.core.Words = uint32(len(d.words))
	m.here, m.charged, d.latest = min(m.here, first.before.here), first.before.charged, first.before.latest

	d.lists = d.lists[:first.before.lists]
	gone := func(l *wordList) bool { return int(l.id) > len(d.lists) }
	d.order = slices.DeleteFunc(d.order, gone)
	if gone(d.current) {
		m.SetCurrent(ForthList)
	}
	m.dropForgottenDefinitions()
}
