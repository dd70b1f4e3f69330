package bind

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/neonforth/neonforth/classes"
	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

// A method is one of the class for a type.
type method struct {
	selector, effect, doc string
	changes               bool // it needs a receiver that is writable
	run                   func(b *binder, what string, receiver value)
}

// prepareClasses makes the classes for the types that one leads to, the nearest first. The rest are made when they are
// needed, which in a machine from a snapshot is again for each.
func (b *binder) prepareClasses(first reflect.Type) {
	const most = 32
	met := []reflect.Type{pointee(first)}
	for i := 0; i < min(len(met), most); i++ {
		if isObject(met[i]) {
			b.classOf(met[i])
		}
		for _, t := range leadsTo(met[i]) {
			if isObject(t) && !slices.Contains(met, pointee(t)) {
				met = append(met, pointee(t))
			}
		}
	}
}

func leadsTo(t reflect.Type) (types []reflect.Type) {
	switch t.Kind() {
	case reflect.Func:
		return slices.Collect(t.Outs())
	case reflect.Slice, reflect.Array, reflect.Map:
		types = append(types, t.Elem())
	case reflect.Struct:
		for _, f := range fieldsOf(t) {
			types = append(types, f.Type)
		}
	}
	for m := range reflect.PointerTo(t).Methods() {
		types = slices.AppendSeq(types, m.Type.Outs())
	}
	return types
}

// classOf returns the class for a struct, slice, array or map type.
func (b *binder) classOf(t reflect.Type) vm.Cell {
	if class, made := b.classes[t]; made {
		return class
	}
	name, bySelector := cmp.Or(t.Name(), t.String()), map[string]method{}
	var methods []classes.Method
	for _, group := range [][]method{goMethods(t), fieldMethods(t), collectionMethods(t)} {
		for _, m := range unambiguous(group) {
			if key := strings.ToLower(m.selector); bySelector[key].run == nil {
				bySelector[key], methods = m, append(methods, m.forClass(name, t))
			}
		}
	}
	class := classes.NewHostClass(b.m, name, methods)
	b.unshare()
	b.m.OnForget(func() { delete(b.classes, t) })
	b.classes[t] = class
	return class
}

// unambiguous makes an error of each selector that Go spells in two ways, since capitals make no difference here.
func unambiguous(methods []method) []method {
	for i, m := range methods {
		if j := slices.IndexFunc(methods[:i], func(other method) bool { return strings.EqualFold(other.selector, m.selector) }); j >= 0 {
			methods[j].run = func(b *binder, what string, _ value) {
				b.throw(codeArgument, "%s is ambiguous: the type has two names that differ only in their capitals", what)
			}
		}
	}
	return methods
}

func (m method) forClass(class string, t reflect.Type) classes.Method {
	what := class + " " + m.selector
	return classes.Method{Selector: m.selector, Effect: m.effect, Doc: m.doc, Run: func(machine *inside.Machine) {
		b := inside.StateOf[*binder](machine)
		receiver := b.objectAt(what, machine.Pop())
		if receiver.Type() != t {
			b.throw(codeNotObject, "%s cannot be sent to a %v", what, receiver.Type())
		}
		if m.changes && !receiver.writable {
			b.throw(codeReadOnly, "%s would change what the host has given only to be read", what)
		}
		m.run(b, what, receiver)
	}}
}

func selectorFor(name string) string {
	if strings.ToUpper(name) == name {
		return strings.ToLower(name) + ":"
	}
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToLower(first)) + name[size:] + ":"
}

// fieldsOf returns the fields that a program can reach.
func fieldsOf(t reflect.Type) (fields []reflect.StructField) {
	if t.Kind() != reflect.Struct {
		return nil
	}
	for _, f := range reflect.VisibleFields(t) {
		if f.IsExported() && passable(f.Type) == nil && !hidden(t, f.Index) {
			fields = append(fields, f)
		}
	}
	return fields
}

// hidden reports whether a field, or an embedded one that it lies in, has the tag that keeps it from programs.
func hidden(t reflect.Type, path []int) bool {
	return len(path) > 0 && (t.FieldByIndex(path).Tag.Get("neonforth") == "-" || hidden(t, path[:len(path)-1]))
}

func fieldMethods(t reflect.Type) (methods []method) {
	for _, f := range fieldsOf(t) {
		field := func(b *binder, what string, receiver value) value {
			v, err := receiver.FieldByIndexErr(f.Index)
			if err != nil {
				b.throw(codeNotObject, "%s lies in an embedded struct that is nil", what)
			}
			return receiver.part(v)
		}
		one := []reflect.Type{f.Type}
		methods = append(methods,
			method{selectorFor(f.Name), effect(nil, one), fmt.Sprintf("The field %s.", f.Name), false, func(b *binder, what string, receiver value) {
				b.push(what, field(b, what, receiver))
			}},
			method{"put" + f.Name + ":", effect(one, nil), fmt.Sprintf("Store in the field %s.", f.Name), true, func(b *binder, what string, receiver value) {
				b.store(what, field(b, what, receiver).Value, b.popToKeep(what, f.Type))
			}})
	}
	return methods
}

// popToKeep is pop for a value that the host will keep, and that the program has to pay for.
// An object that it could change through its new place must be writable already.
func (b *binder) popToKeep(what string, t reflect.Type) reflect.Value {
	if f := formOf(t); (f == asObject || f == asDynamic) && b.m.Depth() > 0 {
		address := b.m.Pop()
		if !b.objectAt(what, address).writable && !isPlain(t) {
			b.throw(codeReadOnly, "%s cannot keep what the host has given only to be read", what)
		}
		b.m.Push(address)
	}
	v := b.pop(what, t).Value
	b.charge(textSize(v))
	return v
}

// textSize returns the length of a string or of bytes, and 0 for anything else.
func textSize(v reflect.Value) int {
	if v = reflect.Indirect(v); v.IsValid() && formOf(v.Type()) == asText {
		return v.Len()
	}
	return 0
}

// isPlain reports whether a program can reach nothing of a value through a copy of it.
func isPlain(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface:
		return false
	case reflect.Array:
		return isPlain(t.Elem())
	}
	return !slices.ContainsFunc(fieldsOf(t), func(f reflect.StructField) bool { return !isPlain(f.Type) })
}

// charge counts what a program has added to the host's values against its limit.
func (b *binder) charge(n int) {
	if !b.m.Hold(n) {
		b.throw(codeAllocate, "out of memory: no room for the host to keep %d more bytes", n)
	}
	b.added += n
}

// refund is for what the program has taken out of them, which it may not have put there.
func (b *binder) refund(n int) {
	n = min(n, b.added)
	b.m.Release(n)
	b.added -= n
}

func (b *binder) store(what string, in, v reflect.Value) {
	b.requirePointer(what, in)
	b.refund(textSize(in))
	in.Set(v)
}

func (b *binder) requirePointer(what string, to reflect.Value) {
	if !to.CanSet() {
		b.throw(codeReadOnly, "%s would change only a copy: the host has to give a pointer", what)
	}
}
