package tools

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/compile"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/optimise"
	"github.com/neonforth/neonforth/vm/internal/source"
	"github.com/neonforth/neonforth/vm/internal/space"
	"github.com/neonforth/neonforth/vm/internal/ssa"
	"github.com/neonforth/neonforth/vm/internal/threaded"
)

// instrText is an instruction as text, with words and selectors by name.
func (t *Tools) instrText(in code.Instr) string {
	switch in.Op {
	case code.Call:
		if w := t.Words.At(in.A); w != nil {
			return "call " + w.Label()
		}
	case code.Send:
		return "send " + t.Classes.SelectorName(in.A)
	}
	return in.String()
}

// writtenCode returns a routine's threaded code as it was compiled.
func (t *Tools) writtenCode(r *code.Routine) []string {
	lines := make([]string, len(r.Instrs))
	for i, in := range r.Instrs {
		lines[i] = t.instrText(in)
		if in.Op == code.Local || in.Op == code.SetLocal {
			lines[i] += " " + compile.LocalName(r.Locals[in.A])
		}
	}
	return lines
}

// plan takes no advice from the runs so far, so that a listing is the same on every engine and at every time.
func (t *Tools) plan(w *dict.Word) *optimise.Plan {
	return optimise.Analyse(optimise.Lower(t.Memory.Width, w.Routine, optimise.Advice{Dictionary: t.Words.Settled}), nil, false)
}

// OptimisedCode returns a word's superinstructions.
func (t *Tools) OptimisedCode(w *dict.Word) []string {
	return threaded.List(t.Memory.Width, t.plan(w), t.instrText)
}

// Form returns a word's SSA form.
func (t *Tools) Form(w *dict.Word) []string {
	middle := ssa.Compiler{Machine: ssa.Machine{Width: t.Memory.Width, Memory: int64(t.Memory.Size())}}
	return middle.Compile(optimise.Job{Plan: t.plan(w), From: optimise.Entry}, ssa.Linking{}).Lines(t.instrText)
}

// listCode prints a word's threaded code before and after optimising, side by side, and then its SSA form.
func (t *Tools) listCode(w *dict.Word) {
	w = w.Resolved()
	if w.Kind == dict.Host {
		t.Out.Print(w.Label() + " is written in Go\n")
		return
	}
	t.Driver.RequireRunnable(w)
	before := t.writtenCode(w.Routine)
	after := t.OptimisedCode(w)
	width := len("as written")
	for _, line := range before {
		width = max(width, len(line))
	}
	t.Out.Printf("     %-*s       optimised\n", width, "as written")
	for i := range max(len(before), len(after)) {
		row := fmt.Sprintf("%*s", 5+width, "")
		if i < len(before) {
			row = fmt.Sprintf("%3d  %-*s", i, width, before[i])
		}
		if i < len(after) {
			row += fmt.Sprintf("  %3d  %s", i, after[i])
		}
		t.Out.Print(row + "\n")
	}
	t.Out.Print("     as values, for machine code\n")
	for _, line := range t.Form(w) {
		t.Out.Print("     " + line + "\n")
	}
}

// see prints a word's source, and what the source cannot show: a value's contents, or code that a program compiled.
func (t *Tools) see(w *dict.Word) {
	t.Out.FreshLine()
	x := &w.Text
	if x.Start.Line == nil {
		title, doc := heading(w)
		what := "is written in Go"
		if w.Kind != dict.Host {
			what = "is built in: " + strings.Join(t.writtenCode(w.Routine), "  ")
		}
		t.Out.Printf("\\ %s %s\n\\ %s\n", title, what, doc)
		return
	}
	t.Out.Printf("\\ %s:%d\n%s", x.Start.Line.File, x.Start.Line.Number, x.Text())
	switch {
	case w.Kind == dict.Value:
		t.Out.Printf("\\ It is now %s.\n", t.showCell(t.Memory.Fetch64(w.Body)))
	case w.Kind == dict.Deferred && t.Words.Lookup(t.Memory.Peek(w.Body)) != nil:
		t.Out.Printf("\\ Its action is now %s.\n", t.Words.NameOf(t.Memory.Peek(w.Body)))
	case w.Kind == dict.Created && len(w.Routine.Instrs) > 2:
		t.Out.Printf("\\ Its action is that of %s\n", strings.TrimPrefix(t.instrText(w.Routine.Instrs[1]), "call "))
	case w.Kind == dict.Colon && !w.Unfinished && x.WasGenerated(w.Routine):
		t.Out.Print("\\ It was compiled to: " + strings.Join(t.writtenCode(w.Routine), "  ") + "\n")
	}
	if w.Immediate && !strings.Contains(source.Fold(x.Text()), "immediate") {
		t.Out.Print("immediate\n")
	}
}

// showCell returns a cell as the tools show it: in the current base, with its class if it is an object.
func (t *Tools) showCell(x int64) string {
	text := strings.ToUpper(strconv.FormatInt(x, t.Memory.Base()))
	if name := t.Classes.NameOf(t.Classes.Of(space.Clamp(x))); name != "" {
		text += "(" + name + ")"
	}
	return text
}

// showCells returns the cells of the stack from one depth up to another, or the last few of them.
func (t *Tools) showCells(from, to int) string {
	const most = 12
	text := ""
	if to-from > most {
		text, from = "... ", to-most
	}
	for depth := from + 1; depth <= to; depth++ {
		text += t.showCell(t.Pick(t.Depth()-depth)) + " "
	}
	return text
}
