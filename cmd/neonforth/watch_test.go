//go:build unix

package main

import (
	"os"
	"strings"
	"testing"
)

// save renames a new file over the old, as many editors do.
func (u *user) save(name, text string) {
	u.Helper()
	u.write(name+"~", text)
	u.check(os.Rename(u.path(name+"~"), u.path(name)))
}

func TestWatchRunsAgainOnAFreshSystem(t *testing.T) {
	u := newUser(t)
	u.write("game/main.nf", "[defined] size .  require parts.nf  size . cr")
	u.write("game/parts.nf", "11 constant size")
	c := u.converse(u.command("--watch", "game/main.nf"))
	c.say("", "0 11", "Watching game/main.nf and game/parts.nf.", "Ctrl-C leaves")
	u.save("game/parts.nf", "22 constant size")
	c.say("", "game/parts.nf has changed", "0 22", "Watching")
	u.write("game/parts.nf", "33 constnat size")
	c.say("", "parts.nf:1:4: undefined word constnat", "Watching")
	u.save("game/parts.nf", "include more.nf")
	c.say("", "cannot include more.nf", "Watching")
	u.save("game/more.nf", "44 constant size")
	c.say("", "0 44", "Watching game/main.nf and 2 more files")
	for _, ending := range []string{"3 (bye)", "quit"} {
		u.save("game/main.nf", ".( last) "+ending)
		c.say("", "last", "Watching game/main.nf.")
	}
	c.say(ctrlC)
	c.end(130)
}

func TestWatchStopsARunThatIsUnderWay(t *testing.T) {
	u := newUser(t)
	u.write("a.nf", ".( asking) cr key")
	c := u.converse(u.command("--watch", "--sandbox", "a.nf", "--png", "a.png", "--html", "a.html"))
	c.say("", "asking")
	u.save("a.nf", ": spin  0 0 9 9 paint-rect  .\" spinning\" cr 0 ms  begin again ;  spin")
	c.say("", "has changed", "spinning")
	u.save("a.nf", "20 20 29 29 paint-rect")
	c.say("", "has changed", "Watching")
	if strings.Contains(c.all, "interrupted") {
		t.Errorf("a run that gave way was reported: %s", c.all)
	}
	if picture := u.picture("a.png"); picture.At(25, 25) == picture.At(5, 5) || len(u.list(".")) != 3 {
		t.Errorf("the picture is not the last run's, or drafts are left in %q", u.list("."))
	}
	u.save("a.nf", ": spin  .\" spinning\" cr 0 ms  begin again ;  spin")
	c.say("", "spinning")
	c.say(ctrlC, "interrupted")
	c.end(130)
}

func TestWatchIgnoresWhatTheRunWrites(t *testing.T) {
	u := newUser(t)
	u.write("score", "")
	u.write("level", "one")
	u.write("a.nf", `: show  r/o open-file throw >r  pad pad 9 r@ read-file throw type cr  r> close-file throw ;
		s" score" show  s" level" show  s" a.png" file-status 2drop  s" b.png" save-png
		s" score" w/o create-file throw  dup s" 1" rot write-file throw  close-file throw`)
	c := u.converse(u.command("--watch", "a.nf", "--png", "a.png"))
	c.say("", "one", "Watching a.nf and level.")
	u.save("level", "two")
	c.say("", "level has changed", "two", "Watching")
	c.say(ctrlC)
	c.end(130)
}

func TestWatchIgnoresItsOwnExports(t *testing.T) {
	u := newUser(t)
	u.check(os.Symlink("out", u.path("alias")))
	u.write("a.nf", squares+`: look  file-status 2drop ;
		s" out/frame-000000.png" look  s" alias/frame-000001.png" look  s" `+u.path("a.gif")+`" look  3 squares`)
	c := u.converse(u.command("--watch", "a.nf", "--frames", "out", "--gif", "a.gif"))
	c.say("", "Watching a.nf.")
	u.save("a.nf", u.read("a.nf"))
	c.say("", "a.nf has changed", "Watching a.nf.")
	c.say(ctrlC)
	c.end(130)
}

func TestWatchIgnoresTheDraftOfAnExport(t *testing.T) {
	u := newUser(t)
	u.write("a.fs", `also neon  : noise  100 0 do  200 0 do  256 random i j pixel!  loop loop  next-frame ;  noise noise
		: look-at-all  s" ." open-dir throw >r  begin  pad dup 99 r@ read-dir throw while  2dup type cr file-status 2drop  repeat  2drop rdrop ;
		look-at-all`)
	c := u.converse(u.command("--watch", "--gif", "a.gif", "a.fs"))
	c.say("", ".neonforth-", "Watching a.fs.")
	c.say(ctrlC)
	c.end(130)
}

func TestWatchKeepsTheExportsOfTheLastRunThatDrew(t *testing.T) {
	u := newUser(t)
	u.write("a.nf", squares+"3 squares")
	c := u.converse(u.command("--watch", "a.nf", "--frames", "out", "--gif", "a.gif", "--png", "a.png", "--html", "a.html"))
	c.say("", "Watching")
	before := u.read("a.gif") + u.read("a.png") + u.read("a.html")
	u.save("a.nf", "")
	c.say("", "has changed", "Watching")
	if u.wantFrames("out", 3); u.read("a.gif")+u.read("a.png")+u.read("a.html") != before {
		t.Error("an empty source wiped an export")
	}
	c.say(ctrlC)
	c.end(130)
}

func TestWatchRefusals(t *testing.T) {
	u := newUser(t)
	u.fail(statusUsage, "needs a file", "--watch", "--example", "hanoi")
	u.fail(statusUsage, "leave out -i", "--watch", "-i", "a.nf")
	u.fail(statusUsage, "nothing to run again", "--watch", "--turnkey", "a", "a.nf")
	u.fail(statusError, "nothing to watch", "--watch", "-e", "")
	u.fail(statusError, "nowhere", "--watch", "a.nf", "--png", "nowhere/a.png")
}

func TestWatchFollowsTheProgramsFolder(t *testing.T) {
	u := newUser(t)
	u.write("levels/one", "first")
	u.write("a.fs", `s" levels" set-dir throw  s" one" slurp-file type cr`)
	c := u.converse(u.command("--gforth", "--watch", "a.fs", "-e", "bye"))
	c.say("", "first", "Watching a.fs and levels/one.")
	u.save("levels/one", "second")
	c.say("", "second", "Watching")
	c.say(ctrlC)
	c.end(130)
}
