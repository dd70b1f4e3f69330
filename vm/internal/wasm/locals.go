package wasm

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/ssa"
)

// A life is a run of positions, in the order of the code, outside which a value is not needed.
// Values whose lives do not meet share a local, which keeps the frames on the browser's stack small.
type life struct {
	born, dies int
	local      local
}

// A point is a place at which code can be resumed: after a call or a Spend or, with no value, at the head of a loop.
type point struct {
	block    *ssa.Block
	value    *ssa.Value
	position int
}

func (p point) isCall() bool { return p.value != nil && p.value.Op != ssa.Spend }

func resumesAfter(v *ssa.Value) bool { return v.Op == ssa.Spend || v.Op.Calls() }

// findRegions gives each loop a run of blocks, such that the runs nest.
func (t *translator) findRegions() {
	for _, l := range t.f.Loops { // the later heads come first
		last := l.Last
		for i := l.Head.Index + 1; i <= last; i++ {
			last = max(last, t.blocks[i].last)
		}
		t.blocks[l.Head.Index].last = last
	}
}

// findLives numbers the positions, and lists the points. A block's phis share its first position.
func (t *translator) findLives() {
	position := 0
	for _, b := range t.f.Blocks {
		t.blocks[b.Index].start = position
		position += len(b.Values) + 2
		t.blocks[b.Index].end = position - 1
	}
	var loops []*blockInfo // that are open, the outermost first
	use := func(v *ssa.Value, at int) {
		if v.Op == ssa.Const {
			return
		}
		l := &t.lives[v.ID]
		for _, loop := range loops {
			if loop.start > l.born {
				at = t.blocks[loop.last].end
				break
			}
		}
		l.dies = max(l.dies, at)
	}
	for _, b := range t.f.Blocks {
		info := &t.blocks[b.Index]
		for len(loops) > 0 && loops[len(loops)-1].last < b.Index {
			loops = loops[:len(loops)-1]
		}
		if b.IsHead() {
			if loops = append(loops, info); b.Loop.Fuel != 0 {
				t.points = append(t.points, point{b, nil, info.start})
			}
		}
		for _, phi := range b.Phis { // the first jump to it sets it, and so does the last jump back
			l := &t.lives[phi.ID]
			l.born, l.dies = info.start, info.start
			for _, from := range b.Preds {
				l.born, l.dies = min(l.born, t.blocks[from.Index].end), max(l.dies, t.blocks[from.Index].end)
			}
		}
		for at := info.start + 1; at <= info.end; at++ {
			v := b.End
			if at < info.end {
				v = b.Values[at-info.start-1]
			}
			t.lives[v.ID].born = at
			for _, arg := range v.Args {
				use(arg, at)
			}
			if v.State != nil {
				for _, it := range v.State.Items {
					use(it.Value, at)
				}
			}
			if resumesAfter(v) {
				t.points = append(t.points, point{b, v, at})
			}
		}
		for _, phi := range phisAfter(b) {
			use(argumentFor(phi, b), info.end)
		}
	}
}

func phisAfter(b *ssa.Block) []*ssa.Value {
	if b.End.Op != ssa.Jump {
		return nil
	}
	return b.Succs[0].Phis
}

func argumentFor(phi *ssa.Value, from *ssa.Block) *ssa.Value {
	i := 0
	for phi.Block.Preds[i] != from {
		i++
	}
	return phi.Args[i]
}

// hasResult is false for an operation that is only done for its effect.
func hasResult(v *ssa.Value) bool {
	switch v.Op {
	case ssa.Put, ssa.Shift, ssa.CheckFrame, ssa.CheckDepth, ssa.CheckWord, ssa.Check, ssa.Guard, ssa.Spend,
		code.Move, code.Fill, code.RPush, code.RDrop, code.REnter, code.RLeave, code.DropScratch, code.Try, code.EndTry:
		return false
	}
	return !v.Op.Calls() && !ssa.Stores(v.Op)
}

// assignLocals also notes in tenants which values have had each local.
func (t *translator) assignLocals() {
	assign := func(v *ssa.Value) {
		l := &t.lives[v.ID]
		if l.dies = max(l.dies, l.born); l.local.kind != 0 {
			return
		}
		for i, tenants := range t.tenants {
			if last := tenants[len(tenants)-1]; last.dies < l.born && last.local.kind == t.kindOf(v) {
				l.local, t.tenants[i] = last.local, append(tenants, l)
				return
			}
		}
		l.local, t.tenants = t.newLocal(t.kindOf(v)), append(t.tenants, []*life{l})
	}
	for _, b := range t.f.Blocks {
		for _, v := range b.Values {
			if hasResult(v) {
				assign(v)
			}
		}
		for _, phi := range phisAfter(b) {
			assign(phi)
		}
	}
}

// liveAt yields the locals that are needed after a position.
func (t *translator) liveAt(position int, yield func(spill int32, l local)) {
	for i, tenants := range t.tenants {
		for _, l := range tenants {
			if l.born >= position {
				break
			} else if l.dies > position {
				yield(int32(i), l.local)
			}
		}
	}
}
