package turnkey

import (
	"bytes"
	"debug/buildinfo"
	"debug/elf"
	"debug/macho"
	"debug/pe"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"

	"github.com/neonforth/neonforth/cmd/internal/version"
)

const commandPackage = "github.com/neonforth/neonforth/cmd/neonforth"

// A Runtime is a neonforth executable that an application can be built on.
type Runtime struct {
	Path   string
	System string // as GOOS names it
}

// OwnRuntime returns this executable.
func OwnRuntime() (Runtime, error) {
	exe, err := os.Executable()
	return Runtime{exe, runtime.GOOS}, err
}

// OpenRuntime accepts this version of neonforth, made for any system. It does not run it.
func OpenRuntime(name string) (Runtime, error) {
	system, err := systemOf(name)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	if err != nil {
		return Runtime{}, fmt.Errorf("cannot build on %s: %w", name, err)
	}
	return Runtime{name, system}, nil
}

func systemOf(name string) (string, error) {
	notNeonforth := errors.New("it is not a neonforth executable, or not a whole one")
	if info, err := os.Stat(name); err != nil {
		return "", err
	} else if !info.Mode().IsRegular() {
		return "", notNeonforth
	}
	file, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	build, err := buildinfo.Read(file)
	if err != nil || build.Path != commandPackage {
		return "", notNeonforth
	}
	size, _, err := measure(file)
	if err != nil {
		return "", err
	}
	bare, err := io.ReadAll(io.LimitReader(file, size))
	if err != nil {
		return "", err
	}
	if !isWhole(bare) {
		return "", notNeonforth
	}
	if theirs, ours := version.Commit(build), version.OwnCommit(); theirs != "" && ours != "" && theirs != ours {
		return "", fmt.Errorf("it is another version of neonforth: it was built from commit %s, and this from %s", theirs, ours)
	}
	return version.Setting(build, "GOOS"), version.Check(bare)
}

// isWhole reports whether an executable has all that its headers promise, which a broken download does not.
func isWhole(exe []byte) bool {
	var end uint64
	if file, err := elf.NewFile(bytes.NewReader(exe)); err == nil {
		for _, part := range file.Progs {
			end = max(end, part.Off+part.Filesz)
		}
	} else if file, err := pe.NewFile(bytes.NewReader(exe)); err == nil {
		for _, part := range file.Sections {
			end = max(end, uint64(part.Offset)+uint64(part.Size))
		}
	} else if file, err := macho.NewFile(bytes.NewReader(exe)); err == nil {
		for _, load := range file.Loads {
			if part, ok := load.(*macho.Segment); ok {
				end = max(end, part.Offset+part.Filesz)
			}
		}
	}
	return end > 0 && end <= uint64(len(exe))
}
