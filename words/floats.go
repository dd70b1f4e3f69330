package words

import (
	"encoding/binary"
	"math"

	"github.com/neonforth/neonforth/vm/inside"
)

// floatFunction passes a NaN on unchanged, as IEEE 754 asks. Package math would put its own in its place.
func floatFunction(name, doc string, f func(float64) float64) goWord {
	return goWord{name, "( F: r1 -- r2 )", doc, func(m *inside.Machine) {
		r := m.PopFloat()
		if !math.IsNaN(r) {
			r = f(r)
		}
		m.PushFloat(r)
	}}
}

func floatOperator(name, doc string, f func(r1, r2 float64) float64) goWord {
	return goWord{name, "( F: r1 r2 -- r3 )", doc, func(m *inside.Machine) {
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

func defineFloats(m *inside.Machine) {
	m.DefineConstant("float", "( -- x )", "The size of a float in bytes.", 8)
	defineAll(m, []goWord{
		floatFunction("fexpm1", "e to the power r1, less 1, accurate near zero.", math.Expm1),
		floatFunction("falog", "10 to the power r1.", func(r float64) float64 { return accuratePower(10, r) }),
		floatFunction("flnp1", "The natural logarithm of r1 plus 1, accurate near zero.", math.Log1p),
		floatFunction("flog", "The logarithm to base 10.", exactLog10),
		floatFunction("ftan", "The tangent of an angle in radians.", math.Tan),
		floatFunction("fasin", "The angle whose sine is r1.", asin),
		floatFunction("facos", "The angle whose cosine is r1.", acos),
		floatFunction("fatan", "The angle whose tangent is r1.", math.Atan),
		floatFunction("fsinh", "The hyperbolic sine.", sinh),
		floatFunction("fcosh", "The hyperbolic cosine.", cosh),
		floatFunction("ftanh", "The hyperbolic tangent.", math.Tanh),
		floatFunction("fasinh", "The inverse hyperbolic sine.", math.Asinh),
		floatFunction("facosh", "The inverse hyperbolic cosine.", math.Acosh),
		floatFunction("fatanh", "The inverse hyperbolic tangent.", math.Atanh),
		floatOperator("f**", "Raise r1 to the power r2.", accuratePower),
		floatOperator("fatan2", "The angle, from -pi to pi, of the point whose y is r1 and whose x is r2.", math.Atan2),
		floatOperator("fmod", "The remainder of r1 divided by r2, with the sign of r1.", remainder),
		{"f~", "( -- flag ) ( F: r1 r2 r3 -- )", "Are r1 and r2 within r3 of each other, identical if r3 is zero, or relatively near if it is negative?", floatsNear},
		{"sf@", "( addr -- ) ( F: -- r )", "Fetch a 32-bit float.", func(m *inside.Machine) {
			m.PushFloat(float64(math.Float32frombits(binary.LittleEndian.Uint32(m.Range(m.Pop64(), 4)))))
		}},
		{"sf!", "( addr -- ) ( F: r -- )", "Store a 32-bit float.", func(m *inside.Machine) {
			binary.LittleEndian.PutUint32(m.Range(m.Pop64(), 4), math.Float32bits(float32(m.PopFloat())))
		}},
	})
}

func floatsNear(m *inside.Machine) {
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
