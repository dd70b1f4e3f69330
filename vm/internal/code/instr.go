package code

import (
	"fmt"
	"math"
)

// An Instr is one instruction.
type Instr struct {
	Op   Op
	A, B int32
}

// An Effect is how many items an instruction takes from and leaves on the data and float stacks.
type Effect struct{ In, Out, FIn, FOut int }

// Effect returns the instruction's own stack effect, which for a call leaves out the callee's.
func (in Instr) Effect() Effect {
	d := &descriptions[in.Op]
	e := Effect{int(d.in), int(d.out), int(d.fin), int(d.fout)}
	switch in.Op {
	case Pick, Roll:
		e.In, e.Out = e.In+int(in.A), e.Out+int(in.A)
	case FPick, FRoll:
		e.FIn, e.FOut = e.FIn+int(in.A), e.FOut+int(in.A)
	}
	return e
}

// FloatLiteral returns the instruction that pushes r.
func FloatLiteral(r float64) Instr {
	low, high := Split(int64(math.Float64bits(r)))
	return Instr{FLit, low, high}
}

// Float returns the number that a FLit pushes.
func (in Instr) Float() float64 { return math.Float64frombits(uint64(Join(in.A, in.B))) }

// Join makes a double of its two cells.
func Join(low, high int32) int64 { return int64(high)<<32 | int64(uint32(low)) }

// Split is the reverse of Join.
func Split(d int64) (low, high int32) { return int32(d), int32(d >> 32) }

func (in Instr) String() string {
	switch in.Op {
	case FLit:
		return fmt.Sprintf("flit %g", in.Float())
	case Lit, Pick, Roll, FPick, FRoll, Local, SetLocal, RPick, Call, Send, Branch, ZBranch, NZBranch, Loop, PlusLoop:
		return fmt.Sprintf("%v %d", in.Op, in.A)
	}
	return in.Op.String()
}

// Flag returns Forth's true or false.
func Flag(b bool) int32 {
	if b {
		return -1
	}
	return 0
}

// Fold computes a binary operation. It reports false where the operation faults.
func Fold(op Op, a, b int32) (int32, bool) {
	switch op {
	case Add:
		return a + b, true
	case Sub:
		return a - b, true
	case Mul:
		return a * b, true
	case And:
		return a & b, true
	case Or:
		return a | b, true
	case Xor:
		return a ^ b, true
	case Shl:
		return a << uint32(b), true
	case Shr:
		return int32(uint32(a) >> uint32(b)), true
	case Sar:
		return a >> uint32(b), true
	case Min:
		return min(a, b), true
	case Max:
		return max(a, b), true
	case Eq:
		return Flag(a == b), true
	case Lt:
		return Flag(a < b), true
	case Gt:
		return Flag(a > b), true
	case ULt:
		return Flag(uint32(a) < uint32(b)), true
	case UGt:
		return Flag(uint32(a) > uint32(b)), true
	case Ne, Ge, Le, UGe, ULe:
		flag, _ := Fold(op.Negated(), a, b)
		return ^flag, true
	case Div:
		if b != 0 && (a != math.MinInt32 || b != -1) {
			return a / b, true
		}
	case Mod:
		if b != 0 {
			return a % b, true
		}
	}
	return 0, false
}
