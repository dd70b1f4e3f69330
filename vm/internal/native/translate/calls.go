package translate

import (
	"cmp"
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/native/cpu"
	"github.com/neonforth/neonforth/vm/internal/optimise"
	"github.com/neonforth/neonforth/vm/internal/ssa"
)

// A routine is what is kept of one that has been compiled.
type routine struct {
	entry, quick core.Address
	ssa.Convention
	inGo         bool
	exits, homes int // where its own begin
}

type returnPoint struct {
	pc    int
	label cpu.Label
}

func (t *Translator) search(entry core.Address) int {
	i, _ := slices.BinarySearchFunc(t.routines, entry, func(r routine, a core.Address) int { return cmp.Compare(r.entry, a) })
	return i
}

func (t *Translator) routineAt(entry core.Address) *routine { return &t.routines[t.search(entry)] }

// forget drops the routines from an address on.
func (t *Translator) forget(from core.Address) {
	if i := t.search(from); i < len(t.routines) {
		t.routines, t.exits, t.homes = t.routines[:i], t.exits[:t.routines[i].exits], t.homes[:t.routines[i].homes]
	}
}

// Detour returns code that sends the callers of one routine to another that has replaced it, and where to put that.
func (t *Translator) Detour(old, new core.Address) (at core.Address, text []byte) {
	at = t.routineAt(old).quick
	t.Start(uint64(at))
	t.In(cpu.Cold) // where nothing is padded
	t.Jump(t.Absolute(uint64(t.routineAt(new).quick)))
	t.In(cpu.Hot)
	return at, t.Finish()
}

// callee returns how a word is best called.
func (t *Translator) callee(word int32) routine {
	entry, inGo := t.link(word)
	if inGo {
		return routine{inGo: true}
	} else if entry == 0 {
		return routine{Convention: ssa.Convention{Arguments: 1, Results: 1}}
	}
	return *t.routineAt(entry)
}

// describe says where the driver can come in, and where calls return to.
func (c *compiler) describe(job optimise.Job, at core.Address) (compiled core.Compiled) {
	if c.f.Whole {
		compiled.Entry = at
	} else {
		compiled.Anchors = []core.Anchor{{PC: job.From, Address: at}}
	}
	compiled.Returns = make([]core.Anchor, len(c.returns))
	for i, r := range c.returns {
		compiled.Returns[i] = core.Anchor{PC: r.pc, Address: core.Address(c.Address(r.label))}
	}
	slices.SortFunc(compiled.Returns, func(a, b core.Anchor) int { return cmp.Compare(a.Address, b.Address) })
	const exitSize, homeSize = 32, 32
	compiled.Size = exitSize*len(c.stubs) + homeSize*len(c.homes[c.firstHome:])
	return compiled
}

// prologue emits the entry for a caller that passes only the top cell, and then the quick one.
func (c *compiler) prologue() {
	if !c.f.Whole {
		c.quick = c.Mark()
		return
	}
	if c.f.Arguments == 0 {
		c.Store(c.cell, c.stacked(0), cpu.R(c.passing[0]))
	}
	for i := 1; i < c.f.Arguments; i++ {
		c.Load(c.cell, c.passing[i], c.stacked(-i))
	}
	c.quick = c.Mark()
	c.moveFrame(-c.f.Frame)
}

func (c *compiler) moveFrame(slots int) {
	if slots != 0 {
		c.Compute(code.Add, 8, c.roles.Frame, c.roles.Frame, cpu.K(8*int32(slots)))
	}
}

// transfer compiles calls, and what goes with them.
func (c *compiler) transfer(v *ssa.Value) {
	switch v.Op {
	case ssa.Passed:
		c.assign(v, c.passing[v.N])
	case ssa.CheckFrame:
		c.jumpWhen(8, cpu.R(c.roles.Frame), code.ULt, c.saved(savedFloor), c.exit(v))
	case ssa.CheckWord:
		index := c.use(v.Args[0])
		c.Load(4, c.a, c.field(core.OffsetWords))
		c.jumpWhen(c.cell, cpu.R(index), code.UGe, cpu.R(c.a), c.exit(v))
		c.jumpWhen(4, cpu.R(index), code.Eq, cpu.K(0), c.exit(v))
	case code.Lookup:
		class, index := c.use(v.Args[0]), c.result(v)
		c.Sum(c.cell, index, cpu.At(class, -core.ClassBase))
		c.Load(8, c.a, c.field(core.OffsetSelectors))
		c.Load(8, c.a, cpu.At(c.a, 8*int32(v.N)))
		c.jumpWhen(8, cpu.R(index), code.UGe, cpu.At(c.a, 8), c.exit(v))
		c.Load(8, c.a, cpu.At(c.a, 0))
		c.Load(4, index, cpu.Indexed(c.a, index, 2, 0))
		c.jumpWhen(4, cpu.R(index), code.Eq, cpu.K(0), c.exit(v))
	case code.Call:
		c.pass(v.Args)
		c.call(int32(v.N))
	case code.Execute:
		c.copyValue(move{v.Args[0], c.locate(v.Args[0]), cpu.R(c.x)})
		c.pass(v.Args[1:])
		c.CallAt(c.entry())
	}
	if v.Op.Calls() {
		c.returns = append(c.returns, returnPoint{int(v.M) + 1, c.Mark()})
		c.freeAll()
	}
}

func (c *compiler) call(word int32) {
	if word == c.word && c.f.Whole {
		c.Call(c.quick)
		return
	}
	switch callee := c.callee(word); {
	case callee.inGo:
		// Go comes back by a jump, so a call here would put the processor's return predictions out of step.
		back := c.NewLabel()
		c.Set(c.x, uint64(word))
		c.AddressOf(c.a, back)
		c.Push(c.a)
		c.Jump(c.Absolute(c.calledGo))
		c.Bind(back)
	case callee.quick != 0:
		c.Call(c.Absolute(uint64(callee.quick)))
	default:
		c.Set(c.x, uint64(word))
		c.CallAt(c.field(core.OffsetEntries + 8*word))
	}
}
