package classes

import (
	"strings"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

// A Method is one that is written in Go. It finds its receiver on top of its arguments, which Effect leaves out.
type Method struct {
	Selector, Effect, Doc string
	Run                   func(*inside.Machine)
}

// NewHostClass makes a subclass of Object with no ivars, for objects that stand for the host's values, and returns its id.
// No word has its name, so a program can neither make an instance nor inherit from it.
func NewHostClass(m *inside.Machine, name string, methods []Method) vm.Cell {
	m.FindIn(inside.NeonList, "Object") // which loads the root
	l, here := inside.StateOf[*layer](m), m.Allot(0)
	m.Charge(classCost)
	c := &class{name: name, cell: l.cell, selectors: map[string]visibility{}}
	c.word = m.DefineUnlisted(name, "( -- )", "", func(*inside.Machine) {})
	l.inherit(c, l.root)
	m.OnForget(func() { l.classes[c.id-inside.Disposed] = nil })
	for _, method := range methods {
		effect := strings.Replace(method.Effect, "--", "self --", 1)
		m.SetMethod(c.id, method.Selector, m.DefineUnlisted(name+" "+method.Selector, effect, method.Doc, method.Run))
	}
	c.finished = true
	m.Allot(here - m.Allot(0)) // defining aligns, and the program may be laying down bytes
	return c.id
}

// NameHostObject defines a named object of such a class, and returns its address.
func NameHostObject(m *inside.Machine, name string, class vm.Cell) vm.Cell {
	l := inside.StateOf[*layer](m)
	return l.newNamed(l.byID(class), name)
}

// NewHostObject makes one on the heap.
func NewHostObject(m *inside.Machine, class vm.Cell) vm.Cell {
	l := inside.StateOf[*layer](m)
	return l.newOnHeap(l.byID(class)).address
}

// DisposeHostObject frees what NewHostObject made, unless the program has done away with it.
func DisposeHostObject(m *inside.Machine, address, class vm.Cell) {
	l := inside.StateOf[*layer](m)
	if c := l.byID(class); c != nil && m.ClassOf(address) == class && m.BlockSize(address-c.headerSize()) != 0 {
		l.destroy(object{address: address, class: c})
	}
}
