// Package code is the instruction set: what a definition is compiled to, and
// what the optimiser and both engines read.
//
// The set is small on purpose. Most Forth primitives are short sequences of
// these instructions (1+ is lit 1, +), and each engine puts them back together
// in the way that suits it.
package code

// An Op is an operation. The comments give its operands and stack picture.
type Op uint8

const (
	Lit     Op = iota // -- A
	LongLit           // -- x, whose bits are in A (low) and B; see Literal
	Pick              // xA .. x0 -- xA .. x0 xA
	Roll              // xA .. x0 -- .. x0 xA
	Drop              // x --
	PickN             // n -- xn
	RollN             // n -- ; lowered to Roll, or to a call of word A
	Depth             // -- n
	FDepth            // -- n

	Add // a b -- c, as far as FloorMod
	Sub
	Mul
	And
	Or
	Xor
	Shl
	Shr
	Sar
	Min
	Max
	Eq
	Ne
	Lt
	Ge
	Gt
	Le
	ULt
	UGe
	UGt
	ULe
	Div
	Mod
	FloorDiv
	FloorMod

	Negate      // a -- b
	Abs         // a -- b
	UMul        // u1 u2 -- ud
	MMul        // n1 n2 -- d
	UMDiv       // ud u -- rem quot
	SMDiv       // d n -- rem quot
	DAdd        // d1 d2 -- d3
	DSub        // d1 d2 -- d3
	Bound       // i n -- i; faults unless i < n, unsigned
	Element     // i object -- addr; faults unless the object has that element
	Lookup      // object -- object xt, of its method for selector A
	Class       // object -- object class, for a send of selector A
	Take        // size -- addr of a spare heap block, or 0
	Give        // addr -- flag: it was a small heap block in use, and is now spare
	TakeScratch // -- addr of A bytes that are the call's own; see space.Stacks.TakeScratch
	DropScratch // gives back the latest A

	Fetch     // addr -- x
	CFetch    // addr -- byte
	WFetch    // addr -- unsigned 16 bits
	SWFetch   // addr -- signed 16 bits
	Store     // x addr --
	CStore    // byte addr --
	WStore    // x addr --
	PlusStore // n addr --

	Move    // from to len --
	Fill    // addr len byte --
	Compare // addr1 addr2 len -- -1|0|1

	FLit      // F: -- r, whose bits are in A (low) and B
	FPick     // like Pick
	FRoll     // like Roll
	FDrop     // F: r --
	FAdd      // F: a b -- c, as far as FDiv
	FSub      //
	FMul      //
	FDiv      //
	FNegate   // F: a -- b
	FAbs      // F: a -- b
	FSqrt     // F: a -- b
	FSin      // F: a -- b, as far as FLn; see Function
	FCos      //
	FExp      //
	FLn       //
	FLt       // -- flag  F: a b --
	FLe       // -- flag  F: a b --
	FEq       // -- flag  F: a b --
	FFetch    // addr --  F: -- r
	FStore    // addr --  F: r --
	DToF      // d --  F: -- r
	FToD      // -- d  F: r --
	BitsToF   // low high --  F: -- r; see Width.Join
	FToBits   // -- low high  F: r --
	Local     // -- x from frame slot A
	SetLocal  // x -- into frame slot A
	FLocal    // F: -- r from frame slot A; lowering puts these two in place of a float local's pair of cells
	FSetLocal // F: r -- into frame slot A

	// The >r stack. Lowering turns these into frame slots where it can, and
	// otherwise sets B to the slot that holds the stack's depth on entry.
	RPush    // x --
	RPick    // -- x, the A-th from the top
	RDrop    // --
	REnter   // note the depth
	RLeave   // fault unless the depth is as noted
	RUnknown // marks a routine whose use of the stack cannot be followed

	Try    // xt -- xt; make this frame the one that a throw returns to
	EndTry // undo Try
	Throw  // n --
	Fail   // n addr len -- ; throw n with a message, which only the driver does

	Branch    // go to A
	ZBranch   // flag -- ; go to A if it is zero
	NZBranch  // flag -- ; go to A unless it is zero
	Expect    // x -- x; go to A unless it is the token or the class that B stands for
	Loop      // step the index in slot B, whose limit is in B-1; go to A unless done
	PlusLoop  // n -- ; likewise
	Call      // run word A
	Execute   // xt --
	Send      // object -- object; run its method for selector A
	Exit      // return
	Imbalance // fault: the routine takes too much from the >r stack or, if A is 1, leaves something there

	OpCount
)

type description struct {
	name               string
	in, out, fin, fout int8
}

var descriptions = [OpCount]description{
	Lit: {"lit", 0, 1, 0, 0}, LongLit: {"lit", 0, 1, 0, 0},
	Pick: {"pick", 1, 2, 0, 0}, Roll: {"roll", 1, 1, 0, 0}, Drop: {"drop", 1, 0, 0, 0},
	PickN: {"pick-n", 1, 1, 0, 0}, RollN: {"roll-n", 1, 0, 0, 0},
	Depth: {"depth", 0, 1, 0, 0}, FDepth: {"fdepth", 0, 1, 0, 0},

	Add: {"+", 2, 1, 0, 0}, Sub: {"-", 2, 1, 0, 0}, Mul: {"*", 2, 1, 0, 0},
	And: {"and", 2, 1, 0, 0}, Or: {"or", 2, 1, 0, 0}, Xor: {"xor", 2, 1, 0, 0},
	Shl: {"lshift", 2, 1, 0, 0}, Shr: {"rshift", 2, 1, 0, 0}, Sar: {"arshift", 2, 1, 0, 0},
	Min: {"min", 2, 1, 0, 0}, Max: {"max", 2, 1, 0, 0},
	Eq: {"=", 2, 1, 0, 0}, Ne: {"<>", 2, 1, 0, 0},
	Lt: {"<", 2, 1, 0, 0}, Ge: {">=", 2, 1, 0, 0}, Gt: {">", 2, 1, 0, 0}, Le: {"<=", 2, 1, 0, 0},
	ULt: {"u<", 2, 1, 0, 0}, UGe: {"u>=", 2, 1, 0, 0}, UGt: {"u>", 2, 1, 0, 0}, ULe: {"u<=", 2, 1, 0, 0},
	Div: {"/", 2, 1, 0, 0}, Mod: {"mod", 2, 1, 0, 0}, FloorDiv: {"/f", 2, 1, 0, 0}, FloorMod: {"modf", 2, 1, 0, 0},

	Negate: {"negate", 1, 1, 0, 0}, Abs: {"abs", 1, 1, 0, 0},
	UMul: {"um*", 2, 2, 0, 0}, MMul: {"m*", 2, 2, 0, 0}, UMDiv: {"um/mod", 3, 2, 0, 0}, SMDiv: {"sm/rem", 3, 2, 0, 0},
	DAdd: {"d+", 4, 2, 0, 0}, DSub: {"d-", 4, 2, 0, 0},
	Bound: {"bound", 2, 1, 0, 0}, Element: {"element", 2, 1, 0, 0}, Lookup: {"lookup", 1, 2, 0, 0},
	Class: {"class", 1, 2, 0, 0}, Take: {"take", 1, 1, 0, 0}, Give: {"give", 1, 1, 0, 0},
	TakeScratch: {"take-scratch", 0, 1, 0, 0}, DropScratch: {name: "drop-scratch"},

	Fetch: {"@", 1, 1, 0, 0}, CFetch: {"c@", 1, 1, 0, 0}, WFetch: {"w@", 1, 1, 0, 0}, SWFetch: {"sw@", 1, 1, 0, 0},
	Store: {"!", 2, 0, 0, 0}, CStore: {"c!", 2, 0, 0, 0}, WStore: {"w!", 2, 0, 0, 0}, PlusStore: {"+!", 2, 0, 0, 0},
	Move: {"move", 3, 0, 0, 0}, Fill: {"fill", 3, 0, 0, 0}, Compare: {"compare", 3, 1, 0, 0},

	FLit: {"flit", 0, 0, 0, 1}, FPick: {"fpick", 0, 0, 1, 2}, FRoll: {"froll", 0, 0, 1, 1}, FDrop: {"fdrop", 0, 0, 1, 0},
	FAdd: {"f+", 0, 0, 2, 1}, FSub: {"f-", 0, 0, 2, 1}, FMul: {"f*", 0, 0, 2, 1}, FDiv: {"f/", 0, 0, 2, 1},
	FNegate: {"fnegate", 0, 0, 1, 1}, FAbs: {"fabs", 0, 0, 1, 1}, FSqrt: {"fsqrt", 0, 0, 1, 1},
	FSin: {"fsin", 0, 0, 1, 1}, FCos: {"fcos", 0, 0, 1, 1}, FExp: {"fexp", 0, 0, 1, 1}, FLn: {"fln", 0, 0, 1, 1},
	FLt: {"f<", 0, 1, 2, 0}, FLe: {"f<=", 0, 1, 2, 0}, FEq: {"f=", 0, 1, 2, 0},
	FFetch: {"f@", 1, 0, 0, 1}, FStore: {"f!", 1, 0, 1, 0},
	DToF: {"d>f", 2, 0, 0, 1}, FToD: {"f>d", 0, 2, 1, 0},
	BitsToF: {"bits>f", 2, 0, 0, 1}, FToBits: {"f>bits", 0, 2, 1, 0},
	Local: {"local", 0, 1, 0, 0}, SetLocal: {"local!", 1, 0, 0, 0},
	FLocal: {"flocal", 0, 0, 0, 1}, FSetLocal: {"flocal!", 0, 0, 1, 0},

	RPush: {">r", 1, 0, 0, 0}, RPick: {"rpick", 0, 1, 0, 0}, RDrop: {name: "rdrop"},
	REnter: {name: "r-enter"}, RLeave: {name: "r-leave"}, RUnknown: {name: "r-unknown"},
	Try: {"try", 1, 1, 0, 0}, EndTry: {name: "end-try"}, Throw: {"throw", 1, 0, 0, 0}, Fail: {"fail", 3, 0, 0, 0},

	Branch: {name: "branch"}, ZBranch: {"0branch", 1, 0, 0, 0}, NZBranch: {"?branch", 1, 0, 0, 0},
	Expect: {"expect", 1, 1, 0, 0}, Loop: {name: "loop"}, PlusLoop: {"+loop", 1, 0, 0, 0},
	Call: {name: "call"}, Execute: {"execute", 1, 0, 0, 0}, Send: {"send", 1, 1, 0, 0},
	Exit: {name: "exit"}, Imbalance: {name: "imbalance"},
}

func (op Op) String() string { return descriptions[op].name }

// IsBinary reports whether op makes one cell of two, and so is one that Fold knows.
func (op Op) IsBinary() bool { return Add <= op && op <= FloorMod }

// Divides reports whether op is one of the binary operations that can fault.
func (op Op) Divides() bool { return Div <= op && op <= FloorMod }

// IsComparison reports whether op compares two cells.
func (op Op) IsComparison() bool { return Eq <= op && op <= ULe }

// Negated returns the comparison that holds just when op does not.
func (op Op) Negated() Op { return Eq + ((op - Eq) ^ 1) }

// Swapped returns the operation that gives op's result from swapped operands.
func (op Op) Swapped() (Op, bool) {
	switch op {
	case Add, Mul, And, Or, Xor, Min, Max, Eq, Ne:
		return op, true
	case Lt, Ge, ULt, UGe:
		return op + 2, true
	case Gt, Le, UGt, ULe:
		return op - 2, true
	}
	return op, false
}

// Jumps reports whether operand A is an instruction's index.
func (op Op) Jumps() bool { return Branch <= op && op <= PlusLoop }

// Calls reports whether op runs another word, after which the stacks' depths are unknown.
func (op Op) Calls() bool { return Call <= op && op <= Send }

// Continues reports whether the next instruction can follow op.
func (op Op) Continues() bool { return op != Branch && op != Exit && op != Imbalance && op != Fail }
