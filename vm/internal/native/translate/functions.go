package translate

import (
	"math"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/native/cpu"
	"github.com/neonforth/neonforth/vm/internal/ssa"
)

// A formula emits one of the functions of code.Function, with the same operations in the same order.
type formula struct {
	*compiler
	product, square cpu.Reg
	refuse          cpu.Label
}

// function declines the unusual arguments.
func (c *compiler) function(v *ssa.Value) {
	op, x := v.Op, c.use(v.Args[0])
	work := [5]cpu.Reg{c.result(v)}
	for i := range work[1:] {
		work[i+1] = c.take(true, 0)
	}
	f := formula{c, c.take(true, 0), c.take(true, 0), c.exit(v)}
	c.MoveBits(c.x, x)
	switch op {
	case code.FLn:
		f.requireBits(code.MinNormal, math.MaxFloat64)
		f.ln(work[0], work[1], work[2], work[3], work[4])
	case code.FExp:
		f.requireMagnitude(code.MaxExponent)
		f.exp(work[0], x, work[1], work[2], work[3], work[4])
	default:
		f.requireMagnitude(math.Nextafter(code.MaxAngle, 0))
		f.wave(op, work[0], x, work[1], work[2])
	}
}

// requireBits declines unless x has the bits of a float from low to high, which are not negative.
func (f formula) requireBits(low, high float64) {
	f.Set(f.a, -math.Float64bits(low))
	f.Compute(code.Add, 8, f.a, f.a, cpu.R(f.x))
	f.Set(f.b, math.Float64bits(high)-math.Float64bits(low))
	f.jumpWhen(8, cpu.R(f.a), code.UGt, cpu.R(f.b), f.refuse)
}

// requireMagnitude takes the sign off the bits in x.
func (f formula) requireMagnitude(high float64) {
	f.Set(f.a, math.MaxInt64)
	f.Compute(code.And, 8, f.x, f.x, cpu.R(f.a))
	f.requireBits(0, high)
}

func (f formula) set(to cpu.Reg, x float64)   { f.setFloat(to, math.Float64bits(x)) }
func (f formula) add(to, left, right cpu.Reg) { f.Float(code.FAdd, to, left, cpu.R(right)) }
func (f formula) sub(to, left, right cpu.Reg) { f.Float(code.FSub, to, left, cpu.R(right)) }
func (f formula) mul(to, left, right cpu.Reg) { f.Float(code.FMul, to, left, cpu.R(right)) }

func (f formula) addConstant(to, left cpu.Reg, x float64) {
	f.Float(code.FAdd, to, left, f.floatConstant(math.Float64bits(x), f.roles.FloatScratch))
}

// times returns a register that holds a product until the next one.
func (f formula) times(r cpu.Reg, x float64) cpu.Reg {
	f.set(f.product, x)
	f.mul(f.product, f.product, r)
	return f.product
}

// series wants the square of x in the formula's register for it.
func (f formula) series(to cpu.Reg, s code.Series, x cpu.Reg) {
	for i, pair := range s.Pairs() {
		term := f.times(x, pair[0])
		if i == 0 {
			f.addConstant(to, term, pair[1])
			continue
		}
		f.addConstant(term, term, pair[1])
		f.mul(to, to, f.square)
		f.add(to, to, term)
	}
}

func (f formula) wave(op code.Op, y, angle, z, zz cpu.Reg) {
	eighths := f.x
	f.MoveBits(z, f.x)
	f.Truncate(eighths, f.times(z, 4/math.Pi), f.refuse) // which it cannot reach
	f.Compute(code.Add, 8, eighths, eighths, cpu.K(1))
	f.Compute(code.And, 8, eighths, eighths, cpu.K(^1))
	f.ToFloat(zz, eighths)
	for _, part := range [...]float64{code.QuarterPi1, code.QuarterPi2, code.QuarterPi3} {
		f.sub(z, z, f.times(zz, part))
	}
	if op == code.FCos {
		f.Compute(code.Add, 8, eighths, eighths, cpu.K(2))
	}
	f.mul(zz, z, z)
	f.mul(f.square, zz, zz)
	cosine, done := f.NewLabel(), f.NewLabel()
	f.JumpIf(f.Test(4, eighths, cpu.K(2)).Not(), cosine)
	f.series(y, code.SineSeries, zz)
	f.mul(zz, zz, z)
	f.Jump(done)
	f.Bind(cosine)
	f.series(y, code.CosineSeries, zz)
	f.set(z, 1)
	f.sub(z, z, f.times(zz, 0.5))
	f.move(zz, f.square)
	f.Bind(done)
	f.mul(y, y, zz)
	f.add(y, y, z)

	sign := eighths
	if f.Compute(code.Shl, 8, sign, eighths, cpu.K(61)); op == code.FSin {
		f.MoveBits(f.a, angle)
		f.Compute(code.Xor, 8, sign, sign, cpu.R(f.a))
	}
	f.Compute(code.Shr, 8, sign, sign, cpu.K(63))
	f.addToBits(y, sign, 63)
}

// addToBits adds a register, shifted left, to the bits of a float.
func (f formula) addToBits(y, n cpu.Reg, shift int32) {
	f.Compute(code.Shl, 8, n, n, cpu.K(shift))
	f.MoveBits(f.a, y)
	f.Compute(code.Add, 8, f.a, f.a, cpu.R(n))
	f.MoveBits(y, f.a)
}

func (f formula) exp(y, x, high, low, r, rr cpu.Reg) {
	f.addConstant(low, f.times(x, math.Log2E), code.Rounder)
	f.MoveBits(f.x, low)
	f.addConstant(low, low, -code.Rounder)
	f.sub(high, x, f.times(low, code.Ln2High))
	f.move(low, f.times(low, code.Ln2Low))
	f.sub(r, high, low)
	f.mul(rr, r, r)
	f.mul(f.square, rr, rr)
	f.series(y, code.OddExpSeries, rr)
	f.mul(y, y, r)
	f.series(r, code.EvenExpSeries, rr)
	f.add(y, y, r)
	f.mul(y, y, rr)
	f.sub(y, y, low)
	first, lost := r, rr
	f.set(lost, 1)
	f.add(first, high, lost)
	f.sub(lost, lost, first)
	f.add(lost, lost, high)
	f.add(y, y, lost)
	f.add(y, y, first)
	f.addToBits(y, f.x, 52)
}

func (f formula) ln(y, fraction, s, s4, rest cpu.Reg) {
	power := f.b
	f.Set(f.a, code.RootHalfBits)
	f.Compute(code.Sub, 8, power, f.x, cpu.R(f.a))
	f.Compute(code.Sar, 8, power, power, cpu.K(52))
	f.Compute(code.Shl, 8, f.a, power, cpu.K(52))
	f.Compute(code.Sub, 8, f.x, f.x, cpu.R(f.a))
	f.MoveBits(fraction, f.x)
	f.addConstant(fraction, fraction, -1)
	f.addConstant(y, fraction, 2)
	f.Float(code.FDiv, s, fraction, cpu.R(y))
	f.mul(y, s, s)
	f.mul(s4, y, y)
	f.mul(f.square, s4, s4)
	f.series(rest, code.OddLnSeries, s4)
	f.mul(rest, rest, y)
	f.series(y, code.EvenLnSeries, s4)
	f.mul(y, y, s4)
	f.add(rest, rest, y)
	half := s4
	f.mul(half, fraction, f.times(fraction, 0.5))
	f.add(rest, rest, half)
	f.mul(rest, rest, s)
	f.ToFloat(y, power)
	f.add(rest, rest, f.times(y, code.Ln2Low))
	f.sub(half, half, rest)
	f.sub(half, half, fraction)
	f.sub(y, f.times(y, code.Ln2High), half)
}
