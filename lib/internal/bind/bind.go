// Package bind gives a program the host's Go values. A function becomes a word. A struct, a slice, an array or a map
// becomes an object, with a class for its type. Anything else is passed on the stacks.
//
// Such an object has no ivars. What it stands for is in a table on the Go side, by its address, so a header that
// a program forges stands for nothing.
package bind

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/neonforth/neonforth/classes"
	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

const (
	codeUnderflow = -4
	codeRange     = -11
	codeArgument  = -12
	codeReadOnly  = -20
	codeAllocate  = -59
	codeIndex     = -4000
	codeNotObject = -4001
	codeEmpty     = -4010
	codeNoKey     = -4012
	codeFailed    = -4040
)

// A value is one of the host's, and says whether the program may change it and what it leads to.
type value struct {
	reflect.Value
	writable bool
}

func (v value) part(part reflect.Value) value { return value{part, v.writable} }

// A binding is a name for a value.
type binding struct {
	name string
	kind reflect.Type
	value
}

// A binder is what one machine has of the host's values.
type binder struct {
	m        *inside.Machine
	bindings []binding
	index
	borrowed bool // the index is still a snapshot's
	loans    loans
	added    int // bytes of the memory limit, for what the program has added to the values
}

// An index changes only when a word or a class is defined or forgotten.
type index struct {
	byName    map[string]int
	byAddress map[vm.Cell]int // of the named objects
	classes   map[reflect.Type]vm.Cell
}

// Install readies a machine for Bind and Invoke.
func Install(m *inside.Machine) {
	m.AddState(&binder{m: m, index: index{map[string]int{}, map[vm.Cell]int{}, map[reflect.Type]vm.Cell{}}})
}

// CopyFor leaves out what could be changed, since every machine of a snapshot would see the change.
func (b *binder) CopyFor(m *inside.Machine) inside.State {
	c := &binder{m: m, bindings: slices.Clone(b.bindings), index: b.index, borrowed: true, added: b.added}
	if m == nil {
		c.unshare()
		for i, bound := range c.bindings {
			if bound.writable {
				c.bindings[i].value = value{}
			}
		}
	}
	return c
}

func (b *binder) unshare() {
	if b.borrowed {
		b.index, b.borrowed = index{maps.Clone(b.byName), maps.Clone(b.byAddress), maps.Clone(b.classes)}, false
	}
}

func (b *binder) throw(code vm.Cell, format string, values ...any) {
	b.m.Throw(code, fmt.Sprintf(format, values...))
}

// Check says why a value cannot be bound, if it cannot.
func Check(x any) error {
	v := reflect.ValueOf(x)
	switch {
	case !v.IsValid():
		return fmt.Errorf("nil has no type")
	case v.Kind() == reflect.Func && v.IsNil():
		return fmt.Errorf("the function is nil")
	case v.Kind() == reflect.Func:
		_, err := signatureOf(v.Type(), 0)
		return err
	}
	return passable(v.Type())
}

// Bind gives a name to a value that has passed Check. If the name has one of that type already, the new value takes
// its place, for the code that has been compiled too.
func Bind(m *inside.Machine, name string, x any, writable bool) {
	b := inside.StateOf[*binder](m)
	bound, key := binding{name, reflect.TypeOf(x), value{reflect.ValueOf(x), writable}}, strings.ToLower(name)
	older, known := b.byName[key]
	if known && b.bindings[older].kind == bound.kind {
		b.bindings[older] = bound
		return
	}
	b.unshare()
	b.prepareClasses(bound.kind)
	i, address := len(b.bindings), vm.Cell(0)
	switch {
	case bound.kind.Kind() == reflect.Func:
		s, _ := signatureOf(bound.kind, 0)
		inside.Define(m, name, s.effect(), "Call a function of the host's: "+bound.kind.String()+".", func(b *binder) {
			function := b.bound(i)
			b.giveResults(name, s, function.Call(plain(b.takeArguments(name, s))), function.writable)
		})
	case isObject(bound.kind):
		address = classes.NameHostObject(m, name, b.classOf(pointee(bound.kind)))
	default:
		inside.Define(m, name, effect(nil, []reflect.Type{bound.kind}), "A value of the host's.", func(b *binder) { b.push(name, b.bound(i)) })
	}
	m.OnForget(func() {
		b.bindings = slices.Delete(b.bindings, i, len(b.bindings))
		delete(b.byAddress, address)
		delete(b.byName, key)
		if known {
			b.byName[key] = older
		}
	})
	b.bindings, b.byName[key] = append(b.bindings, bound), i
	if address != 0 {
		b.byAddress[address] = i
	}
}

// bound returns the value of a binding.
func (b *binder) bound(i int) value {
	if !b.bindings[i].IsValid() {
		b.throw(codeNotObject, "%s was writable when the snapshot was taken, so each system has to bind its own", b.bindings[i].name)
	}
	return b.bindings[i].value
}
