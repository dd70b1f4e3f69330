package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

// Which arguments are the program's. Those after -- always are, and so is all that follows a script. As in Gforth,
// the files and the -e after a standard program's first file are offered to it, and those that it takes are not run.

// commandLine returns the arguments, with --std first if the command was called gforth.
func commandLine() []string {
	if name := strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe"); name == "gforth" || name == "gforth-fast" {
		return append([]string{"--std"}, os.Args[1:]...)
	}
	return os.Args[1:]
}

// addGforthFlags adds those of Gforth's own flags that scripts have, with no description, so that help leaves them out.
// The stacks and the dictionary are large without them.
func (c *config) addGforthFlags() {
	f := c.flags
	f.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(cmp.Or(map[string]string{"gforth": "std", "evaluate": "eval"}[name], name))
	})
	for name, short := range map[string]string{
		"dictionary-size": "m", "data-stack-size": "d", "return-stack-size": "r", "fp-stack-size": "f", "locals-stack-size": "l",
	} {
		f.FuncP(name, short, "", func(size string) error {
			if isSize, _ := regexp.MatchString(`^\d+[A-Za-z]?$`, size); !isSize { // and not a file, which would be lost
				return errors.New("this flag of Gforth's takes a size, as in 16M")
			}
			return nil
		})
	}
	f.Bool("no-rc", false, "")
	f.Bool("die-on-signal", false, "")
}

// shebang returns a file's first line if that begins with #!. A pipe is not looked at, since that would take from it.
func (c *config) shebang(name string) string {
	const longest = 256
	stat, open := os.Stat, func(name string) (fs.File, error) { return os.Open(name) }
	if c.carried != nil {
		stat, open = func(name string) (fs.FileInfo, error) { return fs.Stat(c.carried, name) }, c.carried.Open
	}
	if info, err := stat(name); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := open(name)
	if err != nil {
		return "" // running it will say why
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), longest))
	if line, _, _ := strings.Cut(string(start), "\n"); strings.HasPrefix(line, "#!") {
		return line
	}
	return ""
}

// A span is the arguments that a step is made of, if it is offered to the program.
type span struct{ start, end int }

// parseOffered reads the rest of a standard program's command line. Only the long flags are still the command's alone.
func (c *config) parseOffered(args []string) error {
	for len(args) > 0 && args[0] != "--" {
		n := 1
		name, _, joined := strings.Cut(strings.TrimPrefix(args[0], "--"), "=")
		switch flag := c.flags.Lookup(name); {
		case len(args) > 1 && slices.Contains([]string{"-e", "--eval", "--evaluate"}, args[0]):
			n = 2
			c.steps = append(c.steps, step{codeStep, args[1]})
		case args[0] == "-i":
			c.steps, c.interactive = append(c.steps, step{promptStep, args[0]}), true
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
		c.offered[len(c.steps)-1] = span{len(c.args), len(c.args) + n}
		c.args, args = append(c.args, args[:n]...), args[n:]
	}
	// In sort.fs -e main -- names.txt the user has said where the program's arguments begin. An application's are its user's.
	isData := func(s step) bool { return s.kind == fileStep && vm.DialectOf(s.text) == 0 }
	if c.turnkey != "" || c.carried != nil || len(args) > 0 && !slices.ContainsFunc(c.steps[min(1, len(c.steps)):], isData) {
		c.steps = slices.DeleteFunc(c.steps, func(s step) bool { return s.kind == promptStep })
		c.args, c.offered = nil, nil
	}
	if len(args) > 0 {
		c.args, c.endsWithDashes = append(c.args, args[1:]...), len(args) == 1
	}
	return nil
}

// arguments are the program's, as it has left them.
type arguments struct {
	m          *inside.Machine
	argc, next vm.Cell // the words, whatever the program may define
}

func argumentsOf(system *lib.System) (a arguments, err error) {
	a.m = inside.Of(system.Machine())
	err = a.m.Run(context.Background(), func() { a.argc, a.next = a.m.Find("argc"), a.m.Find("next-arg") })
	return a, err
}

// take takes a span out of total arguments, unless the program has taken any of it. It reports whether it did.
func (a *arguments) take(ctx context.Context, s span, total int) (taken bool, err error) {
	err = a.m.Run(ctx, func() {
		a.m.Execute(a.argc)
		left := min(a.m.Fetch64(a.m.Pop())-1, int64(total))
		for taken = left >= int64(total-s.start); taken && left > int64(total-s.end); left-- {
			a.m.Execute(a.next)
			a.m.Pop64()
			a.m.Pop64()
		}
	})
	return taken, err
}

// eachStep runs the steps that the program has not taken for its arguments, until one fails.
func (c *config) eachStep(ctx context.Context, a *arguments, run func(s step, last bool) error) (err error) {
	for i := 0; i < len(c.steps) && err == nil; i++ {
		s, left := c.steps[i], true
		where, offered := c.offered[i]
		if offered {
			left, err = a.take(ctx, where, len(c.args))
		}
		switch {
		case err != nil:
		case s.kind == promptStep:
			c.interactive = left
		case !left:
		case offered && s.kind == fileStep && strings.HasPrefix(s.text, "-"):
			err = fmt.Errorf("the program did not take %s, and that is no flag of neonforth's that may follow a standard file", s.text)
		default:
			err = run(s, i == len(c.steps)-1)
		}
	}
	return err
}
