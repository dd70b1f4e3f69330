//go:build !js

package lib_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/vm"
)

// TestAsAChild is the program that the tests of the shell start, which every system has.
func TestAsAChild(t *testing.T) {
	args := os.Args[min(2, len(os.Args)):]
	if len(args) == 0 || os.Args[1] != "-test.run=TestAsAChild" || strings.HasPrefix(args[0], "-") {
		t.Skip("it is run by other tests")
	}
	switch args[0] {
	case "echo":
		fmt.Print(strings.Join(args[1:], "|"), os.Getenv("SUFFIX"))
	case "shout":
		text, _ := io.ReadAll(os.Stdin)
		fmt.Print(strings.ToUpper(string(text)))
	case "fail":
		fmt.Fprint(os.Stderr, "oops")
		os.Exit(3)
	case "touch":
		os.WriteFile(args[1], nil, 0o666)
	case "flood":
		for {
			if _, err := os.Stdout.Write(make([]byte, 1<<16)); err != nil {
				os.Exit(1)
			}
		}
	case "linger": // it makes a file when it has begun, and makes it again whenever that has gone
		for range 3000 {
			os.WriteFile(args[1], nil, 0o666)
			time.Sleep(10 * time.Millisecond)
		}
	}
	os.Exit(0)
}

// withChild defines child, which gives the first two strings for run-program, and line, which makes a line for the shell.
func withChild(t *testing.T, options lib.Options) *lib.System {
	options.Dialect = vm.Standard
	system := boot(t, options)
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	const only = "-test.run=TestAsAChild"
	if err := errors.Join(
		system.Bind("child", func() (string, string) { return self, only }),
		system.Bind("child-name", func() (string, string) { return filepath.Base(self), only }),
		system.Bind("child-folder", filepath.Dir(self)),
		system.Bind("line", func(args string) string { return `"` + self + `" ` + only + " " + args }),
	); err != nil {
		t.Fatal(err)
	}
	return system
}

func grant(*exec.Cmd) error { return nil }

func needChildren(t *testing.T) {
	self, _ := os.Executable()
	if err := exec.Command(self, "-test.run=TestAsAChild", "echo").Run(); err != nil {
		t.Skipf("the test binary cannot start itself, as under an emulator: %v", err)
	}
	t.Parallel()
}

func TestOtherPrograms(t *testing.T) {
	needChildren(t)
	var output strings.Builder
	system := withChild(t, lib.Options{Shell: grant, Output: &output, ErrorOutput: &output, Memory: 4 << 20})
	for _, c := range [][2]string{
		{`1 . child s" echo" s\" a b;\"$HOME\" *" s" " 5 run-program .`, `1 a b;"$HOME" *|0`},
		{`child s" fail" 3 run-program . $? .`, "oops3 768"},
		{`s" SUFFIX" s" !" 1 setenv  s" SUFFIX" s" ?" 0 setenv  child s" echo" s" x" 4 program-output . type  s" SUFFIX" getenv type`, "0 x!!"},
		{`s" echo a b" line system  s" echo c" line sh-get type  $? .`, "a|b!c!0"},
		{`s" echo d" line r/o open-pipe throw  dup pad 9 rot read-file throw pad swap type  close-pipe . .`, "d!0 0"},
		{`s" shout" line w/o open-pipe throw  s" quiet" third write-file throw  close-pipe . .`, "QUIET0 0"},
		{`s" fail" line r/o open-pipe throw close-pipe . .  stdin close-pipe . .  s" x" r/w open-pipe . .`, "oops0 768 -62 0 -69 0"},
		{`s" no-such-program-here" 1 ' run-program catch . clearstack  0 ' run-program catch . drop`, "-4060 -4060"},
		{`s" PATH" child-folder 1 setenv  child-name s" echo" s" found" 4 run-program .  s" go" 1 ' run-program catch . clearstack`, "found!0 -4060"},
		{`child s" flood" 3 ' program-output catch .`, "-59"},
	} {
		output.Reset()
		if err := system.Evaluate(t.Context(), "input", c[0]); err != nil || strings.TrimSpace(output.String()) != c[1] {
			t.Errorf("%s\ngives %q, %v; want %q", c[0], &output, err, c[1])
		}
	}
}

func TestNothingIsStartedWithoutAGrant(t *testing.T) {
	needChildren(t)
	for name, c := range map[string]struct {
		options lib.Options
		why     string
	}{
		"granted":     {lib.Options{Shell: grant}, ""},
		"by default":  {lib.Options{}, "the host has not granted that"},
		"refused":     {lib.Options{Shell: func(*exec.Cmd) error { return errors.New("not today") }}, "not today"},
		"in checking": {lib.Options{Shell: grant, Check: time.Minute}, ""},
	} {
		for _, text := range []string{
			`child s" touch" s" FILE" 4 run-program`, `child s" touch" s" FILE" 4 program-output`, `s" touch FILE" line system`,
			`s" touch FILE" line sh-get`, `s" touch FILE" line r/o open-pipe throw close-pipe`,
		} {
			file := filepath.Join(t.TempDir(), "made")
			err := withChild(t, c.options).Evaluate(t.Context(), "input", strings.Replace(text, "FILE", file, 1))
			if _, absent := os.Stat(file); (absent == nil) != (name == "granted") || (err == nil) != (c.why == "") {
				t.Errorf("%s: %s gives %v, and the file %v", name, text, err, absent)
			} else if err != nil {
				wantMessage(t, err, c.why)
			}
		}
	}
}

func TestACancelledRunLeavesNoChild(t *testing.T) {
	needChildren(t)
	for _, text := range []string{
		`s" linger FILE && echo" line system`, // the shell stays, so the one that lingers is a grandchild
		`s" linger FILE && echo" line r/o open-pipe throw  pad 1 rot read-file`,
		`s" linger FILE" line w/o open-pipe  1000000 ms`,
	} {
		file := filepath.Join(t.TempDir(), "alive")
		ctx, cancel := context.WithCancel(t.Context())
		go func() {
			for _, err := os.Stat(file); err != nil && ctx.Err() == nil; _, err = os.Stat(file) {
				time.Sleep(5 * time.Millisecond)
			}
			cancel()
		}()
		system := withChild(t, lib.Options{Shell: grant})
		wantThrow(t, system.Evaluate(ctx, "input", strings.Replace(text, "FILE", file, 1)), -28)
		time.Sleep(50 * time.Millisecond)
		os.Remove(file)
		time.Sleep(150 * time.Millisecond)
		if _, err := os.Stat(file); err == nil {
			t.Errorf("%s has left its child", text)
		}
	}
}
