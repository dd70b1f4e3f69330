package vm

import (
	"cmp"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
)

const (
	maxFrames = 40 // shown in a backtrace, but for those of the text interpreter
	// A throw that a catch awaits is rarely reported, so it must not cost as much as the stack is deep.
	maxCaughtCalls = 256
)

// A site is one level of what is running: an instruction as it was written or, with no routine, a source's token.
type site struct {
	routine *code.Routine
	index   int
	place   code.Place
}

// sites yields what is running, the innermost first, as if nothing had been inlined.
func (m *Machine) sites(yield func(site) bool) {
	s := m.reader.source
	sourcesWithin := func(rp uint32) bool {
		for ; s != nil && s.rp <= rp; s = s.outer {
			if !yield(site{place: s.token}) {
				return false
			}
		}
		return true
	}
	for at, rp := range m.cursors {
		// A source opened by this frame's callee lies below its return address.
		if !sourcesWithin(rp - 1) {
			return
		}
		for o := &at.unit.body.Origins[at.pc]; o != nil; o = o.Caller {
			if !yield(site{o.Routine, o.Index, o.Place()}) {
				return
			}
		}
	}
	sourcesWithin(core.ReturnTop)
}

func (m *Machine) newError(throwCode Cell, message string) *Error {
	e := &Error{Code: throwCode, Message: message, Backtrace: []Frame{}}
	var fallback Position
	shown, lines, calls := map[code.Place]bool{}, map[code.Line]*code.Line{}, 0
	for s := range m.sites {
		if s.place.Line == nil || s.routine != nil && m.private(s.routine) {
			continue
		}
		if calls++; calls > maxCaughtCalls && m.core.Handler != 0 && throwCode != codeInterrupt {
			break
		}
		if s.routine == nil { // a file that includes itself is read afresh each time, but is the same place
			s.place.Line = cmp.Or(lines[*s.place.Line], s.place.Line)
			lines[*s.place.Line] = s.place.Line
		}
		wanted := e.Position.File == "" && !s.place.Line.Incidental
		if !wanted && (shown[s.place] || s.routine != nil && len(e.Backtrace) >= maxFrames) {
			e.Backtrace[len(e.Backtrace)-1].Folded++
			continue
		}
		shown[s.place] = true
		f := Frame{Position: positionOf(s.place)}
		if s.routine != nil {
			f.Word = s.routine.Name
		}
		if e.Backtrace = append(e.Backtrace, f); wanted {
			e.Position = f.Position
		} else if calls == 1 {
			fallback = f.Position
		}
	}
	if e.Position.File == "" {
		e.Position = fallback
	}
	return e
}

// Calls returns the calls that are under way, the innermost first, but for those of the library's own words.
// Past the given number, the last one's Folded counts the rest.
func (m *Machine) Calls(most int) (calls []Frame) {
	for s := range m.sites {
		switch {
		case s.place.Line == nil || s.place.Line.Incidental || most <= 0:
		case len(calls) == most:
			calls[most-1].Folded++
		case s.routine == nil:
			calls = append(calls, Frame{Position: positionOf(s.place)})
		default:
			calls = append(calls, Frame{Word: s.routine.Name, Position: positionOf(s.place)})
		}
	}
	return calls
}

// private reports whether a routine is one of the library's helpers, which a user has never heard of.
func (m *Machine) private(r *code.Routine) bool {
	w := m.lookupToken(core.TokenBase + r.Owner)
	return m.sealed() && w != nil && w.list != nil && w.list.id == PrivateList
}

// culprit returns the word that the user's own code or text asked for, and that is now running, with its stack effect.
func (m *Machine) culprit() (name, effect string) {
	w, stepping := m.driver.host, m.driver.at.unit != nil
	for s := range m.sites {
		if s.routine == nil {
			if w == nil {
				name = s.place.Text()
			}
			break
		}
		if in := s.routine.Instrs[s.index]; stepping {
			if w, name, stepping = nil, s.place.Text(), false; in.Op == code.Call {
				w = m.lookupToken(core.TokenBase + in.A)
			}
		}
		if s.routine.Places != nil && s.routine.Owner >= m.dictionary.fence {
			break
		}
		// A word that only passes the call on, such as catch or execute, is not to blame.
		if in := s.routine.Instrs[s.index]; w != nil && (in.Op == code.Execute || in.Op == code.Send) {
			break
		}
		if owner := m.lookupToken(core.TokenBase + s.routine.Owner); owner != nil {
			w = owner
		}
	}
	if w == nil {
		return name, ""
	}
	effect, _ = w.documentation()
	return w.label(), effect
}
