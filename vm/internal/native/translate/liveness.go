package translate

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/native/cpu"
	"github.com/neonforth/neonforth/vm/internal/ssa"
)

// A valueSet has a bit for each ID.
type valueSet []uint64

func (s valueSet) has(v *ssa.Value) bool { return s[v.ID/64]>>(v.ID%64)&1 != 0 }
func (s valueSet) remove(v *ssa.Value)   { s[v.ID/64] &^= 1 << (v.ID % 64) }

func (s valueSet) add(v *ssa.Value) {
	if v.Op != ssa.Const {
		s[v.ID/64] |= 1 << (v.ID % 64)
	}
}

func (s valueSet) addAll(t valueSet) {
	for i, bits := range t {
		s[i] |= bits
	}
}

// A use is a position at which a value is wanted in a register, in a list of them in order. A State can do without one.
type use struct{ position, next int32 }

// zeroed returns a slice of n zeros, in the same memory if that is enough.
func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

// study finds where each value is live and where it is used, and which register it would best be made in.
func (c *compiler) study(f *ssa.Func) {
	words, position := (f.Values+63)/64, int32(0)
	c.values, c.blocks, c.sets = zeroed(c.values, f.Values), zeroed(c.blocks, len(f.Blocks)), zeroed(c.sets, 2*words*len(f.Blocks))
	c.uses, c.spills = append(c.uses[:0], use{}), 0
	for i, b := range f.Blocks {
		info, sets := &c.blocks[i], c.sets[2*words*i:]
		info.in, info.out, info.start = sets[:words], sets[words:2*words], position
		position += int32(len(b.Values)) + 1
		info.end = position
	}
	for _, b := range slices.Backward(f.Blocks) {
		c.studyBlock(b)
	}
	for _, l := range slices.Backward(f.Loops) { // what is live at a head is live all the way round
		for _, b := range f.Blocks[l.Head.Index : l.Last+1] {
			if l.Has(b) {
				c.blocks[b.Index].in.addAll(c.blocks[l.Head.Index].in)
				c.blocks[b.Index].out.addAll(c.blocks[l.Head.Index].in)
			}
		}
	}
}

func (c *compiler) studyBlock(b *ssa.Block) {
	info := &c.blocks[b.Index]
	position := info.end
	used := func(v *ssa.Value) {
		if info.in.add(v); v.Op != ssa.Const && (!b.Rare || v.Block.Rare) {
			c.uses = append(c.uses, use{position, c.values[v.ID].firstUse})
			c.values[v.ID].firstUse = int32(len(c.uses) - 1)
		}
	}
	for _, to := range b.Succs {
		if to.Index > b.Index {
			info.in.addAll(c.blocks[to.Index].in)
		}
		for _, phi := range to.Phis {
			arg := phi.Args[slices.Index(to.Preds, b)]
			if used(arg); arg.Op != ssa.Const && c.values[arg.ID].becomes == nil {
				c.values[arg.ID].becomes = phi
			}
		}
	}
	copy(info.out, info.in)
	visit := func(v *ssa.Value) {
		info.in.remove(v)
		for _, arg := range v.Args {
			used(arg)
		}
		if v.State != nil {
			for _, it := range v.State.Items {
				info.in.add(it.Value)
			}
		}
		c.suggest(v)
		position--
	}
	visit(b.End)
	for _, v := range slices.Backward(b.Values) {
		visit(v)
	}
	for _, phi := range b.Phis {
		info.in.remove(phi)
	}
}

// suggest passes a value's wishes on to its arguments.
func (c *compiler) suggest(v *ssa.Value) {
	passed := v.Args
	switch op := v.Op; {
	case op == code.Execute:
		passed = passed[1:]
	case op == code.Call, op == ssa.Return:
	case op.IsBinary() || code.FAdd <= op && op <= code.FSqrt:
		if left := v.Args[0]; left.Op != ssa.Const && c.values[left.ID].becomes == nil && c.values[left.ID].passedIn == 0 {
			c.values[left.ID].becomes = v
		}
		return
	default:
		return
	}
	for i, arg := range passed {
		if arg.Op != ssa.Const {
			c.values[arg.ID].passedIn = 1 << c.passing[i]
		}
	}
}

// wish returns the register that a value would best be in, or none.
func (a *allocator) wish(v *ssa.Value) cpu.Set {
	const farthest = 6
	for range farthest {
		info := &a.values[v.ID]
		if v = info.becomes; info.passedIn != 0 || v == nil {
			return info.passedIn
		} else if settled := a.values[v.ID].settled; settled != 0 {
			return settled
		}
	}
	return 0
}

// distance returns how far ahead of a position a value is next used, going round the current loop if need be.
func (a *allocator) distance(v *ssa.Value, position int32) int32 {
	const never = 1 << 30
	info := &a.values[v.ID]
	for info.nextUse != 0 && a.uses[info.nextUse].position < position {
		info.lastUse, info.nextUse = a.uses[info.nextUse].position, a.uses[info.nextUse].next
	}
	next := int32(never)
	if info.nextUse != 0 {
		next = a.uses[info.nextUse].position
	}
	if l := a.block.Loop; l != nil && next > a.blocks[l.Last].end {
		start, end := a.blocks[l.Head.Index].start, a.blocks[l.Last].end
		if info.lastUse > start && !l.Has(v.Block) {
			return end - position + info.lastUse - start
		}
		next += end - start
	}
	return next - position
}
