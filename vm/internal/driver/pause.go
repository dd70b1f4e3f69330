package driver

import (
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/space"
)

// pauseQuickly is Pause and the return from it, for the usual case: a loop in each of two light tasks, whose calls
// stay where they were and need no more room. It takes a third of the time, and reports false if it has done nothing.
func (d *Driver) pauseQuickly(s *core.State) bool {
	all := d.tasks
	if all == nil {
		return false
	}
	from, main := all.turn, &all.main
	to, bottom := from.next, s.RP
	if !to.light || !from.light || to == from || from != all.top || from.asleep || all.idling || d.Watcher != nil ||
		uint64(s.FP|s.AP)|uint64(s.Story)|uint64(len(all.timers)) != 0 || s.SP != 0 && int(span(s, s.SP)) > cap(from.cells) {
		return false
	}
	if from == main {
		frames := len(d.frames)
		if to.bottom != bottom || frames == cap(d.frames) {
			return false
		}
		d.frames = d.frames[:frames+1]
		d.frames[frames] = frame{pc: endOfTask, rp: bottom - 1}
	} else {
		rp, returns := bottom, from.returns
		bottom += uint32(len(returns))
		if from.nesting != d.nesting || from.bottom != bottom || s.Reach != bottom-1 {
			return false
		} else if to != main && to.bottom != bottom || to == main && core.Address(s.Returns[bottom%core.ReturnSize]) == d.stubs.Return {
			return false
		} else if to == main {
			d.frames = d.frames[:len(d.frames)-1]
		}
		for i := range len(returns) - 1 { // the last is the end's
			returns[i] = s.Returns[(rp+uint32(i))%core.ReturnSize]
		}
		from.resident = false
	}

	data := core.Data[int64](s)
	if from.sp = s.SP; s.SP != 0 {
		cells := from.cells[:span(s, s.SP)]
		for i := range cells {
			cells[i] = data[uint(i)%core.DataSize]
		}
		from.cells = cells
	}
	if s.SP = to.sp; to.sp != 0 {
		for i, x := range to.cells {
			data[uint(i)%core.DataSize] = x
		}
	}
	if to != main {
		bottom -= uint32(len(to.returns))
		for i, x := range to.returns {
			s.Returns[(bottom+uint32(i))%core.ReturnSize] = x
		}
		to.resident, to.under, to.nesting = true, main, d.nesting
	}
	s.RP, s.Resume = bottom+1, core.Address(s.Returns[bottom%core.ReturnSize])
	if from.base = *variable(s, space.Base); to.base != from.base {
		*variable(s, space.Base) = to.base
	}
	from.under, from.handler, s.Handler = nil, s.Handler, to.handler
	from.scratch, d.core.Scratch = d.core.Scratch, to.scratch
	all.turn, all.top, *variable(s, space.Up) = to, to, uint64(to.id)
	return true
}
