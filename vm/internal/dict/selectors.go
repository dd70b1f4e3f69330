package dict

import (
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/source"
	"github.com/neonforth/neonforth/vm/internal/space"
)

// selectors are those that compiled code sends. Each has a cache, in which the engines look methods up.
type selectors struct {
	indexes map[string]int32 // by folded name
	all     []selector
	spare   []int32 // the indexes of those that were forgotten
}

type selector struct {
	name    string
	builtIn bool // the library sends it
}

// Selector returns the index by which a late-bound send knows a selector, until the newest word is forgotten.
func (o *Classes) Selector(name string) int32 {
	key := source.Fold(name)
	index, known := o.indexes[key]
	if !known {
		o.unshare()
		o.words.Afford(wordCost + len(name) + undoCost)
		if last := len(o.spare) - 1; last >= 0 {
			index, o.spare = o.spare[last], o.spare[:last]
		} else {
			index, o.all = int32(len(o.all)), append(o.all, selector{})
			o.core.AddSelector()
		}
		o.core.EmptyCache(index)
		o.indexes[key], o.all[index].name = index, name
		o.words.Charge(wordCost + len(name))
		o.words.OnForget(func() {
			if !o.all[index].builtIn {
				delete(o.indexes, key)
				o.all[index].name, o.spare = source.Shorten(name), append(o.spare, index)
			}
		})
	}
	if o.words.loading {
		o.all[index].builtIn = true
	}
	return index
}

// SelectorName is the reverse of Selector.
func (o *Classes) SelectorName(index int32) string { return o.all[index].name }

// IsSelector reports whether any class has a method of this name, or any code sends it.
func (o *Classes) IsSelector(name string) bool {
	_, sent := o.indexes[source.Fold(name)]
	return sent || o.Methods(name) != nil
}

// Bind is BindName that notes the method in a selector's cache, while the caches are small beside the memory.
func (o *Classes) Bind(selector int32) *Word {
	index, cache := o.receiversClass(o.all[selector].name), o.core.Selectors[selector]
	if index < len(cache.Methods) && cache.Methods[index] != 0 {
		return o.words.At(cache.Methods[index])
	}
	w := o.Method(o.classes[index], o.all[selector].name)
	o.core.Cache(selector, index, w.Index, o.words.memory.Size()/16)
	return w
}

// BindName finds the method for the object on top of the stack.
func (o *Classes) BindName(selector string) *Word {
	return o.Method(o.classes[o.receiversClass(selector)], selector)
}

// receiversClass returns the index of the class of the object on top of the stack, which it checks.
func (o *Classes) receiversClass(selector string) int {
	if o.core.SP == 0 {
		o.faults.Throwf(fault.Underflow, "stack underflow: there is no object to receive %s", selector)
	}
	receiver := o.core.Cell(o.core.SP)
	index := int(uint32(o.header(space.Clamp(receiver)) - Disposed))
	switch {
	case index == 0:
		o.faults.Throwf(fault.Disposed, "cannot send %s to %d: the object was disposed", selector, receiver)
	case index >= len(o.classes):
		o.faults.Throwf(fault.NotObject, "%d is not an object, so it cannot receive %s", receiver, selector)
	case o.classes[index] == nil:
		o.faults.Throwf(fault.NotObject, "cannot send %s to %d: its class was forgotten", selector, receiver)
	}
	return index
}
