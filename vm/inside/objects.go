package inside

import (
	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/internal/core"
)

// Disposed is the class of an object that has been disposed of.
//
// A class is a cell, and an object is any address whose preceding cell holds one. An indexed object has three
// more cells before that, which the private word (element) reads:
//
//	| count | element width | offset of element 0 | class | ivars ... | elements ...
//	                                                      ^ the object
const Disposed vm.Cell = core.ClassBase

// NewClass makes a method table and returns its class. Parent is 0 for a root.
// A word stands for it in help and see, and it is forgotten with the newest word.
func (m *Machine) NewClass(name string, parent, word vm.Cell) vm.Cell {
	return m.parts.Classes.Add(name, parent, m.parts.Words.Word(word))
}

// ClassName returns a class's name, or "" if x is no class.
func (m *Machine) ClassName(x vm.Cell) string { return m.parts.Classes.NameOf(x) }

// ClassOf returns the class of the object at x, which may be Disposed, or 0 if x is no object.
func (m *Machine) ClassOf(x vm.Cell) vm.Cell { return m.parts.Classes.Of(x) }

// SetMethod makes a word the class's method for a selector. The word finds the receiver on top of its arguments.
// The method is forgotten with the newest word.
func (m *Machine) SetMethod(class vm.Cell, selector string, xt vm.Cell) {
	m.parts.Classes.SetMethod(m.parts.Classes.Class(class), selector, m.parts.Words.Word(xt))
}

// Method returns the execution token of the method that a class has or inherits for a selector.
// If there is none it throws, with the nearest selector that the class does know.
func (m *Machine) Method(class vm.Cell, selector string) vm.Cell {
	w := m.parts.Classes.Method(m.parts.Classes.Class(class), selector)
	if m.parts.Survey != nil {
		m.parts.Survey.NoteMethod(selector, w)
	}
	return w.Token()
}

// Send is a late-bound message to the object on top of the stack: compiled if the machine is compiling,
// and otherwise sent now.
func (m *Machine) Send(selector string) { m.parts.Interpreter.Send(selector) }

// Bind returns the method that the object on top of the stack has for a selector, and leaves the object there.
// It throws, naming the selector, if that is no object, was disposed of, or has no such method.
func (m *Machine) Bind(selector string) vm.Cell {
	return m.parts.Classes.BindName(selector).Token()
}
