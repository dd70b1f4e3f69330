package kernel

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/compile"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/state"
)

func (k *kernel) defineSearchWords() {
	k.Words.DefineConstant("forth-wordlist", "( -- wid )", "The word list that holds the standard words.", dict.Forth)
	k.declareForEachDialect(lookups)
	k.declare(dict.Forth, []declaration{
		{"wordlist", "( -- wid )", "Make an empty word list.", ordinary, func(k *kernel) { k.Push(k.Words.NewList("").ID) }},
		{"vocabulary", `( "newname" -- )`, "Define a word that puts a new word list first in the search order.", ordinary, func(k *kernel) {
			w := k.Words.Add(k.newName(), dict.Host)
			w.Effect, w.Doc = "( -- )", "Put this vocabulary in place of the first word list of the search order."
			w.Run = state.Using(searchFirst(k.Words.NewList(w.Name).ID))
		}},
		{"forth", "( -- )", "Put forth in place of the first word list of the search order.", ordinary, searchFirst(dict.Forth)},
		{"neon", "( -- )", "Put neon in place of the first word list: also neon gives standard source NEON's words.", ordinary, searchFirst(dict.Neon)},
		{"get-current", "( -- wid )", "The word list that new words go into.", ordinary, func(k *kernel) { k.Push(k.Words.Current().ID) }},
		{"set-current", "( wid -- )", "Choose the word list that new words go into.", ordinary, func(k *kernel) { k.Words.SetCurrent(k.Pop()) }},
		{"definitions", "( -- )", "Put new words into the first word list of the search order.", ordinary, func(k *kernel) { k.Words.SetCurrent((*k.Words.First()).ID) }},
		{"get-order", "( -- widn ... wid1 n )", "The search order, the first searched on top.", ordinary, func(k *kernel) {
			for _, l := range k.Words.Order() {
				k.Push(l.ID)
			}
			k.Push(Cell(len(k.Words.Order())))
		}},
		{"set-order", "( widn ... wid1 n -- )", "Set the search order; -1 is as for only.", ordinary, (*kernel).setOrder},
		{"only", "( -- )", "Set the search order to what it is at the start: forth, twice.", ordinary, func(k *kernel) { k.Words.Only() }},
		{"also", "( -- )", "Repeat the first word list of the search order.", ordinary, func(k *kernel) { k.addToOrder(*k.Words.First()) }},
		{">order", "( wid -- )", "Add a word list to the front of the search order.", ordinary, func(k *kernel) { k.addToOrder(k.Words.List(k.Pop())) }},
		{"previous", "( -- )", "Remove the first word list of the search order.", ordinary, func(k *kernel) {
			k.Words.First()
			k.Words.SetOrder(k.Words.Order()[:len(k.Words.Order())-1]...)
		}},
		{"order", "( -- )", "Print the search order, and the word list that new words go into.", ordinary, func(k *kernel) {
			for _, l := range slices.Backward(k.Words.Order()) {
				k.Out.Print(l.String() + " ")
			}
			k.Out.Print(" definitions: " + k.Words.Current().String() + " ")
		}},
		{"traverse-wordlist", "( i*x xt wid -- j*x )", "Run xt ( nt -- flag ) on each word of a list, the newest first, until it gives false.", ordinary, func(k *kernel) {
			list, visit := k.Words.List(k.Pop()), k.popWord()
			for w := range list.All {
				k.Push(w.Token())
				if k.Driver.Execute(visit); k.Pop64() == 0 {
					break
				}
			}
		}},
		{"name>string", "( nt -- addr len )", "A word's name, in a transient buffer.", ordinary, func(k *kernel) { k.PushTransient(k.popName().Label()) }},
		{"name>interpret", "( nt -- xt | 0 )", "What the word does outside a definition, or 0 if it is not for use there.", ordinary, func(k *kernel) {
			if w := k.popName(); w.CompileOnly {
				k.Push(0)
			} else {
				k.Push(w.Resolved().Token())
			}
		}},
		{"name>compile", "( nt -- x xt )", "What the word does inside a definition: xt, run on x.", ordinary, func(k *kernel) {
			w, how := k.popName(), k.compileComma
			if w.Compiles != nil {
				w, how = w.Compiles, k.Words.Original("execute")
			} else if w.Immediate {
				how = k.Words.Original("execute")
			}
			k.Push2(w.Resolved().Token(), how.Token())
		}},
	})
}

func lookups(dialect dialectOf) []declaration {
	return []declaration{
		{"find", "( c-addr -- c-addr 0 | xt 1 | xt -1 )", "Look up a counted string. 1 means an immediate word.", ordinary, func(k *kernel) {
			counted := k.Pop64()
			w := compile.FindAs(k.Compiler, k.Memory.Range(counted+1, int64(k.Memory.Range(counted, 1)[0])), dialect(k))
			if w == nil {
				k.Push64(counted)
			}
			k.pushFound(w)
		}},
		{"find-name", "( addr len -- nt | 0 )", "Look up a name, giving its name token.", ordinary, func(k *kernel) {
			if w := compile.FindAs(k.Compiler, k.PopBytes(), dialect(k)); w != nil {
				k.Push(w.Token())
			} else {
				k.Push(0)
			}
		}},
		{"search-wordlist", "( addr len wid -- 0 | xt 1 | xt -1 )", "Look up a name in one word list.", ordinary, func(k *kernel) {
			k.pushFound(dict.FindIn(k.Words, k.Words.List(k.Pop()), k.PopBytes(), dialect(k)))
		}},
	}
}

func (k *kernel) popName() *dict.Word {
	nt := k.Pop()
	w := k.Words.Lookup(nt)
	if w == nil {
		k.Faults.Throwf(fault.Address, "%d is not a name token", nt)
	}
	return w
}

func (k *kernel) pushFound(w *dict.Word) {
	switch {
	case w == nil:
		k.Push(0)
	case k.Compiler.Compiling() && w.Compiles != nil:
		k.Push2(w.Compiles.Token(), 1)
	case w.Immediate:
		k.Push2(w.Resolved().Token(), 1)
	default:
		k.Push2(w.Resolved().Token(), -1)
	}
}

func searchFirst(list Cell) func(*kernel) {
	return func(k *kernel) { *k.Words.First() = k.Words.List(list) }
}

func (k *kernel) addToOrder(l *dict.List) { k.Words.SetOrder(append(k.Words.Order(), l)...) }

func (k *kernel) setOrder() {
	n := k.Pop()
	if n == -1 {
		k.Words.Only()
		return
	}
	k.Words.CheckOrder(uint32(n))
	order := make([]*dict.List, n)
	for i := range slices.Backward(order) {
		order[i] = k.Words.List(k.Pop())
	}
	k.Words.SetOrder(order...)
}
