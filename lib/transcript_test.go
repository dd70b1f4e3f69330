package lib_test

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

// onEachEngine runs a test on every engine that this machine has.
func onEachEngine(t *testing.T, test func(*testing.T, vm.Engine)) {
	t.Run("threaded", func(t *testing.T) { test(t, vm.Threaded) })
	t.Run("native", func(t *testing.T) {
		m, err := lib.New(lib.Options{Engine: vm.Native})
		if err != nil {
			t.Skip(err)
		}
		m.Close()
		test(t, vm.Native)
	})
}

// onEachSystem is onEachEngine for both widths of a cell.
func onEachSystem(t *testing.T, test func(*testing.T, lib.Options)) {
	for _, bits := range []int{32, 64} {
		t.Run(fmt.Sprint(bits), func(t *testing.T) {
			onEachEngine(t, func(t *testing.T, engine vm.Engine) { test(t, lib.Options{Engine: engine, CellBits: bits}) })
		})
	}
}

// boot returns a system with an empty folder of its own, which lasts as long as the test.
func boot(t testing.TB, options lib.Options) *lib.System {
	t.Helper()
	return bootBy(t, lib.New, options)
}

func bootBy(t testing.TB, start func(lib.Options) (*lib.System, error), options lib.Options) *lib.System {
	t.Helper()
	if options.Folder == nil {
		folder, err := os.OpenRoot(t.TempDir())
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { folder.Close() })
		options.Folder = folder
	}
	system, err := start(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { system.Close() })
	return system
}

// An exchange is some input and the output that it must give.
type exchange struct {
	line        int
	input, want string
}

// parseTranscript reads lines of input, each run of which may be followed by its output, indented by a tab.
// An error is shown as "error CODE: message". A blank line ends an exchange too, and "## " begins a comment.
// Output that begins with "32| " or "64| " comes only with cells of that width. STACK-SIZE is less in a browser.
func parseTranscript(text string) []exchange {
	text = strings.ReplaceAll(text, "STACK-SIZE", fmt.Sprint(inside.StackCells+1))
	var exchanges []exchange
	open := false
	for i, line := range strings.Split(text, "\n") {
		last := len(exchanges) - 1
		switch output, indented := strings.CutPrefix(line, "\t"); {
		case line == "" || strings.HasPrefix(line, "## "):
			open = false
		case indented && last >= 0:
			exchanges[last].want += output + "\n"
			open = false
		case open:
			exchanges[last].input += line + "\n"
		default:
			exchanges, open = append(exchanges, exchange{line: i + 1, input: line + "\n"}), true
		}
	}
	return exchanges
}

func forWidth(want string, bits int) string {
	return regexp.MustCompile(fmt.Sprintf(`(?m)^(%d\| |(32|64)\| .*)`, bits)).ReplaceAllString(want, "")
}

// tidy drops what a transcript cannot show: spaces at the ends of lines, and blank lines.
func tidy(text string) string {
	var lines []string
	for line := range strings.Lines(text) {
		if line = strings.TrimRight(line, " \n"); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

// runTranscript plays the exchanges in order on one system.
func runTranscript(t *testing.T, options lib.Options, name string, exchanges []exchange) {
	runTranscriptBy(t, lib.New, options, name, exchanges)
}

func runTranscriptBy(t *testing.T, start func(lib.Options) (*lib.System, error), options lib.Options, name string, exchanges []exchange) {
	var output strings.Builder
	options.Output = &output
	system := bootBy(t, start, options)
	for _, e := range exchanges {
		output.Reset()
		err := system.Evaluate(t.Context(), "input", e.input)
		if thrown := new(vm.Error); errors.As(err, &thrown) {
			fmt.Fprintf(&output, "\nerror %d: %s", thrown.Code, thrown.Message)
		} else if err != nil {
			fmt.Fprintf(&output, "\n%v", err)
		}
		if got, want := tidy(output.String()), tidy(forWidth(e.want, cmp.Or(options.CellBits, 32))); got != want {
			t.Errorf("%s:%d:\n%sgot:\n%s\nwant:\n%s", name, e.line, e.input, got, want)
		}
	}
}

func TestTranscripts(t *testing.T) {
	names, _ := filepath.Glob("testdata/*/*.txt")
	if len(names) == 0 {
		t.Fatal("there are no transcripts")
	}
	neon, standard := snapshotOf(t, lib.Options{}, ""), snapshotOf(t, lib.Options{Dialect: vm.Standard}, "")
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		t.Run(strings.TrimPrefix(filepath.ToSlash(name), "testdata/"), func(t *testing.T) {
			t.Parallel()
			if filepath.Base(filepath.Dir(name)) == "gforth" {
				t.Run("snapshot", func(t *testing.T) {
					runTranscriptBy(t, standard.New, lib.Options{CellBits: 64}, name, parseTranscript(string(text)))
				})
				onEachEngine(t, func(t *testing.T, engine vm.Engine) {
					runTranscript(t, lib.Options{Engine: engine, Dialect: vm.Standard, CellBits: 64}, name, parseTranscript(string(text)))
				})
				return
			}
			t.Run("snapshot", func(t *testing.T) { runTranscriptBy(t, neon.New, lib.Options{}, name, parseTranscript(string(text))) })
			onEachSystem(t, func(t *testing.T, options lib.Options) {
				runTranscript(t, options, name, parseTranscript(string(text)))
			})
		})
	}
}
