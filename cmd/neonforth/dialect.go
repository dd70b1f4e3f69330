package main

import (
	"cmp"

	"github.com/neonforth/neonforth/cmd/internal/skim"
	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

// The dialect of a run's first source decides the width of a cell, the memory limit and who gets the arguments.

// typed returns the dialect of -e, standard input and the prompt.
func (c *config) typed() vm.Dialect {
	if c.std {
		return vm.Standard
	}
	return vm.Neon
}

// opening returns the dialect in which some steps begin, or zero if that is for standard input to say.
func (c *config) opening(steps ...step) vm.Dialect {
	for _, s := range steps {
		switch s.kind {
		case fileStep:
			return cmp.Or(vm.DialectOf(s.text), c.typed())
		case exampleStep:
			return vm.Neon
		case inputStep:
			return 0
		case codeStep:
			if dialect := skim.Opening(s.text, c.typed()); dialect != 0 {
				return dialect
			}
		}
	}
	return 0
}

// begin notes the dialect of the first source. Zero stands for one that is not known yet.
func (c *config) begin(first vm.Dialect) {
	c.first = first
	if !c.flags.Changed("cell") {
		c.cellBits = cmp.Or(first, c.typed()).CellBits()
	}
}

// begin looks at a line of standard input before it is run. If that makes a file of the other dialect the first source,
// the system has run nothing yet, and another takes its place.
func (s *session) begin(line string) error {
	c := s.config
	if c.first != 0 {
		return nil
	}
	c.begin(s.outline.Opening(line, c.typed()))
	if c.first == 0 || c.first == c.typed() {
		return nil
	}
	old := s.system
	if err := s.boot(); err != nil {
		return err
	}
	s.followCalls()
	return old.Close()
}

// beginLine is begin for the prompt, where a person may not know that it is too late for a program to have its own width.
func (s *session) beginLine(line string) (*inside.Machine, error) {
	c := s.config
	if c.cellBits == 32 && c.first != 0 && !c.flags.Changed("cell") && skim.Opening(line, vm.Neon) == vm.Standard {
		s.terminal.Notice("note: cells stay 32 bits, since NEON came first. For 64, include the file first, or start with --cell 64.")
	}
	err := s.begin(line)
	return inside.Of(s.system.Machine()), err
}

// readOpening reads standard input as far as its first word, and returns those lines with the error that follows them.
func (s *session) readOpening(next func() (string, error)) (lines []string, err error) {
	const mostComments = 1000
	for err == nil && s.config.first == 0 && len(lines) < mostComments {
		var line string
		if line, err = next(); err == nil {
			lines, err = append(lines, line), s.begin(line)
		}
	}
	return lines, err
}
