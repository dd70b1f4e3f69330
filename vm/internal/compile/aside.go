package compile

import (
	"context"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/space"
)

// Aside runs load, which interprets some of the library, as if the program were not there: nothing is being defined,
// nothing watches, and nothing can interrupt. If the stacks lack room for that, it throws before it begins.
func (in *Interpreter) Aside(load func()) {
	in.stacks.Check(code.Effect{Out: 64, FOut: 8})
	compiler, locals, library, thrower := *in.Compiler, in.StoppedLocals, in.reader.Library, *in.faults
	state, base := in.memory.Fetch64(space.State), in.memory.Fetch64(space.Base)
	in.driver.Aside(func() {
		defer func() {
			*in.Compiler, in.StoppedLocals, in.reader.Library, *in.faults = compiler, locals, library, thrower
			in.memory.Store64(space.State, state)
			in.memory.Store64(space.Base, base)
		}()
		in.Current, in.open, in.StoppedLocals, in.reader.Library = nil, nil, nil, true
		in.faults.Context = context.Background()
		in.SetCompiling(false)
		in.memory.Store(space.Base, 10)
		load()
	})
}
