package vm

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"
)

// A profiler counts calls and time. A library word's time includes that of the library words it calls.
type profiler struct {
	m      *Machine
	totals map[*word]*tally
	calls  []timedCall
}

type tally struct {
	word       *word
	calls      int
	own, total time.Duration
	active     int // a recursive word's total counts only its outermost call
}

type timedCall struct {
	*tally
	frames  int
	start   time.Time
	callees time.Duration
}

func (m *Machine) profile() {
	p := &profiler{m: m, totals: map[*word]*tally{}}
	defer p.report() // after an error or an interrupt too: a program may have no other end
	m.watchLine(p)
}

func (p *profiler) report() {
	const rows = 30
	m := p.m
	if p.endCalls(-1); len(p.totals) == 0 {
		return
	}
	tallies := slices.SortedFunc(maps.Values(p.totals), func(a, b *tally) int { return cmp.Compare(b.own, a.own) })
	var all time.Duration
	for _, t := range tallies {
		all += t.own
	}
	m.tell("     calls    own ms  own %  total ms  word")
	for _, t := range tallies[:min(rows, len(tallies))] {
		m.tell(fmt.Sprintf("%10d %9.3f %6.1f %9.3f  %s",
			t.calls, t.own.Seconds()*1000, 100*float64(t.own)/float64(max(all, 1)), t.total.Seconds()*1000, t.word.label()))
	}
	if len(tallies) > rows {
		m.tell(fmt.Sprintf("... and %d more words", len(tallies)-rows))
	}
}

func (p *profiler) entered(w *word) {
	byUser := len(p.calls) == 0 || p.m.usersOwn(p.calls[len(p.calls)-1].word)
	if !p.m.usersOwn(w) && (!byUser || w.kind != colonWord && w.kind != hostWord) {
		return
	}
	t := p.totals[w]
	if t == nil {
		t = &tally{word: w}
		p.totals[w] = t
	}
	t.calls, t.active = t.calls+1, t.active+1
	p.calls = append(p.calls, timedCall{tally: t, frames: len(p.m.driver.frames), start: time.Now()})
}

func (p *profiler) stepping(cursor) {}

func (p *profiler) returned(bool) { p.endCalls(len(p.m.driver.frames)) }

// endCalls ends those that have more than a number of frames.
func (p *profiler) endCalls(frames int) {
	for n := len(p.calls) - 1; n >= 0 && p.calls[n].frames > frames; n-- {
		c := p.calls[n]
		elapsed := time.Since(c.start)
		c.own += elapsed - c.callees
		if c.active--; c.active == 0 {
			c.total += elapsed
		}
		if p.calls = p.calls[:n]; n > 0 {
			p.calls[n-1].callees += elapsed
		}
	}
}
