// Package survey loads a program only to check it, and recovers from each error so that it can find the next.
//
// A [Survey] stands between the text interpreter and each token of the program's files. It gives the token a time limit
// (budget.go), and tells the symbol index of it. If the token fails, it notes why and puts the machine in a state to
// go on (recover.go). The definitions are judged at the end, when every class is known.
//
// An error is not reported if it may only follow from an earlier one, or from the program's having no arguments
// (arguments.go). If it may follow from the limits of the check itself, it is noted as not judged, with the place
// where the check stopped running the program (unjudged.go).
package survey

import (
	"slices"
	"time"

	"github.com/neonforth/neonforth/vm/internal/advice"
	"github.com/neonforth/neonforth/vm/internal/check"
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/effect"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/kernel"
	"github.com/neonforth/neonforth/vm/internal/state"
	"github.com/neonforth/neonforth/vm/internal/symbols"
)

const (
	maxFound   = 1000 // for a file that is not Forth at all
	faultCost  = 1024 // roughly what Go spends on one, besides its text
	recordCost = 128  // and on any small record
)

// A Survey is one machine's.
type Survey struct {
	*advice.Adviser
	*symbols.Index
	kernel.Parts
	budget  budget
	lacks   lacks
	doubts  doubts
	gaps    gaps
	missing *dict.Word // compiled in place of what could not be

	found       []*fault.Fault // the errors, and the warnings for words that have been forgotten
	full        bool           // the memory has no room for another
	definitions []*dict.Word   // to be judged, the oldest first

	serial int          // of the source whose token is being interpreted, or 0
	double check.Double // the latest such literal, while it is on the stack
	under  effect.Depths
}

// Start has the machine check what it loads from now on. Limit is the time for each word outside a definition.
func Start(a *advice.Adviser, limit time.Duration) *Survey {
	s := &Survey{Adviser: a, Index: symbols.New(a.Parts), Parts: a.Parts, budget: budget{limit: limit, furthest: map[text]code.Place{}, reached: map[text]int{}}}
	s.doubts.excused, s.doubts.unmarked, s.lacks.readers = map[string]bool{}, map[int32]bool{}, map[int32]bool{}
	s.missing = a.Words.Define("", "", "", dict.Ordinary, func(*state.Table) { a.Faults.Stop(errCannotKnow) })
	a.Interpreter.Monitor, a.Compiler.OnEnd, a.Reader.OnParse, a.Checking = s, s.ended, s.parsed, true
	a.Words.Forgetting = s.forgetting
	return s
}

// Guard interprets a token, or with "" finishes a source.
func (s *Survey) Guard(token string, interpret func()) {
	from, enclosing := s.Reader.Current, s.serial
	if from.Line == nil || from.Line.Incidental {
		interpret()
		return
	}
	if _, met := s.budget.furthest[textOf(from)]; !met {
		s.Memory.Charge(recordCost + len(from.Name))
		s.budget.furthest[textOf(from)] = code.Place{}
	}
	outer, fresh := s.Faults.Context, s.budget.advance(from)
	s.serial = from.Serial
	if enclosing == 0 {
		s.budget.Context, s.Faults.Context = outer, &s.budget
	}
	defer func() { s.serial, s.Faults.Context = enclosing, outer }()

	if s.skipsAssembly(token) {
		return
	}
	t := attempt{token: token, place: from.Token, interpret: interpret, fresh: fresh, enclosed: enclosing != 0}
	reading := s.Index.Begin(token, fresh)
	defer func() { s.Index.End(reading, t.failed) }()
	s.followLacks(token)
	// A word that has the token interpreted for it, or a catch, expects to hear of its failure.
	if enclosing == from.Serial && !s.Compiler.Compiling() || s.Driver.Catching() {
		t.failed = true
		interpret()
		t.failed = false
		return
	}
	s.startLine(from.Line)
	s.goOnAfterEnd(token)
	s.followDouble(token)
	s.followImmediate(token)
	s.try(&t)
	if !t.failed && !s.Compiler.Compiling() && check.IsDouble(token) && s.Compiler.Find(token) == nil && s.depths().Data >= 2 {
		if n, _ := s.Reader.Number(token); n.Cells == 2 {
			s.double, s.under = check.DoubleAt(t.place, n.Low), s.depths()
		}
	}
}

func (s *Survey) parsed(place code.Place, delimiter byte) {
	if place.Line != nil && !place.Line.Incidental && s.Reader.Current.Block == 0 {
		s.budget.reach(s.Reader.Current)
	}
	s.Index.Parsed(place, delimiter)
}

// followDouble judges a word outside a definition that is about to take a literal such as 2.5.
func (s *Survey) followDouble(token string) {
	if s.double.Line == nil {
		return
	}
	w, now := s.Compiler.Find(token), s.depths()
	above := effect.Depths{Data: now.Data - s.under.Data, Float: now.Float - s.under.Float}
	if above.Data < 0 || s.double.Line != s.Reader.Current.Line || s.Compiler.Compiling() {
		s.double = check.Double{}
	} else if w != nil {
		warning, taken := s.Checker(false).Meets(s.double, above, w)
		if warning != nil {
			s.note(warningFault(*warning))
			s.doubtLine()
		}
		if taken {
			s.double = check.Double{}
		}
	}
}

func (s *Survey) depths() effect.Depths {
	return effect.Depths{Data: s.Stacks.Depth(), Float: len(s.Stacks.Floats())}
}

// Warn takes one of the compiler's own warnings.
func (s *Survey) Warn(text string) {
	s.note(warningFault(check.Warning{Place: s.Reader.Token(), Text: text}))
}

func warningFault(w check.Warning) *fault.Fault {
	return &fault.Fault{Message: "warning: " + w.Text, Correction: w.Correction, Backtrace: &fault.Backtrace{Place: w.Place}}
}

// note keeps a problem. The last that it keeps may be past the memory limit, since it may be the one that says so.
func (s *Survey) note(f *fault.Fault) {
	if len(s.found) == maxFound || s.full {
		return
	}
	cost := faultCost + len(f.Message)
	if f.Backtrace != nil {
		cost += lengthOf(f.Backtrace.Place.Line)
		for _, call := range f.Backtrace.Calls {
			cost += recordCost + lengthOf(call.Place.Line)
		}
	}
	s.found, s.full = append(s.found, f), !s.Memory.Hold(cost)
}

func lengthOf(line *code.Line) int {
	if line == nil {
		return 0
	}
	return len(line.Text)
}

// Fail notes a mistake that is no throw, such as a test that failed, unless it may be the check's own doing.
func (s *Survey) Fail(place code.Place, text string) {
	f := &fault.Fault{Code: fault.Abort, Message: text, Backtrace: &fault.Backtrace{Place: place}}
	if s.doubts.state || s.doubts.line != nil {
		s.holdBack(f, place)
	} else {
		s.note(f)
	}
}

func (s *Survey) ended(first *dict.Word) {
	if first.Text.Start.Line == nil || first.Text.Start.Line.Incidental || s.doubts.damaged == first || !s.budget.fresh {
		return
	}
	if s.Reader.PeekName() == "->" { // it is inside a test, which says what it is to do
		return
	}
	s.definitions = append(s.definitions, s.PartsOf(first)...)
}

// forgetting judges and describes the words that are about to go, so that no record keeps one alive.
func (s *Survey) forgetting(first *dict.Word) {
	checker, kept := s.Checker(false), len(s.definitions)
	for kept > 0 && s.definitions[kept-1].Index >= first.Index {
		kept--
	}
	for _, w := range s.definitions[kept:] {
		for _, warning := range checker.Warnings(w) {
			s.note(warningFault(warning))
		}
	}
	s.definitions = slices.Delete(s.definitions, kept, len(s.definitions))
	s.Index.LetGo(first, checker)
}

// Problems returns the errors and the warnings so far. A warning has the code 0.
func (s *Survey) Problems() []*fault.Fault {
	problems, checker := slices.Clip(s.found), s.Checker(!s.doubts.names)
	for _, w := range s.definitions {
		for _, warning := range checker.Warnings(w) {
			problems = append(problems, warningFault(warning))
		}
	}
	return problems
}
