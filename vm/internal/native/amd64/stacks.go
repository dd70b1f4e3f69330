package amd64

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/native/x86"
)

// maxRoll is the deepest roll that is done in registers.
const maxRoll = 4

// shuffle compiles the instructions that only move values about. Most change the picture and emit nothing.
func (c *compiler) shuffle(in code.Instr) {
	switch in.Op {
	case code.Lit:
		c.push(cells, literal(in.A))
	case code.Pick:
		c.push(cells, c.fetch(c.item(cells, int(in.A))))
	case code.Roll:
		c.roll(cells, int(in.A))
	case code.Drop:
		c.drop(cells, 1)
	case code.Local:
		c.push(cells, c.fetch(variable{slots, int(in.A)}))
	case code.SetLocal:
		c.setSlot(in.A, c.fetch(c.item(cells, 0)))
		c.drop(cells, 1)
	case code.PickN:
		c.sendHome(cells, 1)
		n, result := c.cell(0), c.take(cells)
		c.RM(x86.Lea, x86.AX, x86.At(depthReg, int32(c.now.depth[cells]-1)))
		c.RM(x86.Sub, x86.AX, x86.R(n))
		c.declineIf(x86.BelowOrEqual)
		c.RM(x86.Load, result, x86.Indexed(stateReg, x86.AX, 2, core.OffsetData))
		c.replace(cells, 1, result)
	case code.Depth:
		result := c.take(cells)
		c.RM(x86.Lea, result, x86.At(depthReg, int32(c.now.depth[cells])))
		c.push(cells, held(result))
	case code.FDepth:
		result := c.take(cells)
		c.RM(x86.Load, result, field(core.OffsetFP))
		c.push(cells, value{where: inRegister, reg: result, n: int32(c.now.depth[floats])})
	}
}

func (c *compiler) setSlot(slot int32, v value) {
	if v.stored = false; int(slot) < len(c.now.values[slots]) {
		c.now.values[slots][slot] = v
	} else {
		c.store(variable{slots, int(slot)}, v)
	}
}

func (c *compiler) roll(a area, n int) {
	deepest := c.fetch(c.item(a, n))
	if n > maxRoll {
		c.sendHome(a, 0)
		for i := n; i > 0; i-- {
			c.RM(x86.Load, x86.AX, c.home(c.item(a, i-1)))
			c.RM(x86.Store, x86.AX, c.home(c.item(a, i)))
		}
		c.drop(a, 1)
		c.push(a, deepest)
		return
	}
	var above [maxRoll]value
	for i := range n {
		above[i] = c.fetch(c.item(a, n-1-i))
	}
	c.drop(a, n+1)
	for _, v := range above[:n] {
		c.push(a, v)
	}
	c.push(a, deepest)
}

// returnStack compiles the real >r stack, and catch and throw.
func (c *compiler) returnStack(in code.Instr) {
	depth, top := field(core.OffsetAP), x86.Indexed(stateReg, x86.AX, 2, core.OffsetAux)
	switch in.Op {
	case code.RPush:
		x := c.cell(0)
		c.RM(x86.Load, x86.AX, depth)
		c.MI(x86.Cmp, x86.R(x86.AX), core.AuxSize-1)
		c.declineIf(x86.AboveOrEqual)
		c.RM(x86.Store, x, top.Plus(4))
		c.MI(x86.Add, depth, 1)
		c.drop(cells, 1)
	case code.RPick:
		result := c.take(cells)
		c.reachAux(in)
		c.RM(x86.Load, result, top)
		c.push(cells, held(result))
	case code.RDrop:
		c.reachAux(in)
		c.MI(x86.Sub, depth, 1)
	case code.REnter:
		c.copyCell(slotHome(in.B), depth)
	case code.RLeave:
		c.RM(x86.Load, x86.AX, depth)
		c.RM(x86.Cmp, x86.AX, slotHome(in.B))
		c.declineIf(x86.NotEqual)
	case code.Try:
		c.try()
	case code.EndTry:
		c.copyCell(field(core.OffsetHandler), slotHome(core.TryHandler))
	case code.Throw:
		n := c.cell(0)
		c.RM(x86.Test, n, x86.R(n))
		c.declineIf(x86.NotEqual)
		c.drop(cells, 1)
	}
}

// reachAux leaves in AX the index of the item that an instruction wants, if it is the routine's own.
func (c *compiler) reachAux(in code.Instr) {
	c.RM(x86.Load, x86.AX, field(core.OffsetAP))
	if in.A != 0 {
		c.MI(x86.Sub, x86.R(x86.AX), in.A)
	}
	c.RM(x86.Cmp, x86.AX, slotHome(in.B))
	c.declineIf(x86.LessOrEqual)
}

func (c *compiler) copyCell(to, from x86.Operand) {
	c.RM(x86.Load, x86.AX, from)
	c.RM(x86.Store, x86.AX, to)
}

// try is the first instruction of catch, so the depths are settled and all but the top cell is at home.
func (c *compiler) try() {
	c.copyCell(slotHome(core.TryHandler), field(core.OffsetHandler))
	c.copyCell(slotHome(core.TryFP), field(core.OffsetFP))
	c.copyCell(slotHome(core.TryAP), field(core.OffsetAP))
	for i := range core.KeptCells {
		c.copyCell(slotHome(int32(core.TryCells+i)), c.home(c.item(cells, core.KeptCells-i)))
	}
	c.RM(x86.Lea, x86.AX, x86.At(depthReg, -1))
	c.RM(x86.Store, x86.AX, slotHome(core.TrySP))
	c.returnIndex(x86.AX)
	c.RM(x86.Store, x86.AX, field(core.OffsetHandler))
}
