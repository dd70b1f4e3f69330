package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/neonforth/neonforth/cmd/neonforth/internal/watch"
)

// errSaved is the cause for which a run is cancelled when a newer one is to take its place.
var errSaved = errors.New("a file was saved")

func (c *config) checkWatch() error {
	loads := func(s step) bool { return s.kind == fileStep || s.kind == codeStep }
	switch {
	case !c.watch:
	case c.turnkey != "":
		return errors.New("--turnkey runs nothing, so --watch has nothing to run again")
	case c.interactive || slices.Contains(c.steps, step{kind: inputStep}):
		return errors.New("--watch cannot run the prompt or standard input again: name a file, and leave out -i and -")
	case !slices.ContainsFunc(c.steps, loads):
		return errors.New("--watch needs a file to watch")
	}
	return nil
}

// watch runs the program again after each save, until a signal comes.
func (s *session) watch() int {
	for {
		saved, err := s.runUntilSaved()
		switch {
		case err != nil:
			return complain(err)
		case s.interrupts.raised():
			return s.interrupts.status()
		}
		s.terminal.Notice(saved + " has changed: running again.")
		s.screen.restart(s.config.title())
	}
}

// runUntilSaved returns the name of the file that was saved, whether during the run or after it.
func (s *session) runUntilSaved() (saved string, err error) {
	s.loaded = s.config.namedFiles()
	ctx, cancel := context.WithCancelCause(context.Background())
	defer cancel(nil)
	names := make(chan string, 1)
	go func(loaded *watch.List) {
		name, _ := loaded.Await(ctx)
		names <- name
		cancel(errSaved)
	}(s.loaded)

	s.interrupts.within(ctx)
	if _, err := s.runOnce(); err != nil {
		return "", err
	}
	s.terminal.Close()
	if waiting := s.interrupts.next(); waiting.Err() == nil && !s.interrupts.raised() {
		if err := s.sayWhatIsWatched(); err != nil {
			return "", err
		}
		<-waiting.Done()
	}
	s.interrupts.within(context.Background())
	cancel(nil)
	return <-names, nil
}

// namedFiles starts a run's list with those on the command line, which a failure may keep it from reaching.
func (c *config) namedFiles() *watch.List {
	files := new(watch.List)
	for _, s := range c.steps {
		if s.kind == fileStep {
			files.Reading(filepath.Clean(s.text))
		}
	}
	return files
}

func (s *session) sayWhatIsWatched() error {
	found, missing, full := s.loaded.Names()
	if full {
		s.terminal.Notice(fmt.Sprintf("warning: only the first %d files that a run uses are watched", watch.MaxFiles))
	}
	var what string
	switch {
	case len(found) > 2:
		what = fmt.Sprintf("%s and %d more files", found[0], len(found)-1)
	case len(found) == 2:
		what = found[0] + " and " + found[1]
	case len(found) == 1:
		what = found[0]
	case len(missing) > 0:
		what = "for " + missing[0]
	default:
		return errors.New("the program loaded no file, so --watch has nothing to watch")
	}
	s.terminal.Notice("Watching " + what + ". A save runs the program again, and Ctrl-C leaves.")
	return nil
}
