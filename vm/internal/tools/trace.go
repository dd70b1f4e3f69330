package tools

import (
	"fmt"
	"slices"
	"strings"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/driver"
	"github.com/neonforth/neonforth/vm/internal/effect"
)

// A tracer prints the tree of the program's own calls, and of the late-bound sends that it makes:
//
//	fib ( 2 )
//	| fib ( 1 -- 1 )
//	| fib ( 0 -- 0 )
//	fib ( 2 -- 1 )
type tracer struct {
	*Tools
	effects effect.Book
	calls   []tracedCall
	pending bool // the newest call is not printed yet, in case its results can go on the same line
}

type tracedCall struct {
	heading string
	frames  int
	floor   int // the stack's depth below its arguments
}

func (t *Tools) trace() {
	tr := &tracer{Tools: t, effects: effect.Book{Routines: t.Words.Settled, Declared: t.declared}}
	// A call's line comes before what the call prints, and before its error.
	outer := t.Out.Watch(tr.printPending)
	t.Faults.Before = tr.printPending
	defer func() {
		tr.endCalls(0)
		t.Out.Watch(outer)
		t.Faults.Before = outer
	}()
	t.watchLine(tr)
}

func (t *Tools) declared(index int32) effect.Summary {
	w := t.Words.At(index)
	if w == nil {
		return effect.Summary{}
	}
	comment, _ := w.Documentation()
	return effect.Declared(comment)
}

// arguments returns how many cells a word takes: by its code, as far as that can be followed, and by its stack comment.
func (t *tracer) arguments(w *dict.Word) int {
	declared := t.declared(w.Index)
	if declared.Known && w.Is(dict.Method) {
		declared.Need.Data++
	}
	return max(declared.Need.Data, t.effects.Of(w.Index).Need.Data)
}

func (t *tracer) Entered(w *dict.Word) {
	from := t.Driver.Caller()
	sent := from.Unit != nil && t.Words.UsersOwn(from.Unit.Word) && from.Instr().Op == code.Send
	typed := from.Unit == nil && len(t.calls) == 0 && w.Kind == dict.Colon
	if !t.Words.UsersOwn(w) && !sent && !typed {
		return
	}
	t.printPending()
	top, name := t.Depth(), w.Label()
	floor := max(0, top-t.arguments(w))
	if w.Is(dict.Method) && top > floor {
		name, top = name+" "+t.showCell(t.Pick(0)), top-1
	}
	if task := t.Driver.TaskName(); task != "" {
		name = "[" + task + "] " + name
	}
	heading := name + " ( " + t.showCells(floor, top)
	t.Memory.Charge(callCost + len(heading))
	t.calls, t.pending = append(t.calls, tracedCall{heading, t.Driver.Depth(), floor}), true
}

// endCalls keeps only so many.
func (t *tracer) endCalls(kept int) {
	for _, c := range t.calls[kept:] {
		t.Memory.Release(callCost + len(c.heading))
	}
	t.calls = slices.Delete(t.calls, kept, len(t.calls))
}

func (t *tracer) Stepping(driver.Cursor) {}

func (t *tracer) Returned(thrown bool) {
	for len(t.calls) > 0 && t.calls[len(t.calls)-1].frames > t.Driver.Depth() {
		if thrown {
			t.print(") throws " + t.showCell(t.Pick(0)))
		} else {
			t.print("-- " + t.showCells(t.calls[len(t.calls)-1].floor, t.Depth()) + ")")
		}
		t.endCalls(len(t.calls) - 1)
	}
}

func (t *tracer) printPending() {
	if t.pending {
		t.print(")")
	}
}

func (t *tracer) print(ending string) {
	const maxIndent = 30
	depth := len(t.calls) - 1
	indent := strings.Repeat("| ", min(depth, maxIndent))
	if depth > maxIndent {
		indent += fmt.Sprintf("[%d] ", depth)
	}
	t.pending = false
	t.Out.Tell(indent + t.calls[depth].heading + ending)
}

// Suspended puts a task's calls aside.
func (t *tracer) Suspended() (resume func()) {
	t.printPending()
	depth := t.Driver.Depth()
	calls := slices.Clone(callsBeyond(t.calls, depth, func(c tracedCall) int { return c.frames }))
	t.endCalls(len(t.calls) - len(calls))
	return func() {
		t.printPending()
		for _, c := range calls {
			c.frames += t.Driver.Depth() - depth
			t.Memory.Owe(callCost + len(c.heading))
			t.calls = append(t.calls, c)
		}
	}
}
