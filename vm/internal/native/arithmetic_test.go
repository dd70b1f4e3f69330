package native

import (
	"math"
	"math/big"
	"testing"

	"github.com/neonforth/neonforth/vm/internal/code"
)

func (r *rig) edges() []int64 {
	return r.wrapped(0, 1, -1, 2, -2, 3, 7, -7, 8, 31, 32, 63, 64, 1000003, 1<<31-1, 1<<31, -1<<31, -1<<31+1, 1<<32, 1<<32+5, -1<<32,
		0x1234_5678_9ABC_DEF1, math.MaxInt64, math.MinInt64, math.MinInt64+1)
}

// number reads cells, the least significant first.
func (r *rig) number(signed bool, cells ...int64) *big.Int {
	n := new(big.Int)
	for i, x := range cells {
		part := new(big.Int).SetUint64(r.Width.Unsigned(x))
		if signed && i == len(cells)-1 {
			part.SetInt64(x)
		}
		n.Add(n, part.Lsh(part, uint(i*int(r.Width.Bits()))))
	}
	return n
}

// cells is the reverse of number, and wraps.
func (r *rig) cells(n *big.Int, count int) (cells []int64) {
	for i := range count {
		part := new(big.Int).Rsh(n, uint(i*int(r.Width.Bits())))
		cells = append(cells, r.Width.Wrap(int64(part.And(part, new(big.Int).SetUint64(math.MaxUint64)).Uint64())))
	}
	return cells
}

// model does an operation on numbers of any size. It returns nil for a fault.
func (r *rig) model(o code.Op, in ...int64) []int64 {
	signed := o != code.Shr && o != code.UMul && o != code.UMDiv && (o < code.ULt || o > code.ULe)
	half := (len(in) + 1) / 2
	a, b, x, y := r.number(signed, in[:half]...), r.number(signed, in[half:]...), new(big.Int), new(big.Int)
	switch shift := uint(min(uint64(in[1]), 64)); o {
	case code.Add, code.DAdd:
		x.Add(a, b)
	case code.Sub, code.DSub:
		x.Sub(a, b)
	case code.Mul, code.UMul, code.MMul:
		x.Mul(a, b)
	case code.And:
		x.And(a, b)
	case code.Or:
		x.Or(a, b)
	case code.Xor:
		x.Xor(a, b)
	case code.Shl:
		x.Lsh(a, shift)
	case code.Shr, code.Sar:
		x.Rsh(a, shift)
	case code.Min:
		x.SetInt64(min(in[0], in[1]))
	case code.Max:
		x.SetInt64(max(in[0], in[1]))
	case code.Div, code.Mod, code.FloorDiv, code.FloorMod, code.UMDiv, code.SMDiv:
		if b.Sign() == 0 {
			return nil
		}
		if x.QuoRem(a, b, y); y.Sign() == -b.Sign() && (o == code.FloorDiv || o == code.FloorMod) {
			x.Sub(x, big.NewInt(1))
			y.Add(y, b)
		}
		if o == code.Mod || o == code.FloorMod {
			return r.cells(y, 1)
		} else if r.number(signed, r.cells(x, 1)...).Cmp(x) != 0 {
			return nil
		} else if half == 2 {
			return append(r.cells(y, 1), r.cells(x, 1)...)
		}
	default:
		holds := map[code.Op]string{code.Eq: "010", code.Ne: "101", code.Lt: "100", code.Ge: "011", code.Gt: "001", code.Le: "110",
			code.ULt: "100", code.UGe: "011", code.UGt: "001", code.ULe: "110"}
		x.SetInt64(int64(code.Flag(holds[o][a.Cmp(b)+1] == '1')))
	}
	return r.cells(x, op(o).Effect().Out)
}

func TestBinaryOperations(t *testing.T) {
	onEachRig(t, func(r *rig) {
		for o := code.Add; o.IsBinary(); o++ {
			plain := r.compile(op(o))
			for _, b := range r.edges() {
				constant := r.compile(code.Literal(b), op(o))
				swapped := r.compile(code.Literal(b), with(code.Roll, 1), op(o))
				for _, a := range r.edges() {
					want := r.model(o, a, b)
					plain.expect([]int64{a, b}, want)
					constant.expect([]int64{a}, want)
					swapped.expect([]int64{a}, r.model(o, b, a))
					if x, ok := r.Width.Fold(o, a, b); ok != (want != nil) || ok && x != want[0] {
						r.Fatalf("%d %d %v is folded to %d, %v: want %v", a, b, o, x, ok, want)
					}
				}
			}
		}
	})
}

func TestDoubles(t *testing.T) {
	onEachRig(t, func(r *rig) {
		for _, o := range []code.Op{code.UMul, code.MMul, code.UMDiv, code.SMDiv, code.DAdd, code.DSub} {
			routine := r.compile(op(o))
			for _, a := range r.edges() {
				for _, b := range r.edges() {
					for _, c := range r.edges() {
						in := []int64{a, b, c, a ^ b}[:op(o).Effect().In]
						routine.expect(in, r.model(o, in...))
					}
				}
			}
		}
	})
}

func TestDoublesAndFloats(t *testing.T) {
	onEachRig(t, func(r *rig) {
		there, through := r.compile(op(code.DToF), op(code.FToD)), r.compile(op(code.DToF), op(code.FToBits), op(code.BitsToF), op(code.FToD))
		for _, low := range r.edges() {
			for _, high := range append(r.edges(), r.wrapped(1<<53+1, 1<<21+1)...) {
				var want []int64
				rounded, _ := new(big.Float).SetPrec(53).SetInt(r.number(true, low, high)).Int(nil)
				if rounded.BitLen() < 2*int(r.Width.Bits()) {
					want = r.cells(rounded, 2)
				}
				r.FP = 0
				there.expect([]int64{low, high}, want)
				through.expect([]int64{low, high}, want)
			}
		}
	})
}
