package wasm

import (
	"fmt"
	"math"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/ssa"
)

var ops = [code.OpCount]op{
	code.Add: add, code.Sub: sub, code.Mul: mul, code.And: and, code.Or: or, code.Xor: xor, code.Shl: shl, code.Shr: shr, code.Sar: sar,
	code.Eq: eq, code.Ne: ne, code.Lt: lt, code.Ge: ge, code.Gt: gt, code.Le: le, code.ULt: ltU, code.UGe: geU, code.UGt: gtU, code.ULe: leU,
	code.FAdd: add, code.FSub: sub, code.FMul: mul, code.FDiv: div, code.FNegate: neg, code.FAbs: abs, code.FSqrt: sqrt,
	code.FLt: lt, code.FLe: le, code.FEq: eq,
	code.Fetch: load, code.CFetch: load8, code.WFetch: load16, code.SWFetch: loadSigned16, code.FFetch: load,
	code.Store: store, code.CStore: store8, code.WStore: store16, code.FStore: store,
}

func opFor(o code.Op) op {
	if ops[o] == 0 {
		panic(fmt.Sprintf("wasm: there is no code for %v", o))
	}
	return ops[o]
}

// sign gives -1 if the operand is negative, and otherwise 0.
func (a operand) sign() operand { return a.with(sar, 63) } // a shift takes only the low bits of its count

func (t *translator) arithmetic(v *ssa.Value) operand {
	a, b, zero := v.Args[0], v.Args[len(v.Args)-1], func() operand { return t.constant(t.cell, 0) }
	switch bits := 8 * t.width; {
	case v.Op == code.Negate:
		return zero().do(sub, t.use(a))
	case v.Op == code.Abs:
		return t.use(a).unless(zero().do(sub, t.use(a)), t.use(a).with(lt, 0))
	case v.Op == code.Min:
		return t.use(a).unless(t.use(b), t.use(b).do(lt, t.use(a)))
	case v.Op == code.Max:
		return t.use(a).unless(t.use(b), t.use(b).do(gt, t.use(a)))
	case v.Op < code.Shl || b.Op == ssa.Const && uint64(b.N) < uint64(bits):
		return t.use(a).do(opFor(v.Op), t.use(b))
	case v.Op == code.Sar:
		return t.use(a).do(sar, t.use(b).unless(t.constant(t.cell, bits-1), t.use(b).with(geU, bits)))
	default:
		return t.use(a).do(opFor(v.Op), t.use(b)).unless(zero(), t.use(b).with(geU, bits))
	}
}

// divide leaves it to the browser to multiply by a constant's reciprocal.
func (t *translator) divide(v *ssa.Value) operand {
	a, b, wantsQuotient := v.Args[0], v.Args[1], v.Op == code.Div || v.Op == code.FloorDiv
	if v.N != 0 {
		k, o := t.cell, remU
		if v.N == ssa.SmallDividend && b.Op == ssa.Const && b.N <= math.MaxInt32 {
			k = i32
		}
		if wantsQuotient {
			o = divU
		}
		return t.use(a).as(k).do(o, t.use(b).as(k)).unsigned(t.cell)
	}
	switch v.Op {
	case code.Div:
		return t.use(a).do(div, t.use(b))
	case code.Mod:
		return t.use(a).do(rem, t.use(b))
	}
	quotient, remainder := t.temporary(t.cell, 0), t.temporary(t.cell, 1)
	t.use(a).do(sub, t.use(a).do(div, t.use(b)).tee(quotient).do(mul, t.use(b))).set(remainder)
	opposed := func() operand { // -1 if the remainder's sign is opposite to the divisor's
		if b.Op == ssa.Const && b.N > 0 {
			return t.get(remainder).sign()
		}
		return t.get(remainder).do(xor, t.use(b)).sign().unless(t.constant(t.cell, 0), t.get(remainder).do(eqz))
	}
	if wantsQuotient {
		return t.get(quotient).do(add, opposed())
	}
	return t.get(remainder).do(add, opposed().do(and, t.use(b)))
}

const lowHalf = 1<<32 - 1

// multiplyHigh makes a wide product of the four products of its operands' halves.
func (t *translator) multiplyHigh(v *ssa.Value) operand {
	a, b := v.Args[0], v.Args[1]
	if t.cell == i32 {
		widen := operand.unsigned
		if v.Op == code.MMul {
			widen = operand.as
		}
		return widen(t.use(a), i64).do(mul, widen(t.use(b), i64)).with(shr, 32).as(i32)
	}
	low := func(x *ssa.Value) operand { return t.use(x).with(and, lowHalf) }
	high := func(x *ssa.Value) operand { return t.use(x).with(shr, 32) }
	middle := t.temporary(i64, 0)
	product := low(a).do(mul, low(b)).with(shr, 32).do(add, high(a).do(mul, low(b))).tee(middle).
		with(and, lowHalf).do(add, low(a).do(mul, high(b))).with(shr, 32).
		do(add, t.get(middle).with(shr, 32)).do(add, high(a).do(mul, high(b)))
	if v.Op == code.UMul {
		return product
	}
	return product.do(sub, t.use(a).sign().do(and, t.use(b))).do(sub, t.use(b).sign().do(and, t.use(a)))
}

// join gives the low 64 bits of a double.
func (t *translator) join(low, high *ssa.Value) operand {
	if t.cell == i64 {
		return t.use(low)
	}
	return t.use(low).unsigned(i64).do(or, t.use(high).as(i64).with(shl, 32))
}

// divideDouble divides the magnitudes. It declines a signed quotient whose magnitude needs the sign bit.
func (t *translator) divideDouble(v *ssa.Value) operand {
	low, high, divisor := t.temporary(t.cell, 0), t.temporary(t.cell, 1), t.temporary(t.cell, 2)
	negateIf := func(x operand, sign func() operand) operand { return x.do(xor, sign()).do(sub, sign()) }
	if v.Op == code.UMDiv {
		t.use(v.Args[0]).set(low)
		t.use(v.Args[1]).set(high)
		t.use(v.Args[2]).set(divisor)
	} else {
		sign := func() operand { return t.use(v.Args[1]).sign() }
		negateIf(t.use(v.Args[0]), sign).set(low)
		t.use(v.Args[1]).do(xor, sign()).do(add, t.get(low).do(eqz).unsigned(t.cell).do(and, sign())).set(high)
		negateIf(t.use(v.Args[2]), func() operand { return t.use(v.Args[2]).sign() }).set(divisor)
	}
	t.refuseIf(v, t.get(high).do(geU, t.get(divisor)))
	quotient := low
	if t.cell == i32 {
		t.get(low).unsigned(i64).do(or, t.get(high).as(i64).with(shl, 32)).do(divU, t.get(divisor).unsigned(i64)).as(i32).set(quotient)
	} else {
		t.get(high).do(eqz).then(mostly, func() {
			t.get(low).do(divU, t.get(divisor)).set(quotient)
			t.otherwise()
			t.get(low)
			t.get(high)
			t.get(divisor)
			t.int(slotDivide).callSlot(ofLong)
			t.pop(quotient)
		})
	}
	if v.Op == code.UMDiv {
		return t.get(quotient)
	}
	t.refuseIf(v, t.get(quotient).with(lt, 0))
	return negateIf(t.get(quotient), func() operand { return t.use(v.Args[1]).do(xor, t.use(v.Args[2])).sign() })
}

// writeDivide is Knuth's long division, with digits of 32 bits. The quotient must fit.
func (w writer) writeDivide() {
	low, high, divisor := w.params[0], w.params[1], w.params[2]
	shift := w.get(divisor).do(clz).let()
	w.get(high).do(shl, w.get(shift)).do(or, w.get(low).with(shr, 1).do(shr, w.get(shift).with(xor, 63))).set(high)
	w.get(low).do(shl, w.get(shift)).set(low)
	leading := w.get(divisor).do(shl, w.get(shift)).tee(divisor).with(shr, 32).let()
	digit := func(next local) local {
		guess := w.get(high).do(divU, w.get(leading)).let()
		rest := w.get(high).do(sub, w.get(guess).do(mul, w.get(leading))).let()
		withNext := func(x local) operand { return w.get(x).with(shl, 32).do(or, w.get(next)) }
		again := w.loop()
		w.get(guess).with(gtU, lowHalf).do(or, w.get(guess).do(mul, w.get(divisor).with(and, lowHalf)).do(gtU, withNext(rest))).then(unknown, func() {
			w.get(guess).plus(-1).set(guess)
			w.get(rest).do(add, w.get(leading)).tee(rest).with(leU, lowHalf).jumpIf(unknown, again)
		})
		w.end()
		withNext(high).do(sub, w.get(guess).do(mul, w.get(divisor))).set(high)
		return guess
	}
	first := digit(w.get(low).with(shr, 32).let())
	second := digit(w.get(low).with(and, lowHalf).let())
	w.finish(w.get(first).with(shl, 32).do(or, w.get(second)))
}
