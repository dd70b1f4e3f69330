package advice

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/fault"
)

// A Shortfall is one of the calls that led to an underflow, and may be the one that lacks an argument.
type Shortfall struct {
	Call  int    // its place among the calls
	Takes string // says what its callee takes; empty if that is the word that found the stack short
}

// Shortfalls follows an underflow outwards, past each word that only takes what it says it does, to the call that gave it
// too little. A word that does not say what it takes may or may not be at fault, so it is listed, and so is its caller.
func (a *Adviser) Shortfalls(calls []fault.Call) (found []Shortfall) {
	checker, takes := a.Checker(true), ""
	for i, call := range calls {
		if call.Place.Line == nil || call.Place.Line.Incidental {
			continue
		}
		w := a.maker(call)
		if w == nil {
			return append(found, Shortfall{i, takes})
		}
		declared, takesNothing := checker.Declares(w)
		if takesNothing || len(checker.Warnings(w)) > 0 {
			return append(found, Shortfall{i, takes})
		}
		inferred := checker.Inferred(w)
		if firstToken := call.Place == w.Routine.Places[0]; !firstToken && (declared == "" || inferred == "") {
			found = append(found, Shortfall{i, takes})
		}
		takes = fmt.Sprintf("%s takes %s", w.Label(), cmp.Or(declared, inferred, "more than it is given"))
	}
	return found
}

// maker returns the program's word that makes a call, or nil if the text interpreter does.
func (a *Adviser) maker(call fault.Call) *dict.Word {
	for i := a.Words.Count() - 1; call.Word != "" && !a.Words.BuiltIn(i) && i > 0; i-- {
		if w := a.Words.At(i); w.Kind == dict.Colon && w.Label() == call.Word && slices.Contains(w.Routine.Places, call.Place) {
			return w
		}
	}
	return nil
}
