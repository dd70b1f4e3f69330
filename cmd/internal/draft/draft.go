// Package draft writes files that appear whole or not at all.
//
// The libraries for this either do not build on Windows, or ignore the umask
// and sync every file, which would take longer than the rest of an export.
package draft

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// A File takes its real name only when it is complete.
type File struct {
	*os.File
	Target   string // as the user gave it
	final    string // the path to rename to, or "" if File is the target itself
	borrowed bool   // File is standard output or error, which stays open
}

// New starts a file that will replace whatever is at path. Name is what errors call it.
func New(name, path string, perm fs.FileMode) (*File, error) {
	folder, _ := filepath.Split(path)
	file, err := os.OpenFile(folder+".neonforth-"+rand.Text()+".tmp", os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return nil, CannotWrite(name, err)
	}
	return &File{File: file, Target: name, final: path}, nil
}

// Open starts the file that a user named, which may be a link, a device or a pipe.
func Open(name string) (*File, error) {
	if name == "" {
		return nil, errors.New("cannot write a file with an empty name")
	}
	info, err := os.Stat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return New(name, followLinks(name), 0o666)
	}
	if err != nil {
		return nil, CannotWrite(name, err)
	}
	hasIdentity := runtime.GOOS != "windows" || info.Mode().IsRegular() // there all pipes and devices are the same file to Go
	for _, stream := range [...]*os.File{os.Stdout, os.Stderr} {
		if streamInfo, err := stream.Stat(); err == nil && hasIdentity && os.SameFile(info, streamInfo) {
			return &File{File: stream, Target: name, borrowed: true}, nil
		}
	}
	// Opening also refuses a folder, and a read-only file that a rename would replace.
	file, err := os.OpenFile(name, os.O_WRONLY, 0)
	if err != nil {
		return nil, CannotWrite(name, err)
	}
	if !info.Mode().IsRegular() {
		return &File{File: file, Target: name}, nil
	}
	file.Close() // nothing was written
	d, err := New(name, followLinks(name), 0o666)
	if err == nil {
		_ = d.Chmod(info.Mode().Perm()) // some file systems have no permissions to keep
	}
	return d, err
}

// followLinks returns the path that a chain of links leads to, even if nothing
// is there yet. The caller's Stat has ruled out a loop.
func followLinks(path string) string {
	for {
		next, err := os.Readlink(path)
		if err != nil {
			return path
		}
		if !filepath.IsAbs(next) {
			folder, _ := filepath.Split(path)
			next = folder + next // Join would misread ".." after a linked folder
		}
		path = next
	}
}

// Finish gives the file its name, unless writing it failed with writeErr.
func (d *File) Finish(writeErr error) error {
	err := writeErr
	if !d.borrowed {
		err = cmp.Or(err, d.Close())
	}
	if d.final != "" {
		if err == nil {
			err = os.Rename(d.Name(), d.final)
		}
		if err != nil {
			os.Remove(d.Name()) // err says what matters
		}
	}
	return CannotWrite(d.Target, err)
}

// FinishDurably is Finish for a file that must survive a power cut, since it may replace the only copy.
func (d *File) FinishDurably(writeErr error) error {
	if writeErr == nil && d.final != "" {
		writeErr = d.Sync()
	}
	return d.Finish(writeErr)
}

// Discard leaves the target as it was.
func (d *File) Discard() { _ = d.Finish(fs.ErrClosed) }

// CannotWrite words err with the name that the user knows, in place of a temporary one.
func CannotWrite(name string, err error) error {
	switch cause := err.(type) {
	case nil:
		return nil
	case *fs.PathError:
		err = cause.Err
	case *os.LinkError:
		err = cause.Err
	}
	return fmt.Errorf("cannot write %s: %w", name, err)
}
