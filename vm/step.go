package vm

import (
	"fmt"
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
)

// step runs the instruction at the cursor, checking everything.
func (m *Machine) step(start *checkpoint) action {
	d, s := &m.driver, m.core.State
	if d.watcher != nil {
		d.watcher.stepping(d.at)
	}
	if s.Fuel--; s.Fuel <= 0 {
		m.refuel()
	}
	in := d.at.unit.body.Instrs[d.at.pc]
	if in.Op != code.Send && in.Op != code.Lookup { // bind has more to say about a missing receiver
		m.checkStacks(in.Effect())
	}
	switch in.Op {
	case code.Call:
		return m.callFromStep(m.callee(in.A))
	case code.Execute:
		w := m.executable(s.Data[s.SP])
		s.SP--
		return m.callFromStep(w)
	case code.Send:
		return m.callFromStep(m.bind(in.A))
	case code.Lookup:
		m.Push(m.bind(in.A).token())
		d.at.pc++
		return m.handOver()
	case code.Exit:
		s.RP += uint32(d.at.unit.body.Frame)
		d.at = cursor{}
		return returning
	}
	ran, jumped := d.stepper.Step(in)
	switch {
	case !ran && in.Op == code.Throw:
		return m.throwFromStep(m.Pop(), start)
	case !ran:
		m.fault(in)
	case jumped:
		d.at.pc = int(in.A)
	default:
		d.at.pc++
	}
	return m.handOver()
}

func (m *Machine) checkStacks(e code.Effect) {
	switch s := m.core.State; {
	case s.RP < core.ReturnFloor:
		m.returnOverflow()
	case int(s.SP) < e.In:
		m.underflow(codeUnderflow)
	case int(s.FP) < e.FIn:
		m.underflow(codeFloatUnderflow)
	case int(s.SP)-e.In+e.Out > core.MaxDepth:
		m.overflow()
	case int(s.FP)-e.FIn+e.FOut > core.MaxFloatDepth:
		m.floatOverflow()
	}
}

func (m *Machine) callFromStep(w *word) action {
	m.pushFrame(m.driver.at)
	return m.enter(w, false)
}

// executable is word, with a better message for a deferred word that was never set.
func (m *Machine) executable(xt Cell) *word {
	at := m.driver.at
	owner := m.lookupToken(core.TokenBase + at.unit.body.Origins[at.pc].Routine.Owner)
	if xt == 0 && owner != nil && owner.kind == deferredWord {
		m.Throw(codeAddress, owner.name+" has no action yet")
	}
	return m.word(xt)
}

// throwFromStep goes straight to the catch if no Go word is in the way, which makes a caught throw cheap.
func (m *Machine) throwFromStep(code Cell, start *checkpoint) action {
	d := &m.driver
	if !m.catchesWithin(start) {
		m.raise(m.thrown(code))
	}
	if d.caught != nil && d.caught.Code != code {
		d.caught = nil
	}
	return m.catch(code, start)
}

// fault says why an instruction, whose operands are on the stacks, could not be done.
func (m *Machine) fault(in code.Instr) {
	stack := m.Stack()
	operand := func(depth int) Cell { return stack[len(stack)-1-depth] }
	switch in.Op {
	case code.Fetch, code.Store, code.PlusStore:
		m.invalidAddress(operand(0), cellSize)
	case code.CFetch, code.CStore:
		m.invalidAddress(operand(0), 1)
	case code.WFetch, code.SWFetch, code.WStore:
		m.invalidAddress(operand(0), 2)
	case code.FFetch, code.FStore:
		m.invalidAddress(operand(0), 8)
	case code.Move, code.Compare:
		m.Bytes(operand(2), operand(0))
		m.Bytes(operand(1), operand(0))
	case code.Fill:
		m.Bytes(operand(2), operand(1))
	case code.Div, code.Mod, code.UMDiv, code.SMDiv:
		if operand(0) == 0 {
			m.Throw(codeDivision, "division by zero")
		}
		m.Throw(codeRange, "result out of range: the quotient does not fit in a cell")
	case code.FToD:
		m.Throw(codeFloatRange, fmt.Sprintf("floating-point result out of range: %g does not fit in a double", m.core.Floats[m.core.FP]))
	case code.PickN:
		m.Pop() // a constant index is never on the stack
		m.underflow(codeUnderflow)
	case code.Bound:
		m.outOfRange(operand(1), operand(0))
	case code.Element:
		m.Bytes(operand(0)+core.HeaderCount, -core.HeaderCount)
		m.outOfRange(operand(1), m.Fetch(operand(0)+core.HeaderCount))
	case code.RPush:
		m.auxOverflow()
	case code.RPick, code.RDrop, code.RLeave, code.Imbalance:
		m.imbalance(in.Op == code.RLeave || in.Op == code.Imbalance && in.A == 1)
	}
	panic(fmt.Sprintf("vm: %v was declined for no reason", in))
}

func (m *Machine) outOfRange(index, count Cell) {
	if count == 0 {
		m.Throw(codeIndex, fmt.Sprintf("index %d is out of range: the collection is empty", index))
	}
	m.Throw(codeIndex, fmt.Sprintf("index %d is outside 0..%d", index, count-1))
}

func (m *Machine) imbalance(leftOver bool) {
	at := m.driver.at
	cause := "it reaches for a cell that it did not put there, and return addresses are out of reach"
	origin := at.unit.body.Origins[at.pc]
	if word := origin.Place().Text(); slices.Contains([]string{"i", "j", "k"}, fold(word)) {
		cause = word + " is the index of a do loop in the same word, and there is no such loop"
	}
	if leftOver {
		cause = "it returns with cells still there; each >r needs an r>, and exit inside a loop needs unloop"
	}
	m.Throw(codeImbalance, fmt.Sprintf("return stack imbalance in %s: %s", origin.Routine.Name, cause))
}

func (m *Machine) returnOverflow() {
	m.Throw(codeReturnOverflow, "return stack overflow: calls are nested too deeply")
}

func (m *Machine) auxOverflow() {
	m.Throw(codeReturnOverflow, fmt.Sprintf("return stack overflow: >r holds at most %d cells", core.AuxSize-1))
}
