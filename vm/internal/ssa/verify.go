package ssa

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/neonforth/neonforth/vm/internal/core"
)

// Verify checks the rules in the package's comment, and that each access is one that its check keeps in the memory.
func (f *Func) Verify() error {
	// The values that may be used at the end of each block, which are those that every path has made since its last call.
	atEnd := make([]*big.Int, len(f.Blocks))
	for range 2 { // the second time, what comes round the loops is known
		for _, b := range f.Blocks {
			if err := f.verifyBlock(b, atEnd); err != nil {
				return fmt.Errorf("b%d: %w", b.Index, err)
			}
		}
	}
	return nil
}

func (f *Func) verifyBlock(b *Block, atEnd []*big.Int) error {
	if (b.End.Op == Jump) != (len(b.Succs) == 1) || (b.End.Op == If) != (len(b.Succs) == 2) {
		return fmt.Errorf("it has %d successors", len(b.Succs))
	}
	made := new(big.Int)
	for i, p := range b.Preds {
		switch back := p.Index >= b.Index; {
		case !slices.Contains(p.Succs, b), len(b.Preds) > 1 && p.End.Op != Jump:
			return fmt.Errorf("b%d does not jump to it", p.Index)
		case back != (b.IsHead() && i > 0), back && !(b.dominates(p) && b.Loop.Has(p)):
			return fmt.Errorf("the edge from b%d breaks the order", p.Index)
		case atEnd[p.Index] == nil:
			continue
		}
		for _, phi := range b.Phis {
			if len(phi.Args) != len(b.Preds) || !usable(phi.Args[i], atEnd[p.Index]) || phi.Args[i].Float != phi.Float {
				return fmt.Errorf("%v has nothing from b%d", phi, p.Index)
			}
		}
		if i == 0 {
			made.Set(atEnd[p.Index])
		}
		made.And(made, atEnd[p.Index])
	}
	for v := range b.All {
		if err := f.verifyValue(v, made); err != nil || v.Block != b {
			return fmt.Errorf("%v is out of place: %w", v, err)
		}
		if v.Op.Calls() {
			made.SetInt64(0)
		}
		made.SetBit(made, int(v.ID), 1)
	}
	atEnd[b.Index] = made
	return nil
}

func usable(v *Value, made *big.Int) bool {
	return v.current().Op == Const || made.Bit(int(v.current().ID)) == 1
}

func (f *Func) verifyValue(v *Value, made *big.Int) error {
	var used []*Value
	if v.Op != Phi {
		used = slices.Clone(v.Args)
	}
	if v.State != nil {
		for _, it := range v.State.Items {
			used = append(used, it.Value)
		}
	}
	for _, arg := range used {
		if !usable(arg, made) {
			return fmt.Errorf("%s is not at hand", arg.current().name())
		}
	}
	if !Loads(v.Op) && !Stores(v.Op) || !v.Placed() {
		return nil
	}
	index := span{}
	if c := v.check; c != nil && c.Args[0].current() == v.Args[0].current() && c.Block.dominates(v.Block) {
		index = span{(v.M - v.N) >> v.Shift, c.M}
	} else if !v.Args[0].current().Is(0) {
		return fmt.Errorf("it has no check")
	}
	if index.low < 0 || index.low<<v.Shift+v.N < core.FirstAddress || index.high<<v.Shift+v.N+f.Size(v.Op) > f.Memory {
		return fmt.Errorf("its check allows %v", index)
	}
	return nil
}
