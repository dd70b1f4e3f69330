package kernel

import "github.com/neonforth/neonforth/vm/internal/dict"

func (k *kernel) defineLocalsWords() {
	k.declare(dict.Forth, []declaration{
		{"{", `( i*x "locals \ more -- comment }" -- )`, `Declare locals: those before \ take their values from the stack, the rest start as zero.`, compiling, func(k *kernel) {
			k.parseLocals("{", "}", ":}")
		}},
		{"{:", `( i*x "locals | more -- comment :}" -- )`, "Declare locals: those before | take their values from the stack, the rest start as zero.", compiling, func(k *kernel) {
			k.parseLocals("{:", ":}", "}")
		}},
		{"locals|", `( i*x "locals |" -- )`, "Declare locals, the first of which takes the top of the stack.", compiling, func(k *kernel) { k.Compiler.ParseReversedLocals() }},
		{"(local)", "( addr len -- )", "Declare a local that takes the top of the stack. An empty name ends a declaration.", ordinary, func(k *kernel) {
			if name := k.PopString(); name != "" {
				k.Compiler.DeclareLocal(name)
			}
		}},
	})
}

// parseLocals lets either closer end a declaration if that is read as Gforth reads it.
func (k *kernel) parseLocals(opener string, closers ...string) {
	if !k.Words.ReadsStandard() {
		closers = closers[:1]
	}
	k.Compiler.ParseLocals(opener, closers...)
}
