package driver

import (
	"math"
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/optimise"
)

// A Threshold is how many steps take as long as compiling does: for any word, and for each of its instructions.
type Threshold struct{ Word, Instr int }

func (p Threshold) with(u *Unit) int { return p.Word + p.Instr*len(u.Body.Instrs) }

// maxSeen is how many of the words that an execute reaches are worth a guess each.
const maxSeen = 3

// noteStep counts a step through a unit, and has its word lowered once that is worth it.
func (d *Driver) noteStep(u *Unit) {
	if d.Stepped++; u.form == lowered {
		u.owed = max(u.owed-1, 0)
		return
	}
	if runs := &u.counts.Runs[d.at.Origin().Index]; *runs < math.MaxUint16 {
		*runs++
	}
	if u.steps++; u.steps < d.Threshold.with(u) || u.forgotten != nil || !d.current(u) {
		return
	}
	// A word that is called often is compiled for its next call. The present one moves over only if it goes on and on.
	u.steps, u.outgrew = 0, u.counts.Calls == 1 || d.formsOf(u.Word).units[lowered] != nil
	if better := d.lower(u.Word); better != nil && !u.outgrew {
		d.compileEntry(better, 0)
	}
}

// noteTarget is told of the word that the execute at the cursor has reached.
func (d *Driver) noteTarget(w *dict.Word) {
	u, at := d.at.Unit, d.at.Origin().Index
	if u.form == lowered || d.guesser == nil || len(u.seen[at]) > maxSeen || slices.Contains(u.seen[at], w.Index) {
		return
	}
	if u.seen == nil {
		u.seen = map[int][]int32{}
	}
	u.seen[at] = append(u.seen[at], w.Index)
}

// noteTurn is told that the cursor has jumped back to the head of a loop.
func (d *Driver) noteTurn() {
	const turns = 3
	switch u := d.at.Unit; {
	case u.form == lowered:
		d.noteArrival(turns)
	case u.form == first && u.outgrew && u.forgotten == nil && d.current(u):
		d.moveOver(d.formsOf(u.Word).units[lowered])
	}
}

// moveOver has the call at the cursor go on in its word's lowered unit, if it has one. Only the frame's size differs.
func (d *Driver) moveOver(to *Unit) {
	if to == nil {
		return
	}
	s, from := d.core.State, d.at.Unit.Body
	head := to.Body.Heads[slices.Index(from.Heads, int32(d.at.PC))]
	if head == optimise.NoHead {
		return
	}
	rp := s.RP + uint32(from.Frame) - uint32(to.Body.Frame)
	copy(s.Returns[rp:][:to.Body.Frame], s.Returns[s.RP:][:from.Frame])
	s.RP, d.at = rp, Cursor{to, int(head)}
}

// countedUnit returns the unit in which a routine's runs were counted, or nil.
func (d *Driver) countedUnit(r *code.Routine) *Unit {
	if w := d.words.At(r.Owner); w != nil && w.Routine == r {
		return d.formsOf(w).counted()
	}
	return nil
}

func (d *Driver) profile(r *code.Routine) *optimise.Counts {
	if u := d.countedUnit(r); u != nil {
		return &u.counts
	}
	return nil
}
