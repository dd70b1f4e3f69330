package optimise

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/effect"
)

// A routine's use of the >r stack is private to it. So where the stack's depth is the same on every path
// to each instruction, which is nearly always, its items are just more frame slots.

// dynamicSlots hold the depth on entry, and a loop's limit and index while they are stepped.
const dynamicSlots = 3

// dynamicLoop is how many instructions then step a loop.
const dynamicLoop = 13

// static emits an instruction of a routine whose >r stack is the frame slots from base on.
func (l *lowering) static(in code.Instr, base, depth int32) {
	top := base + depth - 1
	switch need, _ := effect.Aux(in); {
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
