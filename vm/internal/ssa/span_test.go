package ssa

import (
	"math"
	"slices"
	"testing"

	"github.com/neonforth/neonforth/vm/internal/code"
)

// eachPair yields pairs of spans between the awkward numbers, with each pair of those numbers that they hold.
func eachPair(m Machine, yield func(a, b span, x, y int64)) {
	all := m.anything()
	cells := []int64{all.low, all.low + 1, -5, -1, 0, 1, 2, 5, 31, math.MaxInt32, all.high - 1, all.high}
	slices.Sort(cells)
	for i := range cells {
		for j := i; j < len(cells); j++ {
			for k := range cells {
				for l := k; l < len(cells); l++ {
					for _, x := range cells[i : j+1] {
						for _, y := range cells[k : l+1] {
							yield(span{cells[i], cells[j]}, span{cells[k], cells[l]}, x, y)
						}
					}
				}
			}
		}
	}
}

func TestSpansHoldEveryResult(t *testing.T) {
	for _, m := range []Machine{{Width: code.Narrow}, {Width: code.Wide}} {
		for op := code.Add; op.IsBinary(); op++ {
			eachPair(m, func(a, b span, x, y int64) {
				n, ok := m.Width.Fold(op, x, y)
				got := m.spanOf(&Value{Op: op, Args: []*Value{{span: a}, {span: b}}})
				if ok && !(span{n, n}).within(got) {
					t.Fatalf("%d %v %d is %d, but %v and %v give %v", x, op, y, n, a, b, got)
				}
				if op.IsComparison() && n != 0 && !(span{x, x}).within(narrowed(a, op, b)) {
					t.Fatalf("%d %v %d holds, but %v and %v leave %v", x, op, y, a, b, narrowed(a, op, b))
				}
			})
		}
	}
}
