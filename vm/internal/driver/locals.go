package driver

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
)

// KeepLocals has the locals of the program's own words stay in their frames from now on, where [Trail.Locals] finds them.
// Such a word is never inlined, and its body's Kept slots are at home during every call that it makes.
// Settle is called before any code is withdrawn, which is the last chance to read a trail.
func (d *Driver) KeepLocals(settle func()) {
	if d.settle == nil && d.withdraw(0, nil) {
		d.countStranded()
	}
	d.settle = settle
}

// kept returns how many of a routine's first slots are to stay in its frame.
func (d *Driver) kept(r *code.Routine) int {
	if d.settle == nil || d.words.BuiltIn(r.Owner) || !slices.ContainsFunc(r.Locals, func(name string) bool { return name != "" }) {
		return 0
	}
	return len(r.Locals)
}

// inlinable is the optimiser's dictionary.
func (d *Driver) inlinable(index int32) *code.Routine {
	if r := d.words.Settled(index); r != nil && !r.Forks && d.kept(r) == 0 {
		return r
	}
	return nil
}

// Locals returns the first slots of a frame that is on the trail, as far as they can be trusted.
// If wholeFloats is true, a float local has all of its bits in its first slot, and otherwise a cell's worth in each of two.
func (t Trail) Locals(at Cursor, rp uint32) (slots []uint64, wholeFloats bool) {
	slots, trusted := t.returns[rp-t.rp:], at.Unit.Body.Kept
	if at.Unit.form != lowered {
		trusted = at.Unit.Body.Frame
	}
	return slots[:min(trusted, len(slots))], at.Unit.form != plain
}
