package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestExampleRunsInAnyFolder(t *testing.T) {
	u := newUser(t)
	u.write("examples/hanoi.nf", "another program")
	u.succeed("", "--example", "hanoi", "-e", "4 main 4 0 1 2 hanoi", "--frames", "out")
	u.wantFrames("out", 16)
	u.succeed("", "--example", "hanoi", "--std", "--png", "demo.png")
	if blank(u.picture("demo.png")) {
		t.Error("the demo drew nothing")
	}
}

// install makes an application, and moves the user to an empty folder to run it.
func (u *user) install(want result, args ...string) {
	u.Helper()
	app := executable("app")
	want.out = strings.ReplaceAll(want.out, "APP", app)
	u.want(u.run(append(args[:len(args):len(args)], "--turnkey", app)...), want)
	u.binary, u.folder = u.path(app), u.TempDir()
}

func TestTurnkeyHanoi(t *testing.T) {
	u := newUser(t)
	u.install(result{}, "--example", "hanoi", "-e", "3 main 3 0 1 2 hanoi", "--frames", "out")
	u.succeed("")
	u.wantFrames("out", 8)
	u.succeed("", "--frames", "other")
	u.wantFrames("other", 8)
	u.fail(statusUsage, "--gif", "--gif")
}

func TestTurnkeyCarriesSourcesAndRunsNothing(t *testing.T) {
	u := newUser(t)
	u.write("src/main.nf", `require parts/a.nf  \ include unused.nf
		: later s" top.nf" included ;  ." include unused.nf "
		0 [if] include gone.nf [then]  include examples/hanoi.nf
		s" made" w/o create-file throw drop`)
	u.write("src/parts/a.nf", "// b.fs\r1 .")
	u.write("src/parts/b.fs", "[defined] array .")
	u.write("top.nf", "2 .")
	u.write("unused.nf", "")
	source := u.folder
	carried := filepath.FromSlash("APP carries src/main.nf, src/parts/a.nf, src/parts/b.fs, top.nf")
	u.install(result{out: carried, err: "src/main.nf:3: warning: there is no file gone.nf to carry"},
		"src/main.nf", "-e", "later : args begin next-arg dup while type space repeat ; args")
	if _, err := os.Stat(filepath.Join(source, "made")); err == nil {
		t.Error("making the application ran the program")
	}
	u.write("top.nf", "another program")
	u.succeed("0 1 include unused.nf 2 -e --help x", "-e", "--help", "x")
	u.succeed("0 1 include unused.nf 2 --gif", "--png=a.png", "--", "--gif")
	if got := u.list("."); !slices.Equal(got, []string{"a.png", "made", "top.nf"}) {
		t.Errorf("the folder holds %v", got)
	}
}

func TestAnotherModuleEmbedsTheSystem(t *testing.T) {
	u := newUser(t)
	checkout, err := filepath.Abs("../..")
	u.check(err)
	manual, err := os.ReadFile(filepath.Join(checkout, "docs/embedding.md"))
	u.check(err)
	_, program, _ := strings.Cut(string(manual), "```go\n")
	program, _, _ = strings.Cut(program, "```")
	u.write("main.go", program)
	u.write("go.mod", "module host\n")
	goTool := func(args ...string) result {
		cmd := exec.CommandContext(t.Context(), "go", args...)
		cmd.Dir = u.folder
		return u.finish(cmd)
	}
	u.want(goTool("work", "init", ".", checkout), result{})
	u.want(goTool("run", "-buildvcs=false", "."), result{out: "32 frames"})
}
