// Package optimise turns a routine as it was written into what the engines run.
//
// [Lower] gives a Body. Primitives and small words are put in place of their
// calls, the >r stack and loop indices become frame slots, constants are folded
// and jumps straightened. Each of those steps is exact: a Body faults at the same
// word, after the same effects, as the routine it came from, and each instruction
// keeps its origin for the backtrace. [Plain] does none of them, and is what the
// debugger runs and what the tests compare with. Given a [Guesser], Lower also puts
// the likely targets of an execute or a send in place, each behind a test.
//
// [Analyse] gives a Plan: the blocks of a Body, the stack checks that let an engine
// run many of them unchecked, and which frame slots are still wanted where.
package optimise

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/effect"
)

// A Body is a routine ready to run.
type Body struct {
	Instrs  []code.Instr
	Origins []code.Origin
	Frame   int   // slots
	Word    int32 // whose body it is
	Kept    int   // how many of the first slots are read from outside during a call, and so are always wanted
}

// The limits of inlining, in instructions as written.
const (
	tinyRoutine  = 6  // always worth it: constants, variables, ivar access
	smallRoutine = 24 // worth it anywhere
	loopRoutine  = 72 // worth it inside a loop
	baseBudget   = 400
	baseRoom     = 4000
	maxInlining  = 12
	maxFrame     = 256
)

type lowering struct {
	builder
	dictionary effect.Dictionary
	guesser    Guesser
	exact      bool // change nothing that need not change
	budget     int
	room       int // for instructions, past which nothing is inlined
	frame      int
}

// Size returns the most instructions that a routine's plain body can have.
func Size(r *code.Routine, dictionary effect.Dictionary) int {
	size := 2
	if r.LateLocals {
		size += 2 * len(r.Locals)
	}
	for i, in := range r.Instrs {
		instrs := r.Instrs[i : i+1]
		if in.Op == code.Call {
			if callee := dictionary(in.A); callee != nil && callee.Primitive {
				instrs = callee.Instrs[:len(callee.Instrs)-1]
			}
		}
		for _, in := range instrs {
			switch size++; in.Op {
			case code.Exit:
				size++
			case code.Loop, code.PlusLoop:
				size += dynamicLoop - 1
			}
		}
	}
	return size
}

// Plain returns the body that does just what was written.
func Plain(r *code.Routine, dictionary effect.Dictionary) *Body {
	size := Size(r, dictionary)
	l := &lowering{dictionary: dictionary, exact: true}
	l.instrs, l.origins = make([]code.Instr, 0, size), make([]code.Origin, 0, size)
	return l.lower(r)
}

// Lower returns an optimised body. With a nil guesser, indirect calls stay as they are.
func Lower(width code.Width, r *code.Routine, dictionary effect.Dictionary, guesser Guesser) *Body {
	l := &lowering{dictionary: dictionary, guesser: guesser, budget: baseBudget + 3*len(r.Instrs)}
	l.width, l.folding, l.room = width, true, baseRoom+Size(r, dictionary)
	return straighten(straighten(l.lower(r), width), width)
}

func (l *lowering) lower(r *code.Routine) *Body {
	l.routine(context{routine: r})
	return l.body(l.frame, r.Owner)
}

// A context is one routine on its way into the body, perhaps in place of a call.
type context struct {
	routine *code.Routine
	caller  *code.Origin
	base    int32 // its first frame slot
	nesting int
	inLoop  bool
}

func (l *lowering) routine(c context) {
	flat := effect.Flatten(c.routine, l.dictionary)
	var depths []int32
	if !l.exact || !flat.UsesAux {
		depths = flat.AuxDepths()
	}
	aux := c.base + int32(len(c.routine.Locals))
	l.origin = code.Origin{Routine: c.routine, Caller: c.caller}
	if c.routine.LateLocals {
		for slot := c.base; slot < aux; slot++ {
			if l.holdsFloat(c, slot-c.base) {
				l.emit(code.FloatLiteral(0), code.Instr{Op: code.FSetLocal, A: slot})
			} else {
				l.emit(code.Instr{Op: code.Lit}, code.Instr{Op: code.SetLocal, A: slot})
			}
		}
	}
	if depths == nil {
		l.emit(code.Instr{Op: code.REnter, B: aux})
	}

	targets, end := l.labelTargets(flat.Instrs), noLabel
	for i := 0; i < len(flat.Instrs); i++ {
		in := flat.Instrs[i]
		if targets[i] != noLabel {
			l.bind(targets[i])
		}
		if depths != nil && depths[i] == effect.Unreached {
			continue
		}
		free := aux + dynamicSlots
		if depths != nil {
			free = aux + depths[i]
		}
		l.frame = max(l.frame, int(free))
		l.origin = code.Origin{Routine: c.routine, Index: int(flat.From[i]), Caller: c.caller}
		if in.Op.Jumps() {
			in.A = int32(targets[in.A])
		}
		callee := context{base: free, nesting: c.nesting + 1, inLoop: c.inLoop || flat.InLoop[i]}
		switch {
		case in.Op == code.Local && l.holdsFloat(c, in.A): // and then its second half, and BitsToF
			l.emit(code.Instr{Op: code.FLocal, A: c.base + in.A})
			i += 2
		case in.Op == code.FToBits && flat.Instrs[i+1].Op == code.SetLocal && l.holdsFloat(c, flat.Instrs[i+1].A-1):
			l.emit(code.Instr{Op: code.FSetLocal, A: c.base + flat.Instrs[i+1].A - 1})
			i += 2
		case in.Op == code.Local || in.Op == code.SetLocal:
			l.emit(code.Instr{Op: in.Op, A: c.base + in.A})
		case in.Op == code.Call:
			l.call(in, callee)
		case in.Op.Calls():
			l.indirect(in, callee)
		case in.Op == code.Exit && depths != nil && depths[i] != 0:
			l.emit(code.Instr{Op: code.Imbalance, A: 1})
		case in.Op == code.Exit:
			if depths == nil {
				l.emit(code.Instr{Op: code.RLeave, B: aux})
			}
			if c.caller == nil {
				l.emit(in)
			} else if i < len(flat.Instrs)-1 {
				if end == noLabel {
					end = l.newLabel()
				}
				l.jump(code.Branch, end)
			}
		case depths == nil:
			l.dynamic(in, aux)
		default:
			l.static(in, aux, depths[i])
		}
	}
	if end != noLabel {
		l.bind(end)
	}
}

// holdsFloat reports whether one of a routine's slots is to hold all of a float local. As written, a pair of slots does.
func (l *lowering) holdsFloat(c context, slot int32) bool {
	_, found := slices.BinarySearch(c.routine.FloatLocals, slot)
	return found && !l.exact
}

// call puts the callee in place of the call if that is worth it.
func (l *lowering) call(in code.Instr, c context) {
	if !l.exact {
		c.routine = l.dictionary(in.A)
	}
	if c.routine == nil || !l.worthInlining(c) {
		l.emit(in)
		return
	}
	l.budget -= len(c.routine.Instrs)
	c.caller = new(l.origin)
	l.routine(c)
}

func (l *lowering) worthInlining(c context) bool {
	size := len(c.routine.Instrs)
	if c.nesting > maxInlining || len(l.instrs) > l.room || int(c.base)+len(c.routine.Locals) > maxFrame || c.routine.Instrs[0].Op == code.Try {
		return false
	}
	recursions := 0
	for o := &l.origin; o != nil; o = o.Caller {
		if o.Routine == c.routine {
			recursions++
		}
	}
	switch {
	case recursions > 0: // each level of unrolling saves a share of the calls, and a short word affords two
		return recursions == c.nesting && size*recursions*recursions <= loopRoutine && size <= l.budget
	case size <= tinyRoutine:
		return l.budget > -baseBudget || c.routine.Places == nil
	case c.inLoop:
		return size <= min(loopRoutine, l.budget)
	}
	return size <= min(smallRoutine, l.budget)
}
