package wasm

import (
	"math"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/ssa"
)

func (t *translator) floating(v *ssa.Value) operand {
	a, b := v.Args[0], v.Args[len(v.Args)-1]
	half := func(x operand) operand { return x.with(shr, 32*v.N).as(t.cell) }
	switch {
	case v.Op == code.FToD:
		t.refuseIf(v, t.use(a).do(abs).do(lt, t.real(1<<63)).do(eqz))
		return half(t.use(a).as(i64))
	case v.Op == code.FToBits:
		return half(t.use(a).bits())
	case v.Op == code.BitsToF:
		return t.join(a, b).bits()
	case v.Op == code.DToF && len(v.Args) == 1:
		return t.use(a).as(f64)
	case v.Op == code.DToF:
		return t.join(a, b).as(f64)
	case len(v.Args) == 1:
		return t.use(a).do(opFor(v.Op))
	}
	return t.use(a).do(opFor(v.Op), t.use(b))
}

// formula declines the unusual arguments of code.Function, and calls the runtime for the rest.
func (t *translator) formula(v *ssa.Value) operand {
	x := v.Args[0]
	switch usual := t.use(x); v.Op {
	case code.FLn:
		t.refuseIf(v, usual.bits().outside(int64(math.Float64bits(code.MinNormal)), int64(math.Float64bits(math.MaxFloat64))))
	case code.FExp:
		t.refuseIf(v, usual.do(abs).do(le, t.real(code.MaxExponent)).do(eqz))
	default:
		t.refuseIf(v, usual.do(abs).do(lt, t.real(code.MaxAngle)).do(eqz))
	}
	result := t.use(x)
	t.int(slotFormulas + int64(v.Op-code.FSin)).callSlot(ofFunction)
	return result
}

// The formulas have the operations of code.Function, in the same order.

func (w writer) times(x local, factor float64) operand { return w.get(x).do(mul, w.real(factor)) }

func (w writer) series(s code.Series, x local) operand {
	term := func(pair [2]float64) operand { return w.times(x, pair[0]).do(add, w.real(pair[1])) }
	sum := term(s.Pairs()[0])
	for _, pair := range s.Pairs()[1:] {
		sum = sum.do(mul, w.get(x).do(mul, w.get(x))).do(add, term(pair))
	}
	return sum
}

func (w writer) writeSin() { w.writeWave(w.get(w.params[0]).bits().with(shr, 63).with(shl, 2).let()) }
func (w writer) writeCos() { w.writeWave(w.constant(i64, 2).let()) }

// writeWave computes the sine of the angle's magnitude plus so many eighths of a turn.
func (w writer) writeWave(further local) {
	x := w.get(w.params[0]).do(abs).let()
	eighths := w.times(x, 4/math.Pi).as(i64).plus(1).with(and, ^1).let()
	n := w.get(eighths).as(f64).let()
	z := w.get(x).do(sub, w.times(n, code.QuarterPi1)).do(sub, w.times(n, code.QuarterPi2)).do(sub, w.times(n, code.QuarterPi3)).let()
	zz, y := w.get(z).do(mul, w.get(z)).let(), w.newLocal(f64)
	w.get(eighths).do(add, w.get(further)).tee(eighths).with(and, 2).do(eqz).then(unknown, func() {
		w.get(z).do(add, w.get(z).do(mul, w.get(zz)).do(mul, w.series(code.SineSeries, zz))).set(y)
		w.otherwise()
		w.real(1).do(sub, w.times(zz, 0.5)).do(add, w.get(zz).do(mul, w.get(zz)).do(mul, w.series(code.CosineSeries, zz))).set(y)
	})
	w.finish(w.get(y).bits().do(xor, w.get(eighths).with(and, 4).with(shl, 61)).bits())
}

func (w writer) writeExp() {
	x := w.params[0]
	rounded := w.times(x, math.Log2E).do(add, w.real(code.Rounder)).let()
	k := w.get(rounded).do(sub, w.real(code.Rounder)).let()
	high, low := w.get(x).do(sub, w.times(k, code.Ln2High)).let(), w.times(k, code.Ln2Low).let()
	r := w.get(high).do(sub, w.get(low)).let()
	rr := w.get(r).do(mul, w.get(r)).let()
	rest := w.series(code.OddExpSeries, rr).do(mul, w.get(r)).do(add, w.series(code.EvenExpSeries, rr)).do(mul, w.get(rr)).do(sub, w.get(low)).let()
	first := w.real(1).do(add, w.get(high)).let()
	y := w.get(first).do(add, w.real(1).do(sub, w.get(first)).do(add, w.get(high)).do(add, w.get(rest)))
	w.finish(y.bits().do(add, w.get(rounded).bits().with(shl, 52)).bits())
}

func (w writer) writeLn() {
	x := w.params[0]
	power := w.get(x).bits().plus(-code.RootHalfBits).with(sar, 52).let()
	f := w.get(x).bits().do(sub, w.get(power).with(shl, 52)).bits().do(sub, w.real(1)).let()
	k := w.get(power).as(f64).let()
	s := w.get(f).do(div, w.real(2).do(add, w.get(f))).let()
	s2 := w.get(s).do(mul, w.get(s)).let()
	s4 := w.get(s2).do(mul, w.get(s2)).let()
	rest := w.get(s2).do(mul, w.series(code.OddLnSeries, s4)).do(add, w.get(s4).do(mul, w.series(code.EvenLnSeries, s4))).let()
	half := w.times(f, 0.5).do(mul, w.get(f)).let()
	small := w.get(s).do(mul, w.get(half).do(add, w.get(rest))).do(add, w.times(k, code.Ln2Low)).let()
	w.finish(w.times(k, code.Ln2High).do(sub, w.get(half).do(sub, w.get(small)).do(sub, w.get(f))))
}
