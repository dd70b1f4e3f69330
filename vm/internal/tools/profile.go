package tools

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/driver"
)

// A profiler counts calls and time. A library word's time includes that of the library words it calls.
type profiler struct {
	*Tools
	totals map[profiled]*tally
	calls  []timedCall
	held   int // bytes of the memory account, for the totals
}

// What is profiled stands for a word, and does not keep one that is forgotten alive.
type profiled struct {
	index    int32
	label    string
	usersOwn bool
}

type tally struct {
	word       profiled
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

func (t *Tools) profile() {
	p := &profiler{Tools: t, totals: map[profiled]*tally{}}
	defer p.report() // after an error or an interrupt too: a program may have no other end
	t.watchLine(p)
}

func (p *profiler) report() {
	const rows = 30
	p.Memory.Release(p.held)
	p.endCalls(-1)
	if len(p.totals) == 0 {
		return
	}
	tallies := slices.SortedFunc(maps.Values(p.totals), func(a, b *tally) int { return cmp.Compare(b.own, a.own) })
	var all time.Duration
	for _, t := range tallies {
		all += t.own
	}
	p.Out.Tell("     calls    own ms  own %  total ms  word")
	for _, t := range tallies[:min(rows, len(tallies))] {
		p.Out.Tell(fmt.Sprintf("%10d %9.3f %6.1f %9.3f  %s",
			t.calls, t.own.Seconds()*1000, 100*float64(t.own)/float64(max(all, 1)), t.total.Seconds()*1000, t.word.label))
	}
	if len(tallies) > rows {
		p.Out.Tell(fmt.Sprintf("... and %d more words", len(tallies)-rows))
	}
}

func (p *profiler) Entered(w *dict.Word) {
	byUser := len(p.calls) == 0 || p.calls[len(p.calls)-1].word.usersOwn
	if !p.Words.UsersOwn(w) && (!byUser || w.Kind != dict.Colon && w.Kind != dict.Host) {
		return
	}
	word := profiled{w.Index, w.Label(), p.Words.UsersOwn(w)}
	t := p.totals[word]
	if t == nil {
		cost := 2*callCost + len(word.label)
		p.Memory.Charge(cost)
		t, p.held = &tally{word: word}, p.held+cost
		p.totals[word] = t
	}
	p.Memory.Charge(callCost)
	t.calls, t.active = t.calls+1, t.active+1
	p.calls = append(p.calls, timedCall{tally: t, frames: p.Driver.Depth(), start: time.Now()})
}

func (p *profiler) Stepping(driver.Cursor) {}

func (p *profiler) Returned(bool) { p.endCalls(p.Driver.Depth()) }

// endCalls ends those that have more than a number of frames.
func (p *profiler) endCalls(frames int) {
	for n := len(p.calls) - 1; n >= 0 && p.calls[n].frames > frames; n-- {
		c := p.calls[n]
		elapsed := time.Since(c.start)
		c.own += elapsed - c.callees
		c.active--
		if c.active == 0 {
			c.total += elapsed
		}
		p.Memory.Release(callCost)
		p.calls = p.calls[:n]
		if n > 0 {
			p.calls[n-1].callees += elapsed
		}
	}
}

// Suspended stops the clocks of a task's calls.
func (p *profiler) Suspended() (resume func()) {
	depth := p.Driver.Depth()
	calls := slices.Clone(callsBeyond(p.calls, depth, func(c timedCall) int { return c.frames }))
	p.endCalls(depth)
	return func() {
		p.Memory.Owe(callCost * len(calls))
		for _, c := range calls {
			c.active++
			p.calls = append(p.calls, timedCall{tally: c.tally, frames: c.frames - depth + p.Driver.Depth(), start: time.Now()})
		}
	}
}
