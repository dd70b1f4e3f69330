package code

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestFunctionsAreWithinAStepOrTwoOfGos(t *testing.T) {
	random := rand.New(rand.NewPCG(19, 85))
	for op, reference := range map[Op]func(float64) float64{FSin: math.Sin, FCos: math.Cos, FExp: math.Exp, FLn: math.Log} {
		for range 100_000 {
			x := math.Ldexp(random.Float64()*2-1, random.IntN(40)-30)
			got, want := Function(op, x), reference(x)
			if math.Nextafter(math.Nextafter(got, want), want) != want && !(math.IsNaN(got) && math.IsNaN(want)) {
				t.Fatalf("%v of %v is %v, not %v", op, x, got, want)
			}
		}
	}
}

func TestFunctionsAtKnownPoints(t *testing.T) {
	minusZero := math.Copysign(0, -1)
	for _, c := range []struct {
		op      Op
		x, want float64
	}{
		{FSin, minusZero, minusZero}, {FSin, math.Pi / 2, 1}, {FCos, 0, 1}, {FCos, math.Pi, -1},
		{FExp, 0, 1}, {FExp, 1, math.E}, {FExp, math.Ln2, 2}, {FExp, -800, 0}, {FExp, 710, math.Inf(1)},
		{FLn, 1, 0}, {FLn, math.E, 1}, {FLn, 2, math.Ln2}, {FLn, 0, math.Inf(-1)}, {FLn, 0x1p-1074, -1074 * math.Ln2},
	} {
		if got := Function(c.op, c.x); math.Float64bits(got) != math.Float64bits(c.want) {
			t.Errorf("%v of %v is %v, not %v", c.op, c.x, got, c.want)
		}
	}
}
