// Package ssa is the middle of the compiler: a planned body as a graph of values, and the passes that improve it.
// It knows nothing of any processor, and holds no address but those of the program's memory.
//
// Stack cells, floats, locals and loop indices are all values. Each also has a home, the place in a stack or the frame
// where the driver keeps it, which Get reads and Put writes. The stacks' homes are counted from two depths that only
// Shift and calls move. Four rules make the form easy to stop, resume and compile:
//
//   - No value but a constant lives across a call. All that is wanted after one is at home, so the frame is the Body's.
//   - Nothing faults. An operation with a [State] hands back to the driver instead, before it has had any effect. The
//     State lists what must be put at home first. So a check may be stricter than it need be, or be made early.
//   - Every store is made, in order. Only loads are left out.
//   - Every loop has one head and one way into it. Blocks are in an order in which only a jump to a head goes back.
//     A jump that would break that runs a copy of what it leads to or, like one out of the piece being compiled, hands back.
//
// [Compiler.Compile] builds a [Func] and runs the table of passes in compile.go.
package ssa

import (
	"math"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
)

// The operations beyond those of package code, whose operands become Args, the deepest first. Of those:
//
//   - A division is given no divisor that can fault. If N is not zero, neither operand is negative; see [SmallDividend].
//   - UMul and MMul give the upper cell, and UMDiv and SMDiv the quotient. FToD and FToBits give cell N of their two.
//   - An access takes its address first. Once it is [Value.Placed], that is Args[0]<<Shift + N, and a Check has proved it.
//   - Depth and FDepth add N to the depth. PickN and Try find the stacks at home, and their depths up to date.
//   - The operations of the >r stack and of scratch memory have A in N and B in M.
//   - Call runs word N, with its Args in place of the top cells. Execute takes the word's index first.
//   - Lookup makes the index of a word of a class cell, for selector N.
const (
	Const      code.Op = code.OpCount + iota // N, or the float with those bits. It is in no block.
	Phi                                      // the argument for the predecessor that was taken
	Select                                   // its third argument if Cond holds of the first two, and otherwise its fourth
	Passed                                   // the N-th cell from the top, straight after a call or at the entry
	Get                                      // what home N of Area holds
	Put                                      // stores there
	Shift                                    // adds N to Area's depth
	CheckFrame                               // hands back if the return stack is too deep
	CheckDepth                               // hands back unless Area has N items and room for M more
	CheckWord                                // hands back unless its argument is a word's index
	Check                                    // hands back unless its argument is from N to M, which fit in 31 bits
	Guard                                    // hands back unless Cond holds
	Spend                                    // uses N units of fuel, or as many as its argument, at instruction M

	// These end a block.

	Jump   // to the one successor
	If     // to the first successor if Cond holds, and otherwise to the second
	Return // with its Args as the top cells, the topmost first
	Leave  // hands back
	Unwind // throws the top cell. Everything is at home.
)

// SmallDividend, as a division's N, says that the dividend fits in 31 bits.
const SmallDividend = 2

// An Area is where values have their homes.
type Area uint8

const (
	Cells Area = iota
	Floats
	Slots
)

// A Value is an operation, and its result if it has one.
type Value struct {
	Op code.Op
	// Cond is a comparison of two cells or floats; And, which holds if they share a bit; or Expect, of operand N.
	Cond   code.Op
	Float  bool
	Area   Area
	Shift  uint8
	Reason core.Reason // for which it hands back
	ID     int32
	N, M   int64
	Args   []*Value
	Block  *Block
	State  *State

	room        [2]*Value
	replacement *Value
	check       *Value // that proves an access
	chained     *Value // the next in its bucket, while values are numbered
	span        span
	era         int32 // values of one era have no call between them
	live        bool
}

// Placed reports whether an access has been given its final form.
func (v *Value) Placed() bool { return v.State == nil }

// A State is what the driver needs to go on at an instruction.
type State struct {
	PC    int
	Above [2]int32 // how far the tops of the two stacks are above their depths
	Items []Item   // that are not at home
	wary  bool     // a guess has failed here before
}

// An Item says that a home is to get Value*Scale + Plus.
type Item struct {
	Area        Area
	Home        int32
	Value       *Value
	Scale, Plus int64
}

// A Block is a run of values. All the predecessors of one that has several end in a Jump.
type Block struct {
	Index        int
	Phis, Values []*Value
	End          *Value
	Preds, Succs []*Block
	Loop         *Loop // the innermost
	Rare         bool

	dominator   *Block
	first, last int // it dominates the blocks whose first is in this range
	era         int32
	facts       []fact // about memory, at its end
	room        [4]*Block
}

// IsHead reports whether a loop begins at the block.
func (b *Block) IsHead() bool { return b.Loop != nil && b.Loop.Head == b }

func (b *Block) dominates(c *Block) bool { return b.first <= c.first && c.first <= b.last }

// A Loop is a head, whose first predecessor is the way in, and the blocks that can lead back to it.
type Loop struct {
	Head   *Block
	Parent *Loop
	Last   int // the index of its last block
	PC     int
	Fuel   int32 // for each turn, or 0 if it is paid for beforehand

	Outer bool // it has a loop inside it

	entry *State // at the end of the way in
	calls bool
	turns int64 // at most, if that is not 0

	// Of a counted loop: the turns to pay for on the way in, and, of one like do's, the If that compares its counter with its limit.
	count, test, limit *Value
	counter            induction
}

// Has reports whether a block is in the loop, or in one inside it.
func (l *Loop) Has(b *Block) bool {
	inner := b.Loop
	for inner != nil && inner.Head.Index > l.Head.Index {
		inner = inner.Parent
	}
	return inner == l
}

func (l *Loop) before() *Block { return l.Head.Preds[0] }

func (l *Loop) invariant(v *Value) bool { return v.Op == Const || !l.Has(v.Block) }

// always reports whether a block of the loop runs in every whole turn.
func (l *Loop) always(b *Block) bool {
	for _, latch := range l.Head.Preds[1:] {
		if !b.dominates(latch) {
			return false
		}
	}
	return b.Loop == l
}

// MaxPassed is the most cells that a call or a return passes as values.
const MaxPassed = 4

// A Convention says how many of the top cells a word is passed, and how many it passes back.
// It always passes back the top cell. That one is at home too only if Results is 0, and the rest always are.
type Convention struct{ Arguments, Results int }

// A Func is a body, or a piece of one. It is good until its Compiler is next used.
type Func struct {
	Blocks []*Block
	Loops  []*Loop // the inner before the outer
	Values int     // each ID is less, but for a constant's

	// Whole says that it begins at the word's entry, where the frame is still to be made.
	Whole bool
	Convention
	Frame int

	Machine
	values    slab[Value]
	blocks    slab[Block]
	states    slab[State]
	items     slab[Item]
	lists     slab[*Value]
	constants map[int64]*Value
}

// A Machine is all that compiled code depends on.
type Machine struct {
	Width  code.Width
	Memory int64 // its size
}

// A slab hands out the same memory for each Func, which spares the collector.
type slab[T any] struct {
	chunks      [][]T
	chunk, used int
}

func (s *slab[T]) take(n int) []T {
	const chunkSize = 256
	if n > chunkSize {
		return make([]T, n)
	}
	if s.used+n > chunkSize {
		s.chunk, s.used = s.chunk+1, 0
	}
	if s.chunk == len(s.chunks) {
		s.chunks = append(s.chunks, make([]T, chunkSize))
	}
	s.used += n
	taken := s.chunks[s.chunk][s.used-n : s.used : s.used]
	clear(taken)
	return taken
}

func (s *slab[T]) reset() { s.chunk, s.used = 0, 0 }

func (f *Func) newValue(op code.Op, args ...*Value) *Value {
	v := &f.values.take(1)[0]
	if v.Op, v.ID, v.Args = op, int32(f.Values), v.room[:0]; len(args) > len(v.room) {
		v.Args = f.lists.take(len(args))[:0]
	}
	v.Args, v.Float = append(v.Args, args...), makesFloat(op)
	f.Values++
	return v
}

func (f *Func) constant(n int64) *Value {
	v := f.constants[n]
	if v == nil {
		v = f.newValue(Const)
		v.N, v.span, f.constants[n] = n, span{n, n}, v
	}
	return v
}

func (f *Func) floatConstant(r float64) *Value {
	v := f.newValue(Const)
	v.N, v.Float = int64(math.Float64bits(r)), true
	return v
}

// Is reports whether v is a constant cell.
func (v *Value) Is(n int64) bool { return v.Op == Const && v.N == n && !v.Float }

// withConstant reports whether v is an operation whose second operand is a constant.
func (v *Value) withConstant(op code.Op) bool { return v.Op == op && v.Args[1].Op == Const }

// current returns what has replaced a value, or the value.
func (v *Value) current() *Value {
	for v.replacement != nil {
		v = v.replacement
	}
	return v
}

func (v *Value) update() {
	for i, arg := range v.Args {
		v.Args[i] = arg.current()
	}
}

func makesFloat(op code.Op) bool {
	return code.FAdd <= op && op <= code.FLn || op == code.FFetch || op == code.DToF || op == code.BitsToF
}

// pure reports whether an operation depends only on its arguments, and may be done anywhere.
func (v *Value) pure() bool {
	op := v.Op
	return v.State == nil && (op.IsBinary() && !op.Divides() || code.Negate <= op && op <= code.MMul ||
		code.FAdd <= op && op <= code.FEq || code.DToF <= op && op <= code.FToBits)
}

// Loads reports whether an operation reads the program's memory at one address.
func Loads(op code.Op) bool { return code.Fetch <= op && op <= code.SWFetch || op == code.FFetch }

// Stores reports whether an operation writes there.
func Stores(op code.Op) bool { return code.Store <= op && op <= code.PlusStore || op == code.FStore }

// Size returns how many bytes an access reaches.
func (m Machine) Size(access code.Op) int64 {
	switch access {
	case code.CFetch, code.CStore:
		return 1
	case code.WFetch, code.SWFetch, code.WStore:
		return 2
	case code.FFetch, code.FStore:
		return 8
	}
	return int64(m.Width)
}
