package window

import (
	"bytes"
	"context"
	"crypto/subtle"
	_ "embed"
	"image"
	"image/png"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

const (
	maxPages      = 8
	maxUnanswered = 8 // updates; enough that a page which stalls for a moment misses no frame
)

var (
	//go:embed page/index.html
	pageHTML string
	//go:embed page/page.css
	pageCSS string
	//go:embed page/page.js
	pageJS string
)

// A page is one connected browser tab. Window.mu guards its fields.
type page struct {
	sent       status
	unanswered int
	tones      []tone
}

func (w *Window) serve(rw http.ResponseWriter, r *http.Request) {
	header := rw.Header()
	header.Set("Content-Security-Policy", "default-src 'none'; script-src 'self'; style-src 'self'; "+
		"connect-src ws://"+w.host+"; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-store")
	send := func(mediaType, text string) {
		header.Set("Content-Type", mediaType+"; charset=utf-8")
		io.WriteString(rw, text)
	}

	token, file, slash := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	origin := r.Header.Get("Origin")
	switch {
	case r.Host != w.host || subtle.ConstantTimeCompare([]byte(token), []byte(w.token)) != 1:
		http.Error(rw, "Use the whole address that neonforth printed.", http.StatusForbidden)
	case origin != "http://"+w.host && (origin != "" || file == "socket"):
		http.Error(rw, "Only the window's own page may use it.", http.StatusForbidden)
	case r.Method != http.MethodGet:
		header.Set("Allow", http.MethodGet)
		http.Error(rw, "The window takes GET only.", http.StatusMethodNotAllowed)
	case !slash:
		http.Redirect(rw, r, w.URL(), http.StatusFound)
	case file == "":
		send("text/html", pageHTML)
	case file == "page.css":
		send("text/css", pageCSS)
	case file == "page.js":
		send("text/javascript", pageJS)
	case file == "socket":
		w.serveSocket(rw, r)
	default:
		http.NotFound(rw, r)
	}
}

func (w *Window) serveSocket(rw http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(rw, r, nil)
	if err != nil {
		return // Accept has answered
	}
	defer conn.CloseNow()
	conn.SetReadLimit(maxMessage)
	p := new(page)
	if !w.join(p) {
		conn.Close(websocket.StatusTryAgainLater, "Too many pages show this window")
		return
	}
	defer w.leave(p)

	ctx, cancel := context.WithCancel(w.open)
	defer cancel()
	go func() {
		defer cancel()
		w.talk(ctx, conn, p)
	}()
	for {
		var m message
		if wsjson.Read(ctx, conn, &m) != nil {
			return
		}
		w.mu.Lock()
		err := w.obey(p, m)
		w.mu.Unlock()
		if err != nil {
			conn.Close(websocket.StatusPolicyViolation, err.Error())
			return
		}
	}
}

func (w *Window) join(p *page) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.pages) == maxPages || w.open.Err() != nil {
		return false
	}
	w.resetIfAbandoned()
	w.pages[p] = true
	w.notify()
	return true
}

func (w *Window) leave(p *page) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.pages[p] {
		delete(w.pages, p)
		w.expected = time.Now().Add(reloadTime)
		w.input.mouse.Down = false
		w.notify()
	}
}

// talk keeps a page up to date. Frames are encoded here, off the program's goroutine,
// and only those that a page will see.
func (w *Window) talk(ctx context.Context, conn *websocket.Conn, p *page) {
	encoder := png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: new(oneBuffer)}
	for {
		u, picture, err := w.nextUpdate(ctx, p)
		if err != nil {
			return
		}
		// An empty picture has no PNG, and the page keeps the one before.
		if encoded := new(bytes.Buffer); picture != nil && encoder.Encode(encoded, picture) == nil {
			u.PNG = encoded.Bytes()
		}
		if wsjson.Write(ctx, conn, u) != nil {
			return
		}
	}
}

// nextUpdate waits until p is ready for news and there is some. The picture is nil if p has it.
func (w *Window) nextUpdate(ctx context.Context, p *page) (u update, picture image.Image, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for {
		u = update{status: w.status, Tones: p.tones}
		u.WantsKeys = w.input.interest > 0
		if p.unanswered < maxUnanswered && (u.status != p.sent || len(u.Tones) > 0) {
			break
		}
		if err := w.await(ctx, time.Time{}); err != nil {
			return u, nil, err
		}
	}
	if u.Frame != p.sent.Frame {
		picture = w.picture
	}
	p.sent, p.tones = u.status, nil
	p.unanswered++
	return u, picture, nil
}

// oneBuffer lets an encoder keep its compressor, about a megabyte, from frame to frame.
type oneBuffer struct{ buffer *png.EncoderBuffer }

func (o *oneBuffer) Get() *png.EncoderBuffer  { return o.buffer }
func (o *oneBuffer) Put(b *png.EncoderBuffer) { o.buffer = b }
