package wasm

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
)

// What core.State.Saved holds.
const (
	savedSP    = core.OffsetSaved + 8*iota // and rp, as a function that stopped had them
	savedRP                                //
	savedBase                              // rp at the return address of the function that the runtime called
	savedStart                             // rp at that call, when the browser's stack was empty
)

// A layout says where a core is in the Go program's memory, which never moves it.
//
// Code holds the depths as offsets in bytes: rp is 8 times RP, and sp counts from the slack, so that it is never 0.
type layout struct {
	state, memory uint32
	size          int64 // of the memory
	cell          kind
	width         int64
}

func layoutOf(c *core.Core) layout {
	memory := uint32(core.Start(c.Memory))
	l := layout{memory - uint32(core.MemoryOffset), memory, int64(len(c.Memory)), i32, int64(c.Width)}
	if c.Width == code.Wide {
		l.cell = i64
	}
	return l
}

// A writer writes a function for a core.
type writer struct {
	layout
	*function
}

func (l layout) newWriter(s signature) writer { return writer{l, newFunction(s, l.cell)} }

// place returns the address of an offset in the State.
func (l layout) place(offset int32) uint32 { return l.state + uint32(offset) }

// cellPlace is to be added to sp, for the n-th cell above the depth.
func (l layout) cellPlace(n int64) uint32 {
	return l.place(core.OffsetData + int32((n-core.Slack)*l.width))
}

// slotPlace is to be added to rp.
func (l layout) slotPlace(n int64) uint32 { return l.place(core.OffsetReturns + int32(8*n)) }

func (l layout) spAt(depth int64) int64 { return (depth + core.Slack) * l.width }

// depthOf turns an sp into a depth.
func (w writer) depthOf(sp operand) operand { return sp.with(divU, w.width).plus(-core.Slack) }

// field reads 32 bits of the State.
func (w writer) field(offset int32) operand { return w.int(0).load(load, i32, w.place(offset)) }

// setField is called before the value is emitted: w.setField(offset).to(value).
func (w writer) setField(offset int32) target { return target{w.int(0), w.place(offset)} }

func (w writer) addToField(offset int32, n int64) { w.setField(offset).to(w.field(offset).plus(n)) }

// A target is a place whose address has been emitted.
type target struct {
	address operand
	offset  uint32
}

func (t target) to(x operand)        { t.address.store(store, t.offset, x) }
func (t target) read(k kind) operand { return t.address.load(load, k, t.offset) }
