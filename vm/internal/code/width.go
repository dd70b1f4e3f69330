package code

import (
	"math"
	"math/bits"
)

// A Width is the size of a cell in bytes. Outside the engines a cell of either width is an int64, with its sign extended.
type Width int32

const (
	Narrow Width = 4
	Wide   Width = 8
)

// Bits returns the size of a cell in bits.
func (w Width) Bits() int32 { return 8 * int32(w) }

// Wrap returns what a cell holds for x.
func (w Width) Wrap(x int64) int64 {
	if w == Narrow {
		return int64(int32(x))
	}
	return x
}

// Unsigned reads a cell without its sign.
func (w Width) Unsigned(x int64) uint64 {
	if w == Narrow {
		return uint64(uint32(x))
	}
	return uint64(x)
}

// Join returns the low 64 bits of a double.
func (w Width) Join(low, high int64) int64 {
	if w == Narrow {
		return Join(int32(low), int32(high))
	}
	return low
}

// Split makes a double of a number.
func (w Width) Split(n int64) (low, high int64) { return w.Wrap(n), n >> min(w.Bits(), 63) }

// Fold computes a binary operation. It reports false where the operation faults.
func (w Width) Fold(op Op, a, b int64) (int64, bool) {
	var x int64
	switch op {
	case Add:
		x = a + b
	case Sub:
		x = a - b
	case Mul:
		x = a * b
	case And:
		x = a & b
	case Or:
		x = a | b
	case Xor:
		x = a ^ b
	case Shl:
		x = a << uint64(b)
	case Shr:
		x = int64(w.Unsigned(a) >> uint64(b))
	case Sar:
		x = a >> uint64(b)
	case Min:
		x = min(a, b)
	case Max:
		x = max(a, b)
	case Eq, Lt, Gt, ULt, UGt:
		x = int64(Flag(op == Eq && a == b || op == Lt && a < b || op == Gt && a > b ||
			op == ULt && uint64(a) < uint64(b) || op == UGt && uint64(a) > uint64(b)))
	case Ne, Ge, Le, UGe, ULe:
		x, _ = w.Fold(op.Negated(), a, b)
		x = ^x
	case Div, FloorDiv:
		if b == 0 || b == -1 && a == -1<<(w.Bits()-1) {
			return 0, false
		}
		if x = a / b; op == FloorDiv && a%b != 0 && a^b < 0 {
			x--
		}
	case Mod, FloorMod:
		if b == 0 {
			return 0, false
		}
		if x = a % b; op == FloorMod && x != 0 && a^b < 0 {
			x += b
		}
	}
	return w.Wrap(x), op.IsBinary()
}

// Multiply computes UMul or MMul.
func (w Width) Multiply(op Op, a, b int64) (low, high int64) {
	if w == Narrow && op == UMul {
		return w.Split(int64(w.Unsigned(a) * w.Unsigned(b)))
	} else if w == Narrow {
		return w.Split(a * b)
	}
	upper, _ := bits.Mul64(uint64(a), uint64(b))
	if high = int64(upper); op == MMul {
		high -= a>>63&b + b>>63&a
	}
	return a * b, high
}

// Negate changes the sign of a double.
func (w Width) Negate(low, high int64) (int64, int64) {
	if low == 0 {
		return 0, w.Wrap(-high)
	}
	return w.Wrap(-low), ^high
}

// Divide computes UMDiv or SMDiv. It reports false where they fault.
func (w Width) Divide(op Op, low, high, divisor int64) (remainder, quotient int64, ok bool) {
	negative, opposite := op == SMDiv && high < 0, op == SMDiv && high^divisor < 0
	if negative {
		low, high = w.Negate(low, high)
	}
	if op == SMDiv && divisor < 0 {
		divisor = -divisor
	}
	var q, r uint64
	if n := w.Unsigned(divisor); w.Unsigned(high) >= n {
		return 0, 0, false
	} else if w == Narrow {
		q32, r32 := bits.Div32(uint32(high), uint32(low), uint32(n))
		q, r = uint64(q32), uint64(r32)
	} else {
		q, r = bits.Div64(uint64(high), uint64(low), n)
	}
	if negative {
		r = -r
	}
	if opposite {
		q = -q
	}
	remainder, quotient = w.Wrap(int64(r)), w.Wrap(int64(q))
	return remainder, quotient, op == UMDiv || quotient == 0 || quotient < 0 == opposite
}

// ToFloat computes DToF.
func (w Width) ToFloat(low, high int64) float64 {
	if w == Narrow || high == low>>63 {
		return float64(w.Join(low, high))
	}
	sign := 1.0
	if high < 0 {
		sign = -1
		low, high = w.Negate(low, high)
	}
	shift := bits.Len64(uint64(high))
	top := uint64(high)<<(64-shift) | uint64(low)>>shift
	if uint64(low)<<(64-shift) != 0 {
		top |= 1 // which settles a tie in the rounding
	}
	return math.Ldexp(sign*float64(top), shift)
}

// Truncate computes FToD. It reports false if the magnitude needs a double's sign bit.
func (w Width) Truncate(r float64) (low, high int64, ok bool) {
	switch size := math.Abs(r); {
	case size < 1<<63:
		low, high = w.Split(int64(r))
	case size < 1<<127 && w == Wide:
		if low, high = int64(uint64(math.Mod(size, 1<<64))), int64(size/(1<<64)); r < 0 {
			low, high = w.Negate(low, high)
		}
	default:
		return 0, 0, false
	}
	return low, high, true
}
