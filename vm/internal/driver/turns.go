package driver

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/space"
)

// The tasks that are ready stand in a ring. A method here that gives the turn away returns with another task's stacks in
// the core, so it must be the last thing that a Go word does, and that word must be one that Switches.

func (t *Task) ready() bool { return t.UnderWay() && !t.asleep && t.timer == nil }

func (s *tasks) link(t, after *Task) {
	t.previous, t.next = after, after.next
	t.previous.next, t.next.previous = t, t
}

func (s *tasks) unlink(t *Task) {
	t.previous.next, t.next.previous = t.next, t.previous
	t.previous, t.next = nil, nil
}

// update has a task be the next to run if it has become ready, as in Gforth, and takes it out of the ring if it no longer is.
func (s *tasks) update(t *Task) {
	switch {
	case t == s.turn || t.kind == Generator:
	case t.ready() && t.next == nil:
		s.link(t, s.turn)
	case !t.ready() && t.next != nil:
		s.unlink(t)
	}
}

// rouse takes away whatever a task is waiting for.
func (s *tasks) rouse(t *Task) {
	if t.asleep, t.wait = false, (Wait{}); t.timer != nil {
		s.disarm(t)
	}
	if t.lock != 0 {
		t.lock, s.locking = 0, slices.DeleteFunc(s.locking, func(other *Task) bool { return other == t })
	}
}

// SetAsleep takes a task's turns away, or gives them back. The running one goes on until it pauses.
func (d *Driver) SetAsleep(t *Task, asleep bool) {
	t.asleep = asleep && t.UnderWay()
	d.tasks.update(t)
}

// Join has the running task woken when another ends. It reports false if that is not under way, or is gone.
func (d *Driver) Join(id int64) bool {
	s := d.needTasks()
	t := s.all[space.Clamp(id)]
	if t == nil || !t.UnderWay() {
		return false
	}
	if !slices.Contains(t.joiners, s.turn) {
		d.afford(t, frameCost*len(t.joiners))
		t.joiners = append(t.joiners, s.turn)
	}
	return true
}

// AwaitUnlock has the running task woken by the next Unlocked of a mutex.
func (d *Driver) AwaitUnlock(mutex Cell) {
	s := d.needTasks()
	if s.turn.lock == 0 {
		s.locking = append(s.locking, s.turn)
	}
	s.turn.lock = mutex
}

// Unlocked wakes the tasks that are waiting for a mutex, so that the one that came first runs first.
func (d *Driver) Unlocked(mutex Cell) {
	s := d.tasks
	if s == nil {
		return
	}
	for _, t := range slices.Backward(s.locking) {
		if t.lock == mutex {
			t.lock = 0
			d.SetAsleep(t, false)
		}
	}
	s.locking = slices.DeleteFunc(s.locking, func(t *Task) bool { return t.lock == 0 })
}

// Pause gives every other task that is ready a turn.
func (d *Driver) Pause() {
	s := d.tasks
	if s == nil {
		return
	}
	t := s.turn
	if d.pause = uint32(d.Host.Index); d.pinned(t) {
		d.requireUnpinned(t, "pause")
	}
	if len(s.timers) > 0 {
		s.glance()
	}
	if next := t.next; t.asleep || next.wait.Done != nil {
		d.passTurn(next)
	} else if next != t {
		d.switchTo(next)
	}
}

// Stop is Pause that does not return until another task has woken this one.
func (d *Driver) Stop() {
	t := d.needTasks().turn
	d.requireUnpinned(t, "stop")
	t.asleep = true
	d.passTurn(t.next)
}

// endTurn ends the task whose turn it is.
func (d *Driver) endTurn() {
	s := d.tasks
	t, next := s.turn, s.turn.next
	d.core.RP, d.faults.Story = t.bottom, nil
	if d.dropFramesBelow(t.bottom); d.Watcher != nil {
		d.Watcher.Returned(false)
	}
	for s.turn == t {
		d.dropTop()
	}
	if next == t || next.next == nil {
		next = &s.main
	}
	d.passTurn(next)
}

// passTurn gives it to a task of the ring, and passes it on until one has it that can go on.
// While none can, the main task has it.
func (d *Driver) passTurn(to *Task) {
	s, passed := d.tasks, false
	defer func() {
		if s.idling = false; !passed {
			s.rouse(s.turn) // to take the throw
		}
	}()
	for ; ; to = s.turn.next {
		if to != s.turn {
			d.switchTo(to)
		}
		switch t := s.turn; {
		case t.ready() && t.wait.Done != nil:
			w := t.wait
			if t.wait = (Wait{}); !w.Done() {
				t.wait = w
				s.arm(t, w)
				continue
			}
		case t.ready():
		case t.next != t:
			continue
		case t != &s.main:
			s.link(&s.main, t)
			continue
		default:
			d.idle()
			continue
		}
		passed = true
		return
	}
}

// A Wait is what a Go word has to wait for.
type Wait struct {
	For time.Duration
	// Frame says that the wait ends at the next multiple of For, so that all who want one rate of frames share them.
	Frame bool
	// Idle lets time pass while no task is ready. Paced says that one is waiting for a frame.
	Idle func(d time.Duration, paced bool)
	// Done is called on the task's stacks after that time. It does the rest of the word's work, or reports false to wait again.
	Done func() bool
}

// Alone reports whether no other task can run if this one waits.
func (d *Driver) Alone() bool {
	s := d.tasks
	return s == nil || s.turn.next == s.turn && len(s.timers) == 0 || d.pinned(s.turn)
}

// Await lets other tasks run during a wait. It must be the last thing that a Go word does, and the task must not be Alone.
func (d *Driver) Await(w Wait) {
	s := d.tasks
	if t := s.turn; t != &s.main {
		t.wait = w
		s.arm(t, w)
		d.passTurn(t.next)
		return
	}
	for over := false; !over; over = w.Done() { // the main task's frames stay on Go's stack, whoever has called the word
		host := d.Host
		d.nesting++
		start := d.checkpoint()
		d.pushFrame(Cursor{})
		s.arm(&s.main, w)
		for next := switching; next != done; {
			next = d.drive(next, &start)
		}
		d.nesting, d.Host = d.nesting-1, host
	}
}

func (d *Driver) deadlock() {
	const most = 8
	names, others := []string{d.nameOf(&d.tasks.main)}, 0
	for _, t := range d.suspended() {
		if t.kind != Generator && len(names) < most {
			names = append(names, d.nameOf(t))
		} else if t.kind != Generator {
			others++
		}
	}
	if others > 0 {
		names = append(names, fmt.Sprintf("%d more", others))
	}
	last := len(names) - 1
	if last == 0 {
		d.faults.Throw(fault.Deadlock, "deadlock: the main task has stopped, and there is no other to wake it")
	}
	d.faults.Throwf(fault.Deadlock, "deadlock: %s and %s have stopped, and none can wake another", strings.Join(names[:last], ", "), names[last])
}
