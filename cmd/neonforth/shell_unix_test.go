//go:build unix

package main

import (
	"bytes"
	"io"
	"os"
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
