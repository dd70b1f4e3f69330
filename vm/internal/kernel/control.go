package kernel

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/dict"
)

func (k *kernel) defineControlWords() {
	c := k.Compiler
	k.declare(dict.Forth, []declaration{
		{"if", "( flag -- )", "Run what follows, up to else or then, unless the flag is zero.", compiling, func() { c.JumpAhead(code.ZBranch, "if", "then") }},
		{"else", "( -- )", "Begin the part that runs when the flag of if was zero.", compiling, func() { c.Otherwise("else", "if", "then") }},
		{"then", "( -- )", "End an if.", compiling, func() { c.Then("then", "if") }},
		{"ahead", "( -- )", "Jump to the matching then.", compiling, func() { c.JumpAhead(code.Branch, "ahead", "then") }},
		{"begin", "( -- )", "Begin a loop that ends with until, again or repeat.", compiling, c.Mark},
		{"until", "( flag -- )", "Go back to begin if the flag is zero.", compiling, func() { c.JumpBack(code.ZBranch, "until") }},
		{"again", "( -- )", "Go back to begin.", compiling, func() { c.JumpBack(code.Branch, "again") }},
		{"while", "( flag -- )", "Leave the loop, going on after repeat, if the flag is zero.", compiling, c.While},
		{"repeat", "( -- )", "Go back to begin, and end the while.", compiling, func() {
			c.JumpBack(code.Branch, "repeat")
			c.Then("repeat", "while")
		}},
		{"do", "( limit start -- )", "Begin a counted loop.", compiling, func() { c.Do("do") }},
		{"?do", "( limit start -- )", "Begin a counted loop that is skipped if start equals limit.", compiling, func() { c.Do("?do") }},
		{"loop", "( -- )", "Add 1 to the index, and go round again unless it reaches the limit.", compiling, func() { c.Loop(code.Loop) }},
		{"+loop", "( n -- )", "Add n to the index, and go round again unless it crosses from limit-1 to limit or back.", compiling, func() {
			c.Loop(code.PlusLoop)
		}},
		{"leave", "( -- )", "Leave the counted loop at once.", compiling, c.Leave},
		{"case", "( x -- x )", "Begin a choice among of ... endof parts.", compiling, c.Case},
		{"of", "( x key -- | x )", "If x equals the key, drop it and run the part up to endof.", compiling, func() {
			c.Compile(opWith(code.Pick, 1), op(code.Eq))
			c.JumpAhead(code.ZBranch, "of", "endof")
			c.Compile(op(code.Drop))
		}},
		{"endof", "( -- )", "End an of part, going on after endcase.", compiling, func() { c.Otherwise("endof", "of", "endcase") }},
		{"endcase", "( x -- )", "End a case, dropping the value that no of took.", compiling, c.EndCase},
		{"cs-pick", "( u -- )", "Copy an item of the control-flow stack to its top.", ordinary, func() { c.PickControl(uint32(k.Pop())) }},
		{"cs-roll", "( u -- )", "Move an item of the control-flow stack to its top.", ordinary, func() { c.RollControl(uint32(k.Pop())) }},
	})
}
