package explain

import (
	"iter"
	"strconv"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/compile"
	"github.com/neonforth/neonforth/vm/internal/driver"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/space"
)

// Calls returns at most a number of the calls that are under way, but for those of the library's own words.
func (x *Witness) Calls(most int) []fault.Call {
	return usersCalls(nil, x.sites, most, func(fault.Site) {})
}

// usersCalls fills an empty list, and tells listed of the site of each call in it.
func usersCalls(calls []fault.Call, sites iter.Seq[fault.Site], most int, listed func(fault.Site)) []fault.Call {
	for s := range sites {
		switch place := s.Place(); {
		case place.Line == nil || place.Line.Incidental || most <= 0:
		case len(calls) == most:
			calls[most-1].Folded++
		default:
			calls = append(calls, fault.Call{Word: s.Word(), Place: place})
			listed(s)
		}
	}
	return calls
}

// A Variable is a local's name, and its value as a person reads it.
type Variable struct{ Name, Value string }

// A Stack is the calls of some moment, the innermost first.
type Stack struct {
	Calls  []fault.Call
	Locals [][]Variable // of each
	Deeper bool         // it goes on beyond the calls that were counted
}

// A Recorder remembers the calls of one moment. Noting them is a copy of a few slots, and reading them is put off,
// since most are replaced by those of a later moment before anyone asks.
type Recorder struct {
	witness *Witness
	most    int
	noted   moment
	unread  bool
	stack   Stack

	variables []Variable // of all its calls
	locals    []Local    // scratch

	objects  map[space.Cell]string // the names of those that have one
	searched int32                 // words, for those
}

// NewRecorder returns one that keeps so many calls. From now on the program's locals stay where it can read them.
func NewRecorder(x *Witness, most int) *Recorder {
	r := &Recorder{witness: x, most: most, objects: map[space.Cell]string{}}
	x.Driver.KeepLocals(func() {
		r.Stack()
		clear(r.objects)
		r.searched = 0
	})
	return r
}

// Note remembers the calls that are under way.
func (r *Recorder) Note() { r.stack.Deeper, r.unread = !r.witness.note(&r.noted), true }

// Stack returns the calls of the latest Note. The next one uses their memory again.
func (r *Recorder) Stack() Stack {
	if !r.unread {
		return r.stack
	}
	var slots []uint64 // of the frame that the walk has reached
	var wholeFloats bool
	cursors := func(yield func(driver.Cursor, uint32) bool) {
		for at, rp := range r.witness.Driver.Along(r.noted.trail) {
			slots, wholeFloats = r.noted.trail.Locals(at, rp)
			if !yield(at, rp) {
				return
			}
		}
	}
	r.stack.Locals, r.variables, r.unread = r.stack.Locals[:0], r.variables[:0], false
	r.stack.Calls = usersCalls(r.stack.Calls[:0], sitesOf(cursors, r.noted.source()), r.most, func(s fault.Site) {
		first := len(r.variables)
		if ownsFrame := s.Origin != nil && s.Origin.Caller == nil; ownsFrame {
			r.addVariables(*s.Origin, slots, wholeFloats)
		}
		r.stack.Locals = append(r.stack.Locals, r.variables[first:])
	})
	return r.stack
}

func (r *Recorder) addVariables(at code.Origin, slots []uint64, wholeFloats bool) {
	r.locals = Locals(r.locals[:0], at, slots, r.witness.Memory, wholeFloats)
	for _, l := range r.locals {
		if l.Wide == "" {
			l.Wide = r.describe(l.Cell)
		}
		r.variables = append(r.variables, Variable{compile.LocalName(l.Name), l.Wide})
	}
}

// describe gives an object by its class, after its name if it has one, and any other cell in decimal.
func (r *Recorder) describe(cell int64) string {
	words, classes := r.witness.Words, r.witness.Classes
	class := classes.NameOf(classes.Of(space.Clamp(cell)))
	if class == "" {
		return strconv.FormatInt(cell, 10)
	}
	for ; r.searched < words.Count(); r.searched++ {
		w := words.At(r.searched)
		if object, ok := w.Gives(); ok && r.objects[object] == "" && classes.Of(object) != 0 {
			r.objects[object] = w.Name
		}
	}
	if name := r.objects[space.Clamp(cell)]; name != "" {
		return name + "(" + class + ")"
	}
	return class
}
