package vm

import "github.com/neonforth/neonforth/vm/internal/code"

// Push puts x on the data stack.
func (m *Machine) Push(x Cell) { m.stacks.Push(x) }

// Pop takes the top cell off the data stack.
func (m *Machine) Pop() Cell { return m.stacks.Pop() }

// Stack returns the data stack itself, the top last. It is good until the stack next changes.
func (m *Machine) Stack() []Cell { return m.stacks.Cells() }

// PushFlag pushes true (-1) or false (0).
func (m *Machine) PushFlag(flag bool) { m.stacks.PushFlag(flag) }

// PushDouble pushes a double, its high cell on top.
func (m *Machine) PushDouble(d int64) { m.stacks.Push2(code.Split(d)) }

// PopDouble pops a double.
func (m *Machine) PopDouble() int64 { return code.Join(m.stacks.Pop2()) }

// PopBytes pops an address and a length, and returns that part of memory as Bytes does.
func (m *Machine) PopBytes() []byte { return m.stacks.PopBytes() }

// PopString pops an address and a length, and returns a copy of that text.
func (m *Machine) PopString() string { return m.stacks.PopString() }

// PushString copies text to the next of four transient buffers, and pushes its address and length.
func (m *Machine) PushString(text string) { m.stacks.PushString(text) }

// PushFloat puts r on the float stack.
func (m *Machine) PushFloat(r float64) { m.stacks.PushFloat(r) }

// PopFloat takes the top number off the float stack.
func (m *Machine) PopFloat() float64 { return m.stacks.PopFloat() }

// FloatStack is Stack for the float stack.
func (m *Machine) FloatStack() []float64 { return m.stacks.Floats() }
