package inside

import (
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
	for i, frame := range framesOf(stack.Calls) {
		call := Call{Frame: frame}
		for _, v := range stack.Locals[i] {
			call.Locals = append(call.Locals, Local(v))
		}
		calls = append(calls, call)
	}
	return calls, stack.Deeper
}

func framesOf(calls []fault.Call) (frames []vm.Frame) {
	for _, c := range calls {
		frames = append(frames, vm.Frame{Word: c.Word, Position: positionOf(c.Place), Folded: c.Folded})
	}
	return frames
}

func positionOf(place code.Place) vm.Position { return vm.Position(source.PositionOf(place)) }
