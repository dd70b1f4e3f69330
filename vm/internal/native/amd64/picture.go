package amd64

import (
	"math"
	"math/bits"
	"slices"

	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/native/x86"
)

// A regSet is a set of registers.
type regSet uint32

const (
	cellRegisters  regSet = 1<<x86.BX | 1<<x86.BP | 1<<x86.SI | 1<<x86.DI | 1<<x86.R8 | 1<<x86.R9 | 1<<x86.R10 | 1<<x86.R11 | 1<<x86.R12
	floatRegisters regSet = (1<<15 - 1) << x86.X0

	// maxPictured is how many items of a stack may be away from home, which bounds the code of each decline.
	maxPictured = 12
)

func (s regSet) has(r x86.Reg) bool { return s&(1<<r) != 0 }
func (s regSet) first() x86.Reg     { return x86.Reg(bits.TrailingZeros32(uint32(s))) }

func (s regSet) each(yield func(x86.Reg) bool) {
	for ; s != 0 && yield(s.first()); s &= s - 1 {
	}
}

func isFloat(r x86.Reg) bool { return r >= x86.X0 }

type where uint8

const (
	atHome where = iota
	inRegister
	constant
)

// A value is what a stack item or a frame slot holds. Several may share a register.
type value struct {
	where  where
	reg    x86.Reg
	stored bool  // its home has it too
	n      int32 // the constant, or what is still to be added to the register
}

func held(r x86.Reg) value  { return value{where: inRegister, reg: r} }
func literal(n int32) value { return value{where: constant, n: n} }

func (v value) in(r x86.Reg) bool { return v.where == inRegister && v.reg == r }
func (v value) dirty() bool       { return v.where != atHome && !v.stored }

// An area is where values have their homes.
type area uint8

const (
	cells area = iota
	floats
	slots
)

// A variable is a stack item, by its depth relative to the anchor, or a frame slot.
type variable struct {
	area  area
	index int
}

// A span says that a register holds a number from low to low+width, wrapping round.
type span struct{ low, width uint32 }

var anything = span{0, math.MaxUint32}

// A picture says where everything is at one point in the code.
type picture struct {
	values [3][]value // by area: the top items of each stack, the deepest first, and the tracked slots
	depth  [2]int     // of each stack's top item, relative to the anchor
	spans  [16]span   // by register
}

func newPicture(slotCount int) *picture {
	p := new(picture)
	p.values[slots] = make([]value, slotCount)
	for r := range p.spans {
		p.spans[r] = anything
	}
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
	if a == slots {
		return 0
	}
	return p.depth[a] - len(p.values[a]) + 1
}

func (p *picture) each(yield func(variable, *value) bool) {
	for a := range slots + 1 {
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
	return &p.values[v.area][v.index-p.lowest(v.area)]
}

func (p *picture) registers() (used regSet) {
	for _, values := range p.values {
		for _, v := range values {
			if v.where == inRegister {
				used |= 1 << v.reg
			}
		}
	}
	return used
}

// home returns a variable's place in memory. For a float it uses CX.
func (c *compiler) home(v variable) x86.Operand {
	switch v.area {
	case cells:
		return x86.Indexed(stateReg, depthReg, 2, core.OffsetData+4*int32(v.index))
	case floats:
		c.RM(x86.Load, x86.CX, field(core.OffsetFP))
		return x86.Indexed(stateReg, x86.CX, 3, core.OffsetFloats+8*int32(v.index))
	}
	return slotHome(int32(v.index))
}

func slotHome(slot int32) x86.Operand { return x86.At(x86.SP, 8*slot) }

// store emits the code that puts a value in a variable's home. It may use AX and CX, and keeps the flags.
func (c *compiler) store(to variable, v value) {
	switch {
	case v.where == constant:
		c.MI(x86.Store, c.home(to), v.n)
	case to.area == floats:
		c.RM(x86.FStore, v.reg, c.home(to))
	case v.n != 0:
		c.RM(x86.Lea, x86.AX, x86.At(v.reg, v.n))
		c.RM(x86.Store, x86.AX, c.home(to))
	default:
		c.RM(x86.Store, v.reg, c.home(to))
	}
}

// load emits the code that puts a variable's value in a register. It keeps the flags.
func (c *compiler) load(r x86.Reg, from variable, v value) {
	switch {
	case v.where == constant:
		c.Set(r, uint64(uint32(v.n)))
	case v.where == atHome && isFloat(r):
		c.RM(x86.FLoad, r, c.home(from))
	case v.where == atHome:
		c.RM(x86.Load, r, c.home(from))
	case v.n != 0:
		c.RM(x86.Lea, r, x86.At(v.reg, v.n))
	default:
		c.move(r, v.reg)
	}
}

func (c *compiler) move(to, from x86.Reg) {
	if to != from && isFloat(to) {
		c.RM(x86.FMove, to, x86.R(from))
	} else if to != from {
		c.RM(x86.Load, to, x86.R(from))
	}
}
