package optimise

import "github.com/neonforth/neonforth/vm/internal/code"

// A routine's use of the >r stack is private to it. So where the stack's depth is the same on every path
// to each instruction, which is nearly always, its items are just more frame slots.

const (
	unreached    = -1
	maxAuxSlots  = 256
	dynamicSlots = 3 // the depth on entry, and a loop's limit and index while they are stepped
)

// A flat routine has the primitives' instructions in place of their calls.
type flat struct {
	instrs  []code.Instr
	from    []int32 // the index of each in the routine
	inLoop  []bool
	usesAux bool
}

func flatten(r *code.Routine, dictionary Dictionary) flat {
	f := flat{instrs: make([]code.Instr, 0, 2*len(r.Instrs)), from: make([]int32, 0, 2*len(r.Instrs))}
	moved := make([]int32, len(r.Instrs))
	for i, in := range r.Instrs {
		moved[i] = int32(len(f.instrs))
		instrs := r.Instrs[i : i+1]
		if in.Op == code.Call {
			if callee := dictionary(in.A); callee != nil && callee.Primitive {
				instrs = callee.Instrs[:len(callee.Instrs)-1]
			}
		}
		for _, in := range instrs {
			f.instrs, f.from = append(f.instrs, in), append(f.from, int32(i))
		}
	}
	f.inLoop = make([]bool, len(f.instrs))
	loopStart := len(f.instrs)
	for i := len(f.instrs) - 1; i >= 0; i-- {
		in := &f.instrs[i]
		if in.Op.Jumps() {
			in.A = moved[in.A]
			loopStart = min(loopStart, int(in.A))
		}
		f.inLoop[i] = loopStart <= i
		f.usesAux = f.usesAux || code.RPush <= in.Op && in.Op <= code.RUnknown || in.Op == code.Loop || in.Op == code.PlusLoop
	}
	return f
}

// auxNeed returns how many items of the >r stack an instruction reaches, and how it changes the depth.
func auxNeed(in code.Instr) (need, change int32) {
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

// auxDepths returns the depth of the >r stack before each instruction, or nil if it depends on the path.
func (f flat) auxDepths() []int32 {
	depths := make([]int32, len(f.instrs))
	for i := range depths {
		depths[i] = unreached
	}
	type visit struct{ at, depth int32 }
	for work := []visit{{}}; len(work) > 0; {
		v := work[len(work)-1]
		work = work[:len(work)-1]
		if known := depths[v.at]; known == v.depth {
			continue
		} else if known != unreached || v.depth > maxAuxSlots || f.instrs[v.at].Op == code.RUnknown {
			return nil
		}
		depths[v.at] = v.depth
		in := f.instrs[v.at]
		need, change := auxNeed(in)
		if need > v.depth {
			continue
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

// static emits an instruction of a routine whose >r stack is the frame slots from base on.
func (l *lowering) static(in code.Instr, base, depth int32) {
	top := base + depth - 1
	switch need, _ := auxNeed(in); {
	case need > depth:
		l.emit(code.Instr{Op: code.Imbalance})
	case in.Op == code.RPush:
		l.emit(code.Instr{Op: code.SetLocal, A: top + 1})
	case in.Op == code.RPick:
		l.emit(code.Instr{Op: code.Local, A: top - in.A})
	case in.Op == code.Loop || in.Op == code.PlusLoop:
		l.emit(code.Instr{Op: in.Op, A: in.A, B: top})
	case in.Op != code.RDrop:
		l.emit(in)
	}
}

// dynamic emits an instruction of a routine that uses the real >r stack, whose depth on entry is in slot base.
func (l *lowering) dynamic(in code.Instr, base int32) {
	switch in.Op {
	case code.RUnknown:
	case code.RPick, code.RDrop:
		l.emit(code.Instr{Op: in.Op, A: in.A, B: base})
	case code.Loop, code.PlusLoop:
		limit, index := base+1, base+2
		again, done := l.newLabel(), l.newLabel()
		l.emit(
			code.Instr{Op: code.RPick, A: 1, B: base}, code.Instr{Op: code.SetLocal, A: limit},
			code.Instr{Op: code.RPick, B: base}, code.Instr{Op: code.SetLocal, A: index},
			code.Instr{Op: in.Op, A: int32(again), B: index},
		)
		storeIndex := []code.Instr{{Op: code.RDrop, B: base}, {Op: code.Local, A: index}, {Op: code.RPush}}
		l.emit(storeIndex...)
		l.jump(code.Branch, done)
		l.bind(again)
		l.emit(storeIndex...)
		l.jump(code.Branch, label(in.A))
		l.bind(done)
	default:
		l.emit(in)
	}
}
