package vm

import (
	"fmt"
	"strings"

	"github.com/neonforth/neonforth/vm/internal/code"
)

// A tracer prints the tree of the program's own calls, and of the late-bound sends that it makes:
//
//	fib ( 2 )
//	| fib ( 1 -- 1 )
//	| fib ( 0 -- 0 )
//	fib ( 2 -- 1 )
type tracer struct {
	m       *Machine
	arities arities
	calls   []tracedCall
	pending bool // the newest call is not printed yet, in case its results can go on the same line
}

type tracedCall struct {
	heading string
	frames  int
	floor   int // the stack's depth below its arguments
}

func (t *tracer) entered(w *word) {
	m, from := t.m, t.m.driver.caller()
	sent := from.unit != nil && m.usersOwn(from.unit.word) && from.unit.body.Instrs[from.pc].Op == code.Send
	typed := from.unit == nil && len(t.calls) == 0 && w.kind == colonWord
	if !m.usersOwn(w) && !sent && !typed {
		return
	}
	t.printPending()
	stack, name := m.Stack(), w.label()
	floor := max(0, len(stack)-t.arities.of(m, w, 0).in)
	if w.isMethod() && len(stack) > floor {
		name, stack = name+" "+m.showCell(stack[len(stack)-1]), stack[:len(stack)-1]
	}
	t.calls = append(t.calls, tracedCall{name + " ( " + m.showCells(stack[floor:]), len(m.driver.frames), floor})
	t.pending = true
}

func (t *tracer) stepping(cursor) {}

func (t *tracer) returned(thrown bool) {
	for len(t.calls) > 0 && t.calls[len(t.calls)-1].frames > len(t.m.driver.frames) {
		if stack := t.m.Stack(); thrown {
			t.print(") throws " + t.m.showCell(stack[len(stack)-1]))
		} else {
			t.print("-- " + t.m.showCells(stack[min(len(stack), t.calls[len(t.calls)-1].floor):]) + ")")
		}
		t.calls = t.calls[:len(t.calls)-1]
	}
}

// beforeOutput lets a call's line come before what the call prints.
func (m *Machine) beforeOutput() {
	if t, ok := m.driver.watcher.(*tracer); ok {
		t.printPending()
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
	t.m.tell(indent + t.calls[depth].heading + ending)
}
