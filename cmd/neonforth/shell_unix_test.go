//go:build unix

package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
)

func TestOnlyARunStartsOtherPrograms(t *testing.T) {
	u := newUser(t)
	const touch = `s" echo > made" system`
	u.fail(statusError, "cannot start another program: --sandbox forbids that", "--sandbox", "-e", touch)
	u.want(u.run("--check", "-e", touch), result{err: "starts no program"})
	if made := u.list("."); made != nil {
		t.Errorf("the folder has %v", made)
	}
	u.succeed("1 two 3", "-e", touch+"  1 .  sh echo two\n3 .")
	u.read("made")
	u.succeed("13", "-e", `s" kill -PIPE $$" system $? .`)
}

func TestCtrlCLeavesNoChild(t *testing.T) {
	u := newUser(t)
	cmd, output := u.start("-e", `s" (echo begun; /bin/sleep 20; echo late); echo later" system`)
	u.readLine(output)
	u.check(cmd.Process.Signal(os.Interrupt))
	if rest, _ := io.ReadAll(output); bytes.HasSuffix(rest, []byte("late\n")) || cmd.Wait() == nil { // the output ends when the last that has it does
		t.Errorf("after Ctrl-C came %q and %v", rest, cmd.ProcessState)
	}
}

func TestAChildHasTheTerminalAndTasksRunAtThePrompt(t *testing.T) {
	c := newUser(t).prompt()
	c.say(`key? drop  s" printf 'name? '; read x; echo hello $x" system`+"\r", "\n", "name? ")
	c.say("you\r", "you\n", "hello you", "> ")
	c.say(`Task t  :noname 30 ms 6 7 * . cr ; start: t`+"\r", "\n", "42")
	c.say("bye\r")
	c.end(0)
}

func TestTheLanguageServerStartsNoProgram(t *testing.T) {
	u := newUser(t)
	cmd := u.command("--lsp")
	editor, err := cmd.StdinPipe()
	u.check(err)
	answers, err := cmd.StdoutPipe()
	u.check(err)
	u.check(cmd.Start())
	send := func(message string) { fmt.Fprintf(editor, "Content-Length: %d\r\n\r\n%s", len(message), message) }
	send(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"capabilities":{}}}`)
	send(fmt.Sprintf(`{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{"textDocument":{"uri":%q,"version":1,"text":%q}}}`,
		"file://"+u.path("a.fs"), "sh echo > "+u.path("made")+"\nnosuch"))
	for r, heard := bufio.NewReader(answers), ""; !strings.Contains(heard, "undefined word nosuch"); {
		heard, err = r.ReadString('}')
		u.check(err)
	}
	editor.Close()
	if cmd.Wait(); u.list(".") != nil {
		t.Errorf("the folder has %v", u.list("."))
	}
}
