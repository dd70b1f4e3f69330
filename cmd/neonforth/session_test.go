package main

import (
	"os"
	"slices"
	"strings"
	"testing"
)

func TestCases(t *testing.T) {
	u := newUser(t)
	table, err := os.ReadFile(u.shared("cases.tsv"))
	u.check(err)
	rows := strings.Split(strings.Trim(string(table), "\n"), "\n")[1:]
	if len(rows) == 0 {
		t.Fatal("there are no cases")
	}
	for _, engine := range u.engines() {
		for _, row := range rows {
			columns := strings.Split(row, "\t")
			// What follows the message is a remark on it.
			message, remark, _ := strings.Cut(strings.Replace(columns[2], ", with ", "; ", 1), "; ")
			want := result{out: columns[1], err: message}
			if strings.HasPrefix(columns[0], ": t r> drop ;") { // the table is older than leaving a caller
				want = result{}
			} else if message != "" {
				want.status = statusError
			}
			got := u.run("--engine", engine, "-e", columns[0])
			u.want(got, want, engine, columns[0])
			firstLine, _, _ := strings.Cut(got.err, "\n")
			if strings.Count(got.err, "\n") > 12 || strings.Contains(remark, "brackets") && !strings.Contains(firstLine, "[") {
				t.Errorf("%s: want %q in:\n%s", columns[0], remark, got.err)
			}
		}
	}
}

func TestCommandLine(t *testing.T) {
	u := newUser(t)
	u.write("a.nf", "2 .")
	u.write("b.fs", "[defined] array .")
	u.write("script", "")
	u.write("bad.nf", "\n: t 0 @ ;\nt")
	u.succeed("1 2 3 0 2", "-e", "1 .", "a.nf", "--memory", "8M", "-e", "3 .", "b.fs", "--engine=threaded", "a.nf")
	u.succeed("-1", "-e", "-1 .")
	u.succeed("2 -e x.nf 0", "a.nf", "-e", "next-arg type space next-arg type space next-arg nip .", "--", "-e", "x.nf")
	u.succeed("0", "--std", "-e", "[defined] array .")
	u.succeed("1", "-e", "1 . bye", "-e", "2 .")
	u.want(u.run("-e", "1 . 7 (bye)"), result{out: "1", status: 7})
	u.want(u.run("a.nf", "bad.nf", "a.nf"), result{"2", "bad.nf:2:7: invalid address", statusError})
	u.fail(statusError, "absent.nf", "absent.nf")
	u.fail(statusError, "-e:1:3: undefined word negat, did you mean negate", "-e", "1 negat")
	u.fail(statusError, "--window", "-e", "show-window")
	u.succeed("-59", "--memory", "1.5MiB", "-e", "2000000 allocate . drop")
	for _, args := range [][]string{
		{"--nonesuch"}, {"-e"}, {"--engine", "steam"}, {"--frame-on", "never"}, {"--size", "512"}, {"--size", "0x9"},
		{"--scale", "0"}, {"--scale", "99"}, {"--fps", "0"}, {"--max-frames", "-1"}, {"--memory", "2G"}, {"--memory", "lots"},
		{"--png", "-e"}, {"--png", "x", "--gif", "x"}, {"--example", "nonesuch"}, {"--turnkey", "app"},
		{"--turnkey", "a.nf", "-e", "1"}, {"--png", "b.fs"}, {"--gif", "script", "./script"},
	} {
		u.fail(statusUsage, args[0], args...)
	}
	for flag, want := range map[string]string{"--help": "--frame-on RULE", "--version": "neonforth ", "--examples": "hanoi "} {
		if got := u.run(flag); !strings.Contains(got.out, want) || got.status != statusOK {
			t.Errorf("%s gave %+v", flag, got)
		}
	}
}

func TestManualHasEveryFlag(t *testing.T) {
	manual, err := os.ReadFile("../../docs/command.md")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(newConfig().flagHelp()) {
		if flag := strings.Fields(line[strings.Index(line, "--"):])[0]; !strings.Contains(string(manual), flag) {
			t.Errorf("the manual lacks %s", flag)
		}
	}
}

func TestStandardInput(t *testing.T) {
	u := newUser(t)
	for _, c := range []struct {
		input string
		args  []string
		want  result
	}{
		{"\ufeff: t\r\n1 . ;\rt", nil, result{out: "1"}},
		{"pad pad 9 accept type space key emit\nline\nk 3 .\n", nil, result{out: "line k3"}},
		{"2 .", []string{"-e", "1 ."}, result{out: "1"}},
		{"2 .", []string{"-e", "1 .", "-i"}, result{out: "1 2"}},
		{"2 .", []string{"-e", "1 .", "-", "-e", "3 ."}, result{out: "1 2 3"}},
		{"\xFF\xFE1\x00 \x00.\x00", nil, result{out: "1"}},
		{"\ufeff1 .", []string{"-e", "key? drop stdin include-file"}, result{out: "1"}},
		{"\xFF\xFE\x01\x02", []string{"-e", "key . key . key . key . key ."}, result{out: "255 254 1 2 -1"}},
		{"\xFF\xFE\x01\x02", []string{"-e", "hex pad 9 stdin read-file . . pad ?"}, result{out: "0 4 201FEFF"}},
		{"\ufeffa\n", []string{"-e", "pad 9 stdin read-line . . ."}, result{out: "0 -1 4"}},
		{"ab", []string{"-e", "key emit key emit"}, result{out: "ab"}},
		{". 3 .", []string{"-e", "1 quit 2 .", "-e", "2 ."}, result{out: "1 3"}},
		{"1 quit 2 .\n.\noops\n3 .", nil, result{"1", "stdin:3:1: undefined word oops", statusError}},
		{": t 1", nil, result{"", "t is not finished", statusError}},
	} {
		cmd := u.command(c.args...)
		cmd.Stdin = strings.NewReader(c.input)
		u.want(u.finish(cmd), c.want, c.input)
	}
}

func TestSandbox(t *testing.T) {
	u := newUser(t)
	u.write("named.nf", "1 .")
	u.write("other.nf", "2 .")
	u.write("nosy.nf", "include other.nf")
	u.succeed("1", "--sandbox", "./named.nf", "--png", "asked.png", "-e", "include examples/hanoi.nf")
	u.fail(statusError, "other.nf", "--sandbox", "nosy.nf")
	if got := u.run("--sandbox", "absent.nf"); !strings.Contains(got.err, "absent.nf") || strings.Contains(got.err, "access") {
		t.Errorf("a missing file gave %+v", got)
	}
	u.fail(statusError, "new", "--sandbox", "-e", `s" new" w/o create-file throw`)
	u.fail(statusError, "new.png", "--sandbox", "-e", `s" new.png" save-png`)
	if got := u.list("."); !slices.Equal(got, []string{"asked.png", "named.nf", "nosy.nf", "other.nf"}) {
		t.Errorf("the folder holds %v", got)
	}
}

func TestWarnings(t *testing.T) {
	u := newUser(t)
	u.want(u.run("-e", "Rect rect"), result{err: "-e:1:1: warning: the object rect hides its class Rect"})
	u.want(u.run("-e", "debug 1 ."), result{out: "1", err: "debug stops only in your own words"})
}

func TestStandardFiles(t *testing.T) {
	u := newUser(t)
	u.write("rest.fs", ": skip-rest begin refill 0= until ;  1 .\nskip-rest\nprose\nto the end")
	u.succeed("1 2", "rest.fs", "-e", "2 .")
	u.write("locals.fs", ": t { a \\ first\n c: b \\ second\n } a . b . ;  1 2 t\n: u { a \\ b } a . b . ;  3 u")
	u.succeed("1 2 3 0", "locals.fs")
}
