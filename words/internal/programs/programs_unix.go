//go:build unix

package programs

import (
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"
)

// Shell returns the command that has the system's shell run a line.
func Shell(line string) *exec.Cmd { return exec.Command("/bin/sh", "-c", line) }

// Direct returns the command that runs a program with just these arguments.
func Direct(name string, args ...string) *exec.Cmd { return exec.Command(name, args...) }

// A group is a program and those that it starts. One that shares our terminal must stay in our process group to use
// that, and then Ctrl-C reaches them all by itself.
type group struct {
	leader *os.Process
	apart  bool
}

func startGroup(cmd *exec.Cmd) (group, error) {
	apart := !isOurTerminal(cmd.Stdin) && !isOurTerminal(cmd.Stdout) && !isOurTerminal(cmd.Stderr)
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = new(syscall.SysProcAttr)
	}
	cmd.SysProcAttr.Setpgid = apart && !cmd.SysProcAttr.Setsid
	err := cmd.Start()
	return group{cmd.Process, apart}, err
}

// isOurTerminal takes any of a command's streams.
func isOurTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	if ok {
		_, err := unix.IoctlGetInt(int(f.Fd()), unix.TIOCGPGRP)
		ok = err == nil
	}
	return ok
}

// signal fails only if there is nobody left to get it.
func (g group) signal(s syscall.Signal) {
	if g.apart {
		_ = syscall.Kill(-g.leader.Pid, s)
	} else {
		_ = g.leader.Signal(s)
	}
}

func (g group) ask()     { g.signal(syscall.SIGTERM) }
func (g group) kill()    { g.signal(syscall.SIGKILL) }
func (g group) release() {}

func statusOf(state *os.ProcessState) Status {
	if status := state.Sys().(syscall.WaitStatus); status.Signaled() {
		return Status{Signal: int(status.Signal())}
	}
	return Status{Code: state.ExitCode()}
}
