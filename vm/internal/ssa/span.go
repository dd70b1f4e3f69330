package ssa

import (
	"math"
	"math/bits"

	"github.com/neonforth/neonforth/vm/internal/code"
)

// A span says that a cell, read with its sign, is from low to high.
type span struct{ low, high int64 }

var nothing = span{math.MaxInt64, math.MinInt64}

func (s span) within(t span) bool { return t.low <= s.low && s.high <= t.high }
func (s span) union(t span) span  { return span{min(s.low, t.low), max(s.high, t.high)} }
func (s span) meet(t span) span   { return span{max(s.low, t.low), min(s.high, t.high)} }

// anything is the span of any cell.
func (m Machine) anything() span {
	least := int64(-1) << (m.Width.Bits() - 1)
	return span{least, ^least}
}

// exact computes Add, Sub or Mul, and reports whether the result fits in a cell.
func (m Machine) exact(op code.Op, a, b int64) (n int64, fits bool) {
	switch op {
	case code.Add:
		n = a + b
		fits = (n > a) == (b > 0)
	case code.Sub:
		n = a - b
		fits = (n < a) == (b > 0)
	default:
		low, high := code.Wide.Multiply(code.MMul, a, b)
		n, fits = low, high == low>>63
	}
	return n, fits && n == m.Width.Wrap(n)
}

// corners returns the span of Add, Sub or Mul. It reports false, with that of any cell, if the operation may wrap.
func (m Machine) corners(op code.Op, a, b span) (span, bool) {
	s := nothing
	for _, pair := range [...][2]int64{{a.low, b.low}, {a.high, b.high}, {a.low, b.high}, {a.high, b.low}} {
		n, fits := m.exact(op, pair[0], pair[1])
		if !fits {
			return m.anything(), false
		}
		s = s.union(span{n, n})
	}
	return s, true
}

// spanOf returns what is known of a result, from what is known of the arguments.
func (m Machine) spanOf(v *Value) span {
	switch op := v.Op; {
	case op.IsComparison():
		if holds, known := decide(op, v.Args[0].span, v.Args[1].span); known {
			return span{int64(code.Flag(holds)), int64(code.Flag(holds))}
		}
		return span{-1, 0}
	case op.IsBinary():
		return m.binarySpan(op, v.Args[0].span, v.Args[1].span)
	case v.isFlag():
		return span{-1, 0}
	case op == code.CFetch:
		return span{0, math.MaxUint8}
	case op == code.WFetch:
		return span{0, math.MaxUint16}
	case op == code.SWFetch:
		return span{math.MinInt16, math.MaxInt16}
	case op == code.Negate:
		s, _ := m.corners(code.Sub, span{}, v.Args[0].span)
		return s
	}
	return m.anything()
}

func (m Machine) binarySpan(op code.Op, a, b span) span {
	natural := a.low >= 0 && b.low >= 0
	shift := b.low == b.high && 0 < b.low && b.low < int64(m.Width.Bits())
	switch {
	case op == code.Add, op == code.Sub, op == code.Mul:
		s, _ := m.corners(op, a, b)
		return s
	case op == code.And && natural:
		return span{0, min(a.high, b.high)}
	case op == code.And && a.low >= 0:
		return span{0, a.high}
	case op == code.And && b.low >= 0:
		return span{0, b.high}
	case (op == code.Or || op == code.Xor) && natural:
		return span{0, int64(uint64(1)<<bits.Len64(uint64(a.high|b.high)) - 1)}
	case op == code.Sar && shift, op == code.Shr && shift && natural:
		return span{a.low >> b.low, a.high >> b.low}
	case op == code.Shr && shift:
		return span{0, int64(m.Width.Unsigned(-1) >> b.low)}
	case op == code.Min:
		return span{min(a.low, b.low), min(a.high, b.high)}
	case op == code.Max:
		return span{max(a.low, b.low), max(a.high, b.high)}
	case b.low <= 0:
	case (op == code.Div || op == code.FloorDiv) && natural:
		return span{a.low / b.high, a.high / b.low}
	case op == code.FloorMod, op == code.Mod && natural:
		return span{0, b.high - 1}
	case op == code.Mod:
		return span{1 - b.high, b.high - 1}
	}
	return m.anything()
}

// signed returns the comparison that is like an unsigned one on cells that are not negative.
func signed(op code.Op) code.Op { return op - code.ULt + code.Lt }

// decide reports whether a comparison holds, if that is the same for all cells in the spans.
func decide(op code.Op, a, b span) (holds, known bool) {
	switch op {
	case code.Eq:
		return a.low == a.high && a == b, a.low == a.high && a == b || a.high < b.low || b.high < a.low
	case code.Lt:
		return a.high < b.low, a.high < b.low || a.low >= b.high
	case code.Gt:
		return decide(code.Lt, b, a)
	case code.ULt, code.UGt:
		holds, known = decide(signed(op), a, b)
		return holds, known && a.low >= 0 && b.low >= 0
	}
	holds, known = decide(op.Negated(), a, b)
	return !holds, known
}

// narrowed returns what is left of a span, given that a comparison with a cell in another holds.
func narrowed(a span, op code.Op, b span) span {
	switch op {
	case code.Eq:
		return a.meet(b)
	case code.Ne:
		if b.low == b.high && a.low == b.low && a.low < a.high {
			a.low++
		} else if b.low == b.high && a.high == b.low && a.low < a.high {
			a.high--
		}
	case code.Lt:
		a.high = min(a.high, max(b.high, math.MinInt64+1)-1)
	case code.Le:
		a.high = min(a.high, b.high)
	case code.Gt:
		a.low = max(a.low, min(b.low, math.MaxInt64-1)+1)
	case code.Ge:
		a.low = max(a.low, b.low)
	case code.ULt, code.ULe:
		if b.low >= 0 {
			return narrowed(span{max(a.low, 0), a.high}, signed(op), b)
		}
	case code.UGt, code.UGe:
		if a.low >= 0 && b.low >= 0 {
			return narrowed(a, signed(op), b)
		}
	}
	return a
}
