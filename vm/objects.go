package vm

import (
	"fmt"
	"maps"
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
)

// Disposed is the class of an object that has been disposed of.
//
// A class is a cell, and an object is any address whose preceding cell holds one. An indexed object has three
// more cells before that, which the private word (element) reads:
//
//	| count | element width | offset of element 0 | class | ivars ... | elements ...
//	                                                      ^ the object
const Disposed Cell = core.ClassBase

const maxClasses = 1 << 24

type class struct {
	name    string
	parent  *class
	methods map[string]*word // by folded selector
	word    *word            // that was the newest when it was made
}

type objects struct {
	classes   []*class // nil at 0, which is Disposed, and where one was forgotten: their objects may outlive them
	selectors map[string]int32
	methods   map[string][]*word // of all classes, by folded selector, the oldest first
	names     []string           // of the selectors, by index
}

// NewClass makes a method table and returns its class. Parent is 0 for a root.
// The latest word stands for it in help and see, and it is forgotten with that word.
func (m *Machine) NewClass(name string, parent Cell) Cell {
	o := &m.objects
	if o.classes == nil {
		o.classes, o.methods = []*class{nil}, map[string][]*word{}
	}
	if len(o.classes) == maxClasses {
		m.Throw(codeDictionary, fmt.Sprintf("dictionary overflow: the limit is %d classes", maxClasses))
	}
	c, index := &class{name: name, methods: map[string]*word{}, word: m.dictionary.latest}, len(o.classes)
	if parent != 0 {
		c.parent = m.class(parent)
	}
	m.Charge(wordCost)
	m.OnForget(func() {
		o.classes[index] = nil
		for _, s := range m.core.Selectors {
			if index < len(s.Methods) {
				s.Methods[index] = 0
			}
		}
	})
	o.classes = append(o.classes, c)
	return Disposed + Cell(index)
}

func (m *Machine) lookupClass(id Cell) *class {
	if index := uint32(id - Disposed); index < uint32(len(m.objects.classes)) {
		return m.objects.classes[index]
	}
	return nil
}

func (m *Machine) class(id Cell) *class {
	c := m.lookupClass(id)
	if c == nil {
		m.Throw(codeArgument, fmt.Sprintf("%d is not a class", id))
	}
	return c
}

// ClassOf returns the class of the object at x, which may be Disposed, or 0 if x is no object.
func (m *Machine) ClassOf(x Cell) Cell {
	if id := m.header(x); id == Disposed || m.lookupClass(id) != nil {
		return id
	}
	return 0
}

func (m *Machine) header(x Cell) Cell { return m.fetchOrZero(x + core.HeaderClass) }

// SetMethod makes a word the class's method for a selector. The word finds the receiver on top of its arguments.
// The method is forgotten with the newest word.
func (m *Machine) SetMethod(class Cell, selector string, xt Cell) {
	c, key, w := m.class(class), fold(selector), m.word(xt)
	set := func(w *word) {
		if c.methods[key] = w; w == nil {
			delete(c.methods, key)
		}
		if index, ok := m.objects.selectors[key]; ok {
			m.core.Selectors[index].Methods = nil
		}
	}
	old, all := c.methods[key], m.objects.methods
	m.OnForget(func() {
		set(old)
		if all[key] = slices.Delete(all[key], len(all[key])-1, len(all[key])); len(all[key]) == 0 {
			delete(all, key)
		}
	})
	all[key] = append(all[key], w)
	set(w)
}

// Method returns the execution token of the method that a class has or inherits for a selector.
// If there is none it throws, with the nearest selector that the class does know.
func (m *Machine) Method(class Cell, selector string) Cell {
	return m.method(m.class(class), selector).token()
}

func (m *Machine) method(c *class, selector string) *word {
	if w := c.find(fold(selector)); w != nil {
		return w
	}
	var known []string
	for k := c; k != nil; k = k.parent {
		known = append(known, slices.Sorted(maps.Keys(k.methods))...)
	}
	m.Throw(codeNotUnderstood, fmt.Sprintf("%s does not understand %s%s", c.name, selector, suggestion(selector, slices.Values(known))))
	return nil
}

func (c *class) find(key string) *word {
	for ; c != nil; c = c.parent {
		if w := c.methods[key]; w != nil {
			return w
		}
	}
	return nil
}

// Send is a late-bound message to the object on top of the stack: compiled if the machine is compiling,
// and otherwise sent now.
func (m *Machine) Send(selector string) {
	if m.Compiling() {
		m.compile(opWith(code.Send, m.selector(selector)))
	} else {
		m.Execute(m.Bind(selector))
	}
}

// Bind returns the method that the object on top of the stack has for a selector, and leaves the object there.
// It throws, naming the selector, if that is no object, was disposed of, or has no such method.
func (m *Machine) Bind(selector string) Cell { return m.bind(m.selector(selector)).token() }

func (m *Machine) selector(name string) int32 {
	o, key := &m.objects, fold(name)
	index, ok := o.selectors[key]
	if !ok {
		m.Charge(wordCost + len(name))
		if o.selectors == nil {
			o.selectors = map[string]int32{}
		}
		index = int32(len(o.names))
		o.selectors[key], o.names = index, append(o.names, name)
		m.core.Selectors = append(m.core.Selectors, new(core.Selector))
	}
	return index
}

// bind finds a method, and notes it in the table where the engines look.
func (m *Machine) bind(selector int32) *word {
	name := m.objects.names[selector]
	if m.core.SP == 0 {
		m.Throw(codeUnderflow, fmt.Sprintf("stack underflow: there is no object to receive %s", name))
	}
	receiver := m.core.Data[m.core.SP]
	id := m.header(receiver)
	index, cache := int(uint32(id-Disposed)), m.core.Selectors[selector]
	if index < len(cache.Methods) && cache.Methods[index] != 0 {
		return m.dictionary.words[cache.Methods[index]]
	}
	switch {
	case index == 0:
		m.Throw(codeDisposed, fmt.Sprintf("cannot send %s to %d: the object was disposed", name, receiver))
	case index >= len(m.objects.classes):
		m.Throw(codeNotObject, fmt.Sprintf("%d is not an object, so it cannot receive %s", receiver, name))
	case m.objects.classes[index] == nil:
		m.Throw(codeNotObject, fmt.Sprintf("cannot send %s to %d: its class was forgotten", name, receiver))
	}
	w := m.method(m.objects.classes[index], name)
	if missing := index + 1 - len(cache.Methods); missing > 0 {
		cache.Methods = append(cache.Methods, make([]int32, missing)...)
	}
	cache.Methods[index] = w.index
	return w
}
