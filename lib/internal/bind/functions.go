package bind

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/neonforth/neonforth/vm/inside"
)

// A signature is a function's, as a program sees it.
type signature struct {
	takesContext, givesError bool
	takes, gives             []reflect.Type
}

// signatureOf leaves out the first parameters, as many as skip.
func signatureOf(t reflect.Type, skip int) (s signature, err error) {
	if t.IsVariadic() {
		return s, errors.New("a word cannot take any number of arguments")
	}
	s.takes, s.gives = slices.Collect(t.Ins())[skip:], slices.Collect(t.Outs())
	if len(s.takes) > 0 && s.takes[0] == reflect.TypeFor[context.Context]() {
		s.takesContext, s.takes = true, s.takes[1:]
	}
	if last := len(s.gives) - 1; last >= 0 && s.gives[last] == reflect.TypeFor[error]() {
		s.givesError, s.gives = true, s.gives[:last]
	}
	for _, t := range slices.Concat(s.takes, s.gives) {
		if err := passable(t); err != nil {
			return s, err
		}
	}
	return s, nil
}

func (s signature) effect() string { return effect(s.takes, s.gives) }

func (b *binder) takeArguments(name string, s signature) []value {
	all := make([]value, 1+len(s.takes))
	for i, t := range slices.Backward(s.takes) {
		all[1+i] = b.pop(name, t)
	}
	if !s.takesContext {
		return all[1:]
	}
	all[0].Value = reflect.ValueOf(b.m.Context())
	return all
}

func plain(values []value) []reflect.Value {
	all := make([]reflect.Value, len(values))
	for i, v := range values {
		all[i] = v.Value
	}
	return all
}

func (b *binder) giveResults(name string, s signature, results []reflect.Value, writable bool) {
	if s.givesError && !results[len(s.gives)].IsNil() {
		err := results[len(s.gives)].Elem()
		if err.Kind() == reflect.Pointer && err.IsNil() { // whose Unwrap would panic
			b.throw(codeFailed, "%s returned a nil %v as its error", name, err.Type())
		}
		b.m.Fail(codeFailed, fmt.Errorf("%s: %w", name, err.Interface().(error)))
	}
	for _, result := range results[:len(s.gives)] {
		b.push(name, value{result, writable})
	}
}

// CheckInvocation says why Invoke cannot be given these, if it cannot.
func CheckInvocation(arguments, results []any) error {
	for i, x := range arguments {
		if x == nil {
			return fmt.Errorf("argument %d is nil, which has no type", i+1)
		} else if err := passable(reflect.TypeOf(x)); err != nil {
			return fmt.Errorf("argument %d: %w", i+1, err)
		}
	}
	for i, x := range results {
		if v := reflect.ValueOf(x); v.Kind() != reflect.Pointer || v.IsNil() {
			return fmt.Errorf("result %d is not a pointer to a variable", i+1)
		} else if err := passable(v.Type().Elem()); err != nil {
			return fmt.Errorf("result %d: %w", i+1, err)
		}
	}
	return nil
}

// Invoke calls run, which runs the word of a name, on the arguments and on nothing else. It throws, and leaves the
// results alone, unless the word leaves just them.
func Invoke(m *inside.Machine, name string, run func(), arguments, results []any) {
	b := inside.StateOf[*binder](m)
	kinds, got := make([]reflect.Type, len(results)), make([]reflect.Value, len(results))
	cells, floats := 0, 0
	for i, result := range results {
		switch kinds[i] = reflect.TypeOf(result).Elem(); formOf(kinds[i]) {
		case asFloat:
			floats++
		case asText:
			cells += 2
		default:
			cells++
		}
	}
	m.WithEmptyStacks(func() {
		for _, x := range arguments {
			b.push("an argument of "+name, value{Value: reflect.ValueOf(x)})
		}
		run()
		if m.Depth() != cells || len(m.FloatStack()) != floats {
			b.throw(codeArgument, "%s left %s and %s, where %s was wanted",
				name, counted(m.Depth(), "cell"), counted(len(m.FloatStack()), "float"), effect(nil, kinds))
		}
		for i, t := range slices.Backward(kinds) {
			got[i] = b.pop("the host", t).Value
		}
	})
	for i, result := range results {
		reflect.ValueOf(result).Elem().Set(got[i])
	}
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
