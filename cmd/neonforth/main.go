// Neonforth runs NEON and Forth 2012 programs: from files, from the command line, and at a prompt.
//
//	neonforth [flags] [FILE | -e CODE]... [-- ARG...]
//
// docs/command.md is its manual. The command uses only the public API of packages lib, words and vm.
package main

import (
	"fmt"
	"os"
	"runtime"

	"github.com/neonforth/neonforth/cmd/internal/version"
)

// The exit statuses. One that a signal causes is statusSignal plus the signal's number.
const (
	statusOK       = 0
	statusError    = 1
	statusUsage    = 2
	statusUnjudged = 3 // of a check that met an error which may be its own doing
	statusSignal   = 128
)

func main() { os.Exit(run(commandLine())) }

func run(args []string) int {
	application, err := ownApplication()
	if err != nil {
		return complain(err)
	}
	var c *config
	if application != nil {
		c, err = parseApplication(application, args)
	} else {
		c, err = parse(args, nil)
	}
	switch {
	case err != nil:
		complain(err)
		if application == nil {
			fmt.Fprintln(os.Stderr, "Try neonforth --help.")
		}
		return statusUsage
	case c.help:
		_, err = fmt.Print(usage, c.flagHelp())
	case c.version:
		_, err = fmt.Println(versionLine())
	case c.examples:
		err = listExamples(os.Stdout)
	case c.lsp:
		err = serveEditor(c)
	case c.checking:
		return runCheck(c)
	case c.turnkey != "":
		err = makeApplication(c)
	default:
		return runSession(c)
	}
	return complain(err)
}

// complain reports an error that is not the program's own, if there is one, and returns the exit status.
func complain(err error) int {
	if err == nil {
		return statusOK
	}
	fmt.Fprintln(os.Stderr, "neonforth:", err)
	return statusError
}

func versionLine() string {
	line := fmt.Sprintf("neonforth %s %s/%s", version.Number, runtime.GOOS, runtime.GOARCH)
	if commit := version.OwnCommit(); commit != "" {
		line += ", from commit " + commit
	}
	return line
}
