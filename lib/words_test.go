package lib_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/vm/inside"
)

// namesIn returns the tokens of some files, in lower case.
func namesIn(t *testing.T, pattern string) []string {
	files, _ := filepath.Glob(pattern)
	if len(files) == 0 {
		t.Fatalf("nothing matches %s", pattern)
	}
	var names []string
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, e := range parseTranscript(string(text)) {
			names = append(names, strings.Fields(strings.ToLower(e.input))...)
		}
	}
	return names
}

func forthWords(t *testing.T) []string {
	var names []string
	for _, e := range libraryEntries(t) {
		if e.List == inside.ForthList {
			names = append(names, e.Name)
		}
	}
	return names
}

func TestEveryStandardWordIsDefined(t *testing.T) {
	defined := forthWords(t)
	for _, name := range namesIn(t, "testdata/standard-words.list") {
		if !slices.Contains(defined, name) {
			t.Errorf("%s is missing", name)
		}
	}
}

func TestEveryForthWordIsInATranscript(t *testing.T) {
	tools := strings.Fields("words apropos see-code") // tested with the machine
	used := append(namesIn(t, "testdata/*/*.txt"), tools...)
	for _, name := range forthWords(t) {
		if !slices.Contains(used, name) {
			t.Errorf("no transcript uses %s", name)
		}
	}
}

// folderWith returns a new folder that holds some files.
func folderWith(t *testing.T, files map[string]string) *os.Root {
	root, err := os.OpenRoot(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { root.Close() })
	for name, text := range files {
		if err := errors.Join(root.MkdirAll(filepath.Dir(name), 0o777), root.WriteFile(name, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func TestIncludeSearch(t *testing.T) {
	s := newStudio(t, lib.Options{
		Folder: folderWith(t, map[string]string{
			"app/main.fs": "include both.fs  include outer.fs  include sub/inner.fs  require ../outer.fs",
			"app/both.fs": "1 .", "both.fs": "-1 .", "outer.fs": "2 .",
			"app/sub/inner.fs":  "include ../both.fs",
			"examples/hanoi.nf": "3 .",
			"carried.fs":        "-4 .",
			"ping.fs":           "require pong.fs 5 .", "pong.fs": "require ping.fs 6 .",
		}),
		Sources: fstest.MapFS{"carried.fs": {Data: []byte("\uFEFF4 .")}},
	})
	s.prints("include app/main.fs", "1 2 1")
	s.prints("include examples/hanoi.nf  include carried.fs  require ping.fs", "3 4 6 5")
}

func TestErrorInAnIncludedFileGivesItsPlace(t *testing.T) {
	system := boot(t, lib.Options{Folder: folderWith(t, map[string]string{
		"outer.fs": "#! neonforth\rinclude inner.fs",
		"inner.fs": "\r\n\r\n  oops",
		"long.fs":  "\n" + strings.Repeat("x", 3<<20),
	})})
	report := wantThrow(t, system.Include(t.Context(), "outer.fs"), -13).Report(false)
	if !strings.HasPrefix(report, "inner.fs:3:3: ") || !strings.Contains(report, "outer.fs:2:1") {
		t.Errorf("the report is:\n%s", report)
	}
	if e := wantThrow(t, system.Include(t.Context(), "long.fs"), -18); e.Position.Line != 2 {
		t.Errorf("the long line gave %v", e)
	}
}

func TestWithoutFileAccess(t *testing.T) {
	system, err := lib.New(lib.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer system.Close()
	for _, text := range []string{
		`s" f" r/o open-file throw`, `s" f" w/o create-file throw`, `s" f" delete-file throw`, `s" f" file-status throw`,
		`s" f" s" g" rename-file throw`, `s" f" slurp-file`, "include f", "require f", "1 block", "1 buffer", "1 load",
	} {
		if err := system.Evaluate(t.Context(), "input", text); err == nil || !strings.Contains(err.Error(), "no file access") {
			t.Errorf("%s gave %v", text, err)
		}
	}
	wantStack(t, system, "need examples/hanoi  [defined] hanoi", -1)
}

func TestCloseWritesOutFilesAndBlocks(t *testing.T) {
	folder := folderWith(t, nil)
	system := boot(t, lib.Options{Folder: folder})
	wantStack(t, system, `s" kept" s" log" w/o create-file throw write-file  'B' 1 block c! update`, 0)
	if err := system.Close(); err != nil {
		t.Fatal(err)
	}
	log, _ := folder.ReadFile("log")
	blocks, _ := folder.ReadFile("blocks.fb")
	if string(log) != "kept" || len(blocks) != 2048 || blocks[1024] != 'B' {
		t.Errorf("the log is %q, and the blocks have %d bytes", log, len(blocks))
	}
}

// devices returns /dev, if it has the device.
func devices(t *testing.T, name string) *os.Root {
	root, err := os.OpenRoot("/dev")
	if err == nil {
		t.Cleanup(func() { root.Close() })
		_, err = root.Stat(name)
	}
	if err != nil {
		t.Skip(err)
	}
	return root
}

func TestFullDiskIsReportedAtClose(t *testing.T) {
	system := boot(t, lib.Options{Folder: devices(t, "full")})
	wantStack(t, system, `s" lost" s" full" w/o open-file throw write-file`, 0)
	if err := system.Close(); err == nil || !strings.Contains(err.Error(), "cannot write full: no space") {
		t.Errorf("Close gave %v", err)
	}
}

func TestEndlessSourceLineIsRefused(t *testing.T) {
	wantThrow(t, boot(t, lib.Options{Folder: devices(t, "zero")}).Include(t.Context(), "zero"), -18)
}

func TestLongWordsCanBeInterrupted(t *testing.T) {
	silent, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer silent.Close()
	defer w.Close()
	system := boot(t, lib.Options{Input: silent})
	for _, text := range []string{
		"key", "ekey", "pad 9 accept", "pad 9 stdin read-file", "2000000000 ms",
		"2000000000 spaces", "1 2000000000 .r", "pad 200000000 dump",
		": t here begin dup 20000000 0 fill again ; t", ": t here begin dup 20000000 1 scan 2drop again ; t",
	} {
		ctx, cancel := context.WithTimeout(t.Context(), 2*time.Millisecond)
		if err := system.Evaluate(ctx, "input", text); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s gave %v", text, err)
		}
		cancel()
	}
}

func TestReadingTheInput(t *testing.T) {
	for _, c := range []struct{ input, text, want string }{
		{"ab", "key . key? . key . key .", "97 -1 98 -1"},
		{"too long\r\nnext", "pad 3 accept pad swap type  pad 9 accept pad swap type", "toonext"},
		{"abcde\nf", ": t pad 3 stdin read-line throw . pad swap type space ; t t t t", "-1 abc -1 de -1 f 0"},
		{"a\r\nb", "pad 9 stdin read-file . .", "0 4"},
		{"1 .\n2 .", "stdin include-file", "1 2"},
		{"é€\xFFa\xC3b", "xkey . ekey . xkey . xkey . xkey . xkey .", "233 8364 255 97 195 98"},
		{"\x1b[A\x1bOP\x1b[3~", "ekey k-up = . ekey k-f1 = . ekey k-delete = .", "-1 -1 -1"},
		{"\x1b[1;5D\x1b[24;4~", "ekey k-left k-ctrl-mask or = . ekey k-f12 k-shift-mask or k-alt-mask or = .", "-1 -1"},
		{"\x1bq\x1b[Z\x1b", "ekey . ekey . ekey . ekey . ekey . ekey . ekey .", "27 113 27 91 90 27 -1"},
	} {
		newStudio(t, lib.Options{Input: strings.NewReader(c.input)}).prints(c.text, c.want)
	}
}

func TestArgumentsAndStderr(t *testing.T) {
	var diagnostics strings.Builder
	s := newStudio(t, lib.Options{Args: []string{"program", "one", "two"}, ErrorOutput: &diagnostics})
	s.prints("argc ? 2 arg type space next-arg type space argc ? 1 arg type space 0 arg type", "3 two one 2 two program")
	s.prints("next-arg stderr write-line .  next-arg . . argc ?", "0 0 0 1")
	if diagnostics.String() != "two\n" {
		t.Errorf("stderr got %q", diagnostics.String())
	}
}

func TestSkippedWaitAdvancesTheClock(t *testing.T) {
	s := newStudio(t, lib.Options{Wait: func(context.Context, time.Duration) error { return nil }})
	s.prints("utime 3600000 ms utime 2swap d- 60000000 um/mod nip .", "60")
}
