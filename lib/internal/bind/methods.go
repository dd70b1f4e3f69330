package bind

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"sync"
)

// goMethods returns those of a type's own that a program can call.
func goMethods(t reflect.Type) (methods []method) {
	for m := range reflect.PointerTo(t).Methods() {
		s, err := signatureOf(m.Type, 1)
		if err != nil || isHiddenMethod(t, m.Name) {
			continue
		}
		_, byValue := t.MethodByName(m.Name)
		methods = append(methods, method{selectorFor(m.Name), s.effect(), fmt.Sprintf("The method %s.", m.Name), !byValue && hasLock(t),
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
func (b *binder) send(what string, receiver value, index int, arguments []reflect.Value) []reflect.Value {
	if receiver.writable && receiver.CanAddr() {
		return b.callMethod(what, receiver.Addr().Method(index), arguments)
	}
	twin := reflect.New(receiver.Type())
	if twin.Elem().Set(receiver.Value); !receiver.writable {
		cloneElements(twin.Elem())
	}
	results := b.callMethod(what, twin.Method(index), arguments)
	if !sameElements(twin.Elem(), receiver.Value) {
		if receiver.writable {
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

// hasLock reports whether a value has a part that must not be copied.
func hasLock(t reflect.Type) bool {
	if t.Kind() == reflect.Array {
		return hasLock(t.Elem())
	} else if t.Kind() != reflect.Struct {
		return false
	}
	for f := range t.Fields() {
		if hasLock(f.Type) {
			return true
		}
	}
	return reflect.PointerTo(t).Implements(reflect.TypeFor[sync.Locker]())
}

func cloneElements(v reflect.Value) {
	switch {
	case v.Kind() == reflect.Slice && !v.IsNil():
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
	case v.Kind() == reflect.Map && !v.IsNil():
		clone := reflect.MakeMapWithSize(v.Type(), v.Len())
		for key, item := range v.Seq2() {
			clone.SetMapIndex(key, item)
		}
		v.Set(clone)
	}
}

// sameElements is same, but looks into a slice or a map.
func sameElements(a, b reflect.Value) bool {
	switch a.Kind() {
	case reflect.Slice, reflect.Array:
		for i := range min(a.Len(), b.Len()) {
			if !same(a.Index(i), b.Index(i)) {
				return false
			}
		}
	case reflect.Map:
		for key, item := range a.Seq2() {
			if !same(item, b.MapIndex(key)) {
				return false
			}
		}
	default:
		return same(a, b)
	}
	return a.Len() == b.Len()
}

// same reports whether one value is still a plain copy of another.
func same(a, b reflect.Value) bool {
	if !a.IsValid() || !b.IsValid() || a.Type() != b.Type() {
		return a.IsValid() == b.IsValid() && !a.IsValid()
	}
	switch a.Kind() {
	case reflect.Struct:
		for i := range a.NumField() {
			if !same(a.Field(i), b.Field(i)) {
				return false
			}
		}
		return true
	case reflect.Array:
		return sameElements(a, b)
	case reflect.Interface:
		return same(a.Elem(), b.Elem())
	case reflect.Slice:
		return a.Pointer() == b.Pointer() && a.Len() == b.Len()
	case reflect.Map, reflect.Func:
		return a.Pointer() == b.Pointer()
	case reflect.Float32, reflect.Float64:
		return math.Float64bits(a.Float()) == math.Float64bits(b.Float())
	}
	return a.Equal(b)
}
