package wasm

import "github.com/neonforth/neonforth/vm/internal/core"

// The first slots of each table are the runtime's.
const (
	_ = iota // where Go comes in
	slotCalled
	slotReturned
	slotLiteral
	slotMove
	slotFill
	slotCompare
	slotDivide
	slotFormulas // in the order of their ops
	runtimeSlots = slotFormulas + 4
)

func (l layout) writeRuntime(m *module) {
	for _, f := range [runtimeSlots]struct {
		signature
		write func(writer)
	}{
		{ofRun, writer.writeRun}, {ofRoutine, writer.writeCalled}, {ofRoutine, writer.writeReturned}, {ofRoutine, writer.writeLiteral},
		{ofBytes, writer.writeMove}, {ofBytes, writer.writeFill}, {ofCompare, writer.writeCompare}, {ofLong, writer.writeDivide},
		{ofFunction, writer.writeSin}, {ofFunction, writer.writeCos}, {ofFunction, writer.writeExp}, {ofFunction, writer.writeLn},
	} {
		w := l.newWriter(f.signature)
		f.write(w)
		m.offer(w.function)
	}
}

// writeRun goes on at Resume, and then at each return address in turn, until something stops.
func (w writer) writeRun() {
	sp := w.field(core.OffsetSP).plus(core.Slack).with(mul, w.width).let()
	rp := w.field(core.OffsetRP).with(shl, 3).let()
	address, top := w.field(core.OffsetResume).let(), w.get(sp).load(load, w.cell, w.cellPlace(0)).let()
	again := w.loop()
	w.setField(savedBase).to(w.get(rp))
	w.setField(savedStart).to(w.get(rp))
	w.int(0).do(sub, w.get(address).with(and, 1<<pointBits-1))
	w.get(sp)
	w.get(rp)
	w.get(top)
	w.get(address).with(shr, pointBits).callSlot(ofRoutine)
	w.pop(sp)
	w.pop(top)
	w.get(sp).then(unknown, func() {
		w.get(sp).store(store, w.cellPlace(0), w.get(top))
		w.field(savedBase).tee(rp).load(load, i32, w.slotPlace(0)).set(address)
		w.get(rp).plus(8).set(rp)
		w.jump(again)
	})
	w.end()
	w.setField(core.OffsetSP).to(w.depthOf(w.field(savedSP)))
	w.setField(core.OffsetRP).to(w.field(savedRP).with(shr, 3))
}

// writeCalled makes the entry of a word that has no code. A caller gives the word's index as at.
func (w writer) writeCalled() {
	w.setField(core.OffsetCallee).to(w.get(w.params[0]))
	w.writeStub(core.Called)
}

func (w writer) writeReturned() { w.writeStub(core.Returned) }

func (w writer) writeLiteral() {
	word, sp, top := w.params[0], w.params[1], w.params[3]
	w.get(sp).with(geU, w.spAt(core.MaxDepth)).then(seldom, w.writeCalled)
	w.get(sp).store(store, w.cellPlace(0), w.get(top))
	w.finish(w.get(word).with(shl, 2).load(load, i32, w.place(core.OffsetLiterals)).as(w.cell), w.get(sp).plus(w.width))
}

func (w writer) writeStub(reason core.Reason) {
	sp, rp, top := w.params[1], w.params[2], w.params[3]
	w.get(sp).store(store, w.cellPlace(0), w.get(top))
	w.noteStop(reason, sp, rp)
	w.finishStopped()
}

func (w writer) noteStop(reason core.Reason, sp, rp local) {
	w.setField(core.OffsetReason).to(w.int(int64(reason)))
	w.setField(savedSP).to(w.get(sp))
	w.setField(savedRP).to(w.get(rp))
}

func (w writer) finishStopped() { w.finish(w.constant(w.cell, 0), w.int(0)) }
