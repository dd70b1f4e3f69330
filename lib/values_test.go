package lib_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

func TestTheDialectSetsTheWidth(t *testing.T) {
	for want, options := range map[string]lib.Options{
		"4 -3": {}, "8 -4": {Dialect: vm.Standard}, "4 -4": {Gforth: true, CellBits: 32}, "8 -3": {CellBits: 64},
	} {
		if got := outputOf(t, options, "cell .  -7 2 / ."); got != want {
			t.Errorf("%+v gives %s, want %s", options, got, want)
		}
	}
}

func TestANumberThatDoesNotFitIsAnError(t *testing.T) {
	narrow, wide := boot(t, lib.Options{}), boot(t, lib.Options{CellBits: 64})
	for _, x := range []int64{1<<32 + 5, 3_000_000_000, math.MaxInt32 + 1, math.MinInt32 - 1} {
		m := inside.Of(narrow.Machine())
		for name, err := range map[string]error{
			"System.Push64":  narrow.Push64(1, x),
			"Machine.Push64": m.Run(t.Context(), func() { m.Push64(x) }),
			"Store64":        m.Run(t.Context(), func() { m.Store64(m.Reserve(4), x) }),
			"Literal64":      m.Run(t.Context(), func() { m.Literal64(x) }),
		} {
			if thrown, ok := errors.AsType[*vm.Error](err); !ok || thrown.Code != -11 || m.Depth() != 0 {
				t.Errorf("%s(%d) gives %v, and leaves %v", name, x, err, m.Stack64())
			}
		}
		wide.Push64(x)
		wantStack(t, wide, "", x)
	}
	narrow.Push64(math.MaxInt32, math.MinInt32)
	wantStack(t, narrow, "$ FFFFFFFF  'type éé", math.MaxInt32, math.MinInt32, -1, -0x3C563C57)
}

// namer returns a small system whose word name gives a new string of a kilobyte each time.
func namer(t *testing.T) *lib.System {
	system, n := boot(t, lib.Options{Memory: 1 << 20}), 0
	system.Define("name", "( -- addr len )", "A new name.", func(m *vm.Machine) {
		n++
		m.PushString(fmt.Sprintf("%1000d", n))
	})
	return system
}

func TestAStringFromGoLastsForTheCall(t *testing.T) {
	system := namer(t)
	wantStack(t, system, "variable first  : t  name drop first !  100 0 do name 2drop loop  first @ 999 + c@ ;  t", '1')
	for range 50 { // each call's strings are given back, or these would not fit
		wantStack(t, system, "t drop")
	}
	err := system.Evaluate(t.Context(), "input", ": greedy  begin name 2drop again ;  greedy")
	if err == nil || !strings.Contains(err.Error(), "out of memory") {
		t.Errorf("strings without end give %v", err)
	}
	wantStack(t, system, "t drop")
}

func TestAStringFromGoLastsWhileItIsOnTheStack(t *testing.T) {
	system := namer(t)
	const count = 50
	for range count {
		system.Call(t.Context(), "name")
	}
	m := system.Machine()
	for n := count; n > 0; n-- {
		var got string
		if err := m.Run(context.Background(), func() { got = m.PopString() }); err != nil || got != fmt.Sprintf("%1000d", n) {
			t.Fatalf("string %d is now %q: %v", n, strings.TrimSpace(got), err)
		}
	}
}

func TestTransientStringsLastAndAreBounded(t *testing.T) {
	const five = `s" a" s" b" s" c" s" d" s" e" type type type type type`
	if got := outputOf(t, lib.Options{}, five+"  1 n>string 2 n>string 3 n>string 4 n>string 5 n>string type type type type type"); got != "edcba54321" {
		t.Errorf("got %s", got)
	}
	folder := t.TempDir()
	if err := os.WriteFile(folder+"/kept.nf", []byte(`s" kept" 2constant kept`), 0o666); err != nil {
		t.Fatal(err)
	}
	s := startIn(t, lib.Options{Memory: 1 << 20}, folder, "")
	if got := s.run(`include kept.nf  : many  200000 0 do  i n>string 2drop  s\" s\" lost\"" evaluate 2drop  loop ;  many  kept type`); got != "kept" {
		t.Errorf("a file's string is now %q", got)
	}
}

// A pipe gives its chunks one at a time, and notes in a log when it is read.
type loggedPipe struct {
	chunks []string
	log    *[]string
}

func (p *loggedPipe) Read(buffer []byte) (int, error) {
	if len(p.chunks) == 0 {
		return strings.NewReader("").Read(buffer)
	}
	*p.log = append(*p.log, "read")
	n := copy(buffer, p.chunks[0])
	p.chunks = p.chunks[1:]
	return n, nil
}

func (p *loggedPipe) Write(text []byte) (int, error) {
	*p.log = append(*p.log, string(text))
	return len(text), nil
}

func TestAFilterWritesOnlyBeforeItWaits(t *testing.T) {
	var log []string
	pipe := &loggedPipe{[]string{"a\nb\r\nc\nhalf", " done\n"}, &log}
	system := boot(t, lib.Options{Input: pipe, Output: pipe})
	wantStack(t, system, ": filter  begin pad 80 stdin read-line throw while pad swap type repeat drop ;  filter")
	if got := strings.Join(log, "|"); got != "read|abc|read|half done" {
		t.Errorf("got %s", got)
	}
}
