//go:build unix

package main

import (
	"testing"

	"github.com/creack/pty"
)

func (c *conversation) resize(columns uint16) {
	c.check(pty.Setsize(c.tty, &pty.Winsize{Rows: 24, Cols: columns}))
}

func TestEditingStartsWhenTheTerminalIsWidened(t *testing.T) {
	u := newUser(t)
	for _, columns := range []uint16{0, 8} {
		c := u.converseIn(columns, u.command())
		c.say("", "> ")
		c.line("6 7 *", "<1> 42\n")
		c.say("DU", "DU")
		c.resize(100)
		c.say("", "> ", "DU")
		c.line("P NEGA\t", "<2> 42 -42\n")
		c.line(up, "<3> 42 -42 42\n")
		c.edit(ctrlD)
		c.end(statusOK)
	}
}

func TestEditingSurvivesANarrowSpell(t *testing.T) {
	u := newUser(t)
	for _, columns := range []uint16{0, 8} {
		c := u.prompt()
		c.line("42", "<1> 42\n")
		c.say("%", "%")
		c.resize(columns)
		c.say("", "> ") // the editor has noticed
		c.line("\x7f", "<1> 42\n")
		c.resize(100)
		c.line("", "<1> 42\n")
		c.line(up, "<2> 42 42\n")
		c.edit(ctrlD)
		c.end(statusOK)
	}
}

func TestQuitKeyPutsTheTerminalBack(t *testing.T) {
	c := newUser(t).prompt()
	c.say(": spin 6 7 * . key? begin again ; spin\r", "42")
	c.say("\x1c")
	c.end(131)
}

func TestUnfinishedEscapeSequences(t *testing.T) {
	c := newUser(t).prompt()
	for _, start := range []string{"\x1b", "\x1bO", "\x1b[", "\x1b[1", "\x1b[1;", "\x1b[1;5"} {
		c.line(`clearstack 7 \ `+start, "<1> 7\n")
		c.edit("8"+start+ctrlC, "^C", "> ")
	}
	c.say(": spin 6 7 * . 0 ms begin again ; spin\r", "42")
	c.say(ctrlC, "interrupted", "> ")
	c.edit(ctrlD)
	c.end(statusOK)
}
