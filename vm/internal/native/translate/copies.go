package translate

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/native/cpu"
)

// A float that is read back from memory comes later than two multiplications would. So registers keep copies of float
// locals and of the floats at constant addresses. Every store goes to the original too, and a copy can simply be dropped.

const maxOriginals = 64

// copyOf returns the variable that stands for the float in a place, if there is room for one.
func (c *compiler) copyOf(original cpu.Operand) (variable, bool) {
	i := slices.Index(c.originals, original)
	if i < 0 && len(c.originals) < maxOriginals {
		i, c.originals = len(c.originals), append(c.originals, original)
	}
	return variable{copies, i}, i >= 0
}

// copyAt is copyOf for an address, which must be valid.
func (c *compiler) copyAt(address int32) (variable, bool) {
	if address < core.FirstAddress || int(address) > len(c.core.Memory)-8 {
		return variable{}, false
	}
	return c.copyOf(c.field(core.MemoryOffset + address))
}

// copyFor returns the variable of the float that an instruction is about to read or write, if it has one.
func (c *compiler) copyFor(in code.Instr) (variable, bool) {
	if in.Op == code.FLocal || in.Op == code.FSetLocal {
		return c.copyOf(c.slot(in.A))
	} else if address := c.peek(0); address.where == constant {
		return c.copyAt(address.n)
	}
	return variable{}, false
}

func (c *compiler) floatPlace(in code.Instr) cpu.Operand {
	if in.Op == code.FLocal || in.Op == code.FSetLocal {
		return c.slot(in.A)
	}
	return c.address(0, 8)
}

func (c *compiler) fetchFloat(in code.Instr) {
	var result cpu.Reg
	if at, ok := c.copyFor(in); ok {
		result = c.fetch(at).reg
	} else {
		result = c.take(floats)
		c.Load(8, result, c.floatPlace(in))
	}
	c.drop(cells, in.Effect().In)
	c.push(floats, held(result))
}

func (c *compiler) storeFloat(in code.Instr) {
	r := c.float(0)
	if c.Store(8, c.floatPlace(in), cpu.R(r)); in.Op == code.FStore {
		c.overwritten(c.peek(0), 8)
	}
	if at, ok := c.copyFor(in); ok {
		*c.now.place(at) = value{where: inRegister, reg: r, stored: true}
	}
	c.drop(cells, in.Effect().In)
	c.drop(floats, 1)
}

// overwritten drops the copies of what a store to the program's memory may have reached.
func (c *compiler) overwritten(address value, size cpu.Size) {
	for i := range c.now.values[copies] {
		original := c.originals[i]
		distance := int64(original.N) - int64(core.MemoryOffset) - int64(address.n)
		if original.Base == c.roles.State && (address.where != constant || -8 < distance && distance < int64(size)) {
			c.now.values[copies][i] = value{}
		}
	}
}

// loopCopies returns claims for the floats that some instructions read, and that would last from one turn to the next.
func (c *compiler) loopCopies(start, end int) (claims []claim) {
	storesAnywhere := false
	for pc, before := start, (code.Instr{Op: code.OpCount}); pc < end; pc++ {
		in, at, ok := c.plan.Instrs[pc], variable{}, false
		switch in.Op {
		case code.Call:
			return nil
		case code.Move, code.Fill:
			storesAnywhere = true
		case code.Store, code.CStore, code.WStore, code.PlusStore, code.FStore:
			storesAnywhere = storesAnywhere || before.Op != code.Lit
		case code.FFetch:
			if before.Op == code.Lit {
				at, ok = c.copyAt(before.A)
			}
		case code.FLocal:
			if c.plan.Live(start).Has(in.A) {
				at, ok = c.copyOf(c.slot(in.A))
			}
		}
		if k := (claim{variable: at, stored: true}); ok && !slices.Contains(claims, k) {
			claims = append(claims, k)
		}
		before = in
	}
	claims = slices.DeleteFunc(claims, func(k claim) bool { return storesAnywhere && c.originals[k.index].Base == c.roles.State })
	return claims[:min(len(claims), c.roles.Floats.Len()/2)]
}
