package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/neonforth/neonforth/cmd/internal/target"
)

// An application is handed to other people, on other systems. So it keeps no more of its builder's paths than it needs.

// makePortable returns the command line that an application is to run: with none of the flags that make it,
// and with its files named from the working directory, as every system understands. It renames the steps to match.
func (c *config) makePortable(commandLine []string) []string {
	args := c.withoutMakingFlags(commandLine)
	for i, s := range c.steps {
		if at := slices.Index(args, s.text); s.kind == fileStep && at >= 0 {
			c.steps[i].text = relativeName(s.text)
			args[at] = filepath.ToSlash(c.steps[i].text)
		}
	}
	return args
}

func (c *config) withoutMakingFlags(args []string) (kept []string) {
	own := len(args) // what follows is the program's
	if c.script {
		own -= len(c.args)
	}
	for i := 0; i < len(args); i++ {
		switch flag, _, joined := strings.Cut(args[i], "="); {
		case i >= own || args[i] == "--":
			return append(kept, args[i:]...)
		case !slices.Contains([]string{"--turnkey", "--runtime", "--carry"}, flag):
			kept = append(kept, args[i])
		case !joined:
			i++
		}
	}
	return kept
}

// relativeName returns a file's name from the working directory, if it has one.
func relativeName(name string) string {
	folder, _ := os.Getwd()
	realFolder, _ := filepath.EvalSymlinks(folder) // from which ".." starts
	for _, start := range []string{folder, realFolder} {
		if relative, err := filepath.Rel(start, name); err == nil && target.Same(relative, name) {
			return relative
		}
	}
	return name
}

// dataFolder returns the working directory if data or sources have an absolute name, which the program may not use
// for the same file. Otherwise it returns "", and the application tells nobody where it was made.
func dataFolder(c *config) string {
	isAbsolute := func(s step) bool { return s.kind == fileStep && filepath.IsAbs(s.text) }
	if slices.ContainsFunc(c.carry, filepath.IsAbs) || c.carry != nil && slices.ContainsFunc(c.steps, isAbsolute) {
		folder, _ := os.Getwd()
		return folder
	}
	return ""
}
