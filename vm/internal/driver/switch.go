package driver

import (
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/space"
)

// A task's calls lie on the return stack as if the main task's pause had made them, and a generator's on those of its reader:
//
//	RP -> | generator's calls | end | task's calls | end | main task's calls |
//
// Those are resident. Calls that are not are kept in Go, as are the other stacks of all but the top one, which so
// finds each beginning at the bottom. A task therefore takes only what it uses, and a switch copies just that.
//
// A Go word that has called back into the program has frames on Go's stack, which cannot be put aside. It pins its task.

// stacks are a task's while the core has another's.
type stacks struct {
	sp, fp, ap, handler uint32
	cells, aux          []int64 // as they lie in the core, whatever the width
	floats              []float64
	base                uint64
	scratch             core.Scratch
	story               *fault.Fault

	light    bool // it was put aside with only cells and an engine's calls, to go straight on with them
	resident bool
	bottom   uint32 // of its part of the return stack, when it was last resident
	nesting  int    // of the driver, when it became so
	returns  []uint64
	frames   []frame

	watcher Watcher
	watch   func() // has that go on with the task's calls
}

// endOfTask is the instruction of a task's first frame.
const endOfTask = -1

const frameCost = 16

func (t *Task) trail() Trail {
	return Trail{rp: t.bottom - uint32(len(t.returns)), returns: t.returns, frames: t.frames}
}

// variable returns one of the system's, each of which has room for a wide cell.
func variable(s *core.State, address Cell) *uint64 {
	place, _ := core.At[uint64](s, uint64(address-core.FirstAddress))
	return place
}

// span returns how many wide cells hold a stack of some depth, whose items are numbered from 1.
func span(s *core.State, depth uint32) uint32 { return depth*uint32(s.Width)/8 + 1 }

// fork gives a task the frame that has called the running Go word, and n cells with a false flag.
func (d *Driver) fork(t *Task, slots, n int) {
	s := d.core.State
	d.afford(t, 8*(slots+2+n+1+int(s.AP))+2*frameCost)
	d.stacks.PushFlag(false)
	cells := d.stacks.Top(n + 1)
	d.stacks.Drop(1)

	t.sp, t.ap, t.bottom = uint32(len(cells)), s.AP, s.RP+uint32(slots)+2
	t.cells = make([]int64, span(s, t.sp))
	for i, x := range cells {
		if s.Width.Bits() == 64 {
			t.cells[i+1] = x
		} else {
			t.cells[(i+1)/2] |= int64(uint32(x)) << (32 * ((i + 1) % 2))
		}
	}
	t.aux = append(t.aux, core.Aux[int64](s)[:span(s, s.AP)]...)
	t.scratch.Size = min(t.size+Cell(s.AP)*Cell(s.Width), core.AuxSize)
	t.returns = append(append(t.returns, s.Returns[s.RP:t.bottom-1]...), uint64(d.stubs.Return))
	if t.frames = []frame{{pc: endOfTask, rp: t.bottom - 1}}; core.Address(t.returns[0]) == d.stubs.Return {
		t.frames = append(t.frames, d.frames[len(d.frames)-1])
	}
}

// afford charges for a task's stacks before they are put aside.
func (d *Driver) afford(t *Task, bytes int) {
	if bytes > t.room {
		d.grow(t, bytes)
	}
}

func (d *Driver) grow(t *Task, bytes int) {
	more := 2*bytes - t.room // as append may take
	if !d.memory.Hold(more) {
		d.faults.Throwf(fault.Dictionary, "dictionary overflow: there is no room to keep the stacks of %s", d.nameOf(t))
	}
	t.room += more
}

// affordDownTo is afford for the top task, and for the calls of those down to a last one, unless that is nil.
func (d *Driver) affordDownTo(last *Task) {
	s, t := d.core.State, d.tasks.top
	rp, frames, bytes := s.RP, len(d.frames), 8*int(s.SP+s.FP+s.AP)
	for last != nil {
		for ; d.frames[frames-1].rp < t.bottom; frames-- {
			bytes += frameCost
		}
		if bytes += 8 * int(t.bottom-rp); t == last {
			break
		}
		d.afford(t, bytes)
		rp, t = t.bottom, t.under
		bytes = 8 * int(t.sp+t.fp+t.ap)
	}
	d.afford(t, bytes)
}

// requireRoom throws unless the calls of a task, and of its generators, fit below a place in the return stack.
func (d *Driver) requireRoom(t *Task, rp uint32) {
	slots, frames := 0, len(d.frames)
	for ; t != nil; t = t.over {
		slots, frames = slots+len(t.returns), frames+len(t.frames)
	}
	if int(rp)-slots < core.ReturnFloor || frames > d.budget.frames {
		d.returnOverflow()
	}
}

func keep[T any](to *[]T, from []T) {
	if len(from) > cap(*to) {
		*to = make([]T, len(from), 2*len(from))
	}
	*to = (*to)[:len(from)]
	copy(*to, from)
}

// stash puts aside all of the top task's but its calls.
func (d *Driver) stash(t *Task) {
	s := d.core.State
	t.sp, t.fp, t.ap, t.handler, t.light = s.SP, s.FP, s.AP, s.Handler, false
	t.base, t.scratch = *variable(d.core.State, space.Base), d.core.Scratch
	if s.SP != 0 {
		keep(&t.cells, core.Data[int64](s)[:span(s, s.SP)])
	}
	if s.FP != 0 {
		keep(&t.floats, s.Floats[1:s.FP+1])
	}
	if s.AP != 0 {
		keep(&t.aux, core.Aux[int64](s)[:span(s, s.AP)])
	}
	if d.faults.Story != nil {
		d.faults.Settle()
		t.story, d.faults.Story = d.faults.Story, nil
	}
}

// unstash makes a resident task the top one.
func (d *Driver) unstash(t *Task) {
	s := d.core.State
	s.SP, s.FP, s.AP, s.Handler = t.sp, t.fp, t.ap, t.handler
	*variable(d.core.State, space.Base) = t.base
	*variable(d.core.State, space.Up) = uint64(t.id)
	d.tasks.top, d.core.Scratch = t, t.scratch
	if t.sp != 0 {
		copy(core.Data[int64](s)[:], t.cells)
	}
	if t.fp != 0 {
		copy(s.Floats[1:], t.floats)
	}
	if t.ap != 0 {
		copy(core.Aux[int64](s)[:], t.aux)
	}
	if t.story != nil {
		if d.faults.Story == nil { // and not that of a throw which has ended a generator
			d.faults.Story = t.story
		}
		t.story = nil
	}
}

// lift takes the innermost task's calls off the return stack.
func (d *Driver) lift(t *Task) {
	s, older := d.core.State, len(d.frames)-1
	for d.frames[older-1].rp < t.bottom {
		older--
	}
	keep(&t.returns, s.Returns[s.RP:t.bottom])
	keep(&t.frames, d.frames[older:])
	if s.RP, d.frames, t.resident = t.bottom, d.frames[:older], false; d.Watcher != nil {
		t.watcher, t.watch = d.Watcher, d.Watcher.Suspended()
	}
}

// lay puts a task's calls on the return stack. Its throws go on to an outer catch, unless that is 0.
func (d *Driver) lay(t *Task, outer uint32) {
	if d.Watcher != nil || t.watcher != nil {
		d.watchAgain(t)
	}
	s := d.core.State
	was, shift := t.bottom, s.RP-t.bottom
	t.bottom, t.nesting, t.resident = s.RP, d.nesting, true
	s.RP -= uint32(len(t.returns))
	copy(s.Returns[s.RP:], t.returns)
	for _, f := range t.frames {
		f.rp += shift
		d.frames = append(d.frames, f)
	}
	if t.handler == 0 || t.handler >= was {
		t.handler = outer
		return
	}
	t.handler += shift
	link := &s.Returns[t.handler+core.TryHandler]
	for older := uint32(*link); older != 0 && older < was; older = uint32(*link) {
		*link = uint64(older + shift)
		link = &s.Returns[older+shift+core.TryHandler]
	}
	*link = uint64(outer)
}

// watchAgain shows a task to the watcher, if there is one, which sees only what the driver steps through.
func (d *Driver) watchAgain(t *Task) {
	if d.Watcher != nil && d.Watcher == t.watcher {
		t.watch()
	} else if d.Watcher != nil {
		d.takeOver(t.trail(), &t.frames, -1, nil)
	}
	t.watcher, t.watch = nil, nil
}

// switchTo gives another task of the ring its turn.
func (d *Driver) switchTo(to *Task) {
	s := d.tasks
	from, rp, last := s.turn, d.core.RP, (*Task)(nil)
	if from != &s.main {
		rp, last = from.bottom, from
	}
	if d.affordDownTo(last); to != &s.main {
		d.requireRoom(to, rp)
	}
	top := s.top
	if d.stash(top); last != nil {
		for ; top != from; top = top.under {
			d.lift(top)
		}
		d.lift(from)
		top, from.under = from.under, nil
	}
	if s.turn = to; to != &s.main {
		to.under, top = top, to
		for d.lay(to, 0); top.over != nil; top = top.over {
			d.lay(top.over, top.handler)
		}
	}
	if d.unstash(top); !from.ready() {
		s.unlink(from)
	}
	from.light = from.fp|from.ap == 0 && from.story == nil && from.over == nil && from.watcher == nil && from.wait.Done == nil &&
		(from == &s.main || len(from.frames) == 1 && core.Address(from.returns[0]) != d.stubs.Return)
}

// dropTop ends the top task, whose calls the caller takes off the return stack. After a task the main one has the turn.
func (d *Driver) dropTop() {
	s := d.tasks
	t := s.top
	t.resident, t.scratch, t.base = false, d.core.Scratch, *variable(d.core.State, space.Base)
	if d.unstash(t.under); t.kind == Generator {
		s.top.over = nil
	} else if s.turn = &s.main; s.main.next == nil {
		s.link(&s.main, t)
	}
	d.end(t)
}

// unwindTasks ends those whose calls are all below a place in the return stack, to which a throw is going.
func (d *Driver) unwindTasks(rp uint32) {
	for s := d.tasks; s != nil && s.top != &s.main && s.top.bottom <= rp; {
		if d.dropTop(); s.turn == &s.main {
			s.rouse(s.turn)
		}
	}
}

// pinned reports whether a Go word is among the calls of a resident task. Only the wait for all pins the main one.
func (d *Driver) pinned(t *Task) bool {
	if t == &d.tasks.main {
		return d.tasks.idling
	}
	return t.nesting != d.nesting
}

func (d *Driver) requireUnpinned(t *Task, act string) {
	if d.pinned(t) {
		d.faults.Throwf(fault.Task, "%s cannot %s inside evaluate, include or another built-in word that runs yours", d.nameOf(t), act)
	}
}

// Resume runs a generator until it yields a cell, which it pushes with a true flag, or ends, when it pushes false.
func (d *Driver) Resume(g *Task) {
	switch reader := d.tasks.top; {
	case g.kind != Generator:
		d.faults.Throw(fault.Task, d.nameOf(g)+" is not a generator")
	case g.under != nil:
		d.faults.Throw(fault.Task, d.nameOf(g)+" is running already")
	case g.root == nil:
		d.stacks.PushFlag(false)
	default:
		d.affordDownTo(nil)
		d.requireRoom(g, d.core.RP)
		d.stash(reader)
		g.under, reader.over = reader, g
		d.lay(g, reader.handler)
		d.unstash(g)
	}
}

// Yield gives the top cell to the running generator's reader.
func (d *Driver) Yield() {
	g := d.needTasks().top
	if g.kind != Generator {
		d.faults.Throw(fault.Task, "yield is only for a word that a Generator is running")
	}
	d.requireUnpinned(g, "yield")
	x, reader := d.stacks.Pop64(), g.under
	d.affordDownTo(g)
	d.stash(g)
	d.lift(g)
	g.under, reader.over = nil, nil
	d.unstash(reader)
	d.stacks.Push64(x)
	d.stacks.PushFlag(true)
}

// taskReturned is for when the top task's word has.
func (d *Driver) taskReturned() action {
	if d.forgetLeaving(); d.tasks.top.kind == Generator {
		d.dropTop()
		d.stacks.PushFlag(false)
	} else {
		d.endTurn()
	}
	return returning
}
