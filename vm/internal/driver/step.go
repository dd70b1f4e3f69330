package driver

import (
	"fmt"
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/optimise"
	"github.com/neonforth/neonforth/vm/internal/source"
)

// step runs the instruction at the cursor, checking everything.
func (d *Driver) step(start *checkpoint) action {
	s, u := d.core.State, d.at.Unit
	if d.Watcher != nil {
		d.Watcher.Stepping(d.at)
	} else {
		d.noteStep(u)
	}
	d.spend(1)
	in := u.Body.Instrs[d.at.PC]
	if in.Op == code.Class && s.SP == 0 {
		d.classes.Bind(in.A)
	}
	if in.Op != code.Send && in.Op != code.Lookup { // Bind has more to say about a missing receiver
		if s.RP < core.ReturnFloor {
			d.returnOverflow()
		}
		d.stacks.Check(in.Effect())
	}
	switch in.Op {
	case code.Call:
		if w := u.forgotten.at(in.A); w != nil {
			callee := d.forgottenUnit(u.forgotten, w)
			d.pushFrame(d.at)
			return d.enterUnit(callee)
		}
		return d.callFromStep(d.callee(in.A))
	case code.Throw:
		if n := d.stacks.Pop64(); n != 0 {
			return d.throwFromStep(n, start)
		}
		d.at.PC++
		return d.handOver()
	case code.TakeScratch:
		d.stacks.Push(d.stacks.TakeScratch(in.A))
		d.at.PC++
		return d.handOver()
	case code.Fail:
		return d.failFromStep(start)
	case code.Execute:
		w := d.executable(s.Cell(s.SP))
		s.SP--
		d.noteTarget(w)
		return d.callFromStep(w)
	case code.Send:
		return d.callFromStep(d.classes.Bind(in.A))
	case code.Lookup:
		d.stacks.Push(d.classes.Bind(in.A).Token())
		d.at.PC++
		return d.handOver()
	case code.Exit:
		s.RP += uint32(d.at.Unit.Body.Frame)
		d.at = Cursor{}
		return returning
	}
	ran, jumped := d.stepper.Step(in)
	switch {
	case !ran:
		d.diagnose(in)
	case jumped && int(in.A) <= d.at.PC && d.Watcher == nil:
		d.at.PC = int(in.A)
		d.noteTurn()
	case jumped:
		d.at.PC = int(in.A)
	default:
		d.at.PC++
	}
	return d.handOver()
}

func (d *Driver) callFromStep(w *dict.Word) action {
	d.pushFrame(d.at)
	return d.enter(w)
}

// executable is the dictionary's Word, with a better message for a deferred word that was never set.
func (d *Driver) executable(xt int64) *dict.Word {
	at := d.at
	owner := d.words.At(at.Origin().Routine.Owner)
	if xt == 0 && owner != nil && owner.Kind == dict.Deferred {
		d.faults.Throw(fault.Address, owner.Name+" has no action yet")
	}
	return d.words.Executable(xt)
}

// diagnose says why an instruction, whose operands are on the stacks, could not be done.
func (d *Driver) diagnose(in code.Instr) {
	operand := d.stacks.Pick
	switch in.Op {
	case code.Fetch, code.Store, code.PlusStore:
		d.memory.Invalid(operand(0), int64(d.core.Width))
	case code.CFetch, code.CStore:
		d.memory.Invalid(operand(0), 1)
	case code.WFetch, code.SWFetch, code.WStore:
		d.memory.Invalid(operand(0), 2)
	case code.FFetch, code.FStore:
		d.memory.Invalid(operand(0), 8)
	case code.Move, code.Compare:
		d.memory.Range(operand(2), operand(0))
		d.memory.Range(operand(1), operand(0))
	case code.Fill:
		d.memory.Range(operand(2), operand(1))
	case code.Div, code.Mod, code.FloorDiv, code.FloorMod, code.UMDiv, code.SMDiv:
		if operand(0) == 0 {
			d.faults.Throw(fault.Division, "division by zero")
		}
		d.faults.Throw(fault.Range, "result out of range: the quotient does not fit in a cell")
	case code.FToD:
		d.faults.Throwf(fault.FloatRange, "floating-point result out of range: %g does not fit in a double", d.core.Floats[d.core.FP])
	case code.PickN:
		d.stacks.Pop64() // a constant index is never on the stack
		d.stacks.Underflow(fault.Underflow)
	case code.Bound:
		d.outOfRange(operand(1), operand(0))
	case code.Element:
		count := int64(d.core.Header(core.HeaderCount))
		d.memory.Range(operand(0)+count, -count)
		d.outOfRange(operand(1), d.memory.Fetch64(Cell(operand(0)+count)))
	case code.Class:
		d.classes.Bind(in.A)
	case code.RPush:
		d.stacks.AuxOverflow()
	case code.RPick, code.RDrop, code.RLeave, code.Imbalance:
		if in.Op == code.Imbalance && in.A == optimise.LeavesCatch {
			d.faults.Throw(fault.Imbalance, "return stack imbalance: r> drop cannot leave catch or try")
		}
		d.imbalance(in.Op == code.RLeave || in.Op == code.Imbalance && in.A == 1)
	}
	panic(fmt.Sprintf("vm: %v was declined for no reason", in))
}

func (d *Driver) outOfRange(index, count int64) {
	if count == 0 {
		d.faults.Throwf(fault.Index, "index %d is out of range: the collection is empty", index)
	}
	d.faults.Throwf(fault.Index, "index %d is outside 0..%d", index, count-1)
}

func (d *Driver) imbalance(leftOver bool) {
	at := d.at
	cause := "it reaches for a cell that it did not put there; a return address can only be dropped, and for coroutines there are tasks"
	origin := at.Origin()
	if word := origin.Place().Text(); slices.Contains([]string{"i", "j", "k"}, source.Fold(word)) {
		cause = word + " is the index of a do loop in the same word, and there is no such loop"
	}
	if leftOver {
		cause = "it returns with cells still there; each >r needs an r>, and exit inside a loop needs unloop"
	}
	d.faults.Throwf(fault.Imbalance, "return stack imbalance in %s: %s", origin.Routine.Name, cause)
}

func (d *Driver) returnOverflow() {
	d.faults.Throw(fault.ReturnOverflow, "return stack overflow: calls are nested too deeply")
}
