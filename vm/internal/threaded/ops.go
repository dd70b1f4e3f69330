package threaded

import (
	"fmt"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
)

// An instr is an instruction of package code, with its operands in a and b, or a superinstruction.
type instr[C core.Cell] struct {
	op   code.Op
	k    uint16 // a frame slot or a position in the stack
	c    int32
	a, b C
}

// The superinstructions. Many begin with an operand that is the top of the stack, which they replace (Top),
// or a copy of stack item k (Pick) or of frame slot k (Local), which they push. The operand is then
// multiplied by a and added to b, so that i cells table + @ is one instruction.
//
// A comparison with a constant is a test of whether the operand lies from a to a+b, wrapping round,
// so one instruction serves for all ten. Every jump has its target in c.
const (
	scaleTop = code.OpCount + iota
	scalePick
	scaleLocal
	fetchTop
	fetchPick
	fetchLocal
	cFetchTop
	cFetchPick
	cFetchLocal
	storeTop
	storePick
	storeLocal
	cStoreTop
	cStorePick
	cStoreLocal
	addTop
	addPick
	addLocal
	plusStoreTop
	plusStorePick
	plusStoreLocal

	rangeFlag
	jumpIfTop
	jumpIfPick
	jumpIfLocal
	jumpIfEq
	jumpIfNe
	jumpIfLt
	jumpIfGe
	jumpIfGt
	jumpIfLe
	jumpUnlessBoth
	jumpUnlessFLt

	fetchAt // the address is a
	storeAt
	plusStoreAt
	fFetchAt
	fStoreAt
	fAddAt
	fMulAt
	fSquareAt
	executeAt
	addLit
	andLit
	orLit
	xorLit
	shrLit
	sarLit
	divLit
	modLit
	floorDivLit
	floorModLit
	elementOf
	subLocal
	andLocal
	orLocal
	xorLocal
	mulLocal

	dup
	twoDup
	swap
	rot
	nip
	twoDrop
	fMulLit
	twoLocals    // push slots a and b
	setTwoLocals // pop into slot a, then b
	keepLocal    // store the top in slot a
	setLocalLit  // store b in slot a
	square
	fSquare

	enter      // make a frame of c slots, and check
	check      // decline unless the stack's depth is from a to a+b
	checkFloat // likewise
	burn       // use up a units of fuel
	literal    // the entry of a word that pushes its cell of the Literals
	stopCalled
	stopReturned
	opCount
)

var names = [opCount - code.OpCount]string{
	"scale-top", "scale-pick", "scale-local", "@-top", "@-pick", "@-local", "c@-top", "c@-pick", "c@-local",
	"!-top", "!-pick", "!-local", "c!-top", "c!-pick", "c!-local", "+-top", "+-pick", "+-local", "+!-top", "+!-pick", "+!-local",
	"in-range", "jump-if-top", "jump-if-pick", "jump-if-local",
	"jump-if-=", "jump-if-<>", "jump-if-<", "jump-if->=", "jump-if->", "jump-if-<=", "jump-unless-and", "jump-unless-f<",
	"@-at", "!-at", "+!-at", "f@-at", "f!-at", "f+-at", "f*-at", "fsquare-at", "execute-at",
	"+-lit", "and-lit", "or-lit", "xor-lit", "rshift-lit", "arshift-lit", "/-lit", "mod-lit", "/f-lit", "modf-lit", "element-of",
	"--local", "and-local", "or-local", "xor-local", "*-local",
	"dup", "2dup", "swap", "rot", "nip", "2drop", "f*-lit", "2local", "2local!", "keep-local", "local!-lit", "square", "fsquare",
	"enter", "check", "fcheck", "burn", "literal", "stop-called", "stop-returned",
}

func (in instr[C]) jumps() bool { return in.op.Jumps() || jumpIfTop <= in.op && in.op <= jumpUnlessFLt }

func (in instr[C]) String() string {
	if in.op < code.OpCount {
		if in.jumps() {
			in.a = C(in.c)
		} else if in.op == code.Lit {
			return code.Literal(int64(in.a)).String()
		}
		return code.Instr{Op: in.op, A: int32(in.a), B: int32(in.b)}.String()
	}
	text := names[in.op-code.OpCount]
	switch op := in.op; {
	case op <= plusStoreLocal:
		if (op-scaleTop)%3 != 0 {
			text += fmt.Sprint(" ", in.k)
		}
		if in.a != 1 {
			text += fmt.Sprintf(" *%d", in.a)
		}
		if in.b != 0 {
			text += fmt.Sprintf(" %+d", in.b)
		}
	case op == jumpIfPick || op == jumpIfLocal:
		text += fmt.Sprintf(" %d %d..%d", in.k, in.a, in.a+in.b)
	case op == rangeFlag || op == jumpIfTop:
		text += fmt.Sprintf(" %d..%d", in.a, in.a+in.b)
	case op == twoLocals || op == setTwoLocals || op == setLocalLit:
		text += fmt.Sprintf(" %d %d", in.a, in.b)
	case fetchAt <= op && op <= mulLocal, op == keepLocal, enter <= op && op <= burn:
		text += fmt.Sprint(" ", in.a)
	}
	if in.jumps() {
		text += fmt.Sprint(" to ", in.c)
	}
	return text
}
