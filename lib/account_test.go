package lib_test

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

// numbered defines text, which gives a template with each @ replaced by the same number, and run, which evaluates that.
const numbered = `String s  : text { n addr len -- addr len } addr len put: s  " @" n 0 <# #s #> replace: s  get: s ;
: run text evaluate ;  create big 200000 allot  big 200000 bl fill
: padded { addr len -- addr len } addr big len move  big 200000 ;`

func TestWhatTheMachineKeepsIsCharged(t *testing.T) {
	const room = 2_000_000
	comments := strings.Repeat(`\ `+strings.Repeat("x", 998)+"\n", 5000)
	for name, text := range map[string]string{
		"words":                    `:noname " : w@ 1 2 + drop ;" run ; forever`,
		"variables":                `:noname " variable v@" run ; forever`,
		"long names":               `:noname " create @` + strings.Repeat("n", 240) + `" run ; forever`,
		"word lists":               `:noname drop wordlist drop ; forever`,
		"markers":                  `:noname drop " marker m" evaluate ; forever`,
		"instructions":             `: t begin postpone dup again ; immediate  : x t ;`,
		"locals":                   `:noname drop " :noname { a b c d e f g h } ; drop" evaluate ; forever`,
		"classes and selectors":    `:noname " :class C@ :m s@: ;m ;class  :noname s@: [ heap> C@ ] ; execute" run ; forever`,
		"methods":                  `:class C  :noname " :m s@: ;m" run probe? ; forever`,
		"ivars":                    `:class C  :noname " Var v@" run probe? ; forever`,
		"objects":                  `:noname " Var v@" run ; forever`,
		"selectors":                `:noname " :noname s@: [ ] ; drop" run ; forever`,
		"the lines of words":       `:noname " : w@ ;" text padded evaluate ; forever`,
		"lines after a marker":     `:noname " marker m  m  : w@ ;" text padded evaluate ; forever`,
		"the lines of a long word": "include long.fs",
		"nested strings":           `: again-and probe? big 200000 evaluate ;  " again-and" padded evaluate`,
		"the ids of classes":       `:noname drop " marker m  :class C ;class  m" evaluate ; forever`,
	} {
		t.Run(name, func(t *testing.T) {
			p := newHeapProbe(t, lib.Options{Memory: 4 << 20, Sources: fstest.MapFS{"long.fs": {Data: []byte(": x\n" + comments + ";")}}})
			wantStack(t, p.System, numbered+"  variable probed  : probe? unused 300000 < probed @ 0= and if probed on probe then ;  unused 2000000 - allot")
			p.start, _ = goHeap()
			err := p.Evaluate(t.Context(), "input", text)
			if thrown, ok := errors.AsType[*vm.Error](err); !ok || thrown.Code != -8 || thrown.Position.Line == 0 {
				t.Fatalf("got %v", err)
			}
			if p.measure(); p.growth > room*3/2 {
				t.Errorf("with room for %d bytes, the heap grew by %d", room, p.growth)
			}
		})
	}
}

func TestWhatIsForgottenIsFreed(t *testing.T) {
	for _, text := range []string{
		`:noname s@: [ ] ; drop`, `: w@ 1 2 + ; w@ drop`, `wordlist drop  variable v@`,
		`:noname [ 1 ] literal ; drop  :noname s\" s@: [ 0 ]\" evaluate ; catch drop`,
	} {
		p := newHeapProbe(t, lib.Options{Memory: 1 << 20})
		wantStack(t, p.System, numbered+`  : t 20000 0 do i s\" marker m `+text+` m" run loop ;  : spent unused >r t r> unused - ;  1 " a" text 2drop`)
		p.start, _ = goHeap()
		if wantStack(t, p.System, "spent 10000 <  probe", -1); p.growth > 300_000 {
			t.Errorf("%s: the heap grew by %d", text, p.growth)
		}
	}
}

func TestALargeFileLoadsUnderASmallLimit(t *testing.T) {
	for _, line := range []string{"", `\ a comment`, "1 2 + drop", "save-input 2drop 2drop drop"} {
		p, left := newHeapProbe(t, lib.Options{Memory: 1 << 20}), 100_000
		m := inside.Of(p.Machine())
		err := m.Run(t.Context(), func() {
			m.Interpret(inside.Source{Name: "large", ID: 1, NextLine: func() (string, error) {
				if left--; left < 0 {
					p.measure()
					return "", io.EOF
				}
				return strings.Clone(line), nil
			}})
		})
		if err != nil || p.growth > 1<<20 {
			t.Errorf("%q: %v, and the heap grew by %d", line, err, p.growth)
		}
	}
}

func TestTheLibraryIsNotTheProgramsCost(t *testing.T) {
	system := boot(t, lib.Options{Memory: 1 << 20})
	wantStack(t, system, "unused 900000 >  unused  ' classes drop  unused - abs 100 <", -1, -1)
	wantStack(t, system, strings.Repeat(" ", 500_000)+"source nip", 500_010)
}
