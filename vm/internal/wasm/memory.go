package wasm

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/ssa"
)

// A browser keeps code inside the Go program's memory, but only the SSA form's Checks and checkRange keep it inside the core's.

// address emits that of an access, whose index is not negative and fits in 31 bits.
func (t *translator) address(v *ssa.Value) target {
	index := t.use(v.Args[0]).as(i32)
	if v.Shift != 0 {
		index = index.with(shl, int64(v.Shift))
	}
	return target{index, t.memory + uint32(v.N)}
}

func (t *translator) loadValue(v *ssa.Value) operand {
	at := t.address(v)
	return at.address.load(opFor(v.Op), t.kindOf(v), at.offset)
}

func (t *translator) storeValue(v *ssa.Value) {
	at := t.address(v)
	if v.Op == code.PlusStore {
		at.to(t.address(v).read(t.cell).do(add, t.use(v.Args[1])))
	} else {
		at.address.store(opFor(v.Op), at.offset, t.use(v.Args[1]))
	}
}

// bytes checks the ranges of Move, Fill or Compare, and calls the runtime. Only Compare leaves an operand.
func (t *translator) bytes(v *ssa.Value) operand {
	if v.Op == code.Fill {
		t.checkRange(v, v.Args[0], v.Args[1])
	} else {
		t.checkRange(v, v.Args[0], v.Args[2])
		t.checkRange(v, v.Args[1], v.Args[2])
	}
	for _, arg := range v.Args {
		t.use(arg).as(i32)
	}
	switch v.Op {
	case code.Move:
		t.int(slotMove).callSlot(ofBytes)
	case code.Fill:
		t.int(slotFill).callSlot(ofBytes)
	default:
		t.int(slotCompare).callSlot(ofCompare)
	}
	return operand{t.function, i32}
}

// checkRange lets an empty range be anywhere.
func (t *translator) checkRange(v, address, length *ssa.Value) {
	beyond := t.use(address).outside(core.FirstAddress, t.size).do(or, t.use(length).do(gtU, t.constant(t.cell, t.size).do(sub, t.use(address))))
	beyond.then(seldom, func() { t.refuseIf(v, t.use(length).with(ne, 0)) })
}

// spare compiles Take and Give, as core.Spares does them.
func (t *translator) spare(v *ssa.Value) operand {
	result, sort, count, block := t.localOf(v), t.temporary(i32, 0), t.temporary(i32, 1), t.temporary(i32, 2)
	counted := func() target { return target{t.get(sort).with(shl, 2), t.place(core.OffsetSpareCounts)} }
	kept := func() target {
		return target{t.get(sort).with(shl, core.SpareBits).do(add, t.get(count)).with(shl, 2), t.place(core.OffsetSpareBlocks)}
	}
	grain, marks := func() operand { return t.get(block).with(shr, core.GrainBits) }, t.memory+uint32(t.size)
	t.constant(t.cell, 0).set(result)
	done := t.block()
	if v.Op == code.Take {
		t.use(v.Args[0]).outside(1, core.MaxSpare).jumpIf(seldom, done)
		t.use(v.Args[0]).as(i32).plus(-1).with(shr, core.GrainBits).set(sort)
		counted().read(i32).plus(-1).tee(count).with(lt, 0).jumpIf(seldom, done)
		counted().to(t.get(count))
		kept().read(i32).tee(block).unsigned(t.cell).set(result)
		grain().store(store8, marks, t.get(sort).plus(1))
	} else {
		t.use(v.Args[0]).with(geU, t.size/core.Grain*core.Grain).jumpIf(seldom, done)
		t.use(v.Args[0]).as(i32).tee(block).with(and, core.Grain-1).jumpIf(seldom, done)
		grain().load(load8, i32, marks).plus(-1).tee(sort).with(lt, 0).jumpIf(seldom, done)
		counted().read(i32).tee(count).with(geU, core.SpareRoom).jumpIf(seldom, done)
		kept().to(t.get(block))
		counted().to(t.get(count).plus(1))
		grain().store(store8, marks, t.int(0))
		t.constant(t.cell, -1).set(result)
	}
	t.end()
	return t.get(result)
}

// The browser's own copy and fill take as long to start as a short range takes to do.
const shortRange = 16

// writeMove loads both ends of a short range before it stores either, so the two may overlap.
func (w writer) writeMove() {
	from, to, length := w.params[0], w.params[1], w.params[2]
	w.get(length).with(gtU, shortRange).then(unknown, func() {
		w.copyBytes(w.get(to).plus(int64(w.memory)), w.get(from).plus(int64(w.memory)), w.get(length))
		w.finish()
	})
	w.eachSize(length, func(size uint32, read, write op) {
		last := w.get(from).do(add, w.get(length)).load(read, i64, w.memory-size).let()
		w.get(to).store(write, w.memory, w.get(from).load(read, i64, w.memory))
		w.get(to).do(add, w.get(length)).store(write, w.memory-size, w.get(last))
	})
}

func (w writer) writeFill() {
	to, length, value := w.params[0], w.params[1], w.params[2]
	w.get(length).with(gtU, shortRange).then(unknown, func() {
		w.fillBytes(w.get(to).plus(int64(w.memory)), w.get(value), w.get(length))
		w.finish()
	})
	spread := w.get(value).with(and, 0xFF).unsigned(i64).with(mul, 0x0101_0101_0101_0101).let()
	w.eachSize(length, func(size uint32, _, write op) {
		w.get(to).store(write, w.memory, w.get(spread))
		w.get(to).do(add, w.get(length)).store(write, w.memory-size, w.get(spread))
	})
}

// eachSize emits code for the largest access that a length has room for. Two of those cover a short range.
func (w writer) eachSize(length local, emit func(size uint32, read, write op)) {
	for i, ops := range [...][2]op{{load, store}, {load32, store32}, {load16, store16}, {load8, store8}} {
		w.get(length).with(geU, 8>>i).then(unknown, func() {
			emit(8>>i, ops[0], ops[1])
			w.finish()
		})
	}
}

func (w writer) writeCompare() {
	left, right, length := w.params[0], w.params[1], w.params[2]
	skipSame := func(size int64, read op) {
		done, again := w.block(), w.loop()
		w.get(length).with(ltU, size).jumpIf(unknown, done)
		w.get(left).load(read, i64, w.memory).do(ne, w.get(right).load(read, i64, w.memory)).jumpIf(unknown, done)
		w.get(left).plus(size).set(left)
		w.get(right).plus(size).set(right)
		w.get(length).plus(-size).set(length)
		w.jump(again)
		w.end()
		w.end()
	}
	skipSame(8, load)
	skipSame(1, load8)
	w.get(length).do(eqz).then(unknown, func() { w.finish(w.int(0)) })
	w.finish(w.get(left).load(load8, i32, w.memory).do(sub, w.get(right).load(load8, i32, w.memory)).with(sar, 31).with(or, 1))
}
