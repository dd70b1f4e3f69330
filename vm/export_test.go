package vm

import (
	"fmt"
	"strings"

	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/driver"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/ssa"
)

// Unoptimised makes the machine run everything as the debugger does: as written, one checked instruction at a time.
func (m *Machine) Unoptimised() { m.parts().Driver.Watcher = bystander{} }

type bystander struct{}

func (bystander) Entered(*dict.Word)     {}
func (bystander) Stepping(driver.Cursor) {}
func (bystander) Returned(bool)          {}
func (bystander) Suspended() func()      { return func() {} }

// Crowd leaves room for only so many more items on the data stack, the float stack and that of >r.
func (m *Machine) Crowd(cells, floats, aux uint32) {
	m.parts().Core.SP, m.parts().Core.FP, m.parts().Core.AP = core.MaxDepth-cells, core.MaxFloatDepth-floats, core.AuxSize-1-aux
}

// WithinLimits reports whether those three are no deeper than they may be.
func (m *Machine) WithinLimits() bool {
	return m.parts().Core.SP <= core.MaxDepth && m.parts().Core.FP <= core.MaxFloatDepth && m.parts().Core.AP < core.AuxSize
}

// OnOverflow has f called when a stack overflows, even if the program catches that.
func (m *Machine) OnOverflow(f func()) {
	m.parts().Faults.Witness = overflowWitness{m.parts().Faults.Witness, f}
}

type overflowWitness struct {
	fault.Witness
	tell func()
}

func (w overflowWitness) Record(f *fault.Fault) {
	if w.Witness.Record(f); strings.Contains(f.Message, "stack overflow") {
		w.tell()
	}
}

// Tops describes the depth of the data stack and the float stack, and the top of each.
func (m *Machine) Tops() string {
	const most = 64
	floats := m.parts().Stacks.Floats()
	return fmt.Sprint(m.parts().Stacks.Depth(), m.parts().Stacks.Top(min(most, m.parts().Stacks.Depth())), len(floats), floats[max(0, len(floats)-most):])
}

// CompileAfter has each word compiled once it has taken so many steps, or with none at its first call.
func (m *Machine) CompileAfter(steps int) {
	m.parts().Driver.Eager, m.parts().Driver.Threshold = steps == 0, driver.Threshold{Word: steps}
}

// Empty empties the data stack and the float stack.
func (m *Machine) Empty() { m.parts().Core.SP, m.parts().Core.FP = 0, 0 }

// Verify has the SSA form checked after each pass.
func (m *Machine) Verify() {
	if middle := m.parts().Driver.Middle(); middle != nil {
		middle.Verify = (*ssa.Func).Verify
	}
}

// Superinstructions returns a word's optimised threaded code on one line.
func (m *Machine) Superinstructions(name string) string {
	return strings.Join(m.parts().Tools.OptimisedCode(m.parts().Interpreter.Find(name)), "; ")
}

// LibraryWarnings judges the built-in words that are written in Forth, and also returns how many there are.
func (m *Machine) LibraryWarnings() (warnings []string, judged int) {
	m.parts().Inspect(m.Run, func() {
		checker := m.parts().Adviser.Checker(true)
		for w := range m.parts().Words.Newest {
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
func (m *Machine) CodeSize() int { return m.parts().Driver.CodeSize() }

// Stepped returns how many instructions have been run by the driver, and not by the engine.
func (m *Machine) Stepped() int { return m.parts().Driver.Stepped }

// Form returns a word's SSA form, a line for each value.
func (m *Machine) Form(name string) []string {
	return m.parts().Tools.Form(m.parts().Interpreter.Find(name))
}
