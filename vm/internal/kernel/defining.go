package kernel

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/fault"
)

func (k *kernel) defineDefiningWords() {
	setAction := k.helper("does>", "( xt -- )", k.setAction)
	k.declare(dict.Forth, []declaration{
		{":", `( "name" -- )`, "Begin the definition of a word.", ordinary, func() {
			k.Compiler.RefuseNesting()
			name := k.Reader.Name()
			k.Compiler.Begin(name, name, ";")
		}},
		{";", "( -- )", "End a definition.", compiling, func() { k.Compiler.End(";") }},
		{":noname", "( -- xt )", "Begin a definition that has no name.", ordinary, func() {
			k.Compiler.RefuseNesting()
			k.Push(k.Compiler.Begin("", ":noname", ";").Token())
		}},
		{"[:", "( -- )", "Begin a quotation: a nameless definition inside another.", immediate, func() {
			label := "a quotation"
			if w := k.Compiler.Outermost(); w != nil {
				label += " in " + w.Label()
			}
			k.Compiler.Begin("", label, ";]")
		}},
		{";]", "( -- xt )", "End a quotation, and give its execution token.", compiling, func() {
			w := k.Compiler.Need().Word
			k.Compiler.End(";]")
			k.Interpreter.Literal(w.Token())
		}},
		{"create", `( "name" -- )`, "Define a word that gives the address of the data space that follows.", ordinary, func() {
			k.create(dict.Created, 0)
		}},
		{"variable", `( "name" -- )`, "Define a word that gives the address of a cell.", ordinary, func() {
			k.create(dict.Created, k.Memory.CellSize())
		}},
		{"does>", "( -- )", "Give the latest created word the code that follows, which gets its address.", compiling, func() {
			k.Compiler.Does(setAction)
		}},
		{">body", "( xt -- addr )", "The address of a created word's data.", ordinary, func() {
			w := k.popWord()
			if w.Body == 0 {
				k.Faults.Throw(fault.NotCreated, w.Label()+" was not made by create, so it has no body")
			}
			k.Push(w.Body)
		}},
		{"constant", `( x "name" -- )`, "Define a word that gives x.", ordinary, func() {
			k.constant(k.popLiterals(1)...)
		}},
		{"2constant", `( x1 x2 "name" -- )`, "Define a word that gives a pair.", ordinary, func() {
			k.constant(k.popLiterals(2)...)
		}},
		{"fconstant", `( "name" -- ) ( F: r -- )`, "Define a word that gives a float.", ordinary, func() {
			k.constant(code.FloatLiteral(k.PopFloat()))
		}},
		{"synonym", `( "new" "old" -- )`, "Define another name for a word.", ordinary, func() {
			name, old := k.Reader.Name(), k.Compiler.ParseWord()
			w := k.Words.Add(name, dict.Synonym)
			w.Target, w.Immediate, w.CompileOnly = old.Resolved(), old.Immediate, old.CompileOnly
		}},
		{"alias", `( xt "name" -- )`, "Define a name for the word of an execution token.", ordinary, func() {
			target := k.popWord()
			k.Words.Add(k.Reader.Name(), dict.Synonym).Target = target
		}},
		{"latestxt", "( -- xt )", "The execution token of the definition under way, or else of the newest.", ordinary, func() {
			if d := k.Compiler.Current; d != nil {
				k.Push(d.Word.Token())
			} else {
				k.Push(k.newest().Token())
			}
		}},
		{"latest", "( -- nt )", "The name token of the newest definition that has a name.", ordinary, func() {
			k.Push(k.Words.LatestFor("latest").Token())
		}},
		{"immediate", "( -- )", "Make the latest word run, not be compiled, inside a definition.", ordinary, func() {
			k.Words.LatestFor("immediate").Immediate = true
		}},
		{"compile-only", "( -- )", "Make it an error to use the latest word outside a definition.", ordinary, func() {
			k.Words.LatestFor("compile-only").CompileOnly = true
		}},
		{"smudge", "( -- )", "Hide the latest word, or show it if it is hidden.", ordinary, func() {
			w := k.Words.LatestFor("smudge")
			w.Hidden = !w.Hidden
		}},
		{"marker", `( "name" -- )`, "Define a word that forgets itself and all that follows, and restores the search order.", ordinary, func() {
			k.Words.Marker(k.Reader.Name())
		}},
		{"forget", `( "name" -- )`, "Remove a word and all that was defined after it.", ordinary, func() {
			k.Words.Forget(k.Compiler.ParseWord())
		}},
	})
}

// newest returns the latest word, or a nameless one that was finished after it.
func (k *kernel) newest() *dict.Word {
	if w := k.Compiler.Finished; w != nil && k.Words.Defined(w) && (k.Words.Latest() == nil || w.Index > k.Words.Latest().Index) {
		return w
	}
	return k.Words.LatestFor("latestxt").Resolved()
}

func (k *kernel) setAction() {
	action, w := k.popWord(), k.Words.LatestFor("does>")
	if w.Kind != dict.Created {
		k.Faults.Throwf(fault.NotCreated, "does> changes the latest word, %s, which was not made by create", w.Name)
	}
	w.SetCode(lit(w.Body), action.Call())
	k.Driver.Uncompile(w)
}

func (k *kernel) constant(literals ...code.Instr) {
	k.Words.DefineCode(k.Reader.Name(), "", "", dict.Constant, literals...)
}

func (k *kernel) create(kind dict.Kind, size Cell, action ...code.Instr) *dict.Word {
	return k.Words.Create(k.Reader.Name(), kind, size, action...)
}
