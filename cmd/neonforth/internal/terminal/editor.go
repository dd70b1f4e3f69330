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
}

// A reading is one line's editing, which the editor cannot be made to give up.
type reading struct {
	context.Context // done once the fields are set
	line            string
	err             error
}

// Editor returns the line editor, for its history and completion.
func (t *Terminal) Editor() *liner.State {
	if e := &t.editor; e.State == nil {
		t.setSingle(false)
		e.State = e.start()
		e.SetCtrlCAborts(true)
		e.SetMultiLineMode(true)
		e.SetTabCompletionStyle(liner.TabPrints)
		e.mode, _ = liner.TerminalMode()
	}
	return t.editor.State
}

// Pasting reports whether more text came right behind the last Tab, faster than anyone types.
func (t *Terminal) Pasting() bool { return t.editor.pasting.Load() }

func (t *Terminal) canEdit(prompt string) bool {
	columns, _, err := term.GetSize(int(os.Stdout.Fd()))
	return err == nil && t.editor.mode != nil && liner.TerminalSupported() && len(prompt) < min(columns-minColumns, maxPartial) &&
		!strings.ContainsFunc(prompt, func(r rune) bool { return unicode.Is(unicode.C, r) })
}

func (t *Terminal) edit(ctx context.Context, prompt string) (string, error) {
	e := &t.editor
	if e.reading == nil {
		t.mu.Lock()
		t.single, t.partial = false, t.partial[:0]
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
	return r.line, r.err
}
