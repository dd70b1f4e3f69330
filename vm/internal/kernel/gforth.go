package kernel

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/space"
)

// defineGforthWords declares those of Gforth's words that need the machine's insides. The rest are in lib/gforth.
func (k *kernel) defineGforthWords() {
	k.defineGforthNames()
	k.defineGforthCompiler()
	k.defineGforthChanges()
	k.defineClosures()

	k.Words.SetCurrent(dict.Gforth)
	k.Words.DefineConstant("dp", "( -- addr )", "The variable that holds the value of here.", space.Dp)
	k.Words.DefineConstant("current", "( -- addr )", "The variable that holds the word list that new words go into.", space.Current)
	k.Words.DefineConstant("dpl", "( -- addr )", "The variable that holds how many digits followed the point of the last number read, or -1.", space.Dpl)
	k.Words.DefineConstant("environment-wordlist", "( -- wid )", "The word list whose words answer the program's own queries to environment?.", dict.Environment)
	k.addPrimitives(true, []primitive{
		{"r'@", "( -- x1 ) ( R: x1 x2 -- x1 x2 )", "Copy the second cell of the return stack, which in a loop is its limit.", is(opWith(code.RPick, 1))},
	})
	k.Words.SetCurrent(dict.Private)
	k.addPrimitives(false, []primitive{
		{"(f>bits)", "( -- x1 x2 ) ( F: r -- )", "A float's bits.", is(op(code.FToBits))},
		{"(bits>f)", "( x1 x2 -- ) ( F: -- r )", "The float that has those bits.", is(op(code.BitsToF))},
	})
	k.declare(dict.Gforth, []declaration{
		{"fpick", "( u -- ) ( F: ru ... r0 -- ru ... r0 ru )", "Copy a float to the top, counting from 0.", ordinary, func(k *kernel) {
			n, floats := k.PopCount(), k.Floats()
			if n >= len(floats) {
				k.Underflow(fault.FloatUnderflow)
			}
			k.PushFloat(floats[len(floats)-1-n])
		}},
		{"execute-parsing", "( i*x addr len xt -- j*x )", "Run xt with a string as the source that it parses.", ordinary, func(k *kernel) {
			w := k.popWord()
			k.Need(2)
			address := space.Clamp(k.Pick(1))
			k.Interpreter.Parsing(address, Cell(len(k.PopBytes())), w)
		}},
		{"sourceline#", "( -- n )", "The number of the line being interpreted, in the innermost file.", ordinary, func(k *kernel) {
			s := k.Reader.Input()
			for s.Outer != nil && (s.NextLine == nil || s.Line == nil) {
				s = s.Outer
			}
			if s.Line == nil {
				k.Push(0)
			} else {
				k.Push(Cell(s.Line.Number))
			}
		}},
		{"exception", "( addr len -- n )", "A new throw code, with the string as its message.", ordinary, func(k *kernel) {
			message := k.PopBytes()
			k.Words.ChargeTo(nil, len(message)+exceptionCost)
			k.Push(k.Faults.NewCode(string(message)))
		}},
		{"error$", "( n -- addr len )", "The message of a throw code, in a transient buffer.", ordinary, func(k *kernel) {
			k.PushTransient(k.Faults.Describe(k.Pop64()))
		}},
	})
	k.declare(dict.Private, []declaration{
		{"in-gforth", "( -- )", "Put the library's next words among Gforth's.", ordinary, func(k *kernel) { k.Words.SetCurrent(dict.Gforth) }},
		{"in-helpers", "( -- )", "Keep the next words for the files that define Gforth's.", ordinary, func(k *kernel) { k.Words.SetCurrent(dict.GforthHelpers) }},
		{"(number)", "( addr len -- d flag )", "Read a string as a whole number.", ordinary, func(k *kernel) {
			n, ok := k.Reader.GforthDouble(k.PopString())
			k.Push64(n.Low)
			k.Push64(n.High)
			k.PushFlag(ok)
		}},
	})
}

const exceptionCost = 32

func (k *kernel) defineGforthCompiler() {
	k.declare(dict.Gforth, []declaration{
		{"postpone", `( "name" -- )`, "Compile what a word, a number or a local does inside a definition.", compiling, func(k *kernel) {
			k.Interpreter.Postpone(k.Reader.Name(), k.postpone)
		}},
		{"]]", `( "words [[" -- )`, "Postpone every word up to [[.", compiling, func(k *kernel) {
			for token := k.Reader.NextToken(); token != "[["; token = k.Reader.NextToken() {
				if token == "" {
					k.Faults.Throw(fault.Control, "]] without [[")
				}
				k.Interpreter.Postpone(token, k.postpone)
			}
		}},
		{"in-colon-def?", "( -- flag )", "Is a definition under way?", ordinary, func(k *kernel) { k.PushFlag(k.Compiler.Current != nil) }},
		{"try", "( -- )", "Begin a part from which a throw goes to iferror, endtry-iferror or restore.", compiling, func(k *kernel) { k.Compiler.BeginTry() }},
		{"endtry", "( -- )", "End what try began.", compiling, func(k *kernel) { k.Compiler.EndTry() }},
		{"scope", "( -- )", "Begin a part whose locals are not seen after endscope.", compiling, func(k *kernel) { k.Compiler.Scope() }},
		{"endscope", "( -- )", "End a scope.", compiling, func(k *kernel) { k.Compiler.EndScope() }},
		{"contof", "( -- )", "End an of part, going back to case.", compiling, func(k *kernel) { k.Compiler.Continue() }},
		{"next-case", "( -- )", "End a case by going back to its start.", compiling, func(k *kernel) { k.Compiler.NextCase() }},
		{"cs-drop", "( -- )", "Discard a begin, or a copy of an item, from the control-flow stack.", ordinary, func(k *kernel) { k.Compiler.DropControl() }},
	})
	k.declare(dict.Private, []declaration{
		{"(end-try)", "( flag -- )", "End the part that try guards, and compile its catch. The flag says that endtry follows.", ordinary, func(k *kernel) {
			k.Compiler.EndGuarded(k.Pop() != 0)
		}},
		{"(stride)", "( -- )", "Compile the taking of the next loop's step.", ordinary, func(k *kernel) { k.Compiler.Stride() }},
	})
}
