package amd64

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/native/x86"
)

// control compiles the instructions that end a block.
func (c *compiler) control(in code.Instr) {
	switch in.Op {
	case code.Branch:
		c.goTo(c.plan.BlockAt(in.A))
	case code.ZBranch, code.NZBranch:
		flag := c.cell(0)
		c.drop(cells, 1)
		c.RM(x86.Test, flag, x86.R(flag))
		c.goToIf(x86.Equal+x86.Cond(in.Op-code.ZBranch), c.plan.BlockAt(in.A))
	case code.Expect:
		top := c.item(cells, 0)
		c.load(x86.AX, top, c.fetch(top))
		c.RM(x86.Cmp|x86.Wide, x86.AX, field(core.OffsetExpected+8*in.B))
		c.goToIf(x86.NotEqual, c.plan.BlockAt(in.A))
	case code.Loop:
		c.loop(in)
	case code.PlusLoop:
		c.plusLoop(in)
	case code.Call:
		c.call(in.A)
	case code.Execute:
		c.RM(x86.Lea, x86.DX, x86.At(c.cell(0), -core.TokenBase))
		refuse := c.decline()
		c.RM(x86.Cmp, x86.DX, field(core.OffsetWords))
		c.JumpIf(x86.AboveOrEqual, refuse)
		c.RM(x86.Test, x86.DX, x86.R(x86.DX))
		c.JumpIf(x86.Equal, refuse)
		c.drop(cells, 1)
		c.callIndexed()
	case code.Send:
		c.lookup(c.core.Selectors[in.A])
		c.callIndexed()
	case code.Exit:
		c.conformToAnchor(c.now)
		if c.plan.Frame > 0 {
			c.MI(x86.Add|x86.Wide, x86.R(x86.SP), 8*int32(c.plan.Frame))
		}
		c.Return()
	default:
		c.Jump(c.decline())
	}
}

// conclude ends a comparison whose result is a condition: with the branch that follows, or else with a flag.
func (c *compiler) conclude(cond x86.Cond) {
	if next := c.pc + 1; next < c.plan.Blocks[c.block].End && c.plan.Instrs[next].Op == code.ZBranch {
		c.pc++
		c.goToIf(cond.Not(), c.plan.BlockAt(c.plan.Instrs[next].A))
		return
	}
	c.pinned = 0
	flag := c.take(cells) // keeps the processor's flags
	c.M(x86.SetIf(cond), x86.R(x86.AX))
	c.RM(x86.LoadByte, flag, x86.R(x86.AX))
	c.M(x86.Neg, x86.R(flag))
	c.push(cells, held(flag))
}

// loopOperands returns a register that only the index holds, and the limit. Call setSlot when the index is stepped.
func (c *compiler) loopOperands(slot int32) (index x86.Reg, limit x86.Operand) {
	limitAt := variable{slots, int(slot - 1)}
	index = c.exact(variable{slots, int(slot)})
	if limit = slotHome(slot - 1); c.now.at(limitAt).dirty() {
		limit = x86.R(c.exact(limitAt))
	}
	if int(slot) < len(c.now.values[slots]) {
		c.now.values[slots][slot] = value{}
	}
	return c.own(cells, index), limit
}

func (c *compiler) loop(in code.Instr) {
	index, limit := c.loopOperands(in.B)
	c.MI(x86.Add, x86.R(index), 1)
	c.setSlot(in.B, held(index))
	c.RM(x86.Cmp, index, limit)
	c.goToIf(x86.NotEqual, c.plan.BlockAt(in.A))
}

func (c *compiler) plusLoop(in code.Instr) {
	if step := c.peek(0); step.where == constant {
		c.drop(cells, 1)
		index, limit := c.loopOperands(in.B)
		c.move(x86.DX, index)
		c.RM(x86.Sub, x86.DX, limit)
		c.MI(x86.Add, x86.R(index), step.n)
		c.setSlot(in.B, held(index))
		// Adding the step to index-limit carries just when an upward loop ends, or a downward one goes on.
		c.MI(x86.Add, x86.R(x86.DX), step.n)
		if step.n < 0 {
			c.goToIf(x86.Below, c.plan.BlockAt(in.A))
		} else {
			c.goToIf(x86.AboveOrEqual, c.plan.BlockAt(in.A))
		}
		return
	}
	step := c.cell(0)
	index, limit := c.loopOperands(in.B)
	c.drop(cells, 1)
	c.RM(x86.Lea, x86.DX, x86.At(index, -1<<31))
	c.RM(x86.Sub, x86.DX, limit)
	c.RM(x86.Add, index, x86.R(step))
	c.setSlot(in.B, held(index))
	c.RM(x86.Add, x86.DX, x86.R(step)) // overflows as the index crosses the limit
	c.goToIf(x86.Overflow.Not(), c.plan.BlockAt(in.A))
}

func (c *compiler) leaveForCall() {
	c.forgetDeadSlots(c.now, c.pc+1)
	c.conformToAnchor(c.now)
}

func (c *compiler) call(word int32) {
	c.leaveForCall()
	switch entry, writtenInGo := c.link(word); {
	case writtenInGo:
		// Go comes back by a jump, so a call here would put the processor's return predictions out of step.
		c.Set(x86.DX, uint64(word))
		c.AddressOf(x86.AX, c.checks[c.block+1])
		c.M(x86.Push, x86.R(x86.AX))
		c.Jump(c.Absolute(c.called))
	case entry != 0:
		c.Call(c.Absolute(uint64(entry)))
	case word == c.plan.Word:
		c.Call(c.entry)
	default:
		c.Set(x86.DX, uint64(word))
		c.M(x86.CallAt, field(core.OffsetEntries+8*word))
	}
}

// callIndexed calls the word whose index is in DX. A site that keeps to one word has a jump of its own,
// and any other goes through the runtime's tree.
func (c *compiler) callIndexed() {
	c.leaveForCall()
	c.sites++
	hint := field(core.OffsetHints + 4*(c.sites%core.HintCount))
	c.Call(c.cold(func() {
		other, tree := c.NewLabel(), c.Absolute(c.tree)
		c.RM(x86.Cmp, x86.DX, hint)
		c.JumpIf(x86.NotEqual, other)
		c.jumpToEntry()
		c.Bind(other)
		c.MI(x86.Cmp, hint, 0)
		c.JumpIf(x86.NotEqual, tree)
		c.RM(x86.Store, x86.DX, hint)
		c.Jump(tree)
	}))
}

// lookup leaves in DX the index of the method that the top cell has for a selector.
func (c *compiler) lookup(selector *core.Selector) {
	c.RM(x86.Load, x86.DX, c.address(core.HeaderClass, 4))
	c.MI(x86.Sub, x86.R(x86.DX), core.ClassBase)
	unknown := c.decline()
	c.Set(x86.AX, selector.Location())
	c.RM(x86.Cmp|x86.Wide, x86.DX, x86.At(x86.AX, 8))
	c.JumpIf(x86.AboveOrEqual, unknown)
	c.RM(x86.Load|x86.Wide, x86.AX, x86.At(x86.AX, 0))
	c.RM(x86.Load, x86.DX, x86.Indexed(x86.AX, x86.DX, 2, 0))
	c.RM(x86.Test, x86.DX, x86.R(x86.DX))
	c.JumpIf(x86.Equal, unknown)
}
