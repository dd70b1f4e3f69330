package translate

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/native/cpu"
)

// exception compiles what catch does.
func (c *compiler) exception(op code.Op) {
	handler := c.field(core.OffsetHandler)
	switch op {
	case code.Try:
		c.copy(4, c.slot(core.TryHandler), handler)
		c.copy(4, c.slot(core.TryFP), c.field(core.OffsetFP))
		c.copy(4, c.slot(core.TryAP), c.field(core.OffsetAP))
		for i := range core.KeptCells {
			c.copy(c.cell, c.slot(int32(core.TryCells+i)), c.stacked(i-core.KeptCells))
		}
		c.Sum(4, c.a, cpu.At(c.roles.Depth, -1))
		c.Store(4, c.slot(core.TrySP), cpu.R(c.a))
		c.returnIndex(c.a)
		c.Store(4, handler, cpu.R(c.a))
	case code.EndTry:
		c.copy(4, handler, c.slot(core.TryHandler))
	}
}

// emitThrow emits core.State.Catch, for a throw whose exit is in x. It takes that exit if Go must see
// the throw, or if there are cells to clear. It returns by a jump, which the processor predicts from where it last went.
func (t *Translator) emitThrow() {
	t.thrown = t.Here()
	refuse, restored := t.NewLabel(), t.NewLabel()
	thrown, frame, sp, n := t.passing[0], t.passing[1], t.passing[2], t.passing[3]
	kept := func(slot int32) cpu.Operand { return cpu.At(frame, 8*slot) }
	t.Load(4, frame, t.field(core.OffsetHandler))
	t.jumpWhen(4, cpu.R(frame), code.Eq, cpu.K(0), refuse)
	t.jumpWhen(4, cpu.R(frame), code.UGe, t.field(core.OffsetReach), refuse)
	t.Sum(8, frame, cpu.Indexed(t.roles.State, frame, 3, core.OffsetReturns))
	t.Load(4, t.b, kept(core.TryFP))
	t.jumpWhen(4, cpu.R(t.b), code.UGt, t.field(core.OffsetFP), refuse)
	t.Load(4, sp, kept(core.TrySP))
	t.Compute(code.Sub, 4, n, sp, cpu.R(t.roles.Depth)) // one less than the cells that the thrower has taken
	t.jumpWhen(4, cpu.R(n), code.Ge, cpu.K(core.KeptCells), refuse)

	t.Load(t.cell, thrown, t.stacked(0))
	t.jumpWhen(t.cell, cpu.R(thrown), code.Eq, t.field(core.OffsetStory), refuse)
	t.Sum(4, t.roles.Depth, cpu.At(sp, 1))
	for i := range int32(core.KeptCells) {
		t.jumpWhen(4, cpu.R(n), code.Lt, cpu.K(i), restored)
		t.copy(t.cell, t.stacked(int(-1-i)), kept(core.TrySlots-1-i))
	}
	t.Bind(restored)
	t.Store(4, t.field(core.OffsetFP), cpu.R(t.b))
	t.copy(4, t.field(core.OffsetAP), kept(core.TryAP))
	t.copy(4, t.field(core.OffsetHandler), kept(core.TryHandler))
	t.Sum(8, t.roles.Frame, kept(core.TrySlots+1))
	t.JumpAt(kept(core.TrySlots))
	t.Bind(refuse)
	t.Load(4, t.a, cpu.R(t.x))
	t.Jump(t.Absolute(t.declined))
}
