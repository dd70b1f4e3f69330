package translate

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/native/cpu"
	"github.com/neonforth/neonforth/vm/internal/ssa"
)

// spare compiles Take and Give, as core.Spares does them. The sort, from 0, is in x.
func (c *compiler) spare(v *ssa.Value) {
	operand, result, done := c.use(v.Args[0]), c.result(v), c.NewLabel()
	count, block := cpu.Indexed(c.roles.State, c.x, 2, core.OffsetSpareCounts), cpu.Indexed(c.roles.State, c.b, 2, core.OffsetSpareBlocks)
	mark := func(address cpu.Reg) cpu.Operand {
		c.Compute(code.Shr, 4, c.a, address, cpu.K(core.GrainBits))
		return cpu.Indexed(c.roles.State, c.a, 0, core.MemoryOffset+int32(len(c.core.Memory)))
	}
	locate := func(place cpu.Reg) {
		c.Compute(code.Shl, 4, c.b, c.x, cpu.K(core.SpareBits))
		c.Compute(code.Add, 4, c.b, c.b, cpu.R(place))
	}
	if c.Set(result, 0); v.Op == code.Take {
		c.Sum(c.cell, c.x, cpu.At(operand, -1))
		c.jumpWhen(c.cell, cpu.R(c.x), code.UGe, cpu.K(core.MaxSpare), done)
		c.Compute(code.Shr, 4, c.x, c.x, cpu.K(core.GrainBits))
		c.Load(4, c.a, count)
		c.JumpIf(c.Spend(c.a, cpu.K(1)), done)
		c.Store(4, count, cpu.R(c.a))
		locate(c.a)
		c.Load(4, result, block)
		c.Compute(code.Add, 4, c.x, c.x, cpu.K(1))
		c.Store(1, mark(result), cpu.R(c.x))
	} else {
		c.jumpWhen(c.cell, cpu.R(operand), code.UGe, cpu.K(int32(len(c.core.Spares.Marks))*core.Grain), done)
		c.JumpIf(c.Test(4, operand, cpu.K(core.Grain-1)).Not(), done)
		c.Load(1, c.x, mark(operand))
		c.JumpIf(c.Spend(c.x, cpu.K(1)), done)
		c.Load(4, c.a, count)
		c.jumpWhen(4, cpu.R(c.a), code.UGe, cpu.K(core.SpareRoom), done)
		locate(c.a)
		c.Store(4, block, cpu.R(operand))
		c.Compute(code.Add, 4, c.a, c.a, cpu.K(1))
		c.Store(4, count, cpu.R(c.a))
		c.Store(1, mark(operand), cpu.K(0))
		c.Load(c.cell, result, cpu.K(-1))
	}
	c.Bind(done)
}
