package vm

// Push puts x on the data stack.
func (m *Machine) Push(x Cell) { m.parts().Stacks.Push(x) }

// Pop takes the top cell off the data stack.
func (m *Machine) Pop() Cell { return m.parts().Stacks.Pop() }

// Push64 is Push for a cell of either width. It throws if x does not fit in one as a signed number.
func (m *Machine) Push64(x int64) { m.parts().Stacks.PushFitted(x) }

// Pop64 is Pop for a cell of either width, whose sign it extends.
func (m *Machine) Pop64() int64 { return m.parts().Stacks.Pop64() }

// Depth returns the number of cells on the data stack.
func (m *Machine) Depth() int { return m.parts().Stacks.Depth() }

// Stack64 returns a copy of the data stack, the top last.
func (m *Machine) Stack64() []int64 { return m.parts().Stacks.Top(m.parts().Stacks.Depth()) }

// PushFlag pushes true (-1) or false (0).
func (m *Machine) PushFlag(flag bool) { m.parts().Stacks.PushFlag(flag) }

// PopBytes pops an address and a length, and returns that part of memory as Bytes does.
func (m *Machine) PopBytes() []byte { return m.parts().Stacks.PopBytes() }

// PopString pops an address and a length, and returns a copy of that text.
func (m *Machine) PopString() string { return m.parts().Stacks.PopString() }

// PushHeapString copies text to a new heap block, and pushes its address and length.
// It lasts until the program, or [Machine.Free], frees that address.
func (m *Machine) PushHeapString(text string) {
	m.parts().Stacks.Push2(m.parts().Memory.NewString(text, 0), Cell(len(text)))
}

// PushString is PushHeapString for a string that nobody has to free. It is charged to the memory limit, and lasts
// until the outermost [Machine.Run] returns, and then for as long as the data stack has its address.
func (m *Machine) PushString(text string) { m.parts().Stacks.Lend(text) }

// PushTransient is PushString for a word that may be called without end. Its string lasts until later transient
// strings have taken 1/256 of the memory limit, and at least until the fourth of them.
func (m *Machine) PushTransient(text string) { m.parts().Stacks.PushTransient(text) }

// PushFloat puts r on the float stack.
func (m *Machine) PushFloat(r float64) { m.parts().Stacks.PushFloat(r) }

// PopFloat takes the top number off the float stack.
func (m *Machine) PopFloat() float64 { return m.parts().Stacks.PopFloat() }
