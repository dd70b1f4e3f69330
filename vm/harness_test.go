package vm_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

// A bench is a bare machine with just enough words to see what it does.
type bench struct {
	*inside.Machine
	output, notices strings.Builder
	answers         []string // for the debugger
}

// A mode is one of the ways to run code, all of which must agree.
type mode struct {
	name        string
	engine      vm.Engine
	unoptimised bool
	threshold   int // the steps after which a word is compiled, or 0 for at once
	bits        int
	floored     bool
}

func engines() []mode {
	modes := []mode{{name: "threaded", engine: vm.Threaded}}
	if m, err := inside.New(inside.Shape{Memory: 1 << 20, CellBits: 32, Engine: vm.Native}, inside.Settings{}); err == nil {
		m.Close()
		modes = append(modes, mode{name: "native", engine: vm.Native})
	}
	return modes
}

const taskWords = `
: new-task (new-task) ;  : pass postpone (pass) ; immediate  : pause (pause) ;  : stop (stop) ;  : asleep! (asleep!) ;  : end-task (end-task) ;
: resume (resume) ;  : yield (yield) ;  : up (up) ;`

func newBench(how mode) *bench {
	b := new(bench)
	m, err := inside.New(inside.Shape{Engine: how.engine, Memory: 8 << 20, CellBits: cmp.Or(how.bits, 32)}, inside.Settings{
		Dialect: vm.Neon, Output: &b.output,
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
	inside.Define(m, ".", "( n -- )", "Print.", func(m *inside.Machine) {
		b.checkDepths()
		m.Print(fmt.Sprint(m.Pop64(), " "))
	})
	inside.Define(m, ",", "( x -- )", "Append.", func(m *inside.Machine) { m.Store64(m.Reserve(m.CellSize()), m.Pop64()) })
	inside.Define(m, "allot", "( n -- )", "Reserve.", func(m *inside.Machine) { m.Allot(m.Pop()) })
	inside.Define(m, "here", "( -- addr )", "The next address.", func(m *inside.Machine) { m.Push(m.Allot(0)) })
	inside.Define(m, `s"`, `( "text" -- addr len )`, "A string.", func(m *inside.Machine) {
		text, _ := m.Parse('"')
		m.StringLiteral(text)
	})
	m.Immediate()
	inside.Define(m, "class", `( parent "name" -- )`, "Name a class.", func(m *inside.Machine) {
		name, parent := m.Name(), m.Pop()
		m.DefineConstant(name, "", "", m.NewClass(name, parent, m.Newest()))
	})
	inside.Define(m, "method", `( xt class "selector" -- )`, "Set a method.", func(m *inside.Machine) { m.SetMethod(m.Pop(), m.Name(), m.Pop()) })
	inside.Define(m, "send", `( object "selector" -- )`, "Send a message.", func(m *inside.Machine) { m.Send(m.Name()) })
	m.Immediate()
	if err := b.try(context.Background(), ": bound (bound) ;  : element (element) ;  : move (move) ;  : fill (fill) ;  : compare (compare) ;  : fail (throw) ;"+taskWords); err != nil {
		panic(err)
	}
	m.Verify()
	if m.Seal(); how.unoptimised {
		m.Unoptimised()
	} else {
		m.CompileAfter(how.threshold)
	}
	if how.floored { // standard source names its own
		standard := inside.Source{Dialect: vm.Standard, NextLine: lines("synonym / /  synonym mod mod  synonym /mod /mod")}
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
	return b.Run(ctx, func() { b.Interpret(inside.Source{Name: "t", NextLine: lines(text)}) })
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
