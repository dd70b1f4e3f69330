package player

import (
	"context"
	"image"
	"io"
	"slices"
	"time"
)

const maxMouseAhead = 256 // events

type mouse struct {
	at   image.Point // in the picture's pixels; a drag may leave its bounds
	down bool
}

// An event is a state of the mouse that the program is not to miss.
type event struct {
	mouse
	press bool
}

// A pointer is what the viewer has done with the mouse and the program has not yet read.
type pointer struct {
	mouse  mouse   // as it is now
	unseen []event // what the program is to see first, the oldest first
	told   mouse   // the last that it saw, or will see of those
}

// move keeps each press and release for the program, and the place that a drag had reached.
// A finger is not seen on its way, so it first arrives, or its stroke would seem to start where the last one ended.
func (in *pointer) move(to mouse, finger bool) {
	if to.down != in.mouse.down {
		before := in.mouse
		if finger && to.down {
			before.at = to.at
		}
		if before != in.told && (finger || before.down) {
			in.unseen = append(in.unseen, event{mouse: before})
		}
		in.unseen, in.told = append(in.unseen, event{to, to.down}), to
		in.unseen = in.unseen[max(len(in.unseen)-maxMouseAhead, 0):]
	}
	in.mouse = to
}

// move takes a message about the mouse. The player's lock is held.
func (page *Page) move(m message) {
	page.point(m)
	page.player.pointer.move(mouse{image.Pt(m.X, m.Y), m.On}, m.Finger)
	page.pressing = m.On
}

func (in *pointer) nextMouse() (next mouse) {
	if len(in.unseen) == 0 {
		in.told = in.mouse
		return in.mouse
	}
	next, in.unseen = in.unseen[0].mouse, in.unseen[1:]
	return next
}

// Mouse returns the pointer's state. Each press and release is reported once, in order and where it was made,
// however long ago that was, so a slow loop misses none.
func (p *Player) Mouse() (at image.Point, down, watched bool) {
	defer p.lock()()
	p.want(&p.status.WantsMouse)
	p.want(&p.status.Game)
	p.pace.startRound()
	p.pace.polled, p.pace.asked = true, true
	state := p.pointer.nextMouse()
	return state.at, state.down, p.watched()
}

// Idling is asked when there was no key. It reports that the program has been asking for one for a while
// and has ended no frame, so that what it drew last is to be shown now.
func (p *Player) Idling() bool {
	defer p.lock()()
	if since := p.pace.askingSince; since.IsZero() {
		p.pace.askingSince = time.Now()
	} else if time.Since(since) >= mouseGap && p.watched() {
		p.pace.askingSince, p.pace.polled = time.Time{}, true
		return true
	}
	return false
}

// WaitClick waits for a press or a key that the program has not seen, unless nobody is watching.
// It takes the press, or else all that was typed. The error is ctx's, and only if neither came.
func (p *Player) WaitClick(ctx context.Context) error {
	defer p.change()()
	in, k := &p.pointer, &p.keyboard
	p.want(&p.status.WantsMouse)
	press := func() int { return slices.IndexFunc(in.unseen, func(e event) bool { return e.press }) }
	if p.awaitInput(ctx, func() bool { return press() >= 0 || k.ready() }) != nil {
		return ctx.Err()
	}
	if i := press(); i >= 0 {
		in.unseen = in.unseen[i+1:]
	} else {
		k.begun, k.presses, k.bytes = nil, nil, 0
	}
	return nil
}

// ShowPicture has the pages give the picture room, even if nothing has been drawn.
func (p *Player) ShowPicture() {
	defer p.lock()()
	p.want(&p.status.WantsPicture)
}

// want sets a flag that the pages are to learn of.
func (p *Player) want(flag *bool) {
	if p.running(); !*flag {
		*flag = true
		p.notify()
	}
}

// forgetInput drops the keys and clicks that the program left unread, and its claim to more.
func (p *Player) forgetInput() {
	p.pointer, p.keyboard = pointer{mouse: p.pointer.mouse, told: p.pointer.mouse}, keyboard{}
	p.status.WantsMouse, p.status.Game = false, false
}

func (p *Player) awaitInput(ctx context.Context, ready func() bool) error {
	p.running()
	if p.keyboard.endGame(); ready() {
		return nil
	}
	p.status.Waiting, p.status.Hurried = true, false // what was to be finished quickly is finished
	p.notify()
	defer p.notify()
	defer func() { p.status.Waiting = false }()
	for !ready() {
		if !p.watched() {
			return io.EOF
		}
		if err := p.await(ctx, time.Time{}); err != nil {
			return err
		}
	}
	return nil
}
