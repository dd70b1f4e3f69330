package explain

import (
	"iter"
	"slices"
	"strings"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/fault"
)

// PassesOn reports whether the throw under way may be of the very cell that a catch gave for a fault. It is not if that
// cell was dropped at once, or if this one was written out or worked out. It goes by the source, so the engines agree.
func (x *Witness) PassesOn(f *fault.Fault) bool {
	if x.dropsResult(f.Catch) || x.makesOperand() {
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
		} else if looked++; looked > maxCaughtCalls {
			break
		}
		inCatch = s.Origin != nil && s.Origin.Routine.Instrs[0].Op == code.Try
	}
	return fault.Site{}
}

// dropsResult reports whether what follows a call uses up its result.
func (x *Witness) dropsResult(call fault.Site) bool {
	var next []code.Instr
	if o := call.Origin; o != nil {
		next = x.meaning(o.Routine.Instrs[o.Index+1])
	} else if t := call.Token; t.Line != nil {
		for token := range strings.FieldsSeq(t.Line.Text[t.End:]) {
			next = x.meaningOf(token)
			break
		}
	}
	return len(next) > 0 && (next[0].Op == code.Drop || next[0].Op == code.ZBranch) ||
		len(next) > 1 && next[0].Op == code.Lit && next[1].Op.IsComparison()
}

// makesOperand reports whether the top cell comes from a number or from arithmetic. An argument is followed to the caller.
func (x *Witness) makesOperand() bool {
	const twoTokens = 128 // bytes
	for s := range x.sites {
		var before []code.Instr
		if o := s.Origin; o != nil {
			for _, in := range o.Routine.Instrs[max(0, o.Index-2):o.Index] {
				before = append(before, x.meaning(in)...)
			}
			// Where paths join, the cell may come by another.
			if o.Index > 0 && joinsAt(o.Routine, o.Index) {
				return false
			}
		} else if t := s.Token; t.Line != nil {
			tokens := strings.Fields(t.Line.Text[max(0, t.Start-twoTokens):t.Start])
			for _, token := range tokens[max(0, len(tokens)-2):] {
				before = append(before, x.meaningOf(token)...)
			}
		}
		if len(before) > 0 || s.Origin == nil {
			return makes(before)
		}
	}
	return false
}

// joinsAt reports whether a jump leads to an instruction from anything but a number, as in: if -9 else 0 then throw.
func joinsAt(r *code.Routine, index int) bool {
	const reach = 64
	first := max(1, index-reach)
	for i, in := range r.Instrs[first:index] {
		if in.Op.Jumps() && int(in.A) == index && (in.Op != code.Branch || r.Instrs[first+i-1].Op != code.Lit) {
			return true
		}
	}
	return false
}

// makes reports whether the last of some instructions gives a cell that is no copy of an older one.
func makes(instrs []code.Instr) bool {
	if len(instrs) == 0 {
		return false
	}
	last := instrs[len(instrs)-1].Op
	if slices.Contains([]code.Op{code.And, code.Or, code.Min, code.Max}, last) { // which may choose one
		return len(instrs) > 1 && instrs[len(instrs)-2].Op == code.Lit
	}
	return last == code.Lit || last == code.LongLit || last == code.Negate || last.IsBinary()
}

// meaning returns the instructions of a call of a primitive or a constant, and any other instruction as it is.
func (x *Witness) meaning(in code.Instr) []code.Instr {
	if w := x.Words.At(in.A); in.Op == code.Call && w != nil && (w.Kind == dict.Primitive || w.Kind == dict.Constant) {
		return w.Routine.Instrs[:len(w.Routine.Instrs)-1]
	}
	return []code.Instr{in}
}

// meaningOf is meaning for a token that was interpreted. One that is no word is taken for a number if it ends in a digit.
func (x *Witness) meaningOf(token string) []code.Instr {
	if w := x.Compiler.Find(token); w != nil {
		return x.meaning(w.Resolved().Call())
	} else if last := token[len(token)-1]; '0' <= last && last <= '9' {
		return []code.Instr{{Op: code.Lit}}
	}
	return []code.Instr{{Op: code.Call}}
}
