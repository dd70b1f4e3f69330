package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/neonforth/neonforth/cmd/internal/target"
	"github.com/neonforth/neonforth/cmd/internal/webapp"
	"github.com/neonforth/neonforth/cmd/neonforth/internal/turnkey"
)

// makesPage reports whether the application is to be a page, and not an executable.
func (c *config) makesPage() bool {
	return slices.Contains([]string{".html", ".htm"}, strings.ToLower(filepath.Ext(c.turnkey)))
}

// checkPage refuses what a page could not obey. It knows the flags that can be, so a new one is never silently dropped.
func (c *config) checkPage() (err error) {
	if !c.makesPage() {
		if strings.EqualFold(filepath.Ext(c.runtime), ".wasm") {
			return fmt.Errorf("%s makes a page: give --turnkey a name that ends in .html", c.runtime)
		}
		return nil
	}
	obeyed := []string{"turnkey", "runtime", "carry", "eval", "example", "std", "cell", "memory", "size", "frame-on", "window", "sandbox"}
	c.flags.Visit(func(f *pflag.Flag) {
		if !slices.Contains(obeyed, f.Name) {
			err = fmt.Errorf("--%s has no meaning in a page: leave it out", f.Name)
		}
	})
	if slices.Contains(c.steps, step{kind: inputStep}) {
		return errors.New("a page has no standard input to run: name a file")
	}
	return err
}

func writePage(c *config, program *turnkey.Program) error {
	name := c.runtime
	if name == "" {
		var err error
		if name, err = runtimeBesideCommand(); err != nil {
			return err
		}
	}
	runtime, err := webapp.ReadRuntime(name)
	if err != nil {
		return err
	}
	if err := program.CheckTarget(c.turnkey, name); err != nil {
		return err
	}
	file, err := new(target.Guard).Open(c.turnkey, pageKind())
	if err != nil {
		return err
	}
	return file.Finish(runtime.WritePage(file, pageProgram(c, program)))
}

func runtimeBesideCommand() (string, error) {
	exe, err := os.Executable()
	if err != nil {
		return "", err
	}
	target, _ := filepath.EvalSymlinks(exe) // a Mac gives the link that was run
	folder := filepath.Dir(cmp.Or(target, exe))
	name := filepath.Join(folder, webapp.RuntimeName)
	if _, err := os.Stat(name); errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("a page needs %[1]s, and there is none in %[2]s.\n"+
			"To make it, run this in a clone of neonforth: go run ./cmd/playground --out site\n"+
			"Then copy it beside the command, or add --runtime site/%[1]s", webapp.RuntimeName, folder)
	}
	return name, nil
}

func pageProgram(c *config, carrying *turnkey.Program) webapp.Program {
	program := webapp.Program{
		Title: c.title(), Sources: carrying.Sources, Data: carrying.Data, Args: append([]string{filepath.Base(c.turnkey)}, c.args...),
		Standard: c.std, Sandbox: c.sandbox, CellBits: c.cellBits, Memory: c.memory, Size: c.picture.Size, FrameRule: c.frameRule,
	}
	for i, s := range c.steps {
		switch s.kind {
		case fileStep:
			program.Steps = append(program.Steps, webapp.Step{File: filepath.ToSlash(s.text)})
		case codeStep:
			program.Steps = append(program.Steps, webapp.Step{Code: s.text})
		case exampleStep:
			program.Steps = append(program.Steps, webapp.Step{File: exampleFile(s.text), Demo: i == len(c.steps)-1})
		}
	}
	return program
}
