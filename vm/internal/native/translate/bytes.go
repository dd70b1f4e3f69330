package translate

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/native/cpu"
	"github.com/neonforth/neonforth/vm/internal/ssa"
)

// The instructions on ranges of bytes check their ranges in place, and then call a loop in the runtime.
// A loop gets offsets into valid memory in a and x and a length in b, and keeps every register but those.
type rangeLoops struct{ move, fill, compare uint64 }

func (c *compiler) bytes(v *ssa.Value) {
	op, first, second, third := v.Op, c.use(v.Args[0]), c.use(v.Args[1]), c.use(v.Args[2])
	refuse := c.exit(v)
	if op == code.Fill {
		c.checkRange(c.x, first, second, refuse)
		c.move(c.b, second)
		c.Load(1, c.a, cpu.R(third))
	} else {
		c.checkRange(c.a, first, third, refuse)
		c.checkRange(c.x, second, third, refuse)
		c.move(c.b, third)
	}
	c.Call(c.Absolute(map[code.Op]uint64{code.Move: c.loops.move, code.Fill: c.loops.fill, code.Compare: c.loops.compare}[op]))
	if op == code.Compare {
		c.move(c.result(v, v.Args...), c.a)
	}
}

func (t *Translator) validAt(offset cpu.Reg) cpu.Operand {
	return cpu.Indexed(t.roles.State, offset, 0, core.ValidOffset)
}

// checkRange leaves in offset where a range starts in valid memory, which for an empty one is 0. It uses b.
func (c *compiler) checkRange(offset, address, length cpu.Reg, refuse cpu.Label) {
	c.Sum(c.cell, offset, cpu.At(address, -core.FirstAddress))
	c.Select(c.cell, c.Compare(code.Eq, c.cell, cpu.R(length), cpu.K(0)), offset, length)
	c.move(c.b, length)
	if carry, _ := c.Add(8, c.b, cpu.R(offset)); c.wide() {
		c.JumpIf(carry, refuse)
	}
	c.jumpWhen(8, cpu.R(c.b), code.UGt, cpu.K(int32(len(c.core.Valid))), refuse)
}

// eachChunk emits loops that use up b in steps of the given sizes, and pass the bytes through a register.
func (t *Translator) eachChunk(turn func(size cpu.Size, through cpu.Reg), sizes ...cpu.Size) {
	for _, size := range sizes {
		through, done := t.passing[0], t.NewLabel()
		if size == 16 {
			through = t.roles.FloatScratch
		}
		t.jumpWhen(4, cpu.R(t.b), code.ULt, cpu.K(int32(size)), done)
		again := t.Mark()
		turn(size, through)
		t.step(-size, t.b)
		t.jumpWhen(4, cpu.R(t.b), code.UGe, cpu.K(int32(size)), again)
		t.Bind(done)
	}
}

func (t *Translator) step(by cpu.Size, registers ...cpu.Reg) {
	for _, r := range registers {
		t.Compute(code.Add, 4, r, r, cpu.K(int32(by)))
	}
}

func (t *Translator) emitRangeLoops() {
	spare := t.passing[0]
	begin := func() uint64 {
		t.Align(32)
		defer t.Push(spare)
		return t.Here()
	}
	end := func() {
		t.Pop(spare)
		t.Return()
	}
	transfer := func(size cpu.Size, through cpu.Reg) {
		t.Load(size, through, t.validAt(t.a))
		t.Store(size, t.validAt(t.x), cpu.R(through))
	}

	t.loops.move = begin()
	downward := t.NewLabel()
	t.Compute(code.Sub, 4, spare, t.x, cpu.R(t.a))
	t.jumpWhen(4, cpu.R(spare), code.ULt, cpu.R(t.b), downward) // the target starts inside the source
	t.eachChunk(func(size cpu.Size, through cpu.Reg) {
		transfer(size, through)
		t.step(size, t.a, t.x)
	}, 16, 4, 1)
	end()
	t.Bind(downward)
	t.Compute(code.Add, 4, t.a, t.a, cpu.R(t.b))
	t.Compute(code.Add, 4, t.x, t.x, cpu.R(t.b))
	t.eachChunk(func(size cpu.Size, through cpu.Reg) {
		t.step(-size, t.a, t.x)
		transfer(size, through)
	}, 16, 4, 1)
	end()

	t.loops.fill = begin() // with the byte in a
	t.Set(spare, 0x0101_0101_0101_0101)
	t.Compute(code.Mul, 8, spare, spare, cpu.R(t.a))
	t.Spread(t.roles.FloatScratch, spare)
	t.eachChunk(func(size cpu.Size, through cpu.Reg) {
		t.Store(size, t.validAt(t.x), cpu.R(through))
		t.step(size, t.x)
	}, 16, 4, 1)
	end()

	t.loops.compare = begin() // which leaves its result in a
	differ, other := t.NewLabel(), t.passing[1]
	t.Push(other)
	byBytes := t.NewLabel()
	t.eachChunk(func(cpu.Size, cpu.Reg) {
		t.Load(8, spare, t.validAt(t.a))
		t.jumpWhen(8, cpu.R(spare), code.Ne, t.validAt(t.x), byBytes)
		t.step(8, t.a, t.x)
	}, 8)
	t.Bind(byBytes)
	t.eachChunk(func(cpu.Size, cpu.Reg) {
		t.Load(1, spare, t.validAt(t.a))
		t.Load(1, other, t.validAt(t.x))
		t.jumpWhen(4, cpu.R(spare), code.Ne, cpu.R(other), differ)
		t.step(1, t.a, t.x)
	}, 1)
	t.Set(t.a, 0)
	t.Pop(other)
	end()
	t.Bind(differ)
	t.Flag(t.cell, t.Compare(code.ULt, 4, cpu.R(spare), cpu.R(other)), t.a)
	t.Compute(code.Or, t.cell, t.a, t.a, cpu.K(1))
	t.Pop(other)
	end()
}
