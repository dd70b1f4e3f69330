package survey

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/fault"
)

// A check has no environment, and mostly no arguments. A program that asks for those and then fails has made no mistake.
type lacks struct {
	arguments bool
	readers   map[int32]bool // the indexes of the program's words that may ask
	asked     *code.Line     // the latest on which one was run
}

// NoteArguments is told whether any are left. Those that the host takes, as the names of sources, were never the program's.
func (s *Survey) NoteArguments(left bool) {
	if s.serial == 0 {
		s.lacks.arguments = !left
	}
}

// followLacks looks at a token that is about to be compiled or run.
func (s *Survey) followLacks(token string) {
	w, l := s.Compiler.Find(token), &s.lacks
	if w == nil || !l.readers[w.Resolved().Index] && !w.Is(dict.ReadsEnvironment) && !(l.arguments && w.Is(dict.ReadsArguments)) {
		return
	}
	if open := s.Compiler.Outermost(); open != nil && s.Compiler.Compiling() {
		l.readers[open.Index] = true
		s.Words.OnForget(func() { delete(l.readers, open.Index) })
	} else {
		l.asked = s.Reader.Current.Line
	}
}

// comesFromLack reports whether an error in running may be only that. An underflow on a later line is still a mistake.
func (s *Survey) comesFromLack(t *attempt, f *fault.Fault) bool {
	return s.lacks.asked != nil && (f.Code != fault.Underflow && f.Code != fault.FloatUnderflow || s.lacks.asked == t.place.Line)
}

// isSlip reports whether an error is of a kind that is more often the program's own than for lack of a string.
func isSlip(f *fault.Fault) bool {
	switch f.Code {
	case fault.Underflow, fault.FloatUnderflow, fault.Overflow, fault.ReturnOverflow, fault.Imbalance, fault.Division, fault.Index:
		return true
	}
	return false
}
