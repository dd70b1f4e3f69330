package bind

import (
	"fmt"
	"math"
	"reflect"
	"strings"

	"github.com/neonforth/neonforth/vm"
)

// A form is how values of a type are passed.
type form int

const (
	impassable form = iota
	asFlag
	asSigned
	asUnsigned
	asFloat
	asText   // an address and a length
	asObject // 0 for a nil pointer
	asDynamic
)

// pointee returns the type that a pointer points to, or any other type itself.
func pointee(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

func formOf(t reflect.Type) form {
	switch t = pointee(t); t.Kind() {
	case reflect.Bool:
		return asFlag
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		return asSigned
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		return asUnsigned
	case reflect.Float32, reflect.Float64:
		return asFloat
	case reflect.String:
		return asText
	case reflect.Slice:
		if t.Elem().Kind() == reflect.Uint8 {
			return asText
		}
		return asObject
	case reflect.Struct, reflect.Array, reflect.Map:
		return asObject
	case reflect.Interface:
		return asDynamic
	}
	return impassable
}

func isObject(t reflect.Type) bool { return formOf(t) == asObject }

func passable(t reflect.Type) error {
	if formOf(t) == impassable {
		return fmt.Errorf("a program cannot take or give a %v", t)
	}
	return nil
}

// effect returns the stack comment of a word that takes and gives values of some types.
func effect(takes, gives []reflect.Type) string {
	var cells, floats [2]string
	for side, types := range [][]reflect.Type{takes, gives} {
		for _, t := range types {
			switch f := formOf(t); {
			case f == asFloat:
				floats[side] += " r"
			case f == asDynamic && side == 1:
				cells[side] += " i*x"
			case f == asObject && pointee(t).Kind() == reflect.Struct && pointee(t).Name() != "":
				name, _, _ := strings.Cut(pointee(t).Name(), "[")
				cells[side] += " " + strings.ToLower(name) + "-object"
			default:
				cells[side] += [...]string{asFlag: " flag", asSigned: " n", asUnsigned: " u", asText: " addr len", asObject: " object", asDynamic: " object"}[f]
			}
		}
	}
	comment := "(" + cells[0] + " --" + cells[1] + " )"
	if floats != [2]string{} {
		comment += " ( F:" + floats[0] + " --" + floats[1] + " )"
	}
	return comment
}

// push gives the program a value. What names its source in an error.
func (b *binder) push(what string, v value) {
	if v.Kind() == reflect.Interface {
		v.Value = v.Elem()
	}
	if !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil() && isObject(v.Type()) {
		b.m.Push(0)
		return
	}
	f := formOf(v.Type())
	if v.Value = reflect.Indirect(v.Value); !v.IsValid() {
		b.throw(codeArgument, "%s is nil", what)
	}
	largest := int64(math.MaxInt64) >> (64 - 8*b.m.CellSize())
	switch f {
	case asFlag:
		b.m.PushFlag(v.Bool())
	case asSigned:
		if n := v.Int(); n > largest || n < -largest-1 {
			b.tooWide(what, n)
		}
		b.m.Push64(v.Int())
	case asUnsigned:
		if v.Uint() > uint64(largest) {
			b.tooWide(what, v.Uint())
		}
		b.m.Push64(int64(v.Uint()))
	case asFloat:
		b.m.PushFloat(v.Float())
	case asText:
		b.pushText(v.Value)
	case asObject:
		b.m.Push(b.lend(v))
	default:
		b.throw(codeArgument, "%s is a %v, which a program cannot take", what, v.Type())
	}
}

func (b *binder) tooWide(what string, n any) {
	b.throw(codeRange, "%s gives %d, which does not fit in a cell of %d bits", what, n, 8*b.m.CellSize())
}

func (b *binder) pushText(v reflect.Value) {
	if v.Kind() == reflect.String {
		b.m.PushString(v.String())
	} else {
		b.m.PushString(string(v.Bytes()))
	}
}

// pop takes a value of a type from the program. What names its user in an error.
func (b *binder) pop(what string, t reflect.Type) value {
	f := formOf(t)
	if f == asObject || f == asDynamic {
		return b.popObjectAs(what, t)
	}
	pointer := reflect.New(pointee(t))
	v, fits := pointer.Elem(), true
	var number any
	switch f {
	case asFlag:
		v.SetBool(b.m.Pop64() != 0)
	case asSigned:
		n := b.m.Pop64()
		if v.SetInt(n); v.OverflowInt(n) {
			number, fits = n, false
		}
	case asUnsigned:
		n := b.m.Pop64()
		if v.SetUint(uint64(n)); n < 0 || v.OverflowUint(uint64(n)) {
			number, fits = n, false
		}
	case asFloat:
		r := b.m.PopFloat()
		if v.SetFloat(r); v.OverflowFloat(r) {
			number, fits = r, false
		}
	case asText:
		if text := b.m.PopString(); v.Kind() == reflect.String {
			v.SetString(text)
		} else {
			v.SetBytes([]byte(text))
		}
	}
	if !fits {
		b.throw(codeRange, "%v is out of range: %s takes a number of type %v", number, what, v.Type())
	}
	if t.Kind() == reflect.Pointer {
		v = pointer.Convert(t)
	}
	return value{v, true}
}

func (b *binder) popObjectAs(what string, t reflect.Type) value {
	address := vm.Cell(max(min(b.m.Pop64(), math.MaxInt32), math.MinInt32))
	v := b.objectAt(what, address)
	if v.Type().AssignableTo(t) {
		return v
	}
	if !v.CanAddr() || !v.Addr().Type().AssignableTo(t) {
		b.throw(codeArgument, "%s takes a %v, not a %v", what, t, v.Type())
	}
	return v.part(v.Addr())
}
