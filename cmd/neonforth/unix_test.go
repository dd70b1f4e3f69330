//go:build unix

package main

import (
	"bufio"
	"image"
	"image/color"
	"image/draw"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/neonforth/neonforth/cmd/internal/browsertest"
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
	u.fail(statusError, "cannot write /dev/full", "--png", "/dev/full", "-e", "")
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

func TestWindowInBrowser(t *testing.T) {
	u := newUser(t)
	listing := u.shared("hanoi/listing.nf")
	page := browsertest.Start(t)
	cmd, output := u.start(listing, "--window", "--frames", "out", "-e",
		`10 main 10 0 1 2 hanoi  : click begin get-mouse 0= while 2drop 5 ms repeat swap . . cr ;  .( solved) cr click  key emit cr`)
	page.Load(regexp.MustCompile(`http://\S+`).FindString(u.readLine(output)))
	page.WaitText("state", "Live")
	page.Type(" ")
	page.WaitText("state", "Paused")
	paused, err := strconv.Atoi(page.Eval("slider.max"))
	u.check(err)
	page.Click("step")
	page.WaitText("counter", "Frame "+strconv.Itoa(paused+1))
	stepped := image.NewPaletted(image.Rect(0, 0, 512, 342), color.Palette{color.White, color.Black})
	draw.Draw(stepped, stepped.Rect, page.Picture(), image.Point{}, draw.Src)

	page.Click("hurry")
	if got := u.readLine(output); got != "solved" {
		t.Fatalf("the program printed %q", got)
	}
	page.ClickPixel(300, 17)
	if got := u.readLine(output); got != "300 17" {
		t.Errorf("the click came at %q", got)
	}
	page.Type("k")
	if got := u.readLine(output); got != "k" {
		t.Errorf("the key came as %q", got)
	}
	page.WaitText("state", "Ended")
	u.check(cmd.Process.Signal(os.Interrupt))
	u.check(cmd.Wait())
	page.WantPicture(u.frame("out", 1023))
	if checksum(stepped) != checksum(u.frame("out", paused).(*image.Paletted)) {
		t.Errorf("after the step the canvas was not frame %d", paused)
	}
}
