package lib_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/neonforth/neonforth/lib"
)

func TestFlushWritesOutFilesAndBlocks(t *testing.T) {
	folder := t.TempDir()
	root, err := os.OpenRoot(folder)
	if err != nil {
		t.Fatal(err)
	}
	defer root.Close()
	system, err := lib.New(lib.Options{Files: root})
	if err != nil {
		t.Fatal(err)
	}
	defer system.Close()
	const writer = `s" notes" w/o create-file throw  s" kept" rot write-file throw  s" kept" 0 block swap move update`
	if err := system.Evaluate(t.Context(), "input", writer); err != nil {
		t.Fatal(err)
	}
	if err := system.Flush(); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"notes", "blocks.fb"} {
		if text, err := os.ReadFile(filepath.Join(folder, name)); !strings.HasPrefix(string(text), "kept") {
			t.Errorf("%s holds %.10q, %v", name, text, err)
		}
	}
}
