package amd64

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/native/x86"
	"github.com/neonforth/neonforth/vm/internal/optimise"
)

// instrsPerFuel is how many instructions one unit of fuel pays for.
const instrsPerFuel = 64

// A compiler compiles one routine.
type compiler struct {
	*BackEnd
	plan   *optimise.Plan
	unit   int
	labels []x86.Label // of each block
	checks []x86.Label // of each block's entrance; an anchor is its own
	starts []*picture  // of each block, once an edge has reached it
	entry  x86.Label
	stop   x86.Label // declines the instruction in AX

	block, pc int
	now       *picture
	pinned    regSet
	lastUse   [32]int
	clock     int
}

// Routine returns a routine's code and its anchors.
func (b *BackEnd) Routine(plan *optimise.Plan, unit int, at core.Address) ([]byte, core.Compiled) {
	b.Start(uint64(at))
	c := &compiler{BackEnd: b, plan: plan, unit: unit, entry: b.Mark(), starts: make([]*picture, len(plan.Blocks))}
	for i, block := range plan.Blocks {
		c.labels = append(c.labels, b.NewLabel())
		if c.checks = append(c.checks, c.labels[i]); block.Entrance {
			c.checks[i] = b.NewLabel()
		}
	}
	c.stop = c.cold(func() {
		c.Set(x86.DX, uint64(unit))
		c.Jump(c.Absolute(c.declined))
	})
	c.prologue()

	for i, block := range plan.Blocks {
		c.block, c.pc = i, block.Start
		if block.Entrance {
			c.entrance()
		}
		if block.LoopEnd != 0 && !block.Anchor {
			c.Align(32)
		}
		c.Bind(c.labels[i])
		if c.now, c.starts[i] = c.starts[i], c.shapeOnly(i); block.Anchor {
			c.now = c.anchorPicture()
			c.checkStacks(block, c.decline())
		}
		for ; c.pc < block.End; c.pc++ {
			c.forgetDeadSlots(c.now, c.pc)
			c.sendHome(cells, maxPictured)
			c.sendHome(floats, maxPictured)
			c.pinned = 0
			c.instruction(plan.Instrs[c.pc])
		}
		if last := plan.Instrs[block.End-1].Op; last.Continues() && !last.Calls() {
			c.goTo(i + 1)
		}
	}
	var compiled core.Compiled
	for i, block := range plan.Blocks {
		if block.Anchor || block.Entrance {
			compiled.Add(core.Anchor{PC: block.Start, Address: core.Address(c.Address(c.checks[i]))}, i > 0 && plan.EndsInCall(i-1))
		}
	}
	return b.Finish(), compiled
}

// entrance emits the way into the current block from an anchor's picture. It is out of the way unless a call returns to it.
func (c *compiler) entrance() {
	block, afterCall := c.plan.Blocks[c.block], c.plan.EndsInCall(c.block-1)
	c.now = c.anchorPicture()
	refuse := c.decline()
	if !afterCall {
		c.In(x86.Cold)
	}
	c.Bind(c.checks[c.block])
	c.checkStacks(block, refuse)
	// The depths are made relative to the block's own anchor, as if it had been reached from there.
	c.now.depth = [2]int{-block.Depth.Data, -block.Depth.Float}
	c.settleDepths()
	c.now.depth = [2]int{block.Depth.Data, block.Depth.Float}
	c.rearrange(c.now, c.starts[c.block])
	if !afterCall {
		c.Jump(c.labels[c.block])
	}
	c.In(x86.Hot)
}

// shapeOnly returns what later edges need of a block's picture, which only a loop's head has.
func (c *compiler) shapeOnly(block int) *picture {
	if p := c.starts[block]; p != nil && c.plan.Blocks[block].LoopEnd != 0 {
		return p.clone()
	}
	return nil
}

func (c *compiler) anchorPicture() *picture {
	p := newPicture(min(c.plan.Frame, optimise.TrackedSlots))
	p.values[cells] = []value{held(topReg)}
	return p
}

func (c *compiler) forgetDeadSlots(p *picture, pc int) {
	live := c.plan.Live(pc)
	for slot := range p.values[slots] {
		if !live.Has(int32(slot)) {
			p.values[slots][slot] = value{}
		}
	}
}

// cold emits code out of the way, and returns its label.
func (c *compiler) cold(emit func()) x86.Label {
	c.In(x86.Cold)
	l := c.Mark()
	emit()
	c.In(x86.Hot)
	return l
}

// decline returns cold code that hands the current instruction to the driver.
func (c *compiler) decline() x86.Label {
	return c.cold(func() {
		for at, v := range c.now.each {
			if v.dirty() {
				c.store(at, *v)
			}
		}
		c.settleDepths()
		c.Set(x86.AX, uint64(c.pc))
		c.Jump(c.stop)
	})
}

func (c *compiler) declineIf(cond x86.Cond) { c.JumpIf(cond, c.decline()) }

// settleDepths emits the code that brings the stacks' depths up to date, for a new anchor.
func (c *compiler) settleDepths() {
	if n := c.now.depth[cells]; n != 0 {
		c.RM(x86.Lea, depthReg, x86.At(depthReg, int32(n)))
	}
	if n := c.now.depth[floats]; n != 0 {
		c.MI(x86.Add, field(core.OffsetFP), int32(n))
	}
}

func (c *compiler) prologue() {
	c.now = c.anchorPicture()
	if c.plan.Frame > 0 {
		c.MI(x86.Sub|x86.Wide, x86.R(x86.SP), 8*int32(c.plan.Frame))
	}
	if !c.plan.Leaf {
		c.RM(x86.Cmp|x86.Wide, x86.SP, saved(savedFloor))
		c.declineIf(x86.Below)
	}
	if size := len(c.plan.Instrs); !c.plan.Leaf || size > instrsPerFuel {
		c.MI(x86.Sub, x86.R(fuelReg), int32(1+size/instrsPerFuel))
		c.JumpIf(x86.Less, c.cold(func() { c.poll(0, c.labels[0]) }))
	}
}

// poll emits the code that gives Go a turn and then goes on at a label of a block.
func (c *compiler) poll(block int, at x86.Label) {
	c.Set(x86.AX, uint64(c.plan.Blocks[block].Start))
	c.Set(x86.DX, uint64(c.unit))
	c.AddressOf(x86.CX, at)
	c.Jump(c.Absolute(c.polled))
}

func (c *compiler) checkStacks(b optimise.Block, refuse x86.Label) {
	c.checkDepth(x86.R(depthReg), b.Need.Data, b.Grow.Data, core.MaxDepth, refuse)
	c.checkDepth(field(core.OffsetFP), b.Need.Float, b.Grow.Float, core.MaxFloatDepth, refuse)
}

func (c *compiler) checkDepth(depth x86.Operand, need, grow, limit int, refuse x86.Label) {
	switch {
	case need+grow == 0:
	case need+grow > limit:
		c.Jump(refuse)
	case grow == 0:
		c.MI(x86.Cmp, depth, int32(need))
		c.JumpIf(x86.Below, refuse)
	case need == 0:
		c.MI(x86.Cmp, depth, int32(limit-grow))
		c.JumpIf(x86.Above, refuse)
	default:
		if depth == x86.R(depthReg) {
			c.RM(x86.Lea, x86.AX, x86.At(depthReg, -int32(need)))
		} else {
			c.RM(x86.Load, x86.AX, depth)
			c.MI(x86.Sub, x86.R(x86.AX), int32(need))
		}
		c.MI(x86.Cmp, x86.R(x86.AX), int32(limit-grow-need))
		c.JumpIf(x86.Above, refuse)
	}
}

func (c *compiler) instruction(in code.Instr) {
	switch op := in.Op; {
	case op <= code.FDepth, op == code.Local, op == code.SetLocal:
		c.shuffle(in)
	case op.IsComparison():
		c.compare(op)
	case op.IsBinary():
		c.binary(op)
	case op <= code.DSub:
		c.arithmetic(op)
	case op == code.Lookup:
		result := c.take(cells)
		c.lookup(c.core.Selectors[in.A])
		c.move(result, x86.DX)
		c.push(cells, value{where: inRegister, reg: result, n: core.TokenBase})
	case op <= code.PlusStore:
		c.access(op)
	case op <= code.Compare:
		c.ranges(op)
	case op <= code.FToBits:
		c.floating(in)
	case op <= code.Throw:
		c.returnStack(in)
	default:
		c.control(in)
	}
}
