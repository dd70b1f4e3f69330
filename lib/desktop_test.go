package lib_test

import (
	"context"
	"errors"
	"image"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
	"github.com/neonforth/neonforth/words"
)

// A sitter is a user who does each thing only when the program has waited for it, and then leaves.
type sitter struct {
	words.NoScreen
	events    []words.Event
	waits     []time.Duration
	clipboard string
}

func (u *sitter) Watched() bool    { return true }
func (u *sitter) Copy(text string) { u.clipboard = text }

func (u *sitter) Paste(context.Context) (string, bool) { return u.clipboard, u.clipboard != "" }

func (u *sitter) NextEvent(_ context.Context, patience time.Duration) (next words.Event, err error) {
	if patience == 0 {
		return next, nil
	}
	if u.waits = append(u.waits, patience); len(u.events) == 0 {
		return next, io.EOF
	}
	next, u.events = u.events[0], u.events[1:]
	return next, nil
}

func keys(modifiers int, sent ...string) (events []words.Event) {
	for _, key := range sent {
		events = append(events, words.Event{Kind: words.KeyDown, Key: key, Modifiers: modifiers})
	}
	return events
}

func TestAnIdleApplicationSleepsAndRecordsNothing(t *testing.T) {
	for _, name := range []string{"macdraw", "hanoi-game", "notepad"} {
		user := &sitter{events: slices.Repeat([]words.Event{{Kind: words.MouseMoved, At: image.Pt(200, 150)}, {}}, 5)}
		s := loadExample(t, name, lib.Options{Screen: user})
		s.run("demo")
		if len(s.frames) != 1 || len(user.waits) != 11 || slices.Max(user.waits) >= 0 {
			t.Errorf("%s made %d frames, and waited for %v", name, len(s.frames), user.waits)
		}
	}
}

func TestAProgramWithNoWindowLoadsNoDesktop(t *testing.T) {
	system := boot(t, lib.Options{})
	wantStack(t, system, "also neon  :class Ball <super Oval ;class  Ball b  File f  5 constant tick  3 value edge  tick edge", 5, 3)
	m := inside.Of(system.Machine())
	m.Run(t.Context(), func() {
		for class := inside.Disposed + 1; m.ClassName(class) != ""; class++ {
			if m.ClassName(class) == "Window" {
				t.Error("the desktop was loaded")
			}
		}
	})
}

func TestWindowAloneNamesShowWindow(t *testing.T) {
	newStudio(t, lib.Options{}).fails("window", "type show-window")
}

func TestTheUsersKeysAndClipboard(t *testing.T) {
	const command = 256
	user := &sitter{clipboard: "one\r\ntwo"}
	user.events = slices.Concat(keys(command, "v"), keys(0, "\n", "é", "x", "\x7f", "\x1b[D", "ß"), keys(command, "a", "c"))
	loadExample(t, "notepad", lib.Options{Screen: user}).run("demo")
	if want := "one\ntwo\nßé"; user.clipboard != want {
		t.Errorf("the clipboard has %q, want %q", user.clipboard, want)
	}
}

func TestAnErrorInAHandlerIsReportedWithItsPlace(t *testing.T) {
	var report strings.Builder
	s := newStudio(t, lib.Options{Screen: &sitter{events: keys(0, "a", "\r", "b")}, ErrorOutput: &report})
	s.prints("Window w  test: w\n: typed  dup 'a' = if 0 / then emit ;\n' typed setKey: w  eventloop", "b")
	if !strings.HasPrefix(report.String(), "input:2:25: division by zero") {
		t.Errorf("the report is %q", report.String())
	}
	if len(s.frames) != 3 || s.frames[0] == s.frames[1] || s.frames[0] != s.frames[2] {
		t.Errorf("the frames should be the window, an alert and the window again: %x", s.frames)
	}
}

func TestByeAndAnInterruptLeaveAHandler(t *testing.T) {
	s := newStudio(t, lib.Options{})
	s.run("Window w  test: w  [: drop bye ;] setKey: w  'a' post-key")
	if err, exit := s.Call(t.Context(), "eventloop"), new(vm.Exit); !errors.As(err, &exit) {
		t.Errorf("bye gave %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	s.Define("interrupt", "( -- )", "Cancel the run.", func(*vm.Machine) { cancel() })
	s.run("[: interrupt begin again ;] setDraw: w")
	if err := s.Call(ctx, "eventloop"); !errors.Is(err, context.Canceled) {
		t.Errorf("an interrupt gave %v", err)
	}
	s.prints(`[: ." drawn" ;] setDraw: w  eventloop`, "drawn")
}

func TestAnActionThatIsRetypedTakesEffect(t *testing.T) {
	user := new(sitter)
	s := newStudio(t, lib.Options{Screen: user})
	for _, line := range [][2]string{
		{`Window w  test: w  : typed drop ." first" ;  ' typed setKey: w  : typed drop ." namesake" ;`, "first"},
		{"1 2 3", "first"},
		{`: typed drop ." second" ;`, "second"},
	} {
		s.run(line[0])
		user.events = keys(0, "a")
		if err := s.Serve(t.Context(), t.Context()); err != nil || s.printed.String() != line[1] {
			t.Errorf("after %s the key printed %q, %v", line[0], s.printed.String(), err)
		}
	}
	s.prints(". . .", "3 2 1")
}

// Whatever has been done, the screen must be what drawing everything afresh gives, and the lines what wrapping afresh gives.
func TestRandomUseLeavesNothingStale(t *testing.T) {
	const application = `
		include macdraw.nf  make-menus  new-drawing  draw-sample
		Window+ w  TEScroller te  200 120 500 320 put: tempRect  tempRect " T" docWind 8 + true false te new: w
		: starts ( -- sum )  0  lines: te 0 do  i selectLineN: te  31 * selStart: te +  loop ;
		: afresh ( -- )  512 343 set-port-size  eventloop  512 342 set-port-size  eventloop ;`
	for seed := range uint64(4) {
		random, user := rand.New(rand.NewPCG(seed, 0)), new(sitter)
		somewhere := func() image.Point { return image.Pt(random.IntN(512), 21+random.IntN(321)) }
		for range 60 {
			from, to := somewhere(), somewhere()
			if random.IntN(2) == 0 {
				to = from
			}
			user.events = append(user.events, words.Event{Kind: words.MouseDown, At: from, Amount: 1},
				words.Event{Kind: words.MouseMoved, At: to}, words.Event{Kind: words.MouseUp, At: to})
			for range random.IntN(8) {
				user.events = append(user.events, keys(0, []string{"é", "wide words ", " ", "\r", "\x7f", "\x1b[A", "o", "\t"}[random.IntN(8)])...)
			}
		}
		s := newStudio(t, lib.Options{Screen: user, Sources: lib.Examples(), Frame: func(image.Image) error { return nil }})
		s.run(application + ` " some words that fill a line or two of the window, when they come twice " 2dup insert: te insert: te  eventloop`)
		patched := inkCRC(s.Picture())
		if s.run("afresh"); inkCRC(s.Picture()) != patched {
			t.Errorf("seed %d: the screen differs from one drawn afresh", seed)
		}
		s.prints("starts  wrapIt: te  starts = .  depth .", "-1 0")
	}
}
