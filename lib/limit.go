package lib

import (
	"cmp"
	"fmt"
	"io"
)

// An allowance is how much a program may print, on all its outputs together.
type allowance struct{ limit, used int64 }

type limitedWriter struct {
	io.Writer
	*allowance
}

func (a *allowance) on(w io.Writer) io.Writer { return limitedWriter{cmp.Or(w, io.Discard), a} }

// Room returns how many more bytes Write takes.
func (a *allowance) Room() int64 { return max(a.limit-a.used, 0) }

// Write passes on as much as fits.
func (w limitedWriter) Write(text []byte) (int, error) {
	fits := text[:min(int64(len(text)), w.Room())]
	n, err := w.Writer.Write(fits)
	if w.used += int64(n); err == nil && len(fits) < len(text) {
		err = fmt.Errorf("the program may print at most %d bytes", w.limit)
	}
	return n, err
}
