package effect

import "github.com/neonforth/neonforth/vm/internal/code"

// A Dictionary gives a word's routine, or nil if it has none or the routine may still change.
type Dictionary func(word int32) *code.Routine

// A Flat routine has the primitives' instructions in place of their calls.
type Flat struct {
	Instrs  []code.Instr
	From    []int32 // the index of each in the routine
	InLoop  []bool
	UsesAux bool // the >r stack
}

// Flatten puts the primitives in place.
func Flatten(r *code.Routine, dictionary Dictionary) Flat {
	f := Flat{Instrs: make([]code.Instr, 0, 2*len(r.Instrs)), From: make([]int32, 0, 2*len(r.Instrs))}
	moved := make([]int32, len(r.Instrs))
	for i, in := range r.Instrs {
		moved[i] = int32(len(f.Instrs))
		instrs := r.Instrs[i : i+1]
		if in.Op == code.Call {
			if callee := dictionary(in.A); callee != nil && callee.Primitive {
				instrs = callee.Instrs[:len(callee.Instrs)-1]
			}
		}
		for _, in := range instrs {
			f.Instrs, f.From = append(f.Instrs, in), append(f.From, int32(i))
		}
	}
	f.InLoop = make([]bool, len(f.Instrs))
	loopStart := len(f.Instrs)
	for i := len(f.Instrs) - 1; i >= 0; i-- {
		in := &f.Instrs[i]
		if in.Op.Jumps() {
			in.A = moved[in.A]
			loopStart = min(loopStart, int(in.A))
		}
		f.InLoop[i] = loopStart <= i
		need, change := Aux(*in)
		f.UsesAux = f.UsesAux || need != 0 || change != 0 || in.Op == code.RUnknown
	}
	return f
}

// Aux returns how many items of the >r stack an instruction reaches, and how it changes the depth.
func Aux(in code.Instr) (need, change int32) {
	switch in.Op {
	case code.RPush:
		return 0, 1
	case code.RPick:
		return in.A + 1, 0
	case code.RDrop:
		return 1, -1
	case code.Loop, code.PlusLoop:
		return 2, 0
	}
	return 0, 0
}

// Unreached is the depth before an instruction that no path reaches.
const Unreached = -1

const maxAuxDepth = 256

// AuxDepths returns the depth of the >r stack before each instruction, or nil if it depends on the path.
// A routine's use of that stack is private to it, so no call changes the depth.
func (f Flat) AuxDepths() []int32 { return f.auxDepths(nil) }

// auxDepths ends a path at an instruction that reaches below the routine's own items, unless that is excused.
func (f Flat) auxDepths(excused func(pc int32) bool) []int32 {
	depths := make([]int32, len(f.Instrs))
	for i := range depths {
		depths[i] = Unreached
	}
	type visit struct{ at, depth int32 }
	for work := []visit{{}}; len(work) > 0; {
		v := work[len(work)-1]
		work = work[:len(work)-1]
		if known := depths[v.at]; known == v.depth {
			continue
		} else if known != Unreached || v.depth > maxAuxDepth || f.Instrs[v.at].Op == code.RUnknown {
			return nil
		}
		depths[v.at] = v.depth
		in := f.Instrs[v.at]
		need, change := Aux(in)
		if need > v.depth {
			if change = 0; excused == nil || !excused(v.at) {
				continue
			}
		}
		if in.Op.Jumps() {
			work = append(work, visit{in.A, v.depth})
		}
		if in.Op.Continues() {
			work = append(work, visit{v.at + 1, v.depth + change})
		}
	}
	return depths
}
