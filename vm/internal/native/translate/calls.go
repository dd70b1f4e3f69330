package translate

import (
	"cmp"
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/native/cpu"
	"github.com/neonforth/neonforth/vm/internal/optimise"
)

// A convention is how a routine that is known is best called.
type convention struct {
	entry, quickEntry  core.Address
	arguments, results int // how many of the top cells are in the passing registers at the quick entry, and at the return
}

func (t *Translator) conventionAt(entry core.Address) int {
	i, _ := slices.BinarySearchFunc(t.conventions, entry, func(k convention, a core.Address) int { return cmp.Compare(k.entry, a) })
	return i
}

// passingPicture has the top n cells in the passing registers, and all else at home.
func (c *compiler) passingPicture(n int) *picture {
	p := newPicture(min(c.plan.Frame, optimise.TrackedSlots))
	for _, r := range slices.Backward(c.passing[:n]) {
		p.values[cells] = append(p.values[cells], held(r))
	}
	return p
}

// returnPicture is passingPicture with all but the top cell at home too, for a caller that expects only that.
func (c *compiler) returnPicture(n int) *picture {
	p := c.passingPicture(n)
	for i := range n - 1 {
		p.values[cells][i].stored = true
	}
	return p
}

// pass emits the code that makes things as in a picture whose stacks' depths are up to date. It leaves x alone.
func (c *compiler) pass(from, to *picture) {
	to.depth, to.base = from.depth, from.depth
	c.rearrange(from, to)
}

func (c *compiler) prologue(at core.Address) {
	passed := func(n int) int { return min(max(n, 1), len(c.passing)) }
	c.own = convention{entry: at, arguments: passed(c.plan.Blocks[0].Need.Data), results: passed(c.plan.Results)}
	if c.plan.Resumable(0) {
		c.own.arguments = 1
	}
	for i := 1; i < c.own.arguments; i++ {
		c.Load(c.cell, c.passing[i], c.stacked(-i))
	}
	c.own.quickEntry = core.Address(c.Address(c.Mark()))
	c.conventions = append(c.conventions[:c.conventionAt(at)], c.own)

	c.now = c.passingPicture(c.own.arguments)
	c.moveFrame(-c.plan.Frame)
	if !c.plan.Leaf {
		c.declineWhen(8, cpu.R(c.roles.Frame), code.ULt, c.saved(savedFloor))
	}
	if size := len(c.plan.Instrs); !c.plan.Leaf || size > instrsPerFuel {
		c.JumpIf(c.Spend(c.roles.Fuel, int32(1+size/instrsPerFuel)), c.cold(func() { c.poll(0, c.labels[0]) }))
	}
}

func (c *compiler) moveFrame(slots int) {
	if slots != 0 {
		c.Compute(code.Add, 8, c.roles.Frame, c.roles.Frame, cpu.K(8*int32(slots)))
	}
}

// transfer compiles calls and returns.
func (c *compiler) transfer(in code.Instr) {
	switch in.Op {
	case code.Call:
		c.call(in.A)
	case code.Execute:
		c.Sum(c.cell, c.x, cpu.At(c.top(0), -core.TokenBase))
		refuse := c.decline()
		c.Load(4, c.a, c.field(core.OffsetWords))
		c.jumpWhen(c.cell, cpu.R(c.x), code.UGe, cpu.R(c.a), refuse)
		c.jumpWhen(4, cpu.R(c.x), code.Eq, cpu.K(0), refuse)
		c.drop(cells, 1)
		c.callIndexed()
	case code.Send:
		c.lookup(c.core.Selectors[in.A])
		c.callIndexed()
	case code.Lookup:
		result := c.take(cells)
		c.lookup(c.core.Selectors[in.A])
		c.move(result, c.x)
		c.push(cells, value{where: inRegister, reg: result, n: core.TokenBase})
	case code.Class:
		result := c.take(cells)
		c.Load(c.cell, result, c.address(c.core.Header(core.HeaderClass), c.cell))
		c.push(cells, held(result))
	case code.Exit:
		c.forgetDeadSlots(c.now, len(c.plan.Instrs))
		c.pass(c.now, c.returnPicture(c.own.results))
		c.moveFrame(c.plan.Frame)
		c.Return()
	}
}

func (c *compiler) leaveForCall(arguments int) {
	c.forgetDeadSlots(c.now, c.pc+1)
	c.pass(c.now, c.passingPicture(arguments))
}

// returnHere notes that a call returns to the next instruction, with some results in the passing registers.
func (c *compiler) returnHere(results int) {
	c.returns = append(c.returns, core.Anchor{PC: c.pc + 1, Address: core.Address(c.Address(c.Mark()))})
	e, depth := c.plan.EffectAt(c.pc), c.now.depth
	c.now = c.returnPicture(results)
	c.now.depth = [2]int{depth[cells] + e.Out - e.In, depth[floats] + e.FOut - e.FIn}
	c.now.base = c.now.depth
}

func (c *compiler) call(word int32) {
	callee := convention{arguments: 1, results: 1}
	entry, writtenInGo := c.link(word)
	if word == c.plan.Word {
		callee = c.own
	} else if entry != 0 {
		callee = c.conventions[c.conventionAt(entry)]
	}
	switch c.leaveForCall(callee.arguments); {
	case writtenInGo:
		// Go comes back by a jump, so a call here would put the processor's return predictions out of step.
		back := c.NewLabel()
		c.Set(c.x, uint64(word))
		c.AddressOf(c.a, back)
		c.Push(c.a)
		c.Jump(c.Absolute(c.called))
		c.Bind(back)
	case callee.quickEntry != 0:
		c.Call(c.Absolute(uint64(callee.quickEntry)))
	default:
		c.Set(c.x, uint64(word))
		c.CallAt(c.field(core.OffsetEntries + 8*word))
	}
	c.returnHere(callee.results)
}

// callIndexed calls the word whose index is in x. A site that keeps to one word has a jump of its own,
// and any other goes through the runtime's tree.
func (c *compiler) callIndexed() {
	c.leaveForCall(1)
	c.sites++
	hint := c.field(core.OffsetHints + 4*(c.sites&(core.HintCount-1)))
	c.Call(c.cold(func() {
		other, tree := c.NewLabel(), c.Absolute(c.tree)
		c.jumpWhen(4, cpu.R(c.x), code.Ne, hint, other)
		c.JumpAt(c.entry())
		c.Bind(other)
		c.jumpWhen(4, hint, code.Ne, cpu.K(0), tree)
		c.Store(4, hint, cpu.R(c.x))
		c.Jump(tree)
	}))
	c.returnHere(1)
}

// lookup leaves in x the index of the method that the top cell has for a selector.
func (c *compiler) lookup(selector *core.Selector) {
	c.Load(c.cell, c.x, c.address(c.core.Header(core.HeaderClass), c.cell))
	c.Sum(c.cell, c.x, cpu.At(c.x, -core.ClassBase))
	unknown := c.decline()
	c.Set(c.a, selector.Location())
	c.jumpWhen(8, cpu.R(c.x), code.UGe, cpu.At(c.a, 8), unknown)
	c.Load(8, c.a, cpu.At(c.a, 0))
	c.Load(4, c.x, cpu.Indexed(c.a, c.x, 2, 0))
	c.jumpWhen(4, cpu.R(c.x), code.Eq, cpu.K(0), unknown)
}
