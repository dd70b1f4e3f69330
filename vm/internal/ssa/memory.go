package ssa

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
)

const (
	maxFacts = 24
	// How many variables of each type a loop carries from one turn to the next.
	carriedCells, carriedFloats = 3, 8
)

// A place is what a load reads.
type place struct {
	op     code.Op
	shift  uint8
	x      *Value
	offset int64
}

// A fact says what a load would give.
type fact struct {
	place
	lowest int64 // of the addresses that the place may be at
	value  *Value
}

// A memory follows what the program's memory holds, while values are numbered.
type memory struct {
	*writer
	carried map[*Block][]fact // by each loop's head: the phis
}

func placeOf(access *Value) place {
	p := place{access.Op, access.Shift, access.Args[0], access.N}
	switch p.op {
	case code.Store:
		p.op = code.Fetch
	case code.FStore:
		p.op = code.FFetch
	}
	return p
}

func (p place) isVariable() bool { return p.x.Is(0) && (p.op == code.Fetch || p.op == code.FFetch) }

func (b *Block) known(p place) *Value {
	for i := range b.facts {
		if b.facts[i].place == p {
			return b.facts[i].value
		}
	}
	return nil
}

func (m *memory) learn(access, value *Value) {
	facts := m.block.facts
	m.block.facts = append(facts[max(0, len(facts)+1-maxFacts):], fact{placeOf(access), access.M, value})
}

func (m *memory) load(v *Value) *Value {
	m.place(v)
	if same := m.block.known(placeOf(v)); same != nil {
		return same
	}
	m.learn(v, v)
	return m.append(v)
}

func (m *memory) store(v *Value) *Value {
	m.place(v)
	written := fact{place: placeOf(v), lowest: v.M}
	m.block.facts = slices.DeleteFunc(m.block.facts, func(f fact) bool { return m.mayOverlap(f, written) })
	if Loads(written.op) {
		m.learn(v, v.Args[1])
	}
	return m.append(v)
}

func (f *Func) mayOverlap(a, b fact) bool {
	endA, endB := a.offset+f.Size(a.op), b.offset+f.Size(b.op)
	if a.x == b.x && a.shift == b.shift {
		return a.offset < endB && b.offset < endA
	}
	return !(a.x.Is(0) && endA <= b.lowest || b.x.Is(0) && endB <= a.lowest)
}

// variable returns what a variable holds at the end of a block, which loads it if need be.
func (m *memory) variable(b *Block, p place) *Value {
	if v := b.known(p); v != nil {
		return v
	}
	m.block = b
	v := m.add(p.op, p.x)
	v.N, v.M = p.offset, p.offset
	return v
}

// enter finds what is known at the start of a block.
func (m *memory) enter(b *Block) {
	switch {
	case b.IsHead() && !b.Loop.Outer && !b.Loop.calls && !m.stores(b.Loop):
		b.facts = slices.Clone(b.Preds[0].facts)
	case b.IsHead():
		m.carry(b.Loop)
	case len(b.Preds) == 1:
		b.facts = slices.Clone(b.Preds[0].facts)
	case len(b.Preds) > 1:
		usual := max(0, slices.IndexFunc(b.Preds, func(p *Block) bool { return !p.Rare }))
		for _, f := range b.Preds[usual].facts {
			if f.value = m.merge(b, f); f.value != nil {
				b.facts = append(b.facts, f)
			}
		}
	}
}

// merge returns what a place holds where paths join, or nil. Only a variable that the loop carries is worth a phi.
func (m *memory) merge(b *Block, f fact) *Value {
	if !slices.ContainsFunc(b.Preds, func(p *Block) bool { return p.known(f.place) != f.value }) {
		return f.value
	} else if b.Loop == nil || !slices.ContainsFunc(m.carried[b.Loop.Head], func(c fact) bool { return c.place == f.place }) {
		return nil
	}
	phi := m.newPhi(b, f.value.Float)
	for _, p := range b.Preds {
		phi.Args = append(phi.Args, m.variable(p, f.place))
	}
	return phi
}

// carry makes phis of the variables that an innermost loop reads, if it is likely to know them at the end of a turn.
// Nothing else is known at a head, so a wrong choice costs only a load.
func (m *memory) carry(l *Loop) {
	if l.Outer {
		return
	}
	var wanted []place
	safeBelow := m.Memory
	for _, b := range m.span(l) {
		if b.Loop != l || b.Rare {
			continue
		}
		for _, v := range b.Values {
			if v.Op.Calls() || v.Op == code.Move || v.Op == code.Fill {
				return
			} else if !Loads(v.Op) && !Stores(v.Op) {
				continue
			}
			x, n := m.parts(v.Args[0].current())
			switch p := (place{op: v.Op, x: x.current(), offset: n}); {
			case p.isVariable() && m.isTable(n) && !slices.Contains(wanted, p):
				wanted = append(wanted, p)
			case Loads(v.Op) || x.Is(0):
			case m.isTable(n):
				safeBelow = min(safeBelow, n)
			default:
				return
			}
		}
	}
	left := map[bool]int{false: carriedCells, true: carriedFloats}
	for _, p := range wanted {
		if float := p.op == code.FFetch; p.offset < safeBelow && left[float] > 0 {
			left[float]--
			phi := m.newPhi(l.Head, float)
			phi.Args = append(phi.Args, m.variable(l.before(), p))
			l.Head.facts = append(l.Head.facts, fact{p, p.offset, phi})
		}
	}
	if m.carried == nil {
		m.carried = map[*Block][]fact{}
	}
	m.carried[l.Head] = slices.Clone(l.Head.facts)
}

// leave brings the carried variables round, if the block jumps back.
func (m *memory) leave(b *Block) {
	if b.End.Op != Jump || b.Succs[0].Index > b.Index {
		return
	}
	head := b.Succs[0]
	for _, f := range m.carried[head] {
		if phi := f.value; len(phi.Args) == 1 {
			phi.Args = append(phi.Args, make([]*Value, len(head.Preds)-1)...)
		}
		f.value.Args[slices.Index(head.Preds, b)] = m.variable(b, f.place)
	}
}
