package main

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/vm"
)

// In Gforth the files and the -e to come are the program's arguments too, and those that it takes are not run.

// commandLine returns the arguments, with --gforth first if the command was called by that name.
func commandLine() []string {
	if name := strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe"); name == "gforth" || name == "gforth-fast" {
		return append([]string{"--gforth"}, os.Args[1:]...)
	}
	return os.Args[1:]
}

// addGforthFlags adds those of Gforth's own flags that scripts have. The stacks and the dictionary are large without them.
func (c *config) addGforthFlags() {
	f := c.flags
	f.Var(f.Lookup("eval").Value, "evaluate", "") // with no description, help leaves it out
	for name, short := range map[string]string{
		"dictionary-size": "m", "data-stack-size": "d", "return-stack-size": "r", "fp-stack-size": "f", "locals-stack-size": "l",
	} {
		f.StringP(name, short, "", "")
	}
	f.Bool("no-rc", false, "")
	f.Bool("die-on-signal", false, "")
}

// A span is the arguments that a step is made of.
type span struct{ start, end int }

// parseArguments reads the command line from the first file on. Only the long flags are still the command's.
func (c *config) parseArguments(args []string) error {
	c.spans = map[int]span{}
	for len(args) > 0 {
		n := 1
		name, _, joined := strings.Cut(strings.TrimPrefix(args[0], "--"), "=")
		switch flag := c.flags.Lookup(name); {
		case args[0] == "--":
			c.args = append(c.args, args[1:]...)
			return nil
		case len(args) > 1 && slices.Contains([]string{"-e", "--eval", "--evaluate"}, args[0]):
			n = 2
			c.steps = append(c.steps, step{codeStep, args[1]})
		case strings.HasPrefix(args[0], "--") && flag != nil && name != "help" && name != "version":
			if !joined && flag.NoOptDefVal == "" {
				n = min(2, len(args))
			}
			if err := c.flags.Parse(args[:n]); err != nil {
				return err
			}
			args = args[n:]
			continue
		default:
			c.addFile(args[0])
		}
		c.spans[len(c.steps)-1] = span{len(c.args), len(c.args) + n}
		c.args, args = append(c.args, args[:n]...), args[n:]
	}
	return nil
}

// arguments are the program's, as it has left them.
type arguments struct {
	m          *vm.Machine
	argc, next vm.Cell // the words, whatever the program may define
	total      int
}

func (c *config) arguments(system *lib.System) (*arguments, error) {
	a := &arguments{m: system.Machine(), total: len(c.args)}
	return a, a.m.Run(context.Background(), func() { a.argc, a.next = a.m.Find("argc"), a.m.Find("next-arg") })
}

// take takes a step's arguments, unless the program has taken any of them. It reports whether the step is to run.
func (a *arguments) take(ctx context.Context, s span) (wanted bool, err error) {
	if s == (span{}) {
		return true, nil
	}
	err = a.m.Run(ctx, func() {
		a.m.Execute(a.argc)
		left := min(a.m.Fetch64(a.m.Pop())-1, int64(a.total))
		for wanted = left >= int64(a.total-s.start); wanted && left > int64(a.total-s.end); left-- {
			a.m.Execute(a.next)
			a.m.Pop64()
			a.m.Pop64()
		}
	})
	return wanted, err
}
