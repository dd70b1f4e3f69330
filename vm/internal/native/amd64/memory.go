package amd64

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/native/x86"
)

// validStart is the distance from the State to the first valid address.
const validStart = core.MemoryOffset + core.FirstAddress

// address returns the size bytes of the program's memory at the top cell plus an offset, having checked them
// unless they are known to be valid. Every access to that memory comes through here or checkRange. It uses AX.
func (c *compiler) address(offset int32, size uint32) x86.Operand {
	v, last := c.fetch(c.item(cells, 0)), uint32(len(c.core.Memory))-core.FirstAddress-size
	distance := v.n + offset - core.FirstAddress
	if v.where == constant {
		if uint32(distance) > last {
			c.Jump(c.decline())
			distance = 0
		}
		return field(validStart + distance)
	}
	c.RM(x86.Lea, x86.AX, x86.At(v.reg, distance))
	if known := &c.now.spans[v.reg]; uint64(known.low+uint32(distance))+uint64(known.width) > uint64(last) {
		c.MI(x86.Cmp, x86.R(x86.AX), int32(last))
		c.declineIf(x86.Above)
		*known = span{uint32(-distance), last}
	}
	return validAt(x86.AX)
}

// resultForTop returns a register for a result that replaces the top cell once its checks have passed.
// That is the cell's own register if nothing else holds it.
func (c *compiler) resultForTop() x86.Reg {
	v, holders := c.fetch(c.item(cells, 0)), 0
	for _, other := range c.now.each {
		if v.where == inRegister && other.in(v.reg) {
			holders++
		}
	}
	if holders == 1 {
		return v.reg
	}
	return c.take(cells)
}

func (c *compiler) access(op code.Op) {
	switch op {
	case code.Fetch:
		c.loadCell(x86.Load, 4, anything)
	case code.CFetch:
		c.loadCell(x86.LoadByte, 1, span{0, 0xFF})
	case code.WFetch:
		c.loadCell(x86.LoadWord, 2, span{0, 0xFFFF})
	case code.SWFetch:
		c.loadCell(x86.LoadSigned, 2, anything)
	case code.Store:
		c.storeCell(x86.Store, x86.Store, 4)
	case code.CStore:
		c.storeCell(x86.StoreByte, x86.StoreByte, 1)
	case code.WStore:
		c.storeCell(x86.StoreWord, x86.StoreWord, 2)
	case code.PlusStore:
		c.storeCell(x86.AddTo, x86.Add, 4)
	case code.Bound:
		c.RM(x86.Cmp, c.cell(1), x86.R(c.cell(0)))
		c.declineIf(x86.AboveOrEqual)
		c.drop(cells, 1)
	case code.Element:
		c.element()
	}
}

func (c *compiler) loadCell(op x86.Op, size uint32, known span) {
	result := c.resultForTop()
	c.RM(op, result, c.address(0, size))
	c.now.spans[result] = known
	c.replace(cells, 1, result)
}

func (c *compiler) storeCell(op, constantOp x86.Op, size uint32) {
	if x := c.peek(1); x.where == constant {
		c.MI(constantOp, c.address(0, size), x.n)
	} else {
		c.RM(op, c.cell(1), c.address(0, size))
	}
	c.drop(cells, 2)
}

func (c *compiler) element() {
	index, object, result := c.cell(1), c.fetch(c.item(cells, 0)), c.take(cells)
	header := c.address(core.HeaderCount, -core.HeaderCount)
	c.RM(x86.Cmp, index, header)
	c.declineIf(x86.AboveOrEqual)
	c.move(result, index)
	c.RM(x86.Mul, result, header.Plus(core.HeaderWidth-core.HeaderCount))
	c.RM(x86.Add, result, header.Plus(core.HeaderElements-core.HeaderCount))
	if object.where == inRegister {
		c.RM(x86.Add, result, x86.R(object.reg))
	}
	c.drop(cells, 2)
	c.push(cells, value{where: inRegister, reg: result, n: object.n})
}
