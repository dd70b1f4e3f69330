package bind

import (
	"math"
	"reflect"
	"slices"
	"sync"
)

// A twin is a copy for a method to run on. That of a read-only value shares only what its pointers and interfaces lead to.
type twin struct {
	original value
	pointer  reflect.Value
}

func twinOf(v value) twin {
	t := twin{v, reflect.New(v.Type())}
	t.pointer.Elem().Set(v.Value)
	if !v.writable {
		unshare(t.pointer.Elem(), nil)
	}
	return t
}

func (t twin) changed() bool { return !same(t.pointer.Elem(), t.original.Value, true) }

// unshare gives a variable slices and maps of its own. Outer are those that it lies in, which may lead back to themselves.
func unshare(v reflect.Value, outer []uintptr) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); hasParts(field.Type()) { // which could not be set as it is, unless it is exported
				unshare(reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem(), outer)
			}
		}
	case reflect.Array:
		unshareItems(v, outer)
	case reflect.Slice:
		if shared := v.Pointer(); !v.IsNil() && !slices.Contains(outer, shared) {
			v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
			unshareItems(v, append(outer, shared))
		}
	case reflect.Map:
		if shared := v.Pointer(); !v.IsNil() && !slices.Contains(outer, shared) {
			clone, held := reflect.MakeMapWithSize(v.Type(), v.Len()), reflect.New(v.Type().Elem()).Elem()
			for key, item := range v.Seq2() {
				held.Set(item)
				unshare(held, append(outer, shared))
				clone.SetMapIndex(key, held)
			}
			v.Set(clone)
		}
	}
}

func unshareItems(list reflect.Value, outer []uintptr) {
	if hasParts(list.Type().Elem()) {
		for _, item := range list.Seq2() {
			unshare(item, outer)
		}
	}
}

func hasParts(t reflect.Type) bool {
	return slices.Contains([]reflect.Kind{reflect.Struct, reflect.Array, reflect.Slice, reflect.Map}, t.Kind())
}

// hasLock reports whether a value has a lock, and so must not be copied. Outer are the types that it lies in.
func hasLock(t reflect.Type, outer []reflect.Type) bool {
	locker := reflect.TypeFor[sync.Locker]()
	switch {
	case pointee(t).PkgPath() == "sync" && t.Implements(locker), reflect.PointerTo(t).Implements(locker):
		return true
	case !hasParts(t) || slices.Contains(outer, t):
		return false
	case t.Kind() != reflect.Struct:
		return hasLock(t.Elem(), append(outer, t))
	}
	for f := range t.Fields() {
		if hasLock(f.Type, append(outer, t)) {
			return true
		}
	}
	return false
}

// same reports whether one value is still a copy of another. If deep is set, so may its slices and maps be.
func same(a, b reflect.Value, deep bool) bool {
	if !a.IsValid() || !b.IsValid() || a.Type() != b.Type() {
		return !a.IsValid() && !b.IsValid()
	}
	switch a.Kind() {
	case reflect.Struct:
		for i := range a.NumField() {
			if !same(a.Field(i), b.Field(i), deep) {
				return false
			}
		}
		return true
	case reflect.Array:
		return sameItems(a, b, deep)
	case reflect.Interface:
		return same(a.Elem(), b.Elem(), false)
	case reflect.Slice, reflect.Map:
		return a.Len() == b.Len() && (a.Pointer() == b.Pointer() || deep && sameItems(a, b, deep))
	case reflect.Func:
		return a.Pointer() == b.Pointer()
	case reflect.Float32, reflect.Float64:
		return math.Float64bits(a.Float()) == math.Float64bits(b.Float())
	}
	return a.Equal(b)
}

// sameItems is for collections of one length.
func sameItems(a, b reflect.Value, deep bool) bool {
	if a.Kind() == reflect.Map {
		for entry := a.MapRange(); entry.Next(); {
			if !same(entry.Value(), b.MapIndex(entry.Key()), deep) {
				return false
			}
		}
		return true
	}
	for i := range a.Len() {
		if !same(a.Index(i), b.Index(i), deep) {
			return false
		}
	}
	return true
}
