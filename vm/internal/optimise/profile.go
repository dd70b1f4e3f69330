package optimise

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/effect"
)

// Counts are what the driver saw of a routine while it stepped through it.
type Counts struct {
	Calls int
	Runs  []uint16 // of each instruction as written
}

// A Profile gives a routine's counts, or nil if it has not run.
type Profile func(*code.Routine) *Counts

const (
	enoughRuns = 12 // of a routine or a loop, for what was not reached in it to count as rare
	usualTurns = 8  // of a loop that has not been seen to run
)

// A heat is how often an instruction runs for each call of the word that is being lowered. Zero is seldom or never.
type heat float32

// heats returns those of a routine's instructions, for each call of the routine.
func heats(flat effect.Flat, counts *Counts) []heat {
	heats := make([]heat, len(flat.Instrs))
	var loops []int // the jumps that close those that the instruction is in, the innermost last
	for i := len(heats) - 1; i >= 0; i-- {
		for len(loops) > 0 && int(flat.Instrs[loops[len(loops)-1]].A) > i {
			loops = loops[:len(loops)-1]
		}
		if in := flat.Instrs[i]; in.Op.Jumps() && int(in.A) <= i {
			loops = append(loops, i)
		}
		if heats[i] = 1; len(loops) > 0 {
			heats[i] = usualTurns
		}
		if counts == nil {
			continue
		}
		runs, chances := counts.Runs[flat.From[i]], counts.Calls
		if len(loops) > 0 {
			chances = max(chances, int(counts.Runs[flat.From[loops[len(loops)-1]]]))
		}
		if runs > 0 || chances >= enoughRuns {
			heats[i] = heat(runs) / heat(max(counts.Calls, 1))
		}
	}
	return heats
}

// The limits of inlining, in instructions as written.
const (
	tinyRoutine  = 6   // always worth it: constants, variables, ivar access
	rareRoutine  = 12  // no longer than what a call would send home and fetch back
	smallRoutine = 24  // worth it unless the call is rare
	usualRoutine = 60  // worth it if most calls of the word get there
	loopRoutine  = 120 // worth it if they get there more than once
	selfRoutine  = 72  // for all the copies of a word in itself
	baseBudget   = 400
	baseRoom     = 3000
	maxInlining  = 12
	maxFrame     = 256
)

func (l *lowering) worthInlining(c context) bool {
	size := len(c.routine.Instrs)
	if c.nesting > maxInlining || len(l.instrs) > l.room || int(c.base)+len(c.routine.Locals) > maxFrame || c.routine.Catches {
		return false
	}
	recursions := 0
	for o := &l.origin; o != nil; o = o.Caller {
		if o.Routine == c.routine {
			recursions++
		}
	}
	switch {
	case recursions > 0: // each level of unrolling saves a share of the calls, and a short word affords two
		return recursions == c.nesting && size*recursions*recursions <= selfRoutine && size <= l.budget && c.heat > 0
	case size <= tinyRoutine:
		return l.budget > -baseBudget || c.routine.Places == nil
	case c.heat == 0:
		return size <= min(rareRoutine, l.budget)
	case c.heat >= 2:
		return size <= min(loopRoutine, l.budget)
	case c.heat >= 0.5:
		return size <= min(usualRoutine, l.budget)
	}
	return size <= min(smallRoutine, l.budget)
}
