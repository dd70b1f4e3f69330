package wasm

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/ssa"
)

// The browser's stack may hold the calls of so many slots of the return stack, if each function has at most so many locals.
// That is under 200 KB, and a worker has 500 KB or more.
const descent, usualLocals = 512, 32

func (t *translator) check(v *ssa.Value) {
	switch v.Op {
	case ssa.Guard:
		t.refuseIf(v, t.condition(v.Cond, v).do(eqz))
	case ssa.Check:
		t.refuseIf(v, t.use(v.Args[0]).outside(v.N, v.M))
	case ssa.CheckWord:
		t.refuseIf(v, t.use(v.Args[0]).do(geU, t.field(core.OffsetWords).unsigned(t.cell)))
		t.refuseIf(v, t.use(v.Args[0]).do(eqz))
	case ssa.CheckDepth:
		t.refuseIf(v, t.tooShort(v))
	case ssa.CheckFrame:
		t.refuseIf(v, t.get(t.rp).with(lt, 8*core.ReturnFloor))
		share := descent * usualLocals / max(len(t.locals), usualLocals) // a larger function may not go as deep
		t.get(t.rp).plus(8*int64(t.f.Frame+share)).do(lt, t.field(savedStart)).then(seldom, func() { t.handBack(v, descend) })
	}
}

func (t *translator) tooShort(v *ssa.Value) operand {
	switch {
	case v.Area == ssa.Floats:
		return t.field(core.OffsetFP).outside(v.N, core.MaxFloatDepth-v.M)
	case v.M == 0:
		return t.get(t.sp).with(ltU, t.spAt(v.N))
	}
	return t.get(t.sp).outside(t.spAt(v.N), t.spAt(core.MaxDepth-v.M))
}

// outside tests that the operand is not from low to high.
func (a operand) outside(low, high int64) operand {
	if low > high {
		return a.with(geU, 0)
	}
	return a.plus(-low).with(gtU, high-low)
}

// condition tests a value's arguments.
func (t *translator) condition(cond code.Op, v *ssa.Value) operand {
	left := t.use(v.Args[0])
	switch cond {
	case code.Expect:
		return left.as(i64).do(eq, t.setField(core.OffsetExpected+8*int32(v.N)).read(i64))
	case code.And:
		return left.do(and, t.use(v.Args[1])).with(ne, 0)
	}
	return left.do(opFor(cond), t.use(v.Args[1]))
}

func (t *translator) refuseIf(v *ssa.Value, condition operand) {
	condition.then(seldom, func() { t.handBack(v, nothing) })
}

// handBack leaves the stacks and the frame as the driver would have had them, but for the depths.
func (t *translator) handBack(v *ssa.Value, op exitOp) {
	for _, it := range v.State.Items {
		home, x := t.home(it.Area, int64(it.Home)), t.use(it.Value)
		if it.Scale != 1 {
			x = x.with(mul, it.Scale)
		}
		home.to(x.plus(it.Plus))
	}
	t.stop(exit{op: op, reason: v.Reason, pc: int32(v.State.PC), above: v.State.Above})
}

func (t *translator) stop(x exit) {
	t.int(int64(len(t.exits))).set(t.at)
	t.exits = append(t.exits, x)
	t.jump(t.stopped)
}
