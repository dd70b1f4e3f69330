package optimise

import (
	"maps"
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
)

// A Plan is what an engine needs to know to run a Body without checking every instruction.
//
// A call whose change to the depths is known is like any other instruction here; "call" below means one of the rest.
//
// Some blocks are anchors: the entry, a block that only a call's return leads to, and any block whose predecessors
// disagree about the stacks' depths. Every other block's depths are a known distance from its anchor's, so one check
// there covers them all. If that check fails, the driver steps through the Body with a check before each instruction.
//
// Where a path with a call joins one without, the block keeps to the anchor of the second, and has an entrance for
// the first, which makes the same check from there. So a call that is seldom made costs nothing when it is not.
// Every loop has an entrance too, by which the driver hands back.
type Plan struct {
	*Body
	Blocks []Block // those that can be reached, in order
	Leaf   bool    // it calls nothing
	// Change is what every return has done to the stacks' depths, if Known.
	Change Depths
	Known  bool

	known   map[int]Depths // of the calls whose change is known, by instruction
	blockAt []int32
	live    []Slots
}

// A Job is what an engine is asked to compile. One that cannot compile a piece of a plan compiles all of it.
type Job struct {
	*Plan
	// From is Entry, or a block's first instruction, at which the driver is to hand over with the frame made.
	From int
	// Wary reports whether a guess has failed at an instruction. It may be nil.
	Wary func(pc int) bool
	// Replaces is the entry of older code for the same body, which others may call directly; or 0.
	Replaces core.Address
}

// Entry stands for a call of the word.
const Entry = -1

// Depths are those of the data stack and the float stack.
type Depths struct{ Data, Float int }

// maxBlock keeps blocks short enough for an engine to compile a large body in pieces.
const maxBlock = 1 << 10

// A Block is a run of instructions that is entered only at its start. A call or a jump ends it.
type Block struct {
	Start, End int
	Entries    int // edges that lead here, the routine's entry included
	LoopEnd    int // the end of the last block that jumps back here, or 0
	Anchor     bool
	Entrance   bool   // of a block that is no anchor
	Rejoined   bool   // an edge leads to that entrance
	Depth      Depths // at Start, relative to the anchor
	Need, Grow Depths // what an anchor or an entrance checks: how far the stacks may fall and rise

	anchor            int
	need, grow, delta Depths // of the block alone
}

// Slots is a set of the first TrackedSlots frame slots.
type Slots uint64

// TrackedSlots is how many slots the analysis follows. Any other counts as always wanted.
const TrackedSlots = 64

// Has reports whether a slot is in the set.
func (s Slots) Has(slot int32) bool { return slot >= TrackedSlots || s&(1<<slot) != 0 }

// Live returns the slots that may be read, before they are next written, from an instruction on. The Kept ones always may.
func (p *Plan) Live(pc int) Slots { return p.live[pc] | (1<<p.Kept - 1) }

// BlockAt returns the index of the block that starts at an instruction.
func (p *Plan) BlockAt(pc int32) int { return int(p.blockAt[pc]) }

// Begins reports whether a block starts at an instruction.
func (p *Plan) Begins(pc int) bool { return p.Blocks[p.blockAt[pc]].Start == pc }

// Checks returns how far the stacks may fall and rise on the way from a block to the next check.
func (p *Plan) Checks(block int) (need, grow Depths) {
	b := &p.Blocks[block]
	a := &p.Blocks[b.anchor]
	return a.Need.plus(b.Depth), a.Grow.minus(b.Depth)
}

// Reach returns how far below its depths at one block the stacks fall in another, if the two have one anchor.
func (p *Plan) Reach(from, block int) Depths {
	if !p.SameAnchor(from, block) {
		return Depths{}
	}
	return p.Blocks[block].need.plus(p.Blocks[from].Depth).minus(p.Blocks[block].Depth)
}

// Direct reports whether the edge between two blocks needs no check. Any other leads to an anchor or an entrance.
func (p *Plan) Direct(from, to int) bool {
	return !p.Blocks[to].Anchor && p.SameAnchor(from, to) && !p.EndsInCall(from)
}

// Resumable reports whether the driver can hand over at a block. It never need at an entry that nothing jumps to.
func (p *Plan) Resumable(block int) bool {
	b := &p.Blocks[block]
	return b.Entrance || b.Anchor && (block > 0 || b.Entries > 1)
}

// effectAt returns an instruction's effect. For a call that is only the change, since the callee checks for itself.
func (p *Plan) effectAt(pc int) code.Effect {
	if p.Instrs[pc].Op != code.Call {
		return p.Instrs[pc].Effect()
	}
	c := p.known[pc]
	return code.Effect{In: max(-c.Data, 0), Out: max(c.Data, 0), FIn: max(-c.Float, 0), FOut: max(c.Float, 0)}
}

func (p *Plan) callsUnknown(pc int) bool {
	if !p.Instrs[pc].Op.Calls() {
		return false
	}
	_, known := p.known[pc]
	return !known
}

// SameAnchor reports whether two blocks' depths are relative to the same anchor.
func (p *Plan) SameAnchor(a, b int) bool { return p.Blocks[a].anchor == p.Blocks[b].anchor }

// EndsInCall reports whether what follows a block is a return address.
func (p *Plan) EndsInCall(block int) bool { return p.callsUnknown(p.Blocks[block].End - 1) }

// Changes gives what a word's own plan has proved that it does to the stacks' depths, if that is known.
type Changes func(word int32) (Depths, bool)

// Analyse plans a body. A cautious plan checks no block's needs before that block is sure to run,
// which suits a word whose paths take different numbers of arguments. Changes may be nil.
func Analyse(body *Body, changes Changes, cautious bool) *Plan {
	known, recursions := map[int]Depths{}, []int(nil)
	for pc, in := range body.Instrs {
		if in.Op != code.Call || changes == nil {
			continue
		}
		if in.A == body.Word {
			recursions = append(recursions, pc)
		} else if change, ok := changes(in.A); ok {
			known[pc] = change
		}
	}
	p := analyse(body, known, cautious)
	if recursions != nil && !p.Known { // suppose that they do what a path without them does, and see if that holds
		known = maps.Clone(known)
		for _, pc := range recursions {
			known[pc] = p.Change
		}
		if supposed := analyse(body, known, cautious); supposed.Known && supposed.Change == p.Change {
			p = supposed
		}
	}
	p.placeEntrances()
	p.findLiveSlots()
	return p
}

func analyse(body *Body, known map[int]Depths, cautious bool) *Plan {
	p := &Plan{Body: body, Leaf: true, known: known}
	p.findBlocks()
	for pass := 1; !p.placeAnchors(cautious); pass++ {
		if pass == 4 { // each pass may settle only one level of nested loops
			for i := range p.Blocks {
				p.Blocks[i].Anchor = p.Blocks[i].Anchor || p.Blocks[i].LoopEnd != 0
			}
		}
	}
	for _, b := range p.Blocks {
		a := &p.Blocks[b.anchor]
		a.Need, a.Grow = a.Need.max(b.need.minus(b.Depth)), a.Grow.max(b.grow.plus(b.Depth))
	}
	p.findChange()
	return p
}

// findChange looks at the exits. The change is known if they agree, and no path to one has passed a second check.
func (p *Plan) findChange() {
	lost := make([]bool, len(p.Blocks))
	for again := true; again; {
		again = false
		for i := range p.Blocks {
			for next := range p.successors(i) {
				if !lost[next] && (lost[i] || !p.Direct(i, next)) {
					lost[next], again = true, again || next <= i
				}
			}
		}
	}
	exits := 0
	p.Known = true
	for i, b := range p.Blocks {
		if p.Instrs[b.End-1].Op != code.Exit {
			continue
		}
		change := b.Depth.plus(b.delta)
		if b.anchor == 0 && exits == 0 {
			p.Change, exits = change, 1
		}
		p.Known = p.Known && !lost[i] && change == p.Change
	}
}

func (d Depths) plus(e Depths) Depths  { return Depths{d.Data + e.Data, d.Float + e.Float} }
func (d Depths) minus(e Depths) Depths { return Depths{d.Data - e.Data, d.Float - e.Float} }
func (d Depths) max(e Depths) Depths   { return Depths{max(d.Data, e.Data), max(d.Float, e.Float)} }

func (p *Plan) findBlocks() {
	live, starts := make([]bool, len(p.Instrs)), make([]bool, len(p.Instrs)+1)
	for work := []int32{0}; len(work) > 0; {
		pc := work[len(work)-1]
		work, starts[pc] = work[:len(work)-1], true
		for more := true; more && !live[pc]; pc++ {
			in := p.Instrs[pc]
			if live[pc], more = true, in.Op.Continues(); in.Op.Jumps() {
				work = append(work, in.A)
			}
			starts[pc+1] = starts[pc+1] || in.Op.Jumps() || p.callsUnknown(int(pc)) || (pc+1)%maxBlock == 0
		}
	}
	p.blockAt = make([]int32, len(p.Instrs))
	for pc, in := range p.Instrs {
		if !live[pc] {
			continue
		}
		if starts[pc] {
			p.blockAt[pc] = int32(len(p.Blocks))
			p.Blocks = append(p.Blocks, Block{Start: pc, Anchor: pc == 0})
		}
		b, e := &p.Blocks[len(p.Blocks)-1], p.effectAt(pc)
		b.End = pc + 1
		b.need = b.need.max(Depths{e.In, e.FIn}.minus(b.delta))
		b.delta = b.delta.plus(Depths{e.Out - e.In, e.FOut - e.FIn})
		b.grow = b.grow.max(b.delta)
		p.Leaf = p.Leaf && !in.Op.Calls()
	}
	p.Blocks[0].Entries++
	for i, b := range p.Blocks {
		for next := range p.successors(i) {
			if p.Blocks[next].Entries++; next <= i {
				p.Blocks[next].LoopEnd = b.End
			}
		}
	}
}

func (p *Plan) successors(block int) func(func(int) bool) {
	last := p.Instrs[p.Blocks[block].End-1]
	return func(yield func(int) bool) {
		if (!last.Op.Jumps() || yield(p.BlockAt(last.A))) && last.Op.Continues() {
			yield(block + 1)
		}
	}
}

// placeAnchors carries depths forward from the anchors. It reports false if a loop's head had to become one,
// which changes the depths inside the loop.
func (p *Plan) placeAnchors(cautious bool) (settled bool) {
	const unknown = -1
	for i := range p.Blocks {
		p.Blocks[i].anchor = unknown
	}
	settled = true
	closed := make([]bool, len(p.Blocks)) // a loop that can go round without a check
	for i := range p.Blocks {
		b := &p.Blocks[i]
		if b.anchor == unknown {
			b.Anchor = true
		} else if proven := p.Blocks[b.anchor].need; cautious && proven.max(b.need.minus(b.Depth)) != proven {
			b.Anchor = true
		}
		if b.Anchor {
			b.anchor, b.Depth = i, Depths{}
		}
		depth := b.Depth.plus(b.delta)
		for index := range p.successors(i) {
			switch next := &p.Blocks[index]; {
			case next.Anchor:
			case p.EndsInCall(i):
				next.Anchor = cautious
			case next.anchor == unknown, !cautious && index > i && b.anchor < next.anchor:
				next.anchor, next.Depth = b.anchor, depth
			case next.anchor == b.anchor && next.Depth == depth:
				closed[index] = closed[index] || index <= i
			case next.anchor == b.anchor || cautious:
				next.Anchor, settled = true, settled && index > i
			}
		}
	}
	for i := range p.Blocks {
		if b := &p.Blocks[i]; b.LoopEnd != 0 && !b.Anchor && !closed[i] {
			b.Anchor, settled = true, false
		}
	}
	return settled
}

func (p *Plan) placeEntrances() {
	for i := range p.Blocks {
		for index := range p.successors(i) {
			next := &p.Blocks[index]
			next.Rejoined = next.Rejoined || !next.Anchor && !p.Direct(i, index)
		}
	}
	for i := range p.Blocks {
		if b := &p.Blocks[i]; !b.Anchor && (b.Rejoined || b.LoopEnd != 0) {
			b.Entrance = true
			b.Need, b.Grow = p.Checks(i)
		}
	}
}

func (p *Plan) findLiveSlots() {
	p.live = make([]Slots, len(p.Instrs)+1)
	for changed := p.Frame > 0; changed; {
		changed = false
		for i, b := range slices.Backward(p.Blocks) {
			var live Slots
			for next := range p.successors(i) {
				live |= p.live[p.Blocks[next].Start]
			}
			before := p.live[b.Start]
			for pc := b.End - 1; pc >= b.Start; pc-- {
				switch in := p.Instrs[pc]; in.Op {
				case code.Local, code.FLocal:
					live |= 1 << in.A
				case code.SetLocal, code.FSetLocal:
					live &^= 1 << in.A
				case code.Loop, code.PlusLoop:
					live |= 3 << (in.B - 1)
				}
				p.live[pc] = live
			}
			changed = changed || live != before && b.LoopEnd != 0
		}
	}
}
