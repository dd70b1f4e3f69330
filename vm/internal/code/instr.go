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

// Literal returns the instruction that pushes x, which must fit in a cell.
func Literal(x int64) Instr {
	if x == int64(int32(x)) {
		return Instr{Op: Lit, A: int32(x)}
	}
	low, high := Split(x)
	return Instr{LongLit, low, high}
}

// Literal returns the cell that the instruction pushes, if it is one that [Literal] makes.
func (in Instr) Literal() (int64, bool) {
	if in.Op == LongLit {
		return Join(in.A, in.B), true
	}
	return int64(in.A), in.Op == Lit
}

// FloatLiteral returns the instruction that pushes r.
func FloatLiteral(r float64) Instr {
	low, high := Split(int64(math.Float64bits(r)))
	return Instr{FLit, low, high}
}

// Float returns the number that a FLit pushes.
func (in Instr) Float() float64 { return math.Float64frombits(uint64(Join(in.A, in.B))) }

// Join makes 64 bits of two halves.
func Join(low, high int32) int64 { return int64(high)<<32 | int64(uint32(low)) }

// Split is the reverse of Join.
func Split(d int64) (low, high int32) { return int32(d), int32(d >> 32) }

func (in Instr) String() string {
	switch in.Op {
	case FLit:
		return fmt.Sprintf("flit %g", in.Float())
	case LongLit:
		return fmt.Sprint("lit ", Join(in.A, in.B))
	case Lit, Pick, Roll, FPick, FRoll, Local, SetLocal, FLocal, FSetLocal, RPick, TakeScratch, DropScratch, Call, Send, Branch, ZBranch, NZBranch, Loop, PlusLoop:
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
