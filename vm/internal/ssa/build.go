package ssa

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/optimise"
)

// PieceSize is about the most instructions that are compiled at once, which bounds the time and the memory that it takes.
const PieceSize = 1 << 12

// A builder goes through the blocks of a plan in order, with a picture of the stacks and the slots.
// So shuffles and locals make no values of their own.
type builder struct {
	writer
	job     optimise.Job
	linking Linking
	now     picture

	first  int     // the plan's block that the piece begins with
	stages []stage // for that one and the rest of the piece
	at, pc int

	arrived int // the latest block that was begun in order; at differs while another is copied
	copied  int
}

// A stage is what the builder knows of one of the plan's blocks.
type stage struct {
	edges   []edge // that wait for it
	within  int    // the head of the innermost loop around it, or -1
	loopEnd int    // of its own loop, with any that begin in that one
	head    *Block
	shape   picture // that the head expects
}

// An edge is a block that still needs its Jump.
type edge struct {
	block *Block
	picture
}

func build(f *Func, job optimise.Job, linking Linking) {
	b := &builder{writer: writer{Func: f}, job: job, linking: linking, pc: max(job.From, 0)}
	f.Whole, f.Frame = job.From == optimise.Entry, job.Frame
	b.first = job.BlockAt(int32(b.pc))
	b.at = b.first
	b.findStages()
	b.begin(b.newBlock(false))
	b.now.items[Slots] = make([]item, min(job.Frame, optimise.TrackedSlots))
	b.enter()
	b.stage(b.first).edges = []edge{{b.block, b.now}}
	for i := range b.stages {
		if len(b.stages[i].edges) > 0 {
			b.arrive(b.first + i)
			b.translate(b.first + i)
		}
	}
}

func (b *builder) stage(block int) *stage { return &b.stages[block-b.first] }

// findStages ends the piece with the loop that it begins with, or else when it is long and in no short loop.
func (b *builder) findStages() {
	var open []int
	start, uncut := b.pc, 0
	for i, block := range b.job.Blocks[b.first:] {
		for len(open) > 0 && b.stage(open[len(open)-1]).loopEnd <= block.Start {
			open = open[:len(open)-1]
		}
		loopIsOver := !b.Whole && b.job.Blocks[b.first].LoopEnd != 0 && len(open) == 0
		if i > 0 && (loopIsOver || block.Start-start >= PieceSize && block.Start >= uncut || block.Start-start >= 3*PieceSize) {
			return
		}
		s := stage{within: -1, loopEnd: block.LoopEnd}
		if len(open) > 0 {
			s.within = open[len(open)-1]
		}
		if b.stages = append(b.stages, s); block.LoopEnd == 0 {
			continue
		}
		for _, outer := range open {
			b.stage(outer).loopEnd = max(b.stage(outer).loopEnd, block.LoopEnd)
		}
		if open = append(open, b.first+i); block.LoopEnd-block.Start < 2*PieceSize {
			uncut = max(uncut, block.LoopEnd)
		}
	}
}

func (b *builder) enter() {
	plan := b.job.Plan
	b.Convention = Convention{min(plan.Blocks[0].Need.Data, MaxPassed), 1}
	if plan.Known {
		b.Results = max(0, min(plan.Blocks[0].Need.Data+plan.Change.Data, MaxPassed))
	}
	if b.linking.Own != nil {
		b.Convention = *b.linking.Own
	}
	if b.Whole {
		b.receive(b.Arguments, b.Arguments)
		if !plan.Leaf {
			b.checked(CheckFrame)
		}
	}
	if !plan.Blocks[b.first].Anchor {
		b.checkDepths(b.first)
	}
}

// receive pictures the top cells as passed, and says how many of them are not at home.
func (b *builder) receive(cells, dirty int) {
	b.now.items[Cells] = make([]item, cells, cells+4)
	for n := range cells {
		v := b.add(Passed)
		v.N, *b.now.at(Cells, n) = int64(n), item{v, n >= dirty}
	}
}

// checkDepths needs the depths to be up to date.
func (b *builder) checkDepths(block int) {
	need, grow := b.job.Checks(block)
	b.pc = b.job.Blocks[block].Start
	for area, limits := range [...][2]int{Cells: {need.Data, grow.Data}, Floats: {need.Float, grow.Float}} {
		if limits != [2]int{} {
			v := b.checked(CheckDepth)
			v.Area, v.N, v.M, v.Reason = Area(area), int64(limits[0]), int64(limits[1]), core.Short
		}
	}
}

// checked adds an operation that may decline the current instruction.
func (b *builder) checked(op code.Op, args ...*Value) *Value {
	v := b.add(op, args...)
	v.State, v.Reason = b.state(), core.Declined
	return v
}

func (b *builder) newBlock(rare bool) *Block {
	block := &b.blocks.take(1)[0]
	block.Rare, block.Preds, block.Succs = rare, block.room[:0:2], block.room[2:2]
	block.Values = b.lists.take(4)[:0]
	return block
}

// begin makes a block the last in the order, and the current one. If it had a place before, findLoops closes that up.
func (b *builder) begin(block *Block) {
	block.Index, b.block = len(b.Blocks), block
	b.Blocks = append(b.Blocks, block)
}

func (b *builder) end(op code.Op, args ...*Value) *Value {
	v := b.newValue(op, args...)
	v.Block, b.block.End = b.block, v
	return v
}

func link(from, to *Block) { from.Succs, to.Preds = append(from.Succs, to), append(to.Preds, from) }

func (b *builder) leave(reason core.Reason) {
	v := b.end(Leave)
	v.State, v.Reason = b.state(), reason
}

func (b *builder) rare(pc int) bool { return b.job.Rare != nil && b.job.Rare[pc] }

// translate goes through one of the plan's blocks, and follows its edges.
func (b *builder) translate(at int) {
	block := &b.job.Blocks[at]
	for b.at, b.pc = at, block.Start; b.pc < block.End; b.pc++ {
		b.sendHome(Cells, maxHeld)
		b.sendHome(Floats, maxHeld)
		in := b.job.Instrs[b.pc]
		if in.Op.Jumps() {
			b.branch(in)
			return
		}
		if b.instruction(in); b.block.End != nil {
			return
		}
	}
	b.goTo(at + 1)
}

func (b *builder) branch(in code.Instr) {
	taken, next, zero := b.job.BlockAt(in.A), b.at+1, b.constant(0)
	switch in.Op {
	case code.Branch:
		b.goTo(taken)
	case code.ZBranch, code.NZBranch:
		flag := b.top(0)
		if b.drop(Cells, 1); in.Op == code.ZBranch {
			taken, next = next, taken
		}
		b.either(flag, taken, next)
	case code.Expect:
		b.expect(in, next, taken)
	case code.Loop:
		limit, index := b.load(Slots, int(in.B-1), false), b.binary(code.Add, b.load(Slots, int(in.B), false), b.constant(1))
		b.setSlot(in.B, index)
		b.either(b.binary(code.Ne, index, limit), taken, next)
	case code.PlusLoop:
		step, limit, index := b.top(0), b.load(Slots, int(in.B-1), false), b.load(Slots, int(in.B), false)
		b.drop(Cells, 1)
		// The loop ends if the distance to the limit changes sign, other than by wrapping round.
		before := b.binary(code.Sub, index, limit)
		after := b.binary(code.Add, before, step)
		var again *Value
		switch {
		case step.Op != Const:
			again = b.binary(code.Ge, b.binary(code.And, b.binary(code.Xor, before, after), b.binary(code.Xor, before, step)), zero)
		case step.N >= 0:
			again = b.binary(code.UGe, after, step)
		default:
			again = b.binary(code.UGe, before, b.constant(b.Width.Wrap(-step.N)))
		}
		b.setSlot(in.B, b.binary(code.Add, index, step))
		b.either(again, taken, next)
	}
}

// expect tests a guess. In a loop, the last wrong one hands back, so that the loop has no call on its account.
func (b *builder) expect(in code.Instr, right, wrong int) {
	s, start := b.stage(b.at), b.job.Blocks[wrong].Start
	test := b.end(If, b.top(0))
	test.Cond, test.N = code.Expect, int64(in.B)
	if s.within < 0 && s.loopEnd == 0 || b.job.Instrs[start].Op == code.Expect || b.wary(start) {
		b.fork(right, wrong)
		return
	}
	b.aside(func() {
		b.pc = start
		b.leave(core.Misguessed)
	})
	b.goTo(right)
}

// aside gives the current block, which ends in an If, a rare second successor that a function ends. It goes on in the first.
func (b *builder) aside(end func()) {
	from, now, pc := b.block, b.now, b.pc
	link(from, b.newBlock(from.Rare))
	link(from, b.newBlock(true))
	b.begin(from.Succs[1])
	b.now = now.clone()
	end()
	b.begin(from.Succs[0])
	b.now, b.pc = now, pc
}

// either goes to one of two blocks, by whether a cell is other than zero.
func (b *builder) either(flag *Value, yes, no int) {
	switch {
	case flag.Is(0):
		b.goTo(no)
	case flag.Op == Const:
		b.goTo(yes)
	default:
		b.end(If, flag, b.constant(0)).Cond = code.Ne
		b.fork(yes, no)
	}
}

// fork gives the current block its two successors.
func (b *builder) fork(yes, no int) {
	from, at, now, other := b.block, b.at, b.now, b.now.clone()
	targets := [2]int{yes, no}
	for _, to := range targets {
		link(from, b.newBlock(from.Rare || b.rare(b.job.Blocks[to].Start)))
	}
	first := 0
	if no != at+1 {
		first = 1
	}
	// The jump's side is dealt with first, so that the side that falls through is the last block so far.
	b.begin(from.Succs[first])
	b.now = other
	b.goTo(targets[first])
	b.begin(from.Succs[1-first])
	b.at, b.now = at, now
	b.goTo(targets[1-first])
}
