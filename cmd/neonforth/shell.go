package main

import (
	"errors"
	"os"
	"os/exec"
)

// lendStreams lets the program start another, which gets the terminal as it was found.
func (s *session) lendStreams(cmd *exec.Cmd) error {
	if s.config.sandbox {
		return errors.New("--sandbox forbids that")
	}
	if s.screen.terminal != nil {
		s.screen.terminal.Lend()
	}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	return nil
}
