//go:build unix

package main

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// These tests need no browser. Those that do are in the folder test.

// An update is the part of the window's news that they look at.
type update struct {
	Run, Frame int
	Ended      bool
	Fault      struct{ Message string }
}

// visit opens the window's socket as its page would, and returns what waits for a certain update.
func (c *conversation) visit() (await func(func(update) bool)) {
	c.say("", "The window is at ", "\n")
	address, err := url.Parse(regexp.MustCompile(`http://[\w.:/]+`).FindString(c.all))
	c.check(err)
	origin := http.Header{"Origin": {"http://" + address.Host}}
	socket, _, err := websocket.Dial(c.Context(), address.String()+"feed", &websocket.DialOptions{HTTPHeader: origin})
	c.check(err)
	c.Cleanup(func() { socket.CloseNow() })
	return func(wanted func(update) bool) {
		c.Helper()
		for {
			var u update
			c.check(wsjson.Read(c.Context(), socket, &u)) // which fails when the command's time is up
			if socket.Write(c.Context(), websocket.MessageText, []byte(`{"type":"seen"}`)); wanted(u) {
				return
			}
		}
	}
}

func TestWindowStaysUntilCtrlC(t *testing.T) {
	u := newUser(t)
	c := u.converse(u.command("--window", "-e", "0 0 9 9 paint-rect 4 (bye)"))
	c.visit()(func(u update) bool { return u.Ended && u.Frame == 1 })
	c.say("", "Ctrl-C leaves")
	c.say(ctrlC)
	c.end(4)
}

func TestCtrlCSparesTheBrowser(t *testing.T) {
	u := newUser(t)
	for _, opener := range []string{"xdg-open", "open"} {
		u.check(os.WriteFile(filepath.Join(u.home, opener), []byte("#!/bin/sh\necho $$ $1 >started\nexec /bin/sleep 60\n"), 0o777))
	}
	c := u.converse(u.command("--window", "-e", "0 0 9 9 paint-rect"))
	var started []string
	for start := time.Now(); len(started) < 2 && time.Since(start) < patience; time.Sleep(10 * time.Millisecond) {
		text, _ := os.ReadFile(u.path("started"))
		started = strings.Fields(string(text))
	}
	if len(started) < 2 {
		t.Fatal("no browser was started")
	}
	browser, err := strconv.Atoi(started[0])
	u.check(err)
	defer syscall.Kill(browser, syscall.SIGKILL)
	c.say("", started[1])
	if group, err := syscall.Getpgid(browser); err != nil || group != browser {
		t.Errorf("the browser is in the process group %d, which the terminal's signals reach: %v", group, err)
	}
	c.say(ctrlC)
	c.cmd.Wait()
}

func TestWatchShowsEachRunInTheSamePage(t *testing.T) {
	u := newUser(t)
	u.write("a.nf", ".( first) cr 0 0 9 9 paint-rect")
	c := u.converse(u.command("--watch", "--window", "a.nf"))
	await := c.visit()
	await(func(u update) bool { return u.Run == 1 && u.Ended && u.Frame == 1 })
	u.save("a.nf", "1 0 /")
	await(func(u update) bool { return u.Run == 2 && u.Frame == 0 && u.Fault.Message == "division by zero" })
	u.save("a.nf", ": t  3 0 do  0 0 i 1+ 9 paint-rect  1 ms  loop ;  t")
	await(func(u update) bool { return u.Run == 3 && u.Ended && u.Frame == 3 && u.Fault.Message == "" })
	c.say("", "Watching", "Watching", "Watching")
	c.say(ctrlC)
	if c.end(130); strings.Count(c.all, "The window is at") != 1 {
		t.Errorf("the window was opened again: %s", c.all)
	}
}

func TestWindowWithNoTerminalAndNoPageEnds(t *testing.T) {
	u := newUser(t)
	got := u.run("--window", "--example", "sketch", "-e", "demo watched? .")
	if got.status != statusOK || !strings.HasSuffix(got.out, "0") || strings.Contains(got.err, "Ctrl-C") {
		t.Errorf("got %+v", got)
	}
}

func TestWindowAddress(t *testing.T) {
	u := newUser(t)
	c := u.converse(u.command("--window", "--window-address", "address", "-e", "0 0 9 9 paint-rect"))
	c.visit()(func(u update) bool { return u.Ended })
	c.say(ctrlC)
	c.end(0)
	address, err := os.ReadFile(u.path("address"))
	if err != nil || !strings.HasPrefix(string(address), "http://") || !strings.Contains(c.all, strings.TrimSpace(string(address))) {
		t.Errorf("the file has %q (%v), after:\n%s", address, err, c.all)
	}
	if said, err := u.command("--window-address", "address").CombinedOutput(); err == nil || !strings.Contains(string(said), "does not exist yet") {
		t.Errorf("a file that exists gave %v: %s", err, said)
	}
}
