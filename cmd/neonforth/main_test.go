package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

const (
	binaryVariable = "NEONFORTH_TEST_BINARY"
	patience       = time.Minute // after which a test has hung
)

// linked keeps the whole command in the test binary. Otherwise go test keeps a cached result after the command changes.
var linked func()

// TestMain builds the command once, for all the tests to run, unless they are given one, as under an emulator.
func TestMain(m *testing.M) {
	if linked = main; os.Getenv(binaryVariable) != "" {
		m.Run()
		return
	}
	folder, err := os.MkdirTemp("", "neonforth")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(folder)
	binary := filepath.Join(folder, executable("neonforth"))
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-o", binary, ".").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v\n%s", err, output))
	}
	os.Setenv(binaryVariable, binary)
	m.Run()
}

func executable(name string) string {
	if runtime.GOOS == "windows" {
		return name + ".exe"
	}
	return name
}

// A user has an empty folder to work in, and a home of their own with no browser.
type user struct {
	testing.TB
	folder, home, binary string
}

func newUser(t *testing.T) *user {
	t.Parallel()
	return newLoneUser(t)
}

func newLoneUser(t testing.TB) *user {
	return &user{t, t.TempDir(), t.TempDir(), os.Getenv(binaryVariable)}
}

func (u *user) check(err error) {
	u.Helper()
	if err != nil {
		u.Fatal(err)
	}
}

func (u *user) path(name string) string { return filepath.Join(u.folder, name) }

func (u *user) write(name, text string) {
	u.Helper()
	u.check(os.MkdirAll(filepath.Dir(u.path(name)), 0o777))
	u.check(os.WriteFile(u.path(name), []byte(text), 0o666))
}

func (u *user) read(name string) string {
	u.Helper()
	data, err := os.ReadFile(u.path(name))
	u.check(err)
	return string(data)
}

// list returns the names in a folder.
func (u *user) list(folder string) (names []string) {
	entries, _ := os.ReadDir(u.path(folder))
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// shared returns the path of a file that lies beside the checkout.
func (u *user) shared(name string) string {
	u.Helper()
	folder, err := filepath.Abs("../../../shared")
	u.check(err)
	if _, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) {
		u.Skip("there is no ../shared beside the checkout")
	}
	return filepath.Join(folder, name)
}

func (u *user) command(args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(u.Context(), patience)
	u.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, u.binary, args...)
	cmd.Dir = u.folder
	cmd.Env = []string{"TERM=xterm", "PATH=" + u.home, "HOME=" + u.home, "AppData=" + u.home}
	return cmd
}

type result struct {
	out, err string // out has its white space tidied
	status   int
}

func (u *user) finish(cmd *exec.Cmd) result {
	u.Helper()
	var out, err bytes.Buffer
	if cmd.Stderr = &err; cmd.Stdout == nil {
		cmd.Stdout = &out
	}
	if failure := cmd.Run(); cmd.ProcessState == nil {
		u.Fatal(failure)
	}
	return result{strings.Join(strings.Fields(out.String()), " "), err.String(), cmd.ProcessState.ExitCode()}
}

func (u *user) run(args ...string) result {
	u.Helper()
	return u.finish(u.command(args...))
}

// want checks the output and the status, and that the diagnostics hold want's, or are empty as want's are.
func (u *user) want(got, want result, what ...string) {
	u.Helper()
	if got.out != want.out || got.status != want.status || !strings.Contains(got.err, want.err) || want.err == "" && got.err != "" {
		u.Errorf("%q\n got %+v\nwant %+v", what, got, want)
	}
}

// succeed runs the command, which must print out and nothing else.
func (u *user) succeed(out string, args ...string) {
	u.Helper()
	u.want(u.run(args...), result{out: out}, args...)
}

// fail runs the command, which must print only a diagnostic that holds message.
func (u *user) fail(status int, message string, args ...string) {
	u.Helper()
	u.want(u.run(args...), result{err: message, status: status}, args...)
}

func (u *user) engines() []string {
	if u.run("--engine", "native", "-e", "").status != 0 {
		u.Log("there is no native engine here")
		return []string{"threaded"}
	}
	return []string{"threaded", "native"}
}
