package window

import (
	"context"
	"errors"
	"image"
	"math"
	"slices"
	"testing"
	"time"
)

func TestFirstFrameWaitsForThePage(t *testing.T) {
	t.Parallel()
	w := open(t, Options{Patience: time.Hour})
	program := play(t.Context(), w, 1)
	wantBlocked(t, program)
	dial(t, w).wantFrame(1)
	finish(t, program)
}

func TestNobodyComes(t *testing.T) {
	t.Parallel()
	w := open(t, Options{Patience: 20 * time.Millisecond})
	finish(t, play(t.Context(), w, 1000)) // paced, these would outlast the timeout
	if _, err := w.Key(t.Context()); err != ErrNoPage || w.WaitClick(t.Context()) != ErrNoPage || w.Watched() {
		t.Errorf("Key gave %v; want ErrNoPage from it and WaitClick, and Watched false", err)
	}
	dial(t, w).wantFrame(1000)
}

func TestPauseStepAndInterrupt(t *testing.T) {
	w, v := watch(t)
	v.pause()
	ctx, interrupt := context.WithCancel(t.Context())
	program := play(ctx, w, 3)
	for n := 1; n <= 2; n++ {
		wantBlocked(t, program)
		v.send(message{Type: "step"})
		v.wantFrame(n)
	}
	wantBlocked(t, program)
	interrupt()
	if err := result(t, program); !errors.Is(err, context.Canceled) {
		t.Errorf("Show gave %v", err)
	}
	v.wantFrame(3)
}

func TestReloadKeepsThePauseAndClosingLiftsIt(t *testing.T) {
	w, v := watch(t)
	finish(t, play(t.Context(), w, 1))
	v.pause()
	program := play(t.Context(), w, 2)
	reader := background(func() error { return w.WaitClick(t.Context()) })
	delay := background(func() error { return w.Wait(t.Context(), time.Millisecond) })
	v.CloseNow()
	if v = dial(t, w); !v.wantFrame(1).Paused {
		t.Error("the reloaded page is not paused")
	}
	wantBlocked(t, reader)
	v.CloseNow()
	finish(t, program)
	finish(t, delay)
	if err := result(t, reader); err != ErrNoPage {
		t.Errorf("WaitClick gave %v", err)
	}
}

func TestCloseReleasesTheProgram(t *testing.T) {
	w, v := watch(t)
	v.pause()
	program := play(t.Context(), w, 2)
	wantBlocked(t, program)
	w.Close()
	finish(t, program)
}

func TestStuckPageCostsNothing(t *testing.T) {
	w, v := watch(t)
	for range 2 * maxTypeAhead {
		v.send(key("a"))
	}
	v.settle()
	for range 1000 * maxTones {
		w.Tone(440, time.Second)
	}
	w.mu.Lock()
	for p := range w.pages {
		if len(p.tones) > maxTones || len(w.input.keys) != maxTypeAhead {
			t.Errorf("%d tones and %d keys are held", len(p.tones), len(w.input.keys))
		}
	}
	w.mu.Unlock()
	v.send(key("q"))
	finish(t, play(t.Context(), w, 1000))
	queued := -1
	v.until(func(u update) bool { queued++; return u.Frame == 1000 })
	if queued > maxUnanswered {
		t.Errorf("%d updates were queued for the page", queued)
	}
}

func TestEndWaitsForTheLastPicture(t *testing.T) {
	w, v := watch(t)
	finish(t, play(t.Context(), w, 2))
	end := background(func() error { w.End(t.Context()); return nil })
	wantBlocked(t, end)
	if !v.wantFrame(2).Ended {
		v.until(func(u update) bool { return u.Ended })
	}
	finish(t, end)
}

func TestFinishQuicklyCutsDelaysUntilThePrompt(t *testing.T) {
	w, v := watch(t)
	delay := background(func() error { return w.Wait(t.Context(), math.MaxInt64) })
	v.send(message{Type: "speed", Speed: minSpeed})
	wantBlocked(t, delay)
	v.send(key("q"))
	finish(t, delay)
	w.Idle()
	wantBlocked(t, background(func() error { return w.Wait(t.Context(), time.Hour) }))
}

func TestSpeedScalesTones(t *testing.T) {
	w, v := watch(t)
	v.send(message{Type: "speed", Speed: 4})
	v.until(func(u update) bool { return u.Speed == 4 })
	w.Tone(math.NaN(), time.Second)
	w.Tone(440, time.Second)
	if got := v.until(anything).Tones; !slices.Equal(got, []tone{{440, 0.25}}) {
		t.Errorf("got %v", got)
	}
}

func TestPace(t *testing.T) {
	// The program waits (w), reads the mouse (m) or draws a frame, which
	// comes after a full gap (F), the mouse's gap (f) or none (0).
	for _, script := range []string{"FFF", "Fw0w0", "Fw0FF", "Fmfmf", "Fmw0wm0", "FFFw000w000F", "FFmf0mmf0"} {
		w := &Window{status: status{Speed: 1}}
		for i, action := range script {
			switch action {
			case 'w':
				w.pace.startRound()
				w.pace.waited = true
			case 'm':
				w.Mouse()
			default:
				if want := map[rune]time.Duration{'F': frameGap, 'f': mouseGap}[action]; w.pace.gap() != want {
					t.Errorf("%s: the gap at %d is %v, want %v", script, i, w.pace.gap(), want)
				}
				w.pace.shown(time.Now(), time.Now())
			}
		}
	}
}

func TestShortcutsYieldToTheProgram(t *testing.T) {
	w, v := watch(t)
	v.send(key("a"), key(" "))
	v.until(func(u update) bool { return u.Paused })
	wantKeys(t, w, "a")

	v.send(key(" "), key("q"), key("."), key("é"), message{Type: "shortcut", Key: "q"})
	v.until(func(u update) bool { return u.Hurried && u.WantsKeys })
	wantKeys(t, w, " q.é")

	finish(t, play(t.Context(), w, maxRound))
	v.send(key(" "))
	v.until(func(u update) bool { return u.Paused && !u.WantsKeys })
	if w.KeyReady() {
		t.Error("the program got a Space that paused it")
	}
}

func TestClicks(t *testing.T) {
	w, v := watch(t)
	down, up := message{Type: "mouse", X: 3, Y: 4, On: true}, message{Type: "mouse", X: 9, Y: -2}
	v.send(down, up, down, up)
	v.settle()
	for _, want := range []Mouse{{image.Pt(3, 4), true, true}, {image.Pt(9, -2), false, true}} {
		if got := w.Mouse(); got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	for _, m := range []message{key("\x1b[A"), down} {
		reader := background(func() error { return w.WaitClick(t.Context()) })
		wantBlocked(t, reader)
		v.send(m)
		finish(t, reader)
	}
}
