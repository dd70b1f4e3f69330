package vm

import (
	"strings"

	"github.com/neonforth/neonforth/vm/internal/optimise"
	"github.com/neonforth/neonforth/vm/internal/threaded"
)

// Unoptimised makes the machine run everything as the debugger does: as written, one checked instruction at a time.
func (m *Machine) Unoptimised() { m.driver.watcher = bystander{} }

type bystander struct{}

func (bystander) entered(*word)   {}
func (bystander) stepping(cursor) {}
func (bystander) returned(bool)   {}

// Superinstructions returns a word's optimised threaded code on one line.
func (m *Machine) Superinstructions(name string) string {
	plan := optimise.Analyse(optimise.Lower(m.find(name).routine, m.settledRoutine, nil), false)
	return strings.Join(threaded.List(plan, m.instrText), "; ")
}

// CodeSize returns how much code the engine holds, in its own units.
func (m *Machine) CodeSize() int {
	units := m.driver.units
	if len(units) == 0 {
		return 0
	}
	return int(units[len(units)-1].compiled.End - units[0].compiled.Start)
}
