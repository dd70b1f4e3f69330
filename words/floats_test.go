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
