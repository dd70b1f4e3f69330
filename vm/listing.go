package vm

import (
	"fmt"
	"strings"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/optimise"
	"github.com/neonforth/neonforth/vm/internal/threaded"
)

// instrText is an instruction as text, with words and selectors by name.
func (m *Machine) instrText(in code.Instr) string {
	switch in.Op {
	case code.Call:
		if w := m.lookupToken(core.TokenBase + in.A); w != nil {
			return "call " + w.label()
		}
	case code.Send:
		return "send " + m.objects.names[in.A]
	}
	return in.String()
}

// writtenCode returns a routine's threaded code as it was compiled.
func (m *Machine) writtenCode(r *code.Routine) []string {
	lines := make([]string, len(r.Instrs))
	for i, in := range r.Instrs {
		if lines[i] = m.instrText(in); in.Op == code.Local || in.Op == code.SetLocal {
			lines[i] += " " + localName(r.Locals[in.A])
		}
	}
	return lines
}

// listCode prints a word's threaded code before and after optimising, side by side.
func (m *Machine) listCode(w *word) {
	if w = w.resolved(); w.kind == hostWord {
		m.Print(w.label() + " is written in Go\n")
		return
	}
	m.requireRunnable(w)
	before := m.writtenCode(w.routine)
	after := threaded.List(optimise.Analyse(optimise.Lower(w.routine, m.settledRoutine), false), m.instrText)
	width := len("as written")
	for _, line := range before {
		width = max(width, len(line))
	}
	m.Print(fmt.Sprintf("     %-*s       optimised\n", width, "as written"))
	for i := range max(len(before), len(after)) {
		row := fmt.Sprintf("%*s", 5+width, "")
		if i < len(before) {
			row = fmt.Sprintf("%3d  %-*s", i, width, before[i])
		}
		if i < len(after) {
			row += fmt.Sprintf("  %3d  %s", i, after[i])
		}
		m.Print(row + "\n")
	}
}

// localName drops the space that keeps a method's self from being named by a token.
func localName(name string) string { return strings.TrimSpace(name) }
