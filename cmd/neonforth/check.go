package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/neonforth/neonforth/cmd/neonforth/internal/lsp"
	"github.com/neonforth/neonforth/cmd/neonforth/internal/terminal"
	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/vm"
)

// checkLimit is the time that --check gives each word outside a definition.
const checkLimit = 500 * time.Millisecond

func (c *config) checkChecking() error {
	if !c.checking && !c.lsp {
		return nil
	}
	mode := "--check"
	if c.lsp {
		mode = "--lsp"
	}
	for _, name := range []string{"interactive", "window", "png", "frames", "gif", "html", "turnkey", "watch"} {
		if c.flags.Changed(name) {
			return fmt.Errorf("%s runs nothing for show, so it cannot go with --%s", mode, name)
		}
	}
	switch {
	case c.lsp && (c.checking || c.sandbox || len(c.steps) > 0):
		return errors.New("--lsp gets its files from the editor, so it cannot go with --check, --sandbox or a program")
	case c.checking && len(c.steps) == 0 && terminal.Is(os.Stdin):
		return errors.New("--check needs a program: give it files, -e or --example")
	}
	return nil
}

func (c *config) bootToCheck(adjust func(*lib.Options)) (*lib.System, error) {
	options := c.options()
	adjust(&options)
	return c.boot(options, func(*vm.Machine) {})
}

func serveEditor(c *config) error {
	editor := struct {
		io.Reader
		io.WriteCloser
	}{os.Stdin, os.Stdout}
	return lsp.Serve(editor, c.bootToCheck)
}

// runCheck loads the steps, and reports the problems.
func runCheck(c *config) int {
	system, err := c.bootToCheck(func(options *lib.Options) { options.Check = checkLimit })
	if err != nil {
		return complain(err)
	}
	defer system.Close() // nothing was written
	if len(c.steps) == 0 {
		c.addFile("-")
	}
	ctx := context.Background()
	arguments, err := c.arguments(system)
	for i := 0; i < len(c.steps) && err == nil; i++ { // what follows a missing file would only miss its words
		var wanted bool
		if wanted, err = arguments.take(ctx, c.spans[i]); wanted && err == nil {
			err = loadStep(ctx, system, c.steps[i])
		}
	}
	status := complain(err)
	for _, problem := range system.Machine().Problems() {
		fmt.Fprint(os.Stderr, problem.Report(terminal.Colours(os.Stderr)))
		status = statusError
	}
	return status
}

func loadStep(ctx context.Context, system *lib.System, step step) error {
	switch step.kind {
	case codeStep:
		return system.Evaluate(ctx, "-e", step.text)
	case exampleStep:
		return system.Include(ctx, exampleFile(step.text))
	case inputStep:
		text, err := io.ReadAll(os.Stdin)
		if err != nil {
			return fmt.Errorf("cannot read standard input: %w", err)
		}
		return system.Evaluate(ctx, "stdin", string(text))
	}
	err := system.Include(ctx, step.text)
	if errors.Is(err, errors.ErrUnsupported) {
		return fmt.Errorf("cannot check %s: it is a pipe or a device; give it as standard input", step.text)
	}
	return err
}
