package optimise

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/effect"
)

// A Plan is what an engine needs to know to run a Body without checking every instruction.
//
// A call whose effect is known is like any other instruction here; "call" below means one of the rest.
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
	Blocks  []Block // those that can be reached, in order
	Leaf    bool    // it calls nothing
	Results int     // how many cells it leaves in place of its arguments, if that is known

	known   map[int]code.Effect // of the calls whose effect is known, by instruction
	blockAt []int32
	live    []Slots
}

// Depths are those of the data stack and the float stack.
type Depths struct{ Data, Float int }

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

// Direct reports whether the edge between two blocks needs no check. Any other leads to an anchor or an entrance.
func (p *Plan) Direct(from, to int) bool {
	return !p.Blocks[to].Anchor && p.SameAnchor(from, to) && !p.EndsInCall(from)
}

// Resumable reports whether the driver can hand over at a block. It never need at an entry that nothing jumps to.
func (p *Plan) Resumable(block int) bool {
	b := &p.Blocks[block]
	return b.Entrance || b.Anchor && (block > 0 || b.Entries > 1)
}

// EffectAt returns an instruction's effect. For a call whose effect is known that is only the change
// in the stacks' depths, since the callee checks for itself what it needs.
func (p *Plan) EffectAt(pc int) code.Effect {
	if p.Instrs[pc].Op == code.Call {
		return p.known[pc]
	}
	return p.Instrs[pc].Effect()
}

func (p *Plan) callsUnknown(pc int) bool {
	_, known := p.known[pc]
	return p.Instrs[pc].Op.Calls() && !known
}

func (p *Plan) learnEffects(book *effect.Book) {
	for pc, in := range p.Instrs {
		if in.Op != code.Call {
			continue
		}
		if e, ok := book.Of(in.A).Fixed(); ok {
			cells, floats := min(e.In, e.Out), min(e.FIn, e.FOut)
			p.known[pc] = code.Effect{In: e.In - cells, Out: e.Out - cells, FIn: e.FIn - floats, FOut: e.FOut - floats}
		}
	}
	if e, ok := book.Of(p.Word).Fixed(); ok {
		p.Results = e.Out
	}
}

// SameAnchor reports whether two blocks' depths are relative to the same anchor.
func (p *Plan) SameAnchor(a, b int) bool { return p.Blocks[a].anchor == p.Blocks[b].anchor }

// EndsInCall reports whether what follows a block is a return address.
func (p *Plan) EndsInCall(block int) bool { return p.callsUnknown(p.Blocks[block].End - 1) }

// Analyse plans a body. A cautious plan checks no block's needs before that block is sure to run,
// which suits a word whose paths take different numbers of arguments.
// It trusts a book, if that is not nil, for the effects of calls.
func Analyse(body *Body, book *effect.Book, cautious bool) *Plan {
	p := &Plan{Body: body, Leaf: true, known: map[int]code.Effect{}}
	if book != nil {
		p.learnEffects(book)
	}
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
	p.placeEntrances()
	p.findLiveSlots()
	return p
}

func (d Depths) plus(e Depths) Depths  { return Depths{d.Data + e.Data, d.Float + e.Float} }
func (d Depths) minus(e Depths) Depths { return Depths{d.Data - e.Data, d.Float - e.Float} }
func (d Depths) max(e Depths) Depths   { return Depths{max(d.Data, e.Data), max(d.Float, e.Float)} }

func (p *Plan) findBlocks() {
	live := reachable(p.Instrs)
	starts := make([]bool, len(p.Instrs)+1)
	starts[0] = true
	for pc, in := range p.Instrs {
		if live[pc] && in.Op.Jumps() {
			starts[in.A] = true
		}
		starts[pc+1] = starts[pc+1] || in.Op.Jumps() || !in.Op.Continues() || p.callsUnknown(pc)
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
		b, e := &p.Blocks[len(p.Blocks)-1], p.EffectAt(pc)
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
			a := &p.Blocks[b.anchor]
			b.Entrance, b.Need, b.Grow = true, a.Need.plus(b.Depth), a.Grow.minus(b.Depth)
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
