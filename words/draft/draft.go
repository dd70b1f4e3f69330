// Package draft is the one way in which neonforth replaces a file: it writes a draft beside it, and then renames that.
//
// So a file appears whole or not at all. A symbolic link is followed, and a replaced file keeps its permissions.
// What could not be written in place is refused, although a rename would replace it: a read-only file, a folder, a device.
//
// The libraries for this either do not build on Windows, or ignore the umask and sync every file,
// which would take longer than the rest of an export. None works on a file system that a host supplies.
package draft

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

const temporaryNames = ".neonforth-*.tmp"

// Is reports whether a name is that of a draft.
func Is(name string) bool {
	matches, _ := filepath.Match(temporaryNames, filepath.Base(name)) // the pattern is valid
	return matches
}

// Files is a file system, such as an [*os.Root].
type Files interface {
	OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error)
	Stat(name string) (fs.FileInfo, error)
	Readlink(name string) (string, error)
	Remove(name string) error
	Rename(oldName, newName string) error
}

// A File takes its real name only when it is complete. Any goroutine may discard it.
type File struct {
	handle           *os.File
	files            Files
	name             string // as the user gave it
	temporary, final string
	replaces         bool // something would be lost if a power cut left the file empty
}

// Open starts a file that will replace the one named. Nil files are the operating system's.
// A new file gets perm less the umask, and an older one becomes executable if perm is.
func Open(files Files, name string, perm fs.FileMode) (*File, error) {
	if name == "" {
		return nil, CannotWrite("a file", errors.New("the name is empty"))
	}
	files = orDisk(files)
	old, err := files.Stat(name)
	if err == nil {
		err = checkWritable(files, name, old)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, CannotWrite(name, err)
	}
	d := &File{files: files, name: name, final: FollowLinks(files, name), replaces: old != nil && old.Size() > 0}
	folder, _ := filepath.Split(d.final)
	d.temporary = folder + strings.Replace(temporaryNames, "*", strconv.FormatUint(rand.Uint64(), 36), 1)
	if old != nil {
		readers := old.Mode() & 0o444
		perm = old.Mode().Perm() | perm&(readers>>2)
	}
	if d.handle, err = files.OpenFile(d.temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm); err != nil {
		return nil, CannotWrite(name, err)
	}
	if old != nil {
		_ = d.handle.Chmod(perm) // to undo the umask; some file systems have no permissions to keep
	}
	return d, nil
}

func checkWritable(files Files, name string, info fs.FileInfo) error {
	switch {
	case info.IsDir():
		return errors.New("it is a folder")
	case !info.Mode().IsRegular():
		return errors.New("that is not an ordinary file")
	case info.Mode().Perm()&0o222 == 0:
		return errors.New("it is read-only")
	}
	file, err := files.OpenFile(name, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return file.Close()
}

// FollowLinks returns where a chain of links leads, even if nothing is there yet. Nil files are the operating system's.
func FollowLinks(files Files, name string) string {
	const longestChain = 255
	for range longestChain {
		target, err := orDisk(files).Readlink(name)
		if err != nil {
			break
		}
		if folder, _ := filepath.Split(name); filepath.IsAbs(target) {
			name = target
		} else {
			name = folder + target // Join would misread ".." after a linked folder
		}
	}
	return name
}

func (d *File) Write(data []byte) (int, error) { return d.handle.Write(data) }

// Finish gives the file its name, unless writing it failed with writeErr.
func (d *File) Finish(writeErr error) error {
	err := writeErr
	if err == nil && d.replaces {
		if err = d.handle.Sync(); errors.Is(err, errors.ErrUnsupported) {
			err = nil
		}
	}
	if err = cmp.Or(err, d.handle.Close()); err == nil {
		err = d.files.Rename(d.temporary, d.final)
	}
	if err != nil {
		d.files.Remove(d.temporary) // err says what matters
	}
	return CannotWrite(d.name, err)
}

// Supplant is Finish for one of thousands of files. It removes the older one once this is written, since to rename
// over that waits for the disk.
func (d *File) Supplant(writeErr error) error {
	if writeErr == nil && d.replaces {
		d.replaces = d.files.Remove(d.final) != nil
	}
	return d.Finish(writeErr)
}

// Discard leaves the older file as it was.
func (d *File) Discard() { _ = d.Finish(fs.ErrClosed) }

// WriteFile is [os.WriteFile] by way of a draft.
func WriteFile(name string, data []byte, perm fs.FileMode) error {
	d, err := Open(nil, name, perm)
	if err != nil {
		return err
	}
	_, err = d.Write(data)
	return d.Finish(err)
}

type writeError struct{ error }

func (e writeError) Unwrap() error { return e.error }

// CannotWrite words err with the name that the user knows, in place of a temporary one, unless it is so worded.
func CannotWrite(name string, err error) error {
	switch cause := err.(type) {
	case nil:
		return nil
	case writeError:
		return err
	case *fs.PathError:
		err = cause.Err
	case *os.LinkError:
		err = cause.Err
	}
	return writeError{fmt.Errorf("cannot write %s: %w", name, err)}
}

type disk struct{}

func orDisk(files Files) Files {
	if files == nil {
		return disk{}
	}
	return files
}

func (disk) OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error) {
	return os.OpenFile(name, flag, perm)
}
func (disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }
func (disk) Readlink(name string) (string, error)  { return os.Readlink(name) }
func (disk) Remove(name string) error              { return os.Remove(name) }
func (disk) Rename(oldName, newName string) error  { return os.Rename(oldName, newName) }
