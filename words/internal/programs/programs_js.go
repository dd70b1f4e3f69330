package programs

import (
	"errors"
	"os"
	"os/exec"
)

// Shell returns a command that cannot be started.
func Shell(line string) *exec.Cmd { return Direct("sh", "-c", line) }

// Direct returns a command that cannot be started.
func Direct(name string, args ...string) *exec.Cmd {
	return &exec.Cmd{Path: name, Args: append([]string{name}, args...)}
}

type group struct{}

func startGroup(*exec.Cmd) (group, error) { return group{}, errors.ErrUnsupported }

func (group) ask()     {}
func (group) kill()    {}
func (group) release() {}

func statusOf(*os.ProcessState) Status { return Status{} }
