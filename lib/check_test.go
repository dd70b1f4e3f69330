package lib_test

import (
	"fmt"
	"image"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

const checkLimit = 20 * time.Millisecond

// problemsIn returns a line for each, without the name of the source.
func problemsIn(t *testing.T, system *lib.System, text string) string {
	t.Helper()
	if err := system.Evaluate(t.Context(), "input", text); err != nil {
		t.Errorf("%s\nthe check stopped: %v", text, err)
	}
	var lines []string
	for _, problem := range system.Machine().Problems() {
		lines = append(lines, strings.TrimPrefix(problem.Error(), "input:"))
	}
	return strings.Join(lines, "\n")
}

// wantProblems takes each exchange for a program of its own, whose output is the problems.
func wantProblems(t *testing.T, name string, exchanges []exchange) {
	if len(exchanges) == 0 {
		t.Errorf("%s has no cases", name)
	}
	for _, e := range exchanges {
		for _, options := range []lib.Options{{Check: checkLimit}, {Check: checkLimit, CellBits: 64, Engine: vm.Threaded}} {
			system := boot(t, options)
			if got, want := problemsIn(t, system, e.input), tidy(e.want); got != want {
				t.Errorf("%s:%d:\n%sgot:\n%s\nwant:\n%s", name, e.line, e.input, got, want)
			}
			system.Close()
		}
	}
}

func TestCheck(t *testing.T) {
	for _, name := range []string{"depths", "slips", "errors", "silence"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile("testdata/check/" + name + ".cases")
			if err != nil {
				t.Fatal(err)
			}
			wantProblems(t, name, parseTranscript(string(text)))
		})
	}
}

func TestCheckInTheDocs(t *testing.T) {
	pages := docPages(t)
	for _, name := range []string{"../docs/tools.md", "../docs/tutorial.md"} {
		wantProblems(t, name, blocks(pages[name], "forth checked"))
	}
	for _, name := range []string{"../docs/tutorial.md", "../docs/objects.md", "../docs/classes.md", "../docs/graphics.md"} {
		system := boot(t, lib.Options{Check: checkLimit})
		for _, e := range snippets(pages[name]) {
			system.Evaluate(t.Context(), fmt.Sprint(name, ":", e.line), e.input)
		}
		for _, problem := range system.Machine().Problems() {
			if problem.Code == 0 { // some errors are there to be shown
				t.Error(problem)
			}
		}
	}
}

func TestTheExamplesPassTheCheck(t *testing.T) {
	names, _ := fs.Glob(lib.Examples(), "*.nf")
	for _, name := range names {
		// The last definition shows that the check has got to the end.
		got := problemsIn(t, boot(t, lib.Options{Check: checkLimit}), "include examples/"+name+"\n: wrong ( -- ) ['] demo ;")
		if !strings.HasPrefix(got, "2:1: warning: wrong takes") || strings.Contains(got, "\n") {
			t.Errorf("%s:\n%s", name, got)
		}
	}
	if len(names) < 10 {
		t.Errorf("there are only %v", names)
	}
}

func TestACheckIsHarmless(t *testing.T) {
	path := t.TempDir()
	folder, err := os.OpenRoot(path)
	if err != nil {
		t.Fatal(err)
	}
	defer folder.Close()
	if err := folder.WriteFile("kept", []byte("1 constant from-file"), 0o666); err != nil {
		t.Fatal(err)
	}
	var output strings.Builder
	input := strings.NewReader("typed\n")
	system := boot(t, lib.Options{
		Check: checkLimit, Gforth: true, Folder: folder, Input: input, Output: &output, ErrorOutput: &output,
		Frame: func(image.Image) error { output.WriteString("a frame"); return nil },
	})
	got := problemsIn(t, system, `also neon  include kept  from-file .  s" x" stderr write-line drop
s" kept" delete-file drop
s" kept" s" moved" rename-file drop
s" kept" w/o create-file 2drop
s" kept" r/w open-file drop value id  s" x" id write-file drop  id close-file drop
s" new" w/o create-file 2drop
0 0 9 9 paint-rect next-frame  s" new.png" save-png
1 block drop update flush
s" folder" 511 =mkdir throw
key drop
pad 9 accept drop
: wrong ( -- ) from-file ;`)
	if err := system.Finish(t.Context()); err != nil {
		t.Error(err)
	}
	system.Close()
	entries, _ := os.ReadDir(path)
	if kept, _ := folder.ReadFile("kept"); len(entries) != 1 || string(kept) != "1 constant from-file" || output.Len() > 0 || input.Len() != 6 {
		t.Errorf("the folder has %v, kept has %q, the output is %q, and %d bytes of input are left", entries, kept, &output, input.Len())
	}
	if !strings.HasPrefix(got, "12:1: warning: wrong takes") {
		t.Errorf("the problems are:\n%s", got)
	}
}

func TestACheckWithFullStacks(t *testing.T) {
	got := problemsIn(t, boot(t, lib.Options{Check: time.Minute}),
		": paint ( shape -- ) drwa: [ ] ;\n: fill-up s\" stack-cells\" environment? drop 9 - 0 do 0 loop ;  fill-up")
	if want := "1:22: warning: no class has a method drwa:, did you mean draw:"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWhatTheToolsKeepIsCharged(t *testing.T) {
	const limit = 4 << 20
	const deep = `: deep ( a b c d e f -- ) unused 300000 < probed @ 0= and if probed on probe then deep ;`
	for name, c := range map[string]struct {
		check time.Duration
		text  string
		code  vm.Cell
	}{
		"the tracer's calls":     {0, deep + " trace 1000000000 dup 2dup 2dup deep", -8},
		"the profiler's calls":   {0, deep + " profile deep", -8},
		"the profiler's words":   {0, `:noname s" marker m : w@ ; w@ m" run ; profile forever`, -8},
		"the stacks of tests":    {0, `: nest T{ probe nest -> }T ;  : pile 50000 0 do i loop ;  pile nest`, -8},
		"the checker's symbols":  {time.Minute, strings.Repeat("1 2 3 4 5 6 7 8 2drop 2drop 2drop 2drop\n", 30_000) + ": last ; probe", 0},
		"the checker's errors":   {time.Minute, `: fail 0 @ ;` + strings.Repeat("\nfail "+strings.Repeat(" ", 20_000), 600) + " probe", 0},
		"words that it has lost": {time.Minute, `: many 2000 0 do i s" : w@ ;" run loop ;` + strings.Repeat("\nmarker m many : x w1 ; m", 30) + " probe", 0},
	} {
		t.Run(name, func(t *testing.T) {
			p := newHeapProbe(t, lib.Options{Memory: limit, Check: c.check, Sources: fstest.MapFS{"text.nf": {Data: []byte(c.text)}}})
			wantStack(t, p.System, numbered+"  variable probed")
			p.start, _ = goHeap()
			if err := p.Include(t.Context(), "text.nf"); c.code != 0 {
				wantThrow(t, err, c.code)
				p.measure()
				wantStack(t, p.System, fmt.Sprintf("unused %d >", limit*3/4), -1)
			} else if err != nil || p.growth == 0 {
				t.Errorf("the check did not get to the end: %v", err)
			}
			if p.growth > limit*3/2 {
				t.Errorf("with a limit of %d bytes, the heap grew by %d", limit, p.growth)
			}
		})
	}
}

// FuzzCheck gives the checker what an editor would: programs with tokens missing, moved or cut short.
func FuzzCheck(f *testing.F) {
	names, _ := filepath.Glob("testdata/check/*.cases")
	examples, _ := filepath.Glob("examples/*.nf")
	for i, name := range append(append(names, examples...), "testdata/tools/tests.txt", "testdata/forth/control.txt", "testdata/forth/defining.txt") {
		text, err := os.ReadFile(name)
		if err != nil {
			f.Fatal(err)
		}
		lines := slices.DeleteFunc(slices.Collect(strings.Lines(string(text))), func(line string) bool { return line[0] == '\t' })
		for part := range slices.Chunk(lines, 60) {
			f.Add(strings.Join(part, ""), uint64(i))
		}
	}
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		tokens, random := strings.SplitAfter(text, " "), rand.New(rand.NewPCG(seed, 1985))
		for range random.IntN(12) {
			tokens[random.IntN(len(tokens))] = []string{"", tokens[random.IntN(len(tokens))]}[random.IntN(2)]
		}
		text = strings.Join(tokens, "")
		system, err := lib.New(lib.Options{Check: time.Millisecond, Memory: 16 << 20, Gforth: seed%8 == 7})
		if err != nil {
			t.Fatal(err)
		}
		defer system.Close()
		defer time.AfterFunc(20*time.Second, func() { panic(fmt.Sprintf("the check does not end: %q", text)) }).Stop()
		if err := system.Evaluate(t.Context(), "input", text); err != nil && len(system.Machine().Problems()) == 0 {
			t.Errorf("%s\nthe check stopped: %v", text, err)
		}
		for _, problem := range system.Machine().Problems() {
			if problem.Report(false); problem.Position.Line == 0 {
				t.Errorf("%s\nthis has no place: %v", text, problem)
			}
		}
		for _, s := range inside.Of(system.Machine()).Symbols() {
			if s.Kind == "" || s.Owner == nil && (s.Kind == "method" || s.Kind == "ivar" || s.Kind == "local") {
				t.Errorf("%s\nthis symbol is incomplete: %+v", text, s)
			}
		}
	})
}

func TestSkippingTextTakesNoneOfAWordsTime(t *testing.T) {
	prose := strings.Repeat("Not Forth at all.\n", 100)
	got := problemsIn(t, boot(t, lib.Options{Check: time.Nanosecond}), "0 [if]\n"+prose+"[then] (\n"+prose+") nosuch")
	if want := "203:3: undefined word nosuch"; got != want {
		t.Errorf("got %.200q, want %q", got, want)
	}
}

func TestColumnsOnALongLine(t *testing.T) {
	for pad := range 4 { // so that a character lies across each offset
		comment := "( " + strings.Repeat("x", pad) + strings.Repeat("𝄞é", 1000) + " ) "
		got := problemsIn(t, boot(t, lib.Options{Check: time.Minute}), comment+"nosuch")
		if want := fmt.Sprintf("1:%d: undefined word nosuch", 2006+pad); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// BenchmarkCheck has shapes of program that invite quadratic time. Each should take as long for each item at both sizes.
func BenchmarkCheck(b *testing.B) {
	for shape, item := range map[string]string{
		"one-line":           ": w@ ( n -- n ) 1+ ; ",
		"warnings-in-a-line": ": é@ ( -- ) 1 ; ",
		"undefined":          ": word@ ( -- ) wrod@ ;\n",
		"unknown-selectors":  ":class C@ :m m@: ;m ;class  : t@ x@: [ ] ;\n",
	} {
		for _, n := range []int{1000, 10_000} {
			var text strings.Builder
			for i := range n {
				text.WriteString(strings.ReplaceAll(item, "@", fmt.Sprint(i)))
			}
			b.Run(fmt.Sprint(shape, "/", n), func(b *testing.B) {
				for b.Loop() {
					system, err := lib.New(lib.Options{Check: time.Minute})
					if err != nil {
						b.Fatal(err)
					}
					system.Evaluate(b.Context(), "input", text.String())
					system.Machine().Problems()
					system.Close()
				}
				b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*n), "µs/item")
			})
		}
	}
}

func TestHavingNoArgumentsIsNoMistake(t *testing.T) {
	for _, c := range []struct{ args, text, want string }{
		{"prog", "next-arg r/o open-file throw close-file throw", ""},
		{"prog", "next-arg included", ""},
		{"prog", ": main argc @ 2 < abort\" usage\" ;\nmain", ""},
		{"prog", "1 arg slurp-file 2drop\n: wrong ( -- ) 1 ;", "2:1: warning: wrong takes"},
		{"prog data", "s\" HOME\" getenv drop c@ drop", ""},
		{"prog", "next-arg 2drop\ndrop", "2:1: stack underflow"},
		{"prog", ": main next-arg type ;\n1 0 /", "2:5: division by zero"},
		{"prog data", "next-arg r/o open-file throw", "1:24: cannot open data"},
	} {
		system := boot(t, lib.Options{Check: time.Minute, Dialect: vm.Standard, Args: strings.Fields(c.args), Folder: folderWith(t, nil)})
		got := problemsIn(t, system, c.text)
		if !strings.HasPrefix(got, c.want) || c.want == "" && got != "" || system.Machine().Unjudged() != nil {
			t.Errorf("%s\ngot %q and the notes %v, want %q", c.text, got, system.Machine().Unjudged(), c.want)
		}
	}
}

func TestASlipBesideMissingArgumentsIsNotPassedOver(t *testing.T) {
	for _, text := range []string{": main s\" DEBUG\" getenv 2drop 10 0 / . ;\nmain", ": main next-arg 2drop drop ; main", "next-arg 2drop\n1 0 /"} {
		system := boot(t, lib.Options{Check: time.Minute, Dialect: vm.Standard, Args: []string{"prog"}})
		problemsIn(t, system, text)
		if notes := system.Machine().Unjudged(); len(notes) != 1 || notes[0].Code == 0 {
			t.Errorf("%s\nhas the notes %v", text, notes)
		}
	}
}
