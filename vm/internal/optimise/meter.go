package optimise

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/effect"
)

// A Meter has a body count its steps, by calling a word at the start of a routine and at the head of each loop.
// That follows the routines as they were written, so the count does not depend on what has been inlined or compiled.
type Meter struct {
	Step    int32 // the word
	BuiltIn func(word int32) bool
}

// counts leaves out the library's routines, which differ between the engines, unless they can run any word and so for ever.
func (m *Meter) counts(r *code.Routine, flat effect.Flat) bool {
	return m != nil && (r.Places != nil && !m.BuiltIn(r.Owner) ||
		slices.ContainsFunc(flat.Instrs, func(in code.Instr) bool { return in.Op == code.Execute }))
}

func (l *lowering) countStep() { l.emit(code.Instr{Op: code.Call, A: l.Meter.Step}) }

// loopHeads says of each instruction whether a jump goes back to it.
func loopHeads(flat effect.Flat) []bool {
	heads := make([]bool, len(flat.Instrs))
	for i, in := range flat.Instrs {
		if in.Op.Jumps() && int(in.A) <= i {
			heads[in.A] = true
		}
	}
	return heads
}
