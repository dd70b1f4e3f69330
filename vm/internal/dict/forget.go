package dict

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/fault"
)

type undo struct {
	words int32 // how many there were when it was registered
	run   func()
}

// OnForget has f called when any word that exists now is forgotten. The calls come newest first, and must not throw.
func (d *Dictionary) OnForget(f func()) {
	if !d.loading {
		d.Charge(undoCost)
		d.undo = append(d.undo, undo{d.Count(), f})
	}
}

// Defined reports whether a word has not been forgotten.
func (d *Dictionary) Defined(w *Word) bool { return d.At(w.Index) == w }

// Forget removes a word and all that came after it: words, word lists, classes, data space and compiled code.
// It does nothing if the word has gone already.
func (d *Dictionary) Forget(first *Word) {
	if first == nil || !d.Defined(first) {
		return
	}
	if d.BuiltIn(first.Index) {
		d.faults.Throw(fault.Forget, first.Label()+" is built in and cannot be forgotten")
	}
	d.RefuseShared(first, "forgotten")
	if d.Forgetting != nil {
		d.Forgetting(first)
	}
	for len(d.undo) > 0 && d.undo[len(d.undo)-1].words > first.Index {
		last := d.undo[len(d.undo)-1]
		d.undo = slices.Delete(d.undo, len(d.undo)-1, len(d.undo))
		last.run()
	}
	d.Runner.Forgotten(d.words[first.Index:])
	d.refund(first.Index)
	for _, w := range slices.Backward(d.words[first.Index:]) {
		if w.List != nil {
			w.List.removeNewest()
		}
		if name := d.names[w.Index]; name != 0 {
			d.memory.Free(name)
			delete(d.names, w.Index)
		}
	}
	d.words = slices.Delete(d.words, int(first.Index), len(d.words))
	d.memory.Rewind(first.before.here)
	d.latest = first.before.latest

	d.lists = slices.Delete(d.lists, int(first.before.lists), len(d.lists))
	d.order = slices.DeleteFunc(d.order, func(l *List) bool { return int(l.ID) > len(d.lists) })
	d.SetCurrent(d.Current().ID)
	d.Definer.Forgotten()
}
