package ssa

import (
	"fmt"
	"weak"

	"github.com/neonforth/neonforth/vm/internal/optimise"
)

// Linking is what a back end says of calls.
type Linking struct {
	// Own is the convention that the word must keep to, or nil.
	Own *Convention
	// Callee gives that of another word. With nil, each is passed the top cell and passes one back.
	Callee func(word int32) Convention
}

// A Compiler makes one Func after another, in the same memory.
type Compiler struct {
	Machine
	// Verify, if it is not nil, checks the form after each pass, as [Func.Verify] does. A fault in it is a panic.
	Verify func(*Func) error

	last weak.Pointer[Func] // whose memory serves again, until the collector wants it
}

var passes = [...]struct {
	name string
	run  func(*Func)
}{
	{"loops", findLoops},
	{"phis", removePhis},
	{"number", numberValues},
	{"phis again", removePhis},
	{"hoist", hoist},
	{"prove", prove},
	{"reduce", reduce},
	{"sweep", sweep},
	{"choose", choose},
	{"fuel", placeFuel},
}

// Compile builds the form of a job, and runs the passes.
func (c *Compiler) Compile(job optimise.Job, linking Linking) *Func {
	f := c.last.Value()
	if f == nil {
		f = &Func{constants: map[int64]*Value{}}
		c.last = weak.Make(f)
	}
	f.reset(c.Machine)
	build(f, job, linking)
	for _, pass := range passes {
		pass.run(f)
		if c.Verify == nil {
			continue
		}
		if err := c.Verify(f); err != nil {
			panic(fmt.Sprintf("ssa: after the pass %q, %v\n%v", pass.name, err, f))
		}
	}
	return f
}

func (f *Func) reset(m Machine) {
	clear(f.constants)
	f.Blocks, f.Loops, f.Values, f.Machine = f.Blocks[:0], nil, 0, m
	f.values.reset()
	f.blocks.reset()
	f.states.reset()
	f.items.reset()
	f.lists.reset()
}
