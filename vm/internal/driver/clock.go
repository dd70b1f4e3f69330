package driver

import (
	"container/heap"
	"time"
)

// A clock orders the tasks' waits. Computing takes no time on it, so they end in the same order on every run.
// It jumps when all wait, and follows the real one only while some task keeps on pausing.
type clock struct {
	now    time.Duration
	timers timers
	armed  int // ever
	paced  int // of the timers, for frames

	idling  bool
	pauses  int // since it last jumped
	sampled time.Time
}

// freePauses is how many it takes to show that a task is not about to wait.
const freePauses = 16

type timer struct {
	Wait
	task          *Task
	due           time.Duration
	serial, index int
}

type timers []*timer

func (h timers) Len() int { return len(h) }
func (h timers) Less(i, j int) bool {
	return h[i].due < h[j].due || h[i].due == h[j].due && h[i].serial < h[j].serial
}
func (h timers) Swap(i, j int) { h[i], h[j], h[i].index, h[j].index = h[j], h[i], j, i }
func (h *timers) Push(x any)   { *h = append(*h, x.(*timer)) }
func (h *timers) Pop() any {
	last := (*h)[len(*h)-1]
	(*h)[len(*h)-1], *h = nil, (*h)[:len(*h)-1]
	return last
}

func (c *clock) arm(t *Task, w Wait) {
	if len(c.timers) == 0 {
		c.pauses = 0
	} else if w.For == 0 { // which is only a pause
		c.pauses = min(c.pauses+1, freePauses+1)
	}
	c.sample()
	t.timer = &timer{w, t, c.now + w.For, c.armed, len(c.timers)}
	if c.armed++; w.Frame {
		c.paced++
		t.timer.due -= c.now % w.For
	}
	heap.Push(&c.timers, t.timer)
}

func (c *clock) disarm(t *Task) {
	if heap.Remove(&c.timers, t.timer.index); t.timer.Frame {
		c.paced--
	}
	t.timer = nil
}

func (c *clock) sample() {
	if c.pauses < freePauses {
		return
	}
	now := time.Now()
	if c.pauses > freePauses {
		c.now += now.Sub(c.sampled)
	}
	c.pauses, c.sampled = freePauses+1, now
}

// glance is told of a pause.
func (s *tasks) glance() {
	s.pauses = min(s.pauses+1, freePauses+1)
	s.sample()
	s.ring()
}

// ring ends the waits that are due. Their tasks run next, in that order.
func (s *tasks) ring() {
	for after := s.turn; len(s.timers) > 0 && s.timers[0].due <= s.now; {
		t := s.timers[0].task
		if s.disarm(t); t.ready() {
			s.link(t, after)
			after = t
		}
	}
}

// idle lets time pass until the next wait is over, and ends that one.
func (d *Driver) idle() {
	s := d.tasks
	if len(s.timers) == 0 {
		d.deadlock()
	}
	next := s.timers[0]
	if next.due > s.now {
		s.idling = true
		next.Idle(next.due-s.now, s.paced > 0)
		s.now, s.pauses, s.idling = next.due, 0, false
	}
	if next.task.timer == next {
		s.disarm(next.task)
		s.update(next.task)
	}
}
