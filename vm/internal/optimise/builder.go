package optimise

import "github.com/neonforth/neonforth/vm/internal/code"

// A label stands for a jump's target until the body is finished.
type label int32

const noLabel label = 0

const maxShuffle = 15 // the deepest pick or roll that becomes a single instruction

// A builder collects instructions, and folds each into those before it where it can.
type builder struct {
	instrs  []code.Instr
	origins []code.Origin
	origin  code.Origin // of what is emitted next
	labels  []int32

	width   code.Width
	folding bool
	barrier int             // nothing before this index may be folded: a jump lands here
	known   map[int32]int64 // frame slots that have held a constant since the barrier
}

func (b *builder) newLabel() label {
	b.labels = append(b.labels, 0)
	return label(len(b.labels))
}

// labelTargets gives a label to each instruction that is jumped to.
func (b *builder) labelTargets(instrs []code.Instr) []label {
	targets := make([]label, len(instrs))
	for _, in := range instrs {
		if in.Op.Jumps() && targets[in.A] == noLabel {
			targets[in.A] = b.newLabel()
		}
	}
	return targets
}

func (b *builder) bind(l label) {
	// A branch over a jump is the opposite branch.
	if jump, over := *b.last(1), *b.last(2); b.folding && jump.Op == code.Branch && over.A == int32(l) {
		if over.Op == code.ZBranch || over.Op == code.NZBranch {
			next := b.origin
			b.origin = b.origins[len(b.origins)-2]
			b.replace(2, code.Instr{Op: code.ZBranch + code.NZBranch - over.Op, A: jump.A})
			b.origin = next
		}
	}
	b.labels[l-1], b.barrier = int32(len(b.instrs)), len(b.instrs)
	clear(b.known)
}

func (b *builder) jump(op code.Op, to label) { b.emit(code.Instr{Op: op, A: int32(to)}) }

func (b *builder) emit(instrs ...code.Instr) {
	for _, in := range instrs {
		if b.folding && b.fold(in) {
			continue
		}
		if in.Op == code.RollN {
			in.Op = code.Call
		}
		b.instrs, b.origins = append(b.instrs, in), append(b.origins, b.origin)
	}
}

func (b *builder) body(frame int, word int32) *Body {
	// A routine that cannot return may end in a jump's target that is never reached.
	b.emit(code.Instr{Op: code.Exit})
	for i, in := range b.instrs {
		if in.Op.Jumps() {
			b.instrs[i].A = b.labels[in.A-1]
		}
	}
	return &Body{Instrs: b.instrs, Origins: b.origins, Frame: frame, Word: word}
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
	b.instrs, b.origins = b.instrs[:len(b.instrs)-n], b.origins[:len(b.origins)-n]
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
	case code.Loop, code.PlusLoop:
		delete(b.known, in.B)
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
