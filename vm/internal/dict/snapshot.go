package dict

import (
	"maps"
	"slices"

	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/source"
	"github.com/neonforth/neonforth/vm/internal/space"
)

// A Snapshot is a copy of a dictionary and its classes that never changes. Any number of dictionaries may share
// its words at once, each adding its own.
type Snapshot struct {
	words         []*Word
	lists         []List
	order         []Cell
	fence         int32
	names         map[int32]Cell
	leavesCallers bool

	classes   []*Class
	methods   map[string][]*Word
	indexes   map[string]int32
	selectors []selector
}

// Snapshot copies the classes and their dictionary, which must have nothing left to load.
func (o *Classes) Snapshot() *Snapshot {
	d := o.words
	s := &Snapshot{fence: d.fence, leavesCallers: d.LeavesCallers, names: maps.Clone(d.names), lists: make([]List, len(d.lists))}
	for i, l := range d.lists {
		s.lists[i] = List{ID: l.ID, name: l.name, Exact: l.Exact}
	}
	for _, l := range d.order {
		s.order = append(s.order, l.ID)
	}
	s.copyWords(d.words)
	s.copyClasses(o)
	return s
}

func (s *Snapshot) copyWords(words []*Word) {
	s.words = make([]*Word, len(words))
	for i, w := range words {
		if w != nil {
			s.words[i] = new(*w)
			s.words[i].details = new(*w.details)
		}
	}
	for _, w := range s.words {
		if w == nil {
			continue
		}
		w.Target, w.Ways = s.twin(w.Target), Ways{s.twin(w.Compiles), s.twin(w.Interprets), s.twin(w.Changer)}
		w.cost, w.before = 0, mark{}
		if w.List != nil {
			s.lists[w.List.ID-1].add(w)
		}
	}
}

// twin returns the snapshot's copy of a word.
func (s *Snapshot) twin(w *Word) *Word {
	if w == nil {
		return nil
	}
	return s.words[w.Index]
}

func (s *Snapshot) copyClasses(o *Classes) {
	s.classes, s.methods = make([]*Class, len(o.classes)), make(map[string][]*Word, len(o.methods))
	for c := range o.Loaded {
		twin := &Class{ID: c.ID, Name: c.Name, Methods: make(map[string]*Word, len(c.Methods)), Word: s.twin(c.Word)}
		if c.Parent != nil {
			twin.Parent = s.classes[c.Parent.ID-Disposed]
		}
		for key, w := range c.Methods {
			twin.Methods[key] = s.twin(w)
		}
		s.classes[c.ID-Disposed] = twin
	}
	for key, methods := range o.methods {
		s.methods[key] = make([]*Word, len(methods))
		for i, w := range methods {
			s.methods[key][i] = s.twin(w)
		}
	}
	s.indexes, s.selectors = maps.Clone(o.indexes), slices.Clip(slices.Clone(o.all))
}

// A Table is a snapshot's words with room for more, which one dictionary after another may use.
type Table []*Word

// Table returns a new one.
func (s *Snapshot) Table() Table { return slices.Clone(s.words) }

// Vacate returns the table of a dictionary that will not be used again.
func (d *Dictionary) Vacate() Table { return slices.Delete(d.words, int(d.shared), len(d.words)) }

// New returns a dictionary that begins with the snapshot's words, and its classes.
// The slices that it shares have no room to spare, so the first append copies them.
func (s *Snapshot) New(table Table, c *core.Core, memory *space.Memory, reader *source.Reader, faults *fault.Thrower) (*Dictionary, *Classes) {
	d := &Dictionary{
		memory: memory, reader: reader, faults: faults, words: table, LeavesCallers: s.leavesCallers, fence: s.fence, shared: int32(len(s.words)),
		names: maps.Clone(s.names), lists: make([]*List, len(s.lists)), order: make([]*List, len(s.order)),
	}
	lists := make([]List, len(s.lists))
	for i := range s.lists {
		base := &s.lists[i]
		lists[i], d.lists[i] = List{ID: base.ID, name: base.name, Exact: base.Exact, newest: base.newest, base: base}, &lists[i]
	}
	for i, id := range s.order {
		d.order[i] = d.lists[id-1]
	}
	c.KeepSelectors(len(s.selectors), len(s.classes))
	return d, &Classes{
		core: c, words: d, faults: faults, classes: s.classes, methods: s.methods, borrowed: true,
		selectors: selectors{indexes: s.indexes, all: s.selectors},
	}
}

// Shared reports whether a word is a snapshot's, and so can be neither changed nor forgotten.
func (d *Dictionary) Shared(w *Word) bool { return w.Index < d.shared }

// RefuseShared throws for such a word. Done says what was to be done to it.
func (d *Dictionary) RefuseShared(w *Word, done string) {
	if d.Shared(w) {
		d.faults.Throwf(fault.Unsupported, "%s belongs to the snapshot, and cannot be %s", w.Label(), done)
	}
}

// Own returns the words that are no snapshot's.
func (d *Dictionary) Own() []*Word { return d.words[d.shared:] }

// unshare comes before a change to the tables of methods or selectors.
func (o *Classes) unshare() {
	if o.borrowed {
		o.methods, o.indexes, o.all, o.borrowed = maps.Clone(o.methods), maps.Clone(o.indexes), slices.Clone(o.all), false
	}
}
