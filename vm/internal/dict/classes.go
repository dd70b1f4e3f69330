package dict

import (
	"maps"
	"slices"

	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/source"
)

// Disposed is the class of an object that has been disposed of. Any other is this plus its index.
const Disposed Cell = core.ClassBase

const (
	maxClasses = 1 << 24
	methodCost = 320
	idCost     = 32 // for good, since a class's id is never used again
)

// A Class is a method table.
type Class struct {
	ID      Cell // the cell before each of its objects
	Name    string
	Parent  *Class
	Methods map[string]*Word // by folded selector
	Word    *Word            // that stands for it
}

// Classes holds the method tables, and the selectors that late-bound sends use.
type Classes struct {
	// Rebound, unless it is nil, is told of a folded selector that may now find other methods.
	Rebound func(key string)

	core   *core.Core
	words  *Dictionary
	faults *fault.Thrower

	classes []*Class           // nil at 0, which is Disposed, and where one was forgotten: their objects may outlive them
	methods map[string][]*Word // of all classes, by folded selector, the oldest first

	selectors
	borrowed bool // methods, indexes and all are still a snapshot's
}

// NewClasses returns the classes of a dictionary, of which there are none yet.
func NewClasses(c *core.Core, words *Dictionary) *Classes {
	return &Classes{
		core: c, words: words, faults: words.faults,
		classes: []*Class{nil}, methods: map[string][]*Word{},
		selectors: selectors{indexes: map[string]int32{}},
	}
}

// Add makes a class, which is forgotten with the newest word. Parent is 0 for a root.
func (o *Classes) Add(name string, parent Cell, w *Word) Cell {
	if len(o.classes) == maxClasses {
		o.faults.Throwf(fault.Dictionary, "dictionary overflow: the limit is %d classes", maxClasses)
	}
	c, index := &Class{Name: name, Methods: map[string]*Word{}, Word: w}, len(o.classes)
	if c.ID = Disposed + Cell(index); parent != 0 {
		c.Parent = o.Class(parent)
	}
	o.words.ChargeTo(nil, idCost)
	o.words.Charge(wordCost)
	o.words.OnForget(func() {
		o.classes[index] = nil
		o.core.EmptyCaches()
	})
	o.classes = append(o.classes, c)
	return c.ID
}

// All yields the classes, the oldest first.
func (o *Classes) All(yield func(*Class) bool) {
	o.words.LoadAll()
	o.Loaded(yield)
}

// Loaded is All without those that are not loaded yet.
func (o *Classes) Loaded(yield func(*Class) bool) {
	for _, c := range o.classes {
		if c != nil && !yield(c) {
			return
		}
	}
}

// Lookup returns the class of an id, or nil.
func (o *Classes) Lookup(id Cell) *Class {
	if index := uint32(id - Disposed); index < uint32(len(o.classes)) {
		return o.classes[index]
	}
	return nil
}

// Class is Lookup that throws.
func (o *Classes) Class(id Cell) *Class {
	c := o.Lookup(id)
	if c == nil {
		o.faults.Throwf(fault.Argument, "%d is not a class", id)
	}
	return c
}

// NameOf returns a class's name, or "" if id is no class.
func (o *Classes) NameOf(id Cell) string {
	if c := o.Lookup(id); c != nil {
		return c.Name
	}
	return ""
}

// Named returns the class that a word stands for, or nil.
func (o *Classes) Named(w *Word) *Class {
	for _, c := range slices.Backward(o.classes) {
		if c != nil && c.Word == w {
			return c
		}
	}
	return nil
}

// Of returns the class of the object at x, which may be Disposed, or 0 if x is no object.
func (o *Classes) Of(x Cell) Cell {
	if id := o.header(x); id == Disposed || o.Lookup(id) != nil {
		return id
	}
	return 0
}

// GivesObject reports whether w is a named object, or another constant that gives one.
func (o *Classes) GivesObject(w *Word) bool {
	x, ok := w.Gives()
	return ok && o.Of(x) != 0
}

func (o *Classes) header(x Cell) Cell {
	return o.words.memory.Peek(x + o.core.Header(core.HeaderClass))
}

// SetMethod makes a word the class's method for a selector, until the newest word is forgotten.
func (o *Classes) SetMethod(c *Class, selector string, w *Word) {
	o.words.RefuseShared(c.Word, "given a method")
	o.unshare()
	key := source.Fold(selector)
	set := func(w *Word) {
		if c.Methods[key] = w; w == nil {
			delete(c.Methods, key)
		}
		if index, ok := o.indexes[key]; ok {
			o.core.EmptyCache(index)
		}
		if o.Rebound != nil {
			o.Rebound(key)
		}
	}
	w.Traits |= Method
	old, all := c.Methods[key], o.methods
	o.words.Charge(methodCost + len(key))
	o.words.OnForget(func() {
		set(old)
		if all[key] = slices.Delete(all[key], len(all[key])-1, len(all[key])); len(all[key]) == 0 {
			delete(all, key)
		}
	})
	all[key] = append(all[key], w)
	set(w)
}

// Methods returns those of all classes for a selector, the oldest first.
func (o *Classes) Methods(selector string) []*Word { return o.methods[source.Fold(selector)] }

// Method returns the one that a class has or inherits. If there is none it throws, with the nearest that there is.
func (o *Classes) Method(c *Class, selector string) *Word {
	if w := c.Find(source.Fold(selector)); w != nil {
		return w
	}
	var known []string
	for k := c; k != nil; k = k.Parent {
		known = append(known, slices.Sorted(maps.Keys(k.Methods))...)
	}
	o.faults.ThrowMisspelt(fault.NotUnderstood, c.Name+" does not understand "+selector, source.Suggestion(selector, slices.Values(known)))
	return nil
}

// Find is Method for a folded selector, and gives nil if there is none.
func (c *Class) Find(key string) *Word {
	for ; c != nil; c = c.Parent {
		if w := c.Methods[key]; w != nil {
			return w
		}
	}
	return nil
}
