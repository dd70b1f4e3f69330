package words

import (
	"slices"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

// arguments are those that the program has not taken yet, its own name first.
type arguments struct {
	left        [][2]vm.Cell // address and length
	count, argv vm.Cell      // the variables
	array       vm.Cell      // of their addresses
}

func defineArguments(m *inside.Machine) {
	count, argv := m.Reserve(m.CellSize()), m.Reserve(2*m.CellSize()) // the second cell is an empty array
	setOf(m).arguments = arguments{count: count, argv: argv}
	m.DefineConstant("argc", "( -- addr )", "A variable: how many arguments are left, counting the program's name.", count)
	defineAll(m, []goWord{
		{"arg", "( n -- addr len )", "Argument n, or 0 0; argument 0 is the program's name.", with(func(s *Set, m *inside.Machine) { s.arguments.push(m, m.Pop()) })},
		{"next-arg", "( -- addr len )", "Take argument 1 off the list, or give 0 0.", with(func(s *Set, m *inside.Machine) {
			if a := &s.arguments; a.push(m, 1) {
				a.left = slices.Delete(a.left, 1, 2)
				a.publish(m)
			}
		})},
	})
	m.SetCurrent(inside.GforthList)
	m.DefineConstant("argv", "( -- addr )", "A variable: the address of an array with that of each argument, which a zero byte ends.", argv)
	m.SetCurrent(inside.ForthList)
	m.Mark(inside.ReadsArguments, "argc", "arg", "next-arg", "argv")
}

// give puts the arguments on the heap.
func (a *arguments) give(m *inside.Machine, args []string) {
	a.left, a.array = nil, a.argv+m.CellSize()
	for _, arg := range args {
		a.left = append(a.left, [2]vm.Cell{newString(m, []byte(arg+"\x00")), vm.Cell(len(arg))})
	}
	if len(args) > 0 {
		a.array = newString(m, make([]byte, int(m.CellSize())*(len(args)+1)))
	}
	m.Store(a.argv, a.array)
	a.publish(m)
}

func (a *arguments) push(m *inside.Machine, n vm.Cell) bool {
	a.left = a.left[:min(uint64(len(a.left)), uint64(m.Fetch64(a.count)))] // a program may drop some by changing argc
	if n < 0 || int(n) >= len(a.left) {
		pushPair(m, 0, 0)
		return false
	}
	pushPair(m, a.left[n][0], a.left[n][1])
	return true
}

func (a *arguments) publish(m *inside.Machine) {
	m.Store(a.count, vm.Cell(len(a.left)))
	m.NoteArguments(len(a.left) > 1)
	for i, arg := range append(a.left, [2]vm.Cell{}) {
		m.Store(a.array+vm.Cell(i)*m.CellSize(), arg[0])
	}
}
