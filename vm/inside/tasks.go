package inside

import (
	"time"

	"github.com/neonforth/neonforth/vm/internal/driver"
	"github.com/neonforth/neonforth/vm/internal/space"
)

// UserPad is the cell of the main task's user area that has the address of its pad.
const UserPad = space.MainTask

// A Wait is what a word has to wait for.
type Wait struct {
	For time.Duration
	// Frame says that the wait ends at the next multiple of For, so that all who want one rate of frames share them.
	Frame bool
	// Idle lets time pass while no task is ready. Paced says that one is waiting for a frame.
	Idle func(d time.Duration, paced bool)
	// Done is called on the task's stacks after that time. It does the rest of the word's work, or reports false to wait again.
	Done func() bool
}

// Alone reports whether no other task could run during a wait.
func (m *Machine) Alone() bool { return m.parts.Driver.Alone() }

// Await lets other tasks run during a wait. It must be the last thing that a word does, and the machine must not be Alone.
func (m *Machine) Await(w Wait) { m.parts.Driver.Await(driver.Wait(w)) }

// OnInterrupt has f called after each outermost run that is cancelled or uses up its steps.
func (m *Machine) OnInterrupt(f func()) { m.parts.OnInterrupt = f }
