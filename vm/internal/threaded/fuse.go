package threaded

import (
	"math"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/optimise"
)

// A step is an instruction of a block, with where it is in the body.
type step struct {
	code.Instr
	pc int
}

type steps []step

func (s steps) op(i int) code.Op {
	if i >= len(s) {
		return opCount
	}
	return s[i].Op
}

func (s steps) is(i int, op code.Op, a int32) bool { return s.op(i) == op && s[i].A == a }

// simplify returns a block without the work that its stack check and its dead slots make needless.
// Wherever an instruction is left, the state before it is the body's, but for slots that nothing reads.
func simplify(p *optimise.Plan, b optimise.Block) steps {
	var out steps
	for pc := b.Start; pc < b.End; pc++ {
		in, last := p.Instrs[pc], len(out)-1
		dead := (in.Op == code.Local || in.Op == code.SetLocal) && !p.Live(pc+1).Has(in.A)
		if dead && in.Op == code.SetLocal {
			in = code.Instr{Op: code.Drop}
		}
		if last >= 0 && in.Op == code.Sub && out.op(last) == code.Lit {
			in.Op, out[last].A = code.Add, -out[last].A
		}
		_, commutes := in.Op.Swapped()
		switch {
		case last < 0:
		case dead && in.Op == code.Local && out.is(last, code.SetLocal, in.A),
			in.Op == code.Drop && (out.op(last) == code.Lit || out.op(last) == code.Local || out.op(last) == code.Pick),
			in.Op == code.Add && out.is(last, code.Lit, 0):
			out = out[:last]
			continue
		case commutes && out.is(last, code.Roll, 1):
			out[last].Op, _ = in.Op.Swapped()
			out[last].A = 0
			continue
		}
		out = append(out, step{in, pc})
	}
	return out
}

// fuse returns the instruction for the first steps, and how many it covers. It may decline only before it has
// any effect, since the driver goes on from the first of them.
func fuse(s steps) (instr, int) {
	if in, n := fuseScaled(s); n > 0 {
		return in, n
	}
	first := s[0]
	pair := func(op code.Op) (instr, int) { return instr{op: op, a: first.A, b: s[1].A}, 2 }
	switch second := s.op(1); first.Op {
	case code.Lit:
		switch third := s.op(2); {
		case second == code.FFetch && third == code.FAdd:
			return instr{op: fAddAt, a: first.A}, 3
		case second == code.FFetch && third == code.FMul:
			return instr{op: fMulAt, a: first.A}, 3
		case second == code.FFetch && s.is(2, code.FPick, 0) && s.op(3) == code.FMul:
			return instr{op: fSquareAt, a: first.A}, 4
		case second == code.Fetch && third == code.Execute:
			return instr{op: executeAt, a: first.A}, 3
		}
		if op, ok := withLiteral(second, first.A); ok {
			return pair(op)
		}
		if second == code.SetLocal {
			return instr{op: setLocalLit, a: s[1].A, b: first.A}, 2
		}
		if low, span, ok := interval(second, first.A); ok {
			return instr{op: rangeFlag, a: low, b: span}, 2
		}
	case code.Local:
		if op, ok := withLocal(second); ok {
			return pair(op)
		}
		if second == code.Local {
			if _, n := fuse(s[1:min(len(s), 3)]); n == 1 || s.op(2) == code.Local {
				if _, n := fuseScaled(s[1:]); n == 0 {
					return pair(twoLocals)
				}
			}
		}
	case code.SetLocal:
		if s.is(1, code.Local, first.A) {
			return pair(keepLocal)
		} else if second == code.SetLocal {
			return pair(setTwoLocals)
		}
	case code.Pick:
		if first.A == 1 && s.is(1, code.Pick, 1) {
			return pair(twoDup)
		} else if first.A == 0 && second == code.Mul {
			return pair(square)
		} else if first.A == 0 && second == code.SetLocal {
			return instr{op: keepLocal, a: s[1].A}, 2
		}
	case code.Roll:
		if first.A == 1 && second == code.Drop {
			return pair(nip)
		}
	case code.Drop:
		if second == code.Drop {
			return pair(twoDrop)
		}
	case code.FPick:
		if first.A == 0 && second == code.FMul {
			return pair(fSquare)
		}
	case code.FLit:
		if second == code.FMul {
			return instr{op: fMulLit, a: first.A, b: first.B}, 2
		}
	case code.And:
		if second == code.ZBranch {
			return instr{op: jumpUnlessBoth, c: s[1].A}, 2
		}
	case code.FLt:
		if second == code.ZBranch {
			return instr{op: jumpUnlessFLt, c: s[1].A}, 2
		}
	case code.Eq, code.Ne, code.Lt, code.Ge, code.Gt, code.Le:
		if second == code.ZBranch {
			return instr{op: jumpIfEq + first.Op.Negated() - code.Eq, c: s[1].A}, 2
		}
	}
	return single(first.Instr), 1
}

func single(in code.Instr) instr {
	switch {
	case in.Op == code.NZBranch:
		return instr{op: jumpIfTop, a: 1, b: -2, c: in.A}
	case in.Op.Jumps():
		return instr{op: in.Op, b: in.B, c: in.A}
	case in.Op == code.Pick && in.A == 0:
		return instr{op: dup}
	case in.Op == code.Roll && (in.A == 1 || in.A == 2):
		return instr{op: swap + code.Op(in.A-1)}
	}
	return instr{op: in.Op, a: in.A, b: in.B}
}

// What to add to an instruction that works on the top of the stack, to have its operand come from elsewhere.
const (
	fromTop code.Op = iota
	fromPick
	fromLocal
)

// fuseScaled matches an operand, any multiplying and adding of constants, and what uses the result.
// It covers no steps if that would be no better than taking them singly.
func fuseScaled(s steps) (instr, int) {
	in, n, source := instr{a: 1}, 0, fromTop
	if s.op(0) == code.Lit && s.op(1) == code.Local && s.op(2) == code.Add { // table i +
		return scaled(s, instr{k: uint16(s[1].A), a: 1, b: s[0].A}, 3, 0, fromLocal)
	}
	if op := s.op(0); op == code.Pick || op == code.Local {
		in.k, n, source = uint16(s[0].A), 1, fromPick
		if op == code.Local {
			source = fromLocal
		}
	}
	if op := s.op(n); (op == code.ZBranch || op == code.NZBranch) && source != fromTop {
		jump := single(s[n].Instr)
		jump.op, jump.k = jumpIfTop+source, in.k
		return jump, n + 1
	}
	if s.op(n) == code.Lit && s.op(n+1).IsComparison() && s.op(n+2) == code.ZBranch {
		if low, span, ok := interval(s[n+1].Op.Negated(), s[n].A); ok {
			return instr{op: jumpIfTop + source, k: in.k, a: low, b: span, c: s[n+2].A}, n + 3
		}
	}
	return scaled(s, in, n, n, source)
}

// scaled goes on from step n. An instruction that gets no further than step bare is not worth having.
func scaled(s steps, in instr, n, bare int, source code.Op) (instr, int) {
	for ; s.op(n) == code.Lit; n += 2 {
		if x := s[n].A; s.op(n+1) == code.Add {
			in.b += x
		} else if s.op(n+1) == code.Mul {
			in.a, in.b = in.a*x, in.b*x
		} else if s.op(n+1) == code.Shl {
			in.a, in.b = in.a<<uint32(x), in.b<<uint32(x)
		} else {
			break
		}
	}
	if n == 0 {
		return in, 0
	}
	switch use := s.op(n); {
	case use == code.Fetch:
		in.op = fetchTop + source
	case use == code.CFetch:
		in.op = cFetchTop + source
	case use == code.Store:
		in.op = storeTop + source
	case use == code.CStore:
		in.op = cStoreTop + source
	case use == code.Add:
		in.op = addTop + source
	case use == code.PlusStore:
		in.op = plusStoreTop + source
	case n == bare:
		return in, 0
	case source == fromTop && in.a == 1:
		return instr{op: addLit, a: in.b}, n
	default:
		in.op = scaleTop + source
		return in, n
	}
	return in, n + 1
}

func withLiteral(op code.Op, x int32) (code.Op, bool) {
	switch op {
	case code.Fetch:
		return fetchAt, true
	case code.Store:
		return storeAt, true
	case code.PlusStore:
		return plusStoreAt, true
	case code.FFetch:
		return fFetchAt, true
	case code.FStore:
		return fStoreAt, true
	case code.Element:
		return elementOf, true
	case code.And, code.Or, code.Xor:
		return andLit + op - code.And, true
	case code.Shr, code.Sar:
		return shrLit + op - code.Shr, uint32(x) < 32
	case code.Div, code.Mod:
		return divLit + op - code.Div, x > 0
	}
	return 0, false
}

func withLocal(op code.Op) (code.Op, bool) {
	switch op {
	case code.Sub:
		return subLocal, true
	case code.Mul:
		return mulLocal, true
	case code.And, code.Or, code.Xor:
		return andLocal + op - code.And, true
	}
	return 0, false
}

// interval returns the values for which a comparison with x holds, as low..low+span, unless there are none.
func interval(op code.Op, x int32) (low, span int32, ok bool) {
	least, greatest := int32(math.MinInt32), int32(math.MaxInt32)
	if op >= code.ULt {
		least, greatest = 0, -1
	}
	switch op {
	case code.Eq:
		return x, 0, true
	case code.Ne:
		return x + 1, -2, true
	case code.Lt, code.ULt:
		return least, x - 1 - least, x != least
	case code.Le, code.ULe:
		return least, x - least, true
	case code.Gt, code.UGt:
		return x + 1, greatest - x - 1, x != greatest
	case code.Ge, code.UGe:
		return x, greatest - x, true
	}
	return 0, 0, false
}
