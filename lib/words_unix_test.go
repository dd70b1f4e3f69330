//go:build unix

package lib_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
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

func TestSavedPictureFollowsLinksAndSparesReadOnlyFiles(t *testing.T) {
	folder := folderWith(t, map[string]string{"sub/real.png": "old", "locked.png": "old"})
	err := errors.Join(folder.Symlink("real.png", "sub/near.png"), folder.Symlink("sub/near.png", "far.png"),
		folder.Symlink("new.png", "dangling.png"), folder.Symlink("loop.png", "loop.png"),
		folder.Chmod("locked.png", 0o444), folder.Chmod("sub/real.png", 0o662))
	if err != nil {
		t.Fatal(err)
	}
	system := boot(t, lib.Options{Folder: folder})
	wantStack(t, system, `s" far.png" save-png  s" dangling.png" save-png`)
	wantThrow(t, system.Evaluate(t.Context(), "input", `s" locked.png" save-png`), -4024)
	wantThrow(t, system.Evaluate(t.Context(), "input", `s" loop.png" save-png`), -4024)
	for name, want := range map[string]string{"sub/real.png": "\x89PNG", "new.png": "\x89PNG", "locked.png": "old"} {
		if got, err := folder.ReadFile(name); !strings.HasPrefix(string(got), want) {
			t.Errorf("%s holds %.8q, %v", name, got, err)
		}
	}
	for _, link := range []string{"far.png", "sub/near.png", "dangling.png", "loop.png"} {
		if _, err := folder.Readlink(link); err != nil {
			t.Error(err)
		}
	}
	if info, err := folder.Stat("far.png"); err != nil || info.Mode().Perm() != 0o662 {
		t.Errorf("the permissions were not kept: %v, %v", info, err)
	}
}

func TestFileThatIsClosedInPassingStillReportsALoss(t *testing.T) {
	devices, err := os.OpenRoot("/dev")
	if err == nil {
		defer devices.Close()
		_, err = devices.Stat("full")
	}
	if err != nil {
		t.Skip(err)
	}
	for _, closing := range []string{"f dispose", "gone", "open: f drop", "create: f drop", `" other" name: f`, "File g  g copyto: f"} {
		system, err := lib.New(lib.Options{Folder: devices})
		if err != nil {
			t.Fatal(err)
		}
		wantStack(t, system, `marker gone  File full  " full" name: full  open: full drop  heap> File value f
			full copyto: f  " lost" write: f drop `+closing)
		if err := system.Close(); err == nil || !strings.Contains(err.Error(), "cannot write full") {
			t.Errorf("after %s, the end gave %v", closing, err)
		}
	}
}
