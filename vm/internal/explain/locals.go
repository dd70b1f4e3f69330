package explain

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/space"
)

// A Local is one of a running word's, with its value.
type Local struct {
	Name string // as the routine has it, so that a method's self has its space
	Cell int64
	Wide string // a string, a double or a float, written out; empty for a cell

	push [2]code.Instr // only a string or a double needs both
	pair bool
}

// Push returns the code that pushes the local's value.
func (l Local) Push() []code.Instr {
	if l.pair {
		return l.push[:]
	}
	return l.push[:1]
}

// Locals appends those that have been given a value by the time of an instruction, given the first slots of its frame.
// With wholeFloats, a float has all of its bits in its first slot.
func Locals(locals []Local, at code.Origin, slots []uint64, memory *space.Memory, wholeFloats bool) []Local {
	r, width := at.Routine, memory.Width
	if len(r.Locals) == 0 || len(slots) < len(r.Locals) {
		return locals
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
		l.push[0] = code.Literal(l.Cell)
		switch {
		case slices.Contains(r.FloatLocals, int32(slot)):
			bits := slots[slot]
			if !wholeFloats {
				bits = uint64(width.Join(l.Cell, width.Wrap(int64(slots[slot+1]))))
			}
			float := math.Float64frombits(bits)
			l.Wide, l.push[0] = fmt.Sprint(float), code.FloatLiteral(float)
		case slices.Contains(r.DoubleLocals, int32(slot)):
			high := width.Wrap(int64(slots[slot+1]))
			l.Wide, l.push[1], l.pair = showPair(memory, l.Cell, high), code.Literal(high), true
		}
		locals = append(locals, l)
	}
	return locals
}

// showPair writes two cells as a string if they are the address and the length of some memory, and otherwise as a double.
// A double would have to be huge, and have its low cell within the memory, to be taken for a string.
func showPair(memory *space.Memory, low, high int64) string {
	const longest = 60
	if size := int64(memory.Size()); low >= core.FirstAddress && high > 0 && high <= size && low <= size-high {
		text := strconv.Quote(string(memory.Range(low, min(high, longest))))
		if high > longest {
			text += fmt.Sprintf("...(%d bytes)", high)
		}
		return text
	}
	return showDouble(memory.Width, low, high) + "."
}

func showDouble(w code.Width, low, high int64) string {
	if w == code.Narrow || high == low>>63 {
		return fmt.Sprint(w.Join(low, high))
	}
	sign := ""
	if high < 0 {
		sign = "-"
		low, high = w.Negate(low, high)
	}
	upper, lower := bits.Div64(uint64(high), uint64(low), 1e19)
	return sign + strings.TrimLeft(fmt.Sprintf("%d%019d", upper, lower), "0")
}
