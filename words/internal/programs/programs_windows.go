package programs

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"

	"golang.org/x/sys/windows"
)

// Shell returns the command that has the system's shell run a line. That reads quotes in a way of its own.
func Shell(line string) *exec.Cmd {
	cmd := exec.Command(cmp.Or(os.Getenv("ComSpec"), "cmd.exe"), "/d", "/s", "/c", line)
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: syscall.EscapeArg(cmd.Path) + ` /d /s /c "` + line + `"`}
	return cmd
}

// Direct returns the command that runs a program with just these arguments.
func Direct(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	if ending := strings.ToLower(filepath.Ext(strings.TrimRight(cmd.Path, ". "))); ending == ".bat" || ending == ".cmd" {
		cmd.Err = errors.New("it is a batch file, whose arguments the shell would take for commands")
	}
	return cmd
}

// A group is a program and those that it starts, which a job holds together.
type group struct {
	leader *os.Process
	job    windows.Handle
}

func startGroup(cmd *exec.Cmd) (group, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return group{}, err
	}
	if err := cmd.Start(); err != nil {
		return group{}, errors.Join(err, windows.CloseHandle(job))
	}
	_ = cmd.Process.WithHandle(func(process uintptr) { // it may have ended already
		_ = windows.AssignProcessToJobObject(job, windows.Handle(process))
	})
	return group{cmd.Process, job}, nil
}

// ask cannot be gentle: Windows has no signal for one program.
func (g group) ask() { g.kill() }

func (g group) kill() {
	_ = windows.TerminateJobObject(g.job, 1)
	_ = g.leader.Kill()
}

func (g group) release() { _ = windows.CloseHandle(g.job) }

func statusOf(state *os.ProcessState) Status { return Status{Code: state.ExitCode()} }
