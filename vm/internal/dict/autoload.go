package dict

import (
	"iter"

	"github.com/neonforth/neonforth/vm/internal/fault"
)

// What is set aside for the library's words that are not loaded yet, and for their data. So they are older than any
// of a program's, whenever they are loaded, and a program cannot tell when that was.
const (
	autoloadWords = 1 << 13
	autoloadBytes = 16 << 10
)

// A Part is some of the library that is loaded when one of its names is first looked up.
type Part struct {
	Names iter.Seq[string] // which may have more than it defines
	Load  func()
}

// An autoloader has the parts that add to one word list. Each may use those before it.
type autoloader struct {
	d      *Dictionary
	parts  []Part
	loaded int
	basis  int         // how many parts of the list neon must come first
	needs  map[key]int // by name, how many parts it needs; nil until one is looked up
	// filter has a bit set for each of those names, which spares most other tokens the map.
	filter [filterBits / 64]uint64
}

const filterBits = 1 << 13

// Autoload adds a part to a built-in list. The first must come before Seal.
func (d *Dictionary) Autoload(l *List, p Part) {
	if l.autoloader == nil {
		l.autoloader, d.autoloading = &autoloader{d: d}, append(d.autoloading, l)
		if neon := d.lists[Neon-1].autoloader; l.ID == Mops && neon != nil {
			l.autoloader.basis = len(neon.parts)
		}
	}
	l.autoloader.parts, l.autoloader.needs = append(l.autoloader.parts, p), nil
}

// reserveForAutoloads leaves a gap in the words and in the data space.
func (d *Dictionary) reserveForAutoloads() {
	d.nextAutoloaded, d.autoloadData = d.Count(), d.memory.Reserve(autoloadBytes)
	d.autoloadEnd = d.memory.Here()
	d.words = d.words[:max(autoloadWords, len(d.words))] // New has left room
	d.gapEnd = d.Count()
	d.Runner.Reserved(d.nextAutoloaded, d.gapEnd)
}

// LoadAll loads all that is not loaded yet.
func (d *Dictionary) LoadAll() {
	for _, l := range d.autoloading {
		l.loadAll()
	}
}

func (l *List) loadAll() {
	if l.autoloader != nil {
		l.load(len(l.autoloader.parts))
	}
}

// demand loads the parts that a name needs.
func (l *List) demand(k key) {
	s := l.autoloader
	if !s.d.Sealed() {
		return
	}
	if s.needs == nil {
		s.needs = make(map[key]int, 512)
		for i, p := range s.parts {
			for name := range p.Names {
				known := keyOf(name)
				bit := known.index(filterBits)
				s.needs[known] = i + 1
				s.filter[bit/64] |= 1 << (bit % 64)
			}
		}
	}
	if bit := k.index(filterBits); s.filter[bit/64]&(1<<(bit%64)) != 0 {
		l.load(s.needs[k])
	}
}

// load brings in a list's first n parts, with the dictionary as it was while the system booted.
func (l *List) load(n int) {
	s, d := l.autoloader, l.autoloader.d
	if n <= s.loaded || !d.Sealed() {
		return
	}
	if neon := d.lists[Neon-1]; neon.autoloader != nil {
		neon.load(s.basis)
	}
	if d.AroundAutoloads == nil {
		l.loadAside(n)
	} else {
		d.AroundAutoloads(func() { l.loadAside(n) })
	}
}

func (l *List) loadAside(n int) {
	s, d := l.autoloader, l.autoloader.d
	current, order, latest := d.Current().ID, d.order, d.latest
	defer func() {
		d.order, d.latest, d.loading = order, latest, false
		d.SetCurrent(current)
	}()
	d.Definer.Aside(func() {
		d.loading, d.order, d.asking = true, nil, d.reader.Current
		d.autoloadData = d.memory.Aside(d.autoloadData, d.autoloadEnd, func() {
			for ; s.loaded < n; s.loaded++ {
				if d.Only(); l.ID == Gforth {
					d.order = append(d.order, l, d.lists[GforthHelpers-1])
				}
				d.SetCurrent(l.ID)
				d.latest = nil
				s.parts[s.loaded].Load()
			}
		})
	})
	if s.loaded == len(s.parts) {
		l.autoloader = nil
	}
}

// place puts a new word in the table.
func (d *Dictionary) place(w *Word) {
	if !d.loading {
		w.Index, d.words = d.Count(), append(d.words, w)
		return
	}
	if d.nextAutoloaded == d.gapEnd {
		d.faults.Throwf(fault.Dictionary, "dictionary overflow: the library may have %d words", d.gapEnd)
	}
	w.Index, d.words[d.nextAutoloaded] = d.nextAutoloaded, w
	d.nextAutoloaded++
}
