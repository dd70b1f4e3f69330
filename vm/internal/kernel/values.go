package kernel

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/fault"
)

func (k *kernel) defineValueWords() {
	const floatSize = 8
	assign, cell := func(k *kernel) { k.assign(code.Store) }, k.Memory.CellSize()
	k.declare(dict.Forth, []declaration{
		{"value", `( x "newname" -- )`, "Define a word that gives x until to changes it.", ordinary, func(k *kernel) {
			x := k.Pop64()
			k.Memory.Store64(k.create(dict.Value, cell, op(code.Fetch)).Body, x)
		}},
		{"2value", `( x1 x2 "newname" -- )`, "Define a value that holds a pair.", ordinary, func(k *kernel) {
			k.Need(2)
			k.Driver.ExecuteCode(k.storeCode(k.create(dict.DoubleValue, 2*cell,
				opWith(code.Pick, 0), lit(cell), op(code.Add), op(code.Fetch), opWith(code.Roll, 1), op(code.Fetch))))
		}},
		{"fvalue", `( "newname" -- ) ( F: r -- )`, "Define a value that holds a float.", ordinary, func(k *kernel) {
			k.PushFloat(k.PopFloat())
			k.Driver.ExecuteCode(k.storeCode(k.create(dict.FloatValue, floatSize, op(code.FFetch))))
		}},
		{"to", `( x "value" -- )`, "Store in a value, a local or a deferred word.", immediate, assign},
		{"defer", `( "newname" -- )`, "Define a word whose action is set later, by is.", ordinary, func(k *kernel) {
			k.create(dict.Deferred, cell, op(code.Fetch), op(code.Execute))
		}},
		{"is", `( xt "deferred" -- )`, "Set the action of a deferred word.", immediate, func(k *kernel) {
			k.Interpreter.PerformCode(k.storeCode(k.deferred(k.Compiler.ParseWord())))
		}},
		{"action-of", `( "deferred" -- xt )`, "The action of a deferred word.", immediate, func(k *kernel) {
			k.Interpreter.PerformCode(is(lit(k.deferred(k.Compiler.ParseWord()).Body), op(code.Fetch)))
		}},
		{"defer@", "( xt1 -- xt2 )", "The action of the deferred word xt1.", ordinary, func(k *kernel) {
			k.Push64(k.Memory.Fetch64(k.deferred(k.popWord()).Body))
		}},
		{"defer!", "( xt2 xt1 -- )", "Make xt2 the action of the deferred word xt1.", ordinary, func(k *kernel) {
			k.Need(2)
			k.Memory.Store64(k.deferred(k.popWord()).Body, k.Pop64())
		}},
	})
	k.declare(dict.Neon, []declaration{
		{"->", `( x "value" -- )`, "Store in a value, a local or a vect.", immediate, assign},
		{"++>", `( n "value" -- )`, "Add n to a value or a local.", immediate, func(k *kernel) { k.assign(code.Add) }},
		{"-->", `( n "value" -- )`, "Subtract n from a value or a local.", immediate, func(k *kernel) { k.assign(code.Sub) }},
	})
}

func (k *kernel) deferred(w *dict.Word) *dict.Word {
	if w = w.Resolved(); w.Kind != dict.Deferred {
		k.Faults.Throw(fault.WrongName, w.Label()+" is not a deferred word")
	}
	return w
}

// storeCode returns the code that stores in w, or nil if w holds nothing.
func (k *kernel) storeCode(w *dict.Word) []code.Instr {
	switch w.Kind {
	case dict.Value, dict.Deferred:
		return is(lit(w.Body), op(code.Store))
	case dict.DoubleValue:
		return is(opWith(code.Roll, 1), lit(w.Body+k.Memory.CellSize()), op(code.Store), lit(w.Body), op(code.Store))
	case dict.FloatValue:
		return is(lit(w.Body), op(code.FStore))
	}
	return nil
}

// assign parses the name of a value or a local, and stores in it, adds to it or subtracts from it.
func (k *kernel) assign(how code.Op) {
	name := k.Reader.Name()
	var fetch, store []code.Instr
	if l := k.Compiler.FindLocal(name); l != nil && k.Compiler.Compiling() {
		fetch, store = l.FetchCode(), k.Compiler.StoreCode(l)
	} else if w := k.Compiler.Find(name); w == nil {
		k.Reader.Undefined(name)
	} else if w = w.Resolved(); how == code.Store && k.changedByItself(w, changeTo) {
		return
	} else if k.storeCode(w) == nil {
		hint := ""
		if w.Kind == dict.Created {
			hint = "; a variable is changed with !"
		} else if k.Classes.GivesObject(w) {
			hint = "; an object is changed by a message, such as put: " + name
		}
		k.Faults.Throwf(fault.WrongName, "%s is not a value or a local%s", name, hint)
	} else if store = k.storeCode(w); w.Kind == dict.Value {
		fetch = is(w.Call())
	}
	switch {
	case how == code.Store:
		k.Interpreter.PerformCode(store)
	case len(fetch) != 1:
		k.Faults.Throw(fault.WrongName, name+" does not hold a single number")
	case how == code.Add:
		k.Interpreter.PerformCode(append(is(fetch[0], op(how)), store...))
	default:
		k.Interpreter.PerformCode(append(is(fetch[0], opWith(code.Roll, 1), op(how)), store...))
	}
}
