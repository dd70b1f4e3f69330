package machine

import (
	"errors"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/neonforth/neonforth/vm/internal/compile"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/driver"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/kernel"
	"github.com/neonforth/neonforth/vm/internal/space"
	"github.com/neonforth/neonforth/vm/internal/state"
	"github.com/neonforth/neonforth/vm/internal/tools"
)

// A Snapshot is a machine as it was. Any number of goroutines may make machines from it at once.
//
// Each gets new parts, so nothing that another did can be left in them. Only a core and its driver are used again,
// with what they have compiled of the snapshot's words. The core's memory is restored first.
type Snapshot struct {
	Shape Shape

	space       *space.Snapshot
	words       *dict.Snapshot
	step        int32
	messages    []string
	recognizers []compile.Recognizer
	kernel      func(kernel.Parts)
	tools       func(kernel.Parts, tools.Ask) *tools.Tools
	tasks       func(*driver.Driver)
	states      []state.Saved

	idle, idleMetered sync.Pool // of *lease; the code that counts steps is other code
}

// Snapshot keeps the machine as it is now, and has save keep its word sets' states. It throws for what cannot be kept.
func (r *Parts) Snapshot(save func(any) func(*state.Table) any) *Snapshot {
	if r.Survey != nil {
		r.Faults.Throw(fault.Unsupported, "it only checks")
	}
	if w, closer := r.Compiler.Innermost(); w != nil {
		r.Faults.Throwf(fault.Unsupported, "%s is not finished: %s is missing", w.Label(), closer)
	}
	if r.Out.Redirected() {
		r.Faults.Throw(fault.Unsupported, "the output is redirected, as by to-port")
	}
	r.Words.LoadAll()
	r.Out.Flush()
	return &Snapshot{
		Shape: r.shape, step: r.step, tasks: r.Driver.SaveTasks(), states: r.States.Save(save), space: r.Stacks.Snapshot(r.Core), words: r.Classes.Snapshot(),
		messages:    slices.Clip(slices.Clone(r.Faults.Messages)),
		recognizers: slices.Clip(slices.Clone(r.Interpreter.Recognizers)), kernel: kernel.Save(r.Parts), tools: r.Tools.Save(),
	}
}

// New returns a machine that begins as the snapshot's was.
func (s *Snapshot) New(settings Settings) (*Opaque, error) {
	l, err := s.lease(settings.Steps != 0)
	if err != nil {
		return nil, err
	}
	o := new(Opaque)
	r := o.Parts()
	r.shape, r.lease, r.Core, r.Faults, r.States = s.Shape, l, l.core, &fault.Thrower{Messages: s.messages}, state.NewTable(s.states)
	r.Memory, r.Stacks = s.space.New(r.Core, r.Faults)
	r.connect(settings)
	r.Reader.Library = false
	r.Words, r.Classes = s.words.New(l.words, r.Core, r.Memory, r.Reader, r.Faults)
	if l.driver != nil {
		l.driver.Attach(r.belowDriver())
	} else if l.driver, err = driver.New(r.belowDriver(), s.Shape.Engine); err != nil {
		return nil, errors.Join(err, l.close())
	}
	r.Driver, r.step = l.driver, s.step
	r.Driver.LimitSteps(settings.Steps, s.step)
	r.Driver.Recompile()
	r.startInterpreter(settings)
	r.Interpreter.Recognizers = s.recognizers
	s.kernel(r.Parts)
	s.tasks(r.Driver)
	r.Tools = s.tools(r.Parts, settings.Ask)
	r.startChecker(settings)
	return o, nil
}

// A lease is a runner that one machine at a time has the use of.
type lease struct {
	*runner
	words dict.Table
	image *core.Image
	pool  *sync.Pool
}

// A runner is a core that holds a snapshot's image, and a driver that knows only the snapshot's words.
type runner struct {
	core   *core.Core
	driver *driver.Driver
	idle   atomic.Bool
}

func (s *Snapshot) lease(metered bool) (*lease, error) {
	pool := &s.idle
	if metered {
		pool = &s.idleMetered
	}
	l, _ := pool.Get().(*lease)
	if l == nil {
		c, err := core.NewFromImage(s.space.Image)
		if err != nil {
			return nil, noMemory(s.Shape, err)
		}
		l = &lease{&runner{core: c}, s.words.Table(), s.space.Image, pool}
		runtime.AddCleanup(l, (*runner).closeIfIdle, l.runner)
	}
	l.idle.Store(false)
	return l, nil
}

// end gives the runner back to the pool, if it is fit for another machine.
func (l *lease) end(words *dict.Dictionary) error {
	if !l.driver.Detach() {
		return l.close()
	}
	if err := l.core.Restore(l.image); err != nil {
		return errors.Join(err, l.close())
	}
	l.words = words.Vacate()
	l.idle.Store(true)
	l.pool.Put(l)
	return nil
}

// closeIfIdle is for when the pool has let go. A host may still hold some memory of a machine that it never closed.
func (r *runner) closeIfIdle() {
	if r.idle.Load() {
		_ = r.close() // there is nobody to tell
	}
}

func (r *runner) close() error {
	if r.driver == nil {
		return r.core.Close()
	}
	return errors.Join(r.driver.Close(), r.core.Close())
}
