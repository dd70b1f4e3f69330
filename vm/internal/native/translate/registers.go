package translate

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/native/cpu"
)

// An instruction is compiled in three steps. It gets its operands into registers while they are still on the stack,
// which pins those registers. It makes its checks, whose cold code sees the picture as it then is. Last it drops
// the operands and pushes its results. Taking a register may use a and b, so that comes before any use of them.

// item returns the n-th item from the top of a stack.
func (c *compiler) item(a area, n int) variable { return variable{a, c.now.depth[a] - n} }

// peek returns the value of the n-th cell from the top.
func (c *compiler) peek(n int) value { return c.now.at(c.item(cells, n)) }

func (c *compiler) push(a area, v value) {
	v.stored = false
	c.now.values[a] = append(c.now.values[a], v)
	c.now.depth[a]++
}

func (c *compiler) drop(a area, n int) {
	c.now.values[a] = c.now.values[a][:max(0, len(c.now.values[a])-n)]
	c.now.depth[a] -= n
}

// replace drops n items and pushes the registers.
func (c *compiler) replace(a area, n int, results ...cpu.Reg) {
	c.drop(a, n)
	for _, r := range results {
		c.push(a, held(r))
	}
}

// sendHome puts home all but the top few items of a stack.
func (c *compiler) sendHome(a area, keep int) {
	for len(c.now.values[a]) > keep {
		if v := c.now.values[a][0]; v.dirty() {
			c.store(c.now, variable{a, c.now.lowest(a)}, v)
		}
		c.now.values[a] = slices.Delete(c.now.values[a], 0, 1)
	}
}

func (c *compiler) pin(r cpu.Reg) cpu.Reg {
	c.clock++
	c.pinned, c.lastUse[r] = c.pinned|1<<r, c.clock
	return r
}

// written notes that a register is about to get a new value.
func (c *compiler) written(r cpu.Reg) cpu.Reg {
	if !r.IsFloat() {
		c.now.spans[r] = span{}
	}
	return c.pin(r)
}

func (c *compiler) registersFor(a area) cpu.Set {
	if a.holdsFloats() {
		return c.roles.Floats
	}
	return c.roles.Cells
}

// take returns a free register, having emptied the one that was used longest ago if need be.
func (c *compiler) take(a area) cpu.Reg {
	candidates := c.registersFor(a) &^ c.pinned
	if free := candidates &^ c.now.registers(); free != 0 {
		return c.written(free.First())
	}
	oldest := candidates.First()
	for r := range candidates.Each {
		if c.lastUse[r] < c.lastUse[oldest] {
			oldest = r
		}
	}
	for at, v := range c.now.each {
		if v.in(oldest) {
			if v.dirty() {
				c.store(c.now, at, *v)
			}
			*v = value{}
		}
	}
	return c.written(oldest)
}

// fetch returns a variable's value as a constant, or as a register with something still to be added.
func (c *compiler) fetch(at variable) value {
	v := c.now.at(at)
	switch v.where {
	case atHome:
		r := c.take(at.area)
		c.load(r, c.now, at, v)
		v = value{where: inRegister, reg: r, stored: true}
		if at.area != slots || at.index < len(c.now.values[slots]) {
			*c.now.place(at) = v
		}
	case inRegister:
		c.pin(v.reg)
	}
	return v
}

// exact returns a register that holds just a variable's value.
func (c *compiler) exact(at variable) cpu.Reg {
	wasPinned := c.pinned
	v := c.fetch(at)
	if v.where == inRegister && v.n == 0 {
		return v.reg
	}
	// The addition can be done in place if all who share the register are waiting for the same one.
	inPlace := v.where == inRegister && !wasPinned.Has(v.reg)
	for _, other := range c.now.each {
		inPlace = inPlace && (!other.in(v.reg) || other.n == v.n)
	}
	r, known := v.reg, between(int64(v.n), int64(v.n))
	if v.where == inRegister {
		known = c.now.spans[r].plus(int64(v.n))
	}
	if !inPlace {
		r = c.take(at.area)
	}
	c.load(r, c.now, at, v)
	c.now.spans[r] = known
	for other, w := range c.now.each {
		if other == at || v.where == inRegister && w.in(v.reg) && w.n == v.n {
			w.where, w.reg, w.n = inRegister, r, 0
		}
	}
	return r
}

// operand returns a variable's value as a constant or a register.
func (c *compiler) operand(at variable) cpu.Operand {
	if v := c.now.at(at); v.where == constant {
		return cpu.K(v.n)
	}
	return cpu.R(c.exact(at))
}

// top returns a register that holds the n-th cell from the top.
func (c *compiler) top(n int) cpu.Reg { return c.exact(c.item(cells, n)) }

// float returns a register that holds the n-th float from the top.
func (c *compiler) float(n int) cpu.Reg { return c.exact(c.item(floats, n)) }

func (c *compiler) unused(r cpu.Reg) bool { return !c.now.registers().Has(r) }

// reuse returns a register for a result: r, whose value has been dropped, unless something else still holds it.
func (c *compiler) reuse(a area, r cpu.Reg) cpu.Reg {
	if c.unused(r) {
		return c.written(r)
	}
	return c.take(a)
}
