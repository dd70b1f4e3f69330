package compile

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/fault"
)

// Frames are out of a program's reach. So what a call needs at an address, for w^, try or a closure, is in its scratch
// memory, which it takes on entry and gives back on every way out.

const maxScratch = 1 << 16

// A location is a place in memory: an offset from the address in a frame slot.
type location struct {
	base   int32
	offset Cell
}

func (h location) address() []code.Instr {
	return []code.Instr{opWith(code.Local, h.base), lit(h.offset), op(code.Add)}
}

// with returns the code of a fetch or a store there.
func (h location) with(access code.Op) []code.Instr { return append(h.address(), op(access)) }

// scratch reserves size bytes for each call of the word being compiled.
func (c *Compiler) scratch(size Cell) location {
	d := c.Need()
	if size < 0 || size > maxScratch-d.scratch.offset {
		c.faults.Throwf(fault.Unsupported, "a word's locals may have at most %d bytes with addresses", maxScratch)
	}
	if d.scratch.offset == 0 {
		d.scratch.base = c.newSlot()
	}
	reserved := d.scratch
	d.scratch.offset += c.memory.Aligned(max(size, 1))
	return reserved
}

// wrapInScratch has a routine that is complete but for its last exit take its scratch memory, and give it back.
func (c *Compiler) wrapInScratch(d *Definition) {
	r, size := d.Part.Routine, d.scratch.offset
	entry := []code.Instr{opWith(code.TakeScratch, size), opWith(code.SetLocal, d.scratch.base)}
	for i, in := range r.Instrs {
		if c.exits(in) {
			in = opWith(code.Branch, c.nextIndex())
		}
		if in.Op.Jumps() {
			in.A += int32(len(entry))
		}
		r.Instrs[i] = in
	}
	r.Instrs = slices.Insert(r.Instrs, 0, entry...)
	r.Places = slices.Insert(r.Places, 0, slices.Repeat(r.Places[:1], len(entry))...)
	r.Epilogue = c.nextIndex()
	c.Compile(append(d.leaving, opWith(code.DropScratch, size))...)
	d.scratch, d.leaving = location{}, nil
}

// OnLeaving has every return from the word being compiled call w ( addr -- ), with an address that no other call under
// way has. It compiles the code that pushes that address. The newest w comes first.
func (c *Compiler) OnLeaving(w *dict.Word) {
	mark := c.scratch(1).address()
	c.Current.leaving = slices.Concat(mark, []code.Instr{w.Call()}, c.Current.leaving)
	c.Compile(mark...)
}

func (c *Compiler) exits(in code.Instr) bool {
	if in.Op != code.Call {
		return false
	}
	w := c.words.At(in.A)
	return w != nil && w.Kind == dict.Primitive && w.Routine.Instrs[0].Op == code.Exit
}

// newAddressed adds a local that gives the address of size bytes.
func (c *Compiler) newAddressed(name string, size Cell) Local {
	at := c.scratch(size)
	l := c.newLocal(name, cellLocal, GivesAddress)
	c.Compile(append(at.address(), opWith(code.SetLocal, l.slot))...)
	return l
}

// declareAddressed is w^, c^, d^ or f^. It returns the code that pops the first value, and that which pushes a zero.
func (c *Compiler) declareAddressed(kind byte, name string) (store, zero []code.Instr) {
	cell := c.memory.CellSize()
	at := opWith(code.Local, c.newAddressed(name, map[byte]Cell{'c': 1, 'w': cell, 'd': 2 * cell, 'f': 8}[kind]).slot)
	switch kind {
	case 'c':
		return []code.Instr{at, op(code.CStore)}, []code.Instr{lit(0)}
	case 'd':
		return []code.Instr{at, op(code.Store), at, lit(cell), op(code.Add), op(code.Store)}, []code.Instr{lit(0), lit(0)}
	case 'f':
		return []code.Instr{at, op(code.FStore)}, []code.Instr{code.FloatLiteral(0)}
	}
	return []code.Instr{at, op(code.Store)}, []code.Instr{lit(0)}
}
