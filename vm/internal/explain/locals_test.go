package explain

import (
	"math"
	"math/big"
	"testing"

	"github.com/neonforth/neonforth/vm/internal/code"
)

func TestDoublesAreShownInFull(t *testing.T) {
	cells := []int64{0, 1, -1, 5, -5, math.MaxInt32, math.MinInt32, 1e18, -8446744073709551616, math.MaxInt64, math.MinInt64}
	for _, w := range []code.Width{code.Narrow, code.Wide} {
		for _, low := range cells {
			for _, high := range cells {
				low, high := w.Wrap(low), w.Wrap(high)
				want := new(big.Int).Lsh(big.NewInt(high), uint(w.Bits()))
				if got := showDouble(w, low, high); got != want.Add(want, new(big.Int).SetUint64(w.Unsigned(low))).String() {
					t.Errorf("%d %d in %d bits: got %s, want %s", low, high, w.Bits(), got, want)
				}
			}
		}
	}
}
