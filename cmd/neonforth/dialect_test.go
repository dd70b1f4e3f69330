package main

import (
	"os"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

func TestStandardCasesNeedNoFlag(t *testing.T) {
	u := newUser(t)
	usesShell := regexp.MustCompile(`" (system|sh-get|r/o open-pipe) `) // in the language of Unix
	for _, name := range []string{"cases-gforth.tsv", "cases-defaults.tsv", "cases-tasks.tsv"} {
		text, err := os.ReadFile(u.shared(name))
		u.check(err)
		cases := strings.Split(strings.TrimSpace(string(text)), "\n")[1:]
		if len(cases) == 0 {
			t.Fatal("there are no cases")
		}
		for _, engine := range u.engines() {
			for _, line := range cases {
				input, want, _ := strings.Cut(strings.TrimSpace(line), "\t")
				if runtime.GOOS == "windows" && usesShell.MatchString(input) {
					continue
				}
				u.write("case.fs", input)
				u.want(u.run("--engine", engine, "case.fs"), result{out: want}, input)
			}
		}
	}
}

func TestTheFirstSourceSetsTheWidth(t *testing.T) {
	u := newUser(t)
	const show = "cell .  -7 2 / . "
	u.write("s.fs", show)
	u.write("n.nf", show)
	u.write("plain", show)
	u.write("script", "#! /usr/bin/env gforth\n"+show)
	u.write("flagged", "#!/usr/bin/neonforth --std\n"+show)
	u.write("uses.nf", "include s.fs "+show)
	for _, c := range []struct {
		want string
		args []string
	}{
		{"8 -4", []string{"s.fs"}},
		{"4 -3", []string{"n.nf"}},
		{"4 -3", []string{"plain"}},
		{"8 -4", []string{"script"}},
		{"8 -4", []string{"flagged"}},
		{"8 -4", []string{"--std", "plain"}},
		{"4 -3", []string{"--gforth", "n.nf"}},
		{"4 -4", []string{"--cell", "32", "s.fs"}},
		{"8 -3", []string{"n.nf", "--cell", "64"}},
		{"8 -4 8 -3", []string{"s.fs", "n.nf"}},
		{"4 -3 4 -4", []string{"n.nf", "s.fs"}},
		{"4 -4 4 -3", []string{"uses.nf"}},
		{"8 -4 8 -3", []string{"s.fs", "-e", show}},
		{"8 -4", []string{"--std", "-e", show}},
		{"8 -4", []string{"-e", show, "--gforth"}},
		{"8 -4 8 -3", []string{"-e", "include s.fs " + show}},
		{"8 -4", []string{"-e", "", "-e", "( first )\n s\" s.fs\" INCLUDED"}},
		{"1 4 -4", []string{"-e", "1 . include s.fs"}},
		{"4 -3", []string{"--std", "-e", "include n.nf"}},
	} {
		u.succeed(c.want, c.args...)
	}
	for input, want := range map[string]string{"\\ a comment\n\nrequire s.fs\n" + show: "8 -4 8 -3", show + "\ninclude s.fs": "4 -3 4 -4", "": ""} {
		piped := u.command()
		piped.Stdin = strings.NewReader(input)
		u.want(u.finish(piped), result{out: want}, input)
	}
	u.write("wide.fs", "cell 8 <> throw")
	u.succeed("", "--check", "wide.fs")
	u.succeed("", "--check", "-e", "include wide.fs")
	u.fail(statusError, "wide.fs:1:11", "--check", "-e", "1 drop include wide.fs")
	piped := u.command("--check")
	piped.Stdin = strings.NewReader("include wide.fs")
	u.want(u.finish(piped), result{})
}

func TestStandardWordsKeepTheirWaysWhenNeonCallsThem(t *testing.T) {
	u := newUser(t)
	u.write("prog.fs", `: main  s" -7 2 /" evaluate .  s" third" find-name 0<> .  s" absent" r/o open-file . drop  s" floored" environment? . . ;
		: when  s" if" evaluate ; immediate`)
	u.succeed("-4 -1 -514 -1 -1 -38 -1 0 0", "prog.fs", "-e", `main  s" absent" r/o open-file . drop  s" floored" environment? . .  : t when then ;  depth .`)
}

func TestAbortSaysNothingAndFails(t *testing.T) {
	u := newUser(t)
	u.write("a.fs", ".( usage) abort .( not reached)")
	u.want(u.run("a.fs"), result{out: "usage", status: statusError})
	u.want(u.run("-e", ": t -1 throw ; t"), result{status: statusError})
	u.fail(statusError, "why", "-e", `: t true abort" why" ; t`)
}

const echoArguments = ": echo  begin next-arg over while type space repeat 2drop ;  echo"

func TestAllThatFollowsAScriptIsItsOwn(t *testing.T) {
	u := newUser(t)
	u.write("notes.txt", "mine")
	u.write("quiet.fs", "#! /usr/bin/env neonforth\n")
	u.succeed("", "quiet.fs", "notes.txt", "-e", "1 .")
	for name, start := range map[string]string{"tool.fs": "", "tool.nf": "", "tool": "", "marked.fs": "\uFEFF"} {
		u.write(name, start+"#!/usr/bin/env neonforth\n"+echoArguments)
		for _, args := range []string{"--html notes.txt", "notes.txt", "-v", "--check x", "-- -e 1", "-i --help"} {
			u.succeed(args, append([]string{name}, strings.Fields(args)...)...)
		}
		u.succeed("a", "--cell", "32", name, "a")
	}
	if got := u.read("notes.txt"); got != "mine" {
		t.Errorf("notes.txt has become %.40q", got)
	}
	u.want(u.run("--check", "quiet.fs", "tool.fs"), result{err: "note: tool.fs is an argument of the program's, so it is not checked"})
}

func TestApplicationsThatExpectAllTheirArgumentsGetThem(t *testing.T) {
	u := newUser(t)
	u.write("echo.fs", echoArguments)
	u.write("echo.nf", echoArguments)
	u.write("script.nf", "#!\n"+echoArguments)
	u.write("x", "mine")
	command := u.binary
	for _, made := range []string{"echo.fs", "echo.fs -e cr", "echo.nf --", "script.nf"} {
		u.binary = command
		u.check(u.command(append([]string{"--turnkey", "app"}, strings.Fields(made)...)...).Run())
		u.binary = u.path(executable("app"))
		u.succeed("--png x -- y", "--png", "x", "--", "y")
	}
	if got := u.read("x"); got != "mine" {
		t.Errorf("x has become %.40q", got)
	}
}

func TestAStandardProgramMayTakeWhatFollowsIt(t *testing.T) {
	u := newUser(t)
	u.write("take.fs", "argc ?  next-arg slurp-file type")
	u.write("peek.fs", "1 arg type space  2 arg type  bye")
	u.write("drop.fs", "1 argc !")
	u.write("more.fs", ".(  more)")
	u.write("input.txt", "data")
	u.succeed("2 data", "take.fs", "input.txt")
	u.succeed("5 data more 7", "-m", "16M", "take.fs", "input.txt", "more.fs", "-e", "space 7 .")
	u.succeed("-x --help", "peek.fs", "-x", "--help")
	u.succeed("", "drop.fs", "absent")
	u.succeed("data", "--gforth", "--evaluate", "next-arg slurp-file type", "input.txt")
	u.succeed("more 4", "more.fs", "--cell", "32", "-e", "space cell .")
	u.succeed("0", "--gforth", "-e", "500000000 allocate nip .")
	u.fail(statusError, "cannot include absent", "--gforth", "-e", "", "absent")
	u.write("echo.fs", echoArguments)
	u.succeed("names.txt 1", "echo.fs", "-e", "1 .", "--", "names.txt")
	u.succeed("input.txt -b", "echo.fs", "input.txt", "--", "-b")
	u.want(u.run("more.fs", "--windw"), result{"more", "the program did not take --windw", statusError})
	u.fail(statusUsage, "takes a size", "-f", "more.fs")
	for file, want := range map[string]string{"more.fs": "more 5", "echo.fs": "-i"} {
		piped := u.command(file, "-i")
		piped.Stdin = strings.NewReader("space 5 .")
		u.want(u.finish(piped), result{out: want}, file)
	}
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
	u.succeed(executable("floored")+" carries floored.fs", "floored.fs", "--turnkey", "floored")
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
	u.want(u.run("--gforth", "-e", ": t  sp@ ;  1 ."), result{out: "1"})
	u.fail(statusError, "sp@ is a word of Gforth's that neonforth leaves out", "--gforth", "-e", ": t  sp@ ;  t")
}
