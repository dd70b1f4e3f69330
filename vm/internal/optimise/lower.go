// Package optimise turns a routine as it was written into the stack code that the driver steps and the engines compile.
//
// [Lower] gives a Body. Primitives and, as a [Profile] advises, other words are put in place of their calls. The >r stack
// and loop indices become frame slots, constants are folded, and short loops are written out. Each of those steps is exact: a Body faults at the same
// word, after the same effects, as the routine it came from, and each instruction keeps its origin for the backtrace.
// Given a [Guesser], Lower also puts the likely targets of an execute or a send in place, each behind a test.
// [First] only makes the slots, and is what a word runs until it proves hot. [Plain] does not even that, and is what
// the debugger runs and what the tests compare with.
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
	Heeds   bool  // it was made with a Leaving

	Rare  []bool  // of each instruction of a lowered body
	Heads []int32 // where each loop of the word's own begins. Its first body and its lowered one agree on the slots there.
}

// Advice is what lowering may consult. Any of it but the dictionary may be nil.
type Advice struct {
	Dictionary effect.Dictionary
	Profile    Profile
	Guesser    Guesser
	Meter      *Meter
	Leaving    *Leaving
}

type lowering struct {
	builder
	Advice
	plain  bool // the >r stack and float locals stay as they were written
	budget int
	room   int // for instructions, past which nothing is inlined
	frame  int
	heads  []int32
}

// Size returns the most instructions that a routine's plain body can have, but for those of a Meter or a Leaving.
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
func Plain(r *code.Routine, advice Advice) *Body {
	return (&lowering{Advice: advice, plain: true}).lower(r, Size(r, advice.Dictionary))
}

// First returns the body that is quickest to make and to step through.
func First(r *code.Routine, advice Advice) *Body {
	return (&lowering{Advice: advice}).lower(r, Size(r, advice.Dictionary))
}

// Lower returns an optimised body.
func Lower(width code.Width, r *code.Routine, advice Advice) *Body {
	size := Size(r, advice.Dictionary)
	l := &lowering{Advice: advice, budget: baseBudget + 3*len(r.Instrs), room: baseRoom + size}
	l.width, l.folding = width, true
	return l.lower(r, size+min(2*size, baseRoom))
}

func (l *lowering) lower(r *code.Routine, size int) *Body {
	l.instrs, l.origins = make([]code.Instr, 0, size), make([]code.Origin, 0, size)
	l.routine(context{routine: r, heat: 1})
	l.finish()
	return &Body{Instrs: l.instrs, Origins: l.origins, Frame: l.frame, Word: r.Owner, Heeds: l.Leaving != nil, Rare: l.rare, Heads: l.heads}
}

// A context is one routine on its way into the body, perhaps in place of a call.
type context struct {
	routine *code.Routine
	caller  *code.Origin
	base    int32 // its first frame slot
	nesting int
	heat    heat
}

func (l *lowering) routine(c context) {
	flat := l.Leaving.spellOut(c.routine, effect.Flatten(c.routine, l.Dictionary), l.Dictionary)
	var depths []int32
	if !l.plain || !flat.UsesAux {
		depths = flat.AuxDepths()
	}
	aux := c.base + int32(len(c.routine.Locals)) + l.Leaving.slots(c.routine)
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
	metered := l.Meter.counts(c.routine, flat)
	var backward []bool
	if metered {
		backward = loopHeads(flat)
		l.countStep()
	}

	labels, end, heats := l.labelTargets(flat.Instrs), noLabel, l.heats(c, flat)
	var heads []label
	for _, to := range labels {
		if to != noLabel && l.targets[to-1].wanted {
			heads = append(heads, to)
		}
	}
	var unrolled unrolling
	for i := 0; i < len(flat.Instrs); i++ {
		in := flat.Instrs[i]
		if labels[i] != noLabel && unrolled.turns == 0 {
			unrolled = l.unroll(flat, i, labels, depths, aux)
		}
		if labels[i] != noLabel && (unrolled.turns == 0 || i != unrolled.head) {
			l.land(labels[i])
		}
		if l.dead && i == unrolled.end {
			unrolled.turns = 0
		}
		if l.dead || depths != nil && depths[i] == effect.Unreached {
			continue
		}
		free := aux + dynamicSlots
		if depths != nil {
			free = aux + depths[i]
		}
		l.frame = max(l.frame, int(free))
		l.origin = code.Origin{Routine: c.routine, Index: int(flat.From[i]), Caller: c.caller}
		if in.Op.Jumps() {
			in.A = int32(labels[in.A])
		}
		callee := context{base: free, nesting: c.nesting + 1}
		if heats != nil {
			callee.heat = c.heat * heats[i]
			l.seldom = callee.heat == 0
		}
		if metered && backward[i] {
			l.countStep()
		}
		if skipped := l.testedCopy(flat.Instrs[i:], labels[i:], labels); skipped > 0 {
			i += skipped
			continue
		}
		switch {
		case unrolled.turns > 0 && i == unrolled.end:
			i = l.turn(&unrolled, in, labels) - 1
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
	if c.caller == nil {
		for _, head := range heads {
			if t := l.targets[head-1]; t.bound {
				l.heads = append(l.heads, t.pc)
			} else {
				l.heads = append(l.heads, NoHead)
			}
		}
	}
}

func (l *lowering) heats(c context, flat effect.Flat) []heat {
	if !l.folding {
		return nil
	} else if l.Profile == nil {
		return heats(flat, nil)
	}
	return heats(flat, l.Profile(c.routine))
}

// land binds a label. A loop does not get the first instruction, where the stacks would be checked at each turn.
func (l *lowering) land(to label) {
	if l.folding && len(l.instrs) == 0 && l.targets[to-1].wanted {
		l.put(code.Instr{Op: code.Branch, A: int32(to)})
		l.barrier = 1
	}
	l.bind(to)
}

// testedCopy emits ?dup if, or ?dup 0= if, so that no two paths meet with different depths.
// It returns how many instructions it has taken after the first, which is 0 if they are something else.
func (l *lowering) testedCopy(instrs []code.Instr, landings, labels []label) int {
	if !l.folding || instrs[0].Op != code.Call {
		return 0
	}
	n := 1
	if len(instrs) > 3 && instrs[1] == code.Literal(0) && instrs[2].Op == code.Eq {
		n = 3
	}
	if instrs[n].Op != code.ZBranch || slices.Max(landings[1:n+1]) != noLabel {
		return 0
	}
	callee, dup := l.Dictionary(instrs[0].A), code.Instr{Op: code.Pick}
	if callee == nil || len(callee.Instrs) != 4 ||
		!slices.Equal(effect.Flatten(callee, l.Dictionary).Instrs, []code.Instr{dup, {Op: code.ZBranch, A: 3}, dup, {Op: code.Exit}}) {
		return 0
	}
	l.origin = code.Origin{Routine: callee, Caller: new(l.origin)}
	l.emit(dup)
	if otherwise := labels[instrs[n].A]; n == 3 {
		l.jump(code.NZBranch, otherwise)
		l.emit(code.Instr{Op: code.Drop})
	} else {
		nonZero := l.newLabel()
		l.jump(code.NZBranch, nonZero)
		l.emit(code.Instr{Op: code.Drop})
		l.jump(code.Branch, otherwise)
		l.bind(nonZero)
	}
	return n
}

// holdsFloat reports whether one of a routine's slots is to hold all of a float local. As written, a pair of slots does.
func (l *lowering) holdsFloat(c context, slot int32) bool {
	_, found := slices.BinarySearch(c.routine.FloatLocals, slot)
	return found && !l.plain
}

// call puts the callee in place of the call if that is worth it.
func (l *lowering) call(in code.Instr, c context) {
	if l.folding {
		c.routine = l.Dictionary(in.A)
	}
	if c.routine == nil || !l.worthInlining(c) {
		l.emit(in)
		return
	}
	l.budget -= len(c.routine.Instrs)
	c.caller = new(l.origin)
	l.routine(c)
}
