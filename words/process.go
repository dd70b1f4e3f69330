package words

import (
	"context"
	"time"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

func defineProcess(m *inside.Machine) {
	defineArguments(m)
	defineAll(m, []goWord{
		{"bye", "( -- )", "End the program.", func(m *inside.Machine) { m.Stop(&vm.Exit{}) }},
		{"(bye)", "( n -- )", "End the program with exit status n.", func(m *inside.Machine) { m.Stop(&vm.Exit{Status: int(m.Pop())}) }},
		{"quit", "( -- )", "Stop what is running and read the user's input, keeping the stack.", func(m *inside.Machine) { m.Stop(vm.ErrQuit) }},
		{"ms", "( n -- )", "Wait n milliseconds, while any other tasks run.", with(func(s *Set, m *inside.Machine) { s.delay(time.Duration(max(m.Pop(), 0)) * time.Millisecond) })},
		{"utime", "( -- d )", "The microseconds since 1970.", with(func(s *Set, m *inside.Machine) { m.PushDouble(s.now().UnixMicro()) })},
		{"cputime", "( -- d-user d-system )", "The microseconds of processor time that the process has used.", func(m *inside.Machine) {
			user, system := processorTime()
			m.PushDouble(user.Microseconds())
			m.PushDouble(system.Microseconds())
		}},
		{"time&date", "( -- second minute hour day month year )", "The local time and date.", with(func(s *Set, m *inside.Machine) {
			t := s.now()
			for _, n := range []int{t.Second(), t.Minute(), t.Hour(), t.Day(), int(t.Month()), t.Year()} {
				m.Push(vm.Cell(n))
			}
		})},
	})
	m.Mark(inside.NeverReturns, "bye", "(bye)", "quit")
}

// now is the program's clock, on which every wait has taken as long as was asked.
func (s *Set) now() time.Time { return time.Now().Add(s.skipped) }

// wait ends a frame, flushes the output and lets time pass.
func (s *Set) wait(d time.Duration) {
	s.aboutToWait()
	wait, start := s.options.Wait, time.Now()
	if wait == nil {
		wait = sleepFor
	}
	if err := wait(s.m.Context(), d); err != nil {
		s.m.Stop(err)
	}
	s.skipped += max(d-time.Since(start), 0)
}

func sleepFor(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
