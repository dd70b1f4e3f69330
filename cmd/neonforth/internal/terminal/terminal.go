// Package terminal is the person at standard input and output: edited lines, single keys, and where the cursor is.
//
// A [Terminal] changes nothing about input until something is read from it, and Close puts back what it changed.
// No read outlives its context, except that the line editor's is kept for the next line.
package terminal

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/peterh/liner"
	"golang.org/x/term"

	"github.com/neonforth/neonforth/words"
)

const (
	pollInterval = 20 * time.Millisecond // how soon a waiting read notices that it was cancelled
	minColumns   = 20                    // that the editor needs after its prompt
	maxPartial   = 256
)

// Is reports whether f is a terminal.
func Is(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// Colours reports whether what is written to f may be coloured.
func Colours(f *os.File) bool {
	return os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && Is(f) && askForEscapes(f) != nil
}

// Dim returns text as it is to be written to f so as to stand back from the program's own output.
func Dim(f *os.File, text string) string {
	if Colours(f) {
		return "\x1b[2m" + text + "\x1b[0m"
	}
	return text
}

// A Terminal is for one goroutine, but any may write to it or close it. Read from it only if standard input [Is] a terminal.
type Terminal struct {
	words.PlainKeyboard
	interrupt   func()
	partial     partialLine
	editor      editor
	keyboard    keyboard
	undoEscapes func() // nil if there is nothing to undo

	mu       sync.Mutex
	resumer  sync.Once
	single   bool              // keys arrive one by one
	original liner.ModeApplier // nil until the mode is first changed
}

// A partialLine is the output since its last newline, or the start of that.
type partialLine struct {
	mu   sync.Mutex
	text []byte
}

func (l *partialLine) add(text []byte) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if i := bytes.LastIndexByte(text, '\n'); i >= 0 {
		l.text, text = l.text[:0], text[i+1:]
	}
	l.text = append(l.text, text[:min(len(text), maxPartial-len(l.text))]...)
}

func (l *partialLine) end() { l.add([]byte{'\n'}) }

func (l *partialLine) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return string(l.text)
}

// New returns the terminal. It calls interrupt for a Ctrl-C that the editor takes, since that raises no signal.
func New(interrupt func()) *Terminal {
	return &Terminal{interrupt: interrupt, undoEscapes: askForEscapes(os.Stdout)}
}

// Write writes to standard output.
func (t *Terminal) Write(text []byte) (int, error) {
	t.partial.add(text)
	return os.Stdout.Write(text)
}

// EndLine goes to a new line of the terminal, if the output has left the cursor inside one.
func (t *Terminal) EndLine() {
	if t.partial.String() != "" && Is(os.Stdout) {
		fmt.Fprintln(t)
	}
}

// Notice shows a line on standard error.
func (t *Terminal) Notice(text string) {
	t.EndLine()
	fmt.Fprintln(os.Stderr, Dim(os.Stderr, text))
}

// Ask shows a prompt at the start of a line, and reads the answer.
func (t *Terminal) Ask(ctx context.Context, prompt string) (string, error) {
	t.EndLine()
	if t.editor.State == nil {
		t.startEditor()
	}
	if t.canEdit(prompt) {
		return t.edit(ctx, prompt)
	}
	t.setSingle(false) // before the prompt, or an Enter that answers it at once would end no line
	fmt.Fprint(os.Stderr, prompt)
	for ctx.Err() == nil && !t.keyboard.ready(pollInterval) {
		if t.canEdit(prompt) { // a new container's terminal gets its size a moment late
			fmt.Print("\r")
			return t.edit(ctx, prompt)
		}
	}
	return t.readPlainLine(ctx)
}

// ReadLine reads a line where the cursor is.
func (t *Terminal) ReadLine(ctx context.Context) (string, error) {
	if prompt := t.partial.String(); t.editor.State != nil && t.canEdit(prompt) {
		fmt.Print("\r") // the editor draws whole lines, so it draws again what is there
		return t.edit(ctx, prompt)
	}
	if t.single || t.editor.State != nil {
		return t.readKeyedLine(ctx)
	}
	return t.readPlainLine(ctx)
}

// readKeyedLine echoes and erases for itself. Going back to the system's editing would garble what was typed ahead.
func (t *Terminal) readKeyedLine(ctx context.Context) (string, error) {
	const backspace, del, ctrlD = '\b', 0x7f, 0x04
	var line []byte
	defer fmt.Fprintln(os.Stderr)
	t.partial.end()
	for {
		switch c, err := t.ReadKey(ctx); {
		case err != nil:
			return "", err
		case c == '\r' || c == '\n':
			return string(line), nil
		case c == ctrlD && len(line) == 0:
			return "", io.EOF
		case (c == backspace || c == del) && len(line) > 0:
			_, size := utf8.DecodeLastRune(line)
			line = line[:len(line)-size]
			fmt.Fprint(os.Stderr, "\b \b")
		case c >= ' ' && c != del || c == '\t':
			line = append(line, c)
			os.Stderr.Write([]byte{c})
		}
	}
}

// readPlainLine leaves the editing to the operating system.
func (t *Terminal) readPlainLine(ctx context.Context) (string, error) {
	t.setSingle(false)
	t.partial.end()
	var line []byte
	for {
		c, err := t.keyboard.readByte(ctx, false)
		switch {
		case err != nil && (err != io.EOF || line == nil):
			fmt.Fprintln(os.Stderr)
			return "", err
		case err != nil || c == '\n':
			return strings.TrimSuffix(string(line), "\r"), nil
		}
		line = append(line, c)
	}
}

// ReadKey waits for one byte, with no echo and no Enter. Ctrl-C still raises a signal.
func (t *Terminal) ReadKey(ctx context.Context) (byte, error) {
	t.setSingle(true)
	return t.keyboard.readByte(ctx, true)
}

// KeyReady reports whether ReadKey would return at once.
func (t *Terminal) KeyReady() bool {
	t.setSingle(true)
	return t.keyboard.ready(0)
}

// Lend puts the terminal in the mode in which it was found, for another program.
func (t *Terminal) Lend() { t.setSingle(false) }

// setSingle chooses between single keys and the mode in which the terminal was found.
func (t *Terminal) setSingle(single bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.original == nil {
		t.original, _ = liner.TerminalMode() // nil means that there is nothing to put back
	}
	if single && !t.single {
		singleKeys()
		t.resumer.Do(func() { onResume(t.resume) })
	} else if !single && t.original != nil {
		t.original.ApplyMode()
	}
	t.single = single
}

// resume undoes what the shell did to the terminal while the process was suspended.
func (t *Terminal) resume() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.single {
		singleKeys()
	}
}

// Close puts the terminal back as it was found.
func (t *Terminal) Close() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.single = false; t.original != nil {
		t.original.ApplyMode()
	}
	if t.undoEscapes != nil {
		t.undoEscapes()
	}
}
