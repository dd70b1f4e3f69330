package bind

import (
	"fmt"
	"reflect"
	"slices"
)

// goMethods returns those of a type's own that a program can call.
func goMethods(t reflect.Type) (methods []method) {
	locked := hasLock(t, nil)
	for m := range reflect.PointerTo(t).Methods() {
		s, err := signatureOf(m.Type, 1)
		if err != nil || isHiddenMethod(t, m.Name) {
			continue
		}
		methods = append(methods, method{selectorFor(m.Name), s.effect(), fmt.Sprintf("The method %s.", m.Name), locked,
			func(b *binder, what string, receiver value) {
				b.giveResults(what, s, b.send(what, receiver, m.Index, b.takeArguments(what, s)), receiver.writable)
			}})
	}
	return methods
}

// isHiddenMethod reports whether an embedded field that is kept from programs has a method of a name.
func isHiddenMethod(t reflect.Type, name string) bool {
	return t.Kind() == reflect.Struct && slices.ContainsFunc(reflect.VisibleFields(t), func(f reflect.StructField) bool {
		_, has := reflect.PointerTo(pointee(f.Type)).MethodByName(name)
		_, inInterface := f.Type.MethodByName(name)
		return f.Anonymous && (has || inInterface) && hidden(t, f.Index)
	})
}

// send calls a method. Unless it may change its receiver it gets a copy, and is refused if it changes that.
// So it is with other values of the receiver's type, in which a method such as big.Int's QuoRem puts results.
func (b *binder) send(what string, receiver value, index int, arguments []value) []reflect.Value {
	var twins []twin
	pointerTo := func(v value) reflect.Value {
		if v.writable && v.CanAddr() {
			return v.Addr()
		}
		twins = append(twins, twinOf(v))
		return twins[len(twins)-1].pointer
	}
	self, given := pointerTo(receiver), plain(arguments)
	for i, argument := range arguments {
		if argument.Type() == self.Type() {
			given[i] = pointerTo(argument.part(argument.Elem()))
		}
	}
	results := b.callMethod(what, self.Method(index), given)
	if i := slices.IndexFunc(twins, twin.changed); i >= 0 {
		if twins[i].original.writable {
			b.throw(codeReadOnly, "%s would change only a copy: the host has to give a pointer", what)
		}
		b.throw(codeReadOnly, "%s would change what the host has given only to be read", what)
	}
	return results
}

// callMethod stops the program at a panic. A type brings methods that its host never chose, and some panic on a bad argument.
func (b *binder) callMethod(what string, method reflect.Value, arguments []reflect.Value) []reflect.Value {
	results, err := func() (results []reflect.Value, err error) {
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("%s panicked in Go: %v", what, cause)
			}
		}()
		return method.Call(arguments), nil
	}()
	if err != nil {
		b.m.Stop(err)
	}
	return results
}
