package kernel

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/fault"
)

// The ways in which Gforth changes a word, by the numbers that a word's Changer gets.
const (
	changeTo Cell = iota
	changePlusTo
	changeAddr
	changeActionOf
	changeIs
)

func (k *kernel) defineGforthChanges() {
	change := func(way Cell) func(*kernel) { return func(k *kernel) { k.change(way) } }
	k.declare(dict.Gforth, []declaration{
		{"to", `( x "value" -- )`, "Store in a value, a local, a deferred word or a field that gives its value.", immediate, change(changeTo)},
		{"is", `( xt "deferred" -- )`, "Set the action of a deferred word or local.", immediate, change(changeIs)},
		{"+to", `( n "value" -- )`, "Add to a value or a local, which may hold a double or a float.", immediate, change(changePlusTo)},
		{"addr", `( "value" -- addr )`, "The address where a value is kept.", immediate, change(changeAddr)},
		{"action-of", `( "deferred" -- xt )`, "The action of a deferred word or local.", immediate, change(changeActionOf)},
		{":is", `( "deferred" -- )`, "Begin a definition that is to be the new action of a deferred word.", ordinary, func(k *kernel) {
			k.Compiler.RefuseNesting()
			deferred := k.deferred(k.Compiler.ParseWord())
			w := k.Compiler.Begin("", deferred.Label(), ";")
			k.Compiler.Current.Afterward = func() { k.Memory.Store(deferred.Body, w.Token()) }
		}},
		{"set-to", "( xt -- )", "Let xt ( xt n -- ) do to, +to, addr, action-of and is, numbered from 0, for the latest word.", ordinary, func(k *kernel) {
			k.Words.SetWay(&k.Words.LatestFor("set-to").Changer, k.popWord())
		}},
	})
	k.Words.Mark(dict.OpensDefinition, ":is")
}

// changedByItself has a word's Changer, if it has one, deal with a change.
func (k *kernel) changedByItself(w *dict.Word, way Cell) bool {
	if w.Changer != nil {
		k.Push2(w.Token(), way)
		k.Driver.Execute(w.Changer)
	}
	return w.Changer != nil
}

func (k *kernel) change(way Cell) {
	name := k.Reader.PeekName()
	var fetch, store, address []code.Instr
	add := op(code.Add)
	if l := k.Compiler.FindLocal(name); l != nil && k.Compiler.Compiling() {
		k.Reader.Name()
		fetch, store, add = l.FetchCode(), k.Compiler.StoreCode(l), l.Addition()
	} else if w := k.Compiler.ParseWord().Resolved(); k.changedByItself(w, way) {
		return
	} else if store = k.storeCode(w); store == nil {
		k.Faults.Throw(fault.WrongName, name+" is not a value, a local or a deferred word")
	} else {
		fetch, address = is(w.Call()), is(lit(w.Body))
		switch w.Kind {
		case dict.Deferred:
			fetch = is(lit(w.Body), op(code.Fetch))
		case dict.DoubleValue:
			add = op(code.DAdd)
		case dict.FloatValue:
			add = op(code.FAdd)
		}
	}
	if way == changeAddr && address == nil {
		k.Faults.Throwf(fault.WrongName, "the local %s has no address; one that is declared with w^ has", name)
	}
	sum := slices.Concat(fetch, is(add), store)
	k.Interpreter.PerformCode([...][]code.Instr{store, sum, address, fetch, store}[way])
}
