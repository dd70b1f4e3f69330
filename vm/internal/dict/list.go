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
	Gforth
	Mops
	GforthHelpers // private to the files that define Gforth's words
	Environment   // the program's own queries, for Gforth's environment?
)

var builtInLists = [...]struct {
	name    string
	buckets int
}{{"forth", 2048}, {"neon", 2048}, {"private", 512}, {"gforth", 256}, {"mops", 64}, {"helpers", 0}, {"environment", 0}}

// A List is a word list. It is a hash table of its own, since Go's would need each name copied to fold its case.
type List struct {
	ID   Cell
	name string
	// Exact says that capitals make a difference.
	Exact bool

	buckets    []*Word // each the newest first; their number is a power of two
	newest     *Word
	count      int         // of the words in the buckets
	base       *List       // a snapshot's, which has the older words; or nil
	autoloader *autoloader // nil if nothing is left to load
}

// A spelling is a name in Go's memory or in the program's.
type spelling interface{ ~string | ~[]byte }

func lower(c byte) byte {
	if c-'A' <= 'Z'-'A' {
		return c + 'a' - 'A'
	}
	return c
}

// A key stands for a name in lower case. That of a short name is the name itself, so that a search need not read it.
type key uint64

const shortName = 7

func keyOf[S spelling](name S) key {
	k := key(len(name))
	if len(name) <= shortName {
		for i := range len(name) {
			k = k<<8 | key(lower(name[i]))
		}
		return k
	}
	for i := range len(name) {
		k = (k ^ key(lower(name[i]))) * 1099511628211 // as in FNV-1a
	}
	return k | 1<<63
}

// index spreads keys over a table, by the top bits of a product, to which every letter counts.
func (k key) index(size int) int { return int(uint64(k*0x9E3779B97F4A7C15>>32) * uint64(size) >> 32) }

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
func Find[S spelling](l *List, name S) *Word { return find(l, name, keyOf(name)) }

func find[S spelling](l *List, name S, k key) *Word {
	if l.autoloader != nil {
		l.demand(k)
	}
	for ; l != nil; l = l.base {
		for w := l.chain(k); w != nil; w = w.chained {
			if w.key == k && !w.Hidden && (len(name) <= shortName || Same(w.Name, name)) && (!l.Exact || w.Name == string(name)) {
				return w
			}
		}
	}
	return nil
}

// chain returns the newest word of a key's bucket, or nil.
func (l *List) chain(k key) *Word {
	if l.count == 0 {
		return nil
	}
	return *l.bucket(k)
}

// Shadowed returns the next older word of w's name in its list, hidden or not, or nil.
func (w *Word) Shadowed() *Word {
	older := w.chained.namesake(w)
	if older == nil && w.List != nil && w.List.base != nil {
		return w.List.base.chain(w.key).namesake(w)
	}
	return older
}

// namesake returns the first word of a chain that has the name of another, or nil.
func (w *Word) namesake(other *Word) *Word {
	for w != nil && !Same(w.Name, other.Name) {
		w = w.chained
	}
	return w
}

func (l *List) bucket(k key) **Word { return &l.buckets[k.index(len(l.buckets))] }

func (l *List) add(w *Word) {
	if 2*l.count >= len(l.buckets) { // a chain is a cache miss for each word
		l.resize(max(8, 2*len(l.buckets)))
	}
	w.List, w.key = l, keyOf(w.Name)
	bucket := l.bucket(w.key)
	w.chained, w.previous = *bucket, l.newest
	*bucket, l.newest = w, w
	l.count++
}

// removeNewest is all the removing that forgetting needs.
func (l *List) removeNewest() {
	w := l.newest
	*l.bucket(w.key), l.newest = w.chained, w.previous
	if l.count--; l.count < len(l.buckets)/16 && len(l.buckets) > 8 {
		l.resize(len(l.buckets) / 4)
	}
}

func (l *List) resize(size int) {
	l.buckets = make([]*Word, size)
	own := make([]*Word, 0, l.count)
	for w := l.newest; w != nil && w.List == l; w = w.previous {
		own = append(own, w)
	}
	for _, w := range slices.Backward(own) {
		bucket := l.bucket(w.key)
		w.chained, *bucket = *bucket, w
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
	if !d.isList(id) {
		d.faults.Throwf(fault.Argument, "%d is not a word list", id)
	}
	return d.lists[id-1]
}

func (d *Dictionary) isList(id Cell) bool {
	return id >= 1 && int(id) <= len(d.lists) && !(d.lists[id-1].Private() && d.Sealed())
}

// Private reports whether a list is for the library alone.
func (l *List) Private() bool { return l.ID == Private || l.ID == GforthHelpers }

// Lists returns the word lists that a program can reach.
func (d *Dictionary) Lists() []*List {
	return slices.DeleteFunc(slices.Clone(d.lists), (*List).Private)
}
