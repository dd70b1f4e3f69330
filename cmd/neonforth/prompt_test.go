//go:build unix

package main

import (
	"os"
	"os/exec"
	"os/signal"
	"reflect"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/term"
)

const up, ctrlC, ctrlD = "\x1b[A", "\x03", "\x04"

// A conversation is the command on a pseudo-terminal.
type conversation struct {
	*user
	cmd         *exec.Cmd
	keys, tty   *os.File
	mode        *term.State // before the command started
	output      chan string
	all, unread string
}

func (u *user) converse(cmd *exec.Cmd) *conversation { return u.converseIn(100, cmd) }

func (u *user) converseIn(columns uint16, cmd *exec.Cmd) *conversation {
	keys, tty, err := pty.Open()
	u.check(err)
	u.check(pty.Setsize(tty, &pty.Winsize{Rows: 24, Cols: columns}))
	c := &conversation{user: u, cmd: cmd, keys: keys, tty: tty, output: make(chan string, 1<<16)}
	c.mode, err = term.GetState(int(keys.Fd()))
	u.check(err)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = tty, tty, tty
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	u.check(cmd.Start())
	u.Cleanup(func() { tty.Close(); keys.Close() })
	go func() {
		for buffer := make([]byte, 4096); ; {
			n, err := keys.Read(buffer)
			if c.output <- string(buffer[:n]); err != nil {
				return
			}
		}
	}()
	return c
}

// say types keys, and waits for each text to appear in turn.
func (c *conversation) say(keys string, texts ...string) {
	c.Helper()
	_, err := c.keys.WriteString(keys)
	c.check(err)
	escapes := regexp.MustCompile("\x1b\\[[0-9;]*[A-Za-z]|\r")
	for _, text := range texts {
		for !strings.Contains(c.unread, text) {
			select {
			case more := <-c.output:
				c.all, c.unread = c.all+more, escapes.ReplaceAllString(c.unread+more, "")
			case <-time.After(patience / 4):
				c.Fatalf("after %q, want %q in %q", keys, text, c.unread)
			}
		}
		_, c.unread, _ = strings.Cut(c.unread, text)
	}
}

// line enters a line and waits for the answer and then for the next prompt.
func (c *conversation) line(keys, answer string) {
	c.Helper()
	c.say(keys+"\r", "\n", answer, "> ")
}

// edit is say for a control key, which is a signal until the editor, just after its prompt, starts to read.
func (c *conversation) edit(key string, texts ...string) {
	c.Helper()
	c.say("%", "%")
	c.say("\x7f"+key, texts...)
}

func (c *conversation) end(status int) {
	c.Helper()
	if c.cmd.Wait(); c.cmd.ProcessState.ExitCode() != status {
		c.Errorf("the command ended with %v, want %d", c.cmd.ProcessState, status)
	}
	if mode, err := term.GetState(int(c.keys.Fd())); err != nil || !reflect.DeepEqual(mode, c.mode) {
		c.Errorf("the terminal was left as %v, not %v: %v", mode, c.mode, err)
	}
}

func (u *user) prompt(args ...string) *conversation {
	c := u.converse(u.command(args...))
	c.say("", "> ")
	return c
}

func TestPromptShowsTheStack(t *testing.T) {
	c := newUser(t).prompt()
	c.line("1 2 2.5e", "ok <2> 1 2  F:<1> 2.5\n")
	c.line("+ . fdrop", "3 \nok\n")
	c.say(": twice\r", "| ")
	c.line("2 * ;  4 twice", "ok <1> 8\n")
	c.line(": twice dup + ;", "redefined twice")
	c.say(": thrice\r", "| ")
	c.line("oops", "is dropped")
	c.line("twise", "did you mean twice")
	c.line("1 twice", "ok <1> 2\n")
	c.line("drop Rect r  r", "(Rect)\n")
	c.say("3 (bye)\r")
	if c.end(3); !strings.Contains(c.all, "\x1b[2m") {
		t.Error("there was no colour")
	}
}

func TestPromptWithoutColourOrEditing(t *testing.T) {
	u := newUser(t)
	for _, setting := range []string{"NO_COLOR=1", "TERM=dumb"} {
		cmd := u.command("-i", "-e", "oops")
		cmd.Env = append(cmd.Env, setting)
		c := u.converse(cmd)
		c.say("", "undefined word oops", "> ")
		c.line("6 7 *", "ok <1> 42\n")
		c.say(ctrlD)
		if c.end(statusOK); regexp.MustCompile("\x1b\\[[0-9;]*m").MatchString(c.all) {
			t.Errorf("with %s there was colour in %q", setting, c.all)
		}
	}
}

func TestAFileIncludedFirstAtThePromptSetsTheWidth(t *testing.T) {
	u := newUser(t)
	u.write("prog.fs", "3000000000")
	c := u.prompt()
	c.line("", "ok\n")
	c.line("include prog.fs", "ok <1> 3000000000\n")
	c.line("drop : halve 2 / ;  -7 halve", "ok <1> -3\n")
	c.line("halv\t", "ok <1> -1\n")

	c = u.prompt()
	c.line("cell", "ok <1> 4\n")
	c.line("include prog.fs", "note: cells stay 32 bits")
}

func TestHistoryIsKept(t *testing.T) {
	u := newUser(t)
	c := u.prompt()
	c.line("6 7 *", "<1> 42\n")
	c.line(up, "<2> 42 42\n")
	c.edit(ctrlD)
	c.end(statusOK)
	c = u.prompt()
	c.line(up, "<1> 42\n")
	c.say("%", "%")
	c.check(c.cmd.Process.Signal(syscall.SIGTERM))
	c.end(143)
}

func TestCompletion(t *testing.T) {
	u := newUser(t)
	u.write("parts/answer.nf", "42")
	c := u.prompt()
	c.line("include par\tans\t", "<1> 42\n")
	c.line("NEGA\t", "<1> -42\n")
	c.say("drop :class Tally <super Obje\t Int occurrences\r", "| ")
	c.line(":m increase: 5 put: occu\t get: occu\t;m ;class", "ok\n")
	c.line("Tall\tt  increa\tt", "<1> 5\n")
	c.say(":class Scaled <super Tally\r", "| ")
	c.say(":m by: { multiplier -- n }\r", "| ")
	c.line("multip\t get: occu\t * ;m ;class  Scaled s  increase: s  by: s", "<2> 5 25\n")
	c.say("2ov\t\x17"+"2r\t\t", "2r>", "2rot")
	c.say(ctrlC, "^C", "> ")
	c.edit(ctrlD)
	c.end(statusOK)
}

func TestPasteAndTypeAhead(t *testing.T) {
	c := newUser(t).prompt()
	c.say(": t\t7\t2\t/\tkey\r\tpad 9 accept ;\rt\rAfour\r1+\r", "ok <3> 3 65 5\n", "> ")
	c.edit(ctrlD)
	c.end(statusOK)
}

func TestPastedDefinitionIsNotRunAfterItsError(t *testing.T) {
	c := newUser(t).prompt()
	c.say(": a\r oops\r 1 ( ; )\r 2 ;\r3\r", "undefined word oops", "was not run", "ok <1> 3\n", "> ")
	c.say(":class B <super Oops\r :m c: 4 ;m\r 5\r;class\r6\r", "was not run", "ok <1> 6\n", "> ")
	c.say(": d oops ;\r7\r", "undefined word oops", "ok <1> 7\n", "> ")
	c.line(": e oops", "undefined word oops")
	c.line("8", "ok <1> 8\n")
	c.edit(ctrlD)
	c.end(statusOK)
}

func TestCtrlC(t *testing.T) {
	c := newUser(t).prompt()
	c.line(": spin 6 7 * . 0 ms begin again ;", "ok\n")
	c.say("spin\r", "42")
	c.say(ctrlC, "interrupted", "> ")
	c.say("7\r: open if\r", "| ")
	c.edit(ctrlC, "> ")
	c.line("[defined] open  [defined] spin", "ok <3> 7 0 -1\n")
	c.say("0 [if]\r", "| ")
	c.edit(ctrlC, "> ")
	c.say("6 8 * . key\r", "48")
	c.say(ctrlC, "interrupted", "> ")
	c.edit(ctrlD)
	c.end(statusOK)
}

func TestKeysAndLines(t *testing.T) {
	u := newUser(t)
	const program = `: t key? . key . ." Name? " pad pad 20 accept 2dup type type cr  key? . key ; t`
	for _, args := range [][]string{{"-e", program}, {"-i", "-e", program}} {
		c := u.converse(u.command(args...))
		c.say("", "0 ")
		c.say("AAd", "65 Name? Ad")
		c.say("x\x7fa\r", "AdaAda\n0 ")
		if c.say(ctrlC, "interrupted"); args[0] == "-e" {
			c.end(130)
			continue
		}
		c.say("", "> ")
		c.say(".( Again? ) pad 20 accept\r", "\nAgain? ")
		c.line("four", "ok <1> 4\n")
		c.edit(ctrlD)
		c.end(statusOK)
	}
}

func TestDebuggerSession(t *testing.T) {
	c := newUser(t).prompt()
	c.line(": square { n -- } n n * ;", "ok\n")
	c.line(": both 3 square 4 square + ;", "ok\n")
	c.say("debug both\r", "\n", "3 square", "debug> ")
	c.say("n\r", "debug> ")
	c.say("s\r", "n n *", "debug> ")
	c.say("o\r", "4 square", "9", "debug> ")
	c.line("c", "ok <1> 25\n")
	c.say("debug both\r", "debug> ")
	c.say("q\r", "\n> ")
	c.edit(ctrlD)
	c.end(statusOK)
}

func TestWindowAtThePrompt(t *testing.T) {
	// Under nohup the command would ignore the hangup, unless this process listens for it.
	hangups := make(chan os.Signal, 1)
	signal.Notify(hangups, syscall.SIGHUP)
	defer signal.Stop(hangups)
	c := newUser(t).prompt()
	c.say("show-window\r", "http://127.0.0.1:")
	c.say(ctrlC, "> ")
	c.say("6 7 * . key\r", "42")
	c.say("A", "ok <1> 65\n", "> ")
	c.say("%", "%")
	c.check(c.cmd.Process.Signal(syscall.SIGHUP))
	c.end(129)
}
