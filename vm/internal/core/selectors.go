package core

import "unsafe"

// A Selector caches, by class index, the index of the word that answers a message. Zero is not known yet.
type Selector struct {
	Methods []int32
}

// caches says which selectors' caches are not empty, and how many entries they have in all.
type caches struct {
	filled  map[int32]bool
	entries int
	classes int // none has a method of a class from this index on
}

// AddSelector adds one, and tells machine code where they all are. Go does not move what is on its heap.
func (c *Core) AddSelector() *Selector {
	c.Selectors = append(c.Selectors, new(Selector))
	c.selectors = uint64(uintptr(unsafe.Pointer(&c.Selectors[0])))
	return c.Selectors[len(c.Selectors)-1]
}

// Cache notes a class's method for a selector, unless the caches would then have more than so many entries.
func (c *Core) Cache(selector int32, class int, word int32, most int) {
	s, all := c.Selectors[selector], &c.caches
	if class >= len(s.Methods) {
		size := class + class/4 + 1
		if all.entries+size > most {
			return
		}
		if all.filled == nil {
			all.filled = map[int32]bool{}
		}
		larger := make([]int32, size)
		copy(larger, s.Methods)
		all.entries, s.Methods, all.filled[selector] = all.entries+size-len(s.Methods), larger, true
	}
	s.Methods[class], all.classes = word, max(all.classes, class+1)
}

// EmptyCache empties a selector's.
func (c *Core) EmptyCache(selector int32) {
	s := c.Selectors[selector]
	c.caches.entries, s.Methods = c.caches.entries-len(s.Methods), nil
	delete(c.caches.filled, selector)
}

// KeepSelectors leaves the core with so many selectors, and with caches that know only of the first classes.
func (c *Core) KeepSelectors(selectors, classes int) {
	if c.caches.classes > classes || len(c.Selectors) > selectors {
		c.EmptyCaches()
	}
	c.Selectors = c.Selectors[:min(selectors, len(c.Selectors))]
	for len(c.Selectors) < selectors {
		c.AddSelector()
	}
}

// EmptyCaches empties them all.
func (c *Core) EmptyCaches() {
	for selector := range c.caches.filled {
		c.Selectors[selector].Methods = nil
	}
	c.caches = caches{}
}
