package vm

import "github.com/neonforth/neonforth/vm/internal/fault"

// Push puts x on the data stack.
func (m *Machine) Push(x Cell) { m.stacks.Push(x) }

// Pop takes the top cell off the data stack.
func (m *Machine) Pop() Cell { return m.stacks.Pop() }

// Push64 is Push for a cell of either width. It throws if x does not fit in one as a signed number.
func (m *Machine) Push64(x int64) { m.stacks.Push64(m.fitted(x)) }

func (m *Machine) fitted(x int64) int64 {
	if width := m.memory.Width; width.Wrap(x) != x {
		m.faults.Throwf(fault.Range, "%d is out of range: it does not fit in a cell of %d bits", x, width.Bits())
	}
	return x
}

// Pop64 is Pop for a cell of either width, whose sign it extends.
func (m *Machine) Pop64() int64 { return m.stacks.Pop64() }

// Depth returns the number of cells on the data stack.
func (m *Machine) Depth() int { return m.stacks.Depth() }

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

// PushString is PushHeapString for a string that nobody has to free. It is charged to the memory limit, and lasts
// until the outermost [Machine.Run] returns, and then for as long as the data stack has its address.
func (m *Machine) PushString(text string) { m.stacks.Lend(text) }

// PushTransient is PushString for a word that may be called without end. Its string lasts until later transient
// strings have taken 1/256 of the memory limit, and at least until the fourth of them.
func (m *Machine) PushTransient(text string) { m.stacks.PushTransient(text) }

// PushFloat puts r on the float stack.
func (m *Machine) PushFloat(r float64) { m.stacks.PushFloat(r) }

// PopFloat takes the top number off the float stack.
func (m *Machine) PopFloat() float64 { return m.stacks.PopFloat() }

// FloatStack returns the float stack itself, the top last. It is good until that stack next changes.
func (m *Machine) FloatStack() []float64 { return m.stacks.Floats() }
