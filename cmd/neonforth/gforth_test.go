package main

import (
	"os"
	"strings"
	"syscall"
	"testing"
)

func TestGforthCases(t *testing.T) {
	u := newUser(t)
	text, err := os.ReadFile(u.shared("cases-gforth.tsv"))
	u.check(err)
	cases := strings.Split(strings.TrimSpace(string(text)), "\n")[1:]
	if len(cases) == 0 {
		t.Fatal("there are no cases")
	}
	for _, engine := range u.engines() {
		for _, line := range cases {
			input, want, _ := strings.Cut(strings.TrimSpace(line), "\t")
			u.succeed(want, "--gforth", "--engine", engine, "-e", input)
		}
	}
}

func TestGforthArguments(t *testing.T) {
	u := newUser(t)
	u.write("take.fs", "argc ?  next-arg slurp-file type")
	u.write("peek.fs", "1 arg type space  2 arg type  bye")
	u.write("drop.fs", "1 argc !")
	u.write("more.fs", ".(  more)")
	u.write("input.txt", "data")
	u.succeed("2 data", "--gforth", "take.fs", "input.txt")
	u.succeed("5 data more 7", "--gforth", "-m", "16M", "take.fs", "input.txt", "more.fs", "-e", "space 7 .")
	u.succeed("-x --help", "--gforth", "peek.fs", "-x", "--help")
	u.succeed("", "--gforth", "drop.fs", "absent")
	u.succeed("data", "--gforth", "--evaluate", "next-arg slurp-file type", "input.txt")
	u.succeed("more 4", "--gforth", "more.fs", "--cell", "32", "-e", "space cell .")
	u.succeed("0", "--gforth", "-e", "500000000 allocate nip .")
	u.fail(statusError, "cannot include absent", "--gforth", "-e", "", "absent")
}

func TestCalledByTheNameGforth(t *testing.T) {
	u := newUser(t)
	command, err := os.ReadFile(u.binary) // Windows would not let a link be deleted while other tests run the file
	u.check(err)
	u.binary = u.path(executable("gforth"))
	syscall.ForkLock.RLock() // or a process that another test starts could hold the copy open for writing
	err = os.WriteFile(u.binary, command, 0o777)
	syscall.ForkLock.RUnlock()
	u.check(err)
	u.succeed("8 -4", "-e", "cell .  -7 2 / .")
}

func TestAnApplicationKeepsItsCellsAndGforthsWays(t *testing.T) {
	u := newUser(t)
	u.write("wide.nf", "1 40 lshift .")
	u.write("floored.fs", "-7 2 / .  next-arg type")
	u.succeed(executable("wide")+" carries wide.nf", "--cell", "64", "wide.nf", "--turnkey", "wide")
	u.succeed(executable("floored")+" carries floored.fs", "--gforth", "floored.fs", "--turnkey", "floored")
	u.binary = u.path(executable("wide"))
	u.succeed("1099511627776")
	u.binary = u.path(executable("floored"))
	u.succeed("-4 given", "given")
}

func TestTheSandboxGivesNoEnvironmentAndNoFolders(t *testing.T) {
	u := newUser(t)
	const program = `s" TERM" getenv type space  s" ." open-dir nip 0= .  s" new" 511 =mkdir 0= .  pad 999 get-dir nip 0> .  s" new" set-dir 0= .`
	u.succeed("0 0 0 0", "--gforth", "--sandbox", "-e", program)
	u.succeed("xterm -1 -1 -1 -1", "--gforth", "-e", program)
}

func TestExportsStayWhereTheyWereAskedFor(t *testing.T) {
	u := newUser(t)
	u.write("inner/empty", "")
	u.succeed("", "--gforth", "--png", "a.png", "--gif", "a.gif", "--html", "a.html", "--frames", "out",
		"-e", `s" inner" set-dir throw  also neon  0 0 9 9 paint-rect`)
	if got := strings.Join(append(u.list("."), u.list("inner")...), " "); got != "a.gif a.html a.png inner out empty" {
		t.Errorf("the files are %s", got)
	}
}

func TestGforthsWarningsGoToStandardError(t *testing.T) {
	u := newUser(t)
	u.want(u.run("--gforth", "-e", `: t  warning" take care" 1 . ;  0 t  1 t`), result{out: "1 1", err: "warning: take care\n"})
	u.want(u.run("--gforth", "-e", ": t  sp@ ;  1 ."), result{out: "1", err: "-e:1:6: warning: sp@ is a word of Gforth's that neonforth leaves out"})
}
