package driver

import (
	"maps"
	"slices"

	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/space"
)

// Tasks take turns on the core's one set of stacks. They change places only in a word written in Go, where every engine has
// stopped with all at home, so no engine knows of them. This file has their lives, turns.go and clock.go who runs when, and switch.go how.

const (
	taskCost   = 384 // what Go spends on one, but for its stacks
	firstRoom  = 384 // bytes for those, before they grow
	minSize    = 4096
	endedTasks = 1 << 10 // are kept, since programs start them again
)

// A TaskKind says who gives a task its turns, and who frees it.
type TaskKind uint8

const (
	Loose     TaskKind = iota // it is freed some time after it ends
	Owned                     // only KillTask frees it
	Generator                 // it is Owned, and runs only within Resume
)

// A Task is a line of work with stacks of its own.
type Task struct {
	life
	next, previous *Task // in the ring of those that are ready
	asleep         bool
	timer          *timer
	wait           Wait // that it is in, if that has a Done

	under, over *Task // the one that it runs on top of, and the generator that it is waiting for
	stacks

	root    *dict.Word // what it was started with; nil unless it is under way
	joiners []*Task    // to wake when it ends
	lock    Cell       // the mutex that it is waiting for, or 0
	listed  bool       // among the ended
}

// life is what a task has whether or not it is under way.
type life struct {
	id, size, pad Cell // id is the address of its user area
	serial        int
	kind          TaskKind
	room          int // bytes that are charged for its stacks
}

// tasks is what a driver has once its program has made one.
type tasks struct {
	main  Task
	turn  *Task // whose turn it is, which is always in the ring
	top   *Task // whose stacks the core has: that one, or a generator of its
	all   map[Cell]*Task
	ended []*Task // the loose ones, the oldest first
	made  int

	locking []*Task // those that are waiting for a mutex
	clock
}

func (d *Driver) beginTasks() *tasks {
	s := &tasks{all: map[Cell]*Task{}}
	s.main.id, s.main.room, s.main.bottom, s.main.resident = space.MainTask, firstRoom, core.ReturnTop, true
	s.turn, s.top, s.main.next, s.main.previous = &s.main, &s.main, &s.main, &s.main
	s.all[space.MainTask], d.tasks = &s.main, s
	return s
}

func (d *Driver) needTasks() *tasks {
	if d.tasks == nil {
		return d.beginTasks()
	}
	return d.tasks
}

// ThisTask returns the task whose turn it is.
func (d *Driver) ThisTask() Cell { return d.needTasks().turn.id }

// NewTask returns one that has a copy of the running one's base and user variables. Size is that of its pad, and of its scratch memory.
func (d *Driver) NewTask(size Cell, kind TaskKind) Cell {
	s := d.needTasks()
	if size < 0 || int(size) > d.memory.Size() {
		d.faults.Throwf(fault.Dictionary, "dictionary overflow: there is no room for a task of size %d", size)
	}
	const cost = space.UserSize + taskCost + firstRoom
	for len(s.ended) > endedTasks || len(s.ended) > 0 && d.memory.Unused() < 2*cost {
		t := s.ended[0]
		if s.ended, t.listed = s.ended[1:], false; t.root == nil && s.all[t.id] == t {
			d.free(t)
		}
	}
	id, ok := d.memory.Allocate(space.UserSize)
	if ok && !d.memory.Hold(taskCost+firstRoom) {
		ok = !d.memory.Free(id)
	}
	if !ok {
		d.faults.Throwf(fault.Dictionary, "dictionary overflow: there is no room for more than these %d tasks", len(s.all))
	}
	if s.all[id] != nil {
		d.memory.Release(taskCost + firstRoom)
		d.faults.Throw(fault.Task, "the program has given a task to free; kill is what frees one")
	}
	copy(d.memory.Bytes(id, space.UserSize), d.memory.Bytes(s.top.id, space.UserSize))
	d.memory.Store(id, 0)
	s.made++
	s.all[id] = &Task{life: life{id: id, size: max(size, minSize), serial: s.made, kind: kind, room: firstRoom}}
	s.all[id].base = *variable(d.core.State, space.Base)
	return id
}

// Task returns the one that a cell stands for.
func (d *Driver) Task(id int64) *Task {
	t := d.needTasks().all[space.Clamp(id)]
	if t == nil {
		d.faults.Throwf(fault.Task, "%d is not a task, or is one that has been killed", id)
	}
	return t
}

// UnderWay reports whether a task has been started and has not ended.
func (t *Task) UnderWay() bool { return t.root != nil || t.resident }

// UserAreas yields the address of each task's.
func (d *Driver) UserAreas(yield func(Cell) bool) { maps.Keys(d.needTasks().all)(yield) }

// Pad returns the running task's, which it has from now on.
func (d *Driver) Pad() Cell {
	t := d.needTasks().top
	if t.pad == 0 {
		t.pad = d.memory.NewString("", int(max(t.size, minSize)))
	}
	d.memory.Store(t.id, t.pad)
	return t.pad
}

// StartTask has a task run the rest of the word that is calling, with a copy of its frame, the top n cells and a false flag.
// The word itself gets a true flag in their place.
func (d *Driver) StartTask(t *Task, n int) {
	var caller Cursor
	for at, rp := range d.Cursors {
		if rp == d.core.RP+1 && at.Instr() == d.Host.Call() && at.Origin().Caller == nil {
			caller = at
		}
		break
	}
	if caller.Unit == nil {
		d.faults.Throw(fault.Task, "a task can be started only from a definition")
	}
	if t.resident || t.under != nil {
		d.faults.Throwf(fault.Task, "%s cannot be started again while it is running", d.nameOf(t))
	}
	d.stacks.Need(n)
	d.end(t)
	d.fork(t, caller.Unit.Body.Frame, n)
	if t.root = caller.Unit.Word; d.words.BuiltIn(t.root.Index) && n > 0 {
		if w := d.words.Lookup(space.Clamp(d.stacks.Pick(0))); w != nil { // the library starts a task with the word that it is to run
			t.root = w
		}
	}
	d.stacks.Drop(n)
	d.stacks.PushFlag(true)
	d.tasks.update(t)
}

// KillTask ends a task and frees it. If that is the running one, another goes on.
func (d *Driver) KillTask(t *Task) {
	d.EndTask(t)
	if d.tasks.all[t.id] == t {
		d.free(t)
	}
}

// EndTask ends a task, which can be started again. If that is the running one, another goes on.
func (d *Driver) EndTask(t *Task) {
	switch s := d.tasks; {
	case t == &s.main:
		d.faults.Throw(fault.Task, "the main task cannot be killed: bye ends the program")
	case t == s.turn:
		d.requireUnpinned(t, "end")
		d.endTurn()
	case t.resident || t.under != nil:
		d.faults.Throwf(fault.Task, "%s cannot be ended while it is running", d.nameOf(t))
	default:
		d.end(t)
	}
}

// EndTasks ends all but the main one, which must be running. Generators that are between two values stay.
func (d *Driver) EndTasks() {
	for _, t := range d.suspended() {
		if t.kind != Generator {
			d.end(t)
		}
	}
}

// suspended returns the tasks that are under way and off the core's stacks, the oldest first.
func (d *Driver) suspended() (all []*Task) {
	if d.tasks == nil {
		return nil
	}
	for _, t := range d.tasks.all {
		if t.root != nil && !t.resident {
			all = append(all, t)
		}
	}
	slices.SortFunc(all, func(a, b *Task) int { return a.serial - b.serial })
	return all
}

// end is for a task that is off the core's stacks.
func (d *Driver) end(t *Task) {
	s := d.tasks
	for t != nil && t.root != nil {
		over := t.over
		s.rouse(t)
		d.memory.Release(t.room - firstRoom)
		if t.scratch.Address != 0 {
			d.memory.Free(t.scratch.Address)
		}
		t.root, t.under, t.over, t.room, t.stacks = nil, nil, nil, firstRoom, stacks{base: t.base}
		if s.update(t); t.kind == Loose && !t.listed {
			s.ended, t.listed = append(s.ended, t), true
		}
		for _, joiner := range t.joiners {
			d.SetAsleep(joiner, false)
		}
		t, t.joiners = over, nil
	}
}

func (d *Driver) free(t *Task) {
	delete(d.tasks.all, t.id)
	d.memory.Release(taskCost + t.room)
	if d.memory.Free(t.id); t.pad != 0 {
		d.memory.Free(t.pad)
	}
}

// withdrawFromTasks is takeOver for the suspended ones. One that is in a forgotten word is ended, since its data goes too.
func (d *Driver) withdrawFromTasks(first int32, forgetting bool) (stranded bool) {
	for _, t := range d.suspended() {
		if forgetting && t.root != nil && d.runsAnyFrom(t, first) {
			for t.under != nil {
				t = t.under
			}
			d.end(t)
		}
		stranded, t.light = d.takeOver(t.trail(), &t.frames, first, nil) || stranded, false
	}
	return stranded
}

func (d *Driver) runsAnyFrom(t *Task, first int32) bool {
	for at := range d.Along(t.trail()) {
		if at.Unit.forgotten != nil || at.within(first) {
			return true
		}
	}
	return t.root.Index >= first
}

// TaskName returns that of the task whose turn it is, or "" for the main one.
func (d *Driver) TaskName() string {
	if s := d.tasks; s != nil && s.turn != &s.main {
		return d.nameOf(s.turn)
	}
	return ""
}

// nameOf calls a task after a constant or a value that gives it, or else after the word that it runs.
func (d *Driver) nameOf(t *Task) string {
	if t == &d.tasks.main {
		return "the main task"
	}
	kind := "task "
	if t.kind == Generator {
		kind = "generator "
	}
	for i := d.words.Count() - 1; i > 0 && !d.words.BuiltIn(i); i-- {
		w := d.words.At(i)
		if x, _ := w.Gives(); w != nil && w.Name != "" && (x == t.id || w.Kind == dict.Value && d.memory.Peek(w.Body) == t.id) {
			return kind + w.Name
		}
	}
	if t.root == nil {
		return "a " + kind + "that has ended"
	}
	return "the " + kind + "that runs " + t.root.Label()
}

// SaveTasks returns what gives the driver of another machine the same tasks. It throws if any is under way.
func (d *Driver) SaveTasks() func(*Driver) {
	if all := d.suspended(); all != nil {
		d.faults.Throw(fault.Unsupported, d.nameOf(all[0])+" is under way")
	} else if d.tasks == nil {
		return func(*Driver) {}
	}
	var saved []Task
	for _, t := range d.tasks.all {
		saved = append(saved, Task{life: t.life, stacks: stacks{base: t.base}})
	}
	made := d.tasks.made
	return func(d *Driver) {
		s := d.beginTasks()
		s.made = made
		for _, t := range saved {
			if t.id == s.main.id {
				s.main.life = t.life
			} else {
				s.all[t.id] = &t
			}
		}
	}
}
