package kernel

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/compile"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/source"
)

func (k *kernel) defineSearchWords() {
	d := k.Words
	d.DefineConstant("forth-wordlist", "( -- wid )", "The word list that holds the standard words.", dict.Forth)
	k.declareForEachDialect(k.lookups)
	k.declare(dict.Forth, []declaration{
		{"wordlist", "( -- wid )", "Make an empty word list.", ordinary, func() { k.Push(d.NewList("").ID) }},
		{"vocabulary", `( "name" -- )`, "Define a word that puts a new word list first in the search order.", ordinary, func() {
			w := d.Add(k.newName(), dict.Host)
			w.Effect, w.Doc = "( -- )", "Put this vocabulary in place of the first word list of the search order."
			w.Run = k.searchFirst(d.NewList(w.Name).ID)
		}},
		{"forth", "( -- )", "Put forth in place of the first word list of the search order.", ordinary, k.searchFirst(dict.Forth)},
		{"neon", "( -- )", "Put neon in place of the first word list: also neon gives standard source NEON's words.", ordinary, k.searchFirst(dict.Neon)},
		{"get-current", "( -- wid )", "The word list that new words go into.", ordinary, func() { k.Push(d.Current().ID) }},
		{"set-current", "( wid -- )", "Choose the word list that new words go into.", ordinary, func() { d.SetCurrent(k.Pop()) }},
		{"definitions", "( -- )", "Put new words into the first word list of the search order.", ordinary, func() { d.SetCurrent((*d.First()).ID) }},
		{"get-order", "( -- widn ... wid1 n )", "The search order, the first searched on top.", ordinary, func() {
			for _, l := range d.Order() {
				k.Push(l.ID)
			}
			k.Push(Cell(len(d.Order())))
		}},
		{"set-order", "( widn ... wid1 n -- )", "Set the search order; -1 is as for only.", ordinary, k.setOrder},
		{"only", "( -- )", "Set the search order to what it is at the start: forth, twice.", ordinary, d.Only},
		{"also", "( -- )", "Repeat the first word list of the search order.", ordinary, func() { k.addToOrder(*d.First()) }},
		{">order", "( wid -- )", "Add a word list to the front of the search order.", ordinary, func() { k.addToOrder(d.List(k.Pop())) }},
		{"previous", "( -- )", "Remove the first word list of the search order.", ordinary, func() {
			d.First()
			d.SetOrder(d.Order()[:len(d.Order())-1]...)
		}},
		{"order", "( -- )", "Print the search order, and the word list that new words go into.", ordinary, func() {
			for _, l := range slices.Backward(d.Order()) {
				k.Out.Print(l.String() + " ")
			}
			k.Out.Print(" definitions: " + d.Current().String() + " ")
		}},
		{"traverse-wordlist", "( i*x xt wid -- j*x )", "Run xt ( nt -- flag ) on each word of a list, the newest first, until it gives false.", ordinary, func() {
			list, visit := d.List(k.Pop()), k.popWord()
			for w := range list.All {
				k.Push(w.Token())
				if k.Driver.Execute(visit); k.Pop64() == 0 {
					break
				}
			}
		}},
		{"name>string", "( nt -- addr len )", "A word's name, in a transient buffer.", ordinary, func() { k.PushTransient(k.popName().Label()) }},
		{"name>interpret", "( nt -- xt | 0 )", "What the word does outside a definition, or 0 if it is not for use there.", ordinary, func() {
			if w := k.popName(); w.CompileOnly {
				k.Push(0)
			} else {
				k.Push(w.Resolved().Token())
			}
		}},
		{"name>compile", "( nt -- x xt )", "What the word does inside a definition: xt, run on x.", ordinary, func() {
			w, how := k.popName(), k.compileComma
			if w.Compiles != nil {
				w, how = w.Compiles, d.Original("execute")
			} else if w.Immediate {
				how = d.Original("execute")
			}
			k.Push2(w.Resolved().Token(), how.Token())
		}},
	})
}

func (k *kernel) lookups(dialect func() source.Dialect) []declaration {
	return []declaration{
		{"find", "( c-addr -- c-addr 0 | xt 1 | xt -1 )", "Look up a counted string. 1 means an immediate word.", ordinary, func() {
			counted := k.Pop64()
			w := compile.FindAs(k.Compiler, k.Memory.Range(counted+1, int64(k.Memory.Range(counted, 1)[0])), dialect())
			if w == nil {
				k.Push64(counted)
			}
			k.pushFound(w)
		}},
		{"find-name", "( addr len -- nt | 0 )", "Look up a name, giving its name token.", ordinary, func() {
			if w := compile.FindAs(k.Compiler, k.PopBytes(), dialect()); w != nil {
				k.Push(w.Token())
			} else {
				k.Push(0)
			}
		}},
		{"search-wordlist", "( addr len wid -- 0 | xt 1 | xt -1 )", "Look up a name in one word list.", ordinary, func() {
			k.pushFound(dict.FindIn(k.Words, k.Words.List(k.Pop()), k.PopBytes(), dialect()))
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

func (k *kernel) searchFirst(list Cell) func() {
	return func() { *k.Words.First() = k.Words.List(list) }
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
