package threaded

import (
	"math/bits"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/optimise"
)

// A step is an instruction of a block, with where it is in the body.
type step[C core.Cell] struct {
	Op   code.Op
	A, B C
	pc   int
}

func stepOf[C core.Cell](in code.Instr, pc int) step[C] {
	if x, ok := in.Literal(); ok {
		return step[C]{Op: code.Lit, A: C(x), pc: pc}
	}
	return step[C]{in.Op, C(in.A), C(in.B), pc}
}

type steps[C core.Cell] []step[C]

// cellBits is 32 or 64.
func cellBits[C core.Cell]() int { return 32 + 32*int(C(1)<<16<<16>>16>>16) }

func (s steps[C]) op(i int) code.Op {
	if i >= len(s) {
		return opCount
	}
	return s[i].Op
}

func (s steps[C]) is(i int, op code.Op, a C) bool { return s.op(i) == op && s[i].A == a }

// simplify returns a block without the work that its stack check and its dead slots make needless.
// Wherever an instruction is left, the state before it is the body's, but for slots that nothing reads.
func simplify[C core.Cell](p *optimise.Plan, b optimise.Block) steps[C] {
	var out steps[C]
	for pc := b.Start; pc < b.End; pc++ {
		in, last := stepOf[C](p.Instrs[pc], pc), len(out)-1
		dead := (in.Op == code.Local || in.Op == code.SetLocal) && !p.Live(pc+1).Has(int32(in.A))
		if dead && in.Op == code.SetLocal {
			in.Op, in.A = code.Drop, 0
		}
		if last >= 0 && in.Op == code.Sub && out.op(last) == code.Lit {
			in.Op, out[last].A = code.Add, -out[last].A
		}
		if last >= 0 && out.op(last) == code.Lit && out[last].A > 0 && out[last].A&(out[last].A-1) == 0 {
			if in.Op == code.FloorDiv {
				in.Op, out[last].A = code.Sar, C(bits.TrailingZeros64(uint64(out[last].A)))
			} else if in.Op == code.FloorMod {
				in.Op, out[last].A = code.And, out[last].A-1
			}
		}
		_, commutes := in.Op.Swapped()
		switch {
		case in.Op == code.Branch && int(in.A) == pc+1: // which only ends the block
			continue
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
		out = append(out, in)
	}
	return out
}

// fuse returns the instruction for the first steps, and how many it covers. It may decline only before it has
// any effect, since the driver goes on from the first of them.
func fuse[C core.Cell](s steps[C]) (instr[C], int) {
	if in, n := fuseScaled(s); n > 0 {
		return in, n
	}
	first := s[0]
	pair := func(op code.Op) (instr[C], int) { return instr[C]{op: op, a: first.A, b: s[1].A}, 2 }
	switch second := s.op(1); first.Op {
	case code.Lit:
		switch third := s.op(2); {
		case second == code.FFetch && third == code.FAdd:
			return instr[C]{op: fAddAt, a: first.A}, 3
		case second == code.FFetch && third == code.FMul:
			return instr[C]{op: fMulAt, a: first.A}, 3
		case second == code.FFetch && s.is(2, code.FPick, 0) && s.op(3) == code.FMul:
			return instr[C]{op: fSquareAt, a: first.A}, 4
		case second == code.Fetch && third == code.Execute:
			return instr[C]{op: executeAt, a: first.A}, 3
		}
		if op, ok := withLiteral(second, first.A); ok {
			return pair(op)
		}
		if second == code.SetLocal {
			return instr[C]{op: setLocalLit, a: s[1].A, b: first.A}, 2
		}
		if low, span, ok := interval(second, first.A); ok {
			return instr[C]{op: rangeFlag, a: low, b: span}, 2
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
			return instr[C]{op: keepLocal, a: s[1].A}, 2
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
			return instr[C]{op: fMulLit, a: first.A, b: first.B}, 2
		}
	case code.And:
		if second == code.ZBranch {
			return instr[C]{op: jumpUnlessBoth, c: int32(s[1].A)}, 2
		}
	case code.FLt:
		if second == code.ZBranch {
			return instr[C]{op: jumpUnlessFLt, c: int32(s[1].A)}, 2
		}
	case code.Eq, code.Ne, code.Lt, code.Ge, code.Gt, code.Le:
		if second == code.ZBranch {
			return instr[C]{op: jumpIfEq + first.Op.Negated() - code.Eq, c: int32(s[1].A)}, 2
		}
	}
	return single(first), 1
}

func single[C core.Cell](in step[C]) instr[C] {
	switch {
	case in.Op == code.NZBranch:
		return instr[C]{op: jumpIfTop, a: 1, b: -2, c: int32(in.A)}
	case in.Op.Jumps():
		return instr[C]{op: in.Op, b: in.B, c: int32(in.A)}
	case in.Op == code.Pick && in.A == 0:
		return instr[C]{op: dup}
	case in.Op == code.Roll && (in.A == 1 || in.A == 2):
		return instr[C]{op: swap + code.Op(in.A-1)}
	}
	return instr[C]{op: in.Op, a: in.A, b: in.B}
}

// What to add to an instruction that works on the top of the stack, to have its operand come from elsewhere.
const (
	fromTop code.Op = iota
	fromPick
	fromLocal
)

// fuseScaled matches an operand, any multiplying and adding of constants, and what uses the result.
// It covers no steps if that would be no better than taking them singly.
func fuseScaled[C core.Cell](s steps[C]) (instr[C], int) {
	in, n, source := instr[C]{a: 1}, 0, fromTop
	if s.op(0) == code.Lit && s.op(1) == code.Local && s.op(2) == code.Add { // table i +
		return scaled(s, instr[C]{k: uint16(s[1].A), a: 1, b: s[0].A}, 3, 0, fromLocal)
	}
	if op := s.op(0); op == code.Pick || op == code.Local {
		in.k, n, source = uint16(s[0].A), 1, fromPick
		if op == code.Local {
			source = fromLocal
		}
	}
	if op := s.op(n); (op == code.ZBranch || op == code.NZBranch) && source != fromTop {
		jump := single(s[n])
		jump.op, jump.k = jumpIfTop+source, in.k
		return jump, n + 1
	}
	if s.op(n) == code.Lit && s.op(n+1).IsComparison() && s.op(n+2) == code.ZBranch {
		if low, span, ok := interval(s[n+1].Op.Negated(), s[n].A); ok {
			return instr[C]{op: jumpIfTop + source, k: in.k, a: low, b: span, c: int32(s[n+2].A)}, n + 3
		}
	}
	return scaled(s, in, n, n, source)
}

// scaled goes on from step n. An instruction that gets no further than step bare is not worth having.
func scaled[C core.Cell](s steps[C], in instr[C], n, bare int, source code.Op) (instr[C], int) {
	for ; s.op(n) == code.Lit; n += 2 {
		if x := s[n].A; s.op(n+1) == code.Add {
			in.b += x
		} else if s.op(n+1) == code.Mul {
			in.a, in.b = in.a*x, in.b*x
		} else if s.op(n+1) == code.Shl {
			in.a, in.b = in.a<<uint64(x), in.b<<uint64(x)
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
		return instr[C]{op: addLit, a: in.b}, n
	default:
		in.op = scaleTop + source
		return in, n
	}
	return in, n + 1
}

func withLiteral[C core.Cell](op code.Op, x C) (code.Op, bool) {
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
		return shrLit + op - code.Shr, uint64(x) < uint64(cellBits[C]())
	case code.Div, code.Mod, code.FloorDiv, code.FloorMod:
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
func interval[C core.Cell](op code.Op, x C) (low, span C, ok bool) {
	least, greatest := C(-1)<<(cellBits[C]()-1), ^(C(-1) << (cellBits[C]() - 1))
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
