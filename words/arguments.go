package words

import (
	"slices"

	"github.com/neonforth/neonforth/vm"
)

// arguments are those that the program has not taken yet, its own name first.
type arguments struct {
	left         [][2]vm.Cell // address and length
	count, first vm.Cell      // the variable argc, and the addresses that argv leads to
}

func (s *Set) defineArguments() {
	m, a := s.m, new(arguments)
	for _, arg := range s.options.Args {
		length := vm.Cell(len(arg))
		address := m.Reserve(length + 1)
		copy(m.Bytes(address, length), arg)
		a.left = append(a.left, [2]vm.Cell{address, length})
	}
	a.count, a.first = m.Reserve(m.CellSize()), m.Reserve(m.CellSize()*vm.Cell(len(a.left)+1))
	a.publish(m)
	push := func(m *vm.Machine, n vm.Cell) bool {
		a.left = a.left[:min(uint64(len(a.left)), uint64(m.Fetch64(a.count)))] // a program may drop some by changing argc
		if n < 0 || int(n) >= len(a.left) {
			pushPair(m, 0, 0)
			return false
		}
		pushPair(m, a.left[n][0], a.left[n][1])
		return true
	}
	m.DefineConstant("argc", "( -- addr )", "A variable: how many arguments are left, counting the program's name.", a.count)
	s.defineAll([]goWord{
		{"arg", "( n -- addr len )", "Argument n, or 0 0; argument 0 is the program's name.", func(m *vm.Machine) { push(m, m.Pop()) }},
		{"next-arg", "( -- addr len )", "Take argument 1 off the list, or give 0 0.", func(m *vm.Machine) {
			if push(m, 1) {
				a.left = slices.Delete(a.left, 1, 2)
				a.publish(m)
			}
		}},
	})

	argv := m.Reserve(m.CellSize())
	m.Store(argv, a.first)
	m.SetCurrent(vm.GforthList)
	m.DefineConstant("argv", "( -- addr )", "A variable: the address of an array with that of each argument, which a zero byte ends.", argv)
	m.SetCurrent(vm.ForthList)
}

func (a *arguments) publish(m *vm.Machine) {
	m.Store(a.count, vm.Cell(len(a.left)))
	for i, arg := range append(a.left, [2]vm.Cell{}) {
		m.Store(a.first+vm.Cell(i)*m.CellSize(), arg[0])
	}
}
