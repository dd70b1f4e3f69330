package kernel

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/dict"
)

func (k *kernel) defineControlWords() {
	k.declare(dict.Forth, []declaration{
		{"if", "( flag -- )", "Run what follows, up to else or then, unless the flag is zero.", compiling, func(k *kernel) { k.Compiler.JumpAhead(code.ZBranch, "if", "then") }},
		{"else", "( -- )", "Begin the part that runs when the flag of if was zero.", compiling, func(k *kernel) { k.Compiler.Otherwise("else", "if", "then") }},
		{"then", "( -- )", "End an if.", compiling, func(k *kernel) { k.Compiler.Then("then", "if") }},
		{"ahead", "( -- )", "Jump to the matching then.", compiling, func(k *kernel) { k.Compiler.JumpAhead(code.Branch, "ahead", "then") }},
		{"begin", "( -- )", "Begin a loop that ends with until, again or repeat.", compiling, func(k *kernel) { k.Compiler.Mark() }},
		{"until", "( flag -- )", "Go back to begin if the flag is zero.", compiling, func(k *kernel) { k.Compiler.JumpBack(code.ZBranch, "until") }},
		{"again", "( -- )", "Go back to begin.", compiling, func(k *kernel) { k.Compiler.JumpBack(code.Branch, "again") }},
		{"while", "( flag -- )", "Leave the loop, going on after repeat, if the flag is zero.", compiling, func(k *kernel) { k.Compiler.While() }},
		{"repeat", "( -- )", "Go back to begin, and end the while.", compiling, func(k *kernel) {
			k.Compiler.JumpBack(code.Branch, "repeat")
			k.Compiler.Then("repeat", "while")
		}},
		{"do", "( limit start -- )", "Begin a counted loop.", compiling, func(k *kernel) { k.Compiler.Do("do") }},
		{"?do", "( limit start -- )", "Begin a counted loop that is skipped if start equals limit.", compiling, func(k *kernel) { k.Compiler.Do("?do") }},
		{"loop", "( -- )", "Add 1 to the index, and go round again unless it reaches the limit.", compiling, func(k *kernel) { k.Compiler.Loop(code.Loop) }},
		{"+loop", "( n -- )", "Add n to the index, and go round again unless it crosses from limit-1 to limit or back.", compiling, func(k *kernel) {
			k.Compiler.Loop(code.PlusLoop)
		}},
		{"leave", "( -- )", "Leave the counted loop at once.", compiling, func(k *kernel) { k.Compiler.Leave() }},
		{"case", "( x -- x )", "Begin a choice among of ... endof parts.", compiling, func(k *kernel) { k.Compiler.Case() }},
		{"of", "( x key -- | x )", "If x equals the key, drop it and run the part up to endof.", compiling, func(k *kernel) {
			k.Compiler.Compile(opWith(code.Pick, 1), op(code.Eq))
			k.Compiler.JumpAhead(code.ZBranch, "of", "endof")
			k.Compiler.Compile(op(code.Drop))
		}},
		{"endof", "( -- )", "End an of part, going on after endcase.", compiling, func(k *kernel) { k.Compiler.Otherwise("endof", "of", "endcase") }},
		{"endcase", "( x -- )", "End a case, dropping the value that no of took.", compiling, func(k *kernel) { k.Compiler.EndCase() }},
		{"cs-pick", "( u -- )", "Copy an item of the control-flow stack to its top.", ordinary, func(k *kernel) { k.Compiler.PickControl(uint32(k.Pop())) }},
		{"cs-roll", "( u -- )", "Move an item of the control-flow stack to its top.", ordinary, func(k *kernel) { k.Compiler.RollControl(uint32(k.Pop())) }},
	})
}
