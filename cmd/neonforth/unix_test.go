//go:build unix

package main

import (
	"bufio"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

// start returns a reader of both of the command's outputs.
func (u *user) start(args ...string) (*exec.Cmd, *bufio.Reader) {
	cmd := u.command(args...)
	output, err := cmd.StdoutPipe()
	u.check(err)
	cmd.Stderr = cmd.Stdout
	u.check(cmd.Start())
	return cmd, bufio.NewReader(output)
}

func (u *user) readLine(r *bufio.Reader) string {
	u.Helper()
	line, err := r.ReadString('\n')
	u.check(err)
	return strings.TrimSpace(line)
}

func TestSignalStillWritesFrames(t *testing.T) {
	u := newUser(t)
	for signal, want := range map[syscall.Signal]int{syscall.SIGINT: 130, syscall.SIGTERM: 143} {
		cmd, output := u.start("--frames", signal.String(), "-e", squares+": t 3 squares cr 0 ms cls begin again ; t")
		u.readLine(output)
		u.check(cmd.Process.Signal(signal))
		if cmd.Wait(); cmd.ProcessState.ExitCode() != want {
			t.Errorf("%v ended with %v", signal, cmd.ProcessState)
		}
		u.frame(signal.String(), 2)
	}
}

func TestFullDiskIsAnError(t *testing.T) {
	u := newUser(t)
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip(err)
	}
	defer full.Close()
	for _, args := range [][]string{{"-e", "1 ."}, {"-e", "1 . bye"}, {"--help"}} {
		cmd := u.command(args...)
		cmd.Stdout = full
		u.want(u.finish(cmd), result{err: "no space left", status: statusError}, args...)
	}
	for _, flag := range []string{"--png", "--html"} {
		u.fail(statusError, "cannot write /dev/full", flag, "/dev/full", "-e", "")
	}
}

func TestUnreadableExecutableStarts(t *testing.T) {
	u := newUser(t)
	data, err := os.ReadFile(u.binary)
	u.check(err)
	u.binary = u.path("copy")
	syscall.ForkLock.RLock() // a child of another test would inherit the open file and keep it busy
	err = os.WriteFile(u.binary, data, 0o111)
	syscall.ForkLock.RUnlock()
	u.check(err)
	u.succeed("1", "-e", "1 .")
}

func TestACheckDoesNotWaitOnAPipe(t *testing.T) {
	u := newUser(t)
	u.check(syscall.Mkfifo(u.path("pipe"), 0o666))
	u.fail(statusError, "cannot check pipe: it is a pipe", "--check", "pipe")
	u.fail(statusError, "warning: two takes", "--check", "-e", `s" pipe" r/o open-file throw key-file`, "-e", ": two ( -- ) 2 ;")
}
