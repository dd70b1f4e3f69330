package kernel

import (
	"math/bits"
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/dict"
)

// A primitive is a word that is a few instructions, which the optimiser puts in place of each call.
type primitive struct {
	name, effect, doc string
	code              []code.Instr
}

func (k *kernel) addPrimitives(compileOnly bool, table []primitive) {
	for _, p := range table {
		w := k.Words.DefineCode(p.name, p.effect, p.doc, dict.Primitive, p.code...)
		w.CompileOnly, w.Routine.Primitive = compileOnly, true
	}
}

// divisions returns the words whose rounding differs between the dialects.
func divisions(div, mod code.Op, rounding, signOf string) []primitive {
	dup, over, swap, rot := opWith(code.Pick, 0), opWith(code.Pick, 1), opWith(code.Roll, 1), opWith(code.Roll, 2)
	return []primitive{
		{"/", "( n1 n2 -- n3 )", "Divide n1 by n2, rounding " + rounding + ".", is(op(div))},
		{"mod", "( n1 n2 -- n3 )", "The remainder of n1 divided by n2, with the sign of " + signOf + ".", is(op(mod))},
		{"/mod", "( n1 n2 -- rem quot )", "Divide, giving the remainder, and the quotient rounded " + rounding + ".",
			is(over, over, op(div), dup, rot, op(code.Mul), rot, swap, op(code.Sub), swap)},
	}
}

func (k *kernel) definePrimitives() {
	k.Words.SetCurrent(dict.Gforth)
	k.addPrimitives(false, divisions(code.FloorDiv, code.FloorMod, "down", "n2"))
	k.Words.SetCurrent(dict.Forth)
	k.addPrimitives(false, divisions(code.Div, code.Mod, "toward zero", "n1"))
	cell, cellShift := lit(k.Memory.CellSize()), lit(Cell(bits.TrailingZeros(uint(k.Memory.CellSize()))))
	var (
		dup, over, drop     = opWith(code.Pick, 0), opWith(code.Pick, 1), op(code.Drop)
		swap, rot           = opWith(code.Roll, 1), opWith(code.Roll, 2)
		add, sub, mul       = op(code.Add), op(code.Sub), op(code.Mul)
		fetch, store        = op(code.Fetch), op(code.Store)
		toR, rFetch, rDrop  = op(code.RPush), opWith(code.RPick, 0), op(code.RDrop)
		fswap, fzero        = opWith(code.FRoll, 1), code.FloatLiteral(0)
		roll                = k.helper("roll", "( xu ... x0 u -- ... x0 xu )", func(k *kernel) { k.Roll(k.PopCount()) })
		manyToR             = k.helper("n>r", "( i*x n -- )", (*kernel).ManyToR)
		manyFromR           = k.helper("nr>", "( -- i*x n )", (*kernel).ManyFromR)
		third, fourth, sign = opWith(code.Pick, 2), opWith(code.Pick, 3), is(dup, lit(k.Memory.Width.Bits()-1), op(code.Sar))
	)
	k.addPrimitives(false, []primitive{
		{"dup", "( x -- x x )", "Copy the top cell.", is(dup)},
		{"drop", "( x -- )", "Discard the top cell.", is(drop)},
		{"swap", "( x1 x2 -- x2 x1 )", "Exchange the top two cells.", is(swap)},
		{"over", "( x1 x2 -- x1 x2 x1 )", "Copy the second cell to the top.", is(over)},
		{"rot", "( x1 x2 x3 -- x2 x3 x1 )", "Bring the third cell to the top.", is(rot)},
		{"-rot", "( x1 x2 x3 -- x3 x1 x2 )", "Put the top cell under the next two.", is(rot, rot)},
		{"nip", "( x1 x2 -- x2 )", "Discard the second cell.", is(swap, drop)},
		{"tuck", "( x1 x2 -- x2 x1 x2 )", "Copy the top cell under the second.", is(swap, over)},
		{"pick", "( xu ... x0 u -- xu ... x0 xu )", "Copy a cell to the top, counting from 0.", is(op(code.PickN))},
		{"roll", "( xu ... x0 u -- ... x0 xu )", "Move a cell to the top, counting from 0.", is(opWith(code.RollN, roll.Index))},
		{"depth", "( -- n )", "The number of cells on the stack.", is(op(code.Depth))},
		{"2dup", "( x1 x2 -- x1 x2 x1 x2 )", "Copy the top pair.", is(over, over)},
		{"2drop", "( x1 x2 -- )", "Discard the top pair.", is(drop, drop)},
		{"2swap", "( x1 x2 x3 x4 -- x3 x4 x1 x2 )", "Exchange the top two pairs.", is(opWith(code.Roll, 3), opWith(code.Roll, 3))},
		{"2over", "( x1 x2 x3 x4 -- x1 x2 x3 x4 x1 x2 )", "Copy the second pair to the top.", is(fourth, fourth)},

		{"+", "( n1 n2 -- n3 )", "Add.", is(add)},
		{"-", "( n1 n2 -- n3 )", "Subtract n2 from n1.", is(sub)},
		{"*", "( n1 n2 -- n3 )", "Multiply.", is(mul)},
		{"1+", "( n1 -- n2 )", "Add 1.", is(lit(1), add)},
		{"1-", "( n1 -- n2 )", "Subtract 1.", is(lit(-1), add)},
		{"2*", "( x1 -- x2 )", "Shift left by one bit.", is(lit(1), op(code.Shl))},
		{"2/", "( x1 -- x2 )", "Shift right by one bit, keeping the sign.", is(lit(1), op(code.Sar))},
		{"negate", "( n1 -- n2 )", "Change the sign.", is(op(code.Negate))},
		{"abs", "( n -- u )", "The absolute value.", is(op(code.Abs))},
		{"min", "( n1 n2 -- n3 )", "The lesser of two numbers.", is(op(code.Min))},
		{"max", "( n1 n2 -- n3 )", "The greater of two numbers.", is(op(code.Max))},
		{"and", "( x1 x2 -- x3 )", "Bitwise and.", is(op(code.And))},
		{"or", "( x1 x2 -- x3 )", "Bitwise or.", is(op(code.Or))},
		{"xor", "( x1 x2 -- x3 )", "Bitwise exclusive or.", is(op(code.Xor))},
		{"invert", "( x1 -- x2 )", "Flip every bit.", is(lit(-1), op(code.Xor))},
		{"lshift", "( x1 u -- x2 )", "Shift left by u bits.", is(op(code.Shl))},
		{"rshift", "( x1 u -- x2 )", "Shift right by u bits, filling with zeros.", is(op(code.Shr))},
		{"arshift", "( x1 u -- x2 )", "Shift right by u bits, keeping the sign.", is(op(code.Sar))},

		{"=", "( x1 x2 -- flag )", "Are they equal?", is(op(code.Eq))},
		{"<>", "( x1 x2 -- flag )", "Are they different?", is(op(code.Ne))},
		{"<", "( n1 n2 -- flag )", "Is n1 less than n2?", is(op(code.Lt))},
		{">", "( n1 n2 -- flag )", "Is n1 greater than n2?", is(op(code.Gt))},
		{"<=", "( n1 n2 -- flag )", "Is n1 at most n2?", is(op(code.Le))},
		{">=", "( n1 n2 -- flag )", "Is n1 at least n2?", is(op(code.Ge))},
		{"u<", "( u1 u2 -- flag )", "Is u1 less than u2, unsigned?", is(op(code.ULt))},
		{"u>", "( u1 u2 -- flag )", "Is u1 greater than u2, unsigned?", is(op(code.UGt))},
		{"u<=", "( u1 u2 -- flag )", "Is u1 at most u2, unsigned?", is(op(code.ULe))},
		{"u>=", "( u1 u2 -- flag )", "Is u1 at least u2, unsigned?", is(op(code.UGe))},
		{"0=", "( x -- flag )", "Is it zero?", is(lit(0), op(code.Eq))},
		{"0<>", "( x -- flag )", "Is it other than zero?", is(lit(0), op(code.Ne))},
		{"0<", "( n -- flag )", "Is it negative?", is(lit(0), op(code.Lt))},
		{"0>", "( n -- flag )", "Is it positive?", is(lit(0), op(code.Gt))},
		{"0<=", "( n -- flag )", "Is it zero or negative?", is(lit(0), op(code.Le))},
		{"0>=", "( n -- flag )", "Is it zero or positive?", is(lit(0), op(code.Ge))},
		{"within", "( n low high -- flag )", "Is n at least low and less than high?", is(over, sub, third, rot, sub, op(code.UGt), swap, drop)},

		{"s>d", "( n -- d )", "Widen a cell to a double.", sign},
		{"um*", "( u1 u2 -- ud )", "Multiply unsigned cells, giving a double.", is(op(code.UMul))},
		{"m*", "( n1 n2 -- d )", "Multiply, giving a double.", is(op(code.MMul))},
		{"um/mod", "( ud u -- rem quot )", "Divide an unsigned double by a cell.", is(op(code.UMDiv))},
		{"sm/rem", "( d n -- rem quot )", "Divide a double by a cell, rounding toward zero.", is(op(code.SMDiv))},
		{"d+", "( d1 d2 -- d3 )", "Add doubles.", is(op(code.DAdd))},
		{"d-", "( d1 d2 -- d3 )", "Subtract d2 from d1.", is(op(code.DSub))},

		{"@", "( addr -- x )", "Fetch a cell.", is(fetch)},
		{"!", "( x addr -- )", "Store a cell.", is(store)},
		{"+!", "( n addr -- )", "Add n to the cell at addr.", is(op(code.PlusStore))},
		{"c@", "( addr -- char )", "Fetch a byte.", is(op(code.CFetch))},
		{"c!", "( char addr -- )", "Store a byte.", is(op(code.CStore))},
		{"w@", "( addr -- u )", "Fetch 16 bits, unsigned.", is(op(code.WFetch))},
		{"sw@", "( addr -- n )", "Fetch 16 bits, signed.", is(op(code.SWFetch))},
		{"w!", "( x addr -- )", "Store 16 bits.", is(op(code.WStore))},
		{"2@", "( addr -- x1 x2 )", "Fetch a pair: x2 from addr, x1 from the next cell.", is(dup, fetch, swap, cell, add, fetch, swap)},
		{"2!", "( x1 x2 addr -- )", "Store a pair: x2 at addr, x1 in the next cell.", is(swap, over, store, cell, add, store)},
		{"cells", "( n1 -- n2 )", "The size of n1 cells in bytes.", is(cellShift, op(code.Shl))},
		{"cell+", "( addr1 -- addr2 )", "Step over one cell.", is(cell, add)},

		{"fdup", "( F: r -- r r )", "Copy the top float.", is(opWith(code.FPick, 0))},
		{"fover", "( F: r1 r2 -- r1 r2 r1 )", "Copy the second float to the top.", is(opWith(code.FPick, 1))},
		{"fswap", "( F: r1 r2 -- r2 r1 )", "Exchange the top two floats.", is(fswap)},
		{"frot", "( F: r1 r2 r3 -- r2 r3 r1 )", "Bring the third float to the top.", is(opWith(code.FRoll, 2))},
		{"fdrop", "( F: r -- )", "Discard the top float.", is(op(code.FDrop))},
		{"fdepth", "( -- n )", "The number of floats on their stack.", is(op(code.FDepth))},
		{"f+", "( F: r1 r2 -- r3 )", "Add floats.", is(op(code.FAdd))},
		{"f-", "( F: r1 r2 -- r3 )", "Subtract r2 from r1.", is(op(code.FSub))},
		{"f*", "( F: r1 r2 -- r3 )", "Multiply floats.", is(op(code.FMul))},
		{"f/", "( F: r1 r2 -- r3 )", "Divide r1 by r2.", is(op(code.FDiv))},
		{"fnegate", "( F: r1 -- r2 )", "Change a float's sign.", is(op(code.FNegate))},
		{"fabs", "( F: r1 -- r2 )", "A float's absolute value.", is(op(code.FAbs))},
		{"fsqrt", "( F: r1 -- r2 )", "The square root.", is(op(code.FSqrt))},
		{"fsin", "( F: r1 -- r2 )", "The sine of an angle in radians.", is(op(code.FSin))},
		{"fcos", "( F: r1 -- r2 )", "The cosine of an angle in radians.", is(op(code.FCos))},
		{"fexp", "( F: r1 -- r2 )", "e to the power r1.", is(op(code.FExp))},
		{"fln", "( F: r1 -- r2 )", "The natural logarithm.", is(op(code.FLn))},
		{"f<", "( -- flag ) ( F: r1 r2 -- )", "Is r1 less than r2?", is(op(code.FLt))},
		{"f>", "( -- flag ) ( F: r1 r2 -- )", "Is r1 greater than r2?", is(fswap, op(code.FLt))},
		{"f<=", "( -- flag ) ( F: r1 r2 -- )", "Is r1 at most r2?", is(op(code.FLe))},
		{"f>=", "( -- flag ) ( F: r1 r2 -- )", "Is r1 at least r2?", is(fswap, op(code.FLe))},
		{"f=", "( -- flag ) ( F: r1 r2 -- )", "Are the floats equal?", is(op(code.FEq))},
		{"f0<", "( -- flag ) ( F: r -- )", "Is the float negative?", is(fzero, op(code.FLt))},
		{"f0=", "( -- flag ) ( F: r -- )", "Is the float zero?", is(fzero, op(code.FEq))},
		{"f@", "( addr -- ) ( F: -- r )", "Fetch a float.", is(op(code.FFetch))},
		{"f!", "( addr -- ) ( F: r -- )", "Store a float.", is(op(code.FStore))},
		{"d>f", "( d -- ) ( F: -- r )", "Convert a double to a float.", is(op(code.DToF))},
		{"f>d", "( -- d ) ( F: r -- )", "Convert a float to a double, rounding toward zero.", is(op(code.FToD))},
		{"s>f", "( n -- ) ( F: -- r )", "Convert a cell to a float.", slices.Concat(sign, is(op(code.DToF)))},

		{"execute", "( i*x xt -- j*x )", "Run the word that an execution token stands for.", is(op(code.Execute))},
		{"throw", "( n -- )", "Unless n is zero, return to the innermost catch with n.", is(op(code.Throw))},
	})
	k.addPrimitives(true, []primitive{
		{">r", "( x -- ) ( R: -- x )", "Move a cell to the return stack, which the word must leave as it found it.", is(toR)},
		{"r>", "( -- x ) ( R: x -- )", "Move a cell back from the return stack.", is(rFetch, rDrop)},
		{"r@", "( -- x ) ( R: x -- x )", "Copy the top of the return stack.", is(rFetch)},
		{"rdrop", "( R: x -- )", "Discard the top of the return stack.", is(rDrop)},
		{"2>r", "( x1 x2 -- ) ( R: -- x1 x2 )", "Move a pair to the return stack.", is(swap, toR, toR)},
		{"2r>", "( -- x1 x2 ) ( R: x1 x2 -- )", "Move a pair back from the return stack.", is(opWith(code.RPick, 1), rFetch, rDrop, rDrop)},
		{"2r@", "( -- x1 x2 ) ( R: x1 x2 -- x1 x2 )", "Copy the top pair of the return stack.", is(opWith(code.RPick, 1), rFetch)},
		{"n>r", "( i*x n -- ) ( R: -- i*x n )", "Move n cells and their count to the return stack.", is(op(code.RUnknown), manyToR.Call())},
		{"nr>", "( -- i*x n ) ( R: i*x n -- )", "Move back what n>r moved.", is(op(code.RUnknown), rFetch, drop, manyFromR.Call())},
		{"i", "( -- n )", "The index of the innermost loop.", is(rFetch)},
		{"j", "( -- n )", "The index of the loop around the innermost.", is(opWith(code.RPick, 2))},
		{"k", "( -- n )", "The index of the third loop out.", is(opWith(code.RPick, 4))},
		{"unloop", "( -- )", "Discard a loop's index and limit, before exit.", is(rDrop, rDrop)},
		{"exit", "( -- )", "Return from the word.", is(op(code.Exit))},
	})

	k.Words.Original("unloop").Routine.ForLoops = true
	k.Words.SetCurrent(dict.Gforth)
	k.addPrimitives(true, []primitive{{"unloop", "( -- )", "Discard a loop's index and limit, before exit. With no loop it is 2rdrop.", is(rDrop, rDrop)}})
	k.Words.SetCurrent(dict.Forth)

	catch := k.Words.DefineCode("catch", "( i*x xt -- j*x 0 | i*x n )", "Run xt. If it throws n, restore the stacks' depths and give n.",
		dict.Colon, op(code.Try), op(code.Execute), op(code.EndTry), lit(0))
	catch.Routine.Locals, catch.Routine.Catches = make([]string, core.TrySlots), true

	k.Words.SetCurrent(dict.Private)
	k.addPrimitives(false, []primitive{
		{"(bound)", "( index count -- index )", "Throw unless the index is at least 0 and less than count.", is(op(code.Bound))},
		{"(element)", "( index object -- addr )", "The address of an indexed object's element, with the index checked.", is(op(code.Element))},
		{"(throw)", "( code addr len -- )", "Throw a code with a message.", is(op(code.Fail))},
		{"(take)", "( size -- addr )", "A small heap block that was spare, or 0.", is(op(code.Take))},
		{"(give)", "( addr -- flag )", "Make a small heap block spare, if that is what it is and there is room.", is(op(code.Give))},
		{"(move)", "( from to len -- )", "Move, with no look for an interrupt.", is(op(code.Move))},
		{"(fill)", "( addr len char -- )", "Fill, with no look for an interrupt.", is(op(code.Fill))},
		{"(compare)", "( addr1 addr2 len -- n )", "Compare two strings of one length, with no look for an interrupt.", is(op(code.Compare))},
	})
	k.Words.SetCurrent(dict.Forth)
	k.Words.Mark(dict.Keyword, "exit", "catch", "throw")
}
