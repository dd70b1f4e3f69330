package vm

import (
	"cmp"
	"slices"

	"github.com/neonforth/neonforth/vm/internal/fault"
)

// Problems returns the mistakes in what a machine has loaded, file by file and in the order of their places.
// Those with the Code 0 are warnings. There are none unless the system was made with the option Check.
func (m *Machine) Problems() (problems []*Error) {
	if m.parts().Survey == nil {
		return nil
	}
	m.parts().Inspect(m.Run, func() {
		for _, f := range m.parts().Survey.Problems() {
			problem := reported(f).(*Error)
			m.blame(problem)
			problems = append(problems, problem)
		}
	})
	slices.SortStableFunc(problems, func(a, b *Error) int {
		p, q := a.Position, b.Position
		return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line), cmp.Compare(p.Column, q.Column))
	})
	return slices.CompactFunc(problems, func(a, b *Error) bool { return a.Error() == b.Error() })
}

// Unjudged returns notes on what a check has left undone: where it stopped running the program and, with their Codes,
// the errors that it met after that, which a real run might not have.
func (m *Machine) Unjudged() (notes []*Error) {
	if m.parts().Survey != nil {
		for _, f := range m.parts().Survey.Unjudged() {
			notes = append(notes, reported(f).(*Error))
		}
	}
	return notes
}

// addSuspects has the report of an underflow say what the checker thinks of the words that were involved.
func (m *Machine) addSuspects(f *fault.Fault) {
	if e, ok := f.Reported.(*Error); ok && (f.Code == fault.Underflow || f.Code == fault.FloatUnderflow) {
		m.parts().Driver.Protect(func() {
			e.suspects = m.parts().Adviser.Suspects(e.backtrace().Calls)
			m.blame(e)
		})
	}
}
