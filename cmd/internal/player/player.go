// Package player records a run, shows it in a page, and brings back the mouse and keys.
//
// A [Player] is a program's screen, keyboard and output. It knows no transport: whoever has a viewer calls
// [Player.Join], and carries the [Page]'s messages over a socket or to and from a worker. [Player.WriteHTML]
// puts the same messages into a file. The page's own code is in the folder page. Every method may be called
// from any goroutine.
//
// # The recording
//
// Each frame is kept as its changes from the one before, with its time, the calls under way and how much had been
// printed. When the recording outgrows its memory, its start is dropped. Every page is sent all of it, in order,
// and keeps a copy, so going back needs no help from here and outlives the process. Nothing is sent to a page that is
// eight updates behind, and nothing waits for it. Under "finish quickly" a page has five updates a second.
//
// # Pace
//
// While someone watches, a program is held to 30 frames a second, times the speed that the viewer chose. One that calls
// Wait keeps its own time instead, and one that reads the mouse runs at 60 frames a second. Frames and waits block
// while the viewer has paused, and neither does under "finish quickly".
//
// # Who watches
//
// A program is watched while a page is there or is expected: the first one after [Player.Expect], and the last one for
// [Options.Linger] after it left. Only the first is waited for. With nobody watching, frames are not paced, a pause
// is lifted, and the keyboard is at its end.
//
// # Keys
//
// From the moment that a program asks for a key until it ends, every key is the program's, however long it then goes
// without asking. The viewer takes them back by pausing it. A question or a wait for a click has them only while it lasts.
//
// A program with windows takes keys and the mouse together, from [Player.NextEvent], and its frames are not paced.
package player

import (
	"cmp"
	"context"
	"image"
	"math"
	"sync"
	"time"

	"github.com/neonforth/neonforth/words"
)

const (
	// Forever is a patience that never runs out.
	Forever = time.Duration(math.MaxInt64 / 2)

	defaultMemory = 64 << 20
	endTime       = 3 * time.Second // how long a slow page is given to learn of the end
)

// Options configures a Player.
type Options struct {
	Title  string        // shown as plain text
	Size   image.Point   // of the blank picture before the first frame
	Memory int           // about how many bytes the frames may take; zero is 64 MiB
	Linger time.Duration // how long a page that left is expected back
	Reruns bool          // the page is to say that saving the program runs it again
	// Notice, unless it is nil, is told why the program is held up, on the program's goroutine.
	Notice func(text string)
}

// A Player is one program's run, and the pages that show it.
type Player struct {
	words.PlainKeyboard
	options Options

	mu       sync.Mutex
	changed  chan struct{} // closed to wake whoever awaits the fields below; nil if nobody does
	pages    map[*Page]bool
	visited  bool      // a page has come since Expect
	promised time.Time // until when Expect said that it might take
	expected time.Time // until when a missing page counts as watching
	closed   bool
	status   status
	reel     reel
	steps    int // frames that may pass although paused
	pace     pace
	pointer  pointer
	keyboard keyboard
	desk     desk
	tune     tune
}

// New returns a player that nobody watches yet.
func New(options Options) *Player {
	options.Memory = cmp.Or(options.Memory, defaultMemory)
	p := &Player{options: options, pages: map[*Page]bool{}, status: status{Speed: 1}}
	p.Restart(options.Title)
	return p
}

// Restart forgets the run, and begins another in the same pages.
func (p *Player) Restart(title string) {
	defer p.change()()
	size := p.options.Size
	p.status = status{Run: p.status.Run + 1, Title: title, Width: size.X, Height: size.Y, Speed: p.status.Speed, Reruns: p.options.Reruns}
	if !p.visited {
		p.expected = p.promised
	}
	p.reel, p.steps, p.pace, p.tune = reel{limit: p.options.Memory}, 0, pace{}, tune{}
	p.desk = desk{}
	p.forgetInput()
}

// Expect says that a page is on its way. The next frame waits for it, but not beyond the given time from now.
func (p *Player) Expect(patience time.Duration) {
	defer p.change()()
	p.visited, p.promised = len(p.pages) > 0, time.Now().Add(patience)
	p.expected = p.promised
}

// Watched reports whether a page is there, or is expected.
func (p *Player) Watched() bool {
	defer p.lock()()
	return p.watched()
}

// Shown reports whether a page is there now.
func (p *Player) Shown() bool {
	defer p.lock()()
	return len(p.pages) > 0
}

// Write records what the program prints.
func (p *Player) Write(text []byte) (int, error) {
	defer p.change()()
	p.running()
	p.pace.idleRounds, p.pace.busy = 0, true
	p.reel.print(text)
	return len(text), nil
}

// Dropped returns how many frames, and how many bytes of output, are missing from the start of the recording.
func (p *Player) Dropped() (frames, printed int) {
	defer p.lock()()
	return p.reel.frames.dropped, p.reel.output.dropped
}

// Idle says that the program is back at the prompt, and with what error, if any. That ends "finish quickly",
// and forgets the keys and clicks that it left unread.
func (p *Player) Idle(outcome error) {
	defer p.change()()
	p.running() // a line may have run with no sign of life
	p.status.Idle, p.status.Hurried, p.status.Fault = true, false, faultOf(outcome)
	p.steps, p.pace = 0, pace{}
	if p.status.Fault != nil {
		p.tune = tune{} // the page stops it
	}
	if text := p.reel.output.items; len(text) > 0 && text[len(text)-1] != '\n' {
		p.reel.print([]byte{'\n'})
	}
	p.forgetInput()
}

// End says that the program is over, and with what error, if any.
func (p *Player) End(outcome error) {
	defer p.change()()
	p.status.Ended, p.status.Idle, p.status.Fault = true, false, faultOf(outcome)
	p.status.Paused, p.status.Hurried = false, false
	p.forgetInput()
}

// Deliver returns once every page has the whole run, or after a few seconds, or when ctx is done.
func (p *Player) Deliver(ctx context.Context) {
	defer p.lock()()
	for deadline := time.Now().Add(endTime); p.undelivered() && time.Now().Before(deadline); {
		if p.await(ctx, deadline) != nil {
			return
		}
	}
}

// AwaitPage waits for the page that Expect announced, while it is expected. The error is ctx's.
func (p *Player) AwaitPage(ctx context.Context) error {
	defer p.lock()()
	return p.awaitPage(ctx)
}

// Stay returns when nobody watches any more, or ctx is done.
func (p *Player) Stay(ctx context.Context) {
	defer p.lock()()
	for p.watched() && p.await(ctx, time.Time{}) == nil {
	}
}

// Close sends the pages away. From then on nobody watches.
func (p *Player) Close() {
	defer p.change()()
	clear(p.pages)
	p.closed, p.expected = true, time.Time{}
}

// lock takes p.mu, and returns what lets it go.
func (p *Player) lock() (unlock func()) {
	p.mu.Lock()
	return p.mu.Unlock
}

// change is lock for a method whose work others may be waiting for.
func (p *Player) change() (unlock func()) {
	p.mu.Lock()
	return func() {
		p.notify()
		p.mu.Unlock()
	}
}

// The methods below are called with p.mu held.

func (p *Player) watched() bool { return len(p.pages) > 0 || time.Now().Before(p.expected) }

// running notes a sign of life. At the prompt that means a new line, whose answer no pause may hide.
func (p *Player) running() {
	if p.status.Idle && !p.desk.attended {
		p.status.Idle, p.status.Paused, p.status.Fault = false, false, nil
		p.status.Lines++
		p.notify()
	}
}

func (p *Player) undelivered() bool {
	for page := range p.pages {
		if page.behind() || page.unanswered > 0 {
			return true
		}
	}
	return false
}

func (p *Player) notify() {
	if p.changed != nil {
		close(p.changed)
		p.changed = nil
	}
}

// await lets go of p.mu until something changes, the deadline passes (unless it is zero),
// an expected page is given up, or ctx is done.
func (p *Player) await(ctx context.Context, deadline time.Time) error {
	if len(p.pages) == 0 && (deadline.IsZero() || p.watched() && p.expected.Before(deadline)) {
		deadline = p.expected
	}
	var alarm <-chan time.Time
	if !deadline.IsZero() {
		alarm = time.After(time.Until(deadline))
	}
	if p.changed == nil {
		p.changed = make(chan struct{})
	}
	changed := p.changed
	p.mu.Unlock()
	defer p.mu.Lock()
	select {
	case <-changed:
	case <-alarm:
	case <-ctx.Done():
	}
	return ctx.Err()
}

// awaitPage waits for the first page. A user who interrupts that is not made to wait again in this run.
func (p *Player) awaitPage(ctx context.Context) error {
	const slow = 3 * time.Second // for a browser to start
	for late := time.Now().Add(slow); !p.visited && p.watched(); {
		if !late.IsZero() && !time.Now().Before(late) {
			if late = (time.Time{}); time.Until(p.expected) > time.Hour {
				p.notice("Waiting for the page: open that address in a browser, or press Ctrl-C.")
			}
		} else if err := p.await(ctx, late); err != nil {
			p.expected = time.Time{}
			return err
		}
	}
	return ctx.Err()
}

// notice lets go of p.mu while it speaks.
func (p *Player) notice(text string) {
	if p.options.Notice != nil {
		p.mu.Unlock()
		defer p.mu.Lock()
		p.options.Notice(text)
	}
}
