package terminal

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"unicode"

	"github.com/peterh/liner"
	"golang.org/x/term"
)

type editor struct {
	*liner.State
	feeder
	mode    liner.ModeApplier // that it expects; nil if it cannot edit
	pasting atomic.Bool
	reading *reading // not nil while it reads

	// These outlast State, which is replaced when the terminal's size has changed.
	history   []string
	completer liner.WordCompleter
	columns   int // when State was made
	resized   atomic.Bool
}

// A reading is one line's editing, which the editor cannot be made to give up.
type reading struct {
	context.Context // done once the fields are set
	line            string
	err             error
}

// Remember adds a line to the editor's history.
func (t *Terminal) Remember(line string) {
	e := &t.editor
	if e.history = append(e.history[max(len(e.history)+1-liner.HistoryLimit, 0):], line); e.State != nil {
		e.AppendHistory(line)
	}
}

// SetCompleter says what Tab does.
func (t *Terminal) SetCompleter(complete liner.WordCompleter) {
	if t.editor.completer = complete; t.editor.State != nil {
		t.editor.SetWordCompleter(complete)
	}
}

// startEditor makes the editor, in place of any other. One that has found the terminal too narrow never looks again.
func (t *Terminal) startEditor() {
	e := &t.editor
	if e.State == nil {
		onResize(func() { e.resized.Store(true) })
	} else {
		e.Close()
	}
	t.setSingle(false)
	e.resized.Store(false)
	e.columns, e.State = columns(), e.start()
	e.SetCtrlCAborts(true)
	e.SetMultiLineMode(true)
	e.SetTabCompletionStyle(liner.TabPrints)
	e.SetWordCompleter(e.completer)
	for _, line := range e.history {
		e.AppendHistory(line)
	}
	e.mode, _ = liner.TerminalMode()
}

// columns is 0 if standard output is no terminal, or has no size.
func columns() int {
	width, _, _ := term.GetSize(int(os.Stdout.Fd()))
	return width
}

// Pasting reports whether more text came right behind the last Tab, faster than anyone types.
func (t *Terminal) Pasting() bool { return t.editor.pasting.Load() }

func (t *Terminal) canEdit(prompt string) bool {
	return t.editor.mode != nil && liner.TerminalSupported() && len(prompt) < min(columns()-minColumns, maxPartial) &&
		!strings.ContainsFunc(prompt, func(r rune) bool { return unicode.Is(unicode.C, r) })
}

func (t *Terminal) edit(ctx context.Context, prompt string) (string, error) {
	e := &t.editor
	if e.reading == nil {
		if e.resized.Load() || e.columns != columns() {
			t.startEditor()
		}
		t.mu.Lock()
		t.single = false
		t.partial.end()
		e.mode.ApplyMode()
		t.mu.Unlock()
		done, finish := context.WithCancel(context.Background())
		r := &reading{Context: done}
		e.reading = r
		go func() {
			r.line, r.err = e.Prompt(prompt)
			finish()
		}()
	}
	r := e.reading
	feeding, stop := context.WithCancel(r)
	defer stop()
	defer context.AfterFunc(ctx, stop)()
	if e.feed(feeding); r.Err() == nil {
		return "", ctx.Err()
	}
	e.reading = nil
	if errors.Is(r.err, liner.ErrPromptAborted) {
		t.interrupt()
		return "", context.Canceled
	}
	if r.err != nil {
		fmt.Println()
	}
	if errors.Is(r.err, liner.ErrInternal) { // as when the terminal loses its size in the middle of a line
		e.resized.Store(true)
		return t.Ask(ctx, prompt)
	}
	return r.line, r.err
}
