package optimise

import (
	"cmp"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/effect"
)

// Leaving makes r> drop, by which a word leaves its caller, an outcome of the call. No return address is touched.
//
// A routine counts in a frame slot how many it has dropped, and as it returns puts that count in a cell of the memory.
// After each call that may end so, the caller tests the cell, and goes to its own end unless that is zero. What is left of
// the count, less its own items and its return address, it passes on. All that is ordinary code, to inline and to plan.
type Leaving struct {
	Cell     int32 // its address
	MayLeave func(word int32) bool
	BuiltIn  func(word int32) bool
}

// LeavesCatch is the operand of the Imbalance that stands for an attempt to leave catch.
const LeavesCatch = 2

// slots returns how many a routine needs for that.
func (v *Leaving) slots(r *code.Routine) int32 {
	if v == nil || r.Places == nil {
		return 0
	}
	return 1
}

// tests reports whether a routine must look at the cell after an instruction. What the system has written, such as
// a deferred word, stands for no call of its own, and nor does the last call in a word of the library, such as perform.
func (v *Leaving) tests(r *code.Routine, flat effect.Flat, pc int) bool {
	switch in := flat.Instrs[pc]; {
	case !in.Op.Calls(), r.Epilogue != 0 && flat.From[pc] >= r.Epilogue:
		return false
	case r.Places == nil:
		return r.Catches
	case v.BuiltIn(r.Owner) && flat.Instrs[pc+1].Op == code.Exit:
		return false
	default:
		return in.Op != code.Call || v.MayLeave(in.A)
	}
}

// spellOut returns a flat routine with those counts and tests.
func (v *Leaving) spellOut(r *code.Routine, flat effect.Flat, dictionary effect.Dictionary) effect.Flat {
	if v == nil || r.Places == nil && !r.Catches {
		return flat
	}
	drops, depths := flat.ReturnDrops(r, dictionary)
	lit := func(n int32) code.Instr { return code.Instr{Op: code.Lit, A: n} }
	op := func(op code.Op) code.Instr { return code.Instr{Op: op} }
	cell, slot := lit(v.Cell), int32(len(r.Locals))
	count, setCount := code.Instr{Op: code.Local, A: slot}, code.Instr{Op: code.SetLocal, A: slot}

	out, moved, pc := effect.Flat{UsesAux: flat.UsesAux}, make([]int32, len(flat.Instrs)), 0
	emit := func(instrs ...code.Instr) {
		for _, in := range instrs {
			out.Instrs, out.From, out.InLoop = append(out.Instrs, in), append(out.From, flat.From[pc]), append(out.InLoop, flat.InLoop[pc])
		}
	}
	end, counts := len(flat.Instrs)-1, drops != nil
	for pc := range flat.Instrs {
		counts = counts || v.tests(r, flat, pc)
		if pc < end && flat.From[pc] == cmp.Or(r.Epilogue, -1) {
			end = pc
		}
	}
	if r.Catches {
		counts = false
	} else {
		emit(lit(0), setCount)
	}
	for pc = range flat.Instrs {
		in := flat.Instrs[pc]
		switch moved[pc] = int32(len(out.Instrs)); {
		case drops != nil && drops[pc] && in.Op == code.RPick:
			emit(lit(0))
		case drops != nil && drops[pc]:
			emit(count, lit(1), op(code.Add), setCount)
		case in.Op == code.Exit && counts:
			emit(count, cell, op(code.Store), in)
		default:
			emit(in)
		}
		if !v.tests(r, flat, pc) {
			continue
		}
		emit(cell, op(code.Fetch), code.Instr{Op: code.ZBranch, A: int32(pc + 1)})
		if r.Catches {
			emit(code.Instr{Op: code.Imbalance, A: LeavesCatch})
			continue
		}
		items := int32(0)
		if depths != nil {
			items = max(depths[pc], 0)
		}
		emit(cell, op(code.Fetch), lit(items+1), op(code.Sub), lit(0), op(code.Max), count, op(code.Add), setCount, lit(0), cell, op(code.Store))
		for range items {
			emit(op(code.RDrop))
		}
		emit(code.Instr{Op: code.Branch, A: int32(end)})
	}
	for i, in := range out.Instrs {
		if in.Op.Jumps() {
			out.Instrs[i].A = moved[in.A]
		}
	}
	return out
}
