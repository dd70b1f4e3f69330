package translate

import (
	"fmt"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/native/cpu"
	"github.com/neonforth/neonforth/vm/internal/optimise"
)

// instrsPerFuel is how many instructions one unit of fuel pays for.
const instrsPerFuel = 64

// A compiler compiles one routine.
type compiler struct {
	*Translator
	plan    *optimise.Plan
	unit    int
	own     convention
	labels  []cpu.Label // of each block
	checks  []cpu.Label // of each block's entrance; an anchor is its own
	starts  []*picture  // of each block, once an edge has reached it
	stop    cpu.Label   // declines the instruction in a
	returns []core.Anchor

	originals []cpu.Operand // of the copies

	block, pc int
	now       *picture
	pinned    cpu.Set
	lastUse   [cpu.RegCount]int
	clock     int
}

// Routine returns a routine's code, which is good until the next call, and its anchors.
// Any routine at or beyond its address has gone. There is no code if it would be out of all proportion.
func (t *Translator) Routine(plan *optimise.Plan, unit int, at core.Address) ([]byte, core.Compiled) {
	t.Start(uint64(at))
	c := &compiler{Translator: t, plan: plan, unit: unit, starts: make([]*picture, len(plan.Blocks))}
	for i, block := range plan.Blocks {
		c.labels = append(c.labels, t.NewLabel())
		if c.checks = append(c.checks, c.labels[i]); block.Entrance {
			c.checks[i] = t.NewLabel()
		}
	}
	c.stop = c.cold(func() {
		c.Set(c.x, uint64(unit))
		c.Jump(c.Absolute(c.declined))
	})
	c.prologue(at)
	for i := range plan.Blocks {
		c.block = i
		if c.compileBlock(plan.Blocks[i]); c.tooLarge() {
			return nil, core.Compiled{}
		}
	}
	compiled := core.Compiled{Returns: c.returns}
	for i, block := range plan.Blocks {
		if plan.Resumable(i) {
			compiled.Anchors = append(compiled.Anchors, core.Anchor{PC: block.Start, Address: core.Address(c.Address(c.checks[i]))})
		}
	}
	if text := t.Finish(); text != nil {
		return text, compiled
	}
	return t.Routine(plan, unit, at)
}

// tooLarge bounds the code of a routine that has many checks while much is away from home.
func (c *compiler) tooLarge() bool { return c.Total() > 1<<20+128*len(c.plan.Instrs) }

func (c *compiler) compileBlock(block optimise.Block) {
	i := c.block
	if c.pc = block.Start; block.Entrance {
		c.entrance()
	}
	if block.LoopEnd != 0 && !block.Anchor {
		c.Align(32)
	}
	c.Bind(c.labels[i])
	switch {
	case !block.Anchor:
		c.now, c.starts[i] = c.starts[i], c.shapeOnly(i)
	case c.plan.Resumable(i):
		c.now = c.passingPicture(1)
	}
	if block.Anchor {
		c.checkStacks(block, c.decline())
	}
	for ; c.pc < block.End; c.pc++ {
		if c.tooLarge() {
			return
		}
		c.forgetDeadSlots(c.now, c.pc)
		c.sendHome(cells, maxPictured)
		c.sendHome(floats, maxPictured)
		c.pinned = 0
		c.instruction(c.plan.Instrs[c.pc])
	}
	if c.plan.Instrs[block.End-1].Op.Continues() && !c.plan.EndsInCall(i) {
		c.goTo(i + 1)
	}
}

// entrance emits the way into the current block from an anchor's picture. It is out of the way unless a call returns to it.
func (c *compiler) entrance() {
	block, afterCall := c.plan.Blocks[c.block], c.plan.EndsInCall(c.block-1)
	c.now = c.passingPicture(1)
	refuse := c.decline()
	if !afterCall {
		c.In(cpu.Cold)
	}
	c.Bind(c.checks[c.block])
	c.checkStacks(block, refuse)
	// The depths are made relative to the block's own anchor, as if it had been reached from there.
	c.now.depth = [2]int{block.Depth.Data, block.Depth.Float}
	c.now.base = c.now.depth
	c.rearrange(c.now, c.starts[c.block])
	if !afterCall {
		c.Jump(c.labels[c.block])
	}
	c.In(cpu.Hot)
}

// shapeOnly returns what later edges need of a block's picture, which only a loop's head has.
func (c *compiler) shapeOnly(block int) *picture {
	if p := c.starts[block]; p != nil && c.plan.Blocks[block].LoopEnd != 0 {
		return p.clone()
	}
	return nil
}

func (c *compiler) forgetDeadSlots(p *picture, pc int) {
	live := c.plan.Live(pc)
	for slot := range p.values[slots] {
		if !live.Has(int32(slot)) {
			p.values[slots][slot] = value{}
		}
	}
}

// cold emits code out of the way, and returns its label.
func (c *compiler) cold(emit func()) cpu.Label {
	defer c.In(c.In(cpu.Cold))
	l := c.Mark()
	emit()
	return l
}

// decline returns cold code that hands the current instruction to the driver.
func (c *compiler) decline() cpu.Label {
	return c.cold(func() {
		c.settle()
		c.Jump(c.stop)
	})
}

// settle emits the code that puts everything home, and the current instruction's index in a.
func (c *compiler) settle() {
	for at, v := range c.now.each {
		if v.dirty() {
			c.store(c.now, at, *v)
		}
	}
	c.rebase(c.now.base, c.now.depth)
	c.Set(c.a, uint64(c.pc))
}

// declineWhen declines if a comparison holds.
func (c *compiler) declineWhen(size cpu.Size, left cpu.Operand, op code.Op, right cpu.Operand) {
	c.jumpWhen(size, left, op, right, c.decline())
}

// poll emits the code that gives Go a turn and then goes on at a label of a block.
func (c *compiler) poll(block int, at cpu.Label) {
	c.Set(c.a, uint64(c.plan.Blocks[block].Start))
	c.Set(c.x, uint64(c.unit))
	c.AddressOf(c.b, at)
	c.Jump(c.Absolute(c.polled))
}

func (c *compiler) checkStacks(b optimise.Block, refuse cpu.Label) {
	c.checkDepth(cpu.R(c.roles.Depth), b.Need.Data, b.Grow.Data, core.MaxDepth, refuse)
	c.checkDepth(c.field(core.OffsetFP), b.Need.Float, b.Grow.Float, core.MaxFloatDepth, refuse)
}

func (c *compiler) checkDepth(depth cpu.Operand, need, grow, limit int, refuse cpu.Label) {
	switch {
	case need+grow == 0:
	case need+grow > limit:
		c.Jump(refuse)
	case grow == 0:
		c.jumpWhen(4, depth, code.ULt, cpu.K(int32(need)), refuse)
	case need == 0:
		c.jumpWhen(4, depth, code.UGt, cpu.K(int32(limit-grow)), refuse)
	default:
		if depth.Kind == cpu.Memory {
			c.Load(4, c.a, depth)
			depth = cpu.R(c.a)
		}
		c.Sum(4, c.a, cpu.At(depth.Base, -int32(need)))
		c.jumpWhen(4, cpu.R(c.a), code.UGt, cpu.K(int32(limit-grow-need)), refuse)
	}
}

func (c *compiler) instruction(in code.Instr) {
	switch op := in.Op; op {
	case code.Lit, code.LongLit, code.Pick, code.Roll, code.Drop, code.PickN, code.Depth, code.FDepth, code.Local, code.SetLocal:
		c.shuffle(in)
	case code.Eq, code.Ne, code.Lt, code.Ge, code.Gt, code.Le, code.ULt, code.UGe, code.UGt, code.ULe:
		c.compare(op)
	case code.Add, code.Sub, code.Mul, code.And, code.Or, code.Xor, code.Shl, code.Shr, code.Sar,
		code.Min, code.Max, code.Div, code.Mod, code.FloorDiv, code.FloorMod:
		c.binary(op)
	case code.Negate, code.Abs:
		c.negate(op)
	case code.UMul, code.MMul, code.UMDiv, code.SMDiv, code.DAdd, code.DSub:
		c.double(op)
	case code.Fetch, code.CFetch, code.WFetch, code.SWFetch, code.Store, code.CStore, code.WStore, code.PlusStore,
		code.Bound, code.Element:
		c.access(op)
	case code.Move, code.Fill, code.Compare:
		c.ranges(op)
	case code.FLit, code.FPick, code.FRoll, code.FDrop, code.FAdd, code.FSub, code.FMul, code.FDiv,
		code.FNegate, code.FAbs, code.FSqrt, code.FLt, code.FLe, code.FEq, code.FFetch, code.FStore,
		code.FLocal, code.FSetLocal, code.DToF, code.FToD, code.BitsToF, code.FToBits:
		c.floating(in)
	case code.FSin, code.FCos, code.FExp, code.FLn:
		c.function(op)
	case code.Take, code.Give:
		c.spare(op)
	case code.RPush, code.RPick, code.RDrop, code.REnter, code.RLeave:
		c.auxiliary(in)
	case code.Try, code.EndTry, code.Throw:
		c.exception(op)
	case code.Branch, code.ZBranch, code.NZBranch, code.Expect, code.Loop, code.PlusLoop:
		c.branch(in)
	case code.Call, code.Execute, code.Send, code.Lookup, code.Class, code.Exit:
		c.transfer(in)
	case code.Imbalance, code.Fail:
		c.Jump(c.decline())
	default:
		panic(fmt.Sprintf("translate: %v is left after lowering", in))
	}
}
