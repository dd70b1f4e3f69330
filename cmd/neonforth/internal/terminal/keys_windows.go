package terminal

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"
	"time"
	"unicode/utf16"

	console "github.com/charmbracelet/x/windows"
	"github.com/peterh/liner"
	"golang.org/x/sys/windows"
)

// askForEscapes asks the console to obey escape sequences, and returns what undoes that, or nil if it will not.
func askForEscapes(f *os.File) (undo func()) {
	const obey = windows.ENABLE_PROCESSED_OUTPUT | windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING
	var mode uint32
	screen := windows.Handle(f.Fd())
	if windows.GetConsoleMode(screen, &mode) != nil || windows.SetConsoleMode(screen, mode|obey) != nil {
		return nil
	}
	return func() { windows.SetConsoleMode(screen, mode) }
}

// singleKeys has nothing to do: the console's events can be read in any mode.
func singleKeys() {}

func onResume(func()) {}

// onResize has nothing to do: a console's new size comes among its events.
func onResize(func()) {}

// A feeder only waits, since the editor takes the console's events one by one.
type feeder struct{}

func (feeder) start() *liner.State { return liner.NewLiner() }

func (feeder) feed(ctx context.Context) { <-ctx.Done() }

// A keyboard turns the console's events into the bytes that a Unix terminal sends.
type keyboard struct {
	unread    string // the rest of the last key
	firstHalf rune   // of a character that takes two events
}

// ready drops events that are no keys, and leaves the first key for whoever reads next, who may be the editor.
func (k *keyboard) ready(patience time.Duration) bool {
	for k.unread == "" {
		var event console.InputRecord
		var count uint32
		if err := console.PeekConsoleInput(windows.Stdin, &event, 1, &count); err != nil || keyText(event) != "" {
			break // reading reports the error
		}
		if count == 0 {
			time.Sleep(patience)
			return false
		}
		console.ReadConsoleInput(windows.Stdin, &event, 1, &count)
	}
	return true
}

func (k *keyboard) readByte(ctx context.Context, single bool) (byte, error) {
	if !single && k.unread == "" {
		var c [1]byte
		_, err := os.Stdin.Read(c[:]) // Ctrl-C ends it
		return c[0], cmp.Or(ctx.Err(), err)
	}
	for k.unread == "" {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		if k.ready(pollInterval) {
			if err := k.readEvent(); err != nil {
				return 0, err
			}
		}
	}
	c := k.unread[0]
	k.unread = k.unread[1:]
	return c, nil
}

func (k *keyboard) readEvent() error {
	var event console.InputRecord
	if err := console.ReadConsoleInput(windows.Stdin, &event, 1, new(uint32)); err != nil {
		return err
	}
	switch key := event.KeyEvent(); {
	case !utf16.IsSurrogate(key.Char):
		k.unread, k.firstHalf = strings.Repeat(keyText(event), max(int(key.RepeatCount), 1)), 0
	case k.firstHalf == 0:
		k.firstHalf = key.Char
	default:
		k.unread, k.firstHalf = string(utf16.DecodeRune(k.firstHalf, key.Char)), 0
	}
	return nil
}

// keyText returns what xterm would send, which is nothing for most events.
func keyText(event console.InputRecord) string {
	const shift, alt = 1, 2 // and Control is 4
	key, held := event.KeyEvent(), 0
	for bit, keys := range [...]uint32{
		windows.SHIFT_PRESSED, windows.LEFT_ALT_PRESSED | windows.RIGHT_ALT_PRESSED, windows.LEFT_CTRL_PRESSED | windows.RIGHT_CTRL_PRESSED,
	} {
		if key.ControlKeyState&keys != 0 {
			held |= 1 << bit
		}
	}
	// A character that is typed by its number arrives when Alt is let go.
	byNumber := key.VirtualKeyCode == windows.VK_MENU && key.Char != 0
	switch number, final := specialKey(key.VirtualKeyCode); {
	case event.EventType != windows.KEY_EVENT || !key.KeyDown && !byNumber:
		return ""
	case key.Char != 0 && held&^shift == alt && !byNumber: // with Control too it is AltGr
		return "\x1b" + string(key.Char)
	case key.Char != 0:
		return string(key.Char)
	case final == 0:
		return ""
	case held != 0:
		return fmt.Sprintf("\x1b[%d;%d%c", number, held+1, final)
	case final == '~':
		return fmt.Sprintf("\x1b[%d~", number)
	case key.VirtualKeyCode >= windows.VK_F1:
		return "\x1bO" + string(final)
	default:
		return "\x1b[" + string(final)
	}
}

// specialKey returns the parts of a key's escape sequence. The final character is 0 if it has none.
func specialKey(code uint16) (number int, final rune) {
	switch {
	case code >= windows.VK_END && code <= windows.VK_DOWN:
		return 1, rune("FHDACB"[code-windows.VK_END])
	case code >= windows.VK_F1 && code <= windows.VK_F4:
		return 1, 'P' + rune(code-windows.VK_F1)
	case code >= windows.VK_F5 && code <= windows.VK_F12:
		return [...]int{15, 17, 18, 19, 20, 21, 23, 24}[code-windows.VK_F5], '~'
	}
	if number, ok := map[uint16]int{windows.VK_INSERT: 2, windows.VK_DELETE: 3, windows.VK_PRIOR: 5, windows.VK_NEXT: 6}[code]; ok {
		return number, '~'
	}
	return 0, 0
}
