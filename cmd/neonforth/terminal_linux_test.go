package main

import (
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func TestTypeAheadOutlastsAStalledTerminal(t *testing.T) {
	c := newUser(t).prompt()
	c.say("key", "key")
	c.check(unix.IoctlSetInt(int(c.tty.Fd()), unix.TCXONC, unix.TCOOFF)) // the editor cannot echo, and so cannot end its line
	c.say("\rA1+\r")
	time.Sleep(300 * time.Millisecond)
	c.check(unix.IoctlSetInt(int(c.tty.Fd()), unix.TCXONC, unix.TCOON))
	c.say("", "ok <1> 66\n", "> ")
	c.edit(ctrlD)
	c.end(statusOK)
}
