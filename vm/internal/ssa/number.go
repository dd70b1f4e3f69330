package ssa

import (
	"math/bits"
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
)

// A numbering is a hash table of the values that have been computed.
type numbering struct {
	buckets []*Value
	eras    int32
}

// numberValues writes each block again. It folds what the phis had hidden, gives each access its form and its check,
// and uses a value that is at hand in place of computing it or loading it again.
func numberValues(f *Func) {
	w := &writer{Func: f, numbers: &numbering{buckets: make([]*Value, 1<<bits.Len(uint(f.Values)))}}
	m := &memory{writer: w}
	var old []*Value
	for _, b := range f.Blocks {
		w.numbers.enter(b)
		m.enter(b)
		old = append(old[:0], b.Values...)
		w.block, b.Values = b, b.Values[:0]
		for _, v := range old {
			v.update()
			if same := m.rewrite(v); same != v {
				v.replacement = same
			}
		}
		if b.End.update(); b.End.Op == If {
			w.foldTest(b.End)
		}
		m.leave(b)
	}
}

// enter keeps the era of a block's predecessors, unless a call may lie on some way to it.
func (n *numbering) enter(b *Block) {
	if b.Index == 0 {
		return
	}
	b.era = b.Preds[0].era
	if b.IsHead() && b.Loop.calls || !b.IsHead() && slices.ContainsFunc(b.Preds, func(p *Block) bool { return p.era != b.era }) {
		n.newEra(b)
	}
}

func (n *numbering) newEra(b *Block) {
	n.eras++
	b.era = n.eras
}

// rewrite adds a value to the current block, or returns another to use in its place.
func (m *memory) rewrite(v *Value) *Value {
	switch op := v.Op; {
	case op.IsBinary():
		if simpler := m.fold(op, v.Args[0], v.Args[1]); simpler != nil {
			return simpler
		}
		return m.number(v)
	case v.pure():
		m.foldFloat(v)
		return m.number(v)
	case Loads(op):
		return m.load(v)
	case Stores(op):
		return m.store(v)
	case op.Calls():
		m.numbers.newEra(m.block)
		fallthrough
	case op == code.Move, op == code.Fill:
		m.block.facts = nil
	}
	return m.append(v)
}

// number adds a value that depends only on its arguments, unless the same one is at hand.
func (w *writer) number(v *Value) *Value {
	if w.numbers == nil {
		return w.append(v)
	}
	hash := uint32(v.Op)
	for _, arg := range v.Args {
		hash = (hash + uint32(arg.ID)) * 0x9E3779B1
	}
	const maxLooks = 8
	bucket := &w.numbers.buckets[uint64(hash)*uint64(len(w.numbers.buckets))>>32]
	for other, looks := *bucket, 0; other != nil && looks < maxLooks; other, looks = other.chained, looks+1 {
		if other.Op == v.Op && other.N == v.N && slices.Equal(other.Args, v.Args) && other.era == w.block.era && other.Block.dominates(w.block) {
			return other
		}
	}
	v.chained, *bucket = *bucket, v
	return w.append(v)
}
