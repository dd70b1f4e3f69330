package translate

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/native/cpu"
	"github.com/neonforth/neonforth/vm/internal/ssa"
)

// home returns the place that a Get or a Put names. For a float it uses a.
func (c *compiler) home(v *ssa.Value) cpu.Operand {
	switch v.Area {
	case ssa.Cells:
		return c.stacked(int(v.N))
	case ssa.Floats:
		c.Load(4, c.a, c.field(core.OffsetFP))
		return cpu.Indexed(c.roles.State, c.a, 3, core.OffsetFloats+8*int32(v.N))
	}
	return c.slot(int32(v.N))
}

// stack compiles what reaches the homes and the depths.
func (c *compiler) stack(v *ssa.Value) {
	depth, n := c.roles.Depth, int32(v.N)
	switch v.Op {
	case ssa.Get:
		c.Load(c.sizeOf(v), c.result(v), c.home(v))
	case ssa.Put:
		x := c.source(v.Args[0])
		c.Store(c.sizeOf(v.Args[0]), c.home(v), x)
	case ssa.Shift:
		if v.Area == ssa.Cells {
			c.Sum(4, depth, cpu.At(depth, n))
		} else {
			c.AddTo(4, c.field(core.OffsetFP), cpu.K(n))
		}
	case ssa.CheckDepth:
		c.checkDepth(v)
	case code.Depth:
		c.Sum(4, c.result(v), cpu.At(depth, n))
	case code.FDepth:
		c.Load(4, c.a, c.field(core.OffsetFP))
		c.Sum(4, c.result(v), cpu.At(c.a, n))
	case code.PickN:
		index, result := c.use(v.Args[0]), c.result(v)
		c.Sum(4, c.a, cpu.At(depth, -1))
		c.jumpWhen(c.cell, cpu.R(index), code.UGe, cpu.R(c.a), c.exit(v))
		c.Compute(code.Sub, 4, c.a, c.a, cpu.R(index))
		c.Load(c.cell, result, c.cellAt(core.OffsetData, c.a, 0))
	}
}

func (c *compiler) checkDepth(v *ssa.Value) {
	depth, need, most := cpu.R(c.roles.Depth), v.N, core.MaxDepth-v.M
	if v.Area == ssa.Floats {
		depth, most = c.field(core.OffsetFP), core.MaxFloatDepth-v.M
	}
	switch {
	case need > most:
		c.Jump(c.exit(v))
	case v.M == 0:
		c.jumpWhen(4, depth, code.ULt, cpu.K(int32(need)), c.exit(v))
	default:
		c.checkWithin(depth, 4, need, most, c.exit(v))
	}
}

// auxiliary compiles the real >r stack, and the scratch memory that is counted on it.
func (c *compiler) auxiliary(v *ssa.Value) {
	depth, noted := c.field(core.OffsetAP), c.slot(int32(v.M))
	switch v.Op {
	case code.RPush:
		x := c.use(v.Args[0])
		c.Load(4, c.a, depth)
		c.jumpWhen(4, cpu.R(c.a), code.UGe, cpu.K(core.AuxSize-1), c.exit(v))
		c.Store(c.cell, c.cellAt(core.OffsetAux, c.a, 1), cpu.R(x))
		c.AddTo(4, depth, cpu.K(1))
	case code.RPick, code.RDrop:
		c.Load(4, c.a, depth)
		c.Sum(4, c.a, cpu.At(c.a, -int32(v.N)))
		if c.jumpWhen(4, cpu.R(c.a), code.Le, noted, c.exit(v)); v.Op == code.RPick {
			c.Load(c.cell, c.result(v), c.cellAt(core.OffsetAux, c.a, 0))
		} else {
			c.AddTo(4, depth, cpu.K(-1))
		}
	case code.TakeScratch:
		cell, address := int32(c.cell), c.result(v)
		c.Load(4, address, c.field(core.OffsetScratch))
		c.jumpWhen(4, cpu.R(address), code.Eq, cpu.K(0), c.exit(v))
		c.Load(4, c.a, depth)
		c.Compute(code.Mul, 4, c.a, c.a, cpu.K(cell))
		c.Sum(4, c.b, cpu.At(c.a, cell+int32(v.N)))
		c.jumpWhen(4, cpu.R(c.b), code.UGt, c.field(core.OffsetScratchSize), c.exit(v))
		c.Sum(4, address, cpu.Indexed(address, c.a, 0, cell))
		c.AddTo(4, depth, cpu.K(int32(v.N)/cell))
	case code.DropScratch:
		cells := int32(v.N) / int32(c.cell)
		c.jumpWhen(4, depth, code.ULt, cpu.K(cells), c.exit(v))
		c.AddTo(4, depth, cpu.K(-cells))
	case code.REnter:
		c.copy(4, noted, depth)
	case code.RLeave:
		c.Load(4, c.a, depth)
		c.jumpWhen(4, cpu.R(c.a), code.Ne, noted, c.exit(v))
	}
}
