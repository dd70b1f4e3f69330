package vm

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/explain"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/source"
)

// A Position is a place in source text.
type Position struct {
	File         string
	Line, Column int // from 1; a column counts characters

	place code.Place
}

func positionOf(place code.Place) Position {
	p := source.PositionOf(place)
	return Position{p.File, p.Line, p.Column, place}
}

// String returns file:line:col, or "" for the zero Position.
func (p Position) String() string {
	return source.Position{File: p.File, Line: p.Line, Column: p.Column}.String()
}

// Text returns the line of source in three parts: the token at the position, and what is before and after it.
func (p Position) Text() (before, token, after string) {
	if line := p.place.Line; line != nil {
		return line.Text[:p.place.Start], p.place.Text(), line.Text[p.place.End:]
	}
	return "", "", ""
}

// A Frame is one of the calls that led to an error.
type Frame struct {
	// Word is the word or method that was running. It is empty for the text interpreter.
	Word     string
	Position Position
	// Folded is how many calls after this one are left out, because they repeat earlier ones or are too many.
	Folded int
}

func framesOf(calls []fault.Call) (frames []Frame) {
	for _, c := range calls {
		frames = append(frames, Frame{c.Word, positionOf(c.Place), c.Folded})
	}
	return frames
}

// Calls returns the calls that are under way, the innermost first, but for those of the library's own words.
// Past the given number, the last one's Folded counts the rest.
func (m *Machine) Calls(most int) (calls []Frame) { return framesOf(m.witness.Calls(most)) }

// A Call is one that was under way when the calls were noted.
type Call struct {
	Frame
	Locals []Local
}

// A Local is one of a call's. Its value is a number in decimal, or an object's class, after its name if it has one.
type Local struct{ Name, Value string }

// RecordCalls makes NoteCalls work from now on, and keep so many calls. That has a price, which a machine otherwise
// does not pay: the program's words that have locals are no longer inlined, and keep them in memory.
func (m *Machine) RecordCalls(most int) { m.witness.Recorder = explain.NewRecorder(m.witness, most) }

// NoteCalls remembers the calls that are under way, if they are being recorded. Each word that draws does so.
func (m *Machine) NoteCalls() {
	if r := m.witness.Recorder; r != nil {
		r.Note()
	}
}

// NotedCalls is Calls for the moment of the latest NoteCalls. Deeper says that there were too many even to count.
func (m *Machine) NotedCalls() (calls []Call, deeper bool) {
	if m.witness.Recorder == nil {
		return nil, false
	}
	stack := m.witness.Recorder.Stack()
	for i, frame := range framesOf(stack.Calls) {
		call := Call{Frame: frame}
		for _, v := range stack.Locals[i] {
			call.Locals = append(call.Locals, Local(v))
		}
		calls = append(calls, call)
	}
	return calls, stack.Deeper
}
