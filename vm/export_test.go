package vm

import (
	"strings"

	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/driver"
)

// Unoptimised makes the machine run everything as the debugger does: as written, one checked instruction at a time.
func (m *Machine) Unoptimised() { m.driver.Watcher = bystander{} }

type bystander struct{}

func (bystander) Entered(*dict.Word)     {}
func (bystander) Stepping(driver.Cursor) {}
func (bystander) Returned(bool)          {}

// Eager has each word compiled at its first call.
func (m *Machine) Eager() { m.driver.Eager = true }

// Superinstructions returns a word's optimised threaded code on one line.
func (m *Machine) Superinstructions(name string) string {
	return strings.Join(m.tools.OptimisedCode(m.interpreter.Find(name)), "; ")
}

// LibraryWarnings judges the built-in words that are written in Forth, and also returns how many there are.
func (m *Machine) LibraryWarnings() (warnings []string, judged int) {
	m.inspect(func() {
		checker := m.adviser.Checker(true)
		for w := range m.words.Newest {
			if w.Kind != dict.Colon {
				continue
			}
			judged++
			for _, warning := range checker.Warnings(w) {
				warnings = append(warnings, positionOf(warning.Place).String()+": "+warning.Text)
			}
		}
	})
	return warnings, judged
}

// CodeSize returns how much code the engine holds, in its own units.
func (m *Machine) CodeSize() int { return m.driver.CodeSize() }
