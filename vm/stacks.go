package vm

// Push puts x on the data stack.
func (m *Machine) Push(x Cell) { m.stacks.Push(x) }

// Pop takes the top cell off the data stack.
func (m *Machine) Pop() Cell { return m.stacks.Pop() }

// Push64 is Push for any number, which it wraps to the width of a cell.
func (m *Machine) Push64(x int64) { m.stacks.Push64(x) }

// Pop64 is Pop for a cell of either width, whose sign it extends.
func (m *Machine) Pop64() int64 { return m.stacks.Pop64() }

// Depth returns the number of cells on the data stack.
func (m *Machine) Depth() int { return m.stacks.Depth() }

// Stack returns the data stack itself, the top last. It is good until the stack next changes.
// With cells of 64 bits it is a copy, which has the nearest Cell to each.
func (m *Machine) Stack() []Cell { return m.stacks.Cells() }

// Stack64 returns a copy of the data stack, the top last.
func (m *Machine) Stack64() []int64 { return m.stacks.Top(m.stacks.Depth()) }

// PushFlag pushes true (-1) or false (0).
func (m *Machine) PushFlag(flag bool) { m.stacks.PushFlag(flag) }

// PushDouble pushes a double, its high cell on top.
func (m *Machine) PushDouble(d int64) { m.stacks.PushDouble(d) }

// PopDouble pops a double, and throws if it needs more than 64 bits.
func (m *Machine) PopDouble() int64 { return m.stacks.PopDouble() }

// PopBytes pops an address and a length, and returns that part of memory as Bytes does.
func (m *Machine) PopBytes() []byte { return m.stacks.PopBytes() }

// PopString pops an address and a length, and returns a copy of that text.
func (m *Machine) PopString() string { return m.stacks.PopString() }

// PushHeapString copies text to a new heap block, and pushes its address and length.
// It lasts until the program, or [Machine.Free], frees that address.
func (m *Machine) PushHeapString(text string) {
	m.stacks.Push2(m.memory.NewString(text, 0), Cell(len(text)))
}

// PushString is PushHeapString for a word's passing result, which nobody has to free.
// It takes turns with s" at four buffers, so the fifth string overwrites the first.
func (m *Machine) PushString(text string) { m.stacks.PushString(text) }

// PushFloat puts r on the float stack.
func (m *Machine) PushFloat(r float64) { m.stacks.PushFloat(r) }

// PopFloat takes the top number off the float stack.
func (m *Machine) PopFloat() float64 { return m.stacks.PopFloat() }

// FloatStack is Stack for the float stack.
func (m *Machine) FloatStack() []float64 { return m.stacks.Floats() }
