package inside

import (
	"slices"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/explain"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/source"
)

// Calls returns the calls that are under way, the innermost first, but for those of the library's own words.
// Past the given number, the last one's Folded counts the rest.
func (m *Machine) Calls(most int) (calls []vm.Frame) { return framesOf(m.parts.Witness.Calls(most)) }

// A Call is one that was under way when the calls were noted.
type Call struct {
	vm.Frame
	Locals []Local
}

// A Local is one of a call's. Its value is a number in decimal, or an object's class, after its name if it has one.
type Local struct{ Name, Value string }

// RecordCalls makes NoteCalls work from now on, and keep so many calls. That has a price, which a machine otherwise
// does not pay: the program's words that have locals are no longer inlined, and keep them in memory.
func (m *Machine) RecordCalls(most int) {
	m.parts.Witness.Recorder = explain.NewRecorder(m.parts.Witness, most)
}

// NoteCalls remembers the calls that are under way, if they are being recorded. Each word that draws does so.
func (m *Machine) NoteCalls() {
	if r := m.parts.Witness.Recorder; r != nil {
		r.Note()
	}
}

// NotedCalls is Calls for the moment of the latest NoteCalls. Deeper says that there were too many even to count.
func (m *Machine) NotedCalls() (calls []Call, deeper bool) {
	if m.parts.Witness.Recorder == nil {
		return nil, false
	}
	stack := m.parts.Witness.Recorder.Stack()
	count := 0
	for _, variables := range stack.Locals {
		count += len(variables)
	}
	calls, locals := slices.Grow(calls, len(stack.Calls)), make([]Local, 0, count)
	for i, c := range stack.Calls {
		first := len(locals)
		for _, v := range stack.Locals[i] {
			locals = append(locals, Local(v))
		}
		calls = append(calls, Call{frameOf(c), slices.Clip(locals[first:])})
	}
	return calls, stack.Deeper
}

func framesOf(calls []fault.Call) (frames []vm.Frame) {
	for _, c := range calls {
		frames = append(frames, frameOf(c))
	}
	return frames
}

func frameOf(c fault.Call) vm.Frame {
	return vm.Frame{Word: c.Word, Position: positionOf(c.Place), Folded: c.Folded}
}

func positionOf(place code.Place) vm.Position { return vm.Position(source.PositionOf(place)) }
