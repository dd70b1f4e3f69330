// Package lib boots a whole neonforth system for a Go program to use, and holds the part of it that is written in NEON.
//
// A [System] reaches only what its [Options] give it: by default it has no files, no input and no output.
// Nothing that a program does can crash the host, and cancelling the context stops any program.
//
// A method that runs a program returns a [*vm.Error] for a throw that nothing caught, a [*vm.Exit] after bye,
// and [vm.ErrQuit] after quit. The system is usable after each. An error empties the stacks and keeps every
// finished definition, and so does a panic in a word written in Go, which goes on to the caller.
//
// A system is for one goroutine at a time, and no system sees what another does. A [Snapshot] makes a new one for
// each request in microseconds. A word written in Go may call back into
// its system: an error then comes back to the word, as if it had used catch.
package lib

import (
	"context"
	"errors"
	"fmt"
	"image"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/neonforth/neonforth/classes"
	"github.com/neonforth/neonforth/lib/internal/bind"
	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
	"github.com/neonforth/neonforth/words"
)

// A System is a booted Forth.
type System struct {
	m      *inside.Machine
	words  *words.Set
	fixed  fixedOptions
	closed bool
}

// New boots a system. Close it to give back its memory.
func New(options Options) (*System, error) {
	options = options.limited()
	fixed := options.fixed()
	m, err := inside.New(fixed.Shape, options.settings(fixed.dialect))
	if err != nil {
		return nil, err
	}
	return start(m, fixed, func() *words.Set {
		set := words.Install(m, options.world(m.Machine))
		classes.Install(m)
		bind.Install(m)
		loadLibrary(m)
		m.Seal()
		return set
	})
}

func start(m *inside.Machine, fixed fixedOptions, boot func() *words.Set) (*System, error) {
	s := &System{m: m, fixed: fixed}
	if err := m.Run(context.Background(), func() { s.words = boot() }); err != nil {
		return nil, errors.Join(err, m.Close())
	}
	return s, nil
}

// Evaluate interprets text, whose lines may end in LF, CRLF or CR. Name is what diagnostics call it.
func (s *System) Evaluate(ctx context.Context, name, text string) error {
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), text)
	if err != nil {
		return err
	}
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	return s.m.Run(ctx, func() { s.m.Interpret(inside.Source{Name: name, NextLine: lines(text)}) })
}

// Include interprets a file, as the word include does. One of the [Examples], such as "examples/hanoi.nf",
// needs no folder.
func (s *System) Include(ctx context.Context, name string) error {
	return s.m.Run(ctx, func() { s.words.Include(name) })
}

// Push puts cells on the data stack, the last on top.
func (s *System) Push(cells ...vm.Cell) error {
	return s.m.Run(context.Background(), func() {
		for _, x := range cells {
			s.m.Push(x)
		}
	})
}

// Pop takes the top cell off the data stack.
func (s *System) Pop() (x vm.Cell, err error) {
	err = s.m.Run(context.Background(), func() { x = s.m.Pop() })
	return x, err
}

// Push64 is Push for cells of either width. A number that does not fit in one, with its sign, is an error.
func (s *System) Push64(cells ...int64) error {
	return s.m.Run(context.Background(), func() {
		for _, x := range cells {
			s.m.Push64(x)
		}
	})
}

// Pop64 is Pop for a cell of either width. Pop fails on one that needs more than 32 bits.
func (s *System) Pop64() (x int64, err error) {
	err = s.m.Run(context.Background(), func() { x = s.m.Pop64() })
	return x, err
}

// Define adds a word written in Go. Effect, such as "( n -- )", and doc, one sentence, are what help shows.
func (s *System) Define(name, effect, doc string, run func(*vm.Machine)) error {
	if err := checkName(name); err != nil {
		return fmt.Errorf("cannot define %q: %w", name, err)
	}
	if run == nil {
		return fmt.Errorf("cannot define %s: its function is nil", name)
	}
	return s.m.Run(context.Background(), func() { s.m.Define(name, effect, doc, run) })
}

func checkName(name string) error {
	if name == "" || strings.ContainsFunc(name, func(c rune) bool { return c <= ' ' || c == '\u00A0' }) {
		return errors.New("a name is one or more characters, with no white space")
	}
	return nil
}

// Call runs a word, which takes its arguments from the stack and leaves its results there.
func (s *System) Call(ctx context.Context, word string) error {
	return s.m.Run(ctx, func() { s.m.Execute(s.find(word)) })
}

func (s *System) find(word string) vm.Cell {
	xt := s.m.Find(word)
	if xt == 0 {
		s.m.Undefined(word)
	}
	return xt
}

// Send sends a message, such as "draw:", to the object on top of the stack. Its arguments lie below the object.
func (s *System) Send(ctx context.Context, selector string) error {
	return s.m.Run(ctx, func() { s.m.Execute(s.m.Bind(selector)) })
}

// Finish says that the program has ended, so that what it drew last is a frame. The system stays usable.
func (s *System) Finish(ctx context.Context) error { return s.m.Run(ctx, s.words.Finish) }

// Flush writes out the changed blocks and what the program's open files hold back, as Close would. They stay open.
func (s *System) Flush() error {
	if s.closed {
		return vm.ErrClosed
	}
	return s.words.Flush()
}

// Serve keeps the program's windows live, if it has any, until wanted is done or nobody is watching.
// A prompt calls it while it waits for each line. Cancelling ctx stops a handler that is running.
func (s *System) Serve(ctx, wanted context.Context) error {
	return s.m.Run(ctx, func() { s.words.Serve(wanted) })
}

// Steps returns how many the program has taken. They are counted only under a StepLimit.
func (s *System) Steps() int64 { return s.m.Steps() }

// Picture returns a copy of the port as it is now.
func (s *System) Picture() image.Image { return s.words.Picture() }

// Machine returns the machine, for strings, floats, memory and the compiler. Use it under [vm.Machine.Run].
func (s *System) Machine() *vm.Machine { return s.m.Machine }

// Close closes the files that the program left open and gives back the memory. Whatever would run the system
// then returns [vm.ErrClosed]. A system that is running refuses to close: cancel its context first.
func (s *System) Close() error {
	if running := s.m.Context() != nil; running || s.closed {
		return s.m.Close()
	}
	s.closed = true
	return errors.Join(s.words.Close(), s.m.Close())
}
