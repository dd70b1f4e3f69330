package translate

import (
	"cmp"
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/native/cpu"
)

const (
	workRegisters = 2    // are left for what a loop computes on the way
	maxLoopScan   = 2000 // instructions to look at when choosing its variables
)

// goTo emits an edge that is always taken.
func (c *compiler) goTo(block int) {
	c.conform(block)
	if block <= c.block {
		c.loopBack(block)
	} else if block != c.block+1 || c.target(block) != c.labels[block] {
		c.Jump(c.target(block))
	}
}

// target returns where an edge from the current block goes.
func (c *compiler) target(block int) cpu.Label {
	if c.plan.Direct(c.block, block) {
		return c.labels[block]
	}
	return c.checks[block]
}

// goToIf emits an edge that is taken on a condition.
func (c *compiler) goToIf(cond cpu.Cond, block int) {
	if block <= c.block {
		leave := c.NewLabel()
		c.JumpIf(cond.Not(), leave)
		c.conform(block)
		c.loopBack(block)
		c.Bind(leave)
		return
	}
	target := c.target(block)
	moves := false
	detour := c.cold(func() {
		before := c.Size()
		c.conform(block)
		if moves = c.Size() > before; moves {
			c.Jump(target)
		}
	})
	if moves {
		target = detour
	}
	c.JumpIf(cond, target)
}

func (c *compiler) loopBack(block int) {
	c.JumpIf(c.Spend(c.roles.Fuel, int32(1+(c.pc-c.plan.Blocks[block].Start)/instrsPerFuel)).Not(), c.target(block))
	c.Jump(c.cold(func() { c.poll(block, c.target(block)) }))
}

// conform emits the code that makes things as a block expects them. It leaves the current picture as it is.
func (c *compiler) conform(block int) {
	b, from := c.plan.Blocks[block], c.now.clone()
	c.forgetDeadSlots(from, b.Start)
	switch {
	case !c.plan.Direct(c.block, block):
		c.pass(from, c.passingPicture(1))
		return
	case c.starts[block] != nil:
	case b.Entries == 1:
		c.starts[block] = from
		return
	case b.LoopEnd != 0:
		end := min(b.LoopEnd, b.Start+maxLoopScan)
		c.starts[block] = c.assign(from, append(c.loopVariables(from, b.Start, end), c.loopCopies(b.Start, end)...))
	default:
		c.starts[block] = c.assign(from, heldVariables(from))
	}
	c.rearrange(from, c.starts[block])
}

// A claim is a variable's wish for a register at the start of a block.
type claim struct {
	variable
	uses   int
	stored bool // it is to be at home too
}

func heldVariables(p *picture) []claim {
	var claims []claim
	for at, v := range p.each {
		if v.where != atHome {
			claims = append(claims, claim{variable: at, stored: v.stored && at.area >= slots})
		}
	}
	return claims
}

// loopVariables returns the variables that a loop uses most.
func (c *compiler) loopVariables(p *picture, start, end int) []claim {
	var claims []claim
	use := func(at variable, weight int, changed bool) {
		i := slices.IndexFunc(claims, func(k claim) bool { return k.variable == at })
		if i < 0 {
			i, claims = len(claims), append(claims, claim{variable: at, stored: at.area == slots})
		}
		claims[i].uses += weight
		claims[i].stored = claims[i].stored && !changed
	}
	live := c.plan.Live(start)
	useSlot := func(slot int32, weight int, changed bool) {
		if int(slot) < len(p.values[slots]) && live.Has(slot) {
			use(variable{slots, int(slot)}, weight, changed)
		}
	}
	head := c.plan.BlockAt(int32(start))
	for i, b := range c.plan.Blocks[head:] {
		if b.Start >= end {
			break
		}
		if !c.plan.SameAnchor(head, head+i) {
			continue
		}
		depth := [2]int{b.Depth.Data, b.Depth.Float}
		for pc := b.Start; pc < min(b.End, end); pc++ {
			in, e := c.plan.Instrs[pc], c.plan.EffectAt(pc)
			for a, reach := range [2]int{e.In, e.FIn} {
				for n := range reach {
					at := variable{area(a), depth[a] - n}
					copies := in.Op == code.Pick || in.Op == code.FPick
					if at.index <= p.depth[a] && at.index > p.depth[a]-maxPictured && (!copies || n == reach-1) {
						use(at, 2, true)
					}
				}
			}
			depth[cells], depth[floats] = depth[cells]+e.Out-e.In, depth[floats]+e.FOut-e.FIn
			switch in.Op {
			case code.Local, code.SetLocal:
				useSlot(in.A, 2, in.Op == code.SetLocal)
			case code.Loop, code.PlusLoop:
				useSlot(in.B, 8, true)
			}
		}
	}
	slices.SortStableFunc(claims, func(a, b claim) int { return cmp.Compare(b.uses, a.uses) })
	count := 0
	return slices.DeleteFunc(claims, func(k claim) bool {
		if k.area != floats {
			count++
		}
		return k.area != floats && count > c.roles.Cells.Len()-workRegisters
	})
}

// assign returns a picture in which each claim has a register to itself, as far as they go: if it can, the one it has.
func (c *compiler) assign(from *picture, claims []claim) *picture {
	to := newPicture(len(from.values[slots]))
	to.depth, to.base = from.depth, from.base
	var taken cpu.Set
	give := func(k claim, r cpu.Reg) {
		*to.place(k.variable), taken = value{where: inRegister, reg: r, stored: k.stored}, taken|1<<r
	}
	for _, k := range claims {
		if v := from.at(k.variable); v.where == inRegister && !taken.Has(v.reg) {
			give(k, v.reg)
		}
	}
	for _, k := range claims {
		if free := c.registersFor(k.area) &^ taken; to.at(k.variable).where == atHome && free != 0 {
			give(k, free.First())
		}
	}
	return to
}

// rearrange emits the stores, moves and loads that turn one picture into another whose registers are not shared.
func (c *compiler) rearrange(from, to *picture) {
	for at, v := range from.each {
		if want := to.at(at); v.dirty() && !want.dirty() {
			c.store(from, at, *v)
		}
	}
	type move struct {
		at variable
		to cpu.Reg
		v  value
	}
	var moves []move
	for at, want := range to.each {
		if v := from.at(at); want.where == inRegister && !(v.in(want.reg) && v.n == 0) {
			moves = append(moves, move{at, want.reg, v})
		}
	}
	for len(moves) > 0 {
		// A move may go ahead once no other still wants what is in its register.
		ready := slices.IndexFunc(moves, func(m move) bool {
			return !slices.ContainsFunc(moves, func(other move) bool { return other.to != m.to && other.v.in(m.to) })
		})
		if ready < 0 { // only rings are left
			blocked, scratch := moves[0].to, c.a
			if blocked.IsFloat() {
				scratch = c.roles.FloatScratch
			}
			c.move(scratch, blocked)
			for i := range moves {
				if moves[i].v.in(blocked) {
					moves[i].v.reg = scratch
				}
			}
			continue
		}
		c.load(moves[ready].to, from, moves[ready].at, moves[ready].v)
		moves = slices.Delete(moves, ready, ready+1)
	}
	c.rebase(from.base, to.base)
}
