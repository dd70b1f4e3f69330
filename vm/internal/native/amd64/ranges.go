package amd64

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/native/x86"
)

// The instructions on ranges of bytes check their ranges in place, and then call a loop in the runtime.
// A loop gets offsets into valid memory in AX and DX and a length in CX, and keeps every register but those.
type rangeLoops struct{ move, fill, compare uint64 }

func (c *compiler) ranges(op code.Op) {
	switch op {
	case code.Move:
		from, to, length := c.cell(2), c.cell(1), c.cell(0)
		refuse := c.decline()
		c.checkRange(x86.AX, from, length, refuse)
		c.checkRange(x86.DX, to, length, refuse)
		c.move(x86.CX, length)
		c.Call(c.Absolute(c.loops.move))
		c.drop(cells, 3)
	case code.Fill:
		to, length, filler := c.cell(2), c.cell(1), c.cell(0)
		c.checkRange(x86.DX, to, length, c.decline())
		c.move(x86.CX, length)
		c.RM(x86.LoadByte, x86.AX, x86.R(filler))
		c.Call(c.Absolute(c.loops.fill))
		c.drop(cells, 3)
	case code.Compare:
		first, second, length, result := c.cell(2), c.cell(1), c.cell(0), c.take(cells)
		refuse := c.decline()
		c.checkRange(x86.AX, first, length, refuse)
		c.checkRange(x86.DX, second, length, refuse)
		c.move(x86.CX, length)
		c.Call(c.Absolute(c.loops.compare))
		c.move(result, x86.AX)
		c.replace(cells, 3, result)
	}
}

// checkRange leaves in offset where a range starts in valid memory, which for an empty one is 0. It uses CX.
func (c *compiler) checkRange(offset, address, length x86.Reg, refuse x86.Label) {
	c.RM(x86.Lea, offset, x86.At(address, -core.FirstAddress))
	c.move(x86.CX, length)
	c.RM(x86.Test, x86.CX, x86.R(x86.CX))
	c.RM(x86.MoveIf(x86.Equal), offset, x86.R(x86.CX))
	c.RM(x86.Add|x86.Wide, x86.CX, x86.R(offset))
	c.MI(x86.Cmp|x86.Wide, x86.R(x86.CX), int32(len(c.core.Valid)))
	c.JumpIf(x86.Above, refuse)
}

// The registers through which the loops pass bytes. They save the first, and the second is scratch.
const (
	spare     = x86.BX
	wideSpare = x86.X15
)

// A chunk is as much as a loop handles in one turn.
type chunk struct {
	size        int32
	through     x86.Reg
	load, store x86.Op
}

func validAt(offset x86.Reg) x86.Operand { return x86.Indexed(stateReg, offset, 0, validStart) }

// eachChunk emits loops that use up CX, in the widest steps that fit.
func (b *BackEnd) eachChunk(turn func(chunk)) {
	for _, k := range []chunk{
		{16, wideSpare, x86.LoadBlock, x86.StoreBlock}, {4, spare, x86.Load, x86.Store}, {1, spare, x86.LoadByte, x86.StoreByte},
	} {
		again, test := b.NewLabel(), b.NewLabel()
		b.Jump(test)
		b.Bind(again)
		b.MI(x86.Sub, x86.R(x86.CX), k.size)
		turn(k)
		b.Bind(test)
		b.MI(x86.Cmp, x86.R(x86.CX), k.size)
		b.JumpIf(x86.AboveOrEqual, again)
	}
}

func (b *BackEnd) emitRangeLoops() {
	begin := func() uint64 {
		b.Align(32)
		defer b.M(x86.Push, x86.R(spare))
		return b.Here()
	}
	end := func() {
		b.M(x86.Pop, x86.R(spare))
		b.Return()
	}
	advance := func(n int32) {
		b.MI(x86.Add, x86.R(x86.AX), n)
		b.MI(x86.Add, x86.R(x86.DX), n)
	}

	b.loops.move = begin()
	downward := b.NewLabel()
	b.RM(x86.Load, spare, x86.R(x86.DX))
	b.RM(x86.Sub, spare, x86.R(x86.AX))
	b.RM(x86.Cmp, spare, x86.R(x86.CX))
	b.JumpIf(x86.Below, downward) // the target starts inside the source
	b.eachChunk(func(k chunk) {
		b.RM(k.load, k.through, validAt(x86.AX))
		b.RM(k.store, k.through, validAt(x86.DX))
		advance(k.size)
	})
	end()
	b.Bind(downward)
	b.RM(x86.Add, x86.AX, x86.R(x86.CX))
	b.RM(x86.Add, x86.DX, x86.R(x86.CX))
	b.eachChunk(func(k chunk) {
		advance(-k.size)
		b.RM(k.load, k.through, validAt(x86.AX))
		b.RM(k.store, k.through, validAt(x86.DX))
	})
	end()

	b.loops.fill = begin() // with the byte in AX
	b.Set(spare, 0x0101_0101_0101_0101)
	b.RM(x86.Mul|x86.Wide, spare, x86.R(x86.AX))
	b.RM(x86.FOfBits, wideSpare, x86.R(spare))
	b.RM(x86.Interleave, wideSpare, x86.R(wideSpare))
	b.eachChunk(func(k chunk) {
		b.RM(k.store, k.through, validAt(x86.DX))
		b.MI(x86.Add, x86.R(x86.DX), k.size)
	})
	end()

	b.loops.compare = begin() // which leaves its result in AX
	same, differ := b.NewLabel(), b.NewLabel()
	again := b.Mark()
	b.MI(x86.Sub, x86.R(x86.CX), 1)
	b.JumpIf(x86.Below, same)
	b.RM(x86.LoadByte, spare, validAt(x86.DX))
	b.RM(x86.CmpByte, spare, validAt(x86.AX))
	b.JumpIf(x86.NotEqual, differ)
	advance(1)
	b.Jump(again)
	b.Bind(same)
	b.Set(x86.AX, 0)
	end()
	b.Bind(differ)
	b.RM(x86.Sbb, x86.AX, x86.R(x86.AX))
	b.MI(x86.Or, x86.R(x86.AX), 1)
	b.M(x86.Neg, x86.R(x86.AX))
	end()
}
