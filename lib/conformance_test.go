package lib_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/vm"
)

// forthSession is a system in a folder, with all that it prints.
type forthSession struct {
	t      *testing.T
	system *lib.System
	output strings.Builder
}

func startIn(t *testing.T, options lib.Options, folder, input string) *forthSession {
	root, err := os.OpenRoot(folder)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { root.Close() })
	s := &forthSession{t: t}
	options.Folder, options.Input, options.Output = root, strings.NewReader(input), &s.output
	s.system = boot(t, options)
	return s
}

// run returns what some text prints.
func (s *forthSession) run(text string) string {
	s.t.Helper()
	s.output.Reset()
	if err := s.system.Evaluate(s.t.Context(), "input", text); err != nil {
		printed := s.output.String()
		s.t.Fatalf("%s: %v, after printing:\n%s", text, err, printed[max(len(printed)-2000, 0):])
	}
	return s.output.String()
}

// startSuite works in a copy of Gerry Jackson's Forth 2012 test suite, because the suite writes files.
func startSuite(t *testing.T, options lib.Options) *forthSession {
	t.Parallel()
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS(sharedPath(t, "forth2012/src"))); err != nil {
		t.Fatal(err)
	}
	options.Dialect = vm.Standard
	return startIn(t, options, folder, "a line for accept\n")
}

// complaints returns the lines in which a tester reports a wrong result.
func complaints(output string) []string {
	return regexp.MustCompile(`(?m)^.*(INCORRECT .*RESULT|WRONG NUMBER OF|NUMBER OF .* DOES NOT MATCH|Error #\d|#ERRORS: [1-9]).*$`).FindAllString(output, -1)
}

func requirePassed(t *testing.T, output string, patterns ...string) {
	t.Helper()
	for _, line := range complaints(output) {
		t.Error(line)
	}
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(output) {
			t.Errorf("nothing matches %q at the end of:\n%s", pattern, output[max(len(output)-2000, 0):])
		}
	}
}

func TestConformance(t *testing.T) {
	onEachSystem(t, func(t *testing.T, options lib.Options) {
		s := startSuite(t, options)
		// A word set that did not run has a dash in place of its count.
		requirePassed(t, s.run("include runtests.fth"), `\b0 tests failed`, `RECEIVED: "a line for accept"`,
			`-\n([A-Za-z -]+ 0 *\n){12}-+\nTotal +0\b`, "Forth tests completed")
		if len(complaints(s.run(`s" T{ 1 1 + -> 3 }T" evaluate`))) != 1 {
			t.Error("a wrong result went unnoticed")
		}
	})
}

func TestFloatConformance(t *testing.T) {
	onEachSystem(t, func(t *testing.T, options lib.Options) {
		s := startSuite(t, options)
		requirePassed(t, s.run("include fp/runfptests.fth"), "No failures, defects nor flaws have been discovered", "FP tests finished")
	})
}

// The suite compares floats only if environment? says that they have a stack of their own.
func TestFloatConformanceNoticesAWrongResult(t *testing.T) {
	onEachSystem(t, func(t *testing.T, options lib.Options) {
		s := startSuite(t, options)
		s.run("' fatan2 constant right  : fatan2 right execute 1.000001e f* ;")
		if len(complaints(s.run("include fp/ttester.fs  include fp/fatan2-test.fs"))) == 0 {
			t.Error("an fatan2 that is wrong by a millionth went unnoticed")
		}
	})
}

func TestGforthPrograms(t *testing.T) {
	const folder = "/usr/share/gforth/0.7.3" // where Debian's package puts them
	if _, err := os.Stat(folder); err != nil {
		t.Skip("Gforth's programs are not installed")
	}
	for _, program := range []struct{ name, text, want string }{
		{"siev", "include siev.fs  flags 8190 + eflag !  primes .", `^1899 $`},
		{"bubble", "include bubble.fs  main  list ?  list 5999 cells + ?", `^65527 0 $`},
		{"matrix", "include matrix.fs  main  imr ?  imr 39999 cells + ?", `^1736 18660 $`},
		{"fib", "include fib.fs  main  20 fib .", `^10946 $`},
		{"mini-oof", "include mini-oof.fs  include moof-exm.fs", `thin foo.\[1m.\[2;1Hfat bar`},
		{"oof", "include oof.fs  include oofsampl.fs", `urps urps! Bla Fasel!`},
		{"objects", "include objects.fs  object heap-new print", `^object:\d+ class:\d+ $`},
		{"tester", "include test/tester.fs  include test/coretest.fs  include test/coreext.fs  include test/dbltest.fs " +
			"include test/float.fs  include test/string.fs", `LINE 1\nLINE 2`},
	} {
		t.Run(program.name, func(t *testing.T) {
			t.Parallel()
			onEachSystem(t, func(t *testing.T, options lib.Options) {
				requirePassed(t, startIn(t, options, folder, "a line\n").run(program.text), program.want)
			})
		})
	}
}
