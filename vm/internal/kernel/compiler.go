package kernel

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/space"
)

func (k *kernel) defineCompilerWords() {
	k.Words.DefineConstant("state", "( -- addr )", "A variable that is true while compiling.", space.State)
	k.Words.DefineConstant("base", "( -- addr )", "The variable that holds the number base.", space.Base)
	k.Words.DefineConstant("warnings", "( -- addr )", "The variable that lets notices and warnings be shown, unless it is off.", space.Warnings)
	k.whileCompiling = k.helper("postpone", "( i*x xt -- j*x )", (*kernel).executeCompiling)
	k.declare(dict.Forth, []declaration{
		{"[", "( -- )", "Stop compiling and start interpreting.", immediate, func(k *kernel) { k.Compiler.SetCompiling(false) }},
		{"]", "( -- )", "Go back to compiling.", ordinary, func(k *kernel) {
			if s := k.Reader.Current; s == nil || s.Token.Text() == "]" { // a word may set the state for its own ends
				k.Compiler.Need()
			}
			k.Compiler.SetCompiling(true)
		}},
		{"literal", "( x -- )", "Compile x.", compiling, func(k *kernel) { k.Compiler.Compile(k.popLiterals(1)...) }},
		{"2literal", "( x1 x2 -- )", "Compile a pair.", compiling, func(k *kernel) { k.Compiler.Compile(k.popLiterals(2)...) }},
		{"fliteral", "( F: r -- )", "Compile a float.", compiling, func(k *kernel) {
			k.Compiler.Compile(code.FloatLiteral(k.PopFloat()))
		}},
		{"sliteral", "( addr len -- )", "Compile a copy of a string.", compiling, func(k *kernel) {
			k.Compiler.CompileString(k.PopString())
		}},
		{"'", `( "name" -- xt )`, "The execution token of a word.", ordinary, func(k *kernel) { k.Push(k.tick().Token()) }},
		{"[']", `( "name" -- )`, "Compile the execution token of a word.", compiling, func(k *kernel) { k.Compiler.Compile(lit(k.tick().Token())) }},
		{"postpone", `( "name" -- )`, "Compile what the word does inside a definition.", compiling, func(k *kernel) { k.postpone(k.Compiler.ParseWord()) }},
		{"[compile]", `( "name" -- )`, "Compile a word even if it is immediate.", compiling, func(k *kernel) { k.Compiler.Compile(k.tick().Call()) }},
		{"recurse", "( -- )", "Call the word being defined.", compiling, func(k *kernel) { k.Compiler.Compile(k.Compiler.Self().Call()) }},
		{"recursive", "( -- )", "Let the word being defined call itself by name.", compiling, func(k *kernel) { k.Compiler.Reveal() }},
		{"unused", "( -- u )", "The bytes of data space that are left.", ordinary, func(k *kernel) { k.Push(Cell(k.Memory.Unused())) }},
		{"compile,", "( xt -- )", "Compile a call of xt.", ordinary, func(k *kernel) { k.Compiler.Compile(k.popWord().Call()) }},
	})
	k.compileComma = k.Words.Latest()

	k.Words.SetCurrent(dict.Private)
	k.Words.DefineConstant("(dp)", "( -- addr )", "The variable that holds here.", space.Dp)
	k.Words.DefineConstant("ceiling", "( -- addr )", "The variable that holds how far here may go.", space.Ceiling)
	k.Words.DefineConstant("emitted", "( -- addr )", "The variable that counts the bytes in emit-buffer.", space.Emitted)
	k.Words.DefineConstant("emit-buffer", "( -- addr )", "Bytes that wait to be printed.", space.EmitBuffer)
	k.Words.DefineConstant("/emit-buffer", "( -- n )", "How many it holds.", space.EmitSize)
	k.Words.DefineConstant("machine-code?", "( -- flag )", "Is a short loop in Forth quicker than a call of Go?", code.Flag(k.Driver.Native()))
	k.Words.DefineConstant("/memory", "( -- n )", "The end of memory.", Cell(k.Memory.Size()))
	into := func(list Cell) func(*kernel) { return func(k *kernel) { k.Words.SetCurrent(list) } }
	k.declare(dict.Private, []declaration{
		{"in-forth", "( -- )", "Put the library's next words in the word list forth.", ordinary, into(dict.Forth)},
		{"in-neon", "( -- )", "Put the library's next words in the word list neon.", ordinary, into(dict.Neon)},
		{"in-mops", "( -- )", "Put the library's next words in the word list mops.", ordinary, into(dict.Mops)},
		{"in-private", "( -- )", "Keep the library's next words from programs.", ordinary, into(dict.Private)},
	})
	k.Words.Mark(dict.Compiles, "]", "compile,")
	k.Words.Mark(dict.Keyword, "]")
}

func (k *kernel) postpone(w *dict.Word) {
	switch {
	case w.Compiles != nil:
		k.Compiler.Compile(w.Compiles.Call())
	case k.readsState(w):
		k.Compiler.Compile(lit(w.Resolved().Token()), k.whileCompiling.Call())
	case w.Immediate:
		k.Compiler.Compile(w.Resolved().Call())
	default:
		k.Compiler.Compile(lit(w.Resolved().Token()), k.compileComma.Call())
	}
}

// readsState reports whether w is a built-in word, such as s" or to, that has one meaning inside a definition
// and another outside. Postponed, it must have the first even between [ and ].
func (k *kernel) readsState(w *dict.Word) bool {
	w = w.Resolved()
	return w.Immediate && !w.CompileOnly && (k.Words.BuiltIn(w.Index) || !k.Words.Sealed()) && w.Name != "[" && w.Name != "[:"
}

func (k *kernel) executeCompiling() {
	w := k.popWord()
	if k.Compiler.Current != nil && !k.Compiler.Compiling() {
		k.Compiler.SetCompiling(true)
		defer k.Compiler.SetCompiling(false)
	}
	k.Driver.Execute(w)
}
