package main

import (
	"encoding/json"
	"image"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/neonforth/neonforth/cmd/internal/carried"
	"github.com/neonforth/neonforth/cmd/internal/version"
	"github.com/neonforth/neonforth/cmd/internal/webapp"
	"github.com/neonforth/neonforth/words"
)

// emptyRuntime has the form of neonforth.wasm. The tests in ../playground/test run pages made from the real one.
func emptyRuntime() string {
	return string(webapp.NewRuntime([]byte("\x00asm\x01\x00\x00\x00"), []byte("worker"), []byte("<!doctype html>")).File())
}

func TestPageCarriesTheCommandLine(t *testing.T) {
	u := newUser(t)
	u.write("n.wasm", emptyRuntime())
	u.write("src/lesson.nf", "need part")
	u.write("src/part.nf", "1 .")
	u.write("level.txt", "\xff")
	u.succeed("Lesson.HTML carries src/lesson.nf, src/part.nf, level.txt", "--turnkey", "Lesson.HTML", "--runtime", "n.wasm",
		"--example", "life", "src/lesson.nf", "-e", ".( </script>)", "--example", "hanoi", "--carry", "level.txt",
		"--std", "--cell", "64", "--size", "64x48", "--memory", "2M", "--frame-on", "manual", "--", "7")
	_, block, _ := strings.Cut(u.read("Lesson.HTML"), `type="application/json">`)
	block, _, _ = strings.Cut(block, "</script>")
	var got webapp.Program
	u.check(json.Unmarshal([]byte(block), &got))
	want := webapp.Program{
		Title:   "hanoi",
		Steps:   []webapp.Step{{File: "examples/life.nf"}, {File: "src/lesson.nf"}, {Code: ".( </script>)"}, {File: "examples/hanoi.nf", Demo: true}},
		Sources: carried.Files{Contents: map[string][]byte{"src/lesson.nf": []byte("need part"), "src/part.nf": []byte("1 .")}},
		Data:    carried.Files{Contents: map[string][]byte{"level.txt": {0xff}}},
		Args:    []string{"Lesson.HTML", "7"}, Standard: true, CellBits: 64, Memory: 2 << 20, Size: image.Pt(64, 48), FrameRule: words.FrameManual,
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("\n got %+v\nwant %+v", got, want)
	}
}

func TestPageFindsItsRuntimeBesideTheCommand(t *testing.T) {
	u := newLoneUser(t) // a process that started meanwhile would hold the copy open, and it could not run
	command, err := os.ReadFile(u.binary)
	u.check(err)
	u.binary = filepath.Join(u.home, executable("neonforth"))
	u.check(os.WriteFile(u.binary, command, 0o777))
	u.fail(statusError, "go run ./cmd/playground --out site", "--turnkey", "a.html", "-e", "1")
	if got := u.list("."); len(got) > 0 {
		t.Errorf("the folder holds %v", got)
	}
	u.check(os.WriteFile(filepath.Join(u.home, webapp.RuntimeName), []byte(emptyRuntime()), 0o666))
	u.succeed("", "--turnkey", "a.html", "-e", "1")
	if page := u.read("a.html"); !strings.HasPrefix(page, "<!doctype html>") {
		t.Errorf("the page begins %.20q", page)
	}
}

func TestPageRefusalsLoseNothing(t *testing.T) {
	u := newUser(t)
	runtime := emptyRuntime()
	const older = `<!doctype html><script id="runtime" type="application/gzip">H4sI`
	files := map[string]string{
		"a.html": older, "n.wasm": runtime, "short.wasm": runtime[:len(runtime)-3], "bare.wasm": runtime[:8], "text": "hello",
		"other.wasm": strings.Replace(runtime, version.Number, strings.Repeat("9", len(version.Number)), 1), "big": strings.Repeat("x", 17<<20),
	}
	for name, content := range files {
		u.write(name, content)
	}
	for _, refusal := range []struct {
		status        int
		message, args string
	}{
		{statusError, "on short.wasm: it has been cut short", "--runtime short.wasm"},
		{statusError, "has no page for neonforth", "--runtime bare.wasm"},
		{statusError, "it is version 999", "--runtime other.wasm"},
		{statusError, "it is not WebAssembly", "--runtime text"},
		{statusError, "it is not a neonforth.wasm", "--runtime ."},
		{statusError, "cannot build a page on gone.wasm", "--runtime gone.wasm"},
		{statusError, "these come to 17.0 MiB", "--carry big"},
		{statusUsage, "a name that ends in .html", "--turnkey app"},
		{statusUsage, "--gif has no meaning in a page", "--gif a.gif"},
		{statusUsage, "no standard input", "-"},
	} {
		args := slices.Concat(strings.Fields("--turnkey a.html --runtime n.wasm -e 1"), strings.Fields(refusal.args))
		u.fail(refusal.status, refusal.message, args...)
	}
	if got := u.list("."); len(got) != len(files) || u.read("a.html") != older {
		t.Errorf("the folder holds %v, and the page %.20q", got, u.read("a.html"))
	}
}
