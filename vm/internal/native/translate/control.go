package translate

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/native/cpu"
)

// branch compiles the jumps.
func (c *compiler) branch(in code.Instr) {
	switch to := c.plan.BlockAt(in.A); in.Op {
	case code.Branch:
		c.goTo(to)
	case code.ZBranch, code.NZBranch:
		flag := c.top(0)
		c.drop(cells, 1)
		c.conclude(c.Compare(code.Ne, c.cell, cpu.R(flag), cpu.K(0)), in)
	case code.Expect:
		c.goToIf(c.Compare(code.Ne, 8, cpu.R(c.top(0)), c.field(core.OffsetExpected+8*in.B)), to)
	case code.Loop:
		index, limit := c.loopOperands(in.B)
		c.Compute(code.Add, c.cell, index, index, cpu.K(1))
		c.setSlot(in.B, held(index))
		c.goToIf(c.Compare(code.Ne, c.cell, cpu.R(index), limit), to)
	case code.PlusLoop:
		c.goToIf(c.plusLoop(in.B), to)
	}
}

// conclude emits a conditional branch whose flag is a condition.
func (c *compiler) conclude(cond cpu.Cond, branch code.Instr) {
	if branch.Op == code.ZBranch {
		cond = cond.Not()
	}
	c.goToIf(cond, c.plan.BlockAt(branch.A))
}

// branchFollows reports whether the next instruction is a branch on the current one's result.
func (c *compiler) branchFollows() bool {
	next := c.pc + 1
	return next < c.plan.Blocks[c.block].End && (c.plan.Instrs[next].Op == code.ZBranch || c.plan.Instrs[next].Op == code.NZBranch)
}

// result ends an instruction whose result is a condition: with the branch that follows, or else with a flag.
func (c *compiler) result(cond cpu.Cond) {
	if c.branchFollows() {
		c.pc++
		c.conclude(cond, c.plan.Instrs[c.pc])
		return
	}
	c.pinned = 0
	flag := c.take(cells) // keeps the processor's flags
	c.Flag(c.cell, cond, flag)
	c.push(cells, held(flag))
}

// loopOperands returns a register that only the index holds, and the limit. Call setSlot when the index is stepped.
func (c *compiler) loopOperands(slot int32) (index cpu.Reg, limit cpu.Operand) {
	limitAt := variable{slots, int(slot - 1)}
	index = c.exact(variable{slots, int(slot)})
	if limit = c.slot(slot - 1); c.now.at(limitAt).where != atHome {
		limit = c.operand(limitAt)
	}
	if int(slot) < len(c.now.values[slots]) {
		c.now.values[slots][slot] = value{}
	}
	own := c.reuse(cells, index)
	c.move(own, index)
	return own, limit
}

// plusLoop steps the index, and returns the condition that the loop goes on.
func (c *compiler) plusLoop(slot int32) cpu.Cond {
	step := c.operand(c.item(cells, 0))
	index, limit := c.loopOperands(slot)
	c.drop(cells, 1)
	c.Compute(code.Sub, c.cell, c.x, index, limit)
	c.Compute(code.Add, c.cell, index, index, step)
	c.setSlot(slot, held(index))
	if step.Kind != cpu.Constant { // with its sign bit flipped, index-limit overflows as the index crosses the limit
		c.Set(c.a, 1<<(8*c.cell-1))
		c.Compute(code.Xor, c.cell, c.x, c.x, cpu.R(c.a))
		_, overflow := c.Add(c.cell, c.x, step)
		return overflow.Not()
	}
	// Adding the step to index-limit carries just when an upward loop ends, or a downward one goes on.
	carry, _ := c.Add(c.cell, c.x, step)
	if step.N < 0 {
		return carry
	}
	return carry.Not()
}
