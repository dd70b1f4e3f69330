package arm64

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/native/a64"
	"github.com/neonforth/neonforth/vm/internal/native/cpu"
)

func (p *Processor) Keep(x cpu.Operand) {
	if len(p.kept) == keptCount {
		return
	}
	if r := cpu.Reg(firstKept + len(p.kept)); x.Kind == cpu.Constant {
		p.Load(8, r, x)
	} else {
		p.Sum(8, r, x)
	}
	p.kept = append(p.kept, x)
}

// write emits an instruction whose first register is a general one that it changes.
// A kept address that depends on the depth moves with it.
func (p *Processor) write(in a64.Instr) {
	p.Put(in)
	if to, _, _ := in.Registers(); to == depth {
		for i, place := range p.kept {
			if place.Index == depth {
				p.Sum(8, cpu.Reg(firstKept+i), place)
			}
		}
	}
}

func (p *Processor) do(op a64.Instr, size cpu.Size, to, left, right cpu.Reg) {
	p.write((op | width(size)).Of(to, left, right))
}

// apply emits to = left op right, for an operation that can take a constant.
func (p *Processor) apply(op a64.Instr, size cpu.Size, to, left cpu.Reg, right cpu.Operand) {
	if in, ok := (op | width(size)).Constant(to, left, int64(right.N)); ok && right.Kind == cpu.Constant {
		p.write(in)
	} else if left == value {
		p.do(op, size, to, left, p.register(size, right, pointer))
	} else {
		p.do(op, size, to, left, p.register(size, right, value))
	}
}

// register returns a register that holds an operand: one that already does, or else the spare one.
func (p *Processor) register(size cpu.Size, x cpu.Operand, spare cpu.Reg) cpu.Reg {
	switch i := slices.Index(p.kept, x); {
	case x.Kind == cpu.Register:
		return x.Base
	case x == cpu.K(0):
		return a64.ZR
	case x.Kind == cpu.Constant && i >= 0:
		return cpu.Reg(firstKept + i)
	}
	p.Load(size, spare, x)
	return spare
}

func (p *Processor) Set(to cpu.Reg, x uint64) {
	op, parts := a64.Wide, 4
	if x>>32 == 0 {
		op, parts = 0, 2
	}
	// It starts from all zeros or all ones, whichever leaves fewer parts to put in.
	start, needed := (a64.Movz | op).Part, differing(x, parts)
	if others := differing(^x, parts); len(others) < len(needed) {
		start, needed = func(to cpu.Reg, x uint64, n int) a64.Instr { return (a64.Movn | op).Part(to, ^x, n) }, others
	}
	if in, ok := p.atOnce(op, to, int64(x)); ok && len(needed) > 1 {
		p.write(in)
		return
	}
	p.write(start(to, x, append(needed, 0)[0]))
	for _, n := range needed[min(1, len(needed)):] {
		p.write((a64.Movk | op).Part(to, x, n))
	}
}

// differing returns which of a number's 16-bit parts are not zero.
func differing(x uint64, parts int) (which []int) {
	for n := range parts {
		if uint16(x>>(16*n)) != 0 {
			which = append(which, n)
		}
	}
	return which
}

// atOnce loads a constant that is near a kept one, or is a pattern of bits.
func (p *Processor) atOnce(width a64.Instr, to cpu.Reg, x int64) (a64.Instr, bool) {
	for i, k := range p.kept {
		if in, ok := (a64.Add | width).Constant(to, cpu.Reg(firstKept+i), x-int64(k.N)); ok && k.Kind == cpu.Constant {
			return in, true
		}
	}
	return (a64.Orr | width).Constant(to, a64.ZR, x)
}

// addConstant keeps the flags and value. Only to may be pointer.
func (p *Processor) addConstant(size cpu.Size, to, from cpu.Reg, n int64) {
	add := a64.Add | width(size)
	if in, ok := add.Constant(to, from, n); ok {
		p.write(in)
	} else if high, ok := add.Constant(pointer, from, n-n%(1<<12)); ok {
		p.write(high)
		p.addConstant(size, to, pointer, n%(1<<12))
	} else {
		p.Set(pointer, uint64(n)&(1<<(8*size)-1))
		p.do(a64.Add, size, to, from, pointer)
	}
}

// reach returns a place in a form that an access can take. It may use pointer.
func (p *Processor) reach(access a64.Access, place cpu.Operand) cpu.Operand {
	if place = p.fromKept(place); access.Reaches(place) {
		return place
	}
	rest := cpu.At(pointer, place.N) // what the access itself will add
	if !access.Reaches(rest) {
		if rest = cpu.Indexed(pointer, place.Index, place.Shift, 0); place.Index != cpu.None && access.Reaches(rest) {
			p.addConstant(8, pointer, place.Base, int64(place.N))
			return rest
		}
		if rest = cpu.At(pointer, place.N&0xFFF); !access.Reaches(rest) {
			rest.N = 0
		}
	}
	p.Sum(8, pointer, place.Plus(-rest.N))
	return rest
}

// fromKept returns a place as seen from the kept address that is nearest to it.
func (p *Processor) fromKept(place cpu.Operand) cpu.Operand {
	best := place
	for i, k := range p.kept {
		seen := cpu.Indexed(cpu.Reg(firstKept+i), place.Index, place.Shift, place.N-k.N)
		if k.Index == place.Index && k.Shift == place.Shift {
			seen.Index, seen.Shift = cpu.None, 0
		} else if k.Index != cpu.None {
			continue
		}
		wraps := int64(seen.N) != int64(place.N)-int64(k.N)
		if k.Base == place.Base && !wraps && awkwardness(seen) < awkwardness(best) {
			best = seen
		}
	}
	return best
}

// awkwardness orders the ways to name a place. An access reaches a few thousand bytes forward, but only 256 back.
func awkwardness(place cpu.Operand) int64 {
	n := max(int64(place.N), -int64(place.N))
	if place.N < -256 {
		n += 1 << 15
	}
	if place.Index != cpu.None && n != 0 {
		n += 1 << 12
	}
	return n
}
