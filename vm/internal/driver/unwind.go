package driver

import (
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/fault"
)

// A checkpoint is where the driver stood before a call from Go.
type checkpoint struct {
	rp, ap, handler uint32
	nesting         int
	host            *dict.Word
	watcher         Watcher
}

func (d *Driver) checkpoint() checkpoint {
	c := d.core
	return checkpoint{c.RP, c.AP, c.Handler, d.nesting, d.Host, d.Watcher}
}

func (d *Driver) rollBack(to checkpoint) {
	d.unwindTasks(to.rp)
	d.forgetLeaving()
	c := d.core
	c.RP, c.AP, c.Handler = to.rp, to.ap, to.handler
	d.dropFramesBelow(to.rp)
	d.nesting, d.Host, d.Watcher, d.at = to.nesting, to.host, to.watcher, Cursor{}
	d.faults.Flying = nil
}

func (d *Driver) dropFramesBelow(rp uint32) {
	for len(d.frames) > 0 && d.frames[len(d.frames)-1].rp < rp {
		d.frames = d.frames[:len(d.frames)-1]
	}
}

// Protect calls run, and returns the fault that ended it, or nil. After a fault, or any other panic, which passes
// through, the calls that run made are gone, and so is what it added to the stacks.
func (d *Driver) Protect(run func()) (f *fault.Fault) {
	before, sp, fp, finished := d.checkpoint(), d.core.SP, d.core.FP, false
	defer func() {
		if finished {
			return
		}
		thrown := recover()
		d.rollBack(before)
		if f, _ = thrown.(*fault.Fault); f == nil || !f.Ends {
			d.core.SP, d.core.FP = min(d.core.SP, sp), min(d.core.FP, fp)
		}
		if f == nil && thrown != nil {
			panic(thrown)
		}
	}()
	run()
	finished = true
	return nil
}

// Interject is Protect for a watcher that has stopped at an instruction: run goes unwatched, as if called from there.
func (d *Driver) Interject(run func()) *fault.Fault {
	stopped, at := d.checkpoint(), d.at
	d.pushFrame(at)
	d.Watcher = nil
	f := d.Protect(run)
	d.rollBack(stopped)
	d.at = at
	return f
}

// Catching reports whether any catch is waiting.
func (d *Driver) Catching() bool { return d.core.Handler != 0 }

// catchesWithin reports whether the innermost catch began after the given call from Go.
func (d *Driver) catchesWithin(start *checkpoint) bool {
	return d.Catching() && d.core.Handler < start.rp
}

// throwFromStep goes straight to the catch if no Go word is in the way, which makes a caught throw cheap.
func (d *Driver) throwFromStep(code int64, start *checkpoint) action {
	if !d.catchesWithin(start) {
		d.faults.Raise(d.faults.Thrown(code))
	}
	d.faults.Caught(code)
	return d.catch(code, start)
}

// failFromStep is throwFromStep for a throw with a message.
func (d *Driver) failFromStep(start *checkpoint) action {
	message, code := d.stacks.PopBytes(), d.stacks.Pop()
	if !d.catchesWithin(start) || d.Watcher != nil {
		d.faults.Throw(code, string(message))
	}
	d.faults.Note(code, message)
	return d.catch(int64(code), start)
}

// catch returns from the innermost catch with a throw code.
func (d *Driver) catch(code int64, start *checkpoint) action {
	d.unwindTasks(d.core.Handler)
	d.forgetLeaving()
	d.dropFramesBelow(d.core.Handler)
	d.core.Catch(code)
	d.core.Fuel -= fuelPerCatch
	if d.nesting, d.Watcher, d.at = start.nesting, start.watcher, (Cursor{}); d.Watcher != nil {
		d.Watcher.Returned(true)
	}
	return returning
}
