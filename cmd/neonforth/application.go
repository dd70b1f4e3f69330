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
// with flags that say where the pictures go. The rest is for the program.
func parseApplication(program *turnkey.Program, args []string) (*config, error) {
	c, err := parse(program.Args)
	if err != nil {
		return nil, err
	}
	c.name, c.carried, c.turnkey = filepath.Base(os.Args[0]), program.Sources, ""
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

func makeApplication(c *config) error {
	cargo := turnkey.Cargo{Sources: map[string][]byte{}}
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
	exe, err := os.Executable()
	if err != nil {
		return err
	}
	if err := turnkey.Write(c.turnkey, exe, os.Args[1:], cargo.Sources); err != nil {
		return err
	}
	if len(cargo.Sources) > 0 {
		fmt.Printf("%s carries %s\n", c.turnkey, strings.Join(slices.Sorted(maps.Keys(cargo.Sources)), ", "))
	}
	return nil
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
