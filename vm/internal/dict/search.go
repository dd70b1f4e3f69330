package dict

import (
	"cmp"
	"slices"

	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/source"
)

const maxOrder = 32

// Order returns the search order itself, in which the first searched is last.
func (d *Dictionary) Order() []*List { return d.order }

// CheckOrder throws if a search order cannot have n lists.
func (d *Dictionary) CheckOrder(n uint32) {
	if n > maxOrder {
		d.faults.Throwf(fault.OrderOverflow, "search order overflow: the limit is %d word lists", maxOrder)
	}
}

// SetOrder makes a copy of order the search order.
func (d *Dictionary) SetOrder(order ...*List) {
	d.CheckOrder(uint32(len(order)))
	d.order = append(d.order[:0], order...)
}

// First returns the place in the search order of the list that is searched first.
func (d *Dictionary) First() **List {
	if len(d.order) == 0 {
		d.faults.Throw(fault.OrderUnderflow, "search order underflow: it is empty")
	}
	return &d.order[len(d.order)-1]
}

// Only leaves forth twice in the search order, so that a vocabulary can replace the first without hiding the standard words.
func (d *Dictionary) Only() { d.SetOrder(d.lists[Forth-1], d.lists[Forth-1]) }

// SearchesNeon reports whether the word list neon is in the search order.
func (d *Dictionary) SearchesNeon() bool { return slices.Contains(d.order, d.lists[Neon-1]) }

// Search looks a name up in the search order as a dialect sees it. NEON then tries the list neon, and the library
// its private words too.
func Search[S spelling](d *Dictionary, name S, dialect source.Dialect) *Word {
	k := keyOf(name)
	var previous *List
	for _, l := range slices.Backward(d.order) {
		if l != previous {
			w := findIn(d, l, name, k, dialect)
			for d.loading && w != nil && !d.BuiltIn(w.Index) {
				w = w.Shadowed()
			}
			if w != nil {
				return w
			}
		}
		previous = l
	}
	if dialect == source.Neon || !d.Sealed() {
		if w := find(d.lists[Neon-1], name, k); d.Sealed() || w != nil && (!d.loading || d.BuiltIn(w.Index)) {
			return w
		}
		return find(d.lists[Private-1], name, k)
	}
	return nil
}

// FindIn is Find for a list as a dialect sees it: to standard source, forth has Gforth's words too.
func FindIn[S spelling](d *Dictionary, l *List, name S, dialect source.Dialect) *Word {
	return findIn(d, l, name, keyOf(name), dialect)
}

func findIn[S spelling](d *Dictionary, l *List, name S, k key, dialect source.Dialect) *Word {
	w := find(l, name, k)
	if l.ID == Forth && dialect == source.Standard && (w == nil || d.BuiltIn(w.Index)) && d.Sealed() {
		return cmp.Or(find(d.lists[Gforth-1], name, k), w)
	}
	return w
}

// FindGforth returns one of Gforth's words, or nil.
func (d *Dictionary) FindGforth(name string) *Word { return Find(d.lists[Gforth-1], name) }

// ReadsStandard reports whether the current source is a program's, and standard.
func (d *Dictionary) ReadsStandard() bool { return d.Sealed() && d.reader.Dialect() == source.Standard }

// Original returns one of the machine's own words of the list forth, whatever has been defined since.
func (d *Dictionary) Original(name string) *Word {
	var oldest *Word
	for w := cmp.Or(d.lists[Forth-1].base, d.lists[Forth-1]).chain(keyOf(name)); w != nil; w = w.chained {
		if w.Name == name {
			oldest = w
		}
	}
	return oldest
}
