package vm

import (
	"fmt"
	"strconv"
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
	after := threaded.List(optimise.Analyse(optimise.Lower(w.routine, m.settledRoutine, nil), false), m.instrText)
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

// see prints a word's source, and what the source cannot show: a value's contents, or code that a program compiled.
func (m *Machine) see(w *word) {
	m.freshLine()
	x := &w.text
	if x.start.Line == nil {
		heading, doc := w.heading()
		what := "is written in Go"
		if w.kind != hostWord {
			what = "is built in: " + strings.Join(m.writtenCode(w.routine), "  ")
		}
		m.Print(fmt.Sprintf("\\ %s %s\n\\ %s\n", heading, what, doc))
		return
	}
	m.Print(fmt.Sprintf("\\ %s:%d\n%s", x.start.Line.File, x.start.Line.Number, x.source()))
	switch {
	case w.kind == valueWord:
		m.Print(fmt.Sprintf("\\ It is now %s.\n", m.showCell(m.Fetch(w.body))))
	case w.kind == deferredWord && m.lookupToken(m.Fetch(w.body)) != nil:
		m.Print(fmt.Sprintf("\\ Its action is now %s.\n", m.NameOf(m.Fetch(w.body))))
	case w.kind == createdWord && len(w.routine.Instrs) > 2:
		m.Print(fmt.Sprintf("\\ Its action is that of %s\n", strings.TrimPrefix(m.instrText(w.routine.Instrs[1]), "call ")))
	case w.kind == colonWord && !w.unfinished && x.wasGenerated(w.routine):
		m.Print("\\ It was compiled to: " + strings.Join(m.writtenCode(w.routine), "  ") + "\n")
	}
	if w.immediate && !strings.Contains(fold(x.source()), "immediate") {
		m.Print("immediate\n")
	}
}

// showCell returns a cell as the tools show it: in the current base, with its class if it is an object.
func (m *Machine) showCell(x Cell) string {
	text := strings.ToUpper(strconv.FormatInt(int64(x), m.Base()))
	if name := m.ClassName(m.ClassOf(x)); name != "" {
		text += "(" + name + ")"
	}
	return text
}

func (m *Machine) showCells(cells []Cell) string {
	const most = 12
	text := ""
	if len(cells) > most {
		text, cells = "... ", cells[len(cells)-most:]
	}
	for _, x := range cells {
		text += m.showCell(x) + " "
	}
	return text
}
