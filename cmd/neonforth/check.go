package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/neonforth/neonforth/cmd/internal/skim"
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

// bootToCheck returns a system for the program that begins with a file, as the command's flags would have it.
func (c config) bootToCheck(main string, adjust func(*lib.Options)) (*lib.System, error) {
	c.begin(c.opening(step{fileStep, main}))
	options := c.options()
	options.Dialect = c.first // which decides the words that are offered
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
	if len(c.steps) == 0 {
		c.addFile("-")
	}
	if i := slices.Index(c.steps, step{kind: inputStep}); i >= 0 {
		text, err := io.ReadAll(os.Stdin)
		if err != nil {
			return complain(fmt.Errorf("cannot read standard input: %w", err))
		}
		c.steps[i].text = string(text)
		c.begin(cmp.Or(c.first, skim.Opening(string(text), c.typed())))
	}
	options := c.options()
	options.Check = checkLimit
	system, err := c.boot(options, func(*vm.Machine) {})
	if err != nil {
		return complain(err)
	}
	defer system.Close() // nothing was written
	ctx, loaded := context.Background(), map[string]bool{}
	arguments, err := argumentsOf(system)
	if err == nil { // what follows a missing file would only miss its words
		err = c.eachStep(ctx, &arguments, func(s step, _ bool) error {
			loaded[s.text] = true
			return loadStep(ctx, system, s)
		})
	}
	status, colours := complain(err), terminal.Colours(os.Stderr)
	for _, problem := range system.Machine().Problems() {
		fmt.Fprint(os.Stderr, problem.Report(colours))
		status = statusError
	}
	for _, note := range system.Machine().Unjudged() {
		fmt.Fprint(os.Stderr, note.Report(colours))
		if note.Code != 0 && status == statusOK {
			status = statusUnjudged
		}
	}
	for _, arg := range c.args {
		if err == nil && vm.DialectOf(arg) != 0 && !loaded[arg] {
			fmt.Fprintf(os.Stderr, "note: %s is an argument of the program's, so it is not checked\n", arg)
		}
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
		return system.Evaluate(ctx, "stdin", step.text)
	}
	err := system.Include(ctx, step.text)
	if errors.Is(err, errors.ErrUnsupported) {
		return fmt.Errorf("cannot check %s: it is a pipe or a device; give it as standard input", step.text)
	}
	return err
}
