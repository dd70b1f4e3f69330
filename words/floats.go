package words

import (
	"encoding/binary"
	"math"

	"github.com/neonforth/neonforth/vm"
)

// floatFunction passes a NaN on unchanged, as IEEE 754 asks. Package math would put its own in its place.
func floatFunction(name, doc string, f func(float64) float64) goWord {
	return goWord{name, "( F: r1 -- r2 )", doc, func(m *vm.Machine) {
		r := m.PopFloat()
		if !math.IsNaN(r) {
			r = f(r)
		}
		m.PushFloat(r)
	}}
}

func floatOperator(name, doc string, f func(r1, r2 float64) float64) goWord {
	return goWord{name, "( F: r1 r2 -- r3 )", doc, func(m *vm.Machine) {
		r2, r1 := m.PopFloat(), m.PopFloat()
		switch r := f(r1, r2); {
		case math.IsNaN(r) && math.IsNaN(r1):
			m.PushFloat(r1)
		case math.IsNaN(r) && math.IsNaN(r2):
			m.PushFloat(r2)
		default:
			m.PushFloat(r)
		}
	}}
}

func (s *Set) defineFloats() {
	s.defineAll([]goWord{
		floatFunction("fexp", "e to the power r1.", math.Exp),
		floatFunction("fexpm1", "e to the power r1, less 1, accurate near zero.", math.Expm1),
		floatFunction("falog", "10 to the power r1.", func(r float64) float64 { return accuratePower(10, r) }),
		floatFunction("fln", "The natural logarithm.", math.Log),
		floatFunction("flnp1", "The natural logarithm of r1 plus 1, accurate near zero.", math.Log1p),
		floatFunction("flog", "The logarithm to base 10.", exactLog10),
		floatFunction("fsin", "The sine of an angle in radians.", math.Sin),
		floatFunction("fcos", "The cosine of an angle in radians.", math.Cos),
		floatFunction("ftan", "The tangent of an angle in radians.", math.Tan),
		floatFunction("fasin", "The angle whose sine is r1.", math.Asin),
		floatFunction("facos", "The angle whose cosine is r1.", math.Acos),
		floatFunction("fatan", "The angle whose tangent is r1.", math.Atan),
		floatFunction("fsinh", "The hyperbolic sine.", math.Sinh),
		floatFunction("fcosh", "The hyperbolic cosine.", math.Cosh),
		floatFunction("ftanh", "The hyperbolic tangent.", math.Tanh),
		floatFunction("fasinh", "The inverse hyperbolic sine.", math.Asinh),
		floatFunction("facosh", "The inverse hyperbolic cosine.", math.Acosh),
		floatFunction("fatanh", "The inverse hyperbolic tangent.", math.Atanh),
		floatOperator("f**", "Raise r1 to the power r2.", accuratePower),
		floatOperator("fatan2", "The angle, from -pi to pi, of the point whose y is r1 and whose x is r2.", math.Atan2),
		floatOperator("fmod", "The remainder of r1 divided by r2, with the sign of r1.", math.Mod),
		{"f~", "( -- flag ) ( F: r1 r2 r3 -- )", "Are r1 and r2 within r3 of each other, identical if r3 is zero, or relatively near if it is negative?", floatsNear},
		{"sf@", "( addr -- ) ( F: -- r )", "Fetch a 32-bit float.", func(m *vm.Machine) {
			m.PushFloat(float64(math.Float32frombits(binary.LittleEndian.Uint32(m.Bytes(m.Pop(), 4)))))
		}},
		{"sf!", "( addr -- ) ( F: r -- )", "Store a 32-bit float.", func(m *vm.Machine) {
			binary.LittleEndian.PutUint32(m.Bytes(m.Pop(), 4), math.Float32bits(float32(m.PopFloat())))
		}},
	})
}

// A wideFloat has twice the precision of a float: its value is high plus low.
type wideFloat struct{ high, low float64 }

func (a wideFloat) times(b wideFloat) wideFloat {
	product := float64(a.high * b.high) // the conversion keeps it from being fused with what follows
	rest := math.FMA(a.high, b.high, -product) + a.high*b.low + a.low*b.high
	high := product + rest
	return wideFloat{high, rest - (high - product)}
}

// accuratePower squares with twice the precision of math.Pow, whose error grows in step with the exponent.
func accuratePower(x, y float64) float64 {
	rough := math.Pow(x, y)
	whole, fraction := math.Modf(y)
	if !(math.Abs(whole) > 1 && math.Abs(whole) < 1<<63) {
		return rough
	}
	power, square := wideFloat{high: 1}, wideFloat{high: math.Abs(x)}
	if y < 0 {
		reciprocal := 1 / square.high
		square = wideFloat{reciprocal, math.FMA(-reciprocal, square.high, 1) * reciprocal}
	}
	for n := uint64(math.Abs(whole)); n > 0; n, square = n/2, square.times(square) {
		if n%2 == 1 {
			power = power.times(square)
		}
	}
	// Near zero and at infinity there is no room for the low part.
	if r := power.high * math.Pow(x, fraction); r > 0x1p-960 && r <= math.MaxFloat64 {
		return math.Copysign(r, rough)
	}
	return rough
}

// exactLog10 is exact for the powers of ten, where math.Log10 may fall short: programs take its floor to count digits.
func exactLog10(r float64) float64 {
	log := math.Log10(r)
	if whole := math.Round(log); math.Abs(whole) <= 308 && math.Pow10(int(whole)) == r {
		return whole
	}
	return log
}

func floatsNear(m *vm.Machine) {
	tolerance, r2, r1 := m.PopFloat(), m.PopFloat(), m.PopFloat()
	switch {
	case tolerance == 0:
		m.PushFlag(math.Float64bits(r1) == math.Float64bits(r2))
	case tolerance < 0:
		m.PushFlag(math.Abs(r1-r2) < -tolerance*(math.Abs(r1)+math.Abs(r2)))
	default:
		m.PushFlag(math.Abs(r1-r2) < tolerance)
	}
}
