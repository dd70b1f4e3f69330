package kernel

import (
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/source"
)

// defineGforthNames declares Gforth's words for name tokens, and for giving a word its name and its behaviour.
func (k *kernel) defineGforthNames() {
	d := k.Words
	pushName := func(w *dict.Word) {
		if w == nil || w.Name == "" {
			k.Push(0)
		} else {
			k.Push(w.Token())
		}
	}
	k.declare(dict.Gforth, []declaration{
		{"nextname", "( addr len -- )", "Give the next word to be defined this name, in place of one that is parsed.", ordinary, func() {
			name := k.PopBytes()
			k.nextName = new(string(name[:min(len(name), source.MaxName+1)]))
		}},
		{"noname", "( -- )", "Give the next word to be defined no name; latestxt finds it.", ordinary, func() { k.nextName = new("") }},
		{"make-latest", "( nt -- )", "Make a word the one that immediate and does> change.", ordinary, func() {
			w := k.popOwnName()
			if w.Kind == dict.Created && w != d.Latest() {
				k.Driver.Distrust(w)
			}
			d.SetLatest(w)
		}},
		{"set-does>", "( xt -- )", "Make the latest created word run xt on its address.", ordinary, func() { k.setAction(k.popWord()) }},
		{"reveal", "( -- )", "Let the latest word be found by its name.", ordinary, func() {
			if k.Compiler.Current != nil {
				k.Compiler.Reveal()
			} else {
				d.LatestFor("reveal").Hidden = false
			}
		}},
		{"name>string", "( nt -- addr len )", "A word's name, which lasts as long as the word.", ordinary, func() {
			w := k.popName()
			k.Push2(d.NameInMemory(w), Cell(len(w.Name)))
		}},
		{">name", "( xt -- nt | 0 )", "The name token of a word that has a name.", ordinary, func() { pushName(d.Lookup(k.popClamped())) }},
		{"name>link", "( nt1 -- nt2 | 0 )", "The next older word in the same word list.", ordinary, func() { pushName(k.popName().Previous()) }},
		{"body>", "( addr -- xt )", "The word whose data is at an address.", ordinary, func() {
			address := k.Pop()
			for w := range d.Newest {
				if w.Body == address && address != 0 {
					k.Push(w.Token())
					return
				}
			}
			k.Faults.Throwf(fault.Address, "%d is not the body of a word", address)
		}},
		{"immediate?", "( nt -- flag )", "Does the word run inside a definition?", ordinary, func() {
			w := k.popName()
			k.PushFlag(w.Immediate || w.Compiles != nil)
		}},
		{"compile-only?", "( nt -- flag )", "Is the word only for use in a definition?", ordinary, func() { k.PushFlag(k.popName().CompileOnly) }},
		{"name>interpret", "( nt -- xt )", "What the word does outside a definition.", ordinary, func() { k.Push(k.popName().Resolved().Token()) }},
		{"find-name-in", "( addr len wid -- nt | 0 )", "Look up a name in one word list, giving its name token.", ordinary, func() {
			pushName(dict.FindIn(d, d.List(k.Pop()), k.PopBytes(), source.Standard))
		}},
		{"table", "( -- wid )", "Make an empty word list in which capitals make a difference.", ordinary, func() {
			l := d.NewList("")
			l.Exact = true
			k.Push(l.ID)
		}},
		{".voc", "( wid -- )", "Print a word list's name and a space.", ordinary, func() { k.Out.Print(d.List(k.Pop()).String() + " ") }},
		{"map-vocs", "( i*x xt -- j*x )", "Run xt ( wid -- ) on every word list.", ordinary, func() {
			visit := k.popWord()
			for _, l := range d.Lists() {
				k.Push(l.ID)
				k.Driver.Execute(visit)
			}
		}},
	})
	k.declare(dict.Private, []declaration{
		{"(compiles)", "( xt nt -- )", "Make xt what a word does inside a definition.", ordinary, func() {
			d.SetWay(&k.popOwnName().Compiles, k.popWord())
		}},
		{"(interprets)", "( xt -- )", "Make xt what the latest word does outside a definition.", ordinary, func() { d.SetWay(&d.LatestFor("(interprets)").Interprets, k.popWord()) }},
	})
}

// popOwnName is popName for a word that is to be changed.
func (k *kernel) popOwnName() *dict.Word {
	w := k.popName()
	if k.Words.BuiltIn(w.Index) && k.Words.Sealed() {
		k.Faults.Throw(fault.Unsupported, w.Label()+" is built in and cannot be changed")
	}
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
