package vm

import (
	"fmt"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
)

// Push puts x on the data stack.
func (m *Machine) Push(x Cell) {
	s := m.core.State
	if s.SP >= core.MaxDepth {
		m.overflow()
	}
	s.SP++
	s.Data[s.SP] = x
}

// Pop takes the top cell off the data stack.
func (m *Machine) Pop() Cell {
	s := m.core.State
	if s.SP == 0 {
		m.underflow(codeUnderflow)
	}
	s.SP--
	return s.Data[s.SP+1]
}

// Stack returns the data stack itself, the top last. It is good until the stack next changes.
func (m *Machine) Stack() []Cell { return m.core.Data[1 : m.core.SP+1 : m.core.SP+1] }

// PushFlag pushes true (-1) or false (0).
func (m *Machine) PushFlag(flag bool) { m.Push(code.Flag(flag)) }

// PushDouble pushes a double, its high cell on top.
func (m *Machine) PushDouble(d int64) { m.push2(code.Split(d)) }

// PopDouble pops a double.
func (m *Machine) PopDouble() int64 { return code.Join(m.pop2()) }

// PopBytes pops an address and a length, and returns that part of memory as Bytes does.
func (m *Machine) PopBytes() []byte { return m.Bytes(m.pop2()) }

// PopString pops an address and a length, and returns a copy of that text.
func (m *Machine) PopString() string { return string(m.PopBytes()) }

// PushString copies text to the next of four transient buffers, and pushes its address and length.
func (m *Machine) PushString(text string) {
	r := &m.reader
	r.turn = (r.turn + 1) % len(r.transient)
	buffer := &r.transient[r.turn]
	if len(text) > int(m.BlockSize(*buffer)) || *buffer == 0 {
		m.Free(*buffer)
		*buffer = 0
		address, ok := m.Allocate(Cell(min(max(len(text), 256), maxMemory)))
		if !ok {
			m.Throw(codeAllocate, fmt.Sprintf("out of memory: no room for a string of %d bytes", len(text)))
		}
		*buffer = address
	}
	copy(m.Bytes(*buffer, Cell(len(text))), text)
	m.push2(*buffer, Cell(len(text)))
}

// PushFloat puts r on the float stack.
func (m *Machine) PushFloat(r float64) {
	s := m.core.State
	if s.FP >= core.MaxFloatDepth {
		m.floatOverflow()
	}
	s.FP++
	s.Floats[s.FP] = r
}

// PopFloat takes the top number off the float stack.
func (m *Machine) PopFloat() float64 {
	s := m.core.State
	if s.FP == 0 {
		m.underflow(codeFloatUnderflow)
	}
	s.FP--
	return s.Floats[s.FP+1]
}

// FloatStack is Stack for the float stack.
func (m *Machine) FloatStack() []float64 { return m.core.Floats[1 : m.core.FP+1 : m.core.FP+1] }

func (m *Machine) push2(below, top Cell) {
	m.Push(below)
	m.Push(top)
}

func (m *Machine) pop2() (below, top Cell) {
	top = m.Pop()
	return m.Pop(), top
}

func (m *Machine) overflow() {
	m.Throw(codeOverflow, fmt.Sprintf("stack overflow: the limit is %d cells", core.MaxDepth))
}

func (m *Machine) floatOverflow() {
	m.Throw(codeFloatOverflow, fmt.Sprintf("floating-point stack overflow: the limit is %d numbers", core.MaxFloatDepth))
}

// underflow names the word that went short, with what it takes.
func (m *Machine) underflow(throwCode Cell) {
	message := standardMessage(throwCode)
	if name, effect := m.culprit(); effect != "" {
		message += fmt.Sprintf(": %s takes %s", name, effect)
	} else if name != "" {
		message += " at " + name
	}
	if s := m.reader.source; throwCode == codeFloatUnderflow && s != nil && s.line != nil {
		message += mistakenDouble(s.line.Text)
	}
	m.Throw(throwCode, message)
}
