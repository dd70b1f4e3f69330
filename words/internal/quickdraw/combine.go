package quickdraw

import "math"

// A setRule is a truth table: bit 2*inFirst+inSecond says whether a pixel is kept.
type setRule uint8

const (
	both      setRule = 0b1000
	either    setRule = 0b1110
	onlyFirst setRule = 0b0100
	justOne   setRule = 0b0110
)

func (r Region) combine(shape Shape, keep setRule) (Region, error) {
	s, err := RegionOf(shape)
	if err != nil {
		return Region{}, err
	}
	var b regionBuilder
	var row []span
	for y := math.MinInt; y < math.MaxInt && b.err == nil; {
		first, firstUntil := r.find(y)
		second, secondUntil := s.find(y)
		until := min(firstUntil, secondUntil)
		row = combineSpans(row[:0], first, second, keep)
		b.add(y, until, row, len(first)+len(second))
		y = until
	}
	return b.result()
}

// combineSpans sweeps across two tidy rows and appends a tidy one.
func combineSpans(out, first, second []span, keep setRule) []span {
	// i and j count the span ends passed, so an odd count means inside.
	inside := false
	for i, j := 0, 0; i < 2*len(first) || j < 2*len(second); {
		a, b := spanEnd(first, i), spanEnd(second, j)
		x := min(a, b)
		if a == x {
			i++
		}
		if b == x {
			j++
		}
		kept := keep>>(i&1*2+j&1)&1 != 0
		if kept && !inside {
			out = append(out, span{left: x})
		} else if inside && !kept {
			out[len(out)-1].right = x
		}
		inside = kept
	}
	return out
}

func spanEnd(spans []span, n int) int {
	switch {
	case n == 2*len(spans):
		return math.MaxInt
	case n&1 == 0:
		return spans[n/2].left
	}
	return spans[n/2].right
}
