package words

import "math"

// These mend the places where package math loses digits or overflows too early.

// Past this, math.Exp may overflow though the result would fit.
const largeExponent = 700

func cosh(r float64) float64 {
	if r = math.Abs(r); r > largeExponent {
		root := math.Exp(r / 2)
		return root / 2 * root
	}
	return math.Cosh(r)
}

func sinh(r float64) float64 {
	if math.Abs(r) > largeExponent {
		return math.Copysign(cosh(r), r)
	}
	return math.Sinh(r)
}

// ln scales a subnormal number up first.
func ln(r float64) float64 {
	if r < 0x1p-1022 {
		return math.Log(r*0x1p64) - 64*math.Ln2
	}
	return math.Log(r)
}

// asin and acos keep their digits near 1 and -1.
func asin(r float64) float64 { return math.Atan2(r, math.Sqrt((1-r)*(1+r))) }
func acos(r float64) float64 { return math.Atan2(math.Sqrt((1-r)*(1+r)), r) }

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
	whole, fraction := math.Modf(y)
	if !(math.Abs(whole) < 1<<63 && (x > 0 || fraction == 0)) {
		return math.Pow(x, y)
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
	if fraction != 0 {
		power.high *= fractionalPower(x, fraction)
	} else if x < 0 && int64(whole)%2 != 0 {
		power.high = -power.high
	}
	// Near zero and at infinity there is no room for the low part.
	if size := math.Abs(power.high); size > 0x1p-960 && size <= math.MaxFloat64 {
		return power.high
	}
	return math.Pow(x, y)
}

// fractionalPower is for an exponent between -1 and 1. The exponential magnifies an error in a large logarithm, so it gets small ones.
func fractionalPower(x, y float64) float64 {
	if y == 0.5 {
		return math.Sqrt(x)
	}
	mantissa, twos := math.Frexp(x)
	product := float64(float64(twos) * y)
	whole := math.Round(product)
	rest := product - whole + math.FMA(float64(twos), y, -product)
	return math.Ldexp(math.Exp(y*math.Log(mantissa)+rest*math.Ln2), int(whole))
}

// remainder is math.Mod, which takes a step for each bit of the quotient. If that fits in a float, one fused step is exact.
func remainder(x, y float64) float64 {
	a, b := math.Abs(x), math.Abs(y)
	quotient := math.Floor(a / b)
	if !(quotient < 1<<53 && b <= math.MaxFloat64) {
		return math.Mod(x, y)
	}
	r := math.FMA(-quotient, b, a)
	if r < 0 { // the quotient was rounded up
		r += b
	}
	return math.Copysign(r, x)
}

// exactLog10 is exact for the powers of ten, where math.Log10 may fall short: programs take its floor to count digits.
func exactLog10(r float64) float64 {
	log := ln(r) / math.Ln10
	if whole := math.Round(log); math.Abs(whole) <= 308 && math.Pow10(int(whole)) == r {
		return whole
	}
	return log
}
