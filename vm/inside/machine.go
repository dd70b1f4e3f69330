// Package inside is the machine as the system's own word sets and tools see it. A program that embeds a system needs
// only packages lib and vm, and what is here may change in any release.
//
// The word sets are defined once and serve every machine of a [Snapshot]. So a word holds nothing of the machine that
// it was defined in. It takes an argument instead: the machine that runs it, or a [State] that its set keeps for that one.
package inside

import (
	"context"
	"io"
	"time"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/internal/driver"
	"github.com/neonforth/neonforth/vm/internal/machine"
	"github.com/neonforth/neonforth/vm/internal/source"
	"github.com/neonforth/neonforth/vm/internal/state"
)

// A Machine has all the methods of a [vm.Machine], and those that defining a language needs.
type Machine struct {
	*vm.Machine
	parts *machine.Parts
}

// A Shape is what a machine has in common with all that come from its snapshots.
type Shape struct {
	Memory   int // the limit, in bytes
	CellBits int
	Engine   vm.Engine
}

// Settings are a machine's own. The options of package lib describe them.
type Settings struct {
	Dialect vm.Dialect
	Output  io.Writer
	Notice  func(text string)
	Ask     func(ctx context.Context, prompt string) (string, error)
	Check   time.Duration
	Steps   int64
}

func (s Settings) internal() machine.Settings {
	return machine.Settings{Dialect: source.Dialect(s.Dialect), Output: s.Output, Notice: s.Notice, Ask: s.Ask, Check: s.Check, Steps: s.Steps}
}

// New returns a machine that knows the primitives and the compiler's words. Close it to give back its memory.
func New(shape Shape, settings Settings) (*Machine, error) {
	return wrap(machine.New(machine.Shape{Memory: shape.Memory, CellBits: shape.CellBits, Engine: driver.Choice(shape.Engine)}, settings.internal()))
}

func wrap(o *machine.Opaque, err error) (*Machine, error) {
	if err != nil {
		return nil, err
	}
	m := &Machine{(*vm.Machine)(o), o.Parts()}
	m.parts.States.Add(m.Machine)
	m.parts.States.Add(m)
	return m, nil
}

// Of returns the inside of a machine.
func Of(m *vm.Machine) *Machine { return state.Of[*Machine]((*machine.Opaque)(m).Parts().States) }

// Close gives back the machine's memory and code. It must not be called while Run is under way.
func (m *Machine) Close() error { return m.parts.Close() }

// Steps returns how many the program has taken. They are counted only if there is a limit.
func (m *Machine) Steps() int64 {
	if m.parts.Closed() {
		return 0
	}
	return m.parts.Driver.Steps()
}

// BeforeEachRun has f begin each outermost Run from now on.
func (m *Machine) BeforeEachRun(f func()) { m.parts.BeforeRun = f }

// Explain gives the message to show if the program throws code next, as it does with a word's failed ior.
func (m *Machine) Explain(code vm.Cell, message string) { m.parts.Faults.Explain(code, message) }

// Become abandons all that is running, whatever catch is waiting, and has the outermost Run go on with a word and empty stacks.
func (m *Machine) Become(xt vm.Cell) {
	m.Stop(machine.Succession{Token: m.parts.Words.Word(xt).Token(), Quit: vm.ErrQuit})
}
