package ssa

import "slices"

// findLoops numbers the blocks, and finds their dominators and their loops.
func findLoops(f *Func) {
	blocks := f.Blocks[:0]
	for i, b := range f.Blocks {
		if b.Index == i {
			blocks = append(blocks, b)
		}
	}
	f.Blocks = blocks
	for i, b := range blocks {
		b.Index = i
	}
	findDominators(blocks)
	for _, b := range slices.Backward(blocks) {
		if b.IsHead() && len(b.Preds) == 1 {
			b.Loop = nil
		} else if b.IsHead() {
			f.Loops = append(f.Loops, b.Loop)
			b.Loop.gather()
		}
	}
	for _, b := range blocks {
		calls := slices.ContainsFunc(b.Values, func(v *Value) bool { return v.Op.Calls() })
		for l := b.Loop; l != nil; l = l.Parent {
			l.Last, l.calls = b.Index, l.calls || calls
		}
	}
}

func findDominators(blocks []*Block) {
	for _, b := range blocks[1:] {
		b.dominator = b.Preds[0]
		for _, p := range b.Preds[1:] {
			for p.Index < b.Index && p != b.dominator {
				if p.Index > b.dominator.Index {
					p = p.dominator
				} else {
					b.dominator = b.dominator.dominator
				}
			}
		}
	}
	sizes := make([]int, len(blocks))
	for i, b := range slices.Backward(blocks) {
		if sizes[i]++; i > 0 {
			sizes[b.dominator.Index] += sizes[i]
		}
	}
	for i, b := range blocks[1:] { // last grows as the children come
		b.first = b.dominator.last + 1
		b.last = b.first
		b.dominator.last += sizes[i+1]
	}
}

// gather walks back from the jumps to the head. The loops inside have been gathered.
func (l *Loop) gather() {
	for work := slices.Clone(l.Head.Preds[1:]); len(work) > 0; {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		inner := b.Loop
		if inner == nil {
			b.Loop, work = l, append(work, b.Preds...)
			continue
		}
		for inner.Parent != nil {
			inner = inner.Parent
		}
		if inner != l {
			inner.Parent, l.Outer, work = l, true, append(work, inner.before())
		}
	}
}

// span returns the blocks from a loop's head to its last. Those between that only lead out of it are not its own.
func (f *Func) span(l *Loop) []*Block { return f.Blocks[l.Head.Index : l.Last+1] }

// removePhis replaces each phi that has only one value to choose.
func removePhis(f *Func) {
	for changed := true; changed; {
		changed = false
		for _, b := range f.Blocks {
			b.Phis = slices.DeleteFunc(b.Phis, func(phi *Value) bool {
				only := phi.Args[0].current()
				for _, arg := range phi.Args[1:] {
					if arg = arg.current(); arg != only && arg != phi {
						return false
					}
				}
				phi.replacement, changed = only, true
				return true
			})
		}
	}
	for _, b := range f.Blocks {
		for v := range b.All {
			v.update()
		}
	}
}

// All yields a block's phis, values and end.
func (b *Block) All(yield func(*Value) bool) {
	for _, v := range b.Phis {
		if !yield(v) {
			return
		}
	}
	for _, v := range b.Values {
		if !yield(v) {
			return
		}
	}
	yield(b.End)
}
