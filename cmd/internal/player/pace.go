package player

import (
	"cmp"
	"context"
	"image"
	"time"

	"github.com/neonforth/neonforth/vm/inside"
)

const (
	frameGap = time.Second / 30
	mouseGap = time.Second / 60
	maxRound = 64 // the most frames that one round of a program's main loop is taken to draw

	maxIdleRounds = 30          // after which a program is taken to be waiting for its user
	maxIdleTime   = time.Second // of such waiting that the recording keeps

	minSpeed, maxSpeed = 1.0 / 16, 16
)

// pace decides how far apart frames are. A program that waits or reads the mouse does so once
// each round of a loop, and a round may draw several frames, since every erasure ends one.
// As many as the last round drew pass freely, so that the round as a whole keeps its time.
type pace struct {
	last           time.Time // when the last frame was due
	ticked         time.Time // when the last Tick was
	waited, polled bool      // since that frame
	drawn, free    int       // frames so far in this round, and how many may pass

	asked, busy bool          // since the last wait: it has looked for input, and it has drawn or printed
	idleRounds  int           // waits in a row before which it only looked for input
	idleTime    time.Duration // what they came to
	askingSince time.Time     // when it began to ask for a key and do nothing else; zero if it has not
}

func (p *pace) startRound() {
	if p.drawn > maxRound {
		p.free = 0
	} else if p.drawn > 0 {
		p.free = p.drawn
	}
	p.drawn = 0
}

// wait counts a delay, and returns how much of it is worth playing back.
func (p *pace) wait(d time.Duration) time.Duration {
	p.startRound()
	idle := p.asked && !p.busy
	p.waited, p.asked, p.busy, p.askingSince = true, false, false, time.Time{}
	if !idle {
		p.idleRounds, p.idleTime = 0, 0
		return d
	}
	d = min(d, maxIdleTime-p.idleTime)
	p.idleRounds, p.idleTime = p.idleRounds+1, p.idleTime+d
	return d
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

// shown counts a frame.
func (p *pace) shown(due time.Time) {
	*p = pace{last: Beat(due), ticked: p.ticked, drawn: p.drawn + 1, free: p.free, busy: true}
}

// Beat returns the time from which to measure the next of a series of waits, now that the one that was due is over.
// A timer's lateness is not carried over, and a program that fell behind does not race to catch up.
func Beat(due time.Time) time.Time {
	if late := time.Since(due); late < 0 || late > mouseGap {
		return time.Now()
	}
	return due
}

// Follow has m record the calls that draw, for Frame.
func Follow(m *inside.Machine) { m.RecordCalls(maxCalls) }

// Frame adds a frame that m has just ended, with the calls of its last drawing word. Call it on m's goroutine.
// The player does not keep the picture.
func (p *Player) Frame(m *inside.Machine, picture image.Image) error {
	m.Flush()
	calls, deeper := m.NotedCalls()
	return p.show(m.Context(), picture, stack{calls, deeper})
}

// show adds a frame, once its time has come and the viewer is not pausing.
// If ctx is done first, show adds it at once and returns ctx's error.
func (p *Player) show(ctx context.Context, picture image.Image, calls stack) error {
	defer p.change()()
	p.running()
	gap := p.pace.gap()
	err := p.awaitPage(ctx)
	if err == nil {
		err = p.hold(ctx, p.pace.last, gap, p.watched)
	}
	p.pace.shown(p.pace.last.Add(p.scaled(gap)))
	p.steps = max(p.steps-1, 0)
	p.reel.pass(gap)
	p.tune.passed += gap
	p.record(picture, calls)
	return err
}

// Still adds a frame at once: what was drawn before there was a player.
func (p *Player) Still(picture image.Image) {
	defer p.change()()
	p.record(picture, stack{})
}

func (p *Player) record(picture image.Image, calls stack) {
	p.reel.add(picture, calls)
	p.status.Frame = p.reel.frames.end()
	p.status.Width, p.status.Height = picture.Bounds().Dx(), picture.Bounds().Dy()
}

// Wait is the program's own delay. It lasts d at normal speed, and when nobody is watching.
// It returns ctx's error if ctx is done first.
func (p *Player) Wait(ctx context.Context, d time.Duration) error {
	p.Pass(d)
	defer p.lock()()
	return p.delay(ctx, time.Now(), d)
}

// Tick is Wait for a program that keeps a steady rate: the period counts from the last Tick.
func (p *Player) Tick(ctx context.Context, period time.Duration) error {
	p.Pass(period)
	defer p.lock()()
	start := cmp.Or(p.pace.ticked, time.Now())
	err := p.delay(ctx, start, period)
	p.pace.ticked = Beat(start.Add(p.scaled(period)))
	return err
}

func (p *Player) delay(ctx context.Context, start time.Time, d time.Duration) error {
	if p.status.Hurried && p.pace.idleRounds > maxIdleRounds { // what was to be finished quickly is finished
		p.status.Hurried = false
		p.notify()
	}
	return p.hold(ctx, start, d, func() bool { return true })
}

// Pass is Wait for a run that is only recorded: the delay takes time when it is played back, and none now.
func (p *Player) Pass(d time.Duration) {
	defer p.lock()()
	if p.running(); d > 0 {
		p.reel.pass(p.pace.wait(d))
		p.tune.passed += min(d, maxTune)
	}
}

// hold waits, while needed says so, until d after start. The viewer's controls
// stretch, shorten, suspend or cut the wait as it goes on.
func (p *Player) hold(ctx context.Context, start time.Time, d time.Duration, needed func() bool) error {
	for needed() {
		p.resetIfAbandoned()
		due := start.Add(p.scaled(d))
		if p.status.Hurried || p.steps > 0 {
			if due = start; p.pace.idleRounds > 0 { // or a loop that waits for its user would spin
				due = start.Add(min(d, mouseGap))
			}
		}
		if p.status.Paused && p.steps == 0 {
			due = time.Time{}
		} else if !time.Now().Before(due) {
			return ctx.Err()
		}
		if err := p.await(ctx, due); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// resetIfAbandoned undoes the controls of a viewer who has gone.
func (p *Player) resetIfAbandoned() {
	if !p.watched() {
		p.status.Paused, p.status.Hurried, p.status.Speed, p.steps = false, false, 1, 0
	}
}

func (p *Player) scaled(d time.Duration) time.Duration {
	return time.Duration(min(float64(d)/p.status.Speed, float64(Forever))) // a slowed delay must not overflow
}
