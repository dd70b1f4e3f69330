package vm_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/neonforth/neonforth/vm"
)

// A bench is a bare machine with just enough words to see what it does.
type bench struct {
	*vm.Machine
	output, notices strings.Builder
	answers         []string // for the debugger
}

// A mode is one of the ways to run code, all of which must agree.
type mode struct {
	name        string
	engine      vm.Engine
	unoptimised bool
	patient     bool // as a user's machine is: it compiles only what proves hot
	bits        int
	floored     bool
}

func engines() []mode {
	modes := []mode{{name: "threaded", engine: vm.Threaded}}
	if m, err := vm.New(vm.Options{Engine: vm.Native}); err == nil {
		m.Close()
		modes = append(modes, mode{name: "native", engine: vm.Native})
	}
	return modes
}

func newBench(how mode) *bench {
	b := new(bench)
	m, err := vm.New(vm.Options{
		Engine: how.engine, Memory: 8 << 20, CellBits: how.bits, Dialect: vm.Neon, Output: &b.output,
		Notice: func(text string) { fmt.Fprintln(&b.notices, text) },
		Ask: func(_ context.Context, prompt string) (string, error) {
			if len(b.answers) == 0 {
				return "", io.EOF
			}
			answer := b.answers[0]
			b.answers = b.answers[1:]
			fmt.Fprintln(&b.output, prompt+answer)
			return answer, nil
		},
	})
	if err != nil {
		panic(err)
	}
	b.Machine = m
	m.Define(".", "( n -- )", "Print.", func(m *vm.Machine) {
		b.checkDepths()
		m.Print(fmt.Sprint(m.Pop64(), " "))
	})
	m.Define(",", "( x -- )", "Append.", func(m *vm.Machine) { m.Store64(m.Reserve(m.CellSize()), m.Pop64()) })
	m.Define("allot", "( n -- )", "Reserve.", func(m *vm.Machine) { m.Allot(m.Pop()) })
	m.Define("here", "( -- addr )", "The next address.", func(m *vm.Machine) { m.Push(m.Allot(0)) })
	m.Define(`s"`, `( "text" -- addr len )`, "A string.", func(m *vm.Machine) {
		text, _ := m.Parse('"')
		m.StringLiteral(text)
	})
	m.Immediate()
	m.Define("class", `( parent "name" -- )`, "Name a class.", func(m *vm.Machine) {
		name, parent := m.Name(), m.Pop()
		m.DefineConstant(name, "", "", m.NewClass(name, parent))
	})
	m.Define("method", `( xt class "selector" -- )`, "Set a method.", func(m *vm.Machine) { m.SetMethod(m.Pop(), m.Name(), m.Pop()) })
	m.Define("send", `( object "selector" -- )`, "Send a message.", func(m *vm.Machine) { m.Send(m.Name()) })
	m.Immediate()
	if err := b.try(context.Background(), ": bound (bound) ;  : element (element) ;  : move (move) ;  : fill (fill) ;  : compare (compare) ;  : fail (throw) ;"); err != nil {
		panic(err)
	}
	m.Verify()
	if m.Seal(); how.unoptimised {
		m.Unoptimised()
	} else if !how.patient {
		m.Eager()
	}
	if how.floored { // standard source names its own
		standard := vm.Source{Dialect: vm.Standard, NextLine: lines("synonym / /  synonym mod mod  synonym /mod /mod")}
		if err := m.Run(context.Background(), func() { m.Interpret(standard) }); err != nil {
			panic(err)
		}
	}
	return b
}

// checkDepths panics if a stack has gone past its end.
func (b *bench) checkDepths() {
	if !b.WithinLimits() {
		panic("a stack has overflowed, and nothing has noticed")
	}
}

func onEachEngine(t *testing.T, test func(*testing.T, *bench)) {
	for _, how := range engines() {
		t.Run(how.name, func(t *testing.T) {
			b := newBench(how)
			defer b.Close()
			test(t, b)
		})
	}
}

func lines(text string) func() (string, error) {
	return func() (line string, err error) {
		if text == "" {
			return "", io.EOF
		}
		line, text, _ = strings.Cut(text, "\n")
		return line, nil
	}
}

func (b *bench) try(ctx context.Context, text string) error {
	return b.Run(ctx, func() { b.Interpret(vm.Source{Name: "t", NextLine: lines(text)}) })
}

// says returns what some source prints, followed by the report of its error if it has one.
func (b *bench) says(text string) string {
	b.output.Reset()
	err := b.try(context.Background(), text)
	if thrown := new(vm.Error); errors.As(err, &thrown) {
		b.output.WriteString(thrown.Report(false))
	} else if err != nil {
		b.output.WriteString(err.Error())
	}
	return strings.TrimSpace(b.output.String())
}

func (b *bench) expect(t *testing.T, text, want string) {
	t.Helper()
	if got := b.says(text); got != strings.TrimSpace(want) {
		t.Errorf("%s\ngot:\n%s\nwant:\n%s", text, got, strings.TrimSpace(want))
	}
}
