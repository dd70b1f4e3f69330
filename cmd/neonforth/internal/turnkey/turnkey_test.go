package turnkey

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/neonforth/neonforth/cmd/internal/carried"
)

// TestMain lets the test binary stand in for neonforth: with a payload, it prints the source
// that its first argument names.
func TestMain(m *testing.M) {
	exe, _ := os.Executable()
	program, err := Read(exe)
	switch {
	case err != nil:
		panic(err)
	case program != nil:
		text, err := fs.ReadFile(program.Sources, program.Args[0])
		fmt.Print(string(text), " ", err)
	default:
		m.Run()
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contents(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(name)
	check(t, err)
	return data
}

func program(args []string, sources map[string][]byte) *Program {
	return &Program{Args: args, Sources: carried.Files{Contents: sources}}
}

// inEmptyFolder moves to a folder that holds only the file "exe".
func inEmptyFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.WriteFile("exe", []byte("machine code"), 0o755))
}

func TestApplicationRuns(t *testing.T) {
	exe, err := os.Executable()
	check(t, err)
	app := filepath.Join(t.TempDir(), "app.exe")
	check(t, Write(app, exe, program([]string{"a.nf"}, map[string][]byte{"a.nf": []byte("1 2 +")})))
	if got, err := exec.Command(app).CombinedOutput(); string(got) != "1 2 + <nil>" || err != nil {
		t.Errorf("the application printed %q, %v", got, err)
	}
}

func TestRoundTrip(t *testing.T) {
	inEmptyFolder(t)
	args := []string{"-e", ".\" two\nlines\" \\ \xa5", "", "--"}
	sources := map[string][]byte{}
	for _, name := range []string{"a.nf", "../a.nf", "/a.nf", "lib/a.nf", "lib%2Fa.nf", "lib", "arguments", "Caf\x8e: 1.nf"} {
		sources[name] = []byte("\xff\r" + name)
	}
	check(t, Write("app", "exe", program(args, sources)))
	program, err := Read("app")
	check(t, err)
	if !slices.Equal(program.Args, args) {
		t.Errorf("got arguments %q", program.Args)
	}
	sources["./lib/../a.nf"] = sources["a.nf"]
	for name, want := range sources {
		if got, err := fs.ReadFile(program.Sources, name); !bytes.Equal(got, want) {
			t.Errorf("%q holds %q, %v", name, got, err)
		}
	}
	if _, err := program.Sources.Open("lib/b.nf"); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), "lib/b.nf") {
		t.Errorf("a missing source gave %v", err)
	}
}

func TestPayloadIsReplaced(t *testing.T) {
	inEmptyFolder(t)
	check(t, Write("first", "exe", program([]string{"old"}, map[string][]byte{"old.nf": nil})))
	check(t, Write("second", "first", program([]string{"new"}, nil)))
	check(t, Write("first", "exe", program([]string{"new"}, nil)))
	if !bytes.Equal(contents(t, "first"), contents(t, "second")) {
		t.Error("an application made from an application keeps some of it")
	}
}

func TestBareAndDamaged(t *testing.T) {
	inEmptyFolder(t)
	if program, err := Read("exe"); program != nil || err != nil {
		t.Errorf("a bare executable gave %v, %v", program, err)
	}
	check(t, Write("app", "exe", program([]string{"a"}, nil)))
	whole := contents(t, "app")
	for _, data := range [][]byte{whole[40:], slices.Concat(whole[:len(whole)-16], []byte("00000000ffffffff"))} {
		check(t, os.WriteFile("app", data, 0o755))
		if _, err := Read("app"); err == nil || !strings.Contains(err.Error(), "app is damaged") {
			t.Errorf("got %v", err)
		}
	}
}

func TestFailureLosesNothing(t *testing.T) {
	inEmptyFolder(t)
	check(t, os.WriteFile("old", []byte("precious"), 0o644))
	for _, c := range []struct {
		out, exe string
		sources  map[string][]byte
		want     string
	}{
		{"new", "absent", nil, "absent"},
		{"old", "exe", nil, "is not an application that neonforth wrote"},
		{"old", "exe", map[string][]byte{"./old": nil}, "made from ./old"},
		{"old", "old", nil, "made from old"},
		{".", "exe", nil, "not a regular file"},
		{"absent/app", "exe", nil, "cannot write absent/app"},
	} {
		if err := Write(c.out, c.exe, program(nil, c.sources)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
		if files, _ := os.ReadDir("."); len(files) != 2 || string(contents(t, "old")) != "precious" {
			t.Fatalf("%q left %v", c.want, files)
		}
	}
}
