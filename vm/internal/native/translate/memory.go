package translate

import (
	"math"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/native/cpu"
)

// A span says that a register's cell, read with its sign, is from low to high. Both fit in 32 bits, so nothing
// that is computed from them wraps, and a span means the same for either size of cell. The zero span says nothing.
type span struct {
	known     bool
	low, high int64
}

func between(low, high int64) span {
	return span{math.MinInt32 <= low && low <= high && high <= math.MaxInt32, low, high}
}

func upTo(high int64) span { return between(0, high) }

func (s span) plus(n int64) span {
	if !s.known {
		return span{}
	}
	return between(s.low+n, s.high+n)
}

func (s span) times(n int32) span {
	if !s.known || n < 0 {
		return span{}
	}
	return between(s.low*int64(n), s.high*int64(n))
}

func (s span) within(low, high int64) bool { return s.known && low <= s.low && s.high <= high }

func (t *Translator) validAt(offset cpu.Reg) cpu.Operand {
	return cpu.Indexed(t.roles.State, offset, 0, core.ValidOffset)
}

// reach is how many bytes one check proves valid, so that it serves for all the fields of a structure.
// That leaves the last of the memory to the driver, but only the library's own lines of source lie there.
const reach = 256

func (t *Translator) lastChecked() cpu.Operand { return cpu.K(int32(len(t.core.Valid)) - reach) }

// address returns the size bytes of the program's memory at the top cell plus an offset, having checked them
// unless they are known to be valid. Every access to that memory comes through here or checkRange. It uses a.
func (c *compiler) address(offset int32, size cpu.Size) cpu.Operand {
	v, last := c.fetch(c.item(cells, 0)), int64(len(c.core.Valid))-int64(size)
	distance, fits := c.wrap(int64(v.n) + int64(offset) - core.FirstAddress)
	if v.where == constant || !fits {
		if !fits || !between(int64(distance), int64(distance)).within(0, last) {
			c.Jump(c.decline())
			distance = 0
		}
		return c.field(core.ValidOffset + distance)
	}
	known := &c.now.spans[v.reg]
	if !known.plus(int64(distance)).within(0, last) {
		checked := distance
		if inside := distance + core.FirstAddress; 0 < inside && inside <= reach-int32(size) {
			checked -= inside // most likely a field, and the others may come in any order
		}
		c.Sum(c.cell, c.a, cpu.At(v.reg, checked))
		c.declineWhen(c.cell, cpu.R(c.a), code.UGt, c.lastChecked())
		if *known = upTo(int64(c.lastChecked().N)).plus(-int64(checked)); !known.within(0, math.MaxInt32) {
			return c.validAt(c.a).Plus(distance - checked)
		}
	}
	if known.within(0, math.MaxInt32) { // the register is then the same number in all its 8 bytes
		return c.validAt(v.reg).Plus(distance)
	}
	c.Sum(c.cell, c.a, cpu.At(v.reg, distance))
	return c.validAt(c.a)
}

// resultForTop returns a register for a result that replaces the top cell once its checks have passed.
// That is the cell's own register if nothing else holds it.
func (c *compiler) resultForTop() cpu.Reg {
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
	size := c.cell
	switch op {
	case code.CFetch, code.CStore:
		size = 1
	case code.WFetch, code.SWFetch, code.WStore:
		size = 2
	}
	switch op {
	case code.Fetch, code.CFetch, code.WFetch, code.SWFetch:
		result := c.resultForTop()
		from := c.address(0, size)
		if c.now.spans[result] = (span{}); op == code.SWFetch {
			c.LoadSigned(c.cell, result, size, from)
		} else if c.Load(size, result, from); size < c.cell {
			c.now.spans[result] = upTo(1<<(8*size) - 1)
		}
		c.replace(cells, 1, result)
	case code.Store, code.CStore, code.WStore, code.PlusStore:
		if x := c.operand(c.item(cells, 1)); op == code.PlusStore {
			c.AddTo(size, c.address(0, size), x)
		} else {
			c.Store(size, c.address(0, size), x)
		}
		c.overwritten(c.peek(0), size)
		c.drop(cells, 2)
	case code.Bound:
		index, count := c.top(1), c.operand(c.item(cells, 0))
		c.declineWhen(c.cell, cpu.R(index), code.UGe, count)
		if c.drop(cells, 1); count.Kind == cpu.Constant && count.N > 0 {
			c.now.spans[index] = upTo(int64(count.N) - 1)
		}
	case code.Element:
		c.element()
	}
}

func (c *compiler) element() {
	index, object, result := c.top(1), c.fetch(c.item(cells, 0)), c.take(cells)
	start := c.core.Header(core.HeaderCount)
	count := c.address(start, cpu.Size(-start))
	c.declineWhen(c.cell, cpu.R(index), code.UGe, count)
	c.Compute(code.Mul, c.cell, result, index, count.Plus(c.core.Header(core.HeaderWidth)-start))
	c.Compute(code.Add, c.cell, result, result, count.Plus(c.core.Header(core.HeaderElements)-start))
	if object.where == inRegister {
		c.Compute(code.Add, c.cell, result, result, cpu.R(object.reg))
	}
	c.drop(cells, 2)
	c.push(cells, value{where: inRegister, reg: result, n: object.n})
}
