package main

import (
	"os"
	"testing"
)

func TestClosedPipeIsQuiet(t *testing.T) {
	u := newUser(t)
	reader, writer, err := os.Pipe()
	u.check(err)
	defer writer.Close()
	reader.Close()
	cmd := u.command("--frames", "out", "-e", squares+": t 2 squares begin ['] cr catch drop again ; t")
	cmd.Stdout = writer
	u.want(u.finish(cmd), result{})
	u.wantFrames("out", 2)
}

func TestExportToTheNullDeviceIsSilent(t *testing.T) {
	u := newUser(t)
	for _, flag := range []string{"--png", "--gif", "--html"} {
		u.succeed("1", flag, os.DevNull, "-e", squares+"2 squares 1 .")
	}
	if got := u.list("."); got != nil {
		t.Errorf("the folder holds %v", got)
	}
}

func TestOpenFileIsRenamed(t *testing.T) {
	u := newUser(t)
	u.succeed("0 0 0 2 -36 2 0 0", "-e", `File f  s" a" name: f  create: f .  s" 12" write: f .  s" b" rename: f .  where: f .
		s" absent/c" rename: f .  where: f .  s" 3" write: f .  close: f .`)
	if u.read("b") != "123" || len(u.list(".")) != 1 {
		t.Errorf("the folder holds %v, and b holds %q", u.list("."), u.read("b"))
	}
}
