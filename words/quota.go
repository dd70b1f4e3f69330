package words

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// newFileCost is what a file counts for before anything is in it: a block of a usual disk.
const newFileCost = 4096

// A quota is how much the program may still write to its files. Nothing is given back, since a file that was
// deleted takes its room for as long as it is open.
type quota struct {
	limit int64 // 0 means none
	used  int64
}

// spend takes all of n bytes or none.
func (q *quota) spend(n int64) error {
	if q.limit == 0 || n <= 0 {
		return nil
	}
	if n > q.limit-q.used {
		return fmt.Errorf("the program may write at most %d bytes to files, and has %d left for these %d", q.limit, max(q.limit-q.used, 0), n)
	}
	q.used += n
	return nil
}

// spendOnGap pays for the zeros between a file's end and a position, and for n bytes more.
func (q *quota) spendOnGap(f *os.File, at, n int64) error {
	if q.limit == 0 {
		return nil
	}
	info, err := f.Stat()
	if err != nil {
		return err
	}
	gap := max(at-info.Size(), 0)
	return q.spend(max(gap+n, gap)) // the sum may overflow
}

// meteredFiles is a file system in which making a file is paid for. Whoever writes to a file pays for that.
type meteredFiles struct {
	Files
	quota   *quota
	carried fs.FS // hides the files of the same names; may be nil
}

func (f meteredFiles) OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error) {
	if f.findCarried(name) != nil {
		return nil, errCarried
	}
	if flag&os.O_CREATE != 0 && f.quota.limit != 0 {
		if _, err := f.Stat(name); errors.Is(err, fs.ErrNotExist) {
			if err := f.quota.spend(newFileCost); err != nil {
				return nil, err
			}
		}
	}
	return f.Files.OpenFile(name, flag, perm)
}
