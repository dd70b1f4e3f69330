package terminal

import (
	"cmp"
	"context"
	"os"
	"time"

	"github.com/peterh/liner"
	"golang.org/x/sys/windows"
)

// understandsEscapes asks the console to, and reports whether it will.
func understandsEscapes(f *os.File) bool {
	var mode uint32
	console := windows.Handle(f.Fd())
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}

// singleKeys has nothing to do: the C library's console calls read a key in any mode.
func singleKeys() {}

func onResume(func()) {}

// A feeder only waits, since the editor takes the console's events one by one.
type feeder struct{}

func (feeder) start() *liner.State { return liner.NewLiner() }

func (feeder) feed(ctx context.Context) { <-ctx.Done() }

func callC(name string) uintptr {
	result, _, _ := windows.NewLazySystemDLL("msvcrt.dll").NewProc(name).Call()
	return result
}

func inputReady(patience time.Duration) bool {
	ready := int32(callC("_kbhit")) != 0
	if !ready {
		time.Sleep(patience)
	}
	return ready
}

func readByte(ctx context.Context, single bool) (byte, error) {
	if !single {
		var c [1]byte
		_, err := os.Stdin.Read(c[:]) // Ctrl-C ends it
		return c[0], cmp.Or(ctx.Err(), err)
	}
	for !inputReady(pollInterval) {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
	}
	return byte(callC("_getch")), nil
}
