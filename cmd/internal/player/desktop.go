package player

import (
	"context"
	"image"
	"io"
	"time"

	"github.com/neonforth/neonforth/words"
)

const (
	maxEvents     = 8192 // ahead of the program
	longHandling  = 300 * time.Millisecond
	pastePatience = 30 * time.Second // for a browser that asks its user first
)

// A desk is the input of a program that has windows, which takes all of it as events and in order.
type desk struct {
	events   []words.Event
	user     *Page // where the last one came from, and so whose clipboard is meant
	pasted   *message
	attended bool
	handler  *time.Timer // runs while an event is being handled at the prompt
	missed   bool        // the user has been told that unsaved changes wait for a page
}

// add keeps only the last of several moves.
func (d *desk) add(from *Page, e words.Event) {
	last := len(d.events) - 1
	if last >= 0 && e.Kind == words.MouseMoved && d.events[last].Kind == words.MouseMoved {
		d.events[last] = e
	} else if last < maxEvents || e.Kind == words.MouseUp && d.events[last].Kind != words.MouseUp {
		d.events = append(d.events, e)
	}
	if e.Kind != words.MouseMoved {
		d.user = from
	}
}

// point adds what a message says of the mouse.
func (page *Page) point(m message) {
	if !page.player.status.Desktop {
		return
	}
	e := words.Event{Kind: words.MouseMoved, At: image.Pt(m.X, m.Y), Modifiers: m.Modifiers}
	switch {
	case m.Type == "wheel":
		e.Kind, e.Amount = words.WheelTurn, m.Amount
	case m.On && !page.pressing:
		e.Kind, e.Amount = words.MouseDown, m.Amount
	case !m.On && page.pressing:
		e.Kind = words.MouseUp
	}
	page.player.desk.add(page, e)
}

// Attend says that the prompt is waiting, and that windows stay live until done is called. Their frames and output
// begin no new line, and they wait for a page however long it takes.
func (p *Player) Attend() (done func()) {
	defer p.lock()()
	p.desk.attended = true
	return func() {
		defer p.change()()
		p.desk.attended, p.status.Attended = false, false
		p.endHandling()
	}
}

// beginHandling has the pages told if the event at hand takes long, so that they can offer to stop it.
func (p *Player) beginHandling() {
	var timer *time.Timer
	timer = time.AfterFunc(longHandling, func() {
		defer p.change()()
		p.status.Handling = p.status.Handling || p.desk.handler == timer
	})
	p.desk.handler = timer
}

func (p *Player) endHandling() {
	if p.desk.handler != nil {
		p.desk.handler.Stop()
	}
	if p.status.Handling {
		p.notify()
	}
	p.desk.handler, p.status.Handling = nil, false
}

// NextEvent is that of a [words.Screen].
func (p *Player) NextEvent(ctx context.Context, timeout time.Duration) (words.Event, error) {
	defer p.lock()()
	d, start := &p.desk, time.Now()
	if p.want(&p.status.Desktop); d.attended {
		p.want(&p.status.Attended)
		p.endHandling()
		defer p.beginHandling()
	}
	if timeout < 0 {
		timeout = Forever
	}
	defer func() { // the program keeps its own time, and a recording keeps that of short waits
		p.reel.pass(min(time.Since(start), maxIdleTime))
		p.pace.waited = true
	}()
	for deadline := start.Add(timeout); len(d.events) == 0; {
		if p.resetIfAbandoned(); !p.watched() && !d.attended && !p.waitsForOwner() {
			return words.Event{}, io.EOF
		} else if !time.Now().Before(deadline) {
			return words.Event{}, nil
		}
		if len(d.events) > 0 { // it came while the notice was given
			break
		} else if err := p.await(ctx, deadline); err != nil {
			return words.Event{}, err
		}
	}
	next := d.events[0]
	d.events = d.events[1:]
	return next, nil
}

// SetUnsaved has the pages ask before they are closed.
func (p *Player) SetUnsaved(unsaved bool) {
	defer p.lock()()
	if p.status.Unsaved != unsaved {
		p.status.Unsaved, p.desk.missed = unsaved, false
		p.notify()
	}
}

// waitsForOwner keeps a program from ending for want of a page, while it has work of its user's that is not saved.
func (p *Player) waitsForOwner() bool {
	if !p.status.Unsaved || p.desk.user == nil || p.closed {
		return false
	}
	if !p.desk.missed {
		p.desk.missed = true
		p.notice("A document has changes that are not saved. Open the window's address again, or press Ctrl-C to lose them.")
	}
	return true
}

// Copy is that of a [words.Screen]. The page takes the text only just after its user has done something.
func (p *Player) Copy(text string) {
	defer p.change()()
	if page := p.desk.user; page != nil {
		page.clipboard.Copy = text
	}
}

// Paste is that of a [words.Screen].
func (p *Player) Paste(ctx context.Context) (text string, ok bool) {
	defer p.lock()()
	d := &p.desk
	page := d.user
	if page == nil {
		return "", false
	}
	d.pasted, page.clipboard.Paste = nil, true
	p.notify()
	for deadline := time.Now().Add(pastePatience); d.pasted == nil; {
		if !p.pages[page] || time.Now().After(deadline) || p.await(ctx, deadline) != nil {
			return "", false
		}
	}
	defer func() { d.pasted = nil }()
	return d.pasted.Text, d.pasted.On
}
