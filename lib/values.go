package lib

import (
	"context"
	"fmt"
	"slices"

	"github.com/neonforth/neonforth/lib/internal/bind"
)

// An Access says what a program may do with a value that is bound.
type Access int

const (
	ReadOnly Access = iota
	Writable        // it may change the value and all that the value leads to
)

// Bind gives the program a Go value by a name. It may only read that, unless access is [Writable].
//
//   - A function becomes a word. It may take a [context.Context] first, and an error that it returns last is a throw.
//   - A struct, or a pointer to one, becomes an object. Its exported fields are read by selectors, and its methods are sent.
//     A field with the tag neonforth:"-" is left out.
//   - A slice, an array or a map becomes an object that acts as the library's collections do.
//   - A number, a bool or a string, or a pointer to one, becomes a word that gives it.
//
// To bind a name again, to a value of the same type, changes the value for the code that is compiled already.
// So bind a nil pointer before that code is loaded, and each request's own value in its own system.
func (s *System) Bind(name string, value any, access ...Access) error {
	if err := checkName(name); err != nil {
		return fmt.Errorf("cannot bind %q: %w", name, err)
	}
	if err := bind.Check(value); err != nil {
		return fmt.Errorf("cannot bind %s: %w", name, err)
	}
	return s.m.Run(context.Background(), func() { bind.Bind(s.m, name, value, slices.Contains(access, Writable)) })
}

// Invoke runs a word on Go values, and stores what it leaves in the variables that results point to, the top last.
// The word sees only its arguments. It is an error, and no result is stored, unless it leaves just those.
func (s *System) Invoke(ctx context.Context, word string, arguments []any, results ...any) error {
	if err := bind.CheckInvocation(arguments, results); err != nil {
		return fmt.Errorf("cannot invoke %s: %w", word, err)
	}
	return s.m.Run(ctx, func() {
		xt := s.find(word)
		bind.Invoke(s.m, word, func() { s.m.Execute(xt) }, arguments, results)
	})
}
