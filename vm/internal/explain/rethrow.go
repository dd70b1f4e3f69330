package explain

import (
	"iter"
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/fault"
)

// A throw of a code that was caught earlier is a rethrow, and keeps the first fault's message, unless the stack effects
// of the instructions prove that it is another cell. They are those of the threaded code, or those that the text
// interpreter has run, so the engines agree.

// maxSteps bounds the instructions that are looked at, since a program may throw in a tight loop.
const maxSteps = 64

// PassesOn reports whether the throw under way may be of the very cell that a catch gave for a fault.
func (x *Witness) PassesOn(f *fault.Fault) bool {
	if x.usesUp(x.after(f.Catch)) {
		return false
	}
	t := tracer{Witness: x, steps: maxSteps}
	for s := range x.sites {
		t.calls = append(t.calls, s)
		if s.Origin == nil || len(t.calls) == 4 {
			break
		}
	}
	if t.madeAtCall(0, cell{}) {
		return false
	}
	f.Catch = catchAmong(x.sites)
	return true
}

// catchAmong returns where the innermost catch was called, if that is near.
func catchAmong(sites iter.Seq[fault.Site]) fault.Site {
	looked, inCatch := 0, false
	for s := range sites {
		if inCatch {
			return s
		}
		looked++
		if looked > maxCaughtCalls {
			break
		}
		inCatch = s.Origin != nil && s.Origin.Routine.Catches
	}
	return fault.Site{}
}

// after returns the instructions that follow a call.
func (x *Witness) after(call fault.Site) []code.Instr {
	if o := call.Origin; o != nil {
		return o.Routine.Instrs[o.Index+1:]
	}
	return x.Compiler.Interpreted.After(call.Token)
}

// inline returns the instructions of a call of a primitive or a constant, and any other instruction as it is.
func (x *Witness) inline(instr []code.Instr) []code.Instr {
	if w := x.Words.At(instr[0].A); instr[0].Op == code.Call && w != nil && (w.Kind == dict.Primitive || w.Kind == dict.Constant) {
		return w.Routine.Instrs[:len(w.Routine.Instrs)-1]
	}
	return instr[:1]
}

// opaque reports whether an instruction's Effect leaves out some of what it does to the stack.
func opaque(in code.Instr) bool { return in.Op.Calls() || in.Op == code.PickN || in.Op == code.RollN }

// usesUp follows the top cell through some instructions, and reports whether they drop or test it and keep no copy.
func (x *Witness) usesUp(instrs []code.Instr) bool {
	depth := 0
	for i := range min(len(instrs), maxSteps) {
		for _, in := range x.inline(instrs[i:]) {
			switch e := in.Effect(); {
			case in.Op == code.Roll && depth == int(in.A):
				depth = 0
			case in.Op == code.Roll && depth < int(in.A), in.Op == code.Pick && depth != int(in.A):
				depth++
			case depth < e.In:
				return in.Op == code.Drop || in.Op == code.ZBranch || in.Op == code.NZBranch || in.Op.IsComparison()
			case opaque(in) || in.Op.Jumps() || !in.Op.Continues():
				return false
			default:
				depth += e.Out - e.In
			}
		}
	}
	return false
}

// A tracer follows the thrown cell back to where it came from, through the calls under way, the innermost first.
type tracer struct {
	*Witness
	calls []fault.Site
	steps int
}

// A cell is the one being followed.
type cell struct {
	depth int
	// chosen says that it is the top operand of and, or, min or max, which may give the other unless this is a literal.
	chosen bool
}

// madeAtCall reports whether the cell that one of the calls is given is a literal or a result of arithmetic, on every path.
func (t *tracer) madeAtCall(level int, c cell) bool {
	if level == len(t.calls) {
		return false
	}
	o := t.calls[level].Origin
	if o == nil {
		instrs := t.Compiler.Interpreted.Instrs
		return t.made(instrs, len(instrs), level, c)
	}
	if o.Routine.Instrs[o.Index].Op == code.Execute {
		c.depth++
	}
	return t.made(o.Routine.Instrs, o.Index, level, c)
}

// made is madeAtCall for the moment before any instruction.
func (t *tracer) made(instrs []code.Instr, at, level int, c cell) bool {
	t.steps--
	if t.steps < 0 || at == 0 && !t.madeAtCall(level+1, c) {
		return false
	}
	for from := max(0, at-maxSteps); from < min(len(instrs), at+maxSteps); from++ {
		in := instrs[from]
		fallsIn := from == at-1 && in.Op.Continues()
		if (fallsIn || in.Op.Jumps() && int(in.A) == at) && !t.madeBy(instrs, from, level, c) {
			return false
		}
	}
	return true
}

// madeBy is made for the moment after an instruction.
func (t *tracer) madeBy(instrs []code.Instr, at, level int, c cell) bool {
	for _, in := range slices.Backward(t.inline(instrs[at:])) {
		switch e := in.Effect(); {
		case opaque(in):
			return false
		case !in.Op.Continues() && !in.Op.Jumps(): // as exit, so no path comes this way
			return true
		case c.depth >= e.Out:
			c.depth += e.In - e.Out
		case (in.Op == code.Pick || in.Op == code.Roll) && c.depth == 0:
			c.depth = int(in.A)
		case in.Op == code.Pick || in.Op == code.Roll:
			c.depth--
		case in.Op == code.And || in.Op == code.Or || in.Op == code.Min || in.Op == code.Max:
			c.chosen = true
		default:
			return in.Op == code.Lit || in.Op == code.LongLit || !c.chosen && (in.Op == code.Negate || in.Op.IsBinary())
		}
	}
	return t.made(instrs, at, level, c)
}
