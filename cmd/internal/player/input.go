package player

import (
	"bytes"
	"context"
	"image"
	"io"
	"regexp"
	"slices"
	"time"
)

const (
	maxTypeAhead  = 4096 // bytes
	maxMouseAhead = 256  // events
)

type mouse struct {
	at   image.Point // in the picture's pixels; a drag may leave its bounds
	down bool
}

// An event is a state of the mouse that the program is not to miss.
type event struct {
	mouse
	press bool
}

// input is what the viewer has done and the program has not yet read.
type input struct {
	mouse    mouse   // as it is now
	unseen   []event // what the program is to see first, the oldest first
	told     mouse   // the last that it saw, or will see of those
	keys     []byte
	tapped   map[string]time.Time // when each keycap went down, until KeyDown has reported that
	interest int                  // frames for which the shortcut keys are still the program's
}

func (in *input) forget() { *in = input{mouse: in.mouse, told: in.mouse} }

// move keeps each press and release for the program, and the place that a drag had reached.
// A finger is not seen on its way, so it first arrives, or its stroke would seem to start where the last one ended.
func (in *input) move(to mouse, finger bool) {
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

func (in *input) nextMouse() (next mouse) {
	if len(in.unseen) == 0 {
		in.told = in.mouse
		return in.mouse
	}
	next, in.unseen = in.unseen[0].mouse, in.unseen[1:]
	return next
}

// press queues a key's bytes, all or none.
func (in *input) press(key string) {
	if len(in.keys)+len(key) <= maxTypeAhead {
		in.keys = append(in.keys, key...)
	}
}

// edited returns what keys leave on a line: Backspace erases, and other special keys do nothing.
func edited(keys []byte) string {
	var line []rune
	for _, c := range regexp.MustCompile(`\x1b(\[[0-9;]*[@-~]|O[P-S])?`).ReplaceAllString(string(keys), "") {
		if c == '\x7f' {
			line = line[:max(len(line)-1, 0)]
		} else if c >= ' ' || c == '\t' {
			line = append(line, c)
		}
	}
	return string(line)
}

// Mouse returns the pointer's state. Each press and release is reported once, in order and where it was made,
// however long ago that was, so a slow loop misses none.
func (p *Player) Mouse() (at image.Point, down, watched bool) {
	defer p.lock()()
	p.wantMouse()
	p.pace.startRound()
	p.pace.polled, p.pace.asked = true, true
	state := p.input.nextMouse()
	return state.at, state.down, p.watched()
}

// KeyReady reports whether a key has been typed.
func (p *Player) KeyReady() bool {
	defer p.lock()()
	p.wantKeys()
	p.pace.asked = true
	return len(p.input.keys) > 0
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

// ReadKey waits for the next byte typed. Keys arrive as from a terminal: text in UTF-8, Return as 13,
// Backspace as 127, arrows as ANSI sequences. The error is ctx's, or io.EOF if nobody is watching.
func (p *Player) ReadKey(ctx context.Context) (byte, error) {
	defer p.lock()()
	if err := p.awaitInput(ctx, func() bool { return len(p.input.keys) > 0 }); err != nil {
		return 0, err
	}
	key := p.input.keys[0]
	p.input.keys, p.pace.askingSince = p.input.keys[1:], time.Time{}
	return key, nil
}

// ReadLine waits for a line, and adds it to the output as a terminal would. The error is as for ReadKey.
func (p *Player) ReadLine(ctx context.Context) (string, error) {
	defer p.change()()
	interest := p.input.interest // a question shows no lasting interest in Space
	defer func() { p.status.WantsLine, p.input.interest = false, interest }()
	p.status.WantsLine = true
	if err := p.awaitInput(ctx, func() bool { return slices.Contains(p.input.keys, '\r') }); err != nil {
		return "", err
	}
	keys, rest, _ := bytes.Cut(p.input.keys, []byte{'\r'})
	line := edited(keys)
	p.input.keys = rest
	p.reel.print([]byte(line + "\n"))
	return line, nil
}

// WaitClick waits for a press or a key that the program has not seen, unless nobody is watching.
// It takes the press, or else all that was typed. The error is ctx's, and only if neither came.
func (p *Player) WaitClick(ctx context.Context) error {
	defer p.change()()
	in := &p.input
	defer func(interest int) { in.interest = interest }(in.interest) // nor does "any key"
	p.wantMouse()
	press := func() int { return slices.IndexFunc(in.unseen, func(e event) bool { return e.press }) }
	if p.awaitInput(ctx, func() bool { return press() >= 0 || len(in.keys) > 0 }) != nil {
		return ctx.Err()
	}
	if i := press(); i >= 0 {
		in.unseen = in.unseen[i+1:]
	} else {
		in.keys = nil
	}
	return nil
}

func (p *Player) wantMouse() {
	if p.running(); !p.status.WantsMouse {
		p.status.WantsMouse = true
		p.notify()
	}
}

func (p *Player) wantKeys() {
	if p.running(); p.input.interest == 0 {
		p.notify()
	}
	p.input.interest = maxRound
}

func (p *Player) awaitInput(ctx context.Context, ready func() bool) error {
	if p.wantKeys(); ready() {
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
