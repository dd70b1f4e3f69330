package player

import (
	"context"
	"encoding/json"
	"errors"
	"time"
)

const (
	maxPages      = 8
	maxUnanswered = 8       // updates
	maxUpdate     = 1 << 19 // bytes of frames, unless one alone is larger

	hurriedGap = 200 * time.Millisecond // between updates under "finish quickly", since each one slows the run
)

// A Page is one viewer. Its player's lock guards the fields.
type Page struct {
	player     *Player
	sent       status
	has        struct{ frames, output, score int } // places on the tapes
	tones      []tone
	clipboard  clipboard
	unanswered int
	caughtUp   time.Time       // when an update last left it lacking nothing
	pressing   bool            // the mouse's button
	held       map[string]bool // the keycaps that are down: true once KeyDown has reported one
}

// Join adds a viewer, who is to be sent the whole run. The error is fit to show there.
func (p *Player) Join() (*Page, error) {
	defer p.change()()
	if len(p.pages) == maxPages || p.closed {
		return nil, errors.New("too many pages show this window")
	}
	p.resetIfAbandoned()
	page := &Page{player: p, held: map[string]bool{}}
	p.pages[page], p.visited = true, true
	return page, nil
}

// Leave says that the viewer has gone.
func (page *Page) Leave() {
	p := page.player
	defer p.change()()
	if p.pages[page] {
		delete(p.pages, page)
		p.expected = time.Now().Add(p.options.Linger)
		if page.pressing {
			page.move(message{X: p.pointer.mouse.at.X, Y: p.pointer.mouse.at.Y})
		}
	}
}

// Next waits until the page is ready for news and there is some, and returns the message to send it.
// It fails when ctx is done or the page has left.
func (page *Page) Next(ctx context.Context) ([]byte, error) {
	u, err := page.awaitUpdate(ctx)
	if err != nil {
		return nil, err
	}
	return json.Marshal(u)
}

func (page *Page) awaitUpdate(ctx context.Context) (update, error) {
	p := page.player
	defer p.lock()()
	for p.pages[page] {
		var due time.Time
		if page.unanswered < maxUnanswered && page.behind() {
			due = page.caughtUp.Add(hurriedGap)
			if !page.onlyHurries() || !time.Now().Before(due) {
				page.unanswered++
				return page.update(), nil
			}
		}
		if err := p.await(ctx, due); err != nil {
			return update{}, err
		}
	}
	return update{}, errors.New("the page has left")
}

// The methods below are called with the player's lock held.

func (p *Player) fullStatus() status {
	s := p.status
	if s.WantsKeys = p.keyboard.owned || s.Waiting || s.Desktop && !s.WantsLine; s.WantsLine {
		s.Typed = edited(p.keyboard.unread())
	}
	return s
}

func (page *Page) behind() bool {
	r, has := &page.player.reel, page.has
	return page.sent != page.player.fullStatus() || len(page.tones) > 0 || page.clipboard != clipboard{} ||
		has.frames < r.frames.end() || has.output < r.output.end() || has.score < r.score.end()
}

// onlyHurries reports whether the page knows that the run is being finished quickly, and its state has not changed since.
func (page *Page) onlyHurries() bool {
	now := page.player.fullStatus()
	now.Frame = page.sent.Frame
	return now.Hurried && now == page.sent
}

// update returns what the page lacks, or the start of that, and counts it as sent.
func (page *Page) update() update {
	p, has := page.player, &page.has
	if page.sent.Run != p.status.Run {
		has.frames, has.output, has.score = 0, 0, 0
	}
	u := update{status: p.fullStatus(), clipboard: page.clipboard, Tones: page.tones}
	page.sent, page.clipboard, page.tones = u.status, clipboard{}, nil
	u.Frames = p.reel.frames.next(&has.frames, fitting)
	u.Output = p.reel.output.next(&has.output, all)
	u.Score = p.reel.score.next(&has.score, all)
	if !page.behind() {
		page.caughtUp = time.Now()
	}
	return u
}

// next returns those items from a place on that choose takes, or nil if there are none, and moves the place on.
func (t *tape[T]) next(place *int, choose func([]T) []T) *stretch[T] {
	items, start := t.from(*place)
	if items = choose(items); len(items) == 0 {
		return nil
	}
	*place = start + len(items)
	return &stretch[T]{Dropped: t.dropped, Start: start, Items: items}
}

func all[T tone | byte](items []T) []T { return items }

// fitting returns as many frames as one update should carry.
func fitting(frames []frame) []frame {
	bytes := 0
	for i, f := range frames {
		if bytes += frameOverhead + len(f.Changes); bytes > maxUpdate {
			return frames[:i+1]
		}
	}
	return frames
}
