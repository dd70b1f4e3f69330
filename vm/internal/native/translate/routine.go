package translate

import (
	"fmt"
	"weak"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/native/cpu"
	"github.com/neonforth/neonforth/vm/internal/optimise"
	"github.com/neonforth/neonforth/vm/internal/ssa"
)

// A compiler turns one Func into code.
type compiler struct {
	*Translator
	allocator
	f    *ssa.Func
	word int32
	unit int

	labels  []cpu.Label // of each block
	waiting [2]jump     // by section
	stubs   []stub
	quick   cpu.Label
	returns []returnPoint
	exited  exited

	firstHome int
}

// A jump ends a block. It waits to see which block comes next.
type jump struct {
	set, conditional bool
	cond             cpu.Cond
	yes, no          cpu.Label
}

// Routine returns a job's code, which is good until the next call. Any routine at or beyond its address has gone.
// There is no code if too many values would have to be spilled.
func (t *Translator) Routine(job optimise.Job, unit int, at core.Address) ([]byte, core.Compiled) {
	t.forget(at)
	linking := ssa.Linking{Callee: func(word int32) ssa.Convention { return t.callee(word).Convention }}
	if job.Replaces != 0 {
		linking.Own = &t.routineAt(job.Replaces).Convention
	}
	c := t.last.Value()
	if c == nil {
		c = new(compiler)
		t.last = weak.Make(c)
	}
	c.Translator, c.f, c.word, c.unit = t, t.Middle.Compile(job, linking), job.Word, unit
	c.study(c.f)
	own := routine{entry: at, Convention: c.f.Convention, exits: len(t.exits), homes: len(t.homes)}
	for c.firstHome = own.homes; ; {
		t.exits, t.homes = t.exits[:own.exits], t.homes[:own.homes]
		spilled := c.spills
		if c.emit(at); c.spills > core.SpillCount {
			t.exits, t.homes = t.exits[:own.exits], t.homes[:own.homes]
			return nil, core.Compiled{}
		} else if c.spills > spilled { // now that it is known which values to store as they are made
			continue
		}
		compiled := c.describe(job, at)
		own.quick = core.Address(c.Address(c.quick))
		if text := t.Finish(); text != nil {
			t.routines = append(t.routines, own)
			return text, compiled
		}
	}
}

func (c *compiler) emit(at core.Address) {
	c.Start(uint64(at))
	c.restart()
	c.labels, c.stubs, c.returns, c.waiting, c.exited = c.labels[:0], c.stubs[:0], c.returns[:0], [2]jump{}, exited{}
	for range c.f.Blocks {
		c.labels = append(c.labels, c.NewLabel())
	}
	c.prologue()
	for _, b := range c.f.Blocks {
		if c.blocks[b.Index].reached {
			c.compileBlock(b)
		}
	}
	for section := range c.waiting {
		c.In(cpu.Section(section))
		c.flush(-1)
	}
	c.emitStubs()
	c.In(cpu.Hot)
}

func sectionOf(b *ssa.Block) cpu.Section {
	if b.Rare {
		return cpu.Cold
	}
	return cpu.Hot
}

// cacheLine is what a processor fetches in a cycle. A short loop that lies across two takes up to twice as long.
const cacheLine = 64

// beginsTurns reports whether a block is where an innermost loop jumps back to.
func beginsTurns(b *ssa.Block) bool {
	if b.Loop == nil || b.Loop.Outer {
		return false
	} else if head := b.Loop.Head; onlyTests(head) {
		return b.Preds[0] == head
	}
	return b.IsHead()
}

func (c *compiler) compileBlock(b *ssa.Block) {
	c.In(sectionOf(b))
	c.flush(c.labels[b.Index])
	if !b.Rare && beginsTurns(b) {
		c.Align(cacheLine)
	}
	c.Bind(c.labels[b.Index])
	c.enter(b)
	for _, phi := range b.Phis {
		c.saveIfSpilled(phi)
	}
	for _, v := range b.Values {
		c.next()
		c.value(v)
		c.saveIfSpilled(v)
		c.release(v)
	}
	c.next()
	c.finishBlock(b.End)
}

// wait ends the current block with a jump.
func (c *compiler) wait(j jump) {
	j.set = true
	c.waiting[sectionOf(c.block)] = j
}

// flush emits the current section's waiting jump, as far as it is needed to get past a label that comes next.
func (c *compiler) flush(next cpu.Label) {
	j := &c.waiting[c.Section()]
	if !j.set {
		return
	}
	if j.set = false; j.conditional {
		if j.no != next {
			j.cond, j.yes, j.no = j.cond.Not(), j.no, j.yes
		}
		c.JumpIf(j.cond, j.yes)
	}
	if j.no != next {
		c.Jump(j.no)
	}
}

func (c *compiler) finishBlock(v *ssa.Value) {
	switch v.Op {
	case ssa.Jump:
		c.goTo(c.block.Succs[0])
	case ssa.If:
		c.branch(v)
	case ssa.Return:
		c.pass(v.Args)
		c.moveFrame(c.f.Frame)
		c.Return()
	case ssa.Leave:
		c.Set(c.a, c.record(v))
		c.Jump(c.Absolute(c.declined))
	case ssa.Unwind:
		c.Set(c.x, c.record(v))
		c.Jump(c.Absolute(c.thrown))
	}
}

func (c *compiler) value(v *ssa.Value) {
	switch op := v.Op; {
	case op.IsComparison(), op == code.FLt, op == code.FLe, op == code.FEq:
		cond := c.test(op, v)
		c.Flag(c.cell, cond, c.result(v, v.Args...))
		return
	case op.Divides():
		c.divide(v)
		return
	case op.IsBinary():
		c.binary(v)
		return
	case ssa.Loads(op), ssa.Stores(op):
		c.access(v)
		return
	}
	switch v.Op {
	case ssa.Get, ssa.Put, ssa.Shift, ssa.CheckDepth, code.Depth, code.FDepth, code.PickN:
		c.stack(v)
	case ssa.Check:
		c.checkWithin(c.operand(v.Args[0]), c.cell, v.N, v.M, c.exit(v))
	case ssa.Guard:
		c.JumpIf(c.test(v.Cond, v).Not(), c.exit(v))
	case ssa.Select:
		c.selectValue(v)
	case ssa.Spend:
		c.spend(v)
	case ssa.Passed, ssa.CheckFrame, ssa.CheckWord, code.Call, code.Execute, code.Lookup:
		c.transfer(v)
	case code.Negate, code.Abs:
		c.negate(v)
	case code.UMul, code.MMul, code.UMDiv, code.SMDiv:
		c.double(v)
	case code.Move, code.Fill, code.Compare:
		c.bytes(v)
	case code.FAdd, code.FSub, code.FMul, code.FDiv, code.FNegate, code.FAbs, code.FSqrt, code.DToF, code.FToD, code.BitsToF, code.FToBits:
		c.floating(v)
	case code.FSin, code.FCos, code.FExp, code.FLn:
		c.function(v)
	case code.Take, code.Give:
		c.spare(v)
	case code.RPush, code.RPick, code.RDrop, code.REnter, code.RLeave, code.TakeScratch, code.DropScratch:
		c.auxiliary(v)
	case code.Try, code.EndTry:
		c.exception(v.Op)
	default:
		panic(fmt.Sprintf("translate: there is no code for %v", v))
	}
}
