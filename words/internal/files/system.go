// Package files is what a program may do with files, and how: the [System] that hides some and meters the writing of
// others, and the buffered [File] that an interrupt can take out of a wait. It knows no machine.
package files

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/neonforth/neonforth/words/draft"
)

// newFileCost is what a file counts for before anything is in it: a block of a usual disk.
const newFileCost = 4096

// A Quota is how much the program may still write to its files. Nothing is given back, since a file that was
// deleted takes its room for as long as it is open.
type Quota struct {
	limit int64 // 0 means none
	used  int64
}

// Spend takes all of n bytes or none.
func (q *Quota) Spend(n int64) error {
	if q.limit == 0 || n <= 0 {
		return nil
	}
	if n > q.limit-q.used {
		return fmt.Errorf("the program may write at most %d bytes to files, and has %d left for these %d", q.limit, max(q.limit-q.used, 0), n)
	}
	q.used += n
	return nil
}

// SpendOnGap pays for the zeros between a file's end and a position, and for n bytes more.
func (q *Quota) SpendOnGap(f *os.File, at, n int64) error {
	if q.limit == 0 {
		return nil
	}
	info, err := f.Stat()
	if err != nil {
		return err
	}
	gap := max(at-info.Size(), 0)
	return q.Spend(max(gap+n, gap)) // the sum may overflow
}

// An FS is what package words documents as Files.
type FS interface {
	draft.Files
	Mkdir(name string, perm fs.FileMode) error
}

// New returns a program's view of a file system, which may be nil for none. It may write so many bytes, or with 0 any number.
func New(base FS, limit int64, carried fs.FS) System {
	return System{cmp.Or[FS](base, noFiles{}), &Quota{limit: limit}, carried}
}

// noFiles is the file system of a program that was given none.
type noFiles struct{}

func (noFiles) OpenFile(string, int, fs.FileMode) (*os.File, error) { return nil, ErrNoAccess }
func (noFiles) Stat(string) (fs.FileInfo, error)                    { return nil, ErrNoAccess }
func (noFiles) Mkdir(string, fs.FileMode) error                     { return ErrNoAccess }
func (noFiles) Readlink(string) (string, error)                     { return "", ErrNoAccess }
func (noFiles) Remove(string) error                                 { return ErrNoAccess }
func (noFiles) Rename(string, string) error                         { return ErrNoAccess }

// A System is a file system in which making a file is paid for. Whoever writes to a file pays for that.
type System struct {
	FS
	Quota   *Quota
	carried fs.FS // hides the files of the same names; may be nil
}

func (f System) OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error) {
	if f.findCarried(name) != nil {
		return nil, errCarried
	}
	if flag&os.O_CREATE != 0 && f.Quota.limit != 0 {
		if _, err := f.Stat(name); errors.Is(err, fs.ErrNotExist) {
			if err := f.Quota.Spend(newFileCost); err != nil {
				return nil, err
			}
		}
	}
	return f.FS.OpenFile(name, flag, perm)
}
