package survey

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/source"
)

const maxHeldBack = 5

// Gaps are what the check's own limits have kept it from judging.
type gaps struct {
	stop     *fault.Fault // says where it first stopped running the program
	ending   *fault.Fault // the same for a bye, which is no gap unless something follows
	lack     *fault.Fault // the same for an error that may come from having no arguments
	heldBack []*fault.Fault
	more     int
}

func noteAt(place code.Place, throwCode int64, format string, values ...any) *fault.Fault {
	return &fault.Fault{Code: throwCode, Message: "note: " + fmt.Sprintf(format, values...), Backtrace: &fault.Backtrace{Place: place}}
}

// stopRunning deals with a token that was stopped, or that ended the program.
func (s *Survey) stopRunning(t *attempt, f *fault.Fault) {
	s.doubts.state, s.doubts.ended = true, s.doubts.ended || f.Ends
	if s.gaps.stop != nil || s.gaps.ending != nil || errors.Is(f.Cause, errCannotKnow) {
		return
	}
	judged := "names and definitions"
	if s.doubts.names {
		judged = "only the stack effects of definitions"
	}
	const format = "the check stopped running the program at %s, since %s. From here on it judges %s, but not errors in running or tests"
	switch token := source.Shorten(t.token); {
	case f.Ends:
		s.gaps.ending = noteAt(t.place, 0, format, token, "that ends it", judged)
	case errors.Is(f.Cause, errTooLong):
		s.gaps.stop = noteAt(t.place, 0, format, token, "that takes too long", judged)
	default:
		s.gaps.stop = noteAt(t.place, 0, format, token, f.Cause, judged)
	}
}

// stopForLack deals with such an error. On the line that asks for them, one that an empty string
// leads straight to is no gap, unless another error follows.
func (s *Survey) stopForLack(t *attempt, f *fault.Fault) {
	g := &s.gaps
	if g.lack != nil || len(s.found) > 0 {
		return
	}
	g.lack = noteAt(t.place, 0, "the check stopped judging errors in running and tests at %s, which may fail only for lack of arguments or an environment: %s",
		source.Shorten(t.token), f.Message)
	if isSlip(f) {
		g.lack.Code = f.Code
	}
	if g.stop == nil && (isSlip(f) || s.lacks.asked != t.place.Line) {
		g.stop = g.lack
	}
}

func (s *Survey) goOnAfterEnd(token string) {
	if g := &s.gaps; g.ending != nil && g.stop == nil && token != "" && !s.isInert(token) {
		g.stop = g.ending
	}
}

// isInert reports whether a token begins a comment, or only ends an [if].
func (s *Survey) isInert(token string) bool {
	w := s.Compiler.Find(token)
	return w != nil && (w.Is(dict.ClosesCondition) && !w.Is(dict.OpensCondition) || w.Operand().Role == dict.Comment)
}

// holdBack takes an error that is not reported. What follows a mistake is left for the check after that is mended,
// and what follows the program's end may be no program.
func (s *Survey) holdBack(f *fault.Fault, place code.Place) {
	g := &s.gaps
	if g.lack != nil && g.lack.Backtrace.Place.Line == place.Line {
		return
	}
	g.stop = cmp.Or(g.stop, g.lack)
	switch {
	case g.stop == nil || s.doubts.ended || s.doubts.line != nil || len(s.found) > 0:
	case len(g.heldBack) == maxHeldBack:
		g.more++
	default:
		g.heldBack = append(g.heldBack, noteAt(place, f.Code, "not judged, as it may only follow from that: %s", f.Message))
	}
}

// Unjudged returns a note for each gap. That for an error has its code.
func (s *Survey) Unjudged() (notes []*fault.Fault) {
	g := &s.gaps
	if g.stop != nil {
		notes = append(append(notes, g.stop), g.heldBack...)
	}
	if g.more > 0 {
		notes = append(notes, noteAt(code.Place{}, 0, "errors after those, which are not judged either: %d", g.more))
	}
	if len(s.found) == maxFound || s.full {
		notes = append(notes, noteAt(code.Place{}, 0, "the check keeps only the first %d problems that it meets in loading", len(s.found)))
	}
	return notes
}
