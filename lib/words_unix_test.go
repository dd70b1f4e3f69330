//go:build unix

package lib_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
	"time"

	"github.com/neonforth/neonforth/lib"
)

func TestWaitingOnANamedPipeCanBeInterrupted(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("named pipes have no deadlines here")
	}
	folder := folderWith(t, nil)
	path := filepath.Join(folder.Name(), "pipe")
	if err := syscall.Mkfifo(path, 0o666); err != nil {
		t.Fatal(err)
	}
	system := boot(t, lib.Options{Folder: folder})
	interrupt := func(text string) {
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
		defer cancel()
		if err := system.Evaluate(ctx, "input", text); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s gave %v", text, err)
		}
	}
	interrupt(`s" pipe" r/o open-file`)
	silent, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer silent.Close()
	interrupt("include pipe")
	interrupt(`pad 9 s" pipe" r/o open-file throw read-line`)
	interrupt(`here 9000000 s" pipe" w/o open-file throw write-file`)
}
