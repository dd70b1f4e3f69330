package compile

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/fault"
)

// The part that try guards, and the body of a closure, are quotations with copies of some locals of the word around them.
// The values travel in a block of memory, whose address the quotation takes from the stack.
// A block's first cell is for a closure's action.

// A capture is the locals that a quotation has copies of.
type capture struct {
	locals []Local
	block  location // in the frame of the word around it
}

// layOut returns the place of each local in a block, and the block's size.
func (c *Compiler) layOut(locals []Local, block location) (places []location, size Cell) {
	size = c.memory.CellSize()
	for _, l := range locals {
		places, size = append(places, location{block.base, block.offset + size}), size+l.slots()*c.memory.CellSize()
	}
	return places, size
}

// saveCode returns the code that copies a local to memory, and loadCode that which copies it back.
func (c *Compiler) saveCode(l Local, at location) []code.Instr {
	second := location{at.base, at.offset + c.memory.CellSize()}
	return slices.Concat(l.FetchCode(), [...][]code.Instr{
		cellLocal: at.with(code.Store), doubleLocal: append(second.with(code.Store), at.with(code.Store)...), floatLocal: at.with(code.FStore),
	}[l.kind])
}

func (c *Compiler) loadCode(l Local, at location) []code.Instr {
	second := location{at.base, at.offset + c.memory.CellSize()}
	return slices.Concat([...][]code.Instr{
		cellLocal: at.with(code.Fetch), doubleLocal: append(at.with(code.Fetch), second.with(code.Fetch)...), floatLocal: at.with(code.FFetch),
	}[l.kind], l.popCode())
}

// copyAll compiles one of those for each local in a block.
func (c *Compiler) copyAll(locals []Local, block location, way func(Local, location) []code.Instr) {
	places, _ := c.layOut(locals, block)
	for i, l := range locals {
		c.Compile(way(l, places[i])...)
	}
}

// beginCapturing fills the block, leaves its address on the stack, and begins the quotation. It returns the block as that sees it.
func (c *Compiler) beginCapturing(taken capture, label, closer string) location {
	c.copyAll(taken.locals, taken.block, c.saveCode)
	c.Compile(taken.block.address()...)

	c.Begin("", label, closer)
	d, block := c.Current, location{base: c.newSlot()}
	d.captured = &taken
	c.Compile(opWith(code.SetLocal, block.base))
	for _, l := range taken.locals {
		c.newLocal(l.Name, l.kind, l.Use)
	}
	c.copyAll(d.Locals, block, c.loadCode)
	return block
}

const tryCloser = "endtry"

// BeginTry is try. A store in a local goes to the block too, so that it outlives a throw.
func (c *Compiler) BeginTry() {
	d := c.Need()
	_, size := c.layOut(d.Locals, location{})
	block := c.beginCapturing(capture{slices.Clone(d.Locals), c.scratch(size)}, d.Word.Label(), tryCloser)
	copies := c.Current.Locals
	places, _ := c.layOut(copies, block)
	for i, l := range copies {
		copies[i].writeBack = c.saveCode(l, places[i])
	}
}

// EndTry is endtry.
func (c *Compiler) EndTry() {
	if d := c.Need(); d.handlers > 0 {
		d.handlers--
		return
	}
	c.EndGuarded(false)
	c.Compile(c.words.Original("throw").Call())
}

// EndGuarded ends the part that try guards, and compiles code that runs it by catch. An endtry may be still to come.
func (c *Compiler) EndGuarded(awaitsEndtry bool) {
	d := c.Need()
	if d.Closer != tryCloser || d.handlers > 0 {
		c.faults.Throw(fault.Control, c.reader.Token().Text()+" without try")
	}
	if i := slices.IndexFunc(d.Part.Routine.Instrs, c.exits); i >= 0 {
		c.reader.Blame(d.Part.Routine.Places[i])
		c.faults.Throw(fault.Control, "exit cannot leave the part that try guards")
	}
	if c.End(tryCloser); awaitsEndtry {
		c.Current.handlers++
	}
	thrown := c.Compile(lit(d.Word.Token()), c.words.Original("catch").Call(), opWith(code.Pick, 0), op(code.ZBranch))
	c.Compile(opWith(code.Roll, 1), op(code.Drop)) // the block's address
	c.land(thrown)
	c.copyAll(d.captured.locals, d.captured.block, c.loadCode)
	for _, l := range d.captured.locals {
		c.Compile(l.writeBack...)
	}
}

// Self returns the word that recurse calls.
func (c *Compiler) Self() *dict.Word {
	d := c.Need()
	for d.Closer == tryCloser {
		d = d.outer
	}
	return d.Part
}

// BeginClosure begins a closure. Declare adds its locals, and returns the word that gives a block ( size -- addr ),
// or nil for one that lasts as long as the call. Bind ( addr xt -- xt ) makes the closure of a block and its action.
func (c *Compiler) BeginClosure(declare func() *dict.Word, bind *dict.Word) {
	d := c.Need()
	visible := slices.Clip(d.Locals)
	allocate := declare()
	taken := capture{locals: d.Locals[len(visible):]}
	if d.Locals = visible; slices.ContainsFunc(taken.locals, func(l Local) bool { return l.Use == GivesAddress }) {
		c.faults.Throw(fault.Unsupported, "a closure's local cannot have an address")
	}
	if _, size := c.layOut(taken.locals, location{}); allocate == nil {
		taken.block = c.scratch(size)
	} else {
		taken.block.base = c.newSlot()
		c.Compile(lit(size), allocate.Call(), opWith(code.SetLocal, taken.block.base))
	}
	c.beginCapturing(taken, "a closure in "+c.Outermost().Label(), ";]")
	c.Current.Afterward = func() { c.Compile(bind.Call()) }
}
