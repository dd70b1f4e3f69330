package dict

import (
	"fmt"
	"slices"

	"github.com/neonforth/neonforth/vm/internal/fault"
)

// The word lists that every machine has. Those that a program makes follow.
const (
	Forth Cell = iota + 1
	Neon
	Private
)

const maxOrder = 32

// A List is a word list. It is a hash table of its own, since Go's would need each name copied to fold its case.
type List struct {
	ID   Cell
	name string

	buckets []*Word // each the newest first; their number is a power of two
	newest  *Word
	count   int
	shelf   *shelf // nil if nothing is left to load
}

// A spelling is a name in Go's memory or in the program's.
type spelling interface{ ~string | ~[]byte }

func lower(c byte) byte {
	if c-'A' <= 'Z'-'A' {
		return c + 'a' - 'A'
	}
	return c
}

// hashOf is FNV-1a, of the name in lower case.
func hashOf[S spelling](name S) uint32 {
	hash := uint32(2166136261)
	for i := range len(name) {
		hash = (hash ^ uint32(lower(name[i]))) * 16777619
	}
	return hash ^ hash>>15
}

// Same reports whether two names differ at most in the case of ASCII letters.
func Same[S spelling](a string, b S) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range len(a) {
		if a[i] != b[i] && lower(a[i]) != lower(b[i]) {
			return false
		}
	}
	return true
}

// Find returns the newest word of a list that has a name and is not hidden, or nil.
func Find[S spelling](l *List, name S) *Word { return find(l, name, hashOf(name)) }

func find[S spelling](l *List, name S, hash uint32) *Word {
	if l.shelf != nil {
		l.demand(hash)
	}
	if l.count == 0 {
		return nil
	}
	w := *l.bucket(hash)
	for w != nil && (w.hash != hash || w.Hidden || !Same(w.Name, name)) {
		w = w.chained
	}
	return w
}

// Shadowed returns the next older word of w's name in its list, hidden or not, or nil.
func (w *Word) Shadowed() *Word {
	older := w.chained
	for older != nil && !Same(older.Name, w.Name) {
		older = older.chained
	}
	return older
}

func (l *List) bucket(hash uint32) **Word { return &l.buckets[int(hash)&(len(l.buckets)-1)] }

func (l *List) add(w *Word) {
	if 2*l.count >= len(l.buckets) { // a chain is a cache miss for each word
		l.resize(max(8, 2*len(l.buckets)))
	}
	w.List, w.hash = l, hashOf(w.Name)
	bucket := l.bucket(w.hash)
	w.chained, w.previous = *bucket, l.newest
	*bucket, l.newest = w, w
	l.count++
}

// removeNewest is all the removing that forgetting needs.
func (l *List) removeNewest() {
	w := l.newest
	*l.bucket(w.hash), l.newest = w.chained, w.previous
	if l.count--; l.count < len(l.buckets)/16 && len(l.buckets) > 8 {
		l.resize(len(l.buckets) / 4)
	}
}

func (l *List) resize(size int) {
	l.buckets = make([]*Word, size)
	oldest := make([]*Word, size)
	for w := l.newest; w != nil; w = w.previous {
		i := int(w.hash) & (size - 1)
		if oldest[i] == nil {
			l.buckets[i] = w
		} else {
			oldest[i].chained = w
		}
		oldest[i], w.chained = w, nil
	}
}

// All yields the words that are not hidden, the newest first, even if words come and go meanwhile.
func (l *List) All(yield func(*Word) bool) {
	l.loadAll()
	for w := l.newest; w != nil && (w.Hidden || yield(w)); w = w.previous {
	}
}

func (l *List) String() string {
	if l.name == "" {
		return fmt.Sprintf("wordlist-%d", l.ID)
	}
	return l.name
}

// NewList makes an empty word list.
func (d *Dictionary) NewList(name string) *List {
	d.Charge(wordCost)
	l := &List{ID: Cell(len(d.lists) + 1), name: name}
	d.lists = append(d.lists, l)
	return l
}

// List returns the word list of an id, which it checks.
func (d *Dictionary) List(id Cell) *List {
	if id < 1 || int(id) > len(d.lists) || id == Private && d.Sealed() {
		d.faults.Throwf(fault.Argument, "%d is not a word list", id)
	}
	return d.lists[id-1]
}

// Lists returns all the word lists.
func (d *Dictionary) Lists() []*List { return d.lists }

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

// Search looks a name up in the search order, and then in neon if asked. The library sees its private words too.
func Search[S spelling](d *Dictionary, name S, neon bool) *Word {
	hash := hashOf(name)
	var previous *List
	for _, l := range slices.Backward(d.order) {
		if l != previous {
			w := find(l, name, hash)
			for d.loading && w != nil && !d.BuiltIn(w.Index) {
				w = w.Shadowed()
			}
			if w != nil {
				return w
			}
		}
		previous = l
	}
	if neon || !d.Sealed() {
		if w := find(d.lists[Neon-1], name, hash); d.Sealed() || w != nil && (!d.loading || d.BuiltIn(w.Index)) {
			return w
		}
		return find(d.lists[Private-1], name, hash)
	}
	return nil
}

// Original returns one of the machine's own words of the list forth, whatever has been defined since.
func (d *Dictionary) Original(name string) *Word {
	var oldest *Word
	for w := *d.lists[Forth-1].bucket(hashOf(name)); w != nil; w = w.chained {
		if w.Name == name {
			oldest = w
		}
	}
	return oldest
}
