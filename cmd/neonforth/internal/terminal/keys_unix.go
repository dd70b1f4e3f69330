//go:build unix

package terminal

import (
	"context"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

func understandsEscapes(*os.File) bool { return true }

// singleKeys differs from a raw mode in that Ctrl-C and the output's line ends keep their meaning.
func singleKeys() {
	if mode, err := unix.IoctlGetTermios(unix.Stdin, getTermios); err == nil {
		mode.Iflag &^= unix.ICRNL
		mode.Lflag &^= unix.ICANON | unix.ECHO
		mode.Cc[unix.VMIN], mode.Cc[unix.VTIME] = 1, 0
		unix.IoctlSetTermios(unix.Stdin, setTermios, mode) // if it fails, keys need Enter
	}
}

// inputReady uses select, because poll does not work on a terminal in macOS.
func inputReady(patience time.Duration) bool {
	var readable unix.FdSet
	readable.Set(unix.Stdin)
	timeout := unix.NsecToTimeval(patience.Nanoseconds())
	n, err := unix.Select(unix.Stdin+1, &readable, nil, nil, &timeout)
	return err != unix.EINTR && n != 0
}

func readByte(ctx context.Context, _ bool) (byte, error) {
	for !inputReady(pollInterval) {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
	}
	var c [1]byte
	_, err := os.Stdin.Read(c[:])
	return c[0], err
}
