package wasm

import (
	"fmt"
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/optimise"
	"github.com/neonforth/neonforth/vm/internal/ssa"
)

// A translator turns one Func into a function.
type translator struct {
	writer
	f           *ssa.Func
	word        int32
	slot, index int // in the table, and in the module

	at, sp, rp local
	passed     []local // the top cells, the topmost first
	fuel       local
	scratch    map[kind][]local

	blocks  []blockInfo
	lives   []life    // by ID
	tenants [][]*life // of each local that values have, in order
	points  []point   // in order; the first is number 1
	after   map[*ssa.Value]label

	stopped, unwound label
	exits            []exit
	passedPoints     int
	holdsFuel        bool
	hasCalled        bool
}

// linking has a word passed only its top cell, unless it calls itself.
func linking(job optimise.Job) ssa.Linking {
	if job.From == optimise.Entry && slices.ContainsFunc(job.Instrs, func(in code.Instr) bool { return in.Op == code.Call && in.A == job.Word }) {
		return ssa.Linking{}
	}
	return ssa.Linking{Own: &ssa.Convention{Arguments: 1, Results: 1}}
}

func newTranslator(l layout, f *ssa.Func, word int32, slot int) *translator {
	t := &translator{
		writer: l.newWriter(ofRoutine + signature(max(f.Arguments-1, 0))), f: f, word: word, slot: slot,
		blocks: make([]blockInfo, len(f.Blocks)), lives: make([]life, f.Values),
		scratch: map[kind][]local{}, after: map[*ssa.Value]label{},
	}
	t.at, t.sp, t.rp, t.passed, t.fuel = t.params[0], t.params[1], t.params[2], t.params[3:], t.newLocal(i32)
	t.findRegions()
	t.findLives()
	t.assignLocals()
	return t
}

// translate adds the function to a module, with another in front of it if it takes more than the top cell.
func (t *translator) translate(m *module) {
	t.index = len(m.functions)
	t.unwound, t.stopped = t.block(), t.block()
	t.region(0, len(t.f.Blocks)-1)
	t.end()
	t.setField(core.OffsetUnit).to(t.int(int64(t.slot)))
	t.setField(core.OffsetPC).to(t.get(t.at))
	t.noteStop(core.Declined, t.sp, t.rp)
	t.end()
	t.finishStopped()
	if t.signature == ofRoutine {
		m.offer(t.function)
		return
	}
	front := t.newWriter(ofRoutine)
	for _, param := range front.params {
		front.get(param)
	}
	for n := range int64(len(t.passed) - 1) {
		front.get(t.sp).load(load, t.cell, t.cellPlace(-1-n))
	}
	front.call(m.add(t.function))
	m.offer(front.function)
}

func (t *translator) prologue() {
	if !t.f.Whole {
		t.noteBase()
		return
	}
	if t.f.Frame > 0 {
		t.get(t.rp).plus(-8 * int64(t.f.Frame)).set(t.rp)
	}
	if t.f.Arguments == 0 {
		t.stacked(0).to(t.get(t.passed[0]))
	}
}

// noteBase tells the runtime, which has called with the frame made, where the return address is.
func (t *translator) noteBase() { t.setField(savedBase).to(t.get(t.rp).plus(8 * int64(t.f.Frame))) }

func (t *translator) returns() (anchors []core.Anchor) {
	for i, p := range t.points {
		if p.isCall() {
			anchors = append(anchors, core.Anchor{PC: int(p.value.M) + 1, Address: addressOf(t.slot, i+1)})
		}
	}
	return anchors
}

func (t *translator) kindOf(v *ssa.Value) kind {
	if v.Float {
		return f64
	}
	return t.cell
}

func (t *translator) localOf(v *ssa.Value) local { return t.lives[v.ID].local }

func (t *translator) use(v *ssa.Value) operand {
	if v.Op == ssa.Const {
		return t.constant(t.kindOf(v), v.N)
	}
	return t.get(t.localOf(v))
}

// temporary returns the n-th of the locals of a kind that any one operation may use.
func (t *translator) temporary(k kind, n int) local {
	for len(t.scratch[k]) <= n {
		t.scratch[k] = append(t.scratch[k], t.newLocal(k))
	}
	return t.scratch[k][n]
}

func (t *translator) value(v *ssa.Value) {
	if hasResult(v) {
		t.result(v).set(t.localOf(v))
		return
	}
	switch v.Op {
	case ssa.Put:
		t.home(v.Area, v.N).to(t.use(v.Args[0]))
	case ssa.Shift:
		t.shift(v)
	case ssa.Spend:
		t.spend(v)
	case ssa.CheckFrame, ssa.CheckDepth, ssa.CheckWord, ssa.Check, ssa.Guard:
		t.check(v)
	case code.Call, code.Execute:
		t.callWord(v)
	case code.Move, code.Fill:
		t.bytes(v)
	case code.RPush, code.RDrop, code.REnter, code.RLeave, code.DropScratch:
		t.auxiliary(v)
	case code.Try, code.EndTry:
		t.exception(v.Op)
	default:
		t.storeValue(v)
	}
}

func (t *translator) result(v *ssa.Value) operand {
	switch op := v.Op; {
	case op.IsComparison(), op == code.FLt, op == code.FLe, op == code.FEq:
		return t.constant(t.cell, 0).do(sub, t.condition(op, v).unsigned(t.cell))
	case op.Divides():
		return t.divide(v)
	case op.IsBinary(), op == code.Negate, op == code.Abs:
		return t.arithmetic(v)
	case ssa.Loads(op):
		return t.loadValue(v)
	}
	switch v.Op {
	case ssa.Get:
		return t.home(v.Area, v.N).read(t.kindOf(v))
	case ssa.Select:
		return t.use(v.Args[3]).unless(t.use(v.Args[2]), t.condition(v.Cond, v))
	case ssa.Passed:
		if t.hasCalled && v.N > 0 {
			return t.stacked(-v.N).read(t.cell)
		}
		return t.get(t.passed[v.N])
	case code.Depth, code.FDepth, code.PickN, code.RPick:
		return t.inspect(v)
	case code.TakeScratch:
		return t.takeScratch(v)
	case code.Lookup:
		return t.lookup(v)
	case code.UMul, code.MMul:
		return t.multiplyHigh(v)
	case code.UMDiv, code.SMDiv:
		return t.divideDouble(v)
	case code.Compare:
		return t.bytes(v).as(t.cell)
	case code.Take, code.Give:
		return t.spare(v)
	case code.FAdd, code.FSub, code.FMul, code.FDiv, code.FNegate, code.FAbs, code.FSqrt, code.DToF, code.FToD, code.BitsToF, code.FToBits:
		return t.floating(v)
	case code.FSin, code.FCos, code.FExp, code.FLn:
		return t.formula(v)
	}
	panic(fmt.Sprintf("wasm: there is no code for %v", v))
}

// callWord leaves the top cell in the first of the passed locals.
func (t *translator) callWord(v *ssa.Value) {
	t.passedPoints++
	t.hasCalled = true
	t.home(ssa.Slots, -1).to(t.constant(i64, int64(addressOf(t.slot, t.passedPoints))))
	word, cells := func() operand { return t.int(v.N) }, v.Args
	if v.Op == code.Execute {
		word, cells = func() operand { return t.use(v.Args[0]).as(i32) }, cells[1:]
	}
	word()
	t.get(t.sp)
	t.get(t.rp).plus(-8)
	for _, cell := range cells {
		t.use(cell)
	}
	if len(cells) == 0 {
		t.stacked(0).read(t.cell)
	}
	if v.Op == code.Call && v.N == int64(t.word) && t.f.Whole {
		t.call(t.index)
	} else {
		word().with(shl, 3).load(load, i32, t.place(core.OffsetEntries)).with(shr, pointBits).callSlot(ofRoutine)
	}
	t.pop(t.sp)
	t.pop(t.passed[0])
	t.get(t.sp).do(eqz).jumpIf(seldom, t.unwound)
}

func (t *translator) lookup(v *ssa.Value) operand {
	const length = 8 // the place of a slice's
	methods, class, word := t.temporary(i32, 0), t.temporary(t.cell, 1), t.temporary(i32, 2)
	t.field(core.OffsetSelectors).load(load, i32, 8*uint32(v.N)).set(methods)
	t.refuseIf(v, t.use(v.Args[0]).plus(-core.ClassBase).tee(class).do(geU, t.get(methods).load(load, t.cell, length)))
	t.refuseIf(v, t.get(methods).load(load, i32, 0).do(add, t.get(class).as(i32).with(shl, 2)).load(load, i32, 0).tee(word).do(eqz))
	return t.get(word).unsigned(t.cell)
}
