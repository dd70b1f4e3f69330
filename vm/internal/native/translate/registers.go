package translate

import (
	"cmp"
	"math/bits"

	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/native/cpu"
	"github.com/neonforth/neonforth/vm/internal/ssa"
)

// An allocator gives out registers as the code is written, and takes back the one whose value is wanted last.
//
// A value that ever loses its register is spilled: it is stored once, where it is made, so losing one costs nothing and
// paths need not agree on what has been stored. Which values those are is known only afterwards, and then the code is
// written a second time. No value lives across a call, so spills need no place in the frame.
type allocator struct {
	values []valueInfo // by ID
	blocks []blockInfo
	sets   []uint64
	uses   []use
	spills int32

	block    *ssa.Block
	position int32
	holds    [cpu.RegCount]*ssa.Value
	taken    cpu.Set
	pinned   cpu.Set // by the operation under way
	promised cpu.Set // to the phis of the current loop
	starts   []holding

	scratchValues []*ssa.Value
	scratchMoves  []move
}

type valueInfo struct {
	in    cpu.Set // its register, if it has one now
	spill int32   // its place, from 1

	firstUse, nextUse int32 // in the list of uses
	lastUse           int32 // the position of the one before that
	dies              int32 // the position of its last use in the current block

	becomes  *ssa.Value // a phi or a result that would best have the same register
	passedIn cpu.Set
	settled  cpu.Set // a phi's register at the start of its block
}

type blockInfo struct {
	in, out    valueSet // live, without the block's own phis
	start, end int32    // its values have the positions after the first, up to the second
	reached    bool
	holdings   []holding // at its start
	branch     jump      // at its end
}

type holding struct {
	value *ssa.Value
	reg   cpu.Reg
}

func (a *allocator) restart() {
	for i := range a.values {
		v := &a.values[i]
		v.in, v.settled, v.nextUse, v.lastUse, v.dies = 0, 0, v.firstUse, 0, 0
	}
	for i := range a.blocks {
		a.blocks[i].reached, a.blocks[i].holdings = i == 0, nil
	}
	a.taken, a.starts = 0, a.starts[:0]
}

// enter takes up the registers that a block starts with.
func (a *allocator) enter(b *ssa.Block) {
	info := &a.blocks[b.Index]
	a.freeAll()
	a.block, a.position, a.promised = b, info.start, 0
	for _, h := range info.holdings {
		a.assign(h.value, h.reg)
	}
	if b.Loop != nil {
		for _, phi := range b.Loop.Head.Phis {
			a.promised |= a.values[phi.ID].settled
		}
	}
	for i, v := range b.Values {
		a.eachOperand(v, func(x *valueInfo) { x.dies = info.start + int32(i) + 1 })
	}
	a.eachOperand(b.End, func(x *valueInfo) { x.dies = info.end })
}

func (a *allocator) eachOperand(v *ssa.Value, do func(*valueInfo)) {
	for _, arg := range v.Args {
		if arg.Op != ssa.Const {
			do(&a.values[arg.ID])
		}
	}
	if v.State == nil {
		return
	}
	for _, it := range v.State.Items {
		if it.Value.Op != ssa.Const {
			do(&a.values[it.Value.ID])
		}
	}
}

func (a *allocator) next() { a.position, a.pinned = a.position+1, 0 }

// dying reports whether nothing wants a value after the current operation.
func (a *allocator) dying(v *ssa.Value) bool {
	return v.Op == ssa.Const || a.values[v.ID].dies <= a.position && !a.blocks[a.block.Index].out.has(v)
}

// release frees the registers that an operation was the last to need.
func (a *allocator) release(v *ssa.Value) {
	free := func(x *valueInfo) {
		if x.in != 0 && a.dying(a.holds[x.in.First()]) {
			a.free(x.in.First())
		}
	}
	a.eachOperand(v, free)
	free(&a.values[v.ID])
}

func (a *allocator) assign(v *ssa.Value, r cpu.Reg) {
	a.free(r)
	a.holds[r], a.values[v.ID].in, a.taken = v, 1<<r, a.taken|1<<r
}

func (a *allocator) free(r cpu.Reg) {
	if a.taken.Has(r) {
		a.values[a.holds[r].ID].in, a.taken = 0, a.taken&^(1<<r)
	}
}

func (a *allocator) freeAll() {
	for r := range a.taken.Each {
		a.free(r)
	}
}

func (a *allocator) spill(v *ssa.Value) {
	if info := &a.values[v.ID]; info.spill == 0 {
		a.spills++
		info.spill = a.spills
	}
}

// choose returns one of some registers: one that is wished for, or else one that a call or a phi is unlikely to want.
func (a *allocator) choose(among, wished cpu.Set) cpu.Reg {
	if among&wished != 0 {
		return wished.First()
	} else if among&^a.promised != 0 {
		among &^= a.promised
	}
	return cpu.Reg(bits.Len64(uint64(among)) - 1)
}

func (c *compiler) class(float bool) cpu.Set {
	if float {
		return c.roles.Floats
	}
	return c.roles.Cells
}

func (c *compiler) sizeOf(v *ssa.Value) cpu.Size {
	if v.Float {
		return 8
	}
	return c.cell
}

func (c *compiler) spillPlace(n int32) cpu.Operand { return c.field(core.OffsetSpills + 8*(n-1)) }

// saveIfSpilled comes just after a value has been made.
func (c *compiler) saveIfSpilled(v *ssa.Value) {
	if info := &c.values[v.ID]; info.spill != 0 && info.in != 0 {
		c.Store(c.sizeOf(v), c.spillPlace(info.spill), cpu.R(info.in.First()))
	}
}

// take returns a free register, which is the current operation's until it ends. It emits nothing.
func (c *compiler) take(float bool, wished cpu.Set) cpu.Reg {
	candidates := c.class(float) &^ c.pinned
	if candidates&^c.taken == 0 {
		victim, farthest := cpu.None, int32(-1)
		for r := range candidates.Each {
			if d := c.distance(c.holds[r], c.position); d > farthest {
				victim, farthest = r, d
			}
		}
		c.spill(c.holds[victim])
		c.free(victim)
	}
	r := c.choose(candidates&^c.taken, wished)
	c.pinned |= 1 << r
	return r
}

// use returns a register that holds a value. A float constant may use a.
func (c *compiler) use(v *ssa.Value) cpu.Reg {
	if v.Op == ssa.Const {
		r := c.take(v.Float, 0)
		c.setConstant(r, v)
		return r
	}
	info := &c.values[v.ID]
	if info.in == 0 {
		r := c.take(v.Float, cmp.Or(info.settled, c.wish(v)))
		c.Load(c.sizeOf(v), r, c.spillPlace(info.spill))
		c.assign(v, r)
	}
	c.pinned |= info.in
	return info.in.First()
}

func (c *compiler) setConstant(r cpu.Reg, v *ssa.Value) {
	if v.Float {
		c.setFloat(r, uint64(v.N))
	} else {
		c.Set(r, c.core.Width.Unsigned(v.N))
	}
}

func isShort(v *ssa.Value) bool { return v.Op == ssa.Const && !v.Float && v.N == int64(int32(v.N)) }

// source returns a value as a constant or a register.
func (c *compiler) source(v *ssa.Value) cpu.Operand {
	if isShort(v) {
		return cpu.K(int32(v.N))
	}
	return cpu.R(c.use(v))
}

// operand is source, but leaves in memory a spilled cell that is not worth a register.
func (c *compiler) operand(v *ssa.Value) cpu.Operand {
	if v.Op != ssa.Const && c.values[v.ID].in == 0 && (c.dying(v) || c.roles.Cells&^c.taken&^c.pinned == 0) {
		return c.spillPlace(c.values[v.ID].spill)
	}
	return c.source(v)
}

// result returns a register for a value. That may be one of the given arguments', if nothing else wants it.
func (c *compiler) result(v *ssa.Value, reusable ...*ssa.Value) cpu.Reg {
	var spare cpu.Set
	for _, arg := range reusable {
		if arg.Op != ssa.Const && arg.Float == v.Float && c.dying(arg) {
			spare |= c.values[arg.ID].in
		}
	}
	r, wished := cpu.None, c.wish(v)&c.class(v.Float)
	if spare == 0 || wished&^c.taken&^c.pinned != 0 {
		r = c.take(v.Float, wished)
	} else {
		r = c.choose(spare, wished)
	}
	c.assign(v, r)
	c.pinned |= 1 << r
	return r
}

func (t *Translator) move(to, from cpu.Reg) {
	if size := t.cell; to != from {
		if to.IsFloat() {
			size = 8
		}
		t.Load(size, to, cpu.R(from))
	}
}
