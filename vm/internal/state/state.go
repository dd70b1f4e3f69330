// Package state lets one word written in Go serve many machines. Such a word holds nothing of any machine: it is given
// a machine's [Table], and finds there, by its type, the state that its word set keeps for that machine.
package state

import (
	"fmt"
	"reflect"
	"slices"
)

// A Table holds one machine's states, at most one of each type.
type Table struct {
	states []any
	saved  []Saved
}

// A Saved is a state that a snapshot has kept. A machine gets its own copy when it first needs one.
type Saved struct {
	Type    reflect.Type
	Restore func(*Table) any
}

// NewTable returns one that has only what a snapshot has saved.
func NewTable(saved []Saved) *Table { return &Table{make([]any, 0, 8), saved} }

// Add gives the machine a state.
func (t *Table) Add(state any) { t.states = append(t.states, state) }

// Of returns a machine's state of type T.
func Of[T any](t *Table) T {
	for _, s := range t.states {
		if found, ok := s.(T); ok {
			return found
		}
	}
	return t.restore(reflect.TypeFor[T]()).(T)
}

func (t *Table) restore(wanted reflect.Type) any {
	i := slices.IndexFunc(t.saved, func(s Saved) bool { return s.Type == wanted })
	if i < 0 {
		panic(fmt.Sprintf("vm: the machine has no %v", wanted))
	}
	restored := t.saved[i].Restore(t)
	t.Add(restored)
	return restored
}

// Save returns what a snapshot keeps of the table. Save returns nil for a state that every machine makes for itself.
func (t *Table) Save(save func(state any) (restore func(*Table) any)) (all []Saved) {
	for _, s := range t.states {
		if restore := save(s); restore != nil {
			all = append(all, Saved{reflect.TypeOf(s), restore})
		}
	}
	for _, older := range t.saved {
		if !slices.ContainsFunc(all, func(s Saved) bool { return s.Type == older.Type }) {
			all = append(all, older)
		}
	}
	return all
}

// A Func is the body of a word written in Go.
type Func func(*Table)

// Using returns the Func that runs on a machine's state of type T.
func Using[T any](run func(T)) Func { return func(t *Table) { run(Of[T](t)) } }
