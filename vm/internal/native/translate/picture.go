package translate

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/native/cpu"
)

// maxPictured is how many items of a stack may be away from home, which bounds the code of each decline.
const maxPictured = 12

type where uint8

const (
	atHome where = iota
	inRegister
	constant
)

// A value is what a stack item or a frame slot holds. Several may share a register.
type value struct {
	where  where
	reg    cpu.Reg
	stored bool  // its home has it too
	n      int32 // the constant, or what is still to be added to the register
}

func held(r cpu.Reg) value  { return value{where: inRegister, reg: r} }
func literal(n int32) value { return value{where: constant, n: n} }

func (v value) in(r cpu.Reg) bool { return v.where == inRegister && v.reg == r }
func (v value) dirty() bool       { return v.where != atHome && !v.stored }

// An area is where values have their homes.
type area uint8

const (
	cells area = iota
	floats
	slots
	copies // of floats; see copies.go
	areaCount
)

func (a area) holdsFloats() bool { return a == floats || a == copies }

// A variable is a stack item, by its depth relative to the anchor, a frame slot, or a copy of one of the originals.
type variable struct {
	area  area
	index int
}

// A picture says where everything is at one point in the code.
type picture struct {
	values [areaCount][]value   // by area: the top items of each stack, the deepest first, the tracked slots, and the copies
	depth  [2]int               // of each stack's top item, relative to the anchor
	base   [2]int               // of the items that the depth register and the State's FP index, likewise
	spans  [cpu.FirstFloat]span // by register
}

func newPicture(slotCount int) *picture {
	p := new(picture)
	p.values[slots] = make([]value, slotCount)
	return p
}

func (p *picture) clone() *picture {
	q := *p
	for area, values := range p.values {
		q.values[area] = slices.Clone(values)
	}
	return &q
}

// lowest returns the index of the first value that is pictured in an area.
func (p *picture) lowest(a area) int {
	if a >= slots {
		return 0
	}
	return p.depth[a] - len(p.values[a]) + 1
}

func (p *picture) each(yield func(variable, *value) bool) {
	for a := range areaCount {
		for i := range p.values[a] {
			if !yield(variable{a, p.lowest(a) + i}, &p.values[a][i]) {
				return
			}
		}
	}
}

// at returns a variable's value, which is at home unless it is pictured.
func (p *picture) at(v variable) value {
	if i := v.index - p.lowest(v.area); i >= 0 && i < len(p.values[v.area]) {
		return p.values[v.area][i]
	}
	return value{}
}

// place returns a variable's entry, which is good until another is asked for further down the same stack.
func (p *picture) place(v variable) *value {
	if missing := p.lowest(v.area) - v.index; missing > 0 {
		p.values[v.area] = slices.Insert(p.values[v.area], 0, make([]value, missing)...)
	}
	for v.area == copies && len(p.values[copies]) <= v.index {
		p.values[copies] = append(p.values[copies], value{})
	}
	return &p.values[v.area][v.index-p.lowest(v.area)]
}

func (p *picture) registers() (used cpu.Set) {
	for _, values := range p.values {
		for _, v := range values {
			if v.where == inRegister {
				used |= 1 << v.reg
			}
		}
	}
	return used
}

// home returns a variable's place in memory. For a float it uses b.
func (c *compiler) home(p *picture, v variable) cpu.Operand {
	switch v.area {
	case cells:
		return c.stacked(v.index - p.base[cells])
	case floats:
		c.Load(4, c.b, c.field(core.OffsetFP))
		return cpu.Indexed(c.roles.State, c.b, 3, core.OffsetFloats+8*int32(v.index-p.base[floats]))
	case copies:
		return c.originals[v.index]
	}
	return c.slot(int32(v.index))
}

// rebase emits the code that moves the stacks' depths from one base to another.
func (c *compiler) rebase(from, to [2]int) {
	if n := to[cells] - from[cells]; n != 0 {
		c.Sum(4, c.roles.Depth, cpu.At(c.roles.Depth, int32(n)))
	}
	if n := to[floats] - from[floats]; n != 0 {
		c.AddTo(4, c.field(core.OffsetFP), cpu.K(int32(n)))
	}
}

func (c *compiler) sizeOf(r cpu.Reg) cpu.Size {
	if r.IsFloat() {
		return 8
	}
	return c.cell
}

// store emits the code that puts a value in a variable's home. It may use a and b, and keeps the flags.
func (c *compiler) store(p *picture, to variable, v value) {
	switch {
	case v.where == constant:
		c.Store(c.cell, c.home(p, to), cpu.K(v.n))
	case v.n != 0:
		c.load(c.a, p, to, v)
		c.Store(c.cell, c.home(p, to), cpu.R(c.a))
	default:
		c.Store(c.sizeOf(v.reg), c.home(p, to), cpu.R(v.reg))
	}
}

// load emits the code that puts a variable's value in a register. It keeps the flags.
func (c *compiler) load(r cpu.Reg, p *picture, from variable, v value) {
	switch {
	case v.where == constant:
		c.Load(c.cell, r, cpu.K(v.n))
	case v.where == atHome:
		c.Load(c.sizeOf(r), r, c.home(p, from))
	case v.n != 0:
		c.Sum(c.cell, r, cpu.At(v.reg, v.n))
	default:
		c.move(r, v.reg)
	}
}

func (c *compiler) move(to, from cpu.Reg) {
	if to != from {
		c.Load(c.sizeOf(to), to, cpu.R(from))
	}
}
