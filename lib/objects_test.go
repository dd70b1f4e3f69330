package lib_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

func libraryEntries(t testing.TB) []inside.Entry { return entriesOf(t, lib.Options{}) }

func gforthEntries(t testing.TB) []inside.Entry {
	return slices.DeleteFunc(entriesOf(t, lib.Options{Dialect: vm.Standard}), func(e inside.Entry) bool { return e.List != inside.GforthList })
}

func entriesOf(t testing.TB, options lib.Options) []inside.Entry {
	t.Helper()
	m := inside.Of(boot(t, options).Machine())
	var entries []inside.Entry
	if err := m.Run(t.Context(), func() { entries = m.Entries() }); err != nil {
		t.Fatal(err)
	}
	return entries
}

// outputOf runs a program on a system of its own, and returns what it printed.
func outputOf(t *testing.T, options lib.Options, program string) string {
	t.Helper()
	var output strings.Builder
	options.Output = &output
	if err := boot(t, options).Evaluate(t.Context(), "input", program); err != nil {
		t.Fatal(err)
	}
	return tidy(output.String())
}

// Each word of lib/objects and of the list mops must be in the input of a transcript, and each method in one that also names its class.
// Making an object sends classinit:.
func TestEverySelectorIsInATranscript(t *testing.T) {
	names, _ := filepath.Glob("testdata/*/*.txt")
	var transcripts []map[string]bool
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		tokens := map[string]bool{}
		for _, e := range parseTranscript(string(text)) {
			for token := range strings.FieldsSeq(strings.ToLower(e.input)) {
				tokens[token] = true
			}
		}
		transcripts = append(transcripts, tokens)
	}
	entries := slices.DeleteFunc(libraryEntries(t), func(e inside.Entry) bool {
		return e.Class == "" && !strings.Contains(e.Position.File, "objects/") && e.List != inside.MopsList
	})
	if len(entries) == 0 {
		t.Fatal("the library has no methods")
	}
	for _, e := range entries {
		sends := func(tokens map[string]bool) bool {
			return (e.Class == "" || tokens[strings.ToLower(e.Class)]) && (tokens[strings.ToLower(e.Name)] || e.Name == "classinit:")
		}
		if !slices.ContainsFunc(transcripts, sends) {
			t.Errorf("no transcript tries %s %s", e.Class, e.Name)
		}
	}
}

func TestNoNeonNameIsStandard(t *testing.T) {
	text, err := os.ReadFile("testdata/standard-words.list")
	if err != nil {
		t.Fatal(err)
	}
	standard := strings.Fields(strings.ToLower(string(text)))
	if !slices.Contains(standard, "buffer:") {
		t.Fatal("the list of standard words lacks buffer:")
	}
	for _, e := range libraryEntries(t) {
		if (e.List == inside.NeonList || e.Class != "") && slices.Contains(standard, strings.ToLower(e.Name)) {
			t.Errorf("%s %s hides a standard word", e.Class, e.Name)
		}
	}
}

func TestObjectsLeakNothing(t *testing.T) {
	const classes = `
		create filler 2000 allot
		:class Owner <super String  Vector v  Sarray s  Dictionary d  File f
			:m classinit: { failure -- }
				filler 2000 put: self  1 add: v  filler 2000 add: s  1 filler 2000 to: d  filler 200 name: f
				failure throw ;m
			:m release: ;m
		;class
		: make  1 heap> Owner ;
		0 Owner model`
	// If a round leaked its blocks, the memory would run out.
	rounds := map[string]string{
		"small objects":  "50 0 do  heap> Var dispose  loop",
		"large objects":  "70000 heap> Array dispose",
		"owners":         "0 heap> Owner dispose",
		"copies":         "0 heap> Owner  model over copyto: [ ]  dispose",
		"failures":       "['] make catch 1 <> throw",
		"forgotten":      `s" marker m  0 Owner named  :class Heir <super Owner  :m a: ;m ;class  m" evaluate`,
		"removed keys":   "i filler !  1 filler 2000 to: table  filler 2000 remove: table",
		"named failures": `s" 1 Owner named" ['] evaluate catch 1 <> throw 2drop`,
	}
	for name, round := range rounds {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			onEachEngine(t, func(t *testing.T, engine vm.Engine) {
				program := classes + "\nDictionary table  : run  4000 0 do " + round + " loop ;  run depth ."
				if got := outputOf(t, lib.Options{Engine: engine, Memory: 2 << 20}, program); got != "0" {
					t.Errorf("the stack's depth is %s, want 0", got)
				}
			})
		})
	}
}

func TestLoadingClassesTwice(t *testing.T) {
	const file = `
		forward report
		:class Counter <super Object  Var n
			:m down: { from -- }  from if  from +: n  from 1- down: self  then ;m
			:m n:  get: n ;m
		;class
		:class Loud <super Counter  :m n:  n: super negate ;m ;class
		Loud counter#
		:f report  n: counter# .  n: [ counter# ] . ;f
		4 down: counter#  report
	`
	got := outputOf(t, lib.Options{}, file+file+"cr classes")
	if !strings.HasPrefix(got, "-10 -10 -10 -10\nObject\n  Var\n") || strings.Count(got, "Loud") != 1 || !strings.HasSuffix(got, "\n  Counter\n    Loud") {
		t.Errorf("got:\n%s\nwant the same results twice, and the newer classes alone in the hierarchy", got)
	}
}

func TestDumpShowsIvarsAndElements(t *testing.T) {
	got := outputOf(t, lib.Options{}, ":class Tagged <super bArray  4 bytes tag  :m tag: tag ! ;m ;class  2 Tagged x  $ 44434241 tag: x  & E fill: x  dump: x")
	if !strings.Contains(got, "ABCDEE") {
		t.Errorf("got %q, want the bytes ABCDEE", got)
	}
}

func BenchmarkTenMillionHeapObjects(b *testing.B) {
	system := boot(b, lib.Options{Memory: 1 << 20})
	const program = `
		:class Pair  Var a  Var b  :m classinit: put: a ;m ;class
		: churn  10000000 0 do  i heap> Pair dispose  loop ;`
	if err := system.Evaluate(b.Context(), "input", program); err != nil {
		b.Fatal(err)
	}
	b.ReportAllocs()
	for b.Loop() {
		if err := system.Evaluate(b.Context(), "input", "churn"); err != nil {
			b.Fatal(err)
		}
	}
}
