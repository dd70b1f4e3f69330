package inside

import (
	"context"
	"errors"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/machine"
	"github.com/neonforth/neonforth/vm/internal/state"
)

// A State is what a word set keeps for one machine.
type State interface {
	// CopyFor returns a copy for another machine, which shares nothing that either can change. For a snapshot that
	// machine is nil, and CopyFor throws if something cannot be kept. Many goroutines may copy a snapshot's at once.
	CopyFor(*Machine) State
}

// AddState gives the machine a state. It has at most one of each type.
func (m *Machine) AddState(s State) { m.parts.States.Add(s) }

// StateOf returns one. A machine from a snapshot gets its copy when it first needs it.
func StateOf[T State](m *Machine) T { return state.Of[T](m.parts.States) }

// Define is [vm.Machine.Define] for a word that takes a [*Machine] or one of its states.
func Define[T any](m *Machine, name, effect, doc string, run func(T)) vm.Cell {
	return m.parts.Words.Define(name, effect, doc, dict.Ordinary, state.Using(run)).Token()
}

// A Snapshot is a machine as it was. It is safe to use from many goroutines.
type Snapshot struct{ saved *machine.Snapshot }

// Snapshot keeps the machine as it is now, and leaves it as it is.
func (m *Machine) Snapshot() (s Snapshot, err error) {
	if m.Context() != nil {
		return s, errors.New("it is running")
	}
	var refusal *fault.Fault // which as the run's own error would empty the stacks
	err = m.Run(context.Background(), func() {
		refusal = m.parts.Driver.Protect(func() { s.saved = m.parts.Snapshot(save) })
	})
	if refusal != nil {
		return s, errors.New(refusal.Message)
	}
	return s, err
}

func save(s any) func(*state.Table) any {
	live, ok := s.(State)
	if !ok {
		return nil
	}
	saved := live.CopyFor(nil)
	return func(t *state.Table) any { return saved.CopyFor(state.Of[*Machine](t)) }
}

// New returns a machine that begins as the snapshot's was.
func (s Snapshot) New(settings Settings) (*Machine, error) {
	return wrap(s.saved.New(settings.internal()))
}
