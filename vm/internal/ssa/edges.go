package ssa

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/optimise"
)

// maxCopied is how many instructions are built again for jumps into loops.
const maxCopied = PieceSize / 4

// goTo follows an edge of the plan from the current block.
func (b *builder) goTo(to int) {
	target := &b.job.Blocks[to]
	b.pc = target.Start
	b.forgetDeadSlots(b.pc)
	if to < b.first || to >= b.first+len(b.stages) {
		b.leave(core.Left)
		return
	}
	// A jump into the middle of a loop gets a copy of the way from there to its head, so that it has only one way in.
	s, direct := b.stage(to), b.job.Direct(b.at, to)
	intrudes := s.within > b.arrived
	if intrudes && (target.LoopEnd != 0 || b.copied > maxCopied) {
		b.leave(core.Left)
		return
	}
	if !direct {
		if b.shift([2]int32{}); !target.Anchor {
			b.checkDepths(to)
		}
	}
	switch {
	case intrudes:
		if b.copied += target.End - target.Start; target.Anchor {
			b.checkDepths(to)
		}
		b.translate(to)
	case to <= b.arrived:
		b.conform(&s.shape, s.head)
		b.jump(s.head)
	case !target.Anchor && b.worthCopying(target):
		b.translate(to)
	default:
		s.edges = append(s.edges, edge{b.block, b.now})
	}
}

// worthCopying reports whether a block is better built again on this edge than joined: it only returns,
// or it only tests a flag that has just been made. So an inlined word's flag is never made at all.
func (b *builder) worthCopying(block *optimise.Block) bool {
	if block.LoopEnd != 0 || block.Entries == 1 {
		return false
	}
	instrs, flag := b.job.Instrs[block.Start:block.End], b.now.peek(Cells, 0).value
	if len(instrs) == 3 && instrs[0] == code.Literal(0) && instrs[1].Op == code.Eq {
		instrs = instrs[2:]
	}
	tests := instrs[0].Op == code.ZBranch || instrs[0].Op == code.NZBranch
	return instrs[0].Op == code.Exit || tests && flag != nil && (flag.Op == Const || flag.isFlag() || flag.Op == code.And || flag.Op == code.Or) && len(b.Blocks) < 2*PieceSize
}

func (b *builder) jump(to *Block) {
	b.end(Jump)
	link(b.block, to)
}

// arrive makes the block at which one of the plan's begins.
func (b *builder) arrive(at int) {
	s, block := b.stage(at), &b.job.Blocks[at]
	b.at, b.arrived, b.pc = at, at, block.Start
	if len(s.edges) == 1 {
		b.resume(s.edges[0])
	} else {
		b.join(s.edges, block.Anchor)
	}
	if s.edges = nil; block.LoopEnd != 0 {
		b.openLoop(s)
	}
	if block.Anchor {
		b.checkDepths(at)
	}
}

func (b *builder) resume(e edge) {
	switch b.block, b.now = e.block, e.picture; {
	case e.block.Index == len(b.Blocks)-1:
	case len(e.block.Values)+len(e.block.Phis) == 0:
		b.begin(e.block)
	default:
		next := b.newBlock(e.block.Rare)
		b.jump(next)
		b.begin(next)
	}
}

// join lets the usual edges decide what is a value after it and what is at home, and has the rare ones make do.
func (b *builder) join(edges []edge, anchor bool) {
	usual := slices.DeleteFunc(slices.Clone(edges), func(e edge) bool { return e.block.Rare })
	block := b.newBlock(len(usual) == 0 || b.rare(b.pc))
	if len(usual) == 0 {
		usual = edges
	}
	shape := picture{above: usual[0].above}
	for area := range Slots + 1 {
		size := 0
		for _, e := range usual {
			size = max(size, len(e.items[area]))
		}
		if area != Slots {
			size = min(size, maxHeld)
		}
		if anchor && area != Slots {
			size = min(size, 1)
		}
		shape.items[area] = make([]item, size)
		for n := range size {
			*shape.at(area, n) = b.merge(block, area, n, edges, usual)
		}
	}
	for _, e := range edges {
		b.block, b.now = e.block, e.picture
		b.conform(&shape, block)
		b.jump(block)
	}
	b.begin(block)
	b.now = shape
}

func (b *builder) merge(block *Block, area Area, n int, edges, usual []edge) item {
	var some *Value
	stored, atHome, same := true, false, true
	for _, e := range usual {
		it := e.peek(area, n)
		if stored = stored && !it.dirty(); it.value == nil {
			atHome = true
		} else {
			some = it.value
		}
	}
	if stored && atHome {
		return item{}
	}
	for _, e := range edges {
		v := e.peek(area, n).value
		if same = same && v == some; v != nil && v.Float != some.Float {
			return item{}
		}
	}
	if same {
		return item{some, stored}
	}
	return item{b.newPhi(block, some.Float), stored}
}

func (f *Func) newPhi(block *Block, float bool) *Value {
	v := f.newValue(Phi)
	v.Float, v.Block, block.Phis = float, block, append(block.Phis, v)
	return v
}

// conform makes things as a block expects them, and gives its phis their arguments.
func (b *builder) conform(shape *picture, block *Block) {
	for area := range Slots + 1 {
		for n := range max(len(shape.items[area]), len(b.now.items[area])) {
			want := shape.peek(area, n)
			if !want.dirty() {
				b.store(area, n)
			}
			if phi := want.value; phi != nil && phi.Op == Phi && phi.Block == block {
				phi.Args = append(phi.Args, b.load(area, n, phi.Float))
			}
		}
	}
	b.shift(shape.above)
}

// A usage is what a loop does with the stacks and the slots.
type usage struct {
	reach                  optimise.Depths
	cells, floats, written optimise.Slots
	counters               optimise.Slots
	calls                  bool // on a path that is not rare, and comes round again
	anyCall                bool
}

func (b *builder) survey(end int) (u usage) {
	for i := b.at; i < len(b.job.Blocks) && b.job.Blocks[i].Start < end; i++ {
		block, reach := &b.job.Blocks[i], b.job.Reach(b.at, i)
		u.reach = optimise.Depths{Data: max(u.reach.Data, reach.Data), Float: max(u.reach.Float, reach.Float)}
		last := b.job.Instrs[block.End-1].Op
		for pc := block.Start; pc < block.End; pc++ {
			switch in := b.job.Instrs[pc]; in.Op {
			case code.Local:
				u.cells |= 1 << in.A
			case code.FLocal:
				u.floats |= 1 << in.A
			case code.SetLocal:
				u.cells, u.written = u.cells|1<<in.A, u.written|1<<in.A
			case code.FSetLocal:
				u.floats, u.written = u.floats|1<<in.A, u.written|1<<in.A
			case code.Loop, code.PlusLoop:
				u.cells, u.written, u.counters = u.cells|3<<(in.B-1), u.written|1<<in.B, u.counters|1<<in.B
			case code.Call, code.Execute, code.Send:
				u.anyCall = true
				u.calls = u.calls || !b.rare(pc) && (last.Continues() || last == code.Branch)
			}
		}
	}
	return u
}

// openLoop ends the way into a loop, and begins its head. What the loop uses becomes a phi.
// If it makes calls, little is worth bringing round. If it makes none, nothing need go home.
func (b *builder) openLoop(s *stage) {
	u, live := b.survey(s.loopEnd), b.job.Live(b.pc)
	head := b.newBlock(b.block.Rare || b.rare(b.pc))
	s.head, s.shape = head, picture{above: b.now.above}
	sizes := [2]int{min(u.reach.Data, maxHeld), min(u.reach.Float, maxHeld)}
	keepsAll := !u.anyCall && !b.job.Blocks[b.at].Anchor
	if u.calls || b.job.Blocks[b.at].Anchor {
		sizes = [2]int{min(sizes[Cells], 1), 0}
	}
	for area, size := range sizes {
		if held := b.now.items[area]; keepsAll {
			for _, it := range held[max(0, len(held)-maxHeld):max(0, len(held)-size)] {
				if it.value != nil {
					it.value = b.newPhi(head, it.value.Float)
				}
				s.shape.items[area] = append(s.shape.items[area], it)
			}
		}
		for range size {
			s.shape.items[area] = append(s.shape.items[area], item{value: b.newPhi(head, Area(area) == Floats)})
		}
	}
	s.shape.items[Slots] = make([]item, len(b.now.items[Slots]))
	for n, it := range b.now.items[Slots] {
		slot, want := int32(n), &s.shape.items[Slots][n]
		cell, float, written := u.cells.Has(slot), u.floats.Has(slot), u.written.Has(slot)
		switch {
		case !live.Has(slot):
		case !written && it.value != nil && it.value.Op == Const:
			*want = item{it.value, it.stored || u.calls}
		case cell != float && (!u.calls || u.counters.Has(slot)):
			*want = item{b.newPhi(head, float), !written && !it.dirty()}
		case keepsAll && !cell && !float && it.value != nil:
			*want = item{b.newPhi(head, it.value.Float), it.stored}
		}
	}
	b.conform(&s.shape, head)
	head.Loop = &Loop{Head: head, PC: b.pc, entry: b.state()}
	b.jump(head)
	b.begin(head)
	b.now = s.shape.clone()
}
