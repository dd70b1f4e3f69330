package main

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestCheckCommand(t *testing.T) {
	u := newUser(t)
	u.write("good.nf", ": square ( n -- n ) dup * ;\n3 square .  show-window  s\" made\" w/o create-file  key")
	u.write("bad.nf", "include parts/part.fs\n: cube ( n -- n ) square ; nosuch\n")
	u.write("parts/part.fs", ": square ( n -- n ) dup ;")
	u.want(u.run("--check", "good.nf"), result{err: "good.nf:2:39: note: the check stopped running the program at create-file"})
	u.succeed("", "--check", "--example", "hanoi")
	u.want(u.run("--check", "bad.nf"), result{status: statusError, err: `bad.nf:2:28: undefined word nosuch
    : cube ( n -- n ) square ; nosuch
                               ^^^^^^
` + filepath.Join("parts", "part.fs") + `:1:1: warning: square takes 1 cell and leaves 2 cells, but it declares ( n -- n )
`})
	u.fail(statusError, "-e:1:1: warning: two takes", "--check", "good.nf", "-e", ": two ( -- ) 2 square ;")
	u.write("takes.fs", "next-arg s\" data.txt\" compare throw")
	u.succeed("", "--gforth", "--check", "takes.fs", "data.txt")
	u.fail(statusError, "absent.nf", "--check", "absent.nf")
	u.fail(statusUsage, "cannot go with --png", "--check", "good.nf", "--png", "x.png")
	u.fail(statusUsage, "--lsp gets its files from the editor", "--lsp", "good.nf")
	u.fail(statusError, "without a shutdown request", "--lsp")
	piped := u.command("--check")
	piped.Stdin = strings.NewReader("\n: two ( -- ) 2 ;")
	u.want(u.finish(piped), result{status: statusError, err: "stdin:2:1: warning: two takes"})
	if got := u.list("."); len(got) != 4 {
		t.Errorf("the folder now has %v", got)
	}
}

func TestACheckSaysWhatItDidNotJudge(t *testing.T) {
	u := newUser(t)
	u.write("log.fs", "s\" log.txt\" w/o create-file throw drop\n1 0 /")
	u.want(u.run("--check", "log.fs"), result{status: statusUnjudged, err: `log.fs:1:17: note: the check stopped running the program at create-file, since a check has no input, and changes no file. From here on it judges names and definitions, but not errors in running or tests
    s" log.txt" w/o create-file throw drop
                    ^^^^^^^^^^^
log.fs:2:5: note: not judged, as it may only follow from that: division by zero
`})
	u.want(u.run("--check", "-e", "next-arg r/o open-file throw drop\n1 0 /"), result{status: statusUnjudged, err: "-e:2:5: note: not judged"})
	u.want(u.run("--check", "-e", "next-arg 2constant name\nname r/o open-file throw drop"), result{err: "-e:2:20: note: the check stopped judging"})
	u.want(u.run("--check", "-e", "key drop\nT{ 1 -> 2 }T"), result{status: statusUnjudged, err: "-e:2:1: note: not judged, as it may only follow from that: the test failed"})
	u.want(u.run("--check", "-e", "key drop"+strings.Repeat("\n1 0 /", 7)), result{status: statusUnjudged, err: "not judged either: 2"})
	u.want(u.run("--check", "-e", ": spin begin again ; spin"), result{err: "at spin, since that takes too long"})
	u.want(u.run("--check", "-e", "bye\n1 0 /"), result{err: "at bye, since that ends it"})
	u.succeed("", "--check", "-e", "1 . bye \\ the end")
	u.fail(statusError, "undefined word nosuch", "--check", "-e", "key drop\n1 0 /\n: t nosuch ;")
	u.fail(statusError, "only the first 1000 problems", "--check", "-e", strings.Repeat("0 @\n", 1001))
}

func TestTheListingAndTheBenchmarksPassTheCheck(t *testing.T) {
	u := newUser(t)
	names, _ := filepath.Glob(u.shared("bench*/*.[fn][sf]"))
	if len(names) == 0 {
		t.Fatal("there are no benchmarks")
	}
	for _, name := range append(names, u.shared("hanoi/listing.nf")) {
		if filepath.Base(name) != "sends.fs" { // which needs a file of Gforth's
			u.succeed("", "--check", name)
		}
	}
}

func TestTestsAreCounted(t *testing.T) {
	u := newUser(t)
	u.write("tests.nf", "T{ 1 -> 1 }T\nT{ 1 -> 2 }T\nT{ 2 -> 2 }T")
	u.want(u.run("tests.nf"), result{"tests.nf:2:1: the test failed: expected 2, got 1", "tests: 2 passed, 1 failed", statusError})
	u.want(u.run("tests.nf", "-e", "bye"), result{"tests.nf:2:1: the test failed: expected 2, got 1", "1 failed", statusError})
	u.want(u.run("-e", "T{ 1 -> 1 }T"), result{err: "tests: 1 passed, 0 failed"})
	u.succeed("0", "--std", "-e", "[defined] T{ .")
}

func TestCorrectCodePassesInSilence(t *testing.T) {
	u := newUser(t)
	if got := u.run("--check", u.shared("check-quiet.fs")); got != (result{}) {
		t.Errorf("the check gave %+v", got)
	}
}
