// Package window serves a [player.Player] to a browser on the same machine.
//
// A Window is a web server on the loopback interface. At its address is the page, and below that the web socket feed.
//
// # Guards
//
// Every request needs the random token in the address, this server's own Host and, if it has an
// Origin, this server's own. A page can send only the short messages that the player knows, and
// any other disconnects it. None of them carries code.
package window

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/coder/websocket"

	"github.com/neonforth/neonforth/cmd/internal/player"
)

// A Window serves the live view of one program.
type Window struct {
	player       *player.Player
	host, token  string
	page, policy string
	server       *http.Server
}

// Open starts a window on a free port. It opens no browser: see [Window.Browse].
func Open(p *player.Player) (*Window, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("cannot open the window: %w", err)
	}
	w := &Window{player: p, host: listener.Addr().String(), token: rand.Text()}
	w.page, w.policy = player.LivePage(w.host)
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

// Close stops the server, and closes the player.
func (w *Window) Close() error {
	w.player.Close()
	return w.server.Close()
}

func (w *Window) serve(rw http.ResponseWriter, r *http.Request) {
	header := rw.Header()
	header.Set("Content-Security-Policy", w.policy+"; frame-ancestors 'none'")
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-store")

	token, file, slash := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	origin := r.Header.Get("Origin")
	switch {
	case r.Host != w.host || subtle.ConstantTimeCompare([]byte(token), []byte(w.token)) != 1:
		http.Error(rw, "Use the whole address that neonforth printed.", http.StatusForbidden)
	case origin != "http://"+w.host && (origin != "" || file == "feed"):
		http.Error(rw, "Only the window's own page may use it.", http.StatusForbidden)
	case r.Method != http.MethodGet:
		header.Set("Allow", http.MethodGet)
		http.Error(rw, "The window takes GET only.", http.StatusMethodNotAllowed)
	case !slash:
		http.Redirect(rw, r, w.URL(), http.StatusFound)
	case file == "":
		header.Set("Content-Type", "text/html; charset=utf-8")
		io.WriteString(rw, w.page)
	case file == "feed":
		w.converse(rw, r)
	default:
		http.NotFound(rw, r)
	}
}

// converse carries a page's messages over a web socket, until either side has had enough.
func (w *Window) converse(rw http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(rw, r, nil)
	if err != nil {
		return // Accept has answered
	}
	defer conn.CloseNow()
	conn.SetReadLimit(player.MaxMessage)
	page, err := w.player.Join()
	if err != nil {
		conn.Close(websocket.StatusTryAgainLater, err.Error())
		return
	}
	defer page.Leave()

	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	go func() {
		defer cancel()
		for {
			if update, err := page.Next(ctx); err != nil || conn.Write(ctx, websocket.MessageText, update) != nil {
				return
			}
		}
	}()
	for {
		_, message, err := conn.Read(ctx)
		if err != nil {
			return
		}
		if err := page.Obey(message); err != nil {
			conn.Close(websocket.StatusPolicyViolation, err.Error())
			return
		}
	}
}
