package main

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/neonforth/neonforth/cmd/neonforth/internal/turnkey"
	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/vm"
)

// ownApplication returns the program that this executable carries, or nil.
func ownApplication() (*turnkey.Program, error) {
	exe, err := os.Executable()
	if err != nil {
		return nil, nil // an executable that cannot be found or read is taken to be the plain command
	}
	program, err := turnkey.Read(exe)
	if errors.Is(err, fs.ErrPermission) || errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return program, err
}

// parseApplication reads the command line that an application was made with, and then its user's. That may begin
// with flags that say where the pictures go, unless the program is one that expects all its arguments.
func parseApplication(program *turnkey.Program, args []string) (*config, error) {
	c, err := parse(program.Args, program.Sources)
	if err != nil {
		return nil, err
	}
	c.name, c.data = filepath.Base(os.Args[0]), program.Data
	if c.takesNoFlags() {
		c.args = slices.Concat(c.args, args)
		return c, nil
	}
	own := 0
	for own < len(args) {
		flag, _, joined := strings.Cut(args[own], "=")
		if !slices.Contains([]string{"--window", "--png", "--frames", "--gif", "--html", "--fps", "--scale", "--max-frames"}, flag) {
			break
		}
		if own++; !joined && flag != "--window" {
			own = min(own+1, len(args))
		}
	}
	if err := c.flags.Parse(args[:own]); err != nil {
		return nil, err
	}
	if own < len(args) && args[own] == "--" {
		own++
	}
	c.args = slices.Concat(c.args, args[own:])
	return c, c.check()
}

// takesNoFlags reports whether this is an application whose program gets all its arguments.
func (c *config) takesNoFlags() bool {
	return c.carried != nil && (c.first == vm.Standard || c.script || c.endsWithDashes)
}

func makeApplication(c *config) error {
	args := c.makePortable(commandLine())
	cargo := turnkey.Cargo{}
	for _, s := range c.steps {
		var err error
		switch s.kind {
		case fileStep:
			err = cargo.AddFile(s.text)
		case codeStep:
			err = cargo.AddCode("-e", s.text)
		}
		if err != nil {
			return err
		}
	}
	if err := checkMissing(cargo.Missing); err != nil {
		return err
	}
	program := &turnkey.Program{Args: args, Sources: cargo.Sources}
	data, tallies, err := turnkey.ReadData(c.carry, dataFolder(c), c.turnkey, withExe(c.turnkey), c.runtime)
	if err != nil {
		return err
	}
	program.Data = data
	out, err := writeApplication(c, program)
	if err != nil {
		return err
	}
	if names := append(slices.Sorted(maps.Keys(program.Sources.Contents)), tallies...); len(names) > 0 {
		fmt.Printf("%s carries %s\n", out, strings.Join(names, ", "))
	} else if out != c.turnkey {
		fmt.Printf("The application is %s\n", out)
	}
	return nil
}

// writeApplication returns the name of the file that it wrote.
func writeApplication(c *config, program *turnkey.Program) (string, error) {
	if c.makesPage() {
		return c.turnkey, writePage(c, program)
	}
	base, err := turnkey.OwnRuntime()
	if c.runtime != "" {
		base, err = turnkey.OpenRuntime(c.runtime)
	}
	if err != nil {
		return "", err
	}
	out := c.turnkey
	if base.System == "windows" {
		out = withExe(out)
	} else if out == withExe(out) {
		fmt.Fprintf(os.Stderr, "warning: %s is for %s; for Windows, add --runtime with a neonforth.exe\n", out, base.System)
	}
	return out, turnkey.Write(out, base.Path, program)
}

// withExe returns a name that Windows will run. One that can only be a folder's is left to be refused.
func withExe(name string) string {
	if _, file := filepath.Split(name); strings.EqualFold(filepath.Ext(name), ".exe") || strings.Trim(file, ".") == "" {
		return name
	}
	return name + ".exe"
}

// checkMissing refuses a program that could not start for want of a file, and warns of one that may not get far.
func checkMissing(mentions []turnkey.Mention) error {
	for _, m := range mentions {
		switch {
		case slices.ContainsFunc(m.Names(), isExample):
		case m.Name == "":
			fmt.Fprintf(os.Stderr, "%s:%d: warning: the name of this file is computed, so it is carried only if it is mentioned elsewhere\n", m.File, m.Line)
		case m.Certain:
			return fmt.Errorf("%s:%d: there is no file %s to carry, so the application could not start", m.File, m.Line, m.Name)
		default:
			fmt.Fprintf(os.Stderr, "%s:%d: warning: there is no file %s to carry\n", m.File, m.Line, m.Name)
		}
	}
	return nil
}

func isExample(name string) bool {
	name, inFolder := strings.CutPrefix(filepath.ToSlash(filepath.Clean(name)), "examples/")
	_, err := fs.Stat(lib.Examples(), name)
	return inFolder && err == nil
}
