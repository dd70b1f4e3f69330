package main

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/neonforth/neonforth/cmd/internal/version"
)

const show = `: show ( addr len -- )  r/o open-file throw >r  pad pad 80 r@ read-file throw type space  r> close-file throw ; `

func TestCarriedFilesAreFoundInAnyFolder(t *testing.T) {
	u := newUser(t)
	u.write("main.nf", show+`
		s" top.txt" show  s" ./art/../art/deep/a b.txt" show  s" own.txt" show
		s" art/part.nf" 2dup 2drop included  1 load
		s" art" file-status . drop  s" art/.hidden" file-status . drop
		File f  s" top.txt" name: f  open: f .  size: f .  2 moveto: f .  pad 9 readline: f .  pad bytesread: f type space
		99 moveto: f .  pad 1 read: f .`)
	u.write("top.txt", "first")
	u.write("art/deep/a b.txt", "second")
	u.write("art/part.nf", "need other")
	u.write("art/other.nf", "3 .")
	u.write("art/.hidden", "")
	u.write("blocks.fb", strings.Repeat(" ", 1024)+"4 .")
	u.install(result{out: "APP carries main.nf, top.txt, art (deep/a b.txt, other.nf, part.nf; 1 left out as hidden or backup), blocks.fb", err: "is computed"},
		"main.nf", "--carry", "top.txt", "--carry=art", "--carry", "blocks.fb")
	u.write("top.txt", "a stranger")
	u.write("own.txt", "mine")
	u.succeed("first second mine 3 4 0 -38 0 5 0 0 rst 0 -39")
}

func TestCarriedFilesCannotBeChanged(t *testing.T) {
	u := newUser(t)
	u.write("data/a", "kept")
	u.install(result{out: "APP carries data (a)"}, "--carry", "data", "-e", show+"next-arg evaluate")
	u.write("data/b", "")
	for _, code := range []string{
		`s" data/a" w/o create-file`, `s" data/a" r/w open-file`, `s" data/a" delete-file`,
		`s" data/a" s" c" rename-file`, `s" data/b" s" data/a" rename-file`,
	} {
		u.fail(statusError, "it is carried inside the program, and can only be read", code+" throw")
	}
	u.fail(statusError, "it is a folder", `s" data" show`)
	u.succeed("kept", `s" data/a" show  s" data/c" w/o create-file throw drop`)
	if got := u.list("data"); !slices.Equal(got, []string{"b", "c"}) {
		t.Errorf("the folder holds %v", got)
	}
}

func TestCarryTakesAbsoluteNames(t *testing.T) {
	u := newUser(t)
	u.write("data/a", "found")
	source := u.path("data/a")
	u.install(result{out: "APP carries " + u.path("data") + " (a)"}, "--sandbox", "--carry", u.path("data"), "-e", show+"next-arg show")
	u.check(os.Remove(source))
	u.succeed("found", "data/a")
	u.succeed("found", source)
}

func TestCarryLeavesOutTheApplicationItself(t *testing.T) {
	u := newUser(t)
	u.write("a", "")
	args := []string{"-e", "", "--carry", ".", "--turnkey", executable("app")}
	u.succeed(executable("app")+" carries . (a)", args...)
	first := u.read(executable("app"))
	if u.run(args...); u.read(executable("app")) != first {
		t.Error("the second application differs from the first")
	}
}

func TestCarryLeavesOutBackupsAndCountsTheRest(t *testing.T) {
	u := newUser(t)
	for _, name := range []string{"a.txt~", "#a.txt#", "a.txt.BAK", "a.txt.orig", "a.txt.swp", ".git/config", "old~/a.txt"} {
		u.write("art/"+name, "a secret of mine")
	}
	for _, name := range "abcdefghi" {
		u.write("art/"+string(name), "")
	}
	u.write("wanted.bak", "asked for")
	u.install(result{out: "APP carries art (9 files; 7 left out as hidden or backup), wanted.bak"},
		"--carry", "art", "--carry", "wanted.bak", "-e", show+`s" wanted.bak" show`)
	u.succeed("asked for")
	if app, err := os.ReadFile(u.binary); err != nil || strings.Contains(string(app), "a secret of mine") {
		t.Errorf("a backup was carried, or %v", err)
	}
}

func TestApplicationDoesNotTellWhereItWasMade(t *testing.T) {
	u := newUser(t)
	u.write("private-place/src/main.nf", show+`need part  s" level" show`)
	u.write("private-place/src/part.nf", "1 .")
	u.write("private-place/level", "one")
	u.write("private-place/n.wasm", emptyRuntime())
	u.folder = u.path("private-place")
	base, app := executable("base"), executable("app")
	u.succeed("", "-e", "", "--turnkey", base)
	for out, runtime := range map[string]string{app: base, "app.html": "n.wasm"} {
		u.succeed(u.path(out)+" carries src/main.nf, src/part.nf, level",
			"--turnkey", u.path(out), u.path("src/main.nf"), "--runtime="+u.path(runtime), "--carry", "level")
		if strings.Contains(u.read(out), "private-place") {
			t.Errorf("%s holds its builder's path", out)
		}
	}
	u.binary, u.folder = u.path(app), u.TempDir()
	u.succeed("1 one")
}

func TestCarryRefusals(t *testing.T) {
	u := newUser(t)
	u.write("empty/.hidden", "")
	u.write("big", "")
	u.write("precious.exe", "kept")
	u.check(os.Truncate(u.path("big"), 256<<20+1))
	for path, want := range map[string]string{
		"absent": "cannot carry absent", "empty": "there is no file in it", "big": "cannot carry big: the limit is 256 MiB",
		os.DevNull: "not a regular file", "precious.exe": "the application is made from precious.exe",
	} {
		u.fail(statusError, want, "-e", "", "--carry", path, "--turnkey", "precious.exe")
	}
	u.fail(statusUsage, "add --turnkey", "-e", "", "--carry", "big")
	if u.read("precious.exe") != "kept" || len(u.list(".")) != 3 {
		t.Errorf("the folder holds %v", u.list("."))
	}
}

func TestRuntimeMustBeThisNeonforth(t *testing.T) {
	u := newUser(t)
	data, err := os.ReadFile(u.binary)
	u.check(err)
	ours := string(data)
	other := strings.Repeat("9", len(version.Number))
	u.write("text", "#!/bin/sh")
	u.write("stranger", strings.ReplaceAll(ours, "cmd/neonforth\n", "cmd/strangers\n"))
	u.write("cut", ours[:len(ours)*9/10])
	u.write("newer", strings.ReplaceAll(ours, version.Mark, strings.Replace(version.Mark, version.Number, other, 1)))
	u.write("older", strings.ReplaceAll(ours, version.Mark, strings.ToUpper(version.Mark)))
	for name, want := range map[string]string{
		"absent": "cannot build on absent", ".": "not a neonforth", "text": "not a neonforth", "stranger": "not a neonforth",
		"cut": "not a whole one", "newer": "it is version " + other, "older": "an older version",
	} {
		u.fail(statusError, want, "-e", "", "--runtime", name, "--turnkey", "app")
	}
	u.fail(statusUsage, "add --turnkey", "-e", "", "--runtime", u.binary)
	if len(u.list(".")) != 5 {
		t.Errorf("the folder holds %v", u.list("."))
	}

	u.succeed("", "-e", "1 .", "--turnkey", executable("first"))
	u.install(result{}, "-e", "2 .", "--runtime", executable("first"))
	u.succeed("2")
}
