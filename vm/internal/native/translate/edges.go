package translate

import (
	"cmp"
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/native/cpu"
	"github.com/neonforth/neonforth/vm/internal/ssa"
)

// workRegisters of each kind are left at a loop's head for what it computes on the way.
const workRegisters = 2

// A move copies a value, which is in a register, spilled or constant, to a register or a spill's place.
type move struct {
	value    *ssa.Value
	from, to cpu.Operand
}

// goTo ends a block that jumps.
func (c *compiler) goTo(to *ssa.Block) {
	c.shuffle(c.moves(c.block, to))
	switch back := to.Index <= c.block.Index; {
	case back && to.Loop.Fuel != 0:
		c.JumpIf(c.Spend(c.roles.Fuel, cpu.K(to.Loop.Fuel)).Not(), c.labels[to.Index])
		c.Jump(c.poll(to.Loop.PC, c.labels[to.Index]))
	case !back || !c.repeatTest(to):
		c.wait(jump{no: c.labels[to.Index]})
	}
}

// onlyTests reports whether a loop's head does nothing but decide on leaving, and no fuel is paid on the way back to it.
func onlyTests(head *ssa.Block) bool {
	return len(head.Values) == 0 && head.End.Op == ssa.If && head.Loop.Fuel == 0 && head.End.Args[0].Op != ssa.Const &&
		head.Loop.Has(head.Succs[0]) != head.Loop.Has(head.Succs[1])
}

// repeatTest spares a jump back to a head that only tests its registers, by making the test here.
func (c *compiler) repeatTest(head *ssa.Block) bool {
	info, from := &c.blocks[head.Index], c.block
	inMemory := func(v *ssa.Value) bool { return !isShort(v) && (v.Op == ssa.Const || c.values[v.ID].spill != 0) }
	if !onlyTests(head) || slices.ContainsFunc(head.Phis, inMemory) || slices.ContainsFunc(head.End.Args, inMemory) {
		return false
	}
	c.enter(head)
	c.next()
	c.test(head.End.Cond, head.End)
	c.block = from
	c.wait(info.branch)
	return true
}

// branch ends a block that tests.
func (c *compiler) branch(v *ssa.Value) {
	yes, no := c.block.Succs[0], c.block.Succs[1]
	if v.Cond == code.Ne && v.Args[0].Op == ssa.Const && v.Args[1].Op == ssa.Const {
		if v.Args[0].N == v.Args[1].N {
			yes = no
		}
		c.wait(jump{no: c.reach(yes)})
		return
	}
	cond := c.test(v.Cond, v)
	j := jump{conditional: true, cond: cond, yes: c.reach(yes), no: c.reach(no)}
	c.blocks[c.block.Index].branch = j
	c.wait(j)
}

// test emits the comparison of a value's arguments.
func (c *compiler) test(cond code.Op, v *ssa.Value) cpu.Cond {
	if cond == code.Expect {
		return c.Compare(code.Eq, 8, cpu.R(c.use(v.Args[0])), c.field(core.OffsetExpected+8*int32(v.N)))
	}
	left, right := v.Args[0], v.Args[1]
	if left.Float {
		return c.CompareFloats(cond, c.use(left), c.use(right))
	}
	if left.Op == ssa.Const {
		left, right = right, left
		cond, _ = cond.Swapped()
	}
	if cond == code.And {
		return c.Test(c.cell, c.use(left), c.operand(right)).Not()
	}
	return c.Compare(cond, c.cell, cpu.R(c.use(left)), c.operand(right))
}

// reach returns the label for a branch to a block. One that would only be a jump is passed over. It emits nothing.
func (c *compiler) reach(b *ssa.Block) cpu.Label {
	if len(b.Values) == 0 && b.End.Op == ssa.Jump {
		to := b.Succs[0]
		if (to.Index > b.Index || to.Loop.Fuel == 0) && len(c.moves(b, to)) == 0 {
			return c.labels[to.Index]
		}
	}
	c.settle(b, -1)
	return c.labels[b.Index]
}

// settle chooses the registers that a block starts with, at the first edge to it, which is that of a predecessor.
func (c *compiler) settle(b *ssa.Block, pred int) {
	info, first := &c.blocks[b.Index], len(c.starts)
	free := c.roles.Cells | c.roles.Floats
	give := func(v *ssa.Value, r cpu.Reg) { c.starts, free = append(c.starts, holding{v, r}), free&^(1<<r) }
	wanted, phis := c.keptAt(b), b.Phis
	for _, v := range wanted {
		if in := c.values[v.ID].in; in != 0 {
			give(v, in.First())
		}
	}
	var homeless []*ssa.Value
	for _, phi := range phis {
		var given cpu.Set
		if arg := phi.Args[pred]; arg.Op != ssa.Const {
			given = c.values[arg.ID].in
		}
		if best := cmp.Or(c.wish(phi)&free&c.class(phi.Float), given&free); best != 0 {
			give(phi, best.First())
		} else {
			homeless = append(homeless, phi)
		}
	}
	for _, v := range append(homeless, wanted...) {
		switch among := free & c.class(v.Float); {
		case v.Block != b && c.values[v.ID].in != 0:
		case among == 0:
			c.spill(v)
		default:
			give(v, c.choose(among, 0))
		}
	}
	info.reached, info.holdings = true, c.starts[first:len(c.starts):len(c.starts)]
	for _, h := range info.holdings {
		if h.value.Block == b {
			c.values[h.value.ID].settled = 1 << h.reg
		}
	}
}

// keptAt returns the values, other than its phis, that are to be in registers at the start of a block. It spills the rest.
func (c *compiler) keptAt(b *ssa.Block) []*ssa.Value {
	info, kept := &c.blocks[b.Index], c.scratchValues[:0]
	for r := range c.taken.Each {
		if info.in.has(c.holds[r]) {
			kept = append(kept, c.holds[r])
		}
	}
	if !b.IsHead() {
		c.scratchValues = kept
		return kept
	}
	// A loop has those that it uses most, and keeps the others only if registers are plentiful.
	l, uses := b.Loop, map[*ssa.Value]int{}
	for _, inside := range c.f.Blocks[b.Index : l.Last+1] {
		for v := range inside.All {
			for _, arg := range v.Args {
				if inside.Loop != l || inside.Rare && !b.Rare || v.Op == ssa.Phi || arg.Op == ssa.Const || !info.in.has(arg) {
					continue
				}
				if uses[arg]++; uses[arg] == 1 && c.values[arg.ID].in == 0 {
					kept = append(kept, arg)
				}
			}
		}
	}
	slices.SortStableFunc(kept, func(v, w *ssa.Value) int { return uses[w] - uses[v] })
	room := map[bool]int{false: c.roles.Cells.Len() - workRegisters, true: c.roles.Floats.Len() - workRegisters}
	for _, phi := range b.Phis {
		room[phi.Float]--
	}
	return slices.DeleteFunc(kept, func(v *ssa.Value) bool {
		if room[v.Float]--; room[v.Float] > 0 || room[v.Float] == 0 && uses[v] > 0 {
			return false
		}
		c.spill(v)
		return true
	})
}

func (c *compiler) locate(v *ssa.Value) cpu.Operand {
	if v.Op == ssa.Const {
		return cpu.K(0)
	} else if in := c.values[v.ID].in; in != 0 {
		return cpu.R(in.First())
	}
	return c.spillPlace(c.values[v.ID].spill)
}

// moves returns what an edge must do, from the registers as they are now.
func (c *compiler) moves(from, to *ssa.Block) []move {
	info, pred, moves := &c.blocks[to.Index], slices.Index(to.Preds, from), c.scratchMoves[:0]
	if !info.reached {
		c.settle(to, pred)
	}
	add := func(v *ssa.Value, place cpu.Operand) {
		if at := c.locate(v); at != place {
			moves = append(moves, move{v, at, place})
		}
	}
	for _, h := range info.holdings {
		if h.value.Block != to {
			add(h.value, cpu.R(h.reg))
		}
	}
	for _, phi := range to.Phis {
		if p := &c.values[phi.ID]; p.settled != 0 {
			add(phi.Args[pred], cpu.R(p.settled.First()))
		} else {
			add(phi.Args[pred], c.spillPlace(p.spill))
		}
	}
	c.scratchMoves = moves
	return moves
}

// pass puts values in the passing registers.
func (c *compiler) pass(values []*ssa.Value) {
	moves := c.scratchMoves[:0]
	for i, v := range values {
		if at := c.locate(v); at != cpu.R(c.passing[i]) {
			moves = append(moves, move{v, at, cpu.R(c.passing[i])})
		}
	}
	c.shuffle(moves)
}

// shuffle emits moves as if they were all made at once. It leaves x alone.
func (c *compiler) shuffle(moves []move) {
	for len(moves) > 0 {
		// A move may go ahead once no other still wants what is in its place.
		ready := slices.IndexFunc(moves, func(m move) bool {
			return !slices.ContainsFunc(moves, func(other move) bool { return other.from == m.to })
		})
		if ready >= 0 {
			c.copyValue(moves[ready])
			moves = slices.Delete(moves, ready, ready+1)
			continue
		}
		// Only rings are left, and no constants.
		first, scratch := moves[0], cpu.R(c.a)
		if first.value.Float {
			scratch = cpu.R(c.roles.FloatScratch)
		}
		c.copyValue(move{first.value, first.from, scratch})
		moves[0].from = scratch
	}
}

func (c *compiler) copyValue(m move) {
	through, size := c.b, c.sizeOf(m.value)
	if m.to.Kind == cpu.Register {
		through = m.to.Base
	}
	switch {
	case m.value.Op == ssa.Const && !through.IsFloat() && m.value.Float:
		c.Set(through, uint64(m.value.N))
	case m.value.Op == ssa.Const:
		c.setConstant(through, m.value)
	case m.from.Kind == cpu.Register && m.to.Kind == cpu.Memory:
		through = m.from.Base
	default:
		c.Load(size, through, m.from)
	}
	if m.to.Kind == cpu.Memory {
		c.Store(size, m.to, cpu.R(through))
	}
}
