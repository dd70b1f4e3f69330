package kernel

import (
	"cmp"
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/state"
)

func (k *kernel) defineDefiningWords() {
	setAction := k.helper("does>", "( xt -- )", func(k *kernel) { k.setAction(k.popWord()) })
	k.declare(dict.Forth, []declaration{
		{":", `( "newname" -- )`, "Begin the definition of a word.", ordinary, func(k *kernel) {
			k.Compiler.RefuseNesting()
			name := k.newName()
			k.Compiler.Begin(name, cmp.Or(name, ":noname"), ";")
		}},
		{";", "( -- )", "End a definition.", compiling, func(k *kernel) {
			d := k.Compiler.Need()
			if k.Compiler.End(";"); d.Afterward != nil {
				d.Afterward()
			}
		}},
		{":noname", "( -- xt )", "Begin a definition that has no name.", ordinary, func(k *kernel) {
			k.Compiler.RefuseNesting()
			k.Push(k.Compiler.Begin("", ":noname", ";").Token())
		}},
		{"[:", "( -- )", "Begin a quotation: a nameless definition inside another.", immediate, func(k *kernel) {
			label := "a quotation"
			if w := k.Compiler.Outermost(); w != nil {
				label += " in " + w.Label()
			}
			k.Compiler.Begin("", label, ";]")
		}},
		{";]", "( -- xt )", "End a quotation, and give its execution token.", compiling, func(k *kernel) {
			d := k.Compiler.Need()
			k.Compiler.End(";]")
			if k.Interpreter.Literal(d.Word.Token()); d.Afterward != nil {
				d.Afterward()
			}
		}},
		{"create", `( "newname" -- )`, "Define a word that gives the address of the data space that follows.", ordinary, func(k *kernel) {
			k.create(dict.Created, 0)
		}},
		{"variable", `( "newname" -- )`, "Define a word that gives the address of a cell.", ordinary, func(k *kernel) {
			k.create(dict.Created, k.Memory.CellSize())
		}},
		{"does>", "( -- )", "Give the latest created word the code that follows, which gets its address.", compiling, func(k *kernel) {
			k.Compiler.Does(setAction)
		}},
		{">body", "( xt -- addr )", "The address of a created word's data.", ordinary, func(k *kernel) {
			w := k.popWord()
			if w.Kind == dict.Constant {
				k.embody(w)
			}
			if w.Body == 0 {
				k.Faults.Throw(fault.NotCreated, w.Label()+" was not made by create, so it has no body")
			}
			k.Push(w.Body)
		}},
		{"constant", `( x "newname" -- )`, "Define a word that gives x.", ordinary, func(k *kernel) {
			k.constant(dict.Value, k.popLiterals(1)...)
		}},
		{"2constant", `( x1 x2 "newname" -- )`, "Define a word that gives a pair.", ordinary, func(k *kernel) {
			k.constant(dict.DoubleValue, k.popLiterals(2)...)
		}},
		{"fconstant", `( "newname" -- ) ( F: r -- )`, "Define a word that gives a float.", ordinary, func(k *kernel) {
			k.constant(dict.FloatValue, code.FloatLiteral(k.PopFloat()))
		}},
		{"synonym", `( "newname" "name" -- )`, "Define another name for a word.", ordinary, func(k *kernel) {
			name, old := k.newName(), k.Compiler.ParseWord()
			w := k.Words.Add(name, dict.Synonym)
			w.Target, w.Immediate, w.CompileOnly = old.Resolved(), old.Immediate, old.CompileOnly
			w.Ways = old.Ways
		}},
		{"alias", `( xt "newname" -- )`, "Define a name for the word of an execution token.", ordinary, func(k *kernel) {
			target := k.popWord()
			w := k.Words.Add(k.newName(), dict.Synonym)
			w.Target = target
			k.Words.SetLatest(w)
		}},
		{"latestxt", "( -- xt )", "The execution token of the definition under way, or else of the newest.", ordinary, func(k *kernel) {
			if d := k.Compiler.Current; d != nil {
				k.Push(d.Word.Token())
			} else {
				k.Push(k.newest().Token())
			}
		}},
		{"latest", "( -- nt )", "The name token of the newest definition that has a name.", ordinary, func(k *kernel) {
			k.Push(k.Words.LatestFor("latest").Token())
		}},
		{"immediate", "( -- )", "Make the latest word run, not be compiled, inside a definition.", ordinary, func(k *kernel) {
			k.Words.LatestFor("immediate").Immediate = true
		}},
		{"compile-only", "( -- )", "Make it an error to use the latest word outside a definition.", ordinary, func(k *kernel) {
			k.Words.LatestFor("compile-only").CompileOnly = true
		}},
		{"smudge", "( -- )", "Hide the latest word, or show it if it is hidden.", ordinary, func(k *kernel) {
			w := k.Words.LatestFor("smudge")
			w.Hidden = !w.Hidden
		}},
		{"marker", `( "newname" -- )`, "Define a word that forgets itself and all that follows, and restores the search order.", ordinary, (*kernel).marker},
		{"forget", `( "name" -- )`, "Remove a word and all that was defined after it.", ordinary, func(k *kernel) {
			k.Words.Forget(k.Compiler.ParseWord())
			k.Driver.Recompile()
		}},
	})
	k.Words.Mark(dict.OpensDefinition, ":", ":noname")
	k.Words.Mark(dict.ClosesDefinition, ";")
}

func (k *kernel) marker() {
	name, current := k.newName(), k.Words.Current().ID
	var order []Cell
	for _, l := range k.Words.Order() {
		order = append(order, l.ID)
	}
	k.Words.Define(name, "( -- )", "Forget this marker and all that was defined after it.", ordinary, state.Using(func(k *kernel) {
		k.Words.Forget(k.Driver.Host)
		k.Words.SetOrder()
		for _, id := range order {
			k.addToOrder(k.Words.List(id))
		}
		k.Words.SetCurrent(current)
		k.Driver.Recompile()
	}))
}

// newest returns the latest word, or a nameless one that was finished after it and is not its action.
func (k *kernel) newest() *dict.Word {
	w, latest := k.Compiler.Finished, k.Words.Latest()
	if w != nil && k.Words.Defined(w) &&
		(latest == nil || w.Index > latest.Index && !(latest.Kind == dict.Created && slices.Contains(latest.Routine.Instrs, w.Call()))) {
		return w
	}
	return k.Words.LatestFor("latestxt").Resolved()
}

// setAction is for the latest word, which alone may change while it is of the kind Created.
func (k *kernel) setAction(action *dict.Word) {
	w := k.Words.LatestFor("does>")
	if w.Kind != dict.Created && (!k.Words.ReadsStandard() || w.Body == 0) || k.Words.Sealed() && k.Words.BuiltIn(w.Index) {
		k.Faults.Throwf(fault.NotCreated, "does> changes the latest word, %s, which was not made by create", w.Label())
	}
	if action.Unfinished { // does> was interpreted
		action.Traits |= dict.DoesAction
	}
	if w.Kind != dict.Created {
		k.Driver.Distrust(w)
	}
	if kind, routine := w.Kind, w.Routine; action.Index > w.Index {
		k.Words.OnForget(func() {
			w.Kind, w.Routine, w.IsLiteral = kind, routine, false
			k.Driver.Uncompile(w)
		})
	}
	w.Kind = dict.Created
	w.SetCode(lit(w.Body), action.Call())
	k.Driver.Uncompile(w)
}

// constant defines a word that is its literals. In Gforth it has a body too, laid out as that of a kind of value.
func (k *kernel) constant(like dict.Kind, literals ...code.Instr) {
	if !k.Words.ReadsStandard() {
		k.Words.SetLatest(k.Words.DefineCode(k.newName(), "", "", dict.Constant, literals...))
		return
	}
	w := k.create(like, k.Memory.CellSize()*Cell(len(literals)))
	if like == dict.FloatValue {
		k.Memory.Reserve(8 - k.Memory.CellSize())
	}
	k.Driver.ExecuteCode(append(slices.Clone(literals), k.storeCode(w)...))
	w.Kind = dict.Constant
	w.SetCode(literals...)
}

// embody has a constant of one cell fetch it from its body, which the program may be about to change.
func (k *kernel) embody(w *dict.Word) {
	if _, single := w.Routine.Instrs[0].Literal(); single && len(w.Routine.Instrs) == 2 && w.Body != 0 {
		k.Words.RefuseShared(w, "changed through its body")
		k.Driver.Distrust(w)
		w.Kind = dict.Value
		w.SetCode(lit(w.Body), op(code.Fetch))
		k.Driver.Uncompile(w)
	}
}

func (k *kernel) create(kind dict.Kind, size Cell, action ...code.Instr) *dict.Word {
	w := k.Words.Create(k.newName(), kind, size, action...)
	k.Words.SetLatest(w)
	return w
}
