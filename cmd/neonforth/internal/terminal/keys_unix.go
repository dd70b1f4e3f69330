//go:build unix

package terminal

import (
	"context"
	"os"
	"os/signal"
	"time"

	"github.com/peterh/liner"
	"golang.org/x/sys/unix"
)

// askForEscapes has nothing to do, and so nothing to undo.
func askForEscapes(*os.File) (undo func()) { return func() {} }

// singleKeys differs from a raw mode in that Ctrl-C and the output's line ends keep their meaning.
func singleKeys() {
	if mode, err := unix.IoctlGetTermios(unix.Stdin, getTermios); err == nil {
		mode.Iflag &^= unix.ICRNL
		mode.Lflag &^= unix.ICANON | unix.ECHO
		mode.Cc[unix.VMIN], mode.Cc[unix.VTIME] = 1, 0
		unix.IoctlSetTermios(unix.Stdin, setTermios, mode) // if it fails, keys need Enter
	}
}

func onResume(f func()) { onSignal(unix.SIGCONT, f) }

func onResize(f func()) { onSignal(unix.SIGWINCH, f) }

func onSignal(s os.Signal, f func()) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, s)
	go func() {
		for range signals {
			f()
		}
	}()
}

type feeder struct {
	keyboard
	keys *os.File // where to write what the editor is to read; nil if it reads the terminal itself
	last [2]byte  // that were written there
}

// start puts a pipe between the terminal and the editor, which reads ahead and would keep what was typed for key.
// It takes its input from os.Stdin when it is made, and has no other way to be given one.
func (f *feeder) start() *liner.State {
	if reader, writer, err := os.Pipe(); err == nil {
		f.keys.Close() // the last editor's, if there was one
		defer func(stdin *os.File) { os.Stdin = stdin }(os.Stdin)
		os.Stdin, f.keys = reader, writer
	}
	return liner.NewLiner()
}

// enders are the keys that may end a line, with how long the editor gets to do so. Enter and Ctrl-C always do, except at
// its question whether to list many completions, so they can wait out a slow terminal. Ctrl-D more often deletes.
var enders = map[byte]time.Duration{'\r': 3 * time.Second, '\n': 3 * time.Second, 0x03: 3 * time.Second, 0x04: 100 * time.Millisecond}

// feed passes keys to the editor until ctx is done. After one that may end the line it waits to see.
func (e *editor) feed(ctx context.Context) {
	const maxTabs = 64
	for e.keys != nil && ctx.Err() == nil {
		c, err := e.readByte(ctx, true)
		if err != nil {
			if ctx.Err() == nil {
				e.keys.Close() // the terminal has gone
			}
			break
		}
		keys := []byte{c}
		for c == '\t' && err == nil && len(keys) < maxTabs && e.ready(0) {
			c, err = e.readByte(ctx, true)
			keys = append(keys, c)
		}
		if keys[0] == '\t' {
			e.pasting.Store(c >= ' ')
		}
		answerTime, ends := enders[c]
		if ends && string(e.last[:]) == "\x1bO" {
			e.keys.Write([]byte{0}) // the editor would take the key for the end of that sequence, and yet read no more
		}
		e.keys.Write(keys)
		if e.last = [2]byte{e.last[1], keys[0]}; ends {
			select {
			case <-ctx.Done():
			case <-time.After(answerTime):
			}
		}
	}
	<-ctx.Done()
}

type keyboard struct{}

// ready uses select, because poll does not work on a terminal in macOS.
func (keyboard) ready(patience time.Duration) bool {
	var readable unix.FdSet
	readable.Set(unix.Stdin)
	timeout := unix.NsecToTimeval(patience.Nanoseconds())
	n, err := unix.Select(unix.Stdin+1, &readable, nil, nil, &timeout)
	return err != unix.EINTR && n != 0
}

func (k keyboard) readByte(ctx context.Context, _ bool) (byte, error) {
	for !k.ready(pollInterval) {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
	}
	var c [1]byte
	_, err := os.Stdin.Read(c[:])
	return c[0], err
}
