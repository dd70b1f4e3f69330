package main

import (
	"io"
	"os"
	"slices"
	"strings"
	"testing"
)

const square = "0 0 9 9 paint-rect "

// exportTo returns, for each kind of export, the flags that write it to a name.
func (u *user) exportTo() map[string][]string {
	u.write("n.wasm", emptyRuntime())
	return map[string][]string{
		"a.png": {"--png"}, "a.gif": {"--gif"}, "recording.html": {"--html"},
		"page.html": {"--runtime", "n.wasm", "--turnkey"}, executable("app"): {"--turnkey"},
	}
}

func TestExportReplacesOnlyAnEmptyFileOrItsOwnKind(t *testing.T) {
	u := newUser(t)
	command, err := os.ReadFile(u.binary)
	u.check(err)
	others := map[string]string{
		"notes": "my notes", "script": "#!/bin/sh\n", "command": string(command),
		"site": `<!doctype html><script id="recording" type="application/gzip"></script>`,
	}
	for name, flags := range u.exportTo() {
		u.write(name, "")
		for _, code := range []string{square, "9 9 20 20 paint-oval"} {
			before := u.read(name)
			if u.succeed("", slices.Concat(flags, []string{name, "-e", code})...); u.read(name) == before {
				t.Errorf("%s was not replaced", name)
			}
		}
		others[name] = u.read(name)
	}
	for name, flags := range u.exportTo() {
		for other, content := range others {
			if other == name || strings.HasSuffix(other, ".html") && strings.HasSuffix(name, ".html") {
				continue
			}
			u.write(name, content)
			u.fail(statusError, "cannot write "+name+": it exists and is not", slices.Concat(flags, []string{name, "-e", square + "1 ."})...)
			if u.read(name) != content {
				t.Errorf("%v replaced a copy of %s", flags, other)
			}
		}
	}
}

func TestExportSparesAReadOnlyFile(t *testing.T) {
	u := newUser(t)
	for name, flags := range u.exportTo() {
		u.write(name, "")
		u.check(os.Chmod(u.path(name), 0o444))
		if u.fail(statusError, name+": it is read-only", slices.Concat(flags, []string{name, "-e", square})...); u.read(name) != "" {
			t.Errorf("%s was replaced", name)
		}
	}
}

func TestExportSparesWhatTheRunUsed(t *testing.T) {
	u := newUser(t)
	u.succeed("", "--png", "in.png", "--frames", "out", "-e", squares+"2 squares")
	u.write("lib.inc", "")
	picture, frame := u.read("in.png"), u.read("out/frame-000001.png")
	const draw = " 20 20 40 40 paint-oval"
	u.fail(statusError, "in.png: the program has read it", "--png", "in.png", "-e", `s" `+u.path("in.png")+`" load-png drop`+draw)
	u.fail(statusError, "lib.inc: the program has read it", "--gif", "lib.inc", "-e", "include ./lib.inc"+draw)
	u.fail(statusError, "frame-000001.png: the program has read it", "--frames", "out", "-e", `s" out/frame-000001.png" load-png drop `+squares+"3 squares")
	u.want(u.run("--frames", "out", "-e", `s" out/frame-000001.png" load-png drop`+draw), result{err: "frame-000001.png is not a frame of this run"})

	filter := u.command("--png", "in.png", "-e", draw)
	input, err := os.Open(u.path("in.png"))
	u.check(err)
	defer input.Close()
	filter.Stdin = input
	u.want(u.finish(filter), result{err: "in.png: the program has read it", status: statusError})
	if u.read("in.png") != picture || u.read("lib.inc") != "" || u.read("out/frame-000001.png") != frame {
		t.Error("a file that the run read was replaced")
	}

	// These two files are not there when the run starts, and are still in buffers when it ends.
	u.fail(statusError, "blocks.fb: it exists and is not a PNG", "--png", "blocks.fb", "-e", `s" kept" 0 block swap move update`+draw)
	u.fail(statusError, "log: it exists and is not a page", "--html", "log", "-e", `s" kept" s" log" w/o create-file throw write-file throw`+draw)
	if !strings.HasPrefix(u.read("blocks.fb"), "kept") || u.read("log") != "kept" {
		t.Error("a file that the run wrote was replaced")
	}
	if got := u.list("."); !slices.Equal(got, []string{"blocks.fb", "in.png", "lib.inc", "log", "out"}) {
		t.Errorf("the folder holds %v", got)
	}
}

func TestTwoSpellingsAreOneTarget(t *testing.T) {
	u := newUser(t)
	u.write("sub/old", "")
	for _, args := range [][]string{
		{"--gif", "o.x", "--png", u.path("o.x")}, {"--html", "sub/../o.x", "--png", "o.x"}, {"--gif", "sub/old", "--html", u.path("sub/old")},
		{"--frames", "new", "--gif", "new/a", "--png", u.path("new/a")}, {"--frames", "new/", "--png", u.path("new")},
		{"--frames", "new", "--png", u.path("new/frame-000007.png")},
	} {
		u.fail(statusUsage, "both name", append(args, "-e", square)...)
	}
	if got := u.list("."); len(got) != 1 {
		t.Errorf("the folder holds %v", got)
	}
	u.succeed("", "--frames", "new", "--gif", "new/a", "--png", "a", "--html", "sub/a", "-e", square)
}

func TestFramesOfOthersAreKept(t *testing.T) {
	u := newUser(t)
	u.succeed("", "--png", "photo.png", "-e", square)
	photo := u.read("photo.png")
	u.write("fr/frame-000000.png", photo)
	u.want(u.run("--frames", "fr", "-e", "1 ."), result{out: "1", err: "no frame was made"})
	u.fail(statusError, "frame-000000.png: it exists and is not a frame that neonforth wrote", "--frames", "fr", "-e", squares+"2 squares")
	if u.wantFrames("fr", 1); u.read("fr/frame-000000.png") != photo {
		t.Error("the picture was replaced")
	}
}

func TestRunThatDrawsNothingLeavesTheExports(t *testing.T) {
	u := newUser(t)
	u.succeed("", "--png", "a.png", "--html", "a.html", "--frames", "out", "-e", squares+"2 squares")
	picture, page := u.read("a.png"), u.read("a.html")
	for flag, name := range map[string]string{"--png": "a.png", "--html": "a.html", "--frames": "out"} {
		u.want(u.run(flag, name, "-e", squares), result{err: name + " is left as it was"})
	}
	if u.wantFrames("out", 2); u.read("a.png") != picture || u.read("a.html") != page {
		t.Error("an export was wiped")
	}
	u.succeed("1", "--html", "a.html", "-e", "1 .")
	u.succeed("", "--png", "a.png", "-e", "cls")
	if u.read("a.html") == page || !blank(u.picture("a.png")) {
		t.Error("a run that printed, or one that erased, was not exported")
	}
}

func TestPicturesThatNobodySees(t *testing.T) {
	u := newUser(t)
	const advice = "To see what this program draws, add --window"
	for _, args := range [][]string{{"--example", "quicksort"}, {"-e", square + ": t 70 0 do 60 wait-frame loop ; t"}} {
		if got := u.run(args...); strings.Count(got.err, advice) != 1 || got.status != statusOK {
			t.Errorf("%q gave %+v", args, got)
		}
	}
	u.succeed("", "-e", "1000 ms "+square+"10 ms")

	// The advice comes before the wait, and not after it.
	cmd := u.command("-e", square+"3600000 ms")
	diagnostics, err := cmd.StderrPipe()
	u.check(err)
	u.check(cmd.Start())
	first := make([]byte, len(advice))
	if _, err := io.ReadFull(diagnostics, first); string(first) != advice {
		t.Errorf("got %q, %v", first, err)
	}
	cmd.Process.Kill()
	cmd.Wait()
}
