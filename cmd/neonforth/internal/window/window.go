// Package window shows a program's pictures live in a browser, and brings back the mouse and keys.
//
// A Window is a web server on the loopback interface with one embedded page. The program calls
// [Window.Show] for each frame and [Window.Wait] for its own delays, and at last [Window.End] and
// [Window.Close]. Every method may be called from any goroutine.
//
// # Pace
//
// Show holds a program to 30 frames a second, times the speed that the viewer chose. A program
// that calls Wait keeps its own time instead, and one that reads the mouse runs at 60 frames a
// second. Both calls block while the viewer has paused, and neither does under "finish quickly".
//
// # Pages
//
// The window keeps the latest frame only, and stops sending to a page that is eight updates behind,
// so a slow page misses frames and costs nothing. The frames behind the slider are kept by
// the page, where they outlive the process. The program is held for a page that is not there in two
// cases, both bounded: the first one is still starting, or the last one may be reloading. After
// that, frames are not paced, a pause is lifted, and waits for input return [ErrNoPage].
//
// # Keys
//
// Space, q and the full stop are shortcuts only while the program shows no interest in keys. From
// the moment it asks for one until it has drawn 64 frames without asking again, every key typed
// on the picture is the program's. The page says which is so, and its buttons always work.
//
// # Guards
//
// Every request needs the random token in the address, this server's own Host and, if it has an
// Origin, this server's own. A page can send only the short messages listed in protocol.go, and
// any other disconnects it. None of them carries code.
package window

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"image"
	"io"
	"log"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/pkg/browser"
)

const (
	reloadTime = time.Second     // how long a page that left is expected back
	endTime    = 3 * time.Second // how long End waits for a slow page
)

// ErrNoPage ends a wait for input that nobody is there to give.
var ErrNoPage = errors.New("no page is showing the window")

// Options configures a Window.
type Options struct {
	Title    string        // shown as plain text
	Size     image.Point   // of the blank picture before the first frame
	Patience time.Duration // how long after Open the first page is waited for; a browser needs about 5 s
}

// A Window serves the live view of one program.
type Window struct {
	host, token string
	server      *http.Server
	open        context.Context // done once the window is closed
	shut        context.CancelFunc

	mu       sync.Mutex
	changed  chan struct{} // closed and replaced to wake whoever awaits the fields below
	pages    map[*page]bool
	expected time.Time // until when a missing page is waited for
	status   status
	picture  image.Image
	steps    int // frames that may pass although paused
	pace     pace
	input    input
}

// Open starts a window on a free port. It opens no browser: see [Window.Browse].
func Open(options Options) (*Window, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("cannot open the window: %w", err)
	}
	w := &Window{
		host:     listener.Addr().String(),
		token:    rand.Text(),
		changed:  make(chan struct{}),
		pages:    map[*page]bool{},
		expected: time.Now().Add(options.Patience),
		status:   status{Title: options.Title, Width: options.Size.X, Height: options.Size.Y, Speed: 1},
	}
	w.open, w.shut = context.WithCancel(context.Background())
	w.server = &http.Server{
		Handler:           http.HandlerFunc(w.serve),
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       time.Minute,
		ErrorLog:          log.New(io.Discard, "", 0), // standard error is the program's
	}
	go w.server.Serve(listener)
	return w, nil
}

// URL returns the page's address, token included.
func (w *Window) URL() string { return "http://" + w.host + "/" + w.token + "/" }

// Browse asks the user's browser to open the page, and returns at once.
// It fails quietly, so print the URL too.
func (w *Window) Browse() {
	browser.Stdout, browser.Stderr = nil, nil
	go browser.OpenURL(w.URL())
}

// Watched reports whether a page is there, or is still expected.
// A loop that polls the mouse needs it to know that no click will come.
func (w *Window) Watched() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.watched()
}

// Idle says that the program is back at the prompt. That ends "finish quickly",
// and forgets the keys and the click that it left unread.
func (w *Window) Idle() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.status.Hurried = false
	w.input = input{mouse: w.input.mouse}
	w.pace = pace{}
	w.notify()
}

// End says that the program is over. It returns once every page has drawn the last picture,
// which then stays up without the server. It gives up after a few seconds, or when ctx is done.
func (w *Window) End(ctx context.Context) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.status.Ended = true
	w.notify()
	if w.awaitPage(ctx) != nil {
		return
	}
	deadline := time.Now().Add(endTime)
	for w.endUnseen() && time.Now().Before(deadline) {
		if w.await(ctx, deadline) != nil {
			return
		}
	}
}

func (w *Window) endUnseen() bool {
	for p := range w.pages {
		if !p.sent.Ended || p.unanswered > 0 {
			return true
		}
	}
	return false
}

// Close stops the server. From then on the window behaves as one that nobody watches.
func (w *Window) Close() error {
	w.mu.Lock()
	w.shut()
	clear(w.pages)
	w.expected = time.Time{}
	w.notify()
	w.mu.Unlock()
	return w.server.Close()
}

// The methods below are called with w.mu held.

func (w *Window) watched() bool { return len(w.pages) > 0 || time.Now().Before(w.expected) }

func (w *Window) notify() {
	close(w.changed)
	w.changed = make(chan struct{})
}

// await lets go of w.mu until something changes, the deadline passes (unless it is zero),
// an expected page is given up, or ctx is done.
func (w *Window) await(ctx context.Context, deadline time.Time) error {
	if len(w.pages) == 0 && (deadline.IsZero() || w.watched() && w.expected.Before(deadline)) {
		deadline = w.expected
	}
	var alarm <-chan time.Time
	if !deadline.IsZero() {
		alarm = time.After(time.Until(deadline))
	}
	changed := w.changed
	w.mu.Unlock()
	defer w.mu.Lock()
	select {
	case <-changed:
	case <-alarm:
	case <-ctx.Done():
	}
	return ctx.Err()
}

// awaitPage waits until a page is there or none is expected.
func (w *Window) awaitPage(ctx context.Context) error {
	for len(w.pages) == 0 && w.watched() {
		if err := w.await(ctx, time.Time{}); err != nil {
			return err
		}
	}
	return ctx.Err()
}
