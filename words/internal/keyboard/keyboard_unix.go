//go:build unix

package keyboard

import (
	"io"
	"os"
	"sync/atomic"

	"golang.org/x/sys/unix"
)

// watchedFile reads f only once it has something to give, since nothing ends a Read of a file in blocking mode,
// as standard input usually is.
func watchedFile(f *os.File, stopped *atomic.Bool) io.Reader { return fileWatcher{f, stopped} }

type fileWatcher struct {
	file    *os.File
	stopped *atomic.Bool
}

func (w fileWatcher) Read(buffer []byte) (int, error) {
	for !w.stopped.Load() {
		if w.ready() && !w.stopped.Load() {
			return w.file.Read(buffer)
		}
	}
	return 0, io.EOF
}

// ready waits a little. It is true after any failure, which the Read will then report.
func (w fileWatcher) ready() bool {
	ready := true
	if raw, err := w.file.SyscallConn(); err == nil {
		raw.Control(func(fd uintptr) {
			n, err := unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, int(stopTimeout.Milliseconds()/2))
			ready = n != 0 && err != unix.EINTR
		})
	}
	return ready
}
