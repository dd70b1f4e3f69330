package explain

import (
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
)

// A Local is one of a running word's, with its value.
type Local struct {
	Name string // as the routine has it, so that a method's self has its space
	Cell int64
	Wide string // a double or a float, written out; empty for a cell
}

// Locals returns those that have been given a value by the time of an instruction, given the first slots of its frame.
// With wholeFloats, a float has all of its bits in its first slot.
func Locals(at code.Origin, slots []uint64, width code.Width, wholeFloats bool) (locals []Local) {
	r := at.Routine
	if len(slots) < len(r.Locals) {
		return nil
	}
	declared := make([]bool, len(r.Locals))
	for _, in := range r.Instrs[:at.Index] {
		if in.Op == code.SetLocal && int(in.A) < len(declared) {
			declared[in.A] = true
		}
	}
	for slot, name := range r.Locals {
		if name == "" || !declared[slot] {
			continue
		}
		l := Local{Name: name, Cell: width.Wrap(int64(slots[slot]))}
		switch float := slices.Contains(r.FloatLocals, int32(slot)); {
		case float && wholeFloats:
			l.Wide = fmt.Sprint(math.Float64frombits(slots[slot]))
		case float:
			l.Wide = fmt.Sprint(math.Float64frombits(uint64(width.Join(l.Cell, width.Wrap(int64(slots[slot+1]))))))
		case slices.Contains(r.DoubleLocals, int32(slot)):
			double := new(big.Int).Lsh(big.NewInt(width.Wrap(int64(slots[slot+1]))), uint(width.Bits()))
			l.Wide = fmt.Sprint(double.Add(double, new(big.Int).SetUint64(width.Unsigned(l.Cell))), ".")
		}
		locals = append(locals, l)
	}
	return locals
}
