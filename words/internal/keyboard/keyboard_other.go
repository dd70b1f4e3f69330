//go:build !unix

package keyboard

import (
	"io"
	"os"
	"sync/atomic"
)

// watchedFile returns f: here a file cannot be watched without reading it.
func watchedFile(f *os.File, _ *atomic.Bool) io.Reader { return f }
