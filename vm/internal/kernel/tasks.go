package kernel

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/driver"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/space"
	"github.com/neonforth/neonforth/vm/internal/state"
)

// defineTaskWords declares what the library makes Gforth's tasks of, and the classes Task and Generator.
func (k *kernel) defineTaskWords() {
	k.Words.SetCurrent(dict.Private)
	k.addPrimitives(false, []primitive{
		{"(up)", "( -- addr )", "The user area of the running task or generator.", is(lit(space.Up), op(code.Fetch))},
		{"(main-task)", "( -- task )", "The task that reads the source.", is(lit(space.MainTask))},
	})
	switching := func(name, effect, doc string, run state.Func) {
		k.Words.Define(name, effect, doc, ordinary, run).Switches = true
	}
	onTask := func(run func(*driver.Driver, *driver.Task)) state.Func {
		return state.Using(func(k *kernel) { run(k.Driver, k.popTask()) })
	}
	switching("(pause)", "( -- )", "Give the other tasks a turn.", func(t *state.Table) { state.Of[*driver.Driver](t).Pause() })
	switching("(stop)", "( -- )", "Give up the turn until woken.", state.Using((*driver.Driver).Stop))
	switching("(end-task)", "( task -- )", "End a task.", onTask((*driver.Driver).EndTask))
	switching("(kill)", "( task -- )", "End a task, and free it.", onTask((*driver.Driver).KillTask))
	switching("(resume)", "( generator -- x true | false )", "Run a generator until it yields or ends.", onTask((*driver.Driver).Resume))
	switching("(yield)", "( x -- )", "Give x to the generator's reader.", state.Using((*driver.Driver).Yield))

	start := k.helper("pass", "( i*x n task -- j*x flag )", func(k *kernel) {
		t := k.popTask()
		k.Driver.StartTask(t, k.PopCount())
	})
	k.declare(dict.Private, []declaration{
		{"(new-task)", "( size kind -- task )", "Make a task: 0 is Gforth's, 1 an object's, and 2 a generator.", ordinary, func(k *kernel) {
			kind := driver.TaskKind(min(k.PopCount(), int(driver.Generator)))
			k.Push(k.Driver.NewTask(k.popClamped(), kind))
		}},
		{"(pass)", "( i*x n task -- )", "Have a task run the rest of this word with n cells, and return from it.", compiling, func(k *kernel) {
			k.Compiler.Need().Part.Routine.Forks = true
			k.Compiler.Compile(start.Call())
			k.Compiler.JumpAhead(code.ZBranch, "activate", "then")
			k.Compiler.Compile(k.Words.Original("exit").Call())
			k.Compiler.Then("then", "activate")
		}},
		{"(?xt)", "( xt -- xt )", "Throw unless it is one, while its giver can still be blamed.", ordinary, func(k *kernel) { k.Push(k.popWord().Token()) }},
		{"(this-task)", "( -- task )", "The task whose turn it is.", ordinary, func(k *kernel) { k.Push(k.Driver.ThisTask()) }},
		{"(asleep!)", "( task flag -- )", "Take a task's turns away, or give them back.", ordinary, func(k *kernel) {
			asleep := k.Pop64() != 0
			k.Driver.SetAsleep(k.popTask(), asleep)
		}},
		{"(under-way?)", "( task -- flag )", "Has it been started, and not ended?", ordinary, func(k *kernel) { k.PushFlag(k.popTask().UnderWay()) }},
		{"(join)", "( task -- flag )", "Have the running task woken when another ends; false if that is not under way.", ordinary, func(k *kernel) {
			k.PushFlag(k.Driver.Join(k.Pop64()))
		}},
		{"(await-unlock)", "( mutex -- )", "Have the running task woken when a lock is given up.", ordinary, func(k *kernel) { k.Driver.AwaitUnlock(k.Pop()) }},
		{"(unlocked)", "( mutex -- )", "Wake the tasks that wait for a lock.", ordinary, func(k *kernel) { k.Driver.Unlocked(k.Pop()) }},
		{"(alone?)", "( -- flag )", "Can no other task run?", ordinary, func(k *kernel) { k.PushFlag(k.Driver.Alone()) }},
		{"(pad)", "( -- addr )", "Give the running task a pad.", ordinary, func(k *kernel) { k.Push(k.Driver.Pad()) }},
		{"(uallot)", "( n -- offset )", "Reserve n bytes of every task's user area.", ordinary, (*kernel).allotUser},
	})
}

func (k *kernel) popTask() *driver.Task { return k.Driver.Task(k.Pop64()) }

func (k *kernel) allotUser() {
	n, was := k.popClamped(), k.users
	offset := k.Memory.CellSize() + was
	if n < 0 || n > space.UserSize-offset {
		k.Faults.Throwf(fault.Dictionary, "dictionary overflow: a task has %d bytes for user variables", space.UserSize)
	}
	k.Words.OnForget(func() { k.users = was })
	k.users += k.Memory.Aligned(n)
	for area := range k.Driver.UserAreas {
		clear(k.Memory.Bytes(area+offset, n))
	}
	k.Push(offset)
}
