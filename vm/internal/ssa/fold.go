package ssa

import (
	"math"
	"math/bits"

	"github.com/neonforth/neonforth/vm/internal/code"
)

// A writer adds values to the end of a block, each in its simplest form.
type writer struct {
	*Func
	block   *Block
	numbers *numbering // or nil
}

func (w *writer) add(op code.Op, args ...*Value) *Value { return w.append(w.newValue(op, args...)) }

func (w *writer) append(v *Value) *Value {
	v.Block, v.era, w.block.Values = w.block, w.block.era, append(w.block.Values, v)
	return v
}

func (w *writer) binary(op code.Op, left, right *Value) *Value {
	if v := w.fold(op, left, right); v != nil {
		return v
	}
	return w.number(w.newValue(op, left, right))
}

func (w *writer) plus(x *Value, n int64) *Value {
	return w.binary(code.Add, x, w.constant(w.Width.Wrap(n)))
}

func (w *writer) times(x *Value, n int64) *Value {
	return w.binary(code.Mul, x, w.constant(w.Width.Wrap(n)))
}

// isFlag reports whether v is sure to be true or false.
func (v *Value) isFlag() bool { return v.Op.IsComparison() || code.FLt <= v.Op && v.Op <= code.FEq }

// fold returns a simpler form of a binary operation, or nil. A constant goes second, and one that is added goes
// outermost, where an access or a State takes it in for nothing.
func (w *writer) fold(op code.Op, left, right *Value) *Value {
	swapped, swaps := op.Swapped()
	switch {
	case left.Op == Const && right.Op == Const:
		if n, ok := w.Width.Fold(op, left.N, right.N); ok {
			return w.constant(n)
		}
	case left.Op == Const && swaps:
		return w.binary(swapped, right, left)
	case right.Op == Const:
		return w.foldConstant(op, left, right.N)
	case left == right && (op == code.Sub || op == code.Xor):
		return w.constant(0)
	case left == right && (op == code.And || op == code.Or):
		return left
	case op != code.Add && op != code.Sub:
	case left.withConstant(code.Add):
		return w.binary(code.Add, w.binary(op, left.Args[0], right), left.Args[1])
	case right.withConstant(code.Add):
		return w.binary(op, w.binary(op, left, right.Args[0]), right.Args[1])
	case op == code.Add && left.withConstant(code.Mul) && right.withConstant(code.Mul) && left.Args[1] == right.Args[1]:
		return w.binary(code.Mul, w.binary(op, left.Args[0], right.Args[0]), left.Args[1])
	}
	return nil
}

func (w *writer) foldConstant(op code.Op, x *Value, n int64) *Value {
	switch op {
	case code.Sub:
		return w.plus(x, -n)
	case code.Add:
		if x.withConstant(code.Add) {
			return w.plus(x.Args[0], x.Args[1].N+n)
		}
	case code.Shl:
		if 0 <= n && n < 31 {
			return w.times(x, 1<<n)
		}
	case code.Mul:
		switch {
		case n == 0:
			return w.constant(0)
		case x.withConstant(code.Mul):
			return w.times(x.Args[0], x.Args[1].N*n)
		case x.withConstant(code.Add):
			return w.plus(w.times(x.Args[0], n), x.Args[1].N*n)
		}
	case code.FloorDiv, code.FloorMod:
		if power := n > 1 && n&(n-1) == 0; power && op == code.FloorDiv {
			return w.binary(code.Sar, x, w.constant(int64(bits.TrailingZeros64(uint64(n)))))
		} else if power {
			return w.binary(code.And, x, w.constant(n-1))
		}
	case code.And:
		if n == 0 {
			return w.constant(0)
		}
	case code.Eq, code.Xor:
		if x.Op.IsComparison() && (op == code.Eq && n == 0 || op == code.Xor && n == -1) {
			return w.binary(x.Op.Negated(), x.Args[0], x.Args[1])
		}
	case code.Ne:
		if x.isFlag() && n == 0 {
			return x
		}
	}
	switch op {
	case code.Add, code.Or, code.Xor, code.Shr, code.Sar:
		n++
	case code.And:
		n = -n
	case code.Mul, code.Div, code.FloorDiv:
	default:
		return nil
	}
	if n == 1 { // the operation changes nothing
		return x
	}
	return nil
}

// foldTest has an If compare the operands of the flag that it tests.
func (w *writer) foldTest(v *Value) {
	for (v.Cond == code.Eq || v.Cond == code.Ne) && v.Args[1].Is(0) {
		flag := v.Args[0]
		if !flag.isFlag() && flag.Op != code.And {
			break
		}
		if succs := v.Block.Succs; v.Cond == code.Eq {
			succs[0], succs[1] = succs[1], succs[0]
		}
		v.Cond, v.Args[0], v.Args[1] = flag.Op, flag.Args[0], flag.Args[1]
	}
}

// foldFloat makes an operation a quicker one that gives just the same result.
func (w *writer) foldFloat(v *Value) {
	if !v.withConstant(code.FMul) && !v.withConstant(code.FDiv) {
		return
	}
	k := math.Float64frombits(uint64(v.Args[1].N))
	switch fraction, _ := math.Frexp(k); {
	case v.Op == code.FMul && k == 2:
		v.Op, v.Args[1] = code.FAdd, v.Args[0]
	case v.Op == code.FDiv && fraction == 0.5 && k >= 2 && k <= 1<<64:
		v.Op, v.Args[1] = code.FMul, w.floatConstant(1/k)
	}
}
