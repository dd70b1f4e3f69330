package main

import (
	"encoding/binary"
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
	carried := "APP carries src/main.nf, src/parts/a.nf, src/parts/b.fs, top.nf"
	u.install(result{out: carried, err: "main.nf:3: warning: there is no file gone.nf to carry"},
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

func TestTurnkeyFindsEveryWayToNameAFile(t *testing.T) {
	u := newUser(t)
	u.write("main.nf", `need a  // b  : t { x \ y -- } ;  include c.nf
		: u {: x
		| y :} s\" \" include no.nf " ;  s" d.nf" ( the last ) required  need examples/hanoi
		: use include ;`)
	for _, name := range []string{"a", "b", "c", "d"} {
		u.write(name+".nf", ".( "+name+")")
	}
	u.install(result{out: "APP carries a.nf, b.nf, c.nf, d.nf, main.nf"}, "main.nf")
	u.succeed("abcd")
}

func TestTurnkeyFollowsMopsSource(t *testing.T) {
	u := newUser(t)
	u.write("Main", "(* We need more\r(* and *) need less *)\rneed struct1  need part\r:a act  0 1 alert\" We need room\" ;a  act")
	u.write("Part", ".( found)")
	carried := "Part"
	if _, err := os.Stat(filepath.Join(u.folder, "part")); err == nil { // the file system ignores capitals
		carried = "part"
	}
	u.install(result{out: "APP carries Main, " + carried}, "Main")
	u.succeed("found")
}

func TestTurnkeyRefusesAnApplicationThatCannotStart(t *testing.T) {
	u := newUser(t)
	u.write("main.nf", "0 [if] need part [then]\nneed part")
	u.write("part.nf", "\ninclude hanoi.nf")
	u.fail(statusError, "part.nf:2: there is no file hanoi.nf", "main.nf", "--turnkey", "app")
	if got := u.list("."); len(got) != 2 {
		t.Errorf("the folder holds %v", got)
	}
	u.want(u.run("-e", "next-arg included", "--turnkey", executable("app")), result{err: "-e:1: warning: the name of this file is computed"})
}

// Unlike Go's reader, unzip takes the offsets in an archive at their word.
func TestTurnkeyArchiveCountsFromTheStartOfTheFile(t *testing.T) {
	u := newUser(t)
	u.succeed("", "-e", "1 .", "--turnkey", executable("app"))
	app := u.read(executable("app"))
	end := app[strings.LastIndex(app, "PK\x05\x06"):]
	if directory := binary.LittleEndian.Uint32([]byte(end[16:20])); !strings.HasPrefix(app[directory:], "PK\x01\x02") {
		t.Errorf("there is no directory at %d", directory)
	}
}

func TestAnotherModuleEmbedsTheSystem(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("there is no Go, as under an emulator")
	}
	u := newUser(t)
	checkout, err := filepath.Abs("../..")
	u.check(err)
	manual, err := os.ReadFile(filepath.Join(checkout, "docs/embedding.md"))
	u.check(err)
	_, program, _ := strings.Cut(string(manual), "```go\n")
	program, _, _ = strings.Cut(program, "```")
	u.write("main.go", strings.Replace(program, `http.ListenAndServe("localhost:8080", `, "ask(", 1))
	u.write("ask.go", `package main

import ("fmt"; "net/http"; "net/http/httptest"; "strings")

func ask(handler http.Handler) error {
	for _, body := range []string{"{\"Amount\": 250}", "{\"Amount\": 5000000000}", "{\"Amount\": 90}"} {
		answer := httptest.NewRecorder()
		handler.ServeHTTP(answer, httptest.NewRequest("POST", "/", strings.NewReader(body)))
		fmt.Print(answer.Code, " ", answer.Body)
	}
	return nil
}`)
	u.write("go.mod", "module host\ngo 1.26.0\n")
	goTool := func(args ...string) result {
		cmd := exec.CommandContext(t.Context(), "go", args...)
		cmd.Dir = u.folder
		return u.finish(cmd)
	}
	u.want(goTool("work", "init", ".", checkout), result{})
	u.want(goTool("run", "-buildvcs=false", "."), result{out: `200 {"Amount":250,"Discount":25} ` +
		`422 rules:1:22: Order amount: gives 5000000000, which does not fit in a cell of 32 bits 200 {"Amount":90,"Discount":0}`})
}
