//go:build unix

package frames

import (
	"bytes"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestLinksAndPermissionsSurvive(t *testing.T) {
	dir := t.TempDir()
	link, target, plain := filepath.Join(dir, "link"), filepath.Join(dir, "target"), filepath.Join(dir, "plain")
	check(os.Symlink("target", link))
	check(os.WriteFile(plain, nil, 0o666))
	for shift, want := range []os.FileMode{must(os.Stat(plain)).Mode(), 0o600} {
		check(export(must(OpenPNG(link, small())), speckled(3, 0), speckled(2, shift)))
		if mode := must(os.Stat(target)).Mode(); mode != want || distance(readPNG(target), speckled(2, shift), 1) != 0 {
			t.Errorf("the target has the mode %v, want %v, or the wrong picture", mode, want)
		}
		check(os.Chmod(target, 0o600))
	}
}

func TestPipeIsWrittenDirectly(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	check(syscall.Mkfifo(path, 0o600))
	openReader := func() *os.File { return must(os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)) }
	reader := openReader()
	check(export(must(OpenPNG(path, small())), speckled(2, 0)))
	if distance(must(png.Decode(bytes.NewReader(must(io.ReadAll(reader))))), speckled(2, 0), 1) != 0 {
		t.Error("the picture differs")
	}
	check(reader.Close())
	for _, open := range []opener{openPNG, openGIF} {
		reader := openReader()
		w := must(open(path, small()))
		check(reader.Close())
		if export(w, speckled(2, 0)) == nil {
			t.Error("a failed write was not reported")
		}
	}
}
