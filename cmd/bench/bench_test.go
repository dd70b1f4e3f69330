package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/vm"
)

// TestMain lets the test binary stand in for a Forth. It logs its arguments and prints
// the file among them, unless that says to fail or to hang.
func TestMain(m *testing.M) {
	logName := os.Getenv("FAKE_FORTH_LOG")
	if logName == "" {
		m.Run()
		return
	}
	log, _ := os.OpenFile(logName, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	var names []string
	for _, arg := range os.Args[1:] {
		names = append(names, filepath.Base(arg))
		switch text, _ := os.ReadFile(arg); string(text) {
		case "fail":
			fmt.Fprintln(os.Stderr, "stack underflow")
			os.Exit(1)
		case "hang":
			time.Sleep(time.Minute)
		default:
			fmt.Print(string(text))
		}
	}
	fmt.Fprintln(log, strings.Join(names, ","))
}

// bench runs the command on a folder of files, and returns its status, its output and the fakes' log.
func bench(t *testing.T, files map[string]string, args ...string) (status int, output, log string) {
	t.Helper()
	fake, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	t.Setenv("FAKE_FORTH_LOG", "log")
	t.Setenv("GORACE", "atexit_sleep_ms=0")
	for name, text := range files {
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	var out strings.Builder
	args = append([]string{"--neonforth", fake, "--peer", fake, "."}, args...)
	status = run(t.Context(), args, &out, &out)
	logged, _ := os.ReadFile("log")
	return status, out.String(), string(logged)
}

func TestProcessorTimeLeavesOutWaiting(t *testing.T) {
	sleep, err := exec.LookPath("sleep")
	if err != nil {
		t.Skip(err)
	}
	const waited = 200 * time.Millisecond
	took, err := options{cpu: true, timeout: time.Minute}.timeRun(t.Context(), []string{sleep, "0.2"}, "")
	if err != nil || took >= waited {
		t.Errorf("it took %v: %v", took, err)
	}
}

func TestCommandsTakeTurns(t *testing.T) {
	status, output, log := bench(t, map[string]string{
		"expected.txt": "\ufeffa\t1 2\r\n\r\nb\t3\r\nleft-out\t4",
		"a.fs":         "1 2 \n", "b.fs": "3", "b.nf": "3", "left-out.fs": "4",
	}, "--engine=x,y", "--only=b,a", "--runs=2", "--startup-runs=1")
	want := strings.Repeat("a.fs,-e,main bye\n--engine,x,a.fs,-e,main\n--engine,y,a.fs,-e,main\n", 2) +
		strings.Repeat("b.fs,-e,main bye\n--engine,x,b.nf,-e,main\n--engine,y,b.nf,-e,main\n", 2) +
		"-e,bye\n--engine,x,-e,bye\n--engine,y,-e,bye\n"
	if log != want {
		t.Errorf("ran\n%swant\n%s", log, want)
	}
	if status != 0 || !strings.Contains(output, "| geometric mean |") || !strings.Contains(output, "| start-up |") {
		t.Errorf("status %d with\n%s", status, output)
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		list, source, flag string
		status             int
		want               string
	}{
		{"a 1", "2", "--runs=1", 1, `printed "2", want "1"`},
		{"a 1", "fail", "--runs=1", 1, "stack underflow"},
		{"a 1", "hang", "--timeout=200ms", 1, "still running after 200ms"},
		{"a 1", "1", "--peer=./absent", 1, "absent"},
		{"a 1", "1", "--only=c", 1, `no "c", only a`},
		{"a 1\nb 2", "1", "--runs=1", 1, "b.fs"},
		{"a 1\na 2", "1", "--runs=1", 1, "lists a twice"},
		{"", "1", "--runs=1", 1, "lists no benchmark"},
		{"a 1", "1", "--runs=-1", 2, "negative"},
		{"a 1", "1", "--engine=", 2, "no engine"},
		{"a 1", "1", "another", 1, "another"},
	} {
		status, output, _ := bench(t, map[string]string{"expected.txt": c.list, "a.fs": "1", "a.nf": c.source}, c.flag)
		if status != c.status || !strings.Contains(output, c.want) || strings.Contains(output, "ratio") {
			t.Errorf("%v: status %d with\n%s", c, status, output)
		}
	}
}

func TestCIsASecondPeerForTheNamesThatItHas(t *testing.T) {
	if _, err := exec.LookPath("cc"); err != nil {
		t.Skip("there is no C compiler")
	}
	files := map[string]string{"expected.txt": "a a\nb 2", "a.fs": "a", "b.fs": "2", "kernels.c": `int puts(const char *); int main() { puts("a"); }`}
	status, output, _ := bench(t, files, "--runs=1", "--startup-runs=0")
	_, table, _ := strings.Cut(output, "| C |")
	if status != 0 || !strings.Contains(table, "| a |") || strings.Contains(table, "| b |") {
		t.Errorf("status %d with\n%s", status, output)
	}
}

// They are the largest programs that the compiler is tried on, and Gforth printed what they expect.
func TestOurOwnBenchmarksPrintWhatTheyExpect(t *testing.T) {
	suites, err := comparison{options: options{runs: 1}, scratch: t.TempDir()}.readSuites()
	if err != nil || len(suites) == 0 {
		t.Fatal(suites, err)
	}
	for _, s := range suites {
		folder, err := os.OpenRoot(s.folder)
		if err != nil {
			t.Fatal(err)
		}
		defer folder.Close()
		for _, b := range s.benchmarks {
			var output strings.Builder
			system, err := lib.New(lib.Options{Dialect: vm.Standard, Folder: folder, Output: &output})
			if err != nil {
				t.Fatal(err)
			}
			err = errors.Join(system.Include(t.Context(), b.name+".fs"), system.Call(t.Context(), "main"), system.Close())
			if got := strings.Join(strings.Fields(output.String()), " "); err != nil || got != b.want {
				t.Errorf("%s printed %q, want %q: %v", b.name, got, b.want, err)
			}
		}
	}
}

func TestAGforthThatIsNotInstalledGetsItsOwnLibrary(t *testing.T) {
	folder := t.TempDir()
	program, image := filepath.Join(folder, "gforth.exe"), filepath.Join(folder, "gforth.fi")
	for _, c := range []struct{ file, want string }{
		{program, program + " -e"},
		{image, fmt.Sprintf("%s --image-file %s --path %s%c. -e", program, image, folder, filepath.ListSeparator)},
	} {
		if err := os.WriteFile(c.file, nil, 0o755); err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(gforth(program, "-e"), " "); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestMedian(t *testing.T) {
	if odd, even := median([]time.Duration{90, 1, 5}), median([]time.Duration{90, 4, 1, 8}); odd != 5 || even != 6 {
		t.Errorf("got %d and %d, want 5 and 6", odd, even)
	}
}

func TestTable(t *testing.T) {
	const ms = time.Millisecond
	var got strings.Builder
	writeTable(&got, "bin/peer", []string{"x", "y"}, 5, []row{
		{"a", 100 * ms, []time.Duration{200 * ms, 10 * ms}},
		{"b|c", 10 * ms, []time.Duration{80 * ms, 4 * ms}},
	})
	const want = `| median of 5 | peer | x | ratio | y | ratio |
|---|--:|--:|--:|--:|--:|
| a | 100.0 ms | 200.0 ms | 2.00 | 10.0 ms | 0.10 |
| b\|c | 10.0 ms | 80.0 ms | 8.00 | 4.0 ms | 0.40 |
| geometric mean |  |  | **4.00** |  | **0.20** |

`
	if got.String() != want {
		t.Errorf("got\n%s", &got)
	}
}
