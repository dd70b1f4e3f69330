package words

import (
	"context"
	"errors"
	"image"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/neonforth/neonforth/words/internal/keyboard"
)

// Files is a file system. An [*os.Root] is one. If it is a [WorkingFolder] too, a program can change its own.
type Files interface {
	OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error)
	Stat(name string) (fs.FileInfo, error)
	Readlink(name string) (string, error)
	Mkdir(name string, perm fs.FileMode) error
	Remove(name string) error
	Rename(oldName, newName string) error
}

// A WorkingFolder has those functions of package os.
type WorkingFolder interface {
	Getwd() (string, error)
	Chdir(name string) error
}

// A Keyboard is the user's input. Reads give io.EOF at its end, and the context's error if that comes first.
// Embed [PlainKeyboard] to write only the first three methods.
type Keyboard interface {
	// ReadLine returns a line without its ending.
	ReadLine(ctx context.Context) (string, error)
	ReadKey(ctx context.Context) (byte, error)
	// KeyReady reports whether ReadKey would return at once, which it does at the end of the input too.
	KeyReady() bool

	// TakeLine may give a line that needs no wait, and so no flush of the output. That is good until the next read.
	TakeLine() ([]byte, bool)
	// ExpectSource is called before lines are read as source text, which may begin with a byte-order mark.
	ExpectSource()
	// Idling is asked when the program finds no key. If it is true, a frame ends as it does before a wait.
	Idling() bool
	// TerminalSize gives zeros unless it is a terminal.
	TerminalSize() (columns, rows int)
}

// PlainKeyboard has the methods of a [Keyboard] that most have no use for.
type PlainKeyboard struct{}

func (PlainKeyboard) TakeLine() ([]byte, bool)          { return nil, false }
func (PlainKeyboard) ExpectSource()                     {}
func (PlainKeyboard) Idling() bool                      { return false }
func (PlainKeyboard) TerminalSize() (columns, rows int) { return 0, 0 }

// NewKeyboard returns a Keyboard that gives the bytes of r as they are. Its lines may end in LF, CRLF or CR.
//
// Memory and regular files are read directly, so a key is always ready. Any other reader is read by a goroutine that
// lasts for one Read. If that Read is still waiting, [Set.Close] ends it: through r's deadlines, by ceasing to watch
// a file, or else by closing r, whose next bytes would otherwise be lost. A Read that allows none of these ends when
// r returns.
func NewKeyboard(r io.Reader) Keyboard { return keyboard.New(r) }

// A Screen is where a person watches the port: it gives a program the mouse, keys that are held and a speaker.
// Embed [NoScreen] to write only some of the methods.
type Screen interface {
	// Watched reports whether anyone is watching, so that input may come.
	Watched() bool
	Mouse() (at image.Point, down, watched bool)
	// WaitClick waits for a click or a key, unless nobody is watching.
	WaitClick(ctx context.Context) error
	// KeyDown takes what a terminal sends for the key, in lower case.
	KeyDown(key string) bool
	// Tick waits until a period after the last Tick was due. With [errors.ErrUnsupported] it leaves that to Options.Wait.
	Tick(ctx context.Context, period time.Duration) error

	// Tone starts a sound and returns at once.
	Tone(hertz float64, length time.Duration)
	// QueueTone returns how long all that is queued will last.
	QueueTone(hertz float64, length time.Duration) time.Duration
	// Hush drops what is queued.
	Hush()

	EventSource
}

// NoScreen is a [Screen] that nobody watches or hears.
type NoScreen struct{}

func (NoScreen) Watched() bool                                           { return false }
func (NoScreen) Mouse() (at image.Point, down, watched bool)             { return image.Point{}, false, false }
func (NoScreen) WaitClick(context.Context) error                         { return nil }
func (NoScreen) KeyDown(string) bool                                     { return false }
func (NoScreen) Tick(context.Context, time.Duration) error               { return errors.ErrUnsupported }
func (NoScreen) Tone(float64, time.Duration)                             {}
func (NoScreen) QueueTone(float64, time.Duration) time.Duration          { return 0 }
func (NoScreen) Hush()                                                   {}
func (NoScreen) NextEvent(context.Context, time.Duration) (Event, error) { return Event{}, io.EOF }
func (NoScreen) SetUnsaved(bool)                                         {}
func (NoScreen) Copy(string)                                             {}
func (NoScreen) Paste(context.Context) (text string, ok bool)            { return "", false }
