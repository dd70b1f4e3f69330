package window

import (
	"context"
	"image"
	"time"
)

const (
	frameGap = time.Second / 30
	mouseGap = time.Second / 60
	maxRound = 64 // the most frames that one round of a program's main loop is taken to draw

	minSpeed, maxSpeed = 1.0 / 16, 16
	maxTone            = 10 * time.Second
	maxTones           = 32 // waiting for one page
)

// pace decides how far apart frames are. A program that waits or reads the mouse does so once
// each round of a loop, and a round may draw several frames, since every erasure ends one.
// As many as the last round drew pass freely, so that the round as a whole keeps its time.
type pace struct {
	last           time.Time // when the last frame was due
	waited, polled bool      // since that frame
	drawn, free    int       // frames so far in this round, and how many may pass
}

func (p *pace) startRound() {
	if p.drawn > maxRound {
		p.free = 0
	} else if p.drawn > 0 {
		p.free = p.drawn
	}
	p.drawn = 0
}

// gap returns the time from the last frame to the next, at normal speed.
func (p *pace) gap() time.Duration {
	switch {
	case p.waited:
		return 0
	case p.polled:
		return mouseGap
	case p.drawn < p.free:
		return 0
	}
	return frameGap
}

// shown counts a frame. A timer's lateness is not carried over to the next one.
func (p *pace) shown(due, now time.Time) {
	if late := now.Sub(due); late < 0 || late > mouseGap {
		due = now
	}
	*p = pace{last: due, drawn: p.drawn + 1, free: p.free}
}

// Show makes frame the picture, once its time has come and the viewer is not pausing.
// The window keeps frame, so the caller must not change it afterwards.
// If ctx is done first, Show shows the frame at once and returns ctx's error.
func (w *Window) Show(ctx context.Context, frame image.Image) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	gap := w.pace.gap()
	err := w.awaitPage(ctx)
	if err == nil {
		err = w.hold(ctx, w.pace.last, gap, w.watched)
	}
	w.pace.shown(w.pace.last.Add(w.scaled(gap)), time.Now())
	w.steps = max(w.steps-1, 0)
	w.input.interest = max(w.input.interest-1, 0)
	w.picture = frame
	w.status.Frame++
	w.status.Width, w.status.Height = frame.Bounds().Dx(), frame.Bounds().Dy()
	w.notify()
	return err
}

// Wait is the program's own delay. It lasts d at normal speed, and when nobody is watching.
// It returns ctx's error if ctx is done first.
func (w *Window) Wait(ctx context.Context, d time.Duration) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if d > 0 {
		w.pace.startRound()
		w.pace.waited = true
	}
	return w.hold(ctx, time.Now(), d, func() bool { return true })
}

// hold waits, while needed says so, until d after start. The viewer's controls
// stretch, shorten, suspend or cut the wait as it goes on.
func (w *Window) hold(ctx context.Context, start time.Time, d time.Duration, needed func() bool) error {
	for needed() {
		w.resetIfAbandoned()
		due := start.Add(w.scaled(d))
		switch {
		case w.status.Hurried:
			return ctx.Err()
		case w.status.Paused && w.steps == 0:
			due = time.Time{}
		case !time.Now().Before(due):
			return ctx.Err()
		}
		if err := w.await(ctx, due); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// resetIfAbandoned undoes the controls of a viewer who has gone.
func (w *Window) resetIfAbandoned() {
	if !w.watched() {
		w.status.Paused, w.status.Hurried, w.status.Speed, w.steps = false, false, 1, 0
	}
}

func (w *Window) scaled(d time.Duration) time.Duration {
	const forever = 1 << 62 // a slowed delay must not overflow
	return time.Duration(min(float64(d)/w.status.Speed, forever))
}

// Tone starts a tone of hz cycles a second that lasts d, scaled as Wait scales it, and at most
// ten seconds. It returns at once: follow it with Wait to play a tune. An inaudible pitch is a rest.
func (w *Window) Tone(hz float64, d time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if audible := hz >= 20 && hz <= 20000 && d > 0; !audible || w.status.Hurried {
		return
	}
	for p := range w.pages {
		if len(p.tones) < maxTones {
			p.tones = append(p.tones, tone{Hz: hz, Seconds: min(w.scaled(d), maxTone).Seconds()})
		}
	}
	w.notify()
}
