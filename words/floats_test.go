package words

import (
	"math"
	"math/big"
	"testing"

	"pgregory.net/rapid"
)

func TestPowerIsWithinOneStepOfTheExactResult(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, n := rapid.Float64Range(0.5, 2).Draw(t, "x"), rapid.IntRange(-900, 900).Draw(t, "n")
		exact, factor := big.NewFloat(1).SetPrec(256), big.NewFloat(x)
		for range n {
			exact.Mul(exact, factor)
		}
		for range -n {
			exact.Quo(exact, factor)
		}
		want, _ := exact.Float64()
		if got := accuratePower(x, float64(n)); math.Nextafter(got, want) != want {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func sameFloat(a, b float64) bool {
	return math.Float64bits(a) == math.Float64bits(b) || math.IsNaN(a) && math.IsNaN(b)
}

func TestRemainderIsExact(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		y := rapid.Float64().Draw(t, "y")
		multiple := y * float64(rapid.Int64Range(-1<<54, 1<<54).Draw(t, "times"))
		for _, x := range []float64{rapid.Float64().Draw(t, "x"), multiple, math.Nextafter(multiple, 0)} {
			if got, want := remainder(x, y), math.Mod(x, y); !sameFloat(got, want) {
				t.Fatalf("%v mod %v is %v, want %v", x, y, got, want)
			}
		}
	})
}

func TestPowersAndRemaindersOfUnusualFloats(t *testing.T) {
	unusual := []float64{0, math.Copysign(0, -1), 1, -1, math.Inf(1), math.Inf(-1), math.NaN()}
	for _, a := range unusual {
		for _, b := range append(unusual, 0.25, -0.25, 0.5, -0.5, 2, -2, 3, -3, 2.5, 1e300, 5e-324) {
			for _, pair := range [][2]float64{{a, b}, {b, a}} {
				x, y := pair[0], pair[1]
				if got, want := accuratePower(x, y), math.Pow(x, y); !sameFloat(got, want) {
					t.Errorf("%v to the %v is %v, want %v", x, y, got, want)
				}
				if got, want := remainder(x, y), math.Mod(x, y); !sameFloat(got, want) {
					t.Errorf("%v mod %v is %v, want %v", x, y, got, want)
				}
			}
		}
	}
}

func TestFractionalPowersAreNearTheExactResult(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, eighths := rapid.Float64Range(1e-70, 1e70).Draw(t, "x"), rapid.IntRange(-31, 31).Draw(t, "eighths")
		exact, root := big.NewFloat(1).SetPrec(256), big.NewFloat(x).SetPrec(256)
		root.Sqrt(root).Sqrt(root).Sqrt(root)
		for range eighths {
			exact.Mul(exact, root)
		}
		for range -eighths {
			exact.Quo(exact, root)
		}
		want, _ := exact.Float64()
		if got := accuratePower(x, float64(eighths)/8); math.Abs(got/want-1) > 7e-16 {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
