// Package prompt is the conversation with a person: read a line, run it, show the stack.
//
// A definition or a class may go on over several lines. Ctrl-C stops a running word, and at the prompt drops
// the line and any open definition. Ctrl-D leaves. After an error in a definition that is being pasted, its other lines
// are read and not run. The package uses only the public API of lib and vm.
package prompt

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/neonforth/neonforth/cmd/internal/dialogue"
	"github.com/neonforth/neonforth/cmd/internal/skim"
	"github.com/neonforth/neonforth/cmd/neonforth/internal/terminal"
	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

const pasteGap = 50 * time.Millisecond // the longest pause within a paste, and less than anyone needs to read an error

// A Host is what the prompt needs from the command.
type Host struct {
	// Next is called before each line. It returns the context that an interrupt cancels, or false to leave.
	Next func() (context.Context, bool)
	// Begin is told of a line before it is run, and returns the machine that is to run it.
	Begin  func(line string) (*inside.Machine, error)
	Report func(error)
	// Serve handles the events of the program's windows until wanted is done. It runs beside the editor if Watched says
	// that any can come, and otherwise before it.
	Serve   func(ctx, wanted context.Context) error
	Watched func() bool
}

type prompt struct {
	m         *inside.Machine
	terminal  *terminal.Terminal
	history   history
	completer completer
	depth     int         // of the stack before the open definition began
	outline   skim.Reader // of the lines since then
}

// Run goes on until the user leaves. It returns the [*vm.Exit] if that was with bye.
func Run(m *inside.Machine, t *terminal.Terminal, host Host) error {
	p := &prompt{m: m, terminal: t, history: openHistory(t), completer: completer{m: m, pasting: t.Pasting}}
	t.SetCompleter(p.completer.complete)
	for {
		ctx, more := host.Next()
		if !more {
			return nil
		}
		line, err := p.readServing(ctx, host)
		switch exit := new(vm.Exit); {
		case errors.As(err, &exit):
			return err
		case ctx.Err() != nil:
			p.dropDefinition()
			continue
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return fmt.Errorf("cannot read the terminal: %w", err)
		}
		if m, err = host.Begin(line); err != nil {
			return err
		}
		p.m, p.completer.m = m, m
		wasOpen := m.Unfinished()
		err = dialogue.Interpret(ctx, m, line, func() (string, error) { return p.read(ctx, dialogue.FurtherLine) })
		switch exit := new(vm.Exit); {
		case errors.As(err, &exit):
			return err
		case err != nil && !errors.Is(err, vm.ErrQuit):
			host.Report(err)
			if p.skipPasted(ctx) {
				t.Notice("The definition is dropped, and the rest of it was not run. The Up key brings its lines back.")
			} else if wasOpen {
				t.Notice("What was unfinished is dropped. The Up key brings its lines back.")
			}
		case !m.Unfinished():
			t.EndLine()
			fmt.Fprintln(t, terminal.Dim(os.Stdout, dialogue.Answer(m)))
		}
	}
}

// readServing is read while the windows stay live and the tasks run. A handler's bye is its error.
func (p *prompt) readServing(ctx context.Context, host Host) (line string, err error) {
	if p.m.Unfinished() {
		return p.read(ctx, dialogue.FurtherLine)
	}
	p.depth, p.outline = p.m.Depth(), skim.Reader{}
	ask := func(ctx context.Context) { line, err = p.read(ctx, dialogue.FirstLine) }
	var failure error
	watched := host.Watched() || !p.m.Alone()
	if watched {
		failure = p.completer.attendant.attend(ctx, host.Serve, ask)
	} else {
		failure = host.Serve(ctx, ctx)
	}
	if _, leaving := errors.AsType[*vm.Exit](failure); leaving {
		return "", failure
	}
	if failure != nil && ctx.Err() == nil && !errors.Is(failure, vm.ErrQuit) {
		host.Report(failure)
	}
	if !watched {
		ask(ctx)
	}
	return line, err
}

func (p *prompt) read(ctx context.Context, prompt string) (string, error) {
	line, err := p.terminal.Ask(ctx, prompt)
	if err == nil {
		p.history.add(line)
		p.outline.Line(line)
	}
	return line, err
}

// skipPasted reads what has arrived already of a definition that failed, and reports whether there was any.
func (p *prompt) skipPasted(ctx context.Context) (skipped bool) {
	for p.outline.Open() && ctx.Err() == nil && p.moreIsWaiting() {
		if _, err := p.read(ctx, dialogue.FurtherLine); err != nil {
			break
		}
		skipped = true
	}
	return skipped
}

func (p *prompt) moreIsWaiting() bool {
	if !p.terminal.KeyReady() {
		time.Sleep(pasteGap)
	}
	return p.terminal.KeyReady()
}

// dropDefinition forgets what is open, and takes its control structures off the stack.
func (p *prompt) dropDefinition() {
	if p.m.Unfinished() {
		p.m.Run(context.Background(), func() { // it ends in the ErrQuit given here
			for p.m.Depth() > p.depth {
				p.m.Pop64()
			}
			p.m.Stop(vm.ErrQuit)
		})
	}
}
