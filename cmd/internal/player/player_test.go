package player

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

// A bench is a player with one page, on a clock that moves only when everything waits.
type bench struct {
	*testing.T
	*Player
	page *Page
}

func onBench(t *testing.T, test func(b *bench)) {
	synctest.Test(t, func(t *testing.T) {
		b := &bench{T: t}
		b.Player = New(Options{Linger: 30 * time.Second})
		b.page = join(t, b.Player)
		test(b)
	})
}

func (b *bench) send(format string, args ...any) {
	b.Helper()
	if err := b.page.Obey(fmt.Appendf(nil, "{"+format+"}", args...)); err != nil {
		b.Error(format, err)
	}
}

func (b *bench) show() { b.Player.show(b.Context(), image.NewGray(image.Rect(0, 0, 1, 1)), stack{}) }

// takes fails the test unless doing something so many times takes that long.
func (b *bench) takes(want time.Duration, times int, do func()) {
	b.Helper()
	start := time.Now()
	for range times {
		do()
	}
	if got := time.Since(start); (got - want).Abs() > time.Millisecond {
		b.Errorf("it took %v, want %v", got, want)
	}
}

func TestPace(t *testing.T) {
	onBench(t, func(b *bench) {
		b.show()
		b.takes(time.Second, 30, b.show)
		b.takes(time.Second, 60, func() { b.Mouse(); b.show() })
		b.takes(time.Second, 100, func() { b.Wait(b.Context(), 10*time.Millisecond); b.show() })
		b.send(`"type":"speed","speed":4`)
		b.takes(time.Second, 120, b.show)
		b.send(`"type":"hurry","on":true`)
		b.takes(0, 1000, func() { b.Wait(b.Context(), time.Hour); b.show() })
	})
}

func TestTickKeepsItsRate(t *testing.T) {
	onBench(t, func(b *bench) {
		round := func(work time.Duration) func() {
			return func() { time.Sleep(work); b.show(); b.Tick(b.Context(), 20*time.Millisecond) }
		}
		round(0)()
		b.takes(time.Second, 50, round(15*time.Millisecond))
		b.takes(time.Second, 1, round(time.Second))
		b.takes(time.Second, 50, round(0))
		if frames := b.reel.frames.items; frames[101].At-frames[1].At != 2000 {
			b.Errorf("100 ticks play back in %d ms", frames[101].At-frames[1].At)
		}
	})
}

func TestStepCutsAWaitShort(t *testing.T) {
	onBench(t, func(b *bench) {
		b.send(`"type":"pause","on":true`)
		time.AfterFunc(time.Minute, func() { b.send(`"type":"step"`) })
		b.takes(time.Minute, 1, func() { b.Wait(b.Context(), time.Hour); b.show() })
		time.AfterFunc(time.Minute, b.page.Leave)
		b.takes(time.Minute+30*time.Second, 1, b.show) // a viewer who leaves a pause is expected back
	})
}

func TestFinishQuicklyDoesNotSpinOnInput(t *testing.T) {
	onBench(t, func(b *bench) {
		b.send(`"type":"hurry","on":true`)
		b.takes(1600*time.Millisecond, 100, func() { b.Mouse(); b.Wait(b.Context(), 16*time.Millisecond) })
		if b.status.Hurried {
			b.Error("the page still says that the program is finishing")
		}
	})
}

func TestALineAtThePromptLiftsAPause(t *testing.T) {
	onBench(t, func(b *bench) {
		b.Idle(nil)
		b.send(`"type":"pause","on":true`)
		b.takes(frameGap, 2, b.show)
	})
}

func TestWhoWatches(t *testing.T) {
	onBench(t, func(b *bench) {
		b.page.Leave()
		b.Expect(Forever)
		time.AfterFunc(time.Hour, func() { b.page, _ = b.Join() })
		b.takes(time.Hour, 1, b.show)

		time.AfterFunc(time.Second, b.page.Leave)
		time.AfterFunc(30*time.Second, func() { b.page, _ = b.Join() })
		time.AfterFunc(time.Minute, func() { b.page.Leave() })
		b.takes(90*time.Second, 1, func() { b.Stay(b.Context()) })
		if _, err := b.ReadKey(b.Context()); !errors.Is(err, io.EOF) {
			b.Errorf("with no page a key gives %v", err)
		}

		b.Expect(5 * time.Second)
		b.takes(5*time.Second, 100, b.show)
	})
}

func TestRestartWaitsForTheFirstPageAgain(t *testing.T) {
	onBench(t, func(b *bench) {
		b.page.Leave()
		b.Expect(time.Hour)
		ctx, cancel := context.WithTimeout(b.Context(), time.Minute)
		defer cancel()
		b.takes(time.Minute, 1, func() { b.AwaitPage(ctx) })
		b.takes(0, 1, b.show)
		b.Restart("again")
		b.takes(59*time.Minute, 1, b.show)
	})
}

func TestNoPressIsLost(t *testing.T) {
	onBench(t, func(b *bench) {
		for _, event := range []struct {
			x    int
			down bool
		}{{1, true}, {2, true}, {3, true}, {3, false}, {8, true}, {8, false}} {
			b.send(`"type":"mouse","x":%d,"on":%t,"finger":true`, event.x, event.down)
		}
		var got []string
		for range 8 {
			at, down, _ := b.Mouse()
			got = append(got, fmt.Sprint(at.X, down))
		}
		if want := []string{"1 false", "1 true", "3 true", "3 false", "8 false", "8 true", "8 false", "8 false"}; !slices.Equal(got, want) {
			b.Errorf("got %q, want %q", got, want)
		}
	})
}

func TestKeyDown(t *testing.T) {
	onBench(t, func(b *bench) {
		want := func(key string, answers ...bool) {
			b.Helper()
			for i, answer := range answers {
				if b.KeyDown(key) != answer {
					b.Errorf("answer %d for %q is not %t", i, key, answer)
				}
			}
		}
		want(" ", false)
		for _, key := range []string{" ", "A", `\u001b[1;2D`, `\u001b[3;5~`} {
			b.send(`"type":"key","key":"%s"`, key)
		}
		b.send(`"type":"release","key":"a"`)
		want("a", true, false)
		want("\x1b[D", true, true)
		want("\x1b[3~", true, true)
		want(" ", true, true)
		b.send(`"type":"key","key":" "`) // its repeat
		b.send(`"type":"release","key":" "`)
		want(" ", false)
		b.page.Leave()
		want("\x1b[D", false)
	})
}

func (b *bench) tap(keys string) {
	for _, key := range keys {
		b.send(`"type":"key","key":"%c"`, key)
		b.send(`"type":"release","key":"%c"`, key)
	}
}

func TestAPressIsGivenOnce(t *testing.T) {
	onBench(t, func(b *bench) {
		b.tap("wxq")
		if !b.KeyDown("w") || !b.KeyDown("q") {
			b.Error("the game missed a tap")
		}
		time.AfterFunc(time.Minute, func() { b.send(`"type":"line","text":"Ann"`) })
		if line, err := b.ReadLine(b.Context()); line != "Ann" {
			b.Errorf("after a game the line is %q, %v", line, err)
		}

		b.tap("wx") // a game may read typed keys too
		b.KeyDown("w")
		if !b.KeyReady() {
			b.Fatal("a key that is none of the game's controls has gone")
		}
		if key, _ := b.ReadKey(b.Context()); key != 'x' || b.KeyReady() {
			b.Errorf("the key is %q, or is not the only one", key)
		}
	})
}

func TestTuneIsCounted(t *testing.T) {
	onBench(t, func(b *bench) {
		want := func(left time.Duration) {
			b.Helper()
			if got := b.QueueTone(0, 0); got != left {
				b.Errorf("%v is left, want %v", got, left)
			}
		}
		b.QueueTone(440, time.Second)
		b.QueueTone(5, 2*time.Second)
		b.Pass(1500 * time.Millisecond)
		want(1500 * time.Millisecond)
		time.Sleep(time.Second)
		want(500 * time.Millisecond)
		b.Hush()
		want(0)
		if got := next(b.T, b.page).Tones; !slices.Equal(got, []tone{{Hz: 440, Seconds: 1, Queued: true}, {Seconds: 2, Queued: true}, {Hush: true}}) {
			b.Errorf("the page got %+v", got)
		}
		for range 2 * maxTones {
			b.QueueTone(440, time.Millisecond)
		}
		want(maxTones * time.Millisecond)
	})
}

func TestSpecialKeysLeaveNothingOnALine(t *testing.T) {
	for keys, want := range map[string]string{
		"a\x1b[Db": "ab", "\x1b[1;5Cx\x1b[3~": "x", "\x1bOPq\x1bOx": "qOx", "\x1b\x1bé\x7fz": "z", "\x1b[12": "[12",
	} {
		if got := edited([]byte(keys)); got != want {
			t.Errorf("%q leaves %q, want %q", keys, got, want)
		}
	}
}

func TestAHurriedRunSendsFewUpdates(t *testing.T) {
	onBench(t, func(b *bench) {
		round := func() {
			b.show()
			next(b.T, b.page)
			b.send(`"type":"seen"`)
		}
		b.send(`"type":"hurry","on":true`)
		b.takes(0, 1, round)
		b.takes(time.Second, 5, round)
		b.End(nil)
		b.takes(0, 1, func() { next(b.T, b.page) })
	})
}

func TestAPageThatLacksMuchOfAHurriedRunIsNotKeptWaiting(t *testing.T) {
	onBench(t, func(b *bench) {
		b.send(`"type":"hurry","on":true`)
		b.takes(0, 3*maxUpdate/frameOverhead, b.show)
		b.takes(0, 3, func() { next(b.T, b.page) })
	})
}
