package ssa

import (
	"math/bits"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
)

// Fields is how many bytes from a pointer one check proves valid, so that it serves for a whole structure.
const Fields = 256

// header is how many before it.
const header = 32

// parts returns x and n such that an address is x + n.
func (f *Func) parts(address *Value) (x *Value, n int64) {
	if address.Op == Const {
		return f.constant(0), address.N
	} else if address.withConstant(code.Add) {
		return address.Args[0], address.Args[1].N
	}
	return address, 0
}

// isTable reports whether an offset is more likely the address of something than the place of a field in it.
func (f *Func) isTable(n int64) bool { return core.FirstAddress <= n && n < f.Memory/2 }

// place gives an access its final form, and adds the Check that keeps it inside the memory.
// Every access but those to ranges of bytes comes through here. It leaves in M the lowest address that can be reached.
//
// Unless that has failed before, the check is stricter than it need be, so that it is one comparison and serves other
// accesses too: an index into a table is not negative, and a pointer is valid by itself.
func (w *writer) place(v *Value) {
	address, size, state := v.Args[0], w.Size(v.Op), v.State
	x, n := w.parts(address)
	allowed, reason := span{}, core.Misguessed
	switch {
	case x.Is(0) && core.FirstAddress <= n && n <= w.Memory-size:
		v.Args[0], v.N, v.M, v.State = x, n, n, nil
		return
	case state.wary || x.Is(0) || n < -header || n >= w.Memory/2:
		x, n = w.plus(address, -core.FirstAddress), core.FirstAddress
		allowed, reason = span{0, w.Memory - size - n}, core.Declined
	case w.isTable(n):
		if x.withConstant(code.Mul) && (x.Args[1].N == 2 || x.Args[1].N == 4 || x.Args[1].N == 8) {
			x, v.Shift = x.Args[0], uint8(bits.TrailingZeros64(uint64(x.Args[1].N)))
		}
		part := w.Memory / 16 // all the tables in one part of the memory get the same limit
		allowed = span{0, (w.Memory - (n/part+1)*part - Fields) >> v.Shift}
	case n < 0:
		allowed = span{core.FirstAddress + header, w.Memory - Fields}
	default:
		allowed = span{core.FirstAddress, w.Memory - max(Fields, n+size)}
	}
	v.check = w.add(Check, x)
	v.check.N, v.check.M, v.check.State, v.check.Reason = allowed.low, allowed.high, state, reason
	v.Args[0], v.N, v.M, v.State = x, n, allowed.low<<v.Shift+n, nil
}
