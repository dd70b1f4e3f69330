package wasm

import (
	"slices"
	"sort"

	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/ssa"
)

// The SSA form's order makes structured control easy. Each loop's run of blocks is a region, and so is the whole function.
// A region begins by opening a label for each place in it to which code goes forward, the last place first:
//
//	loop  block block block  (resume)  A  end  B  end  C  end  D  end
//
// To resume, code goes forward to its point. If that is in an inner loop it goes to the loop, and on from there.
// So a loop with no point inside it, as most hot ones are, pays nothing.

// A blockInfo is what the translator knows of a block.
type blockInfo struct {
	start, end    int // positions
	last          int // the index of its region's last block, if it is a head
	before, again label
}

// level returns a region's blocks, with only the head of each loop inside it.
func (t *translator) level(first, last int) []*ssa.Block {
	blocks := []*ssa.Block{t.f.Blocks[first]}
	for i := first + 1; i <= last; i = max(i, t.blocks[i].last) + 1 {
		blocks = append(blocks, t.f.Blocks[i])
	}
	return blocks
}

// pointsIn returns where the points inside a region begin and end. The poll at its head is resumed from outside.
func (t *translator) pointsIn(first, last int) (from, to int) {
	after := func(position int) int {
		return sort.Search(len(t.points), func(i int) bool { return t.points[i].position > position })
	}
	return after(t.blocks[first].start), after(t.blocks[last].end)
}

func needsLabel(b *ssa.Block) bool { return len(b.Preds) > 1 || b.Preds[0].Index != b.Index-1 }

func (t *translator) region(first, last int) {
	blocks := t.level(first, last)
	for i, b := range slices.Backward(blocks) {
		if i == 0 || !b.IsHead() {
			for _, v := range slices.Backward(b.Values) {
				if resumesAfter(v) {
					t.after[v] = t.block()
				}
			}
		}
		if i > 0 && needsLabel(b) {
			t.blocks[b.Index].before = t.block()
		}
	}
	t.resume(blocks, last)
	if head := blocks[0]; !head.IsHead() {
		t.prologue()
	} else if head.Loop.Fuel != 0 {
		t.pollLoop(head)
	}
	for i, b := range blocks {
		if i > 0 && needsLabel(b) {
			t.end()
		}
		if i > 0 && b.IsHead() {
			t.innerLoop(b)
		} else {
			t.basicBlock(b)
		}
	}
}

// resume emits the way to each of a region's points.
func (t *translator) resume(blocks []*ssa.Block, last int) {
	from, to := t.pointsIn(blocks[0].Index, last)
	if from == to {
		return
	}
	t.get(t.at).with(lt, 0).then(unknown, func() {
		if !blocks[0].IsHead() {
			t.noteBase()
		}
		labels, own := make([]label, to-from), []point(nil)
		for i, p := range t.points[from:to] {
			for len(blocks) > 1 && blocks[1].Index <= p.block.Index {
				blocks = blocks[1:]
			}
			if b := blocks[0]; b.IsHead() && t.blocks[b.Index].again == 0 && p.value != nil || b != p.block {
				labels[i] = t.blocks[b.Index].before
			} else {
				labels[i], own = t.block(), append(own, p)
			}
		}
		t.int(int64(-1-from)).do(sub, t.get(t.at)).jumpAmong(labels)
		for _, p := range slices.Backward(own) {
			t.end()
			t.arrive(p)
		}
	})
}

// arrive restores what is needed at a point, and goes there.
func (t *translator) arrive(p point) {
	t.int(0).set(t.at)
	if p.isCall() {
		t.stacked(0).read(t.cell).set(t.passed[0])
	} else {
		t.liveAt(p.position, func(spill int32, l local) { t.spill(spill).read(l.kind).set(l) })
	}
	if p.value == nil {
		t.jump(t.blocks[p.block.Index].before)
	} else {
		t.jump(t.after[p.value])
	}
}

func (t *translator) spill(n int32) target { return t.setField(core.OffsetSpills + 8*n) }

// innerLoop keeps the fuel in a local as well if the loop makes no call, so that no turn waits for the last one's store.
func (t *translator) innerLoop(head *ssa.Block) {
	info, was := &t.blocks[head.Index], t.holdsFuel
	if from, to := t.pointsIn(head.Index, info.last); !was && !slices.ContainsFunc(t.points[from:to], point.isCall) {
		t.field(core.OffsetFuel).set(t.fuel)
		t.holdsFuel = true
	}
	info.again = t.loop()
	t.region(head.Index, info.last)
	t.end()
	t.holdsFuel = was
}

func (t *translator) pollLoop(head *ssa.Block) {
	t.poll(head.Loop.PC)
	t.setField(core.OffsetFuel).to(t.get(t.fuel).plus(-int64(head.Loop.Fuel)).tee(t.fuel))
}

// poll stops at the next point if the fuel has run out, and leaves that in its local if it has not.
func (t *translator) poll(pc int) {
	if !t.holdsFuel {
		t.field(core.OffsetFuel).set(t.fuel)
	}
	t.get(t.fuel).with(lt, 0).then(seldom, func() { t.pause(pc) })
}

func (t *translator) pause(pc int) {
	t.liveAt(t.points[t.passedPoints].position, func(spill int32, l local) { t.spill(spill).to(t.get(l)) })
	t.passedPoints++
	t.stop(exit{reason: core.Polled, pc: int32(pc), point: int32(t.passedPoints)})
}

func (t *translator) spend(v *ssa.Value) {
	fuel := t.setField(core.OffsetFuel)
	if t.holdsFuel {
		t.get(t.fuel)
	} else {
		t.field(core.OffsetFuel)
	}
	left := operand{t.function, i32}
	if len(v.Args) > 0 {
		left.do(sub, t.use(v.Args[0]).as(i32))
	} else {
		left.plus(-v.N)
	}
	fuel.to(left.tee(t.fuel))
	t.get(t.fuel).with(lt, 0).then(seldom, func() { t.pause(int(v.M)) })
}

func (t *translator) basicBlock(b *ssa.Block) {
	for _, v := range b.Values {
		if t.value(v); resumesAfter(v) {
			t.end()
		}
	}
	switch v := b.End; v.Op {
	case ssa.Jump:
		for _, phi := range phisAfter(b) {
			t.use(argumentFor(phi, b))
		}
		for _, phi := range slices.Backward(phisAfter(b)) {
			t.pop(t.localOf(phi))
		}
		t.goTo(b, b.Succs[0])
	case ssa.If:
		t.branch(b)
	case ssa.Return:
		t.finish(t.use(v.Args[0]), t.get(t.sp))
	case ssa.Leave:
		t.handBack(v, nothing)
	case ssa.Unwind:
		t.handBack(v, unwind)
	}
}

func (t *translator) goTo(from, to *ssa.Block) {
	if to.Index <= from.Index {
		t.jump(t.blocks[to.Index].again)
	} else if to.Index > from.Index+1 {
		t.jump(t.blocks[to.Index].before)
	}
}

func (t *translator) branch(b *ssa.Block) {
	far, near, condition := b.Succs[0], b.Succs[1], t.condition(b.End.Cond, b.End)
	if far.Index == b.Index+1 {
		far, near, condition = near, far, condition.do(eqz)
	}
	chance := unknown
	if far.Rare && !near.Rare {
		chance = seldom
	} else if near.Rare && !far.Rare {
		chance = mostly
	}
	condition.jumpIf(chance, t.blocks[far.Index].before)
	t.goTo(b, near)
}
