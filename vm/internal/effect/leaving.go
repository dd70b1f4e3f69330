package effect

import "github.com/neonforth/neonforth/vm/internal/code"

// ReturnDrops finds where a routine takes a return address only to drop it, as r> drop does to leave a caller.
// It marks those instructions, or gives nil if there is none. The depths are those of AuxDepths, with them left out.
func (f Flat) ReturnDrops(r *code.Routine, dictionary Dictionary) (drops []bool, depths []int32) {
	depths = f.auxDepths(func(pc int32) bool {
		written := r.Instrs[f.From[pc]]
		if written.Op != code.Call || dictionary(written.A).ForLoops || !f.discards(pc) {
			return false
		}
		if drops == nil {
			drops = make([]bool, len(f.Instrs))
		}
		drops[pc] = true
		return true
	})
	if depths == nil {
		return nil, nil
	}
	return drops, depths
}

// discards reports whether nothing ever sees the item that an instruction takes from the >r stack.
func (f Flat) discards(pc int32) bool {
	if op := f.Instrs[pc].Op; op != code.RPick {
		return op == code.RDrop
	}
	copies, removed := 0, int32(0)
	for _, in := range f.Instrs[pc:] {
		switch in.Op {
		case code.RPick:
			copies++
		case code.RDrop:
			removed++
		case code.Drop:
			if copies--; copies == 0 {
				return removed > f.Instrs[pc].A
			}
		default:
			return false
		}
	}
	return false
}
