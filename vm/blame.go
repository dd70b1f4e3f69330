package vm

import (
	"strings"

	"github.com/neonforth/neonforth/vm/internal/fault"
)

// Blamed returns the error as an editor should mark it. That is e itself, but for a stack underflow inside a word that is
// correct: then it is the call that lacks an argument or, if no stack comment settles which that is, each that may.
func (e *Error) Blamed() []*Error {
	if e.blamed == nil {
		return []*Error{e}
	}
	return e.blamed
}

// blame works that out while the words are still there.
func (m *Machine) blame(e *Error) {
	if e.blamed = nil; e.Code != fault.Underflow && e.Code != fault.FloatUnderflow {
		return
	}
	kind, _, _ := strings.Cut(e.Message, "underflow")
	for _, s := range m.parts().Adviser.Shortfalls(e.backtrace().Calls) {
		blamed := &Error{Code: e.Code, Message: e.Message, Position: e.Backtrace[s.Call].Position, Backtrace: e.Backtrace[s.Call:]}
		if s.Takes != "" {
			blamed.Message = kind + "underflow: " + s.Takes
		}
		e.blamed = append(e.blamed, blamed)
	}
}
