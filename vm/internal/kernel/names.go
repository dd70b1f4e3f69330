package kernel

import (
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/source"
)

// defineGforthNames declares Gforth's words for name tokens, and for giving a word its name and its behaviour.
func (k *kernel) defineGforthNames() {
	k.declare(dict.Gforth, []declaration{
		{"nextname", "( addr len -- )", "Give the next word to be defined this name, in place of one that is parsed.", ordinary, func(k *kernel) {
			name := k.PopBytes()
			k.nextName = new(string(name[:min(len(name), source.MaxName+1)]))
		}},
		{"noname", "( -- )", "Give the next word to be defined no name; latestxt finds it.", ordinary, func(k *kernel) { k.nextName = new("") }},
		{"make-latest", "( nt -- )", "Make a word the one that immediate and does> change.", ordinary, func(k *kernel) {
			w := k.popOwnName()
			if w.Kind == dict.Created && w != k.Words.Latest() {
				k.Driver.Distrust(w)
			}
			k.Words.SetLatest(w)
		}},
		{"set-does>", "( xt -- )", "Make the latest created word run xt on its address.", ordinary, func(k *kernel) { k.setAction(k.popWord()) }},
		{"reveal", "( -- )", "Let the latest word be found by its name.", ordinary, func(k *kernel) {
			if k.Compiler.Current != nil {
				k.Compiler.Reveal()
			} else {
				k.Words.LatestFor("reveal").Hidden = false
			}
		}},
		{"name>string", "( nt -- addr len )", "A word's name, which lasts as long as the word.", ordinary, func(k *kernel) {
			w := k.popName()
			k.Push2(k.Words.NameInMemory(w), Cell(len(w.Name)))
		}},
		{">name", "( xt -- nt | 0 )", "The name token of a word that has a name.", ordinary, func(k *kernel) { k.pushName(k.Words.Lookup(k.popClamped())) }},
		{"name>link", "( nt1 -- nt2 | 0 )", "The next older word in the same word list.", ordinary, func(k *kernel) { k.pushName(k.popName().Previous()) }},
		{"body>", "( addr -- xt )", "The word whose data is at an address.", ordinary, func(k *kernel) {
			address := k.Pop()
			for w := range k.Words.Newest {
				if w.Body == address && address != 0 {
					k.Push(w.Token())
					return
				}
			}
			k.Faults.Throwf(fault.Address, "%d is not the body of a word", address)
		}},
		{"immediate?", "( nt -- flag )", "Does the word run inside a definition?", ordinary, func(k *kernel) {
			w := k.popName()
			k.PushFlag(w.Immediate || w.Compiles != nil)
		}},
		{"compile-only?", "( nt -- flag )", "Is the word only for use in a definition?", ordinary, func(k *kernel) { k.PushFlag(k.popName().CompileOnly) }},
		{"name>interpret", "( nt -- xt )", "What the word does outside a definition.", ordinary, func(k *kernel) { k.Push(k.popName().Resolved().Token()) }},
		{"find-name-in", "( addr len wid -- nt | 0 )", "Look up a name in one word list, giving its name token.", ordinary, func(k *kernel) {
			k.pushName(dict.FindIn(k.Words, k.Words.List(k.Pop()), k.PopBytes(), source.Standard))
		}},
		{"table", "( -- wid )", "Make an empty word list in which capitals make a difference.", ordinary, func(k *kernel) {
			l := k.Words.NewList("")
			l.Exact = true
			k.Push(l.ID)
		}},
		{".voc", "( wid -- )", "Print a word list's name and a space.", ordinary, func(k *kernel) { k.Out.Print(k.Words.List(k.Pop()).String() + " ") }},
		{"map-vocs", "( i*x xt -- j*x )", "Run xt ( wid -- ) on every word list.", ordinary, func(k *kernel) {
			visit := k.popWord()
			for _, l := range k.Words.Lists() {
				k.Push(l.ID)
				k.Driver.Execute(visit)
			}
		}},
	})
	k.declare(dict.Private, []declaration{
		{"(compiles)", "( xt nt -- )", "Make xt what a word does inside a definition.", ordinary, func(k *kernel) {
			k.Words.SetWay(&k.popOwnName().Compiles, k.popWord())
		}},
		{"(interprets)", "( xt -- )", "Make xt what the latest word does outside a definition.", ordinary, func(k *kernel) { k.Words.SetWay(&k.Words.LatestFor("(interprets)").Interprets, k.popWord()) }},
	})
}

func (k *kernel) pushName(w *dict.Word) {
	if w == nil || w.Name == "" {
		k.Push(0)
	} else {
		k.Push(w.Token())
	}
}

// popOwnName is popName for a word that is to be changed.
func (k *kernel) popOwnName() *dict.Word {
	w := k.popName()
	if k.Words.BuiltIn(w.Index) && k.Words.Sealed() {
		k.Faults.Throw(fault.Unsupported, w.Label()+" is built in and cannot be changed")
	}
	k.Words.RefuseShared(w, "changed")
	return w
}

// newName returns the name of the word that is about to be defined. It is empty after noname.
func (k *kernel) newName() string {
	if given := k.nextName; given != nil && k.Words.Sealed() { // some of the library may load in between
		k.nextName = nil
		return *given
	}
	return k.Reader.Name()
}
