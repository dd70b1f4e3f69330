package lib

import (
	"cmp"
	"fmt"
	"image"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
	"github.com/neonforth/neonforth/words"
)

// A Snapshot is a system as it was: its words, classes, data, stacks and picture. It never changes, needs no closing,
// and is safe to use from many goroutines at once.
type Snapshot struct {
	machine inside.Snapshot
	fixed   fixedOptions
}

// fixedOptions are those that the systems of a snapshot inherit.
type fixedOptions struct {
	inside.Shape
	size    image.Point
	dialect vm.Dialect // the only one that may differ
}

// Snapshot keeps the system as it is now, and leaves it as it is. It fails, naming the cause, if there is something
// that it cannot keep, such as an open file or an unfinished definition.
func (s *System) Snapshot() (*Snapshot, error) {
	machine, err := s.m.Snapshot()
	if err != nil {
		return nil, fmt.Errorf("cannot take a snapshot of the system: %w", err)
	}
	return &Snapshot{machine, s.fixed}, nil
}

// New returns a system that begins as the snapshot's was. Nothing that it does is seen by any other. Close it soon:
// its memory is cleared for the next one, which is what makes New quick.
//
// It reaches only what its own options give it, and has its own limits. Memory, CellBits, Engine and Size must be zero
// or the snapshot's, and a zero Dialect is the snapshot's.
func (s *Snapshot) New(options Options) (*System, error) {
	options = options.limited()
	fixed := s.fixed
	err := cmp.Or(
		unchanged("Memory", options.Memory, fixed.Memory), unchanged("CellBits", options.CellBits, fixed.CellBits),
		unchanged("Engine", options.Engine, fixed.Engine), unchanged("Size", options.Size, fixed.size),
	)
	if err != nil {
		return nil, err
	}
	fixed.dialect = cmp.Or(options.dialect(), fixed.dialect)
	m, err := s.machine.New(options.settings(fixed.dialect))
	if err != nil {
		return nil, err
	}
	return start(m, fixed, func() *words.Set { return words.Connect(m, options.world(m.Machine)) })
}

func unchanged[T comparable](option string, given, fixed T) error {
	if given == *new(T) || given == fixed {
		return nil
	}
	return fmt.Errorf("the option %s is %v, but cannot differ from the snapshot's, which is %v", option, given, fixed)
}
