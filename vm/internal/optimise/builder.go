package optimise

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
)

// A label stands for a jump's target until the body is finished.
type label int32

const noLabel label = 0

// A target is what is known of a label.
type target struct {
	pc            int32
	bound, wanted bool // wanted: a jump leads there, or a later one may
	jumps         int  // to it, as written
}

const (
	maxShuffle = 15 // the deepest pick or roll that becomes a single instruction
	maxTest    = 16 // instructions of a loop's test that are worth repeating at its foot
	maxHops    = 8  // jumps that a jump is taken past
)

// A builder collects instructions, and folds each into those before it where it can.
type builder struct {
	instrs  []code.Instr
	origins []code.Origin
	rare    []bool
	targets []target

	origin code.Origin // of what is emitted next
	seldom bool        // whether that is rare

	width   code.Width
	folding bool
	dead    bool            // no path leads to the next instruction
	barrier int             // nothing before this index may be folded: a jump lands here
	known   map[int32]int64 // frame slots that have held a constant since the barrier
}

func (b *builder) newLabel() label {
	b.targets = append(b.targets, target{})
	return label(len(b.targets))
}

// labelTargets gives a label to each instruction that is jumped to.
func (b *builder) labelTargets(instrs []code.Instr) []label {
	labels := make([]label, len(instrs))
	for i, in := range instrs {
		if !in.Op.Jumps() {
			continue
		}
		if labels[in.A] == noLabel {
			labels[in.A] = b.newLabel()
		}
		if b.targets[labels[in.A]-1].jumps++; int(in.A) <= i {
			b.targets[labels[in.A]-1].wanted = true
		}
	}
	return labels
}

func (b *builder) bind(l label) {
	t := &b.targets[l-1]
	if b.folding && !t.wanted {
		return
	}
	jump, over := *b.last(1), *b.last(2)
	b.dead = false
	switch {
	case !b.folding:
	case jump == code.Instr{Op: code.Branch, A: int32(l)}:
		b.replace(1)
	case jump.Op == code.Branch && over.A == int32(l) && (over.Op == code.ZBranch || over.Op == code.NZBranch):
		next, seldom := b.origin, b.seldom
		b.origin, b.seldom = b.origins[len(b.origins)-2], b.rare[len(b.rare)-2]
		b.replace(2, code.Instr{Op: opposite(over.Op), A: jump.A})
		b.origin, b.seldom, b.dead = next, seldom, false
	}
	t.pc, t.bound, b.barrier = int32(len(b.instrs)), true, len(b.instrs)
	clear(b.known)
}

func opposite(branch code.Op) code.Op { return code.ZBranch + code.NZBranch - branch }

func (b *builder) jump(op code.Op, to label) { b.emit(code.Instr{Op: op, A: int32(to)}) }

func (b *builder) emit(instrs ...code.Instr) {
	for _, in := range instrs {
		if !b.dead && !(b.folding && b.fold(in)) {
			b.put(in)
		}
	}
}

func (b *builder) put(in code.Instr) {
	if in.Op == code.RollN {
		in.Op = code.Call
	} else if in.Op.Jumps() {
		b.targets[in.A-1].wanted = true
	}
	b.instrs, b.origins = append(b.instrs, in), append(b.origins, b.origin)
	if b.folding {
		b.rare, b.dead = append(b.rare, b.seldom), !in.Op.Continues()
	}
}

// repeatTest emits, in place of a jump back to a short test, that test: so a while loop takes one jump a turn.
func (b *builder) repeatTest(start int32) bool {
	test := b.instrs[start:min(int(start)+maxTest, len(b.instrs))]
	end := slices.IndexFunc(test, func(in code.Instr) bool { return in.Op >= code.Try })
	if end < 0 || test[end].Op != code.ZBranch && test[end].Op != code.NZBranch {
		return false
	} else if b.targets[test[end].A-1].bound { // it does not leave the loop, which would get a second way in
		return false
	}
	branch, stay, origins := test[end], b.newLabel(), slices.Clone(b.origins[start:][:end+1])
	b.targets[stay-1] = target{pc: start + int32(end) + 1, bound: true}
	b.barrier = len(b.instrs)
	for i, in := range slices.Clone(test[:end]) {
		b.origin = origins[i]
		b.emit(in)
	}
	b.origin = origins[end]
	b.jump(opposite(branch.Op), stay)
	if !b.dead {
		b.put(code.Instr{Op: code.Branch, A: branch.A})
	}
	return true
}

// finish gives each jump its instruction.
func (b *builder) finish() {
	// A routine that cannot return may end in a jump's target that is never reached.
	b.emit(code.Instr{Op: code.Exit})
	for i, in := range slices.Backward(b.instrs) {
		if !in.Op.Jumps() {
			continue
		}
		to := b.targets[in.A-1].pc
		for hops := 0; b.folding && hops < maxHops && int(to) > i && b.instrs[to].Op == code.Branch && b.instrs[to].A > to; hops++ {
			to = b.instrs[to].A
		}
		if b.instrs[i].A = to; b.folding && in.Op == code.Branch && b.instrs[to].Op == code.Exit {
			b.instrs[i], b.origins[i] = b.instrs[to], b.origins[to]
		}
	}
}

// last returns the n-th instruction from the end, counting from 1, if it may be folded.
func (b *builder) last(n int) *code.Instr {
	if len(b.instrs)-n < b.barrier {
		return &code.Instr{Op: code.OpCount}
	}
	return &b.instrs[len(b.instrs)-n]
}

// replace takes back the last n instructions and emits others.
func (b *builder) replace(n int, with ...code.Instr) bool {
	left := len(b.instrs) - n
	b.instrs, b.origins, b.rare = b.instrs[:left], b.origins[:left], b.rare[:left]
	b.emit(with...)
	return true
}

// fold reports whether it has dealt with an instruction. No rule may lose a fault or change what
// a catch finds after one, so none touches the operands of an instruction that may still find the stack short.
func (b *builder) fold(in code.Instr) bool {
	switch in.Op {
	case code.Local:
		x, ok := b.known[in.A]
		return ok && b.replace(0, code.Literal(x))
	case code.SetLocal:
		delete(b.known, in.A)
		if x, ok := b.last(3).Literal(); ok && b.last(2).Op == code.Lit && b.last(1).Op == code.SetLocal { // as do has it
			b.known[in.A] = x
		}
	case code.Loop, code.PlusLoop:
		delete(b.known, in.B)
	case code.Branch:
		t := b.targets[in.A-1]
		return t.bound && b.repeatTest(t.pc)
	}
	top, second := b.last(1), b.last(2)
	if in.Op == code.NZBranch && top.Op.IsComparison() {
		top.Op = top.Op.Negated()
		return b.replace(0, code.Instr{Op: code.ZBranch, A: in.A})
	}
	x, ok := top.Literal()
	if !ok {
		return false
	}
	below, both := second.Literal()
	switch op := in.Op; {
	case op == code.SetLocal:
		if b.known == nil {
			b.known = map[int32]int64{}
		}
		b.known[in.A] = x
	case op.IsBinary() && both:
		result, ok := b.width.Fold(op, below, x)
		return ok && b.replace(2, code.Literal(result))
	case op == code.Eq && x == 0 && second.Op.IsComparison():
		second.Op = second.Op.Negated()
		return b.replace(1)
	case op == code.Negate:
		return b.replace(1, code.Literal(b.width.Wrap(-x)))
	case op == code.Drop, op == code.Throw && x == 0, op == code.ZBranch && x != 0, op == code.NZBranch && x == 0:
		return b.replace(1)
	case op == code.Throw: // which tells the plan that nothing follows
		b.put(in)
		return b.replace(0, code.Instr{Op: code.Imbalance})
	case op == code.ZBranch, op == code.NZBranch:
		return b.replace(1, code.Instr{Op: code.Branch, A: in.A})
	case op == code.Pick && in.A == 0:
		return b.replace(0, *top)
	case op == code.Roll && in.A == 1 && both:
		return b.replace(2, *top, *second)
	case op == code.PickN && uint64(x) <= maxShuffle:
		return b.replace(1, code.Instr{Op: code.Pick, A: int32(x)})
	case op == code.RollN && uint64(x) <= maxShuffle:
		return b.replace(1, code.Instr{Op: code.Roll, A: int32(x)})
	}
	return false
}
