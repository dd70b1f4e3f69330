package code

import "math"

// FSin, FCos, FExp and FLn are defined here operation by operation, so that machine code can give the same bits.
// Each product is converted, which keeps Go from fusing it with a sum. Past these limits an engine may decline.
const (
	MaxAngle    = 1 << 29
	MaxExponent = 700
	MinNormal   = 0x1p-1022
)

// Constants in parts, each with few enough bits that its product with a whole number is exact.
const (
	QuarterPi1 = 7.85398125648498535156e-1
	QuarterPi2 = 3.77489470793079817668e-8
	QuarterPi3 = 2.69515142907905952645e-15
	Ln2High    = 6.93147180369123816490e-01
	Ln2Low     = 1.90821492927058770002e-10

	// Rounder, added to a float, leaves the nearest whole number in the low bits.
	Rounder = 0x1.8p52
	// RootHalfBits are those of the square root of a half.
	RootHalfBits = 0x3FE6_A09E_667F_3BCD
)

// A Series names a polynomial. Those of the sine and cosine are Moshier's, those of the logarithm are fdlibm's,
// and those of the exponential are Taylor's.
type Series uint8

const (
	SineSeries Series = iota
	CosineSeries
	OddLnSeries
	EvenLnSeries
	OddExpSeries
	EvenExpSeries
)

var series = [...][][2]float64{
	SineSeries: {{1.58962301576546568060e-10, -2.50507477628578072866e-8}, {2.75573136213857245213e-6, -1.98412698295895385996e-4},
		{8.33333333332211858878e-3, -1.66666666666666307295e-1}},
	CosineSeries: {{-1.13585365213876817300e-11, 2.08757008419747316778e-9}, {-2.75573141792967388112e-7, 2.48015872888517045348e-5},
		{-1.38888888888730564116e-3, 4.16666666666665929218e-2}},
	OddLnSeries:   {{1.479819860511658591e-01, 1.818357216161805012e-01}, {2.857142874366239149e-01, 6.666666666666735130e-01}},
	EvenLnSeries:  {{0, 1.531383769920937332e-01}, {2.222219843214978396e-01, 3.999999999940941908e-01}},
	OddExpSeries:  {{1. / 6227020800, 1. / 39916800}, {1. / 362880, 1. / 5040}, {1. / 120, 1. / 6}},
	EvenExpSeries: {{1. / 479001600, 1. / 3628800}, {1. / 40320, 1. / 720}, {1. / 24, 1. / 2}},
}

// Pairs returns the coefficients, the highest first. Each pair makes a term that need not wait for the others.
func (s Series) Pairs() [][2]float64 { return series[s] }

func (s Series) at(x float64) float64 {
	term := func(pair [2]float64) float64 { return float64(x*pair[0]) + pair[1] }
	sum, square := term(series[s][0]), x*x
	for _, pair := range series[s][1:] {
		sum = float64(sum*square) + term(pair)
	}
	return sum
}

// Function computes FSin, FCos, FExp or FLn. It passes a NaN on unchanged, as IEEE 754 asks.
func Function(op Op, x float64) float64 {
	switch {
	case math.IsNaN(x):
		return x
	case op == FExp:
		return exp(x)
	case op == FLn:
		return ln(x)
	case math.Abs(x) < MaxAngle:
		return wave(op, x)
	case op == FSin:
		return math.Sin(x)
	}
	return math.Cos(x)
}

// wave takes the angle to within an eighth of a turn of zero. A cosine is a sine that is two eighths further on.
func wave(op Op, angle float64) float64 {
	x := math.Abs(angle)
	eighths := (int64(x*(4/math.Pi)) + 1) &^ 1
	n := float64(eighths)
	z := x - float64(n*QuarterPi1) - float64(n*QuarterPi2) - float64(n*QuarterPi3)
	if op == FCos {
		eighths += 2
	} else if math.Signbit(angle) {
		eighths += 4
	}
	var y float64
	if zz := z * z; eighths&2 == 0 {
		y = z + float64(z*zz*SineSeries.at(zz))
	} else {
		y = 1 - float64(0.5*zz) + float64(zz*zz*CosineSeries.at(zz))
	}
	if eighths&4 != 0 {
		return -y
	}
	return y
}

// exp takes out a power of two, and keeps what rounding loses from the first two terms.
func exp(x float64) float64 {
	if x > MaxExponent { // math.Exp may overflow though the result would fit
		root := math.Exp(x / 2)
		return root * root
	} else if x < -MaxExponent {
		return math.Exp(x)
	}
	rounded := float64(x*math.Log2E) + Rounder
	k := rounded - Rounder
	high, low := x-float64(k*Ln2High), float64(k*Ln2Low)
	r := high - low
	rr := r * r
	rest := float64((float64(OddExpSeries.at(rr)*r)+EvenExpSeries.at(rr))*rr) - low
	first := 1 + high
	y := first + (1 - first + high + rest)
	return math.Float64frombits(math.Float64bits(y) + math.Float64bits(rounded)<<52)
}

// ln takes out the power of two that leaves a number nearest to 1.
func ln(x float64) float64 {
	if x <= 0 || x > math.MaxFloat64 {
		return math.Log(x)
	} else if x < MinNormal {
		return ln(x*0x1p64) - 64*math.Ln2
	}
	power := int64(math.Float64bits(x)-RootHalfBits) >> 52
	f, k := math.Float64frombits(math.Float64bits(x)-uint64(power)<<52)-1, float64(power)
	s := f / (2 + f)
	s2 := s * s
	s4 := s2 * s2
	rest, half := float64(s2*OddLnSeries.at(s4))+float64(s4*EvenLnSeries.at(s4)), float64(0.5*f*f)
	return float64(k*Ln2High) - (half - (float64(s*(half+rest)) + float64(k*Ln2Low)) - f)
}
