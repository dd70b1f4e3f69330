package translate

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/native/cpu"
)

// maxRoll is the deepest roll that is done in registers.
const maxRoll = 4

// shuffle compiles the instructions that only move values about. Most change the picture and emit nothing.
func (c *compiler) shuffle(in code.Instr) {
	switch in.Op {
	case code.Lit:
		c.push(cells, literal(in.A))
	case code.LongLit:
		result := c.take(cells)
		c.Set(result, c.core.Width.Unsigned(code.Join(in.A, in.B)))
		c.push(cells, held(result))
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
		n, result := c.top(0), c.take(cells)
		c.Sum(4, c.a, cpu.At(c.roles.Depth, c.now.above(cells)-1))
		c.declineWhen(c.cell, cpu.R(n), code.UGe, cpu.R(c.a))
		c.Compute(code.Sub, 4, c.a, c.a, cpu.R(n))
		c.Load(c.cell, result, c.cellAt(core.OffsetData, c.a, 0))
		c.replace(cells, 1, result)
	case code.Depth:
		result := c.take(cells)
		c.Sum(4, result, cpu.At(c.roles.Depth, c.now.above(cells)))
		c.push(cells, held(result))
	case code.FDepth:
		result := c.take(cells)
		c.Load(4, result, c.field(core.OffsetFP))
		c.push(cells, value{where: inRegister, reg: result, n: c.now.above(floats)})
	}
}

// above returns how far a stack's top is above its base.
func (p *picture) above(a area) int32 { return int32(p.depth[a] - p.base[a]) }

func (c *compiler) setSlot(slot int32, v value) {
	if v.stored = false; int(slot) < len(c.now.values[slots]) {
		c.now.values[slots][slot] = v
	} else {
		c.store(c.now, variable{slots, int(slot)}, v)
	}
}

func (c *compiler) roll(a area, n int) {
	deepest := c.fetch(c.item(a, n))
	if n > maxRoll && a == cells {
		c.sendHome(a, 0)
		for i := n; i > 0; i-- {
			c.copy(c.cell, c.home(c.now, c.item(a, i)), c.home(c.now, c.item(a, i-1)))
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

// auxiliary compiles the real >r stack.
func (c *compiler) auxiliary(in code.Instr) {
	depth := c.field(core.OffsetAP)
	switch in.Op {
	case code.RPush:
		x := c.top(0)
		c.Load(4, c.a, depth)
		c.declineWhen(4, cpu.R(c.a), code.UGe, cpu.K(core.AuxSize-1))
		c.Store(c.cell, c.cellAt(core.OffsetAux, c.a, 1), cpu.R(x))
		c.AddTo(4, depth, cpu.K(1))
		c.drop(cells, 1)
	case code.RPick:
		result := c.take(cells)
		c.reachAux(in)
		c.Load(c.cell, result, c.cellAt(core.OffsetAux, c.a, 0))
		c.push(cells, held(result))
	case code.RDrop:
		c.reachAux(in)
		c.AddTo(4, depth, cpu.K(-1))
	case code.REnter:
		c.copy(4, c.slot(in.B), depth)
	case code.RLeave:
		c.Load(4, c.a, depth)
		c.declineWhen(4, cpu.R(c.a), code.Ne, c.slot(in.B))
	}
}

// reachAux leaves in a the index of the item that an instruction wants, if it is the routine's own.
func (c *compiler) reachAux(in code.Instr) {
	c.Load(4, c.a, c.field(core.OffsetAP))
	c.Sum(4, c.a, cpu.At(c.a, -in.A))
	c.declineWhen(4, cpu.R(c.a), code.Le, c.slot(in.B))
}
