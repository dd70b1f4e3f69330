package explain

import (
	"cmp"
	"iter"
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/driver"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/source"
)

const (
	maxFrames = 40 // shown in a backtrace, but for those of the text interpreter
	// A throw that a catch awaits is rarely reported, so it must not cost as much as the stack is deep.
	maxCaughtCalls = 256
)

// sites yields what is running, the innermost first, as if nothing had been inlined.
func (x *Witness) sites(yield func(fault.Site) bool) {
	sitesOf(x.Driver.Cursors, x.source())(yield)
}

// source returns the innermost of those that the running task is reading, or nil.
func (x *Witness) source() *source.Source {
	if x.Driver.Bottom() == core.ReturnTop {
		return x.Reader.Current
	}
	var m moment
	x.noteSources(&m)
	return m.source()
}

func sitesOf(cursors iter.Seq2[driver.Cursor, uint32], innermost *source.Source) iter.Seq[fault.Site] {
	return func(yield func(fault.Site) bool) {
		s := innermost
		sourcesWithin := func(rp uint32) bool {
			for ; s != nil && s.RP <= rp; s = s.Outer {
				if !yield(fault.Site{Token: s.Token}) {
					return false
				}
			}
			return true
		}
		for at, rp := range cursors {
			// A source opened by this frame's callee lies below its return address.
			if !sourcesWithin(rp - 1) {
				return
			}
			for o := at.Origin(); o != nil; o = o.Caller {
				if !yield(fault.Site{Origin: o}) {
					return
				}
			}
		}
		sourcesWithin(core.ReturnTop)
	}
}

// shown leaves out the sites with no source, and the library's helpers, which a user has never heard of.
func (x *Witness) shown(sites iter.Seq[fault.Site]) iter.Seq[fault.Site] {
	return func(yield func(fault.Site) bool) {
		for s := range sites {
			if x.shows(s) && !yield(s) {
				return
			}
		}
	}
}

func (x *Witness) shows(s fault.Site) bool {
	return s.Place().Line != nil && (s.Origin == nil || !x.private(s.Origin.Routine))
}

func (x *Witness) private(r *code.Routine) bool {
	w := x.Words.At(r.Owner)
	return x.Words.Sealed() && w != nil && w.List != nil && w.List.Private()
}

// Record notes in a new fault where it happens.
func (x *Witness) Record(f *fault.Fault) {
	if !x.Driver.Catching() || f.Code == fault.Interrupt {
		f.Backtrace = x.wholeBacktrace()
		return
	}
	x.record(f, x.sites)
}

func (x *Witness) wholeBacktrace() *fault.Backtrace {
	b := new(fault.Backtrace)
	cursors := x.Driver.Distinct(func(at driver.Cursor, times int) {
		for o := at.Origin(); o != nil; o = o.Caller {
			if x.shows(fault.Site{Origin: o}) {
				b.Calls[len(b.Calls)-1].Folded += times
			}
		}
	})
	fold(b, x.shown(sitesOf(cursors, x.source())))
	if task := x.Driver.TaskName(); task != "" {
		b.Calls = append(b.Calls, fault.Call{Word: task})
	}
	return b
}

// A moment is a copy of the calls and the sources.
type moment struct {
	trail   driver.Trail
	sources []notedSource
}

type notedSource struct {
	rp    uint32
	token code.Place
}

// note fills in a moment. If there is too much it takes the innermost, and reports false.
func (x *Witness) note(m *moment) bool {
	whole := x.noteSources(m)
	return x.Driver.Keep(&m.trail) && whole
}

func (x *Witness) noteSources(m *moment) (whole bool) {
	m.sources = m.sources[:0]
	for s, bottom := x.Reader.Current, x.Driver.Bottom(); s != nil && s.RP <= bottom; s = s.Outer {
		if len(m.sources) == maxCaughtCalls {
			return false
		}
		m.sources = append(m.sources, notedSource{s.RP, s.Token})
	}
	return true
}

func (m *moment) source() (innermost *source.Source) {
	for _, s := range slices.Backward(m.sources) {
		innermost = &source.Source{Outer: innermost, RP: s.rp, Token: s.token}
	}
	return innermost
}

// Note keeps a copy of the calls and the sources, for Recall.
func (x *Witness) Note() bool { return x.note(&x.noted) }

// Recall is Record for the moment of the latest Note.
func (x *Witness) Recall(f *fault.Fault) {
	x.record(f, sitesOf(x.Driver.Along(x.noted.trail), x.noted.source()))
}

func (x *Witness) record(f *fault.Fault, sites iter.Seq[fault.Site]) {
	f.Sites, f.Catch = make([]fault.Site, 0, 8), catchAmong(sites)
	for s := range x.shown(sites) {
		f.Sites = append(f.Sites, s)
		if len(f.Sites) == maxCaughtCalls {
			return
		}
	}
}

// Backtrace returns the calls that led to a fault.
func Backtrace(f *fault.Fault) *fault.Backtrace {
	if f.Backtrace == nil {
		f.Backtrace = new(fault.Backtrace)
		fold(f.Backtrace, slices.Values(f.Sites))
	}
	return f.Backtrace
}

// fold lists each place once in an empty backtrace.
func fold(b *fault.Backtrace, sites iter.Seq[fault.Site]) {
	shown, lines := map[code.Place]bool{}, map[code.Line]*code.Line{}
	for s := range sites {
		place := s.Place()
		if s.Origin == nil { // a file that includes itself is read afresh each time, but is the same place
			place.Line = cmp.Or(lines[*place.Line], place.Line)
			lines[*place.Line] = place.Line
		}
		wanted := b.Place.Line == nil && !place.Line.Incidental
		if !wanted && (shown[place] || s.Origin != nil && len(b.Calls) >= maxFrames) {
			b.Calls[len(b.Calls)-1].Folded++
			continue
		}
		shown[place] = true
		if b.Calls = append(b.Calls, fault.Call{Word: s.Word(), Place: place}); wanted {
			b.Place = place
		}
	}
	if b.Place.Line == nil && len(b.Calls) > 0 {
		b.Place = b.Calls[0].Place
	}
}
