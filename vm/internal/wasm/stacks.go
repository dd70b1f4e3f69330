package wasm

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/ssa"
)

// stacked returns the data stack's n-th cell above the depth.
func (t *translator) stacked(n int64) target { return target{t.get(t.sp), t.cellPlace(n)} }

func (t *translator) home(area ssa.Area, n int64) target {
	switch area {
	case ssa.Cells:
		return t.stacked(n)
	case ssa.Floats:
		return target{t.field(core.OffsetFP).with(shl, 3), t.place(core.OffsetFloats + 8*int32(n))}
	}
	return target{t.get(t.rp), t.slotPlace(n)}
}

func (t *translator) shift(v *ssa.Value) {
	if v.Area == ssa.Cells {
		t.get(t.sp).plus(v.N * t.width).set(t.sp)
	} else {
		t.addToField(core.OffsetFP, v.N)
	}
}

// inspect compiles what reads a stack's depth, or an item that is not known beforehand.
func (t *translator) inspect(v *ssa.Value) operand {
	switch v.Op {
	case code.Depth:
		return t.depthOf(t.get(t.sp)).plus(v.N).as(t.cell)
	case code.FDepth:
		return t.field(core.OffsetFP).plus(v.N).as(t.cell)
	case code.PickN:
		t.refuseIf(v, t.use(v.Args[0]).do(geU, t.depthOf(t.get(t.sp)).plus(-1).unsigned(t.cell)))
		return t.get(t.sp).do(sub, t.use(v.Args[0]).as(i32).with(mul, t.width)).load(load, t.cell, t.cellPlace(-1))
	}
	t.requireOwn(v)
	return t.aux(-v.N).read(t.cell)
}

// aux returns the n-th cell above the top of the real >r stack.
func (t *translator) aux(n int64) target {
	return target{t.field(core.OffsetAP).with(mul, t.width), t.place(core.OffsetAux + int32(n*t.width))}
}

// requireOwn declines unless the routine put cell N of that stack there.
func (t *translator) requireOwn(v *ssa.Value) {
	t.refuseIf(v, t.field(core.OffsetAP).plus(-v.N).do(le, t.home(ssa.Slots, v.M).read(i32)))
}

func (t *translator) auxiliary(v *ssa.Value) {
	switch v.Op {
	case code.RPush:
		t.refuseIf(v, t.field(core.OffsetAP).with(geU, core.AuxSize-1))
		t.aux(1).to(t.use(v.Args[0]))
		t.addToField(core.OffsetAP, 1)
	case code.RDrop:
		t.requireOwn(v)
		t.addToField(core.OffsetAP, -1)
	case code.DropScratch:
		t.refuseIf(v, t.int(v.N/t.width).do(gtU, t.field(core.OffsetAP)))
		t.addToField(core.OffsetAP, -v.N/t.width)
	case code.REnter:
		t.home(ssa.Slots, v.M).to(t.field(core.OffsetAP))
	case code.RLeave:
		t.refuseIf(v, t.field(core.OffsetAP).do(ne, t.home(ssa.Slots, v.M).read(i32)))
	}
}

func (t *translator) takeScratch(v *ssa.Value) operand {
	t.refuseIf(v, t.field(core.OffsetScratch).with(eq, 0))
	t.refuseIf(v, t.field(core.OffsetAP).with(mul, t.width).plus(t.width+v.N).do(gtU, t.field(core.OffsetScratchSize)))
	t.addToField(core.OffsetAP, v.N/t.width)
	return t.field(core.OffsetAP).with(mul, t.width).plus(t.width-v.N).do(add, t.field(core.OffsetScratch)).as(t.cell)
}

// exception compiles what catch does.
func (t *translator) exception(op code.Op) {
	if op == code.EndTry {
		t.setField(core.OffsetHandler).to(t.home(ssa.Slots, core.TryHandler).read(i32))
		return
	}
	t.home(ssa.Slots, core.TryHandler).to(t.field(core.OffsetHandler))
	t.home(ssa.Slots, core.TrySP).to(t.depthOf(t.get(t.sp)).plus(-1))
	t.home(ssa.Slots, core.TryFP).to(t.field(core.OffsetFP))
	t.home(ssa.Slots, core.TryAP).to(t.field(core.OffsetAP))
	for i := range int64(core.KeptCells) {
		t.home(ssa.Slots, core.TryCells+i).to(t.stacked(i - core.KeptCells).read(t.cell))
	}
	t.setField(core.OffsetHandler).to(t.get(t.rp).with(shr, 3))
}
