//go:build unix

package main

import (
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/neonforth/neonforth/cmd/internal/target"
)

func TestEveryExportFollowsALink(t *testing.T) {
	u := newUser(t)
	for name, flags := range u.exportTo() {
		u.write("real/"+name, "")
		u.check(errors.Join(os.Chmod(u.path("real/"+name), 0o640), os.Symlink("real/"+name, u.path(name))))
		u.succeed("", slices.Concat(flags, []string{name, "-e", square})...)
		want := os.FileMode(0o640)
		if name == "app" {
			want = 0o750
		}
		info, err := os.Lstat(u.path("real/" + name))
		u.check(err)
		if _, err := os.Readlink(u.path(name)); err != nil || info.Size() == 0 || info.Mode() != want {
			t.Errorf("%s: %v; its file has %d bytes and the mode %v", name, err, info.Size(), info.Mode())
		}
	}
}

func TestALinkIsAnotherSpelling(t *testing.T) {
	u := newUser(t)
	u.check(errors.Join(os.Symlink("absent", u.path("link")), os.Symlink(".", u.path("here"))))
	u.fail(statusUsage, "both name", "--gif", "link", "--png", "here/absent", "-e", square)
}

func TestCarryRefusesALinkOutOfTheFolder(t *testing.T) {
	u := newUser(t)
	for _, name := range []string{".env", "assets/.key", "assets/ship", "assets2/a", "shared/a"} {
		u.write(name, name)
	}
	link := u.path("assets/link")
	for _, to := range []string{"../.env", u.path(".env"), ".key", "../shared", "../assets2/a", ".."} {
		u.check(os.Symlink(to, link))
		u.fail(statusError, "cannot carry assets/link: it is a link to "+to, "--turnkey", "app", "-e", "", "--carry", "assets")
		u.check(os.Remove(link))
	}
	u.check(errors.Join(os.Symlink("../shared/a", link), os.Symlink(u.path("assets/ship"), u.path("assets/same"))))
	u.install(result{out: "APP carries assets (link, same, ship; 1 left out as hidden or backup), assets/link"},
		"-e", show+`s" assets/link" show  s" assets/same" show`, "--carry", "assets", "--carry", "assets/link")
	u.succeed("shared/a assets/ship")
}

// fullPipe returns the end of a pipe to which nothing more can be written.
func (u *user) fullPipe() *os.File {
	reader, writer, err := os.Pipe()
	u.check(err)
	u.Cleanup(func() { reader.Close(); writer.Close() })
	raw, err := writer.SyscallConn()
	u.check(err)
	u.check(raw.Control(func(fd uintptr) { // which does not block
		for err == nil {
			_, err = syscall.Write(int(fd), make([]byte, 1<<12))
		}
	}))
	return writer
}

func (u *user) awaitFile(name string) {
	for start := time.Now(); !slices.Contains(u.list("."), name); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > patience {
			u.Fatalf("%s never came", name)
		}
	}
}

// signalUntilEnd sends SIGTERM once, or Ctrl-C again and again.
func (u *user) signalUntilEnd(cmd *exec.Cmd, signal syscall.Signal) {
	u.check(cmd.Process.Signal(signal))
	go func() {
		for signal == syscall.SIGINT && cmd.Process.Signal(signal) == nil {
			time.Sleep(grace + grace/4)
		}
	}()
	if cmd.Wait(); cmd.ProcessState.ExitCode() != statusSignal+int(signal) {
		u.Errorf("%v ended with %v", signal, cmd.ProcessState)
	}
}

func TestSessionThatCannotEndLeavesNoDraft(t *testing.T) {
	u := newUser(t)
	var guard target.Guard
	file, err := guard.Open(u.path("a.html"), pageKind())
	u.check(err)
	_, err = file.Write([]byte("half"))
	u.check(err)
	if guard.Abandon(); len(u.list(".")) > 0 || file.Finish(nil) == nil {
		t.Errorf("the folder holds %v", u.list("."))
	}
}

func TestSignalLosesNothingWhileOutputIsBlocked(t *testing.T) {
	t.Parallel()
	const work = squares + `3 squares  s" accepted" s" log" w/o create-file throw write-line throw  s" updated" 1 block swap move update
		: ready  s" ready" w/o create-file throw drop ; `
	for name, args := range map[string][]string{
		"printing":          {"-e", `: t ready begin ." more" again ; t`},
		"at the end":        {"-e", `ready 1 .`},
		"to standard error": {"-e", `: t ready begin s" more" stderr write-line drop again ; t`},
		"an error":          {"-e", `ready oops`},
		"by name":           {"-e", `s" more" s" /dev/stdout" w/o open-file throw write-line throw  s" accepted" s" late" w/o create-file throw write-line throw ready`},
		"an export":         {"--html", "/dev/stdout", "-e", "ready"},
	} {
		for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGINT} {
			t.Run(name+"/"+signal.String(), func(t *testing.T) {
				u := newUser(t)
				cmd := u.command(append([]string{"--gif", "a.gif", "--png", "a.png", "-e", work}, args...)...)
				cmd.Stdout = u.fullPipe()
				cmd.Stderr = cmd.Stdout
				u.check(cmd.Start())
				u.awaitFile("ready")
				u.signalUntilEnd(cmd, signal)
				if u.read("log") != "accepted\n" || !strings.Contains(u.read("blocks.fb"), "updated") || len(u.animation("a.gif").Image) != 3 || blank(u.picture("a.png")) {
					t.Error("something was lost")
				}
				if name == "by name" && u.read("late") != "accepted\n" {
					t.Error("a file that was opened after the pipe was lost")
				}
				if got := u.list("."); got[0] != "a.gif" {
					t.Errorf("the folder holds %v", got)
				}
			})
		}
	}
}

func TestAFullDiskLeavesTheEarlierFrames(t *testing.T) {
	u := newUser(t)
	const draw = "1 1 9 9 paint-rect next-frame "
	u.succeed("", "-e", draw+draw+draw, "--frames", "out")
	before, full := u.list("out"), u.command("-e", draw, "--frames", "out")
	full.Path, full.Args = "/bin/sh", append([]string{"sh", "-c", `ulimit -f 0 && exec "$@"`, "sh"}, full.Args...)
	if got := u.finish(full); got.status != statusError || len(before) != 3 || !slices.Equal(u.list("out"), before) {
		t.Errorf("got %+v, and %v are left of %v", got, u.list("out"), before)
	}
}
