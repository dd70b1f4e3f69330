package tools

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/source"
	"github.com/neonforth/neonforth/vm/internal/state"
)

// Tests are those written as T{ code -> results }T.
//
// T{ reads on to its }T, and has each token interpreted or compiled but for the -> between them. So -> is never
// redefined, and still assigns everywhere else.
type Tests struct {
	Run, Failed int
	// Report, unless it is nil, takes a failure in place of the output. A test's throw then goes on.
	Report func(place code.Place, text string)

	open         []test
	begin, arrow Cell // the tokens of the words that are run for T{ and ->
}

// A test is one that is running.
type test struct {
	before, got stacks
}

type stacks struct {
	cells  []int64
	floats []float64
}

// cost is what the memory account is charged while a test keeps them.
func (s stacks) cost() int { return 8 * (len(s.cells) + len(s.floats)) }

const maxOpenTests = 64

// closeTests lets go of the open tests from one index up to another.
func (t *Tools) closeTests(from, to int) {
	for _, closed := range t.Tests.open[from:to] {
		t.Memory.Release(closed.before.cost() + closed.got.cost())
	}
	t.Tests.open = slices.Delete(t.Tests.open, from, to)
}

// AbandonTests lets go of those that an error has cut short.
func (t *Tools) AbandonTests() { t.closeTests(0, len(t.Tests.open)) }

func (t *Tools) keptSnapshot() stacks {
	s := t.snapshot()
	t.Memory.Charge(s.cost())
	return s
}

func (t *Tools) defineTests() {
	t.Tests.begin, t.Tests.arrow = t.helper((*Tools).beginTest).Token(), t.helper((*Tools).takeResults).Token()
	t.Words.Define("T{", `( "code -> results }T" -- )`, "A test: run the code, and report it unless it leaves the results.", dict.Immediate, state.Using((*Tools).readTest))
	t.Words.Define("}T", "( -- )", "End a test that T{ began.", dict.Immediate, state.Using(func(t *Tools) { t.Faults.Throw(fault.Control, "}T without T{") }))
}

func (t *Tools) helper(run func(*Tools)) *dict.Word {
	return t.Words.Define("", "", "", dict.Ordinary, state.Using(run))
}

func (t *Tools) readTest() {
	place, definition, compiling := t.Reader.Token(), t.Compiler.Current, t.Compiler.Compiling()
	closed := false
	read := func() {
		t.Interpreter.Perform(t.Words.Word(t.Tests.begin))
		for parted := false; !closed; {
			token := t.Reader.NextToken()
			ours := t.Compiler.Current == definition && t.Compiler.Compiling() == compiling
			closed = dict.Same("}T", token)
			switch {
			case token == "" || ours && (dict.Same("T{", token) || compiling && (token == ";" || dict.Same(";m", token))):
				t.Reader.Blame(place)
				closed = true
				t.Faults.Throw(fault.Control, "T{ without }T")
			case closed && !(ours && parted):
				t.Reader.Blame(place)
				t.Faults.Throw(fault.Control, "a test needs a -> between its code and its results")
			case closed && compiling:
				t.Interpreter.Perform(t.helper(func(t *Tools) { t.endTest(place) }))
			case closed:
				t.endTest(place)
			case token == "->" && ours && parted:
				t.Reader.Blame(t.Reader.Current.LastName)
				t.Faults.Throw(fault.Control, "a test has one ->: to assign in it, use to")
			case token == "->" && ours:
				parted = true
				t.Interpreter.Perform(t.Words.Word(t.Tests.arrow))
			default:
				t.Interpreter.InterpretToken(token)
			}
		}
	}
	if compiling {
		read()
		return
	}
	words, open, before := t.Words.Count(), len(t.Tests.open), t.snapshot()
	f := t.Driver.Protect(read)
	if f == nil {
		return
	} else if f.Ends || f.Code == fault.Interrupt && t.Faults.Context.Err() != nil && t.Tests.Report == nil {
		t.Faults.Halt(f)
	}
	t.Compiler.Abandon(words)
	t.closeTests(min(open, len(t.Tests.open)), len(t.Tests.open))
	t.restore(before)
	for rest := t.Reader.Rest(); !closed && (!t.Reader.Current.Prompt || rest != ""); rest = t.Reader.Rest() {
		token := t.Reader.NextToken()
		closed = token == "" || dict.Same("}T", token)
	}
	if t.Tests.Report != nil {
		t.Faults.Raise(f)
	}
	t.Tests.Run++
	t.failTest(place, f.Message)
}

func (t *Tools) snapshot() stacks {
	return stacks{t.Top(t.Depth()), slices.Clone(t.Stacks.Floats())}
}

func (t *Tools) restore(to stacks) {
	t.Drop(t.Depth())
	for range t.Stacks.Floats() {
		t.Stacks.PopFloat()
	}
	for _, x := range to.cells {
		t.Stacks.Push64(x)
	}
	for _, r := range to.floats {
		t.Stacks.PushFloat(r)
	}
}

func (t *Tools) beginTest() {
	if len(t.Tests.open) == maxOpenTests { // a throw out of a compiled test has left them
		t.closeTests(0, 1)
	}
	t.Tests.open = append(t.Tests.open, test{before: t.keptSnapshot()})
}

func (t *Tools) innermostTest() *test {
	if len(t.Tests.open) == 0 {
		t.Faults.Throw(fault.Control, "no test is under way: a branch has passed over its T{")
	}
	return &t.Tests.open[len(t.Tests.open)-1]
}

func (t *Tools) takeResults() {
	running := t.innermostTest()
	got := t.keptSnapshot()
	t.Memory.Release(running.got.cost()) // if a loop has come back to the ->
	running.got = got
	t.restore(running.before)
}

func (t *Tools) endTest(place code.Place) {
	running, want := *t.innermostTest(), t.snapshot()
	t.closeTests(len(t.Tests.open)-1, len(t.Tests.open))
	t.restore(running.before)
	t.Tests.Run++
	if got := running.got; !slices.Equal(got.cells, want.cells) || !slices.EqualFunc(got.floats, want.floats, sameFloat) {
		// What was there before, and is the same in both, is no part of the test.
		cells, floats := commonPrefix(running.before.cells, got.cells, want.cells), commonPrefix(running.before.floats, got.floats, want.floats)
		t.failTest(place, fmt.Sprintf("expected %s, got %s", t.showResults(want.cells[cells:], want.floats[floats:]), t.showResults(got.cells[cells:], got.floats[floats:])))
	}
}

func sameFloat(a, b float64) bool { return a == b || math.IsNaN(a) && math.IsNaN(b) }

func commonPrefix[T comparable](a, b, c []T) (n int) {
	for n < min(len(a), len(b), len(c)) && a[n] == b[n] && a[n] == c[n] {
		n++
	}
	return n
}

func (t *Tools) showResults(cells []int64, floats []float64) string {
	const most = 40
	var items []string
	for _, x := range cells[:min(most, len(cells))] {
		items = append(items, t.showCell(x))
	}
	for _, r := range floats[:min(most, len(floats))] {
		text := strconv.FormatFloat(r, 'g', -1, 64)
		if !strings.ContainsAny(text, "eIN") {
			text += "e"
		}
		items = append(items, text)
	}
	if len(cells) > most || len(floats) > most {
		items = append(items, fmt.Sprintf("... (%d in all)", len(cells)+len(floats)))
	} else if items == nil {
		return "nothing"
	}
	return strings.Join(items, " ")
}

func (t *Tools) failTest(place code.Place, why string) {
	t.Tests.Failed++
	if t.Tests.Report != nil {
		t.Tests.Report(place, "the test failed: "+why)
		return
	}
	t.Out.FreshLine()
	t.Out.Print(source.Printable(fmt.Sprintf("%s: the test failed: %s", source.PositionOf(place), why)) + "\n")
}
